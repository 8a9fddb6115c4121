"""The unknowns as coordinates that may each take any value."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np

from bayes_py.models.families import AMOUNT, CHANCE, FAMILIES, POSITIVE, SOME_CHANCE
from bayes_py.models.program import Variable
from bayes_py.models.sampled.densities import SHAPES
from bayes_py.models.sampled.formulas import Env, Formula, Rows
from bayes_py.models.sampled.laws import Law, law_of
from bayes_py.models.sampled.linear import centrings
from bayes_py.models.sampled.terms import compared, complete_rows, over_rows
from bayes_py.models.sampled.values import FromLog, FromLogOdds, Values
from bayes_py.models.tree import Node, constant
from bayes_py.montecarlo.base import Array
from bayes_py.numerics.survey import Range

_SPREADS = ("sd", "sigma", "scale", "variance", "precision", "strength")

# Takes points, and the pooled unknowns' prior centres and spreads at them. Gives those unknowns on
# their free scales, and the logarithm of how much that stretches space.
Pooling = Callable[[Array, Array, Array], tuple[Array, Any]]


def implied_ends(variables: Iterable[Variable]) -> dict[str, Range]:
    """For the unknowns that these lines use directly as a spread, a rate or a chance."""
    ends: dict[str, Range] = {}
    for recipe in (x.recipe for x in variables if x.recipe.form):
        for name, node in zip(recipe.form, recipe.arguments, strict=True):
            domain = FAMILIES[recipe.family].parameters.get(name, name in _SPREADS and POSITIVE)
            own = node.args[0] if node.op == "member" else node
            if own.op == "real" and domain in (CHANCE, SOME_CHANCE):
                ends[own.value] = 0.0, 1.0
            elif own.op == "real" and domain in (POSITIVE, AMOUNT):
                ends.setdefault(own.value, (0.0, math.inf))
    return ends


def _between(u: Array, low: Any, high: Any) -> tuple[Values, Any]:
    """Free values squeezed between two ends, with the logarithm of the slope."""
    has_low, has_high = np.ndim(low) or low > -math.inf, np.ndim(high) or high < math.inf
    from_zero = not np.ndim(low) and not low
    if has_low and has_high:
        share = FromLogOdds(u)
        if from_zero and not np.ndim(high) and high == 1:
            return share, share.log + share.log_rest
        slope = share.log + share.log_rest + np.log(high - low)
        return Values(low + (high - low) * share.x), slope
    if has_low or has_high:
        return FromLog(u) if from_zero else Values(
            low + np.exp(u) if has_low else high - np.exp(u)
        ), u
    return Values(u), 0.0


@dataclass
class Slot:
    """One variable's coordinates."""

    variable: Variable
    law: Law
    lows: list[Formula] = field(default_factory=list)  # ends that other lines give it
    highs: list[Formula] = field(default_factory=list)
    shift: Formula | None = None  # of an intercept, from its coordinate
    is_pooled: bool = False
    at: int | slice = 0

    @property
    def coordinates(self) -> range:
        return (
            range(self.at, self.at + 1)
            if isinstance(self.at, int)
            else range(self.at.start, self.at.stop)
        )

    def ends(self, env: Env) -> tuple[Any, Any]:
        low, high = self.law.support(env)
        low = reduce(np.maximum, [f(env) for f in self.lows], low)
        return low, reduce(np.minimum, [f(env) for f in self.highs], high)

    def values(self, u: Array, env: Env) -> tuple[Values, Any]:
        if self.shift:
            return Values(u - self.shift(env)), 0.0
        low, high = self.ends(env)
        if not self.variable.is_discrete:
            return _between(u, low, high)
        # Each whole number owns the stretch from it to the next.
        spread, slope = _between(u, np.ceil(low), np.floor(high) + 1)
        whole = np.fmin(np.floor(spread.x), np.floor(high))
        keys = self.law.keys
        return Values(whole if keys is None else keys[whole.astype(np.intp)]), slope

    def guesses(self, rng: np.random.Generator, shape: tuple[int, ...], env: Env) -> Array:
        """Coordinates from about its prior's bulk, and from nearer in, since that may be vague."""
        low, high = self.ends(env)
        bulk = None if self.lows or self.highs else self.law.bulk(env)
        if np.isinf(low).all() and np.isinf(high).all():
            centre, spread = bulk or (0.0, 100.0)
            scales = 10 ** -rng.exponential(1, shape[-1])
            u: Array = centre + spread * scales * rng.standard_normal(shape)
        else:
            centre, spread = bulk or (0.0, 1.7)
            u = centre + np.minimum(spread, 2) * rng.standard_normal(shape)
        if self.shift:
            u = _between(u, low, high)[0].x + self.shift(env) * rng.integers(2, size=shape)
        return u


