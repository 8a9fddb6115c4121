"""How often each of several categories came up."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bayes_py.data.base import Data
from bayes_py.errors import BayesError, shorten, whole, within
from bayes_py.limits import MAX_COUNT
from bayes_py.numerics.logs import log


@dataclass(frozen=True, init=False, repr=False)
class Tallies(Data):
    """`{category: count}`. A hypothesis is a tuple of the categories' shares, in this order."""

    _counts: dict[Any, int]
    n: int

    def __init__(self, counts: Mapping[Any, int]) -> None:
        if not hasattr(counts, "items"):
            raise BayesError("Give the counts as a mapping, such as Counter(observations).")
        sums: dict[Any, int] = {}
        for name, count in counts.items():  # a pandas Series may have a name twice
            sums[name] = sums.get(name, 0) + whole(f"Tallies[{shorten(name)}]", count, 0, MAX_COUNT)
        vars(self).update(_counts=sums, n=sum(sums.values()))

    @property
    def counts(self) -> dict[Any, int]:
        return dict(self._counts)

    def __repr__(self) -> str:
        return f"Tallies({self.counts})"

    def log_ratio(self, shares: Any, /) -> float:
        if not isinstance(shares, tuple) or len(shares) != len(self._counts):
            raise BayesError(
                "Tallies need a Dirichlet prior, or hypotheses that are tuples of shares."
            )
        pairs = zip(self._counts.values(), shares, strict=True)
        return math.fsum(count * log(within("θ", share, 0, 1)) for count, share in pairs if count)
