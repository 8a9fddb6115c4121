"""Student's t: belief about a mean when the spread is unknown too."""

import math
from dataclasses import dataclass
from typing import Any

from bayes_py.beliefs.continuous import Continuous, Point
from bayes_py.errors import BayesError, within
from bayes_py.extras import extra
from bayes_py.limits import MAX_SHAPE, MAX_VALUE, MIN_SCALE, MIN_SHAPE
from bayes_py.numerics import beta
from bayes_py.numerics.draws import Uniform, log_gamma, normal
from bayes_py.numerics.logs import LOG_2, complement, exp

_FAR = 300


@dataclass(frozen=True, init=False, repr=False)
class StudentT(Continuous):
    """A bell with heavy tails, which nears the Normal as `nu` grows.

    Its free scale is u, where t = √ν sinh(u/√ν); there the density is proportional to cosh⁻ᵛ.
    """

    nu: float
    centre: float
    scale: float

    def __init__(self, nu: float, centre: float, scale: float) -> None:
        nu = within("nu", nu, MIN_SHAPE, MAX_SHAPE)
        centre = within("centre", centre, -MAX_VALUE, MAX_VALUE)
        scale = within("scale", scale, MIN_SCALE, MAX_VALUE)
        sd = scale * math.sqrt(nu / (nu - 2)) if nu > 2 else math.inf
        log_height = -beta.log_beta(nu / 2, 0.5) - math.log(nu) / 2
        vars(self).update(nu=nu, centre=centre, scale=scale, sd=sd, _log_height=log_height)

    @property
    def mean(self) -> float:  # type: ignore[override]
        if self.nu <= 1:
            raise BayesError("With one degree of freedom or less there is no mean; use the median.")
        return self.centre

    @property
    def median(self) -> float:
        return self.centre

    @property
    def modes(self) -> list[float]:
        return [self.centre]

    def update(self, data: object) -> "StudentT":
        raise BayesError("Update the NormalInvChi2 that this came from, or use metropolis.")

    def _draw(self, uniform: Uniform) -> float:
        log_precision = log_gamma(self.nu / 2, uniform) - math.log(self.nu / 2)
        return self.centre + self.scale * normal(uniform) * exp(-log_precision / 2)

    def to_scipy(self) -> Any:
        return extra("scipy.stats").t(self.nu, self.centre, self.scale)

    def _free(self, x: float) -> float:
        root = math.sqrt(self.nu)
        return root * math.asinh((x - self.centre) / self.scale / root)

    def _log_cosh(self, u: float) -> float:
        v = abs(u) / math.sqrt(self.nu)
        return math.log1p(math.sinh(v) ** 2) / 2 if v < _FAR else v - LOG_2

    def _log_slope(self, u: float) -> float:
        log_height: float = vars(self)["_log_height"]
        return log_height - self.nu * self._log_cosh(u)

    def _log_pdf(self, x: float) -> float:
        u = self._free(x)
        return self._log_slope(u) - self._log_cosh(u) - math.log(self.scale)

    def _log_tails(self, x: float) -> tuple[float, float]:
        return self._at(self._free(x))[2:]

    @property
    def _bulk(self) -> tuple[float, float]:
        return 0.0, 1.0

    def _value(self, u: float) -> float:
        root = math.sqrt(self.nu)
        t = math.sinh(u / root) if abs(u) < 710 * root else math.copysign(math.inf, u)
        return self.centre + self.scale * root * t

    def _at(self, u: float) -> Point:
        v = abs(u) / math.sqrt(self.nu)
        near = min(v, _FAR)
        outside = beta.log_tails(self.nu / 2, 0.5, math.cosh(near) ** -2, math.tanh(near) ** 2)[0]
        small, slope = outside - LOG_2 - self.nu * (v - near), self._log_slope(u)
        tails = (small, complement(small)) if u < 0 else (complement(small), small)
        return Point(slope - self._log_cosh(u) - math.log(self.scale), slope, *tails)
