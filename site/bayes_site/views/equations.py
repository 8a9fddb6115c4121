"""Equations, and worked solutions."""

from collections.abc import Iterable, Sequence
from html import escape

from htpy import Node, div, li, ol, p
from markupsafe import Markup

from bayes_site.course.common.model import Step
from bayes_site.course.common.quantities import Quantity
from bayes_site.course.common.writing import derivation
from bayes_site.text.formulas import Math, renamed
from bayes_site.text.language import _
from bayes_site.views.widgets import buttons, tool_button


def display(pieces: Sequence[Math]) -> Markup:
    """An equation that can wrap between its pieces. Each keeps its LaTeX, to be copied."""
    inner = "".join(
        f'<math displaystyle="true" data-latex="{escape(piece.latex)}">{piece.mathml}</math>'
        for piece in map(renamed, pieces)
    )
    return Markup(f'<div class="equation">{inner}</div>')


def in_decimals(quantities: Iterable[Quantity], figures: int = 4) -> Node:
    return [display(derivation(quantity, False, figures)) for quantity in quantities]


def solution(steps: Sequence[Step]) -> Node:
    items = [li[p[step.text], list(map(display, step.equations))] for step in steps]
    tools = buttons(tool_button(_("Copy as LaTeX"), "steps"), tool_button(_("Print"), "print"))
    return div[ol(".solution", tabindex=0)[items], tools]
