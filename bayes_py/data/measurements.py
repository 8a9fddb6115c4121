"""Readings of a quantity through normal noise."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from bayes_py.data.base import Series
from bayes_py.data.values import checked
from bayes_py.errors import BayesError, finite, whole, within
from bayes_py.limits import MAX_COUNT, MAX_VALUE, MIN_SCALE
from bayes_py.numerics.logs import LOG_ROOT_2PI


@dataclass(frozen=True, init=False, repr=False)
class Measurements(Series):
    """Readings whose true value is the hypothesis; `sd` is that of the noise, if it is known."""

    n: int
    mean: float
    sd: float | None
    scatter: float | None  # the sum of squares about the mean
    values: tuple[float, ...] | None = field(compare=False)

    def __init__(self, values: Iterable[Any], sd: float | None = None) -> None:
        values = checked(values)
        n = len(values)
        mean = math.fsum(values) / n if n else 0.0
        mean += math.fsum(values + (-mean,) * n) / (n or 1)  # equal values give exactly their own
        scatter = math.dist(values, (mean,) * n) ** 2
        vars(self).update(n=n, mean=mean, sd=_noise(sd), scatter=scatter, values=values)

    @classmethod
    def from_summary(
        cls, *, n: int, mean: float, sd: float | None = None, spread: float | None = None
    ) -> "Measurements":
        """Readings known by their count, mean and, optionally, sample standard deviation.

        Without `spread` only the mean was observed, so the evidence is that of the mean.
        """
        n = whole("n", n, 1, MAX_COUNT)
        mean = within("mean", mean, -MAX_VALUE, MAX_VALUE)
        scatter = None if spread is None else (n - 1) * within("spread", spread, 0, MAX_VALUE) ** 2
        return cls((), sd)._replace(n=n, mean=mean, scatter=scatter, values=None)

    def with_sd(self, sd: float) -> "Measurements":
        """The same readings under other noise, without summing them again."""
        return self._replace(sd=_noise(sd))

    def _replace(self, **changes: object) -> "Measurements":
        other = object.__new__(Measurements)
        vars(other).update(vars(self), **changes)
        return other

    def __repr__(self) -> str:
        noise = "" if self.sd is None else f", sd={self.sd}"
        if self.values is not None and self.n <= 30:
            return f"Measurements({list(self.values)}{noise})"
        summary = f"n={self.n}, mean={self.mean}{noise}, spread={self.spread}"
        return f"Measurements.from_summary({summary})"

    @property
    def spread(self) -> float | None:
        """The sample standard deviation."""
        return None if self.scatter is None else math.sqrt(self.scatter / max(self.n - 1, 1))

    @property
    def noise(self) -> float:
        """The standard deviation of the noise, which a likelihood for the mean alone needs."""
        if self.sd is None:
            raise BayesError("Give the noise as Measurements(values, sd=…).")
        return self.sd

    @property
    def standard_error(self) -> float:
        return self.noise / math.sqrt(self.n) if self.n else math.inf

    @property
    def log_peak(self) -> float:
        if self.scatter is None:
            return -LOG_ROOT_2PI - math.log(self.standard_error)
        return -self.n * (LOG_ROOT_2PI + math.log(self.noise)) - self.scatter / self.noise**2 / 2

    def log_ratio(self, theta: Any, /) -> float:
        z = (finite("θ", theta) - self.mean) / self.standard_error
        return -z * z / 2

    def part(self, start: int, stop: int) -> "Measurements":
        if self.values is None:  # a summary knows only that each share has the same mean
            return self._replace(n=stop - start, scatter=None)
        return Measurements(self.values[start:stop], self.sd)


def _noise(sd: float | None) -> float | None:
    return None if sd is None else within("sd", sd, MIN_SCALE, MAX_VALUE)
