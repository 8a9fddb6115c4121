"""Newton's method from several starts at once, to find a density's peaks and their shapes.

Slopes and curvatures are differences over about one standard deviation. The directions of those
steps are learnt on the way, so neither the units nor the correlations of the coordinates matter.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from bayes_py.montecarlo.base import Array, Heights
from bayes_py.work import Work

_STRIDES = np.array([0, 1e-4, 1e-3, 0.01, 0.06, 0.2, 0.5, 1, 2, 5, 20])  # in Newton's steps
_CLIFF = 1e4  # the drop that stands for no density at all


class Peaks(NamedTuple):
    """Each array has a first axis for the starts."""

    places: Array
    axes: Array  # as columns, each one standard deviation long
    log_masses: Array  # by Laplace's approximation, up to a constant
    is_found: Array  # or else the climb never ended, and this is its widest and highest place


@cache
def _stencil(size: int) -> tuple[Array, Array, Array]:
    """No step, then a step along each axis and each pair of axes, then those steps reversed."""
    unit, (i, j) = np.eye(size), np.triu_indices(size, 1)
    steps = np.hstack([unit, unit[:, i] + unit[:, j]])
    return np.hstack([np.zeros((size, 1)), steps, -steps]), i, j


def _around(heights: Heights, places: Array, steps: Array) -> Work[Array]:
    """The heights after each of each start's steps."""
    points = (places[:, :, None] + steps).transpose(1, 0, 2)
    return (yield from heights(points.reshape(len(points), -1))).reshape(len(places), -1)


def differences(heights: Heights, places: Array, axes: Array) -> Work[tuple[Array, Array]]:
    """The slopes along the axes, and the matrices of downward curvature."""
    size = axes.shape[2]
    steps, i, j = _stencil(size)
    found = yield from _around(heights, places, axes @ steps)
    ahead, behind = (found[:, 1:] - found[:, :1]).reshape(len(places), 2, -1).transpose(1, 0, 2)
    is_open = np.isfinite(ahead + behind)
    # Beside a wall, the open side stands for both.
    mirrored = np.fmax(np.fmax(ahead, behind), -_CLIFF)
    bends = np.where(is_open, -ahead - behind, -2 * mirrored)
    curvature = np.zeros((len(places), size, size))
    curvature[:, range(size), range(size)] = bends[:, :size]
    across = (bends[:, size:] - bends[:, i] - bends[:, j]) / 2
    is_sure = is_open[:, size:] & is_open[:, i] & is_open[:, j]
    curvature[:, i, j] = curvature[:, j, i] = np.where(is_sure, across, 0)
    return np.where(is_open, ahead - behind, 0)[:, :size] / 2, curvature


def _step(heights: Heights, places: Array, axes: Array, levels: Array) -> Work[tuple[Array, ...]]:
    """Higher places with their axes and heights, and whether the old axes were about right."""
    # Far down, a step must be long enough to show beside the height's rounding.
    reach = np.sqrt(1 + 1e-9 * abs(levels))[:, None, None]
    slopes, curvature = yield from differences(heights, places, axes * reach)
    bends, turns = np.linalg.eigh(np.clip(curvature / reach**2, -1e100, 1e100))
    bends = np.clip(abs(bends), 1e-4, 1e6)
    change = turns / np.sqrt(bends)[:, None]
    newton = axes @ change @ (change.transpose(0, 2, 1) @ (slopes[:, :, None] / reach))
    found = yield from _around(heights, places, newton * _STRIDES)
    moved = places + newton[:, :, 0] * _STRIDES[found.argmax(1), None]
    return moved, axes @ change, found.max(1), (abs(np.log(bends)) < 2).all(1)


def climb(heights: Heights, starts: Array, axes: Array) -> Work[Peaks]:
    """Only along the axes, of which there may be fewer than coordinates."""
    places, axes = starts.copy(), axes.copy()
    levels = yield from heights(places.T)
    peaks = Peaks(places.copy(), axes.copy(), levels - 1e6, np.zeros(len(places), bool))
    if not axes.shape[2]:
        return Peaks(places, axes, levels, np.isfinite(levels))
    is_free, going = axes[0].any(1), np.flatnonzero(np.isfinite(levels))
    for _ in range(30 + 600 // (1 + axes.shape[2])):
        if not len(going):
            break
        before = levels[going]
        places[going], axes[going], levels[going], is_fitting = yield from _step(
            heights, places[going], axes[going], before
        )
        masses = levels[going] + np.linalg.slogdet(axes[going][:, is_free])[1]
        peaks.is_found[going] = is_done = is_fitting & (levels[going] - before < 0.05)
        is_kept = is_done | (masses > peaks.log_masses[going])
        kept = going[is_kept]
        peaks.places[kept], peaks.axes[kept] = places[kept], axes[kept]
        peaks.log_masses[kept] = masses[is_kept]
        going = going[~is_done]
    return peaks
