"""The Beta family: belief about a chance."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bayes_py.beliefs.continuous import Continuous, Point, two_quantiles
from bayes_py.errors import BayesError, within
from bayes_py.extras import extra
from bayes_py.limits import MAX_SHAPE, MIN_SHAPE
from bayes_py.numerics import beta
from bayes_py.numerics.draws import Uniform, log_gamma
from bayes_py.numerics.logs import complement, exp
from bayes_py.numerics.roots import bracketed

_FAR = 600  # log odds past which the tails are exactly exponential, and floats nearly run out


@dataclass(frozen=True, init=False, repr=False)
class Beta(Continuous):
    """A density proportional to θᵃ⁻¹(1 - θ)ᵇ⁻¹. Heads add to a, and tails to b."""

    a: float
    b: float

    def __init__(self, a: float, b: float) -> None:
        a, b = within("a", a, MIN_SHAPE, MAX_SHAPE), within("b", b, MIN_SHAPE, MAX_SHAPE)
        total = a + b
        vars(self).update(a=a, b=b, mean=a / total, sd=math.sqrt(a * b / (total + 1)) / total)

    @classmethod
    def from_mean(cls, mean: float, strength: float) -> "Beta":
        """The prior with this mean that weighs as much as `strength` flips."""
        return cls(within("mean", mean, 0, 1) * strength, (1 - mean) * strength)

    @classmethod
    def from_quantiles(cls, quantiles: Mapping[float, float]) -> "Beta":
        """The prior through two quantiles, given as `{probability: value}`."""
        (p, x), (q, y) = two_quantiles(quantiles, 0, 1)
        smallest, largest = math.log(MIN_SHAPE) + 1, math.log(MAX_SHAPE) - 1

        def miss(belief: Beta, chance: float, value: float) -> float:
            lower, upper = belief.log_tails(value)
            return lower - upper - math.log(chance / (1 - chance))

        def through_first(log_a: float) -> Beta:
            a = math.exp(log_a)
            log_b = bracketed(lambda t: miss(cls(a, math.exp(t)), p, x), smallest, largest)
            return cls(a, math.exp(log_b))

        top = largest + min(0, math.log(x / (1 - x))) - 1  # leaves room for b
        fit = through_first(bracketed(lambda t: miss(through_first(t), q, y), smallest + 4, top))
        if abs(miss(fit, p, x)) + abs(miss(fit, q, y)) > 1e-6:
            raise BayesError("No Beta within the limits has those quantiles.")
        return fit

    def to_scipy(self) -> Any:
        return extra("scipy.stats").beta(self.a, self.b)

    def _draw(self, uniform: Uniform) -> float:
        return self._value(log_gamma(self.a, uniform) - log_gamma(self.b, uniform))

    @property
    def support(self) -> tuple[float, float]:
        return 0.0, 1.0

    @property
    def modes(self) -> list[float]:
        a, b = self.a, self.b
        if a > 1 and b > 1:
            return [(a - 1) / (a + b - 2)]
        if a < 1 and b < 1:
            return [0.0, 1.0]
        return [] if a == b else [float(a > b)]

    def _log_pdf(self, x: float) -> float:
        if 0 < x < 1:
            return beta.log_kernel(self.a, self.b, x, 1 - x) - math.log(x * (1 - x))
        near, far = (self.b, self.a) if x else (self.a, self.b)
        return math.log(far) if near == 1 else math.copysign(math.inf, 1 - near)

    def _log_shape(self) -> Callable[[float], float]:
        return beta.log_power(self.a - 1, self.b - 1)

    def _log_tails(self, x: float) -> tuple[float, float]:
        x = min(max(x, 0.0), 1.0)
        return beta.log_tails(self.a, self.b, x, 1 - x)

    @property
    def _bulk(self) -> tuple[float, float]:
        return math.log(self.a / self.b), math.sqrt(1 / self.a + 1 / self.b)

    def _value(self, u: float) -> float:
        return 1 / (1 + exp(-u)) if u > -_FAR else math.exp(u)

    def _log_slope(self, u: float) -> float:
        if abs(u) > _FAR:
            return self._at(u).slope
        return beta.log_kernel(self.a, self.b, self._value(u), self._value(-u))

    def _at(self, u: float) -> Point:
        near = min(max(u, -_FAR), _FAR)
        x, y = 1 / (1 + math.exp(-near)), 1 / (1 + math.exp(near))
        slope = beta.log_kernel(self.a, self.b, x, y)
        lower, upper = beta.log_tails(self.a, self.b, x, y, slope)
        beyond = abs(u - near)
        if u < near:
            slope, lower = slope - self.a * beyond, lower - self.a * beyond
            upper = complement(lower)
        elif u > near:
            slope, upper = slope - self.b * beyond, upper - self.b * beyond
            lower = complement(upper)
        return Point(slope - math.log(x * y) + beyond, slope, lower, upper)
