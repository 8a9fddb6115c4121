"""The Normal family: belief about a signal."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bayes_py.beliefs.continuous import Continuous, Point, standard_quantile, two_quantiles
from bayes_py.errors import within
from bayes_py.extras import extra
from bayes_py.limits import MAX_VALUE, MIN_SCALE
from bayes_py.numerics.draws import Uniform, normal
from bayes_py.numerics.logs import LOG_ROOT_2PI, complement


@dataclass(frozen=True, init=False, repr=False)
class Normal(Continuous):
    """The bell curve. Measurements add their precision, and pull the mean their way."""

    mean: float
    sd: float

    def __init__(self, mean: float, sd: float) -> None:
        mean = within("mean", mean, -MAX_VALUE, MAX_VALUE)
        vars(self).update(mean=mean, sd=within("sd", sd, MIN_SCALE, MAX_VALUE))

    @classmethod
    def from_quantiles(cls, quantiles: Mapping[float, float]) -> "Normal":
        """The prior through two quantiles, given as `{probability: value}`."""
        (p, x), (q, y) = two_quantiles(quantiles, -math.inf, math.inf)
        sd = (y - x) / (standard_quantile(q) - standard_quantile(p))
        return cls(x - sd * standard_quantile(p), sd)

    @classmethod
    def from_mean(cls, mean: float, strength: float, sd: float) -> "Normal":
        """The prior with this mean that weighs as much as `strength` readings with noise `sd`."""
        return cls(mean, sd / math.sqrt(within("strength", strength, MIN_SCALE, MAX_VALUE)))

    def to_scipy(self) -> Any:
        return extra("scipy.stats").norm(self.mean, self.sd)

    def _draw(self, uniform: Uniform) -> float:
        return self._value(normal(uniform))

    @property
    def modes(self) -> list[float]:
        return [self.mean]

    def _log_pdf(self, x: float) -> float:
        z = (x - self.mean) / self.sd
        return -z * z / 2 - LOG_ROOT_2PI - math.log(self.sd)

    def _log_tails(self, x: float) -> tuple[float, float]:
        point = self._at((x - self.mean) / self.sd)
        return point.lower, point.upper

    @property
    def _bulk(self) -> tuple[float, float]:
        return 0.0, 1.0

    def _value(self, u: float) -> float:
        return self.mean + self.sd * u

    def _at(self, u: float) -> Point:
        slope, z = -u * u / 2 - LOG_ROOT_2PI, abs(u)
        if z < 30:
            small = math.log(math.erfc(z / math.sqrt(2)) / 2)
        else:  # erfc is about to underflow: Laplace's continued fraction for Mills' ratio
            small = slope - math.log(z + 1 / (z + 2 / (z + 3 / (z + 4 / (z + 5 / z)))))
        tails = (small, complement(small)) if u < 0 else (complement(small), small)
        return Point(slope - math.log(self.sd), slope, *tails)
