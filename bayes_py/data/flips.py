"""Coin flips, or any trials with two outcomes."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from bayes_py.data.base import Series
from bayes_py.data.values import is_column
from bayes_py.errors import BayesError, shorten, whole, within
from bayes_py.limits import MAX_COUNT, MAX_EXACT_BITS, MAX_VALUES
from bayes_py.numerics.beta import log_greatest_power, log_power, log_relative_power

_FACES: dict[object, str] = {"H": "H", "h": "H", "1": "H", 1: "H"}
_FACES |= {"T": "T", "t": "T", "0": "T", 0: "T"}


@dataclass(frozen=True, init=False, repr=False)
class Flips(Series):
    """Flips of a coin whose chance of heads is the hypothesis.

    Give a sequence (`"HTT"`, or 1s and 0s) or counts. Counts are taken as heads first.
    """

    heads: int
    tails: int
    n: int
    sequence: str | None = field(compare=False)

    def __init__(
        self, sequence: Iterable[Any] | None = None, *, heads: int = 0, tails: int = 0
    ) -> None:
        if sequence is None:
            letters = None
            heads, tails = whole("heads", heads, 0, MAX_COUNT), whole("tails", tails, 0, MAX_COUNT)
        elif heads or tails or not is_column(sequence):
            raise BayesError("Give either a sequence of flips, or heads= and tails=.")
        else:
            letters = _letters(sequence)
            heads, tails = letters.count("H"), letters.count("T")
        vars(self).update(heads=heads, tails=tails, n=heads + tails, sequence=letters)

    @classmethod
    def simulate(cls, theta: float, n: int, source: random.Random | None = None) -> "Flips":
        """Flip a coin n times. A seeded source gives the same flips on every Python."""
        theta, draw = within("theta", theta, 0, 1), (source or random).random
        count = whole("n", n, 0, MAX_VALUES)
        return cls("".join(["H" if draw() < theta else "T" for _ in range(count)]))

    def __repr__(self) -> str:
        if self.sequence and self.n <= 60:
            return f"Flips({self.sequence!r})"
        return f"Flips(heads={self.heads}, tails={self.tails})"

    @property
    def domain(self) -> tuple[float, float]:
        return 0.0, 1.0

    @property
    def log_peak(self) -> float:
        return log_greatest_power(self.heads, self.tails)

    def log_ratio(self, theta: Any, /) -> float:
        if type(theta) is not float or not 0 <= theta <= 1:
            theta = within("θ", theta, 0, 1)
        return log_relative_power(self.heads, self.tails, theta, 1 - theta)

    def log_shape(self) -> Callable[[float], float]:
        return log_power(float(self.heads), float(self.tails))

    def exact_likelihood(self, theta: Any, /) -> Fraction | int | None:
        if not isinstance(theta, (int, Fraction)) or not 0 <= theta <= 1:
            return None
        if self.n * theta.denominator.bit_length() > MAX_EXACT_BITS:
            return None
        likelihood: Fraction | int = theta**self.heads * (1 - theta) ** self.tails
        return likelihood

    def part(self, start: int, stop: int) -> "Flips":
        if self.sequence is not None:
            return Flips(self.sequence[start:stop])
        heads = min(stop, self.heads) - min(start, self.heads)
        return Flips(heads=heads, tails=stop - start - heads)


def _letters(sequence: Iterable[Any]) -> str:
    if isinstance(sequence, str):
        if sequence.count("H") + sequence.count("T") == len(sequence):
            return sequence
        sequence = "".join(sequence.replace(",", " ").split())
    letters = []
    for place, flip in enumerate(sequence, 1):
        try:
            letters.append(_FACES[flip])
        except (KeyError, TypeError):
            raise BayesError(
                "Flip {place} is “{text}”. Use H and T, or 1 and 0.",
                place=place,
                text=shorten(flip),
            ) from None
    return "".join(letters)
