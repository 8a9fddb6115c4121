"""The Dirichlet family: belief about the shares of several categories."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from bayes_py.beliefs.base import Belief
from bayes_py.beliefs.beta import Beta
from bayes_py.errors import BayesError, shorten, within
from bayes_py.extras import extra
from bayes_py.limits import MAX_SHAPE, MIN_SHAPE
from bayes_py.numerics.draws import Uniform, log_gamma
from bayes_py.numerics.logs import normalise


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
    def _shares(self) -> dict[Any, Beta]:
        weights = list(self._weights.values())
        before, after = list(accumulate(weights, initial=0.0)), sums_after(weights)
        return {name: Beta(weights[i], before[i] + after[i]) for i, name in enumerate(self)}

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

    def _draw(self, uniform: Uniform) -> dict[Any, float]:
        logs = normalise([log_gamma(weight, uniform) for weight in self._weights.values()])
        return dict(zip(self._weights, map(math.exp, logs), strict=True))

    def to_scipy(self) -> Any:
        return extra("scipy.stats").dirichlet(list(self._weights.values()))


def sums_after(numbers: Sequence[float]) -> list[float]:
    """For each number, the sum of those after it. Subtracting would lose a small one."""
    return list(accumulate(reversed(numbers), initial=0.0))[-2::-1]
