"""Split R-hat and effective sample size, as in Gelman et al., Bayesian Data Analysis, 11.4-5."""

import math
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import mul

from bayes_py.work import Work

_MOST_LAGS = 200
_PROGRESS = 0.85  # how many lags are needed is not known beforehand

# Python 3.12's `sumprod` is several times quicker, and the browser has it.
_dot: Callable[[Sequence[float], Sequence[float]], float]
_dot = getattr(math, "sumprod", lambda xs, ys: sum(map(mul, xs, ys)))


@dataclass(frozen=True)
class Halves:
    """Each chain cut in two, so that a drifting chain disagrees with itself."""

    means: list[float]
    centred: list[list[float]]
    within: float  # the mean of the halves' variances

    @classmethod
    def of(cls, chains: Sequence[Sequence[float]]) -> Work["Halves"]:
        n = len(chains[0]) // 2
        means, centred = [], []
        for half in (half for chain in chains for half in (chain[:n], chain[-n:])):
            means.append(mean := math.fsum(half) / n)
            centred.append([x - mean for x in half])
            yield _PROGRESS
        return cls(means, centred, sum(_dot(c, c) for c in centred) / len(centred) / (n - 1))

    @property
    def n(self) -> int:
        return len(self.centred[0])

    @property
    def pooled(self) -> float:
        """The variance within and between the halves together."""
        return self.within * (self.n - 1) / self.n + statistics.variance(self.means)

    @property
    def r_hat(self) -> float:
        return math.sqrt(self.pooled / self.within) if self.within else math.inf

    def ess(self) -> Work[float]:
        """Sum the autocorrelations in pairs while those stay positive and falling (Geyer, 1992)."""
        n, pooled, draws = self.n, self.pooled, self.n * len(self.centred)
        if not pooled:  # chains that never moved hold one draw
            return 1.0

        def correlation(lag: int) -> Work[float]:
            total = 0.0
            for half in self.centred:
                total += _dot(half[lag:], half[: n - lag])
                yield _PROGRESS
            return 1 - (self.within - total / draws) / pooled

        total, ceiling, lag = 0.0, math.inf, 0
        even, odd = 1.0, (yield from correlation(1))
        while lag < n - 4 and even + odd > 0:
            if lag > _MOST_LAGS and n > 5 * _MOST_LAGS:
                return (yield from self._ess_of_blocks())
            ceiling = min(ceiling, even + odd)
            total, lag = total + ceiling, lag + 2
            even, odd = (yield from correlation(lag)), (yield from correlation(lag + 1))
        return draws / max(2 * total - 1 + max(even, 0), 1 / math.log10(draws))

    def _ess_of_blocks(self) -> Work[float]:
        """A slow chain's block means give the same error of the mean, in linear time."""
        size = 20
        blocks = [
            [sum(half[i : i + size]) / size for i in range(0, self.n - size + 1, size)]
            for half in self.centred
        ]
        within = sum(_dot(b, b) for b in blocks) / len(blocks) / (len(blocks[0]) - 1)
        coarse = Halves(self.means, blocks, within)
        return (yield from coarse.ess()) * self.pooled / coarse.pooled
