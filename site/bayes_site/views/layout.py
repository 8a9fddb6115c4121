"""The frame around a page's regions: the same at build time and in the browser."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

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
    span,
    summary,
    ul,
)
from markupsafe import Markup

from bayes_site.state.field import Field
from bayes_site.state.fields.names import Labels, Naming
from bayes_site.state.links import write_link
from bayes_site.text import language
from bayes_site.text.failures import FAILURES
from bayes_site.text.language import _, localised
from bayes_site.views.open_page import OpenPage, field_region, fold_region
from bayes_site.views.page import Page
from bayes_site.views.widgets import page_link, tool_button

Regions = Mapping[str, str]


class Contents(NamedTuple):
    """The site's pages, for the menus."""

    path: Sequence[Page]  # in the order of learning, from the front page
    chapters: Sequence[tuple[str, Sequence[Page]]]


def title(page: Page) -> str:
    return _("{page} · Bayesian updating", page=_(page.title)) if page.order != 0 else _(page.title)


def body(shown: OpenPage, regions: Regions, contents: Contents) -> Node:
    page = shown.page
    return [
        _header(page, contents),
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
                fieldset(id="inputs", disabled=True)[_bench(shown, regions)]
            ],
            _neighbours(page, contents.path),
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


def _field_regions(regions: Regions, fields: Sequence[Field[Any]]) -> list[Node]:
    return [_region(regions, field_region(field), data_field=field.key) for field in fields]


def _fields(regions: Regions, fields: Sequence[Field[Any]], more: Node = None) -> Node:
    return bool(fields) and div(".fields")[_field_regions(regions, fields), more]


def _more(shown: OpenPage, regions: Regions) -> Node:
    page = shown.page
    names = [field for field in page.tucked if isinstance(field, Naming | Labels)]
    title = _("Your own names") if names == page.tucked else _("More settings and names")
    return (
        bool(page.tucked)
        and details(".more")[summary[title], div(".fields")[_field_regions(regions, page.tucked)]]
    )


def _bench(shown: OpenPage, regions: Regions) -> Node:
    page = shown.page
    *folds, embed = (
        details(".fold", data_fold=fold.name, open=fold.name in shown.opened)[
            summary[h2[_(fold.title)]],
            _fields(regions, fold.fields),
            _region(regions, fold_region(fold), class_="result"),
        ]
        for fold in shown.folds
    )
    return [
        div(class_=["bench", page.wide_form and "wide", not page.fields and "bare"])[
            _fields(regions, page.fields, _more(shown, regions)),
            div(".outcome")[
                _field_regions(regions, page.stage),
                _region(regions, "answer", class_="result"),
                _region(regions, "chart", class_="result"),
            ],
            bool(page.idea) and _region(regions, "idea", class_="idea"),
        ],
        _region(regions, "working", class_="result"),
        div(".share")[
            tool_button(_("Copy link"), "link"),
            tool_button(_("Embed"), "embed"),
            page.as_model is not None and tool_button(_("Open as a model"), "model"),
        ],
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


def link_to(page: Page, current: Page | None = None, **attributes: str) -> Node:
    here = "page" if page is current else None
    return page_link(page.name, _(page.title), aria_current=here, **attributes)


def _header(page: Page, contents: Contents) -> Node:
    first = [
        other for other in contents.path if other.name in ("coin-box", "beta", "channel", "model")
    ]
    chapters = [
        div[p[_(chapter)], ul[[li[link_to(other, page)] for other in members]]]
        for chapter, members in contents.chapters
    ]
    languages = [
        a(
            href=f"{language.way_up()}{language.folder(code)}{page.name}.html",
            lang=code,
            data_lang=code,
            aria_current="true" if code == language.current() else None,
        )[language.name_of(code)]
        for code in language.codes()
    ]
    return header[
        link_to(contents.path[0], page, class_="brand"),
        nav(aria_label=_("Pages"))[
            [link_to(other, page) for other in first],
            details(".menu")[summary[_("All pages")], div[chapters]],
        ],
        nav(".languages", aria_label=_("Language"))[languages],
    ]


def _neighbours(page: Page, path: Sequence[Page]) -> Node:
    if page not in path[1:]:
        return None
    place = path.index(page)
    return nav(".neighbours", aria_label=_("Learning path"))[
        link_to(path[place - 1], rel="prev"),
        [link_to(other, rel="next") for other in path[place + 1 : place + 2]],
    ]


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
