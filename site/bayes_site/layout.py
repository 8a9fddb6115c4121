"""The frame around a problem's regions: the same at build time and in the browser."""

from collections.abc import Mapping, Sequence
from typing import Any

from htpy import (
    Node,
    a,
    button,
    details,
    div,
    fieldset,
    footer,
    form,
    h2,
    header,
    li,
    main,
    nav,
    p,
    progress,
    section,
    span,
    summary,
    ul,
)
from markupsafe import Markup

from bayes_site import language
from bayes_site.failures import FAILURES
from bayes_site.fields.base import Field
from bayes_site.language import _, localised
from bayes_site.links import write_link
from bayes_site.page import Page
from bayes_site.pages import learning_path, page_link, page_named, parts
from bayes_site.problem import Problem, field_region, fold_region
from bayes_site.widgets import tool_button

Regions = Mapping[str, str]


def title(page: Page) -> str:
    return _("{page} · Bayesian updating", page=_(page.title)) if page.order != 0 else _(page.title)


def body(problem: Problem, regions: Regions) -> Node:
    page = problem.page
    return [
        _header(page),
        main(class_=f"page-{page.name}")[
            _region(regions, "heading"),
            p(".alert.scriptless")[
                _(
                    "This page’s scripts cannot run: they are turned off, the host’s security "
                    "policy forbids them, or the browser is too old. So this shows the page’s own "
                    "example, whatever the link says."
                )
            ],
            _examples(page),
            # Without scripts nothing can follow an edit, so the first script enables the form.
            form(autocomplete="off", novalidate=True)[
                fieldset(id="inputs", disabled=True)[_problem(problem, regions)]
            ],
            bool(page.idea)
            and section(".idea")[h2[_("The idea")], [p[_(text)] for text in page.idea]],
            _neighbours(page),
        ],
        footer[
            p[_("Everything runs in your browser. Nothing that you enter leaves it.")],
            language.current() != "en" and p[_("This page is model-translated from English.")],
            p[
                a(href=f"{language.way_up()}notices.txt", data_notices=True)[
                    _("Third-party notices")
                ]
            ],
        ],
        _status(),
        div(id="voice", role="status"),
    ]


def _region(regions: Regions, name: str, **attributes: str) -> Node:
    return div(id=name, **attributes)[Markup(regions.get(name, ""))]


def _fields(regions: Regions, fields: Sequence[Field[Any]]) -> Node:
    return (
        bool(fields)
        and div(".fields")[[_region(regions, field_region(f), data_field=f.key) for f in fields]]
    )


def _problem(problem: Problem, regions: Regions) -> Node:
    page = problem.page
    *folds, embed = (
        details(".fold", data_fold=fold.name, open=fold.name in problem.opened)[
            summary[h2[_(fold.title)]],
            _fields(regions, fold.fields),
            _region(regions, fold_region(fold), class_="result"),
        ]
        for fold in problem.folds
    )
    return [
        div(class_=["bench", page.wide_form and "wide", not page.fields and "bare"])[
            _fields(regions, page.fields),
            div(".outcome")[
                [_region(regions, field_region(f), data_field=f.key) for f in page.stage],
                _region(regions, "answer", class_="result"),
                _region(regions, "chart", class_="result"),
            ],
        ],
        _region(regions, "working", class_="result"),
        div(".share")[tool_button(_("Copy link"), "link"), tool_button(_("Embed"), "embed")],
        embed,
        folds,
    ]


def _examples(page: Page) -> Node:
    return (
        bool(page.examples)
        and nav(".examples", aria_label=_("Examples"))[
            span[_("Examples")],
            [
                a(href="#" + write_link(localised(texts), {}), data_example=True)[_(label)]
                for label, texts in page.examples
            ],
        ]
    )


def _header(page: Page) -> Node:
    return header[
        page_link(page_named("index"), page, class_="brand"),
        nav(aria_label=_("Pages"))[
            [page_link(page_named(name), page) for name in ("coin-box", "beta", "channel")],
            details(".menu")[
                summary[_("All pages")],
                div[
                    [
                        div[p[part], ul[[li[page_link(other, page)] for other in members]]]
                        for part, members in parts()
                    ]
                ],
            ],
        ],
        nav(".languages", aria_label=_("Language"))[
            [
                a(
                    href=f"{language.way_up()}{language.folder(code)}{page.name}.html",
                    lang=code,
                    data_lang=code,
                    aria_current="true" if code == language.current() else None,
                )[language.name_of(code)]
                for code in language.codes()
            ]
        ],
    ]


def _neighbours(page: Page) -> Node:
    pages = learning_path()
    place = pages.index(page) if page in pages else 0
    return (
        bool(place)
        and nav(".neighbours", aria_label=_("Learning path"))[
            page_link(pages[place - 1], rel="prev"),
            [page_link(other, rel="next") for other in pages[place + 1 : place + 2]],
        ]
    )


def _status() -> Node:
    """Every message is there from the start, since a failure may leave nothing to make one."""
    messages = {
        "loading": _("Loading Python…"),
        "working": _("Working…"),
        "stopped": _("Stopped."),
        "download": _("Python could not be downloaded. Check the connection."),
        "browser": _("This browser cannot run Python: it needs current WebAssembly support."),
        "policy": _("The security policy of this site’s host does not let Python run."),
        "missing": _(FAILURES["missing"]),
        "outdated": _("The site has been updated. Reload to go on; your inputs are kept."),
        "start": _("Python could not start."),
    }
    return div(id="status", role="status", data_showing="", hidden=True)[
        [span(data_status=name)[text] for name, text in messages.items()],
        progress(max=1, value=0, aria_label=_("Progress")),
        button(type="button", data_tool="stop")[_("Stop")],
        button(type="button", data_tool="resume")[_("Start again")],
        button(type="button", data_retry=True)[_("Retry")],
        button(type="button", data_reload=True)[_("Reload")],
        span(id="toast"),
    ]
