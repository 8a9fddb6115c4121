"""Marginals, conditionals and Bayes' rule for one cell of a joint table."""

from typing import Any

from bayes_py import Joint
from bayes_site.formulas import Value, equation, ratio, tex, times, total
from bayes_site.language import _
from bayes_site.notation import fraction, is_short
from bayes_site.solutions import Step


def solve_joint(joint: Joint, x: Any, y: Any) -> list[Step]:
    def value(p: Any) -> Value:
        return p if is_short(p) else fraction(p)

    both, p_x, p_y = joint.get((x, y), 0), joint.x[x], joint.y[y]
    is_x, is_y = tex("x = <x>", x=x), tex("y = <y>", y=y)
    of_x, of_y = tex("P(<a>)", a=is_x), tex("P(<a>)", a=is_y)
    y_given_x, x_given_y = (
        tex(r"P(<a> \mid <b>)", a=a, b=b) for a, b in [(is_y, is_x), (is_x, is_y)]
    )
    row = [value(p) for (a, _b), p in joint.items() if a == x and p] or [0]
    column = [value(p) for (_a, b), p in joint.items() if b == y and p] or [0]
    steps = [
        Step(
            _("The marginals are the sums of the cell’s row and column."),
            [equation(of_x, total(row), value(p_x)), equation(of_y, total(column), value(p_y))],
        )
    ]
    if not (p_x and p_y):
        return [*steps, Step(_("A marginal is 0, and nothing is conditional on the impossible."))]
    forward, backward = joint.given(x=x)[y], joint.given(y=y)[x]
    symbols = ratio(times(x_given_y, of_y), of_x)
    numbers = ratio(times(value(backward), value(p_y)), value(p_x))
    return [
        *steps,
        Step(
            _("A conditional is the cell’s share of its row, or of its column."),
            [
                equation(y_given_x, ratio(value(both), value(p_x)), value(forward)),
                equation(x_given_y, ratio(value(both), value(p_y)), value(backward)),
            ],
        ),
        Step(
            _("Bayes’ rule turns one conditional into the other, and gives the same number."),
            [equation(y_given_x, symbols, numbers, value(backward * p_y / p_x))],
        ),
    ]
