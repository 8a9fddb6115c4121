"""Probabilities, means and densities of expressions, as averages along a chain of distributions."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from bayes_py.budget import spend
from bayes_py.distributions.base import Distribution, Invalid
from bayes_py.errors import Improper, Unsure, no_mean
from bayes_py.models.algebra import (
    Condition,
    Switch,
    cuts,
    degree,
    difference,
    is_winding,
    switches,
)
from bayes_py.models.factors import marks
from bayes_py.models.operations import Env, formula
from bayes_py.models.solution import Step
from bayes_py.models.tree import Node, constant
from bayes_py.numerics.area import Area
from bayes_py.numerics.logs import exp, log, log_sum
from bayes_py.numerics.survey import NOTHING, finely, ladder

Steps = Sequence[Step]
Shortcut = Callable[[Distribution, Env], float | None]  # for the last step, if it has one
_NEGLIGIBLE = -25.0


def no_value() -> Unsure:
    return Unsure("This has no value, or is too large, for some possible values.")


def distribution_of(step: Step, env: Env) -> Distribution:
    try:
        return step.distribution(env)
    except Invalid as cause:
        raise Unsure(
            "For some possible values, the line for “{name}” makes no sense: {cause}",
            name=step.name,
            cause=cause,
        ) from None


class _Average:
    """The logarithm of the average of a function that is never negative."""

    def __init__(
        self, log_f: Callable[[Env], float], found: list[Switch], shortcut: Shortcut, steps: Steps
    ) -> None:
        self.log_f, self.shortcut = log_f, shortcut
        for step in reversed(steps[1:]):
            own = [x.node for x in found if step.name in x.node.variables][:20]
            found = [*found, *(mark for node in own for mark in marks(step.variable, node))]
        self.switches = found
        self.value = self._over(steps, {})

    def _over(self, steps: Steps, env: Env) -> float:
        if not steps:
            return self.log_f(env)
        name, rest, within = steps[0].name, steps[1:], distribution_of(steps[0], env)
        if not rest and (known := self.shortcut(within, env)) is not None:
            return known
        doubts = []

        def log_term(x: Any, log_weight: float) -> float:
            try:
                return log_weight + self._over(rest, {**env, name: x})
            except Unsure as doubt:
                if within.is_discrete:
                    share = log_weight
                else:
                    share = min(within.log_between(-math.inf, x), within.log_between(x, math.inf))
                if share > _NEGLIGIBLE:
                    doubts.append(doubt)
                elif not within.is_discrete:
                    raise
                return NOTHING

        def log_f(x: float) -> float:
            log_weight = within.log_density(x)
            return log_term(x, log_weight) if log_weight > NOTHING and not doubts else NOTHING

        if within.is_discrete:
            spend(3 * len(within.outcomes))
            total = log_sum([log_term(*outcome) for outcome in within.outcomes.items()])
        else:
            hints = [*within.landmarks, *cuts(self.switches, name, env, within)]
            if any(x.node.has("sin", "cos") for x in self.switches):
                hints = finely(ladder(within.support, hints))
            winding = any(
                is_winding(x.node, name) for x in self.switches if name in x.node.variables
            )
            total = Area(log_f, within.support, hints, winding and not rest).log_total
        if doubts:
            raise doubts[0]
        return total


def log_chance(steps: Steps, node: Node) -> float:
    condition = Condition(node)

    def log_f(env: Env) -> float:
        return 0.0 if condition.holds(env) else NOTHING

    def shortcut(within: Distribution, env: Env) -> float | None:
        return condition.log_chance(steps[-1].name, env, within)

    return min(_Average(log_f, condition.switches, shortcut, steps).value, 0.0)


def mean(steps: Steps, node: Node) -> float:
    """The average of what is above zero, less that of what is below."""
    value, signs = formula(node), {1}
    name = steps[-1].name if steps else ""
    order = degree(node, name)

    def averaged(within: Distribution, env: Env) -> float:
        """A parabola's average is that of its values one standard deviation from the mean."""
        centre, spread = within.mean, within.sd if order == 2 else 0.0
        if not abs(centre) + spread < math.inf:
            raise no_mean() if len(steps) == 1 else Unsure(no_mean().template)
        return sum(value({**env, name: centre + way * spread}) for way in (-1, 1)) / 2

    def part(sign: int) -> float:
        def log_of(x: float) -> float:
            if not math.isfinite(x):
                raise no_value()
            if x < 0:
                signs.add(-1)
            return log(max(sign * x, 0.0))

        def shortcut(within: Distribution, env: Env) -> float | None:
            return log_of(averaged(within, env)) if order <= 2 else None

        found = [*switches(node), Switch(node)]
        return exp(_Average(lambda env: log_of(value(env)), found, shortcut, steps).value)

    try:
        result = part(1) - (part(-1) if -1 in signs else 0)
    except Improper:
        raise no_mean() from None
    if not math.isfinite(result):
        raise no_mean()
    return result


def log_density(steps: Steps, node: Node, x: float) -> float:
    """Of an expression whose last variable is continuous: the density at each value that gives x,
    over how fast the expression changes there."""
    name, target = steps[-1].name, Switch(difference(node, constant(x)))
    turns = switches(node)

    def shortcut(within: Distribution, env: Env) -> float:
        if node.op == "real":
            return within.log_density(x)
        places = (
            []
            if name in target.linear
            else ladder(within.support, [*within.landmarks, *cuts(turns, name, env, within)])
        )
        logs = []
        for root in target.roots(name, env, places):
            if (height := within.log_density(root)) > NOTHING:
                room = min(abs(root) or 1, *(abs(root - end) or 1 for end in within.support))
                a, b, c, d = (
                    target.value({**env, name: root + i * room / 1e3}) for i in (-2, -1, 1, 2)
                )
                slope = abs(a - 8 * b + 8 * c - d) / 12 * 1e3 / room
                logs.append(height - log(slope) if slope > 0 else NOTHING)
        return log_sum(logs)

    return _Average(lambda env: NOTHING, [*turns, target], shortcut, steps).value


def table(steps: Steps, value: Callable[[Env], Any], env: Env) -> dict[Any, float]:
    """The logarithm of the probability of each value of a function of discrete variables."""
    name, rest, within = steps[0].name, steps[1:], distribution_of(steps[0], env)
    if not within.is_discrete:

        @cache
        def shares_at(x: float) -> dict[Any, float]:
            return {key: math.exp(p) for key, p in table(rest, value, {**env, name: x}).items()}

        return {key: log(p) for key, p in within.area.blend(shares_at).items() if p > 0}
    local = dict(env)
    spend(2 * len(within.outcomes))
    if not rest:
        own = {value(local): log_p for local[name], log_p in within.outcomes.items()}
        if len(own) == len(within.outcomes):  # no two outcomes give one value
            return own
    logs: dict[Any, list[float]] = {}
    for local[name], log_p in within.outcomes.items():
        inner = table(rest, value, local) if rest else {value(local): 0.0}
        for key, log_q in inner.items():
            logs.setdefault(key, []).append(log_p + log_q)
    return {key: log_sum(parts) if parts[1:] else parts[0] for key, parts in logs.items()}


def draw(steps: Steps, uniform: Callable[[], float]) -> Env:
    env: Env = {}
    for step in steps:
        env[step.name] = distribution_of(step, env).draw(uniform)
    return env
