"""The same small experiment again and again, with two kinds of interval from each."""

import math
import random
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from bayes_py import Beta, Flips

EXPERIMENTS = 50
_Z = 1.959963984540054  # the normal's 97.5% quantile

Interval = tuple[float, float]
Method = Callable[[int, int], Interval]  # of the heads and the flips


@lru_cache(maxsize=2048)
def credible(heads: int, n: int) -> Interval:
    """From a flat prior."""
    return Beta(heads + 1, n - heads + 1).interval(0.95)


def confidence(heads: int, n: int) -> Interval:
    """Wald's, which a first course teaches: the proportion ± 1.96 standard errors."""
    share = heads / n
    reach = _Z * math.sqrt(share * (1 - share) / n)
    return max(share - reach, 0), min(share + reach, 1)


class Experiment(NamedTuple):
    theta: float
    flips: Flips

    def interval(self, method: Method) -> Interval:
        return method(self.flips.heads, self.flips.n)

    def holds(self, method: Method) -> bool:
        low, high = self.interval(method)
        return low <= self.theta <= high


def experiments(theta: float | None, n: int, seed: int) -> list[Experiment]:
    """With no θ, each draws its own from the flat prior."""
    source = random.Random(f"experiments {seed}")
    thetas = [source.random() if theta is None else theta for _i in range(EXPERIMENTS)]
    return [Experiment(x, Flips.simulate(x, n, source)) for x in thetas]


@lru_cache(maxsize=4)
def coverage(method: Method, theta: float | None, n: int) -> float:
    """The share of such intervals that hold θ, if the experiment goes on for ever."""
    if theta is None:  # every count of heads is then as probable as any other
        shares = (Beta(k + 1, n - k + 1).log_between(*method(k, n)) for k in range(n + 1))
        return 0.95 if method is credible else math.fsum(map(math.exp, shares)) / (n + 1)
    reach = 6 + 2.5 * math.sqrt(n * theta * (1 - theta))  # no count further off can hold it
    near = range(max(math.ceil(n * theta - reach), 0), min(int(n * theta + reach), n) + 1)
    holding = (k for k in near if method(k, n)[0] <= theta <= method(k, n)[1])
    return math.fsum(math.comb(n, k) * theta**k * (1 - theta) ** (n - k) for k in holding)
