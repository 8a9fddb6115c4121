"""What every kind of data offers to a belief."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, Self


class Data(ABC):
    """Observations, and how probable each hypothesis makes them.

    The log-likelihood comes in two parts: `log_peak`, which is the same for every hypothesis and
    can be huge, and `log_ratio`, which is not. Updates use only the second, and keep their digits.
    """

    @property
    def domain(self) -> tuple[float, float]:
        """The range of the numeric hypotheses that have a likelihood."""
        return -math.inf, math.inf

    @property
    def log_peak(self) -> float:
        return 0.0

    @abstractmethod
    def log_ratio(self, hypothesis: Any, /) -> float: ...

    def log_shape(self) -> Callable[[float], float]:
        """The log-likelihood up to a constant, strictly inside the domain, for samplers."""
        return self.log_ratio

    def log_likelihood(self, hypothesis: Any, /) -> float:
        return self.log_peak + self.log_ratio(hypothesis)

    def exact_likelihood(self, hypothesis: Any, /) -> Fraction | int | None:
        """The likelihood without rounding, where that is possible."""
        return None


class Series(Data):
    """Independent observations, which can be taken a few at a time."""

    n: int  # not `len`, which stops at 2³¹ in the browser

    @abstractmethod
    def part(self, start: int, stop: int) -> Self:
        """The observations from `start` up to, but without, `stop`."""

    def batches(self, most: int) -> Iterator[Self]:
        """The observations one by one, or in `most` even batches if there are more."""
        count = min(self.n, most)
        return (self.part(self.n * i // count, self.n * (i + 1) // count) for i in range(count))
