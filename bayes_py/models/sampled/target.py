"""Prior times likelihood, as the density that the sampler is given."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from bayes_py.models.sampled import pooling
from bayes_py.models.sampled.formulas import Env
from bayes_py.models.sampled.space import Pooling, Slot, Space
from bayes_py.models.sampled.terms import Term, over_rows
from bayes_py.montecarlo.base import Array
from bayes_py.work import Work

_AT_ONCE = 30_000  # numbers in an array
_USUAL = 15_000  # points that a sample takes, for showing progress
_CANDIDATES = 256


class Target:
    def __init__(self, space: Space, terms: Sequence[Term]) -> None:
        self.space, self.terms = space, terms
        self.pooling: Pooling = pooling.by_prior
        self.rows = space.size + sum(term.rows for term in terms)
        self._block = max(_AT_ONCE // max(space.size, *(term.rows for term in terms), 1), 128)
        self.tried = 0

    @cached_property
    def owners(self) -> list[Slot]:
        """Of each coordinate."""
        return [slot for slot in self.space.slots for _ in slot.coordinates]

    def _in_blocks(self, f: Callable[[Array], Work[Array]], points: Array) -> Work[Array]:
        parts = []
        for start in range(0, points.shape[1], self._block):
            parts.append((yield from f(points[:, start : start + self._block])))
        return np.concatenate(parts, -1) if parts[1:] else parts[0]

    def _with_terms(self, total: Any, env: Env) -> Work[Array]:
        for term in self.terms:
            total = total + term.log_value(env)
            yield self.tried / (self.tried + _USUAL)
        return np.where(abs(total) < 1e250, total, -np.inf)

    def heights(self, points: Array) -> Work[Array]:
        def of_block(block: Array) -> Work[Array]:
            self.tried += block.shape[1]
            env, total = self.space.place(block, self.pooling)
            for slot in self.space.slots:
                total = total + over_rows(slot.law.log_density(env[slot.variable.name], env))
            return self._with_terms(total + np.zeros(block.shape[1]), env)

        return self._in_blocks(of_block, points)

    def _likelihood(self, points: Array) -> Work[Array]:
        def of_block(block: Array) -> Work[Array]:
            env, _ = self.space.place(block, pooling.as_they_are)
            return self._with_terms(np.zeros(block.shape[1]), env)

        return self._in_blocks(of_block, points)

    def unknowns(self, points: Array) -> Work[Array]:
        """Their values, row for row. A listed value is given by its place in the list."""

        def of_block(block: Array) -> Work[Array]:
            env, _ = self.space.place(block, self.pooling)
            yield self.tried / (self.tried + _USUAL)
            return np.vstack([_as_numbers(env[x.variable.name].x, x) for x in self.space.slots])

        return self._in_blocks(of_block, points)

    def pool_at(self, place: Array, axes: Array) -> Work[None]:
        """Fit the groups' coordinates to the likelihood near a peak."""
        env, _ = self.space.place(place[:, None], self.pooling)
        free, log_volume = self.pooling(place[:, None], *self.space.bulks(env, 1))
        steps = np.full(len(free), np.exp(log_volume[0] / len(free)))
        place = np.append(place[: self.space.top], free)
        self.pooling = yield from pooling.measured(self._likelihood, place, axes, steps)

    def candidates(self, rng: np.random.Generator) -> Array:
        """Places from which to look for peaks."""
        points = np.zeros((self.space.size, _CANDIDATES))
        env: dict[str, Any] = {}
        for slot in self.space.slots[: len(self.space.slots) - len(self.space.pooled)]:
            points[slot.at] = slot.guesses(rng, points[slot.at].shape, env)
            env[slot.variable.name] = slot.values(points[slot.at], env)[0]
        return points


def _as_numbers(values: Array, slot: Slot) -> Array:
    if (keys := slot.law.keys) is None:
        return values
    order = keys.argsort()
    return order[np.searchsorted(keys[order], values)]
