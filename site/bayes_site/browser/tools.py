"""The buttons that copy, save and print."""

import traceback
from collections.abc import Iterator
from typing import Any

from bayes_py import BayesError
from bayes_site.browser.address import fragment
from bayes_site.browser.dom import document, host, to_js, window
from bayes_site.browser.libraries import gather
from bayes_site.browser.screen import Screen
from bayes_site.exports.latex import latex_steps, latex_table
from bayes_site.exports.picture import standalone
from bayes_site.exports.spreadsheet import Cell, to_csv
from bayes_site.text.language import _, explain
from bayes_site.views.open_page import OpenPage


def use_tool(button: Any, shown: OpenPage) -> None:
    match button.dataset.tool:
        case "svg" | "png" as kind:
            _save_chart(button.closest("figure"), shown.page.name, kind)
        case "replay":
            host.replay(button.closest("figure"))
        case "csv":
            _copy(to_csv(_rows(button.closest("figure"))))
        case "latex":
            _copy(latex_table(_rows(button.closest("figure"))))
        case "steps":
            _copy(latex_steps(_steps(button.parentNode.previousElementSibling)))
        case "copy":
            _copy(button.dataset.text)
        case "save":
            host.save(button.dataset.name, button.dataset.text)
        case "link":
            link = shown.state.link(embed="") if host.root else fragment()
            address = shown.venue.address(shown.page.name) or window.location.href.partition("#")[0]
            _copy(f"{address}#{link}" if link else address)
        case "embed":
            fold = document.querySelector("[data-fold=embed]")
            fold.open = not fold.open
        case "print":
            window.print()


def _save_chart(figure: Any, name: str, kind: str) -> None:
    drawn, caption = figure.querySelector("svg"), figure.querySelector("figcaption")
    xml = window.XMLSerializer.new().serializeToString(drawn)
    key, height = int(drawn.dataset.key), int(drawn.dataset.height)
    svg = standalone(xml, key, height, caption.textContent if caption else "")
    if kind == "svg":
        host.save(f"{name}.svg", svg)
    else:
        failed = _("The picture could not be made here. Use Save SVG instead.")
        host.savePicture(f"{name}.png", svg, failed)


def _rows(figure: Any) -> list[list[Cell]]:
    return [list(map(_cell, row.cells)) for row in figure.querySelectorAll("tr")]


def _steps(solution: Any) -> list[tuple[str, list[list[str]]]]:
    """Each step's sentence, and the LaTeX of its equations' pieces."""
    steps = []
    for sentence, *equations in (item.children for item in solution.children):
        lines = [[piece.getAttribute("data-latex") for piece in x.children] for x in equations]
        steps.append((sentence.textContent, lines))
    return steps


def make_download(name: str, shown: OpenPage, screen: Screen) -> None:
    download, scene = shown.page.downloads[name], shown.scene()

    def steps(source: bytes | BayesError) -> Iterator[float]:
        if isinstance(source, BayesError):
            host.toast(explain(source))
            return
        try:
            host.save(name, to_js((yield from download.make(scene, source))))
        except Exception:  # a fault of ours must not pass for a saved file
            traceback.print_exc()
            host.toast(_("The file could not be made, sorry."))

    host.status("working", 0)
    gather(download.source, "exports", lambda source: screen.work(steps(source)))


def _copy(text: str) -> None:
    host.copy(text, _("Copied."), _("Copying is blocked here. Copy this yourself:"), _("Close"))


def _cell(cell: Any) -> Cell:
    numbers = [cell] if cell.hasAttribute("data-value") else cell.querySelectorAll("[data-value]")
    return Cell(cell.textContent, [(x.textContent, x.dataset.value) for x in numbers])
