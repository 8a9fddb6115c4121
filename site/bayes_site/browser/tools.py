"""The buttons that copy, save and print."""

from typing import Any

from bayes_site.browser.address import public_address
from bayes_site.browser.dom import document, host, window
from bayes_site.charts.svg import standalone
from bayes_site.exports import to_csv, to_latex
from bayes_site.language import _
from bayes_site.problem import Problem


def use_tool(button: Any, problem: Problem) -> None:
    tool, name = button.dataset.tool, problem.page.name
    if tool in ("svg", "png"):
        svg = standalone(button.closest("figure").querySelector("svg").outerHTML)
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
        address = public_address(name) or window.location.href.partition("#")[0]
        _copy(f"{address}#{link}" if link else address)
    elif tool == "embed":
        fold = document.querySelector("[data-fold=embed]")
        fold.open = not fold.open
    elif tool == "print":
        window.print()


def _copy(text: str) -> None:
    host.copy(text, _("Copied."), _("Copying is blocked here. Copy this yourself:"), _("Close"))


def _cell(cell: Any) -> tuple[str, str | None]:
    inner = cell.querySelector("button [data-value]") or cell
    return cell.textContent, inner.getAttribute("data-value") or None
