"""What an export is written from. It is the same for PyMC and for Stan.

Its expressions are trees with these leaves, whose values are identifiers: "known", a constant over
its number; "one", a single unknown; "each", a list with a value for each row or level of the line;
and "at", a list over the "place" or the "each" that picks from it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bayes_py.models.operations import OPERATIONS
from bayes_py.models.tree import ModelError, Node, Statement, constant

ZERO, ONE = constant(0), constant(1)
BOTTOM, TOP = constant(-math.inf), constant(math.inf)
LEAVES = ("known", "one", "each", "at")
_POSITIVE = ("Exponential", "Gamma", "InverseGamma", "LogNormal", "Weibull")


class NoEquivalent(Exception):
    """Whoever catches it knows the line and the system."""

    def of(self, statement: Statement, system: str) -> ModelError:
        error = ModelError("This line has no equivalent in {system}.", system=system)
        return error.at(statement.span)


class Axis(NamedTuple):
    """The rows of the data that a line is about. For a group, one row stands for each level."""

    rows: tuple[int, ...]
    column: str = ""
    levels: tuple[Any, ...] = ()


class Data(NamedTuple):
    values: Sequence[float]
    is_list: bool = True
    is_index: bool = False  # counted from 0


class Law(NamedTuple):
    """A distribution, with a family's arguments in their usual order.

    "Range" is the whole numbers between two ends. "Table" has a weight for each of its values, or
    one "all" that names a list of them. "Density" has its ends, and then its formula.
    """

    family: str
    args: Sequence[Node]
    parts: Sequence["Law"] = ()
    values: Sequence[float] = ()

    def walk(self) -> list["Law"]:
        return [self, *(x for part in self.parts for x in part.walk())]

    @property
    def support(self) -> tuple[Node, Node]:
        """Of a continuous one."""
        family, args = self.family, self.args
        if family == "Truncated":
            low, high = self.parts[0].support
            return tightest("max", [low, args[0]]), tightest("min", [high, args[1]])
        if family == "Mixture":
            lows, highs = zip(*(part.support for part in self.parts), strict=True)
            return _widest(min, lows, BOTTOM), _widest(max, highs, TOP)
        if family in ("Uniform", "Flat", "Density", "Triangular"):
            return args[0], args[2 if family == "Triangular" else 1]
        is_positive = family in _POSITIVE or family.startswith("Half")
        low = args[0] if family == "Pareto" else ZERO if is_positive else BOTTOM
        return (ZERO, ONE) if family == "Beta" else (low, TOP)


@dataclass
class Line:
    kind: str  # "unknown", "observed", "censored", "derived" or "given"
    name: str
    statement: Statement
    axis: Axis | None = None
    law: Law = Law("", ())  # noqa: RUF009 (it never changes)
    node: Node = ZERO  # what is derived, or given
    is_discrete: bool = False
    # An unknown is cut off at these. A censored value is above its lows and at most its highs.
    lows: list[Node] = field(default_factory=list)
    highs: list[Node] = field(default_factory=list)
    is_fitted: bool = False  # by the sampler, as against drawn or worked out afterwards
    is_funnel: bool = False  # normal effects of unknown spread, best sampled in standard units

    @property
    def uses(self) -> set[str]:
        arguments = [x for law in self.law.walk() for x in law.args]
        return names_in(self.node, *self.lows, *self.highs, *arguments) - {self.name}

    @property
    def limits(self) -> tuple[Node, Node]:
        return tightest("max", [BOTTOM, *self.lows]), tightest("min", [TOP, *self.highs])


def names_in(*nodes: Node) -> set[str]:
    return {x.value for node in nodes for x in node.walk() if x.op in LEAVES}


def number_in(node: Node) -> float:
    """NaN, unless it is one known number."""
    if node.op in ("number", "known"):
        return float((node.args[0] if node.args else node).value)
    values = list(map(number_in, node.args))
    if node.op not in OPERATIONS or any(map(math.isnan, values)):
        return math.nan
    return float(OPERATIONS[node.op](*values))


def less_one(count: Node) -> Node:
    if count.op == "number" or is_open(count):
        return constant(number_in(count) - 1)
    return Node("-", [count, ONE])


def is_known(node: Node) -> bool:
    return not math.isnan(number_in(node))


def is_open(end: Node) -> bool:
    return math.isinf(number_in(end))


def tightest(op: str, ends: Sequence[Node]) -> Node:
    """Their "max" or "min", as simply as it can be written."""
    unknown = [x for x in ends if not is_known(x)]
    known = OPERATIONS[op](filter(is_known, ends), key=number_in, default=TOP)
    kept = unknown if unknown and is_open(known) else [known, *unknown]
    return Node(op, kept) if kept[1:] else kept[0]


def _widest(pick: Any, ends: Sequence[Node], otherwise: Node) -> Node:
    return pick(ends, key=number_in) if all(map(is_known, ends)) else otherwise
