"""The Dirichlet family: belief about the shares of several categories."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from bayes_py.beliefs.base import Belief
from bayes_py.beliefs.beta import Beta
from bayes_py.data.flips import Flips
from bayes_py.data.tallies import Tallies
from bayes_py.display import html_table
from bayes_py.errors import BayesError, shorten, within
from bayes_py.extras import extra
from bayes_py.limits import MAX_SHAPE, MIN_SHAPE


class Dirichlet(Belief, Mapping[Any, Beta]):
    """A mapping from each category to the belief about its share. Counts add to the weights."""

    def __init__(self, weights: Mapping[Any, float]) -> None:
        self._weights: dict[Any, float] = {}
        for name, weight in weights.items() if hasattr(weights, "items") else ():
            weight = within(f"weights[{shorten(name)}]", weight, MIN_SHAPE, MAX_SHAPE)
            self._weights[name] = self._weights.get(name, 0) + weight
        if len(self._weights) < 2:
            raise BayesError("Give a weight for each of at least two categories.")

    @property
    def weights(self) -> dict[Any, float]:
        return dict(self._weights)

    @cached_property
    def _sums(self) -> tuple[list[float], list[float]]:
        """The weight before and after each category. Subtracting would lose a small one."""
        weights = list(self._weights.values())
        return list(accumulate(weights, initial=0.0)), _after(weights)

    @cached_property
    def _shares(self) -> dict[Any, Beta]:
        sums = zip(self._weights.items(), *self._sums, strict=False)
        return {name: Beta(weight, before + after) for (name, weight), before, after in sums}

    def __getitem__(self, name: Any) -> Beta:
        return self._shares[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __hash__(self) -> int:
        return hash(frozenset(self._weights.items()))

    def __repr__(self) -> str:
        return f"Dirichlet({self._weights})"

    def _repr_html_(self) -> str:
        rows = [[name, share.mean, share.sd, *share.interval()] for name, share in self.items()]
        return html_table(["category", "mean", "sd", "2.5%", "97.5%"], rows)

    def update(self, data: object) -> "Dirichlet":
        counts = self._counts(data)
        return Dirichlet(
            {name: w + n for (name, w), n in zip(self._weights.items(), counts, strict=True)}
        )

    def log_evidence(self, data: object) -> float:
        """Each category in turn is a coin against all those after it."""
        counts = self._counts(data)
        coins = zip(
            self._weights.values(), self._sums[1][:-1], counts, _after(counts), strict=False
        )
        return math.fsum(
            Beta(a, b).log_evidence(Flips(heads=h, tails=int(t))) for a, b, h, t in coins
        )

    def to_scipy(self) -> Any:
        return extra("scipy.stats").dirichlet(list(self._weights.values()))

    def _counts(self, data: object) -> list[int]:
        if not isinstance(data, Tallies):
            raise self._unsuited(data, "Tallies")
        counts = data.counts
        for name in counts:
            if name not in self._weights:
                raise BayesError("The prior has no category “{name}”.", name=shorten(name))
        return [counts.get(name, 0) for name in self._weights]


def _after(numbers: Sequence[float]) -> list[float]:
    return list(accumulate(reversed(numbers), initial=0.0))[-2::-1]
