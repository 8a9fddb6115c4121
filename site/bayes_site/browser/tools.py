"""The buttons that copy, save and print."""

import traceback
from collections.abc import Iterator
from typing import Any

from bayes_py import BayesError
from bayes_site.browser.dom import document, host, to_js, window
from bayes_site.browser.libraries import gather
from bayes_site.browser.screen import Screen
from bayes_site.charts.saving import standalone
from bayes_site.exports import Cell, to_csv
from bayes_site.language import _, explain
from bayes_site.latex import latex_table
from bayes_site.problem import Problem


def use_tool(button: Any, problem: Problem) -> None:
    tool, name = button.dataset.tool, problem.page.name
    if tool in ("svg", "png"):
        figure = button.closest("figure")
        drawn, caption = figure.querySelector("svg"), figure.querySelector("figcaption")
        xml = window.XMLSerializer.new().serializeToString(drawn)
        svg = standalone(xml, int(drawn.dataset.key), caption.textContent if caption else "")
        if tool == "svg":
            host.save(f"{name}.svg", svg)
        else:
            failed = _("The picture could not be made here. Use Save SVG instead.")
            host.savePicture(f"{name}.png", svg, failed)
    elif tool in ("csv", "latex"):
        rows = [
            list(map(_cell, row.cells)) for row in button.closest("figure").querySelectorAll("tr")
        ]
        _copy(to_csv(rows) if tool == "csv" else latex_table(rows))
    elif tool == "copy":
        _copy(button.dataset.text)
    elif tool == "link":
        link = problem.link(embed="") if host.root else window.location.hash.removeprefix("#")
        address = problem.address or window.location.href.partition("#")[0]
        _copy(f"{address}#{link}" if link else address)
    elif tool == "embed":
        fold = document.querySelector("[data-fold=embed]")
        fold.open = not fold.open
    elif tool == "print":
        window.print()


def make_download(name: str, problem: Problem, screen: Screen) -> None:
    download, inputs = problem.page.downloads[name], problem.inputs

    def steps(source: bytes | BayesError) -> Iterator[float]:
        if isinstance(source, BayesError):
            host.toast(explain(source))
            return
        try:
            host.save(name, to_js((yield from download.make(inputs, source))))
        except Exception:  # a fault of ours must not pass for a saved file
            traceback.print_exc()
            host.toast(_("The file could not be made, sorry."))

    host.status("working", 0)
    gather(download.source, "exams", lambda source: screen.work(steps(source)))


def _copy(text: str) -> None:
    host.copy(text, _("Copied."), _("Copying is blocked here. Copy this yourself:"), _("Close"))


def _cell(cell: Any) -> Cell:
    numbers = [cell] if cell.hasAttribute("data-value") else cell.querySelectorAll("[data-value]")
    return Cell(cell.textContent, [(x.textContent, x.dataset.value) for x in numbers])
