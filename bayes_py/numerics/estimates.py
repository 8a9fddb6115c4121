"""A number that comes from sampling, and knows how sure it is."""

import math
from collections.abc import Callable, Sequence
from typing import Self

from bayes_py.errors import Unsure


class Estimate(float):
    """A float with its Monte Carlo `error`. It prints only the digits that are sure."""

    # Values that it might as well have had. Their spread is the error, and sums carry them along.
    others: Sequence[float]

    def __new__(cls, value: float, others: Sequence[float] = ()) -> Self:
        estimate = super().__new__(cls, value)
        estimate.others = others
        return estimate

    @classmethod
    def of(cls, value: float, batches: Sequence[float], least: float = 0.0) -> Self:
        """From the same statistic of independent batches. The error is no less than `least`."""
        count, mean = len(batches), sum(batches) / len(batches)
        others = [value + (x - mean) / math.sqrt(count) for x in batches]
        if cls(value, others).error < least:
            others = [value + least * (-1) ** i for i in range(count)]
        return cls(value, others)

    @property
    def error(self) -> float:
        spread = math.dist(self.others, [self] * len(self.others))
        return spread / math.sqrt(len(self.others) - 1) if spread == spread else math.inf

    @property
    def places(self) -> int:
        """The decimal place of its error's first digit, beyond which its own are noise."""
        error = min(max(self.error, abs(self) * 1e-12), 1e300) or 1e-12
        return -int(f"{error:.0e}".partition("e")[2])

    def _written(self, x: float) -> str:
        rounded = round(x, self.places) + 0.0
        return (
            f"{rounded:.{max(self.places, 0)}f}"
            if self.error and abs(self.places) < 12
            else f"{rounded:.12g}"
        )

    def __str__(self) -> str:
        return self._written(self)

    def __repr__(self) -> str:
        return f"{self} ± {self._written(self.error)}" if self.error else str(self)


def carried(f: Callable[..., float], *values: float) -> float:
    """A function of numbers, with the error that any estimates among them give it."""
    count = max((len(x.others) for x in values if isinstance(x, Estimate)), default=0)
    if not count:
        return f(*values)
    others = [x.others if isinstance(x, Estimate) else [x] * count for x in values]
    return Estimate(f(*values), list(map(f, *others)))


def too_rare() -> Unsure:
    return Unsure("This is so far out in a tail that too few draws reach it.")
