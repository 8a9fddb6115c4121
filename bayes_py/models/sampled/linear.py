"""A linear predictor, as a sum of known columns that each have one unknown coefficient."""

from contextlib import suppress

import numpy as np

from bayes_py.models.algebra import is_text
from bayes_py.models.sampled.formulas import Env, Formula, Rows
from bayes_py.models.tree import Node, constant
from bayes_py.montecarlo.base import Array

_MOST_PARTS = 250
_ONE = constant(1.0)

Part = tuple[Array, Node]


class NotLinear(Exception):
    pass


def _times(left: list[Part], right: list[Part]) -> list[Part]:
    if len(left) * len(right) > _MOST_PARTS:
        raise NotLinear
    return [
        (x * y, b if a is _ONE else a if b is _ONE else Node("*", [a, b]))
        for x, a in left
        for y, b in right
    ]


def parts_of(node: Node, rows: Rows) -> list[Part]:
    assert rows.rows
    ones, op, args = np.ones(len(rows.rows)), node.op, node.args
    if is_text(node):
        raise NotLinear
    if not args and not node.variables:
        return [(ones * rows.known(node).ravel(), _ONE)]
    if op in ("+", "-", "neg"):
        *kept, last = (parts_of(arg, rows) for arg in args)
        return [
            *(x for part in kept for x in part),
            *((x if op == "+" else -x, a) for x, a in last),
        ]
    if not node.has("column"):
        return [(ones, node)]
    if op == "member":
        places = rows.places(node)
        return [(1.0 * (places == i), node.having([args[0], constant(i)])) for i in set(places)]
    if op == "*":
        return _times(*(parts_of(arg, rows) for arg in args))
    if op == "/" and not args[1].has("column"):
        return _times(parts_of(args[0], rows), [(ones, Node("/", [_ONE, args[1]]))])
    if op == "if" and args[0].op == "column":
        holds = rows.known(args[0]).ravel() != 0
        sides = zip((holds, ~holds), args[1:], strict=True)
        return [(x * side, a) for side, arg in sides for x, a in parts_of(arg, rows)]
    raise NotLinear


def product(parts: list[Part], table: Array, rows: Rows) -> Formula:
    """The table, which has a column for each part, times their coefficients."""
    coefficients = [rows.formula(node) for _, node in parts]

    def value(env: Env) -> Array:
        values = [f(env) for f in coefficients]
        stack = np.empty((len(values), max(x.size for x in values)))
        for place, x in enumerate(values):
            stack[place] = x
        return table @ stack

    return value


class Design(Rows):
    """Rows in which a sum of several predictors is one product of matrices."""

    def formula(self, node: Node) -> Formula:
        if node.op in ("+", "-") and node.has("column") and not node.has("member"):
            with suppress(NotLinear):
                parts = parts_of(node, self)
                return product(parts, np.array([x for x, _ in parts]).T, self)
        return super().formula(node)


def centrings(node: Node, rows: Rows) -> dict[str, list[tuple[float, Node]]]:
    """Each intercept in an expression, with the means and coefficients of far-off predictors.

    Beside raw years, an intercept is the line's height at the year 0, and is almost wholly decided
    by the slope. Its height amid the data is not.
    """
    try:
        parts = parts_of(node, rows)
    except NotLinear:
        return {k: x for arg in node.args for k, x in centrings(arg, rows).items()}
    totals: dict[str, Array] = {}  # a group's members are one intercept between them
    for x, a in parts:
        if a.op == "real" or (a.op == "member" and a.has("real")):
            [name] = a.variables
            totals[name] = totals.get(name, 0) + x
    level = [(x[0], name) for name, x in totals.items() if x[0] and not np.ptp(x)]
    far = [(x.mean(), a) for x, a in parts if a.variables and 0 < 2 * x.std() < abs(x.mean())]
    return {name: [(mean / unit, b) for mean, b in far] for unit, name in level[:1] if far}
