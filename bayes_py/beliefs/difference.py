"""The difference of two independent chances, by integration."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from bayes_py.beliefs.beta import Beta
from bayes_py.beliefs.continuous import Continuous, Point
from bayes_py.errors import BayesError
from bayes_py.numerics.draws import Uniform
from bayes_py.numerics.integrals import log_integral
from bayes_py.numerics.logs import LOG_2, complement, log, log_add
from bayes_py.numerics.peaks import climb
from bayes_py.numerics.roots import bracketed

_TOLERANCE = 1e-8
_LEAST_POWER = -690  # of e; a smaller difference is given as 0


@dataclass(frozen=True, init=False, repr=False)
class Difference(Continuous):
    """The belief about `first` minus `second`. Its free scale is atanh."""

    first: Beta
    second: Beta
    _quantile_tolerance = 1e-9

    def __init__(self, first: Beta, second: Beta) -> None:
        if not (isinstance(first, Beta) and isinstance(second, Beta)):
            raise BayesError("A Difference is of two Beta beliefs.")
        mean, sd = first.mean - second.mean, math.hypot(first.sd, second.sd)
        vars(self).update(first=first, second=second, mean=mean, sd=sd)

    def update(self, data: object) -> "Difference":
        raise BayesError("Update each Beta on its own flips, and take the Difference again.")

    def _draw(self, uniform: Uniform) -> float:
        return self.first._draw(uniform) - self.second._draw(uniform)

    @property
    def support(self) -> tuple[float, float]:
        return -1.0, 1.0

    @property
    def modes(self) -> list[float]:
        # One peak is sure if one belief is log-concave, and the other has one (Ibragimov, 1956).
        beliefs = self.first, self.second
        if all(min(b.a, b.b) < 1 for b in beliefs) or any(len(b.modes) == 2 for b in beliefs):
            raise BayesError("With a shape below 1, the difference may have several peaks.")
        return [climb(self.log_pdf, self.mean, self.sd, least=self.sd * 1e-6)]

    @property
    def _bulk(self) -> tuple[float, float]:
        mean = min(max(self.mean, -1 + 1e-15), 1 - 1e-15)
        return math.atanh(mean), min(self.sd / (1 - mean * mean), 1)

    @property
    def _spiked(self) -> bool:
        """Whether both pile up at the same end, so that the density at 0 is infinite."""
        return min(self.first.a + self.second.a, self.first.b + self.second.b) <= 1

    def _locate(self, tail: float, upper: bool) -> float:
        if tail > 0.5 or not self._spiked:
            return super()._locate(tail, upper)

        def excess(u: float) -> float:
            return self._at(u)[3 if upper else 2] - log(tail)

        # The spike has mass at every power of ten, so search among those.
        sign = 1 if (excess(0) > 0) == upper else -1
        power = bracketed(lambda t: excess(sign * math.exp(t)), _LEAST_POWER, 3)
        return sign * math.exp(power) if power > _LEAST_POWER else 0.0

    def _guess(self, z: float) -> float:
        """Cornish and Fisher's correction for skewness, where that is mild."""
        skew = (_third_moment(self.first, self.sd) - _third_moment(self.second, self.sd)) / 6
        gap = self.mean + self.sd * (z + skew * (z * z - 1))
        return math.atanh(gap) if abs(skew * z) < 0.2 and abs(gap) < 1 else super()._guess(z)

    def _value(self, u: float) -> float:
        return math.tanh(u)

    def _log_pdf(self, x: float) -> float:
        if not x and self._spiked:
            return math.inf
        return self._overlap(math.atanh(x)).log_pdf(1e-6) if abs(x) < 1 else -math.inf

    def _log_tails(self, x: float) -> tuple[float, float]:
        if abs(x) >= 1:
            return (-math.inf, 0.0) if x < 0 else (0.0, -math.inf)
        return self._at(math.atanh(x))[2:]

    def _at(self, u: float) -> Point:
        overlap = self._overlap(u)
        outward = abs(u) > math.copysign(1, u) * self._bulk[0]  # the smaller tail has the digits
        small = min(overlap.log_beyond() if outward else overlap.log_within(), 0.0)
        tails = (complement(small), small) if outward == (u >= 0) else (small, complement(small))
        pdf = overlap.log_pdf(0.01) if u else -math.log(self.sd)  # only to steer the solver
        return Point(pdf, pdf + overlap.log_room + math.log1p(math.tanh(abs(u))), *tails)

    def _overlap(self, u: float) -> "_Overlap":
        x, y = (self.first, self.second) if u >= 0 else (self.second, self.first)
        if x.sd < y.sd:  # X - Y is also (1 - Y) - (1 - X), and Y should be the narrower
            x, y = Beta(y.b, y.a), Beta(x.b, x.a)
        return _Overlap(x, y, log(math.tanh(abs(u))), LOG_2 - log_add(0, 2 * abs(u)))


def _third_moment(belief: Beta, unit: float) -> float:
    return 2 * (1 - 2 * belief.mean) / (belief.a + belief.b + 2) * (belief.sd / unit) ** 2 / unit


@dataclass(frozen=True)
class _Overlap:
    """Integrals along X - Y = gap, over Y from 0 to room = 1 - gap.

    The variable is the log odds of Y/room, which puts both ends, where they bend, at infinity.
    """

    x: Beta
    y: Beta
    log_gap: float
    log_room: float

    def log_beyond(self) -> float:
        return self._integral(lambda u, log_x, log_rest: self.x._at(u).upper, _TOLERANCE)

    def log_within(self) -> float:
        inside = self._integral(lambda u, log_x, log_rest: self.x._at(u).lower, _TOLERANCE)
        if self.log_gap == -math.inf:
            return inside
        return log_add(inside, self.y._at(self.log_room - self.log_gap).upper)

    def log_pdf(self, tolerance: float) -> float:
        def log_density(u: float, log_x: float, log_rest: float) -> float:
            return self.x._log_slope(u) - log_x - log_rest

        return self._integral(log_density, tolerance)

    def _integral(self, of_x: Callable[[float, float, float], float], tolerance: float) -> float:
        log_gap, log_room, log_slope = self.log_gap, self.log_room, self.y._log_slope

        def log_f(w: float) -> float:
            log_share = -log_add(0, -w)
            log_y, log_x_rest = log_room + log_share, log_room + log_share - w
            log_x, log_y_rest = log_add(log_gap, log_y), log_add(log_gap, log_x_rest)
            weight = log_slope(log_y - log_y_rest) + log_share - w - log_y_rest
            return weight + of_x(log_x - log_x_rest, log_x, log_x_rest)

        centre, width = self.y._bulk
        share = self.y.mean / max(math.exp(log_room), 1e-300)
        if share < 0.99:
            centre, width = math.log(share / (1 - share)), width * (1 - self.y.mean) / (1 - share)
        return log_integral(log_f, centre, min(width, 1), tolerance)
