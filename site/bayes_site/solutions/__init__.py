"""Worked solutions, as a student would write them. One file for each model."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from htpy import Node, li, ol, p

from bayes_site.fields.base import Inputs
from bayes_site.formulas import Math, Value, display
from bayes_site.language import N_, _
from bayes_site.latex import latex_steps
from bayes_site.notation import is_short, number
from bayes_site.page import Fold
from bayes_site.widgets import buttons, tool_button


class Step(NamedTuple):
    text: str
    equations: Sequence[list[Math]] = ()


def brief(x: Any, figures: int = 5) -> Value:
    """A fraction while it is short, and decimals after that."""
    return x if is_short(x) or type(x) is int else number(x, figures)


def result(x: Any, figures: int = 4) -> list[Value]:
    """The end of an equation: the exact value if it is short, then its decimals."""
    whole = isinstance(x, Fraction) and x.denominator == 1
    return [x] if whole else [x, number(x, figures)] if is_short(x) else [number(x, figures)]


def written(steps: Sequence[Step]) -> Node:
    latex = latex_steps(
        [(text, [[part.latex for part in parts] for parts in lines]) for text, lines in steps]
    )
    return [
        ol(".solution", tabindex=0)[
            [li[p[text], [display(parts) for parts in equations]] for text, equations in steps]
        ],
        buttons(
            tool_button(_("Copy as LaTeX"), "copy", data_text=latex),
            tool_button(_("Print"), "print"),
        ),
    ]


def worked_solution(solve: Callable[[Inputs], Sequence[Step]]) -> Fold:
    return Fold("solution", N_("The worked solution"), lambda inputs: written(solve(inputs)))
