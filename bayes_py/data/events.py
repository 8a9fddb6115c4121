"""Events that come at a steady rate, seen as counts or as the waits between them."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bayes_py.data.base import Series
from bayes_py.data.values import checked, is_column
from bayes_py.errors import BayesError, whole, within
from bayes_py.limits import MAX_COUNT, MAX_VALUE, MIN_SCALE
from bayes_py.numerics.gamma import log_kernel, log_relative_power


@dataclass(frozen=True, init=False, repr=False)
class Events(Series):
    """So many events in so much time, or other exposure. The hypothesis is their rate."""

    events: int
    exposure: float
    n: int
    values: tuple[float, ...] | None

    @property
    def domain(self) -> tuple[float, float]:
        return 0.0, math.inf

    @property
    def log_peak(self) -> float:
        return self.events * (math.log(self.events / self.exposure) - 1) if self.events else 0.0

    def log_ratio(self, rate: Any, /) -> float:
        return log_relative_power(self.events, within("λ", rate, 0, math.inf) * self.exposure)


class Counts(Events):
    """Poisson counts. `exposure` is one for each count, or their total; by default each has 1."""

    values: tuple[float, ...]
    _exposures: tuple[float, ...] | None  # None if they are all alike

    def __init__(
        self,
        values: Iterable[Any] = (),
        *,
        total: int | None = None,
        exposure: float | Iterable[float] | None = None,
    ) -> None:
        counts = checked(values, low=0)
        if total is not None:
            if counts:
                raise BayesError("Give either the counts or their total.")
            counts = (float(whole("total", total, 0, MAX_COUNT)),)
        if not all(map(float.is_integer, counts)):
            stray = next(count for count in counts if not count.is_integer())
            raise BayesError("A count must be a whole number, not {value}.", value=stray)
        events, n, each = whole("total", math.fsum(counts), 0, MAX_COUNT), len(counts), None
        if isinstance(exposure, Iterable) and is_column(exposure):
            each = checked(exposure, low=MIN_SCALE, name="exposure")
            if len(each) != n:
                raise BayesError("Give one exposure for each of the {n} counts.", n=n)
            exposure = math.fsum(each)
        if exposure and not n:
            raise BayesError("Give either the counts or their total.")
        exposure = (
            n if exposure is None or not n else within("exposure", exposure, MIN_SCALE, MAX_VALUE)
        )
        vars(self).update(events=events, exposure=exposure, n=n, values=counts, _exposures=each)

    @classmethod
    def from_mean(cls, n: int, mean: float, exposure: float) -> "Counts":
        """So many counts, known by their mean, with this exposure each."""
        if not math.isclose(n * mean, round(n * mean)):
            raise BayesError(
                "Counts add up to a whole number, but n × mean is {total}. Give the mean in full, "
                "or as a fraction such as 13/3.",
                total=float(f"{n * mean:.13g}"),
            )
        return cls(total=round(n * mean), exposure=n * exposure)

    def __repr__(self) -> str:
        if self.n > 30:
            return f"Counts(total={self.events}, exposure={self.exposure})"
        exposure = list(self._exposures) if self._exposures else self.exposure
        given = "" if exposure == self.n else f", exposure={exposure}"
        return f"Counts({list(map(int, self.values))}{given})"

    @cached_property
    def log_peak(self) -> float:
        """Each count's own best fit, and its distance from the common rate: no term is huge."""
        expected = [self.events / (self.n or 1)] * self.n
        if self._exposures:
            expected = [self.events * (own / self.exposure) for own in self._exposures]
        return math.fsum(
            times * (log_kernel(count, mean) - math.log(count) if count else -mean)
            for (count, mean), times in Counter(zip(self.values, expected, strict=True)).items()
        )

    def part(self, start: int, stop: int) -> "Counts":
        if self._exposures:
            return Counts(self.values[start:stop], exposure=self._exposures[start:stop])
        return Counts(self.values[start:stop], exposure=self.exposure * (stop - start) / self.n)


class Waits(Events):
    """Exponential waiting times, each ended by an event; or their number and total."""

    def __init__(self, values: Iterable[Any] = (), *, n: int = 0, total: float = 0) -> None:
        waits = checked(values, low=0)
        if (waits and (n or total)) or (total and not n):
            raise BayesError("Give either the waits, or their number and total.")
        n, total = (len(waits), math.fsum(waits)) if waits else (whole("n", n, 0, MAX_COUNT), total)
        if n and total == 0:
            raise BayesError("The waits must add up to more than 0.")
        total = within("total", total, MIN_SCALE, MAX_VALUE) if n else 0
        vars(self).update(events=n, exposure=total, n=n, values=waits or None)

    def __repr__(self) -> str:
        if self.values and self.n <= 30:
            return f"Waits({list(self.values)})"
        return f"Waits(n={self.n}, total={self.exposure})"

    def part(self, start: int, stop: int) -> "Waits":
        if self.values and any(self.values[start:stop]):
            return Waits(self.values[start:stop])
        share = 0 if self.values else self.exposure * (stop - start) / self.n
        return Waits(n=stop - start, total=share or MIN_SCALE)
