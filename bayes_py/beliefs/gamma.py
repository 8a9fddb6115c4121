"""The Gamma family: belief about a rate."""

import math
from dataclasses import dataclass
from typing import Any

from bayes_py.beliefs.continuous import Continuous, Point
from bayes_py.errors import within
from bayes_py.extras import extra
from bayes_py.limits import MAX_SHAPE, MAX_VALUE, MIN_SCALE, MIN_SHAPE
from bayes_py.numerics import gamma
from bayes_py.numerics.draws import Uniform, log_gamma
from bayes_py.numerics.logs import complement, exp

_FAR = -400  # log(rate × λ) below which the lower tail is exactly a power


@dataclass(frozen=True, init=False, repr=False)
class Gamma(Continuous):
    """A density proportional to λ^(shape - 1) e^(-rate λ). Events add to the shape, and exposure
    to the rate."""

    shape: float
    rate: float

    def __init__(self, shape: float, rate: float) -> None:
        shape = within("shape", shape, MIN_SHAPE, MAX_SHAPE)
        rate = within("rate", rate, MIN_SCALE, MAX_VALUE)
        vars(self).update(shape=shape, rate=rate, mean=shape / rate, sd=math.sqrt(shape) / rate)

    def _draw(self, uniform: Uniform) -> float:
        return exp(log_gamma(self.shape, uniform) - math.log(self.rate))

    def to_scipy(self) -> Any:
        return extra("scipy.stats").gamma(self.shape, scale=1 / self.rate)

    @property
    def support(self) -> tuple[float, float]:
        return 0.0, math.inf

    @property
    def modes(self) -> list[float]:
        return [max(self.shape - 1, 0) / self.rate]

    def _log_pdf(self, x: float) -> float:
        if x * self.rate > 1e-170:
            return gamma.log_kernel(self.shape, x * self.rate) - math.log(x)
        if x:
            return self._at(math.log(x)).pdf
        return math.log(self.rate) if self.shape == 1 else math.copysign(math.inf, 1 - self.shape)

    def _log_tails(self, x: float) -> tuple[float, float]:
        if 0 < x < 1e-170 / self.rate:
            return self._at(math.log(x))[2:]
        return gamma.log_tails(self.shape, max(x, 0) * self.rate)

    @property
    def _bulk(self) -> tuple[float, float]:
        return math.log(self.mean), self.shape**-0.5

    def _value(self, u: float) -> float:
        return exp(u)

    def _at(self, u: float) -> Point:
        log_z = u + math.log(self.rate)
        z, beyond = exp(max(log_z, _FAR)), self.shape * max(_FAR - log_z, 0)
        slope = gamma.log_kernel(self.shape, z) - beyond
        lower, upper = gamma.log_tails(self.shape, z)
        return Point(
            slope - u, slope, lower - beyond, complement(lower - beyond) if beyond else upper
        )
