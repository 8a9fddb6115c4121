"""What the data and the conditions say about the unknowns, as factors of the posterior."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from bayes_py.budget import spend
from bayes_py.distributions.base import Distribution, Invalid, Sample
from bayes_py.distributions.weighted import Unbounded
from bayes_py.models.algebra import Condition, Switch, difference, is_winding, switches
from bayes_py.models.operations import ROW, Env
from bayes_py.models.program import Variable
from bayes_py.models.tree import ModelError, Node, constant
from bayes_py.numerics.survey import NOTHING

_MOST_MARKS = 40


class Factor(NamedTuple):
    scope: frozenset[str]
    log_value: Callable[[Env], float]
    switches: Sequence[Switch] = ()
    winding: frozenset[str] = frozenset()  # the variables in which it may have many peaks
    condition: Condition | None = None
    is_guard: bool = False  # it only rules out parameters that make no distribution


def rows_of(columns: Sequence[Node], values: Sequence[Any] = ()) -> dict[int, list[Any]]:
    """The first of each set of rows that are alike in the columns, with the set's values.

    Rows with a missing cell are left out.
    """
    length = len(columns[0].value) if columns else len(values) or 1
    values = values if len(values) == length else [*(values or [0.0])] * length
    if not columns:
        return {0: known} if (known := [x for x in values if x is not None]) else {}
    first: dict[Any, int] = {}
    rows = defaultdict(list)
    for row, key in enumerate(zip(*(column.value for column in columns), strict=True)):
        if None not in key and values[row] is not None:
            rows[first.setdefault(key, row)].append(values[row])
    return rows


def samples_of(variable: Variable) -> dict[int, Sample]:
    rows = rows_of(variable.columns, variable.observed) if variable.observed else {}
    return {row: Sample(values) for row, values in rows.items()}


def made(variable: Variable, env: Env) -> Distribution:
    """Only a prior with no parents may be improper."""
    spend(4)
    distribution = variable.recipe.make(env)
    if isinstance(distribution, Unbounded) and (variable.parents or variable.observed):
        raise Invalid("Only a prior may be improper. Give this one ends, or a density that fades.")
    return distribution


def likelihood(variable: Variable) -> Factor:
    samples, recipe = samples_of(variable), variable.recipe

    def log_value(env: Env) -> float:
        total = []
        try:
            for env[ROW], sample in samples.items():
                total.append(made(variable, env).log_likelihood(sample))
        except Invalid:
            return NOTHING
        return math.fsum(total) if NOTHING not in total else NOTHING

    # Many observations blend into one smooth likelihood, and each look at it costs more.
    is_few, found = sum(len(x.counts) for x in samples.values()) <= _MOST_MARKS, []
    for row in list(samples)[: _MOST_MARKS if is_few else 5]:
        found += [x for node in recipe.arguments for x in switches(node.in_row(row))]
        if recipe.marks and not recipe.levels:
            seen = list(samples[row].counts)[: (_MOST_MARKS if is_few else 3) * recipe.is_humped]
            for x in {*samples[row].span, *seen}:
                found += marks(variable, difference(variable.node, constant(x)), row)
    winding = frozenset(x for x in variable.parents if recipe.is_winding(x, is_few))
    return Factor(variable.parents, log_value, found, winding)


def marks(variable: Variable, node: Node, row: int = 0) -> list[Switch]:
    """A switch on a variable is one on its parents too, where it meets the variable's ends."""
    moved = [node.replacing(variable.name, x.in_row(row)) for x in variable.recipe.marks]
    return [Switch(x) for x in moved if x.variables and variable.name not in x.variables]


def guard(variable: Variable) -> Factor:
    rows, check = rows_of(variable.columns), variable.recipe.parameters or variable.recipe.make

    def log_value(env: Env) -> float:
        spend(2 * len(rows))
        try:
            for env[ROW] in rows:
                check(env)
        except Invalid:
            return NOTHING
        return 0.0

    return Factor(variable.parents, log_value, is_guard=True)


def known_to_hold(node: Node) -> Factor:
    condition = Condition(node)
    winding = frozenset(
        x for x in node.variables for s in condition.switches if is_winding(s.node, x)
    )
    return Factor(
        node.variables,
        lambda env: 0.0 if condition.holds(env) else NOTHING,
        condition.switches,
        winding,
        condition,
    )


def censored(variable: Variable, nodes: Sequence[Node]) -> Factor:
    """Conditions with lists in them are about a fresh draw for each row."""
    node = nodes[0]
    for other in nodes[1:]:
        node = Node("and", [node, other], span=node.span)
    columns = [*variable.columns, *(x for x in node.walk() if x.op == "column")]
    if len({len(column.value) for column in columns}) > 1:
        raise unlisted(node)
    rows = {row: (Condition(node.in_row(row)), len(x)) for row, x in rows_of(columns).items()}

    def log_value(env: Env) -> float:
        total = 0.0
        for env[ROW], (condition, count) in rows.items():
            try:
                distribution = made(variable, env)
            except Invalid:
                return NOTHING
            log_p = condition.log_chance(variable.name, env, distribution)
            if log_p is None:
                raise unlisted(node)
            total += count * log_p
        return total

    return Factor(variable.parents | node.variables - {variable.name}, log_value)


def unlisted(node: Node) -> ModelError:
    return ModelError(
        "With a list, a condition must compare a draw with each row, as in “given wait > limits”."
    ).at(node.span)


def by_row(nodes: Sequence[Node], unknown: dict[str, Variable]) -> dict[str, list[Node]]:
    """The variables that conditions with lists are about, each with all its conditions."""
    parents = {name for variable in unknown.values() for name in variable.parents}
    listed: dict[str, list[Node]] = {}
    for node in nodes:
        if node.has("column") or any(unknown[name].is_by_row for name in node.variables):
            drawn = [x for x in node.variables if unknown[x].parents and not unknown[x].groups]
            leaves = [x for x in drawn if x not in parents]
            if len(leaves) == 1:
                listed[leaves[0]] = [x for x in nodes if leaves[0] in x.variables]
            elif leaves or not node.has("member"):
                raise unlisted(node)
    return listed


def conditions(
    nodes: Sequence[Node], unknown: dict[str, Variable]
) -> tuple[list[Factor], set[str]]:
    """Their factors, and the variables that these have summed out row by row."""
    listed = by_row(nodes, unknown)
    plain = [known_to_hold(node) for node in nodes if not node.variables & listed.keys()]
    return [*plain, *(censored(unknown[x], parts) for x, parts in listed.items())], set(listed)
