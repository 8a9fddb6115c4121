"""A joint distribution of two variables."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, product
from typing import Any

from bayes_py.beliefs.discrete import Discrete
from bayes_py.errors import BayesError, shorten, whole


class Joint(Mapping[tuple[Any, Any], Any]):
    """A mapping from pairs (x, y) to probabilities. Weights are normalised."""

    def __init__(self, weights: Mapping[tuple[Any, Any], float | Fraction]) -> None:
        self._cells = Discrete(weights)
        if not all(isinstance(pair, tuple) and len(pair) == 2 for pair in self._cells):
            raise BayesError("Each key of a joint table is a pair, (x, y).")

    @classmethod
    def of_flips(cls, n: int) -> "Joint":
        """The number of heads, x, and of changes of face, y, in n flips of a fair coin."""
        outcomes = product((0, 1), repeat=whole("n", n, 1, 16))
        counts = Counter((sum(o), sum(a != b for a, b in pairwise(o))) for o in outcomes)
        return cls({pair: Fraction(count) for pair, count in sorted(counts.items())})

    def __getitem__(self, pair: tuple[Any, Any]) -> Any:
        return self._cells[pair]

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        return iter(self._cells)

    def __len__(self) -> int:
        return len(self._cells)

    def __repr__(self) -> str:
        return f"Joint({dict(self)})"

    def draws(self, n: int, seed: int | None = None) -> list[tuple[Any, Any]]:
        """So many random pairs. A seed gives the same ones on every Python."""
        return self._cells.draws(n, seed)

    @cached_property
    def x(self) -> Discrete:
        """The marginal distribution of x."""
        return Discrete(self._sums(0, self))

    @cached_property
    def y(self) -> Discrete:
        """The marginal distribution of y."""
        return Discrete(self._sums(1, self))

    def given(self, **known: Any) -> Discrete:
        """The distribution of one variable when the other is known: `given(x=1)`."""
        if set(known) not in ({"x"}, {"y"}):
            raise BayesError("Give exactly one of x= and y=.")
        [(name, value)] = known.items()
        axis = "xy".index(name)
        weights = self._sums(1 - axis, {pair: p for pair, p in self.items() if pair[axis] == value})
        if not any(weights.values()):
            raise BayesError(
                "{name} = {value} has probability 0, so nothing is conditional on it.",
                name=name,
                value=shorten(value),
            )
        return Discrete(weights)

    def _sums(self, axis: int, cells: Mapping[tuple[Any, Any], Any]) -> dict[Any, Any]:
        sums = {pair[axis]: 0 for pair in self}
        for pair, p in cells.items():
            sums[pair[axis]] += p
        return sums
