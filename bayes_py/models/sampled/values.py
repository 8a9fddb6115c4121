"""An expression's values at many points, with the logarithms that densities need.

A chance that comes from its log odds may round to 1, yet log(1 - p) is still known exactly. What
has no value is NaN, and so the logarithm of a negative parameter rules its point out.
"""

import math
from functools import cached_property

import numpy as np

from bayes_py.montecarlo.base import Array

FLOOR = -1e280  # the logarithm of zero: finite, so that no successes at no chance is certain
HALF_LOG_TAU = math.log(math.tau) / 2


def log_gamma(x: Array) -> Array:
    """Stirling's series, six places further on, which is right to 1e-10."""
    z = x + 6
    square = 1 / (z * z)
    series = (1 / 12 - (1 / 360 - (1 / 1260 - square / 1680) * square) * square) / z
    pairs = x * (x + 5)
    rising = np.log(np.where(x > 0, pairs * (pairs + 4) * (pairs + 6), np.nan))
    result: Array = (z - 0.5) * np.log(z) - z + HALF_LOG_TAU + series - rising
    return result


def log_gamma_of_shape(x: Array) -> Array:
    """Past this, the terms of a density cancel to noise, in which a sampler would find peaks."""
    return log_gamma(np.where(x < 1e10, x, np.nan))


def log_choose(n: Array, k: Array) -> Array:
    logs = log_gamma(n + 1) - log_gamma(k + 1) - log_gamma(n - k + 1)
    return np.where(n % 1 == 0, logs, np.nan)


class Values:
    _among: "tuple[Values, Array] | None" = None

    def __init__(self, x: Array) -> None:
        self.x = x

    @cached_property
    def x(self) -> Array:
        raise NotImplementedError

    @cached_property
    def log(self) -> Array:
        return np.maximum(np.log(self.x), FLOOR)

    @cached_property
    def log_rest(self) -> Array:
        """Of 1 - x."""
        return np.maximum(np.log1p(-self.x), FLOOR)

    @cached_property
    def log_factorial(self) -> Array:
        return log_gamma(self.x + 1)

    def log_ways(self, n: "Values") -> Array:
        """Of choosing x among n. It is kept, since both are most often data."""
        if not self._among or self._among[0] is not n:
            self._among = n, log_choose(n.x, self.x)
        return self._among[1]


class FromLog(Values):
    def __init__(self, log: Array) -> None:
        self.log = log

    @cached_property
    def x(self) -> Array:
        return np.exp(self.log)


class FromLogOdds(Values):
    def __init__(self, log_odds: Array) -> None:
        self.log_odds = log_odds

    @cached_property
    def x(self) -> Array:
        return np.exp(self.log)

    @cached_property
    def log(self) -> Array:
        return np.asarray(np.minimum(self.log_odds, 0) - np.log(1 + np.exp(-abs(self.log_odds))))

    @cached_property
    def log_rest(self) -> Array:
        return self.log - self.log_odds


class Picked(Values):
    """Some of a group's members. Each logarithm is taken once for a level, not for each row."""

    def __init__(self, members: Values, places: Array) -> None:
        self.members, self.places = members, places

    @cached_property
    def x(self) -> Array:
        return self.members.x[self.places]

    @cached_property
    def log(self) -> Array:
        return self.members.log[self.places]

    @cached_property
    def log_rest(self) -> Array:
        return self.members.log_rest[self.places]
