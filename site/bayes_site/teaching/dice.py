"""Random choices that never change.

Python keeps only `random()` the same between versions, so everything is made from that.
"""

import random
from collections.abc import Sequence
from fractions import Fraction

from bayes_py.work import T
from bayes_site.teaching.exercise import Interpretation


class Dice:
    def __init__(self, seed: str) -> None:
        self._random = random.Random(int.from_bytes(seed.encode(errors="replace"))).random

    def between(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def some(self, options: Sequence[T], count: int) -> list[T]:
        """Different options, in their own order."""
        keys = [self._random() for _ in options]
        last = sorted(keys)[count - 1]
        return [option for option, key in zip(options, keys, strict=True) if key <= last]

    def split(self, total: int, parts: int) -> list[int]:
        """Positive whole numbers with this sum."""
        cuts = [0, *self.some(range(1, total), parts - 1), total]
        return [cuts[i + 1] - cuts[i] for i in range(parts)]

    def chances(self, count: int) -> list[Fraction]:
        """Different chances, in tenths."""
        return [Fraction(tenths, 10) for tenths in self.some(range(1, 10), count)]

    def flips(self, count: int) -> str:
        return "".join(self.pick("HT") for _ in range(count))

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _option: self._random())

    def ask(self, question: str, right: str, wrong: Sequence[str], why: str) -> Interpretation:
        """The question, with its options in a random order."""
        options = self.shuffled([right, *wrong])
        return Interpretation(question, options, options.index(right), why)
