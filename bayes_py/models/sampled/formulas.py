"""A resolved tree as a function of arrays.

A variable has a value for each point, and a group's variable a row of those for each level. A
column stands upright, so an expression that has one gives a row for each of its rows.
"""

import operator
from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np

from bayes_py.models.algebra import CONDITIONS, is_text
from bayes_py.models.operations import OPERATIONS
from bayes_py.models.sampled.values import FromLog, FromLogOdds, Picked, Values
from bayes_py.models.tree import COMPARISONS, Node
from bayes_py.montecarlo.base import Array

Env = Mapping[str, Values]
Formula = Callable[[Env], Array]
Argument = Callable[[Env], Values]

_OPERATIONS: dict[str, Callable[..., Any]] = OPERATIONS | {
    **{name: getattr(np, name) for name in ("exp", "log", "sqrt", "sin", "cos")},
    "logit": lambda p: np.log(p) - np.log1p(-p),
    "logistic": lambda x: 1 / (1 + np.exp(-x)),
    "min": lambda *xs: reduce(np.minimum, xs),
    "max": lambda *xs: reduce(np.maximum, xs),
    "if": np.where,
    "/": operator.truediv,
    "^": operator.pow,
    "and": np.logical_and,
    "or": np.logical_or,
    "not": np.logical_not,
}


def _operation(node: Node) -> Callable[..., Any]:
    """Chosen values that differ by rounding alone are equal, as they are in `operations`."""
    plain = _OPERATIONS[node.op]
    is_worked = node.op in COMPARISONS and any(x.args and not is_text(x) for x in node.args)
    if is_worked and not node.has("real"):
        return lambda a, b: 1.0 * plain(np.where(abs(a - b) <= 1e-13 * abs(b), b, a), b)
    return (lambda *xs: 1.0 * plain(*xs)) if node.op in CONDITIONS else plain


class Rows:
    """Makes formulas about some rows of the columns."""

    def __init__(self, rows: list[int] | None = None) -> None:
        self.rows = rows

    def known(self, node: Node) -> Any:
        if node.op != "column":
            return np.array(node.value)[()]
        cells = node.value if self.rows is None else [node.value[row] for row in self.rows]
        return np.array(cells, None if isinstance(cells[0], str) else float)[:, None]

    def places(self, member: Node) -> Any:
        places = self.known(member.args[1]).astype(np.intp)
        return places[:, 0] if places.ndim else places

    def formula(self, node: Node) -> Formula:
        if node.op in ("real", "choice"):
            return lambda env: env[node.value].x
        if not node.args:
            known = self.known(node)
            return lambda env: known
        if node.op == "member":
            name, places = node.args[0].value, self.places(node)
            return lambda env: env[name].x[places]
        if node.op == "[]":
            entries = {x.args[0].value: self.formula(x.args[1]) for x in node.args[0].args}
            key = self.formula(node.args[1])
            return lambda env: np.select(
                [key(env) == x for x in entries], [f(env) for f in entries.values()], np.nan
            )
        work, parts = _operation(node), list(map(self.formula, node.args))
        return lambda env: work(*[part(env) for part in parts])

    def argument(self, node: Node) -> Argument:
        if node.op in ("real", "choice"):
            return operator.itemgetter(node.value)
        if not node.args:
            known = Values(self.known(node))
            return lambda env: known
        if node.op == "member":
            name, places = node.args[0].value, self.places(node)
            return lambda env: Picked(env[name], places)
        kind = {"exp": FromLog, "logistic": FromLogOdds}.get(node.op)
        inner = self.formula(node.args[0] if kind else node)
        return lambda env: (kind or Values)(inner(env))

    def log_formula(self, node: Node) -> Formula:
        """Factor by factor, so that x^500 (1 - x)^700 does not round to zero."""
        plain = self.argument(node)
        if node.op not in ("*", "/", "^"):
            return lambda env: plain(env).log
        first = self.log_formula(node.args[0])
        second = (self.formula if node.op == "^" else self.log_formula)(node.args[1])
        join = {"*": operator.add, "/": operator.sub, "^": operator.mul}[node.op]

        def log_value(env: Env) -> Array:
            logs: Array = join(first(env), second(env))
            is_lost = np.isnan(logs)  # a factor may be negative
            return np.where(is_lost, plain(env).log, logs) if is_lost.any() else logs

        return log_value
