"""Many Metropolis chains that move together, as one array.

They take several kinds of step in turn, and Metropolis and Hastings' rule accepts or rejects
each. Between rounds, the proposals are fitted to where the chains have been.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bayes_py.montecarlo.base import BATCHES, Array, Heights
from bayes_py.montecarlo.mixture import Mixture, heavy, log_heavy
from bayes_py.work import Work

CHAINS = 128
_MOST_BELLS = 9
_MOST_LEARNT = 4096  # draws

# A proposal for each chain, and the logarithm of how much likelier the way back would be.
Proposal = tuple[Array, Array | float]


class Kinds(NamedTuple):
    """The coordinates that have moves of their own."""

    stepped: Sequence[int]  # stand for discrete unknowns
    spreads: Sequence[int]  # are logarithms of spreads, which may let the centres stray far
    centres: Sequence[int]


class Crowd:
    def __init__(
        self, heights: Heights, mixture: Mixture, rng: np.random.Generator, kinds: Kinds
    ) -> None:
        self.heights, self.mixture, self.rng, self.kinds = heights, mixture, rng, kinds
        self.bell = mixture.overall()
        size = len(self.bell.centre)
        self._share, self._stride = min(6 / size, 0.5), 2.4 / math.sqrt(size)
        self.moves: list[Callable[[], Proposal]] = [self.leap, self.shuffle]
        self.moves += [self.redraw] * (1 + size // 8) + [self.hop] * bool(kinds.stepped)
        self.moves += [self.swell] * len(kinds.spreads) * bool(kinds.centres)
        self.accepted: dict[str, list[float]] = defaultdict(list)  # in this round, by move

    def start(self) -> Work[None]:
        """Each chain at one of a few draws from the mixture, picked by their weights."""
        points = self.mixture.draw(self.rng, 4 * CHAINS)
        points[:, :CHAINS] = self.mixture.bells[0].centre  # in case that the others are impossible
        levels = yield from self.heights(points)
        luck = levels - self.mixture.log_density(points) + self.rng.gumbel(size=len(levels))
        luck[:CHAINS] = -1e200
        picks = luck.reshape(-1, CHAINS).argmax(0) * CHAINS + np.arange(CHAINS)
        self.points, self.levels = points[:, picks], levels[picks]

    def leap(self) -> Proposal:
        """A fresh draw from the mixture. Where that fits, each draw is independent of the last."""
        points = self.mixture.draw(self.rng, CHAINS)
        logs = self.mixture.log_density(np.hstack([self.points, points]))
        return points, logs[:CHAINS] - logs[CHAINS:]

    def redraw(self) -> Proposal:
        """The same for only some coordinates, which still works when there are many."""
        z, luck = self.bell.standardised(self.points), self.rng.random(self.points.shape)
        is_fresh = luck <= np.maximum(luck.min(0), self._share)
        fresh = np.where(is_fresh, heavy(self.rng.random(z.shape)), z)
        return self.points + self.bell.axes @ (fresh - z), log_heavy(z) - log_heavy(fresh)

    def shuffle(self) -> Proposal:
        """A random step of any length, which reaches what the fitted shapes leave out."""
        lengths = self._stride * np.exp(self.rng.standard_normal(CHAINS))
        steps = self.bell.axes @ self.rng.standard_normal(self.points.shape)
        return self.points + lengths * steps, 0.0

    def hop(self) -> Proposal:
        """One discrete unknown to any of its values."""
        which = self.rng.choice(self.kinds.stepped, CHAINS), np.arange(CHAINS)
        points = self.points.copy()
        points[which] = self.rng.logistic(size=CHAINS)
        old, new = np.cosh(self.points[which] / 2), np.cosh(points[which] / 2)
        return points, 2 * np.log(new / old)

    def swell(self) -> Proposal:
        """A spread grows or shrinks, and the centres stray in step with it, as in a funnel."""
        rng, centres, points = self.rng, self.kinds.centres, self.points.copy()
        steps = rng.standard_normal(CHAINS) * 1.5
        points[rng.choice(self.kinds.spreads, CHAINS), np.arange(CHAINS)] += steps
        # The spread may be given as a variance or a precision.
        logs = steps * rng.choice([1, 1, 1, 1, 0.5, -0.5], CHAINS)
        logs = logs * (rng.random((len(centres), CHAINS)) < rng.choice([1, 1, 0.5], CHAINS))
        middle = self.bell.centre[centres]
        points[centres] = middle + (points[centres] - middle) * np.exp(logs)
        return points, logs.sum(0)

    def walk(self, sweeps: int) -> Work[Array]:
        """The places after each sweep of all the moves: by coordinate, chain and sweep."""
        trace = np.empty((*self.points.shape, sweeps))
        self.accepted.clear()
        for sweep in range(sweeps):
            for move in self.moves:
                points, log_return = move()
                levels = yield from self.heights(points)
                is_taken = self.levels - levels - log_return < self.rng.standard_exponential(CHAINS)
                self.points = np.where(is_taken, points, self.points)
                self.levels = np.where(is_taken, levels, self.levels)
                self.accepted[move.__name__].append(np.count_nonzero(is_taken) / CHAINS)
            trace[:, :, sweep] = self.points
        return trace

    def learn(self, trace: Array, effective: float) -> None:
        rates = {name: sum(shares) / len(shares) for name, shares in self.accepted.items()}
        self._share = min(self._share * math.exp(3 * (rates["redraw"] - 0.35)), 1)
        self._stride *= math.exp(3 * (rates["shuffle"] - 0.3))
        points = trace.reshape(len(trace), -1)[:, :: 1 + trace[0].size // _MOST_LEARNT]
        weights = np.full(points.shape[1], min(effective / points.shape[1], 1))
        self.bell = self.bell.fitted(points, weights)
        self.mixture = self.mixture.fitted(points, weights, 2)
        is_slow = trace.shape[2] > 8 and effective < 0.3 * trace[0].size
        if (
            (is_slow or rates["leap"] < 0.3)
            and len(self.mixture.bells) < _MOST_BELLS
            and len(points) < 8
        ):
            shortfall = self.levels - self.mixture.log_density(self.points)
            neediest = self.points[:, shortfall.argsort()[[-2, -8]]]
            self.mixture = self.mixture.grown(neediest, 0.7).fitted(points, weights, 6)
        # A chain that is lost far below the others would take too long to find them.
        is_lost = self.levels < np.sort(self.levels)[CHAINS // 2] - 30 - len(points)
        guides = self.rng.choice(np.flatnonzero(~is_lost), np.count_nonzero(is_lost))
        self.points[:, is_lost], self.levels[is_lost] = self.points[:, guides], self.levels[guides]


def effective_draws(trace: Array) -> Array:
    """For each row of a trace, the fewer of those for its centre and for its spread.

    With many chains, the variance of their means shows this directly (Margossian et al., 2024).
    A row in which all the chains drift one way has no more than one for each chain.
    """
    flat = trace.reshape(len(trace), -1)
    some = flat[:, :: 1 + flat.shape[1] // 4096]
    places = [int(p * some.shape[1]) for p in (0.02, 0.5, 0.98)]
    low, middle, high = np.partition(some, places)[:, places].T[..., None, None]
    gaps = (np.clip(trace, low, high) - middle) / (high - low + 1e-300)
    both, half = np.array([gaps, abs(gaps)]), trace.shape[2] // 2
    between = both.mean(3).var(2, ddof=1)
    effective = np.where(between > 1e-20, CHAINS * both.var((2, 3)) / between, flat.shape[1])
    drift = both[..., half:].mean(3) - both[..., :half].mean(3)
    is_steady = abs(drift.mean(2)) <= 4.5 * drift.std(2) / math.sqrt(CHAINS) + 1e-12
    fewest: Array = np.where(is_steady & np.isfinite(between), effective, CHAINS).min(0)
    return np.minimum(fewest, flat.shape[1])


def r_hats(trace: Array) -> Array:
    """Nested R-hat, which compares batches of short chains as R-hat compares long ones."""
    batches = trace.reshape(len(trace), BATCHES, -1)
    ratios: Array = batches.mean(2).var(1, ddof=1) / (batches.var(2).mean(1) + 1e-300)
    return np.asarray(np.sqrt(1 + ratios))
