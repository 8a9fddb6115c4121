"""Importance sampling on evenly spread points.

With a few coordinates, its error falls much faster than a chain's. It also gives the evidence.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from bayes_py.montecarlo.base import BATCHES, Array, Heights
from bayes_py.montecarlo.mixture import Mixture, WideBell, log_total
from bayes_py.work import Work

_MOST_BELLS = 14


@cache
def _strides(size: int) -> Array:
    """Multiples of these fill a cube evenly. They generalise the golden ratio (Roberts, 2018)."""
    ratio = 2.0
    for _ in range(60):
        ratio = (1 + ratio) ** (1 / (size + 1))
    return ratio ** -np.arange(1.0, size + 1)


class Weighed(NamedTuple):
    points: Array  # batch after batch
    log_weights: Array  # with a row for each batch

    @property
    def log_totals(self) -> Array:
        """Of the density, by each batch."""
        totals: Array = log_total(self.log_weights.T) - np.log(self.log_weights.shape[1])
        return totals

    @property
    def weights(self) -> Array:
        """Each batch's add up to one."""
        weights: Array = np.exp(self.log_weights - log_total(self.log_weights.T)[:, None])
        return weights

    @property
    def effective(self) -> float:
        """How many points of equal weight these are worth, had they been independent (Kish)."""
        weights = np.exp(self.log_weights - self.log_weights.max())
        return float(weights.sum() ** 2 / (weights * weights).sum())

    def picks(self, rng: np.random.Generator, count: int) -> Array:
        """Of so many points from each batch, each as often as its weight deserves."""
        reached = np.floor(self.weights.cumsum(1) * count + rng.random((BATCHES, 1)))
        reached[:, -1] = count
        times = np.diff(np.minimum(reached, count), prepend=0).astype(np.intp)
        return np.repeat(np.arange(times.size), times.ravel())


def weigh(
    heights: Heights, mixture: Mixture, rng: np.random.Generator, count: int
) -> Work[Weighed]:
    """About `count` points in each batch. A random shift makes the batches independent."""
    overall = mixture.overall()
    # The wide bell keeps the weights small in tails that the others miss.
    bells = [*mixture.bells, WideBell(overall.centre[:, 0], 2 * overall.covariance)]
    counts = np.ceil(count / 2 * np.append(0.875 * mixture.shares, 0.125)).astype(np.intp)
    size, parts = len(overall.centre), []
    for bell, own in zip(bells, counts, strict=True):
        if size < 8:
            cube = _strides(size)[:, None, None] * np.arange(own) + rng.random((size, BATCHES, 1))
        else:  # where that pattern is no longer even
            cube = rng.random((size, BATCHES, own))
        z = bell.quantiles(cube - np.floor(cube))
        mirrored = np.concatenate([z, -z], 2)  # so that what is symmetric cancels exactly
        parts.append(bell.place(mirrored.reshape(size, -1)).reshape(mirrored.shape))
    points = np.concatenate(parts, 2).reshape(size, -1)
    logs = (yield from heights(points)) - Mixture(bells, counts).log_density(points)
    return Weighed(points, logs.reshape(BATCHES, -1))


def improved(mixture: Mixture, weighed: Weighed, rng: np.random.Generator) -> Mixture:
    """For means, it pays to draw far-off places more often than the density itself would."""
    distances = (mixture.overall().standardised(weighed.points) ** 2).mean(0)
    logs = weighed.log_weights + np.log1p(distances).reshape(BATCHES, -1) / 2
    tilted = Weighed(weighed.points, logs)
    if len(mixture.bells) < _MOST_BELLS:
        neediest = (logs.argmax(1) + logs.shape[1] * np.arange(BATCHES))[logs.max(1).argsort()]
        mixture = mixture.grown(weighed.points[:, neediest[[-1, -5]]], 1.2)
    picks = tilted.picks(rng, 384)
    weights = np.full(len(picks), min(tilted.effective / len(picks), 1))
    return mixture.fitted(weighed.points[:, picks], weights, 5)
