"""The buttons that copy, save and print."""

from collections.abc import Iterator
from typing import Any

from bayes_site.browser.dom import document, host, to_js, window
from bayes_site.browser.libraries import gather
from bayes_site.browser.screen import Screen
from bayes_site.charts.svg import standalone
from bayes_site.exports import to_csv, to_latex
from bayes_site.language import _
from bayes_site.problem import Problem


def use_tool(button: Any, problem: Problem) -> None:
    tool, name = button.dataset.tool, problem.page.name
    if tool in ("svg", "png"):
        drawn = button.closest("figure").querySelector("svg")
        svg = standalone(drawn.outerHTML, int(drawn.dataset.key))
        (host.savePicture if tool == "png" else host.save)(f"{name}.{tool}", svg)
    elif tool in ("csv", "latex"):
        rows = [
            list(map(_cell, row.cells)) for row in button.closest("figure").querySelectorAll("tr")
        ]
        _copy(to_csv(rows) if tool == "csv" else to_latex(rows))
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

    def steps(source: bytes | None) -> Iterator[float]:
        if source is None:
            host.toast(_("The file could not be made. Check the connection, and try again."))
        else:
            host.save(name, to_js((yield from download.make(inputs, source))))

    host.status("working", 0)
    gather(download.source, "exams", lambda source: screen.work(steps(source)))


def _copy(text: str) -> None:
    host.copy(text, _("Copied."), _("Copying is blocked here. Copy this yourself:"), _("Close"))


def _cell(cell: Any) -> tuple[str, str | None]:
    inner = cell.querySelector("button [data-value]") or cell
    return cell.textContent, inner.getAttribute("data-value") or None
