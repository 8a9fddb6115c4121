"""Split R-hat and effective sample size, as in Gelman et al., Bayesian Data Analysis, 11.4-5."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bayes_py.work import Work

_MOST_LAGS = 200
_PROGRESS = 0.85  # how many lags are needed is not known beforehand


def _variance(values: Sequence[float], mean: float = 0.0) -> float:
    return math.dist(values, (mean,) * len(values)) ** 2 / (len(values) - 1)


@dataclass(frozen=True)
class Halves:
    """Each chain cut in two, so that a drifting chain disagrees with itself."""

    means: list[float]
    centred: list[tuple[float, ...]]
    within: float  # the mean of the halves' variances

    @classmethod
    def of(cls, chains: Sequence[Sequence[float]]) -> Work["Halves"]:
        n = len(chains[0]) // 2
        means, centred = [], []
        for half in (half for chain in chains for half in (chain[:n], chain[-n:])):
            means.append(mean := math.fsum(half) / n)
            centred.append(tuple([x - mean for x in half]))
            yield _PROGRESS
        return cls(means, centred, sum(map(_variance, centred)) / len(centred))

    @property
    def n(self) -> int:
        return len(self.centred[0])

    @property
    def pooled(self) -> float:
        """The variance within and between the halves together."""
        between = _variance(self.means, math.fsum(self.means) / len(self.means))
        return self.within * (self.n - 1) / self.n + between

    @property
    def r_hat(self) -> float:
        return math.sqrt(self.pooled / self.within) if self.within else math.inf

    def ess(self) -> Work[float]:
        """Sum the autocorrelations in pairs while those stay positive and falling (Geyer, 1992)."""
        n, pooled, draws = self.n, self.pooled, self.n * len(self.centred)
        if not pooled:  # chains that never moved hold one draw
            return 1.0

        def correlation(lag: int) -> Work[float]:
            # A half's distance from its shifted self gives their product, and is quicker.
            squares, zeros = 0.0, (0.0,) * lag
            for half in self.centred:
                squares += math.dist(zeros + half, half + zeros) ** 2
                yield _PROGRESS
            return 1 - (self.within / n + squares / 2 / draws) / pooled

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
            tuple(sum(half[i : i + size]) / size for i in range(0, self.n - size + 1, size))
            for half in self.centred
        ]
        coarse = Halves(self.means, blocks, sum(map(_variance, blocks)) / len(blocks))
        return (yield from coarse.ess()) * self.pooled / coarse.pooled
