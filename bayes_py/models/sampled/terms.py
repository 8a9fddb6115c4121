"""What the data and the conditions say, as terms of the log density."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from bayes_py.models.algebra import is_text
from bayes_py.models.factors import rows_of, unlisted
from bayes_py.models.program import Variable
from bayes_py.models.sampled.formulas import Env, Rows
from bayes_py.models.sampled.laws import Named, law_of
from bayes_py.models.sampled.linear import Design, NotLinear, parts_of, product
from bayes_py.models.sampled.values import HALF_LOG_TAU
from bayes_py.models.tree import Node, constant
from bayes_py.montecarlo.base import Array

_CHUNK = 200  # rows, so that a term's arrays stay in the processor's cache
_SWAPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "="}


class Term(NamedTuple):
    scope: frozenset[str]
    log_value: Callable[[Env], Array]  # for each point
    rows: int = 1  # which its cost goes by


def over_rows(logs: Array) -> Array:
    return logs.sum(0) if logs.ndim > 1 else logs


def _columns(nodes: Sequence[Node]) -> list[Node]:
    return [x for node in nodes for x in node.walk() if x.op == "column"]


def _chunks(columns: Sequence[Node]) -> Iterator[tuple[Rows, Array]]:
    """The different rows that have no missing cell, and how many there are of each."""
    counts = {row: len(alike) for row, alike in rows_of(columns).items()}
    rows = list(counts)
    for start in range(0, len(rows), _CHUNK):
        chunk = rows[start : start + _CHUNK]
        yield Design(chunk), np.array([counts[row] for row in chunk], float)


def data_of(variable: Variable) -> Node:
    """As a column, in which a single value stands for every row."""
    seen, length = (
        variable.observed or (),
        len(variable.columns[0].value) if variable.columns else 1,
    )
    return Node("column", value=seen * length if len(seen) == 1 else seen)


def complete_rows(variable: Variable) -> list[int]:
    cells = zip(*(x.value for x in [data_of(variable), *variable.columns]), strict=True)
    return [row for row, values in enumerate(cells) if None not in values]


def some_rows(variable: Variable) -> list[int] | None:
    """A few, with those in which each column is least and greatest."""
    if not variable.is_by_row:
        return None
    rows = list(rows_of(variable.columns))
    cells = [x.value.__getitem__ for x in variable.columns if not is_text(x)]
    return [
        *rows[:: 1 + len(rows) // 20],
        *(f(rows, key=x) for x in cells for f in (min, max) if rows),
    ]


def likelihood(variable: Variable) -> list[Term]:
    data = data_of(variable)
    if variable.recipe.family == "Normal" and (term := _least_squares(variable, data)):
        return [term]

    def of_chunk(rows: Rows, counts: Array) -> Term:
        law, seen = law_of(variable.recipe, variable.name, rows), rows.argument(data)({})
        return Term(variable.parents, lambda env: counts @ law.log_density(seen, env), len(counts))

    return [of_chunk(*chunk) for chunk in _chunks([data, *variable.columns])]


def _least_squares(variable: Variable, data: Node) -> Term | None:
    """Rows with one spread need only their sum of squares, which a small triangle holds."""
    (mean, spread), rows = variable.recipe.arguments, complete_rows(variable)
    try:
        parts = parts_of(Node("-", [data, mean]), Rows(rows)) if len(rows) > 12 else []
    except NotLinear:
        return None
    spreads = [Node("column", value=[x.value[row] for row in rows]) for x in _columns([spread])]
    sets = list(rows_of(spreads, range(len(rows))).values())
    if not parts or 4 * len(sets) > len(rows):
        return None
    table = np.array([column for column, _ in parts]).T
    if not np.isfinite(table).all():
        return None
    triangles = [np.asarray(np.linalg.qr(table[alike], "r")) for alike in sets]
    triangles = [x[abs(x).max(1) > 0] if x.any() else x[:1] for x in triangles]
    owners = np.repeat(np.arange(len(sets)), list(map(len, triangles)))
    adder = 1.0 * (owners == np.arange(len(sets))[:, None])
    firsts = Rows([rows[alike[0]] for alike in sets])
    law = law_of(replace(variable.recipe, arguments=[constant(0), spread]), "", firsts)
    assert isinstance(law, Named)
    misses = product(parts, np.vstack(triangles), firsts)
    counts = np.array([[len(alike)] for alike in sets])

    def log_value(env: Env) -> Array:
        squares, sd = adder @ misses(env) ** 2, law.parameters(env)[1]
        return -over_rows(squares / (2 * sd.x**2) + counts * (sd.log + HALF_LOG_TAU))

    return Term(variable.parents, log_value, len(owners))


def known_to_hold(node: Node) -> list[Term]:
    def of_chunk(rows: Rows, counts: Array) -> Term:
        holds = rows.formula(node)
        return Term(
            node.variables, lambda env: over_rows(np.log(holds(env) != 0, dtype=float)), len(counts)
        )

    return [of_chunk(*chunk) for chunk in _chunks(_columns([node]))]


def guard(variable: Variable) -> list[Term]:
    """Rules out the points at which its line makes no sense."""

    def of_chunk(rows: Rows, counts: Array) -> Term:
        law = law_of(variable.recipe, variable.name, rows)
        return Term(
            variable.parents,
            lambda env: over_rows(np.log(law.is_valid(env), dtype=float)),
            len(counts),
        )

    return [of_chunk(*chunk) for chunk in _chunks(variable.columns)]


def compared(node: Node, name: str) -> tuple[str, Node] | None:
    """A condition as "name, sign, the rest", if it has that form."""
    if node.op in _SWAPPED:
        for sign, (own, other) in [(node.op, node.args), (_SWAPPED[node.op], node.args[::-1])]:
            if own.variables == {name} and not own.args and name not in other.variables:
                return sign, other
    return None


def censored(variable: Variable, nodes: Sequence[Node]) -> list[Term]:
    """Conditions with lists in them are about a fresh draw for each row."""
    limits = [x for node in nodes if (x := compared(node, variable.name))]
    columns = [*variable.columns, *_columns(nodes)]
    if len(limits) < len(nodes) or len({len(x.value) for x in columns}) > 1:
        raise unlisted(nodes[0])
    scope = variable.parents.union(*(x.variables for x in nodes)) - {variable.name}
    room = 1e-9 * variable.is_discrete  # by which a strict comparison leaves out its end

    def of_chunk(rows: Rows, counts: Array) -> Term:
        law = law_of(variable.recipe, variable.name, rows)
        ends = [(sign, rows.formula(node)) for sign, node in limits]

        def log_value(env: Env) -> Array:
            lows: list[Any] = [f(env) + room * (x == ">") for x, f in ends if x[0] != "<"]
            highs: list[Any] = [f(env) - room * (x == "<") for x, f in ends if x[0] != ">"]
            low, high = reduce(np.maximum, lows, -np.inf), reduce(np.minimum, highs, np.inf)
            logs: Array = counts @ np.log(law.between(np.asarray(low), np.asarray(high), env))
            return logs

        return Term(scope, log_value, 5 * len(counts))

    return [of_chunk(*chunk) for chunk in _chunks(columns)]
