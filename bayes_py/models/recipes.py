"""How to make a line's distribution, once its parents have values."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from bayes_py.budget import spend
from bayes_py.distributions.base import Distribution, Invalid
from bayes_py.distributions.counts import Integers
from bayes_py.distributions.made import Mixture, Truncated
from bayes_py.distributions.reals import Uniform
from bayes_py.distributions.weighted import Curve, Table, Unbounded
from bayes_py.errors import Improper
from bayes_py.limits import MAX_OUTCOMES
from bayes_py.models.algebra import cuts, is_winding, switches
from bayes_py.models.families import FAMILIES
from bayes_py.models.operations import FUNCTIONS, Env, formula, log_formula, snapped
from bayes_py.models.tree import ModelError, Node, constant
from bayes_py.numerics.logs import log_add
from bayes_py.numerics.panels import too_fine
from bayes_py.numerics.survey import NOTHING, too_many_values

_MOVING_ENDS = ("Uniform", "Triangular", "Pareto")
_HUMPED = ("Cauchy", "StudentT")  # their likelihood may peak at each observation
USAGE = {
    "Discrete": "Discrete([4, 6, 8]), Discrete(1..10), Discrete({0.5: 3, 0.9: 1})",
    "Density": "Density(x * (1 - x), 0, 1)",
    "Flat": "Flat(), Flat(0, inf)",
    "Truncated": "Truncated(Normal(0, 1), 0, inf)",
    "Mixture": "Mixture(0.3, Beta(2, 8), 0.7, Beta(8, 2))",
}


@dataclass(frozen=True)
class Recipe:
    family: str
    make: Callable[[Env], Distribution]
    arguments: Sequence[Node]  # every expression in it
    marks: Sequence[Node] = ()  # those that are values at which it has an end or a sharp peak
    levels: Sequence[str] = ()  # if its values are names
    parameters: Callable[[Env], Sequence[float]] | None = None  # in its family's own order
    is_humped: bool = False
    form: Sequence[str] = ()  # the names of a family's arguments
    written: Sequence[Node] = ()  # and the arguments, before their names were resolved
    parts: Sequence["Recipe"] = ()  # the distributions that it is made of
    choices: Sequence[Node] = ()  # the values of a Discrete, and any weights

    def is_winding(self, name: str, is_few: bool = True) -> bool:
        """Whether its likelihood may have many peaks in this parent."""
        used = [node for node in self.arguments if name in node.variables]
        # A Student's t peaks only near its observations, which are among its marks.
        is_unmarked = self.is_humped and is_few and self.family not in _HUMPED
        return bool(used) and (is_unmarked or any(is_winding(x, name) for x in used))


def misused(call: Node, usage: str) -> ModelError:
    error = ModelError("Write it like this: {usage}.", usage=usage)
    return ModelError("{cause} Decimals take a point, as in 0.5.", cause=error).at(call.span)


def of_family(name: str, form: str, arguments: list[Node]) -> Recipe:
    family, formulas = FAMILIES[name], list(map(formula, arguments))
    convert = None if form.split() == list(family.parameters) else family.forms[form]

    def parameters(env: Env) -> Sequence[float]:
        values: Sequence[float] = [work(env) for work in formulas]
        if not convert:
            return family.checked(values)
        try:
            return family.checked(convert(*values))
        except Invalid as cause:
            raise Invalid(
                "No {family} has these values, since {cause}", family=name, cause=cause
            ) from None

    return Recipe(
        name,
        lambda env: family.make(*parameters(env)),
        arguments,
        arguments if name in _MOVING_ENDS else arguments[-2:-1] if name in _HUMPED else (),
        parameters=parameters,
        is_humped=name in _HUMPED,
    )


def steps_from(low: float, high: float, step: float = 1.0) -> list[float]:
    """Worked in fractions, so that the fourth of 0..1 by 0.1 is 0.3."""
    if not (0 < step < math.inf and low <= high):
        raise Invalid("A range must rise, as in 1..10 or 0..1 by 0.1.")
    if not (high - low) / step <= MAX_OUTCOMES:
        raise too_many_values()
    start, stride = Fraction(repr(float(low))), Fraction(repr(float(step)))
    first, rise = start.numerator * stride.denominator, stride.numerator * start.denominator
    count, unit = int((high - low) / step + 1e-9) + 1, start.denominator * stride.denominator
    spend(count)
    return [(first + i * rise) / unit for i in range(count)]


def of_discrete(values: Node, weights: Node | None, own: str, call: Node) -> Recipe:
    if values.op == "map" and not weights:
        keys = [pair.args[0].value for pair in values.args]
        amounts = [pair.args[1] for pair in values.args]
        formulas = list(map(log_formula, amounts))
        levels = [key for key in keys if isinstance(key, str)]
        return Recipe(
            "Discrete", lambda env: _table(keys, [f(env) for f in formulas]), amounts, levels=levels
        )
    if values.op == "map" or (values.variables and values.op != ".."):
        raise misused(call, USAGE["Discrete"])
    listed = () if values.args else values.value if values.op == "column" else [values.value]
    if None in listed or not (listed or values.args):
        raise misused(call, USAGE["Discrete"])
    ends = list(map(formula, values.args))
    is_list = bool(weights and weights.op == "column")
    if (
        weights
        and is_list
        and len(weights.value) != len(listed or steps_from(*(f({}) for f in ends)))
    ):
        raise ModelError("Give one weight for each value.").at(call.span)
    log_weight = log_formula(weights or constant(1.0))

    def make(env: Env) -> Distribution:
        span = [snapped(end(env)) for end in ends]
        if len(span) == 2 and not weights and not span[0] % 1 and span[0] <= span[1] < 1e15:
            return Integers(span[0], span[1] // 1)
        keys = listed or steps_from(*span)
        if weights and is_list:
            return _table(keys, [FUNCTIONS["log"](x or 0.0) for x in weights.value])
        return _table(keys, [log_weight({**env, own: key}) for key in keys])

    arguments = [*values.args, *([weights] if weights and not is_list else [])]
    return Recipe(
        "Discrete", make, arguments, values.args[:2], [x for x in listed if isinstance(x, str)]
    )


def _table(keys: Sequence[Any], logs: list[float]) -> Table:
    spend(3 * len(keys))
    if not all(x < math.inf for x in logs) or max(logs) == NOTHING:
        raise Invalid("Weights must be finite and not negative, and one must be above zero.")
    summed: dict[Any, float] = {}
    for key, weight in zip(keys, logs, strict=True):
        earlier = summed.get(key, NOTHING)
        summed[key] = weight if earlier == NOTHING else log_add(earlier, weight)
    return Table(summed)


def _ends(nodes: Sequence[Node]) -> Callable[[Env], tuple[float, float]]:
    start, stop = map(formula, nodes)

    def ends(env: Env) -> tuple[float, float]:
        if not (low := start(env)) < (high := stop(env)):
            raise Invalid("{low} must be less than {high}.", low="low", high="high")
        return low, high

    return ends


def of_flat(nodes: list[Node]) -> Recipe:
    ends = _ends(nodes)

    def make(env: Env) -> Distribution:
        low, high = ends(env)
        return (
            Uniform(low, high) if high - low < math.inf else Unbounded(lambda x: 0.0, (low, high))
        )

    return Recipe("Flat", make, nodes, nodes)


def of_density(height: Node, low: Node, high: Node, own: str) -> Recipe:
    ends, corners = _ends([low, high]), switches(height)
    log_height, plain = log_formula(height), formula(height)
    has_parents = bool(height.variables - {own})
    winding = height.has("sin", "cos") or (is_winding(height, own) and not has_parents)

    def make(env: Env) -> Distribution:
        local = dict(env)

        def log_f(x: float) -> float:
            local[own] = x
            if (result := log_height(local)) == result:
                return float(result)
            if plain(local) < -1e-12:
                raise Invalid("The density is negative at {value}.", value=f"{x:.3g}")
            return NOTHING

        shape = Unbounded(log_f, ends(env))
        shape.hints, shape.is_winding = cuts(corners, own, env, shape), winding
        try:
            curve = Curve(log_f, shape.support, shape.hints, winding)
        except Improper:
            return shape
        if curve.log_total == NOTHING:
            raise Invalid("Weights must be finite and not negative, and one must be above zero.")
        curve.is_winding = winding
        return curve

    return Recipe("Density", make, [height, low, high], [low, high])


def _proper(distribution: Distribution) -> Distribution:
    if isinstance(distribution, Unbounded):
        raise Invalid("Only a prior may be improper. Give this one ends, or a density that fades.")
    return distribution


def of_truncated(base: Recipe, nodes: list[Node]) -> Recipe:
    ends = _ends(nodes)

    def make(env: Env) -> Distribution:
        truncated = Truncated(_proper(base.make(env)), [ends(env)])
        if truncated.log_total == NOTHING:
            raise Invalid("The distribution has no probability between these ends.")
        if truncated.log_total < -1e8:  # its densities are then lost in that number's rounding
            raise too_fine()
        return truncated

    arguments, marks = [*base.arguments, *nodes], [*base.marks, *nodes]
    return Recipe("Truncated", make, arguments, marks, is_humped=base.is_humped, parts=[base])


def of_mixture(weights: list[Node], parts: list[Recipe]) -> Recipe:
    formulas = list(map(log_formula, weights))

    def make(env: Env) -> Distribution:
        made = [_proper(part.make(env)) for part in parts]
        return Mixture(_table(made, [weight(env) for weight in formulas]))

    arguments = [node for part in parts for node in part.arguments]
    return Recipe("Mixture", make, [*weights, *arguments], arguments, is_humped=True, parts=parts)