def natural_ends(variable: Variable) -> Range:
    """Those of its family, or NaN where they depend on its parameters."""
    family = variable.recipe.family
    if family not in SHAPES:
        return math.nan, math.nan
    return SHAPES[family].support(*[math.nan] * len(FAMILIES[family].parameters))


def _slot(variable: Variable, ends: Range | None, conditions: Sequence[Node]) -> Slot:
    rows = Rows()
    slot = Slot(variable, law_of(variable.recipe, variable.name, rows))
    limits = [x for node in conditions if (x := compared(node, variable.name))]
    low, high = natural_ends(variable)
    if ends:
        limits += [(">", constant(ends[0]))] * (not low >= ends[0])
        limits += [("<", constant(ends[1]))] * (not high <= ends[1])
    for sign, node in limits if slot.law.keys is None else ():
        slot.lows += [rows.formula(node)] * (sign[0] != "<")
        slot.highs += [rows.formula(node)] * (sign[0] != ">")
    return slot


def _may_pool(slot: Slot) -> bool:
    """Whether its prior can narrow to a funnel, and says how on the slot's own scale."""
    variable = slot.variable
    shape = SHAPES.get(variable.recipe.family)
    is_plain = shape and shape.bulk and not math.isnan(natural_ends(variable)[0])
    narrows = variable.parents and (variable.groups or variable.recipe.arguments[-1].variables)
    return bool(is_plain and narrows and not (variable.is_discrete or slot.lows or slot.highs))


def _centre(leaves: dict[str, Slot], observed: Sequence[Variable]) -> None:
    """Each intercept is shifted by unknowns that have their values before it."""
    found: dict[str, list[tuple[float, Node]]] = {}
    for variable in observed:
        if rows := complete_rows(variable):
            for node in variable.recipe.arguments:
                found |= centrings(node, Rows(rows[:: 1 + len(rows) // 200]))
    late = {*found, *(name for name, slot in leaves.items() if slot.is_pooled)}
    for name, far in found.items():
        terms = [Node("*", [constant(mean), b]) for mean, b in far if not b.variables & late]
        if terms and name in leaves and not leaves[name].is_pooled:
            leaves[name].shift = Rows().formula(reduce(lambda *xs: Node("+", xs), terms))
            continue
        # Or else the slopes keep their own scale, on which the ridge is at least straight.
        for slope in (b.value for _, b in far if b.op == "real" and b.value in leaves):
            if natural_ends(leaves[slope].variable) != (-math.inf, math.inf) and slope not in late:
                leaves[slope].shift = Rows().formula(constant(0))


class Space:
    def __init__(
        self, unknown: Sequence[Variable], lines: Sequence[Variable], conditions: Sequence[Node]
    ) -> None:
        """The unknowns come after their parents. The `lines` have data, or must make sense."""
        ends, slots, known = implied_ends([*unknown, *lines]), [], set[str]()
        leaned_on = {name for variable in unknown for name in variable.parents}
        for variable in unknown:
            known.add(variable.name)
            own = [x for x in conditions if x.variables <= known and not x.has("column")]
            slots.append(_slot(variable, ends.get(variable.name), own))
        leaned_on.update(*(x.variables for x in conditions))
        leaves = {x.variable.name: x for x in slots if x.variable.name not in leaned_on}
        for slot in leaves.values():
            slot.is_pooled = _may_pool(slot)
        _centre(leaves, [x for x in lines if x.observed and x.columns])
        self.slots = sorted(slots, key=lambda slot: (slot.is_pooled, bool(slot.shift)))
        self.size = 0
        for slot in self.slots:
            start, self.size = self.size, self.size + slot.variable.size
            slot.at = slice(start, self.size) if slot.variable.groups else start
        self.pooled = [slot for slot in self.slots if slot.is_pooled]
        self.top = self.size - sum(slot.variable.size for slot in self.pooled)  # come first

    def place(self, points: Array, pooling: Pooling) -> tuple[dict[str, Values], Any]:
        """The unknowns' values, and the logarithm of how much space is stretched to give them."""
        env: dict[str, Values] = {}
        log_stretch: Any = 0.0
        for slot in self.slots:
            if self.pooled and slot is self.pooled[0]:
                free, log_pooling = pooling(points, *self.bulks(env, points.shape[1]))
                points, log_stretch = (
                    np.vstack([points[: self.top], free]),
                    log_stretch + log_pooling,
                )
            env[slot.variable.name], slope = slot.values(points[slot.at], env)
            log_stretch = log_stretch + over_rows(np.asarray(slope))
        return env, log_stretch

    def bulks(self, env: Env, count: int) -> tuple[Array, Array]:
        """The prior centres and spreads of the pooled unknowns."""
        centres, spreads = np.empty((2, self.size, count))
        for slot in self.pooled:
            centres[slot.at], spreads[slot.at] = slot.law.bulk(env) or (0, 1)
        return centres[self.top :], spreads[self.top :]
