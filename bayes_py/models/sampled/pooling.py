"""Coordinates for the members of a group, in which there is no funnel.

When the spread between groups is small, the members must lie close together, and when it is large
they may lie anywhere. No one step size suits both. So a member's coordinate is its distance from
where its prior and its data together would put it, in units of how far they would let it stray.
With little data that is the non-centred form, and with much it is the centred one.
"""

from typing import Any

import numpy as np

from bayes_py.montecarlo.base import Array, Heights
from bayes_py.montecarlo.climb import differences
from bayes_py.work import Work


def as_they_are(points: Array, centres: Array, spreads: Array) -> tuple[Array, Any]:
    return points[-len(centres) :], 0.0


def by_prior(points: Array, centres: Array, spreads: Array) -> tuple[Array, Any]:
    """For a start, before anything is known of the data."""
    units = spreads / (1 + spreads)
    return centres + units * points[-len(centres) :], np.log(units).sum(0)


class ByBoth:
    """The likelihood is taken to be a bell near one place. A rough bell only costs speed."""

    def __init__(self, place: Array, slopes: Array, curvature: Array) -> None:
        """The slopes are along the members; the curvature is across them and every coordinate."""
        count, self.top = len(slopes), len(place) - len(slopes)
        self.place, self.slopes = place[:, None], slopes[:, None]
        self.pull, own = -curvature[:, : self.top], curvature[:, self.top :]
        units = np.sqrt(abs(np.diag(own))) + 1e-100
        bends, turns = np.linalg.eigh(own / units / units[:, None])
        ties = (turns * np.maximum(bends, 1e-9)) @ turns.T
        # Most often a member is tied to no other, or only to those of its own level.
        for blocks in (x for x in range(count, 0, -1) if not count % x):
            block = np.arange(count) % blocks
            if abs(ties * (block != block[:, None])).sum(1).max() < 0.05:
                break
        members = np.arange(count).reshape(-1, blocks)
        self.own = (ties * units * units[:, None])[members[:, None], members, None]

    def __call__(self, points: Array, centres: Array, spreads: Array) -> tuple[Array, Any]:
        top, size = self.top, len(self.own)
        shape = size, -1, points.shape[1]
        firmness = np.fmin(1 / (spreads * spreads), 1e200)
        force = self.slopes + self.pull @ (points[:top] - self.place[:top])
        force += firmness * (centres - self.place[top:])
        precision = self.own + np.eye(size)[:, :, None, None] * firmness.reshape(shape)
        shifts, log_volume = _drawn(precision, force.reshape(shape), points[top:].reshape(shape))
        return self.place[top:] + shifts.reshape(centres.shape), log_volume


def _drawn(precision: Array, force: Array, z: Array) -> tuple[Array, Array]:
    """The point z of each block's bell, by Cholesky's method for all blocks and points at once."""
    root, x, size = precision, force, len(force)
    for i in range(size):
        root[i:, i] /= np.sqrt(root[i, i])
        x[i] /= root[i, i]
        below = root[i + 1 :, i]
        root[i + 1 :, i + 1 :] -= below[:, None] * below
        x[i + 1 :] -= below * x[i]
    x += z
    for i in reversed(range(size)):
        x[i] /= root[i, i]
        x[:i] -= root[i, :i] * x[i]
    return x, -np.log(root.diagonal()).sum((0, 2))


def measured(likelihood: Heights, place: Array, axes: Array, steps: Array) -> Work[ByBoth]:
    """The axes lie among the other coordinates, and the steps are first tries for the members."""
    count, size = len(steps), len(place)
    members = np.eye(size)[:, -count:]
    for _ in range(8):
        offsets = np.hstack([np.zeros((size, 1)), members * steps, -members * steps])
        found = yield from likelihood(place[:, None] + offsets)
        bends = abs(2 * found[0] - found[1:].reshape(2, -1).sum(0))
        factors = np.where(bends < 1e-5, 100, np.where(bends > 4, np.fmax(bends**-0.5, 0.01), 1))
        if (factors == 1).all():
            break
        steps = steps * factors
    axes = np.hstack([axes, members * steps])
    [slopes], [curvature] = yield from differences(likelihood, place[None], axes[None])
    is_free = axes.any(1)
    across = np.zeros((count, size))
    across[:, is_free] = curvature[-count:] / steps[:, None] @ np.linalg.inv(axes[is_free])
    return ByBoth(place, slopes[-count:] / steps, across)
