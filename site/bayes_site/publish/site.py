"""The whole site as files, each page with its first answer already in it."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal
from urllib.parse import quote

import htpy as h
from markupsafe import Markup

from bayes_site.pages import all_pages, contents
from bayes_site.publish.bundles import Asset, assets, scripts
from bayes_site.publish.node import BuildError
from bayes_site.publish.notices import notices
from bayes_site.state.venue import Venue
from bayes_site.text import language
from bayes_site.text.language import _
from bayes_site.views import layout
from bayes_site.views.controls import draw
from bayes_site.views.markup import rendered
from bayes_site.views.open_page import OpenPage, field_region
from bayes_site.views.page import Page

Files = dict[str, bytes]
Form = Literal["hosted", "package", "file"]

_RECORD = ".bayes-py"  # the files of the last build, which the next may replace
_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
    '<path d="M1 28C12 28 11 4 17 4s5 24 14 24z" fill="#9b1f5b"/></svg>'
)
# A page comes marked as failed, which is true wherever this script cannot run. And before the first
# paint, a link's problem must hide the default answer, even for a frame.
_FIRST_SCRIPT = (
    '{const d=document.documentElement.dataset;d.state="loading";delete d.scriptless;'
    'if(location.hash)d.linked="";addEventListener("DOMContentLoaded",function(){'
    'if(!window.bayesHost){d.state="failed";d.scriptless="";delete d.linked}})}'
)


def document(
    page: Page, code: str, shipped: Iterable[Asset], form: Form, extra: h.Node = None
) -> bytes:
    language.use(code)
    try:
        shown = OpenPage(page, venue=Venue(offers_downloads=form == "hosted"))
        regions = dict(event for event in shown.regions() if isinstance(event, tuple))
        for field in (field for fold in shown.folds for field in fold.fields):
            regions[field_region(field)] = rendered(draw(field, shown.scene()))
        facts = {
            "page": page.name,
            "root": language.way_up() or "./",
            "form": form,
            "defaults": shown.state.form.defaults if page.fields or page.dragged else {},
            "assets": {a.name: a.facts for a in shipped},
        }
        return str(
            h.html(lang=code, data_state="failed", data_scriptless=True)[
                h.head[
                    h.meta(charset="utf-8"),
                    h.meta(name="viewport", content="width=device-width, initial-scale=1"),
                    h.title[layout.title(page)],
                    h.meta(name="description", content=_(page.question)),
                    h.link(rel="icon", href=f"data:image/svg+xml,{quote(_ICON)}"),
                    h.style[Markup((scripts() / "style.css").read_text("utf-8"))],
                    h.script[Markup(_FIRST_SCRIPT)],
                ],
                h.body[
                    h.div(id="page")[layout.body(shown, regions, contents())],
                    extra,
                    h.script(id="site", type="application/json")[as_json(facts)],
                    h.script[Markup((scripts() / "boot.js").read_text("utf-8"))],
                ],
            ]
        ).encode()
    finally:
        language.use("en")


def as_json(value: object) -> Markup:
    """JSON that cannot end the script element around it."""
    return Markup(json.dumps(value, ensure_ascii=False).replace("<", "\\u003c"))


def pages_and_assets(form: Form) -> Files:
    files = {asset.path: asset.content for asset in assets().values()}
    for code in language.codes():
        folder = language.folder(code)
        for name, page in all_pages().items():
            files[f"{folder}{name}.html"] = document(page, code, assets().values(), form)
    return files | {"notices.txt": notices().encode()}


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replace an earlier build in the folder, and touch nothing else."""
    record = folder / _RECORD
    earlier = set(record.read_text("utf-8").splitlines()) if record.exists() else set()
    for name, content in files.items():
        if content and name not in earlier and (folder / name).exists():
            raise BuildError(
                f"{folder / name} is not from an earlier build. Choose another folder."
            )
    for name in earlier - files.keys():
        if (folder / name).resolve().is_relative_to(folder.resolve()):
            (folder / name).unlink(missing_ok=True)
    for name, content in {_RECORD: "\n".join(files).encode(), **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
