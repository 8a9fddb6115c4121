"""Finding a posterior's peaks, and refusing one whose mass has no end."""

import numpy as np

from bayes_py.errors import Improper, shorten
from bayes_py.models.sampled.space import natural_ends
from bayes_py.models.sampled.target import Target
from bayes_py.montecarlo.base import Array
from bayes_py.montecarlo.climb import Peaks, climb
from bayes_py.montecarlo.crowd import Kinds
from bayes_py.montecarlo.mixture import Bell, Mixture
from bayes_py.work import Work

_ANYWHERE = 2 * np.arctanh(
    np.linspace(-1, 1, 163)[1:-1]
)  # evenly through a range, on its free scale
_NEARBY = 1e-4 * np.sinh(np.linspace(-12.4, 12.4, 81))  # out to 12
_FEW, _LINE = 12, (-np.inf, np.inf)


class Nowhere(Exception):
    """No place that was tried has any density."""


def stepped(target: Target) -> list[int]:
    return [i for i, slot in enumerate(target.owners) if slot.variable.is_discrete]


def kinds(target: Target, rows: int) -> Kinds:
    """Only a spread that few values tell of can be far larger than it seems."""
    space = target.space
    groups = [x.variable for x in space.slots if x.variable.groups and x.variable.size < _FEW]
    parents = {name for variable in groups for name in variable.parents}
    has_little_data = rows < _FEW + space.size
    spreads, centres = list[int](), list[int]()
    for i, slot in enumerate(target.owners[: space.top]):
        if not slot.variable.is_discrete and (has_little_data or slot.variable.name in parents):
            ends = slot.law.support({}) if slot.law.is_improper else natural_ends(slot.variable)
            (centres if ends == _LINE and not slot.lows else spreads).append(i)
    return Kinds(stepped(target), spreads, centres)


def _scan(target: Target, places: Array, coordinate: int) -> Work[Array]:
    """Moves each place to the top along one coordinate. Gives the spread along it."""
    tries = np.sort([[*_ANYWHERE, *(x + _NEARBY)] for x in places[:, coordinate]])
    points = np.repeat(places.T, tries.shape[1], 1)
    points[coordinate] = tries.ravel()
    found = (yield from target.heights(points)).reshape(tries.shape)
    best = places[:, coordinate] = tries[np.arange(len(tries)), found.argmax(1)]
    weights = np.exp(found - found.max(1)[:, None]) * np.gradient(tries, axis=1) + 1e-300
    spreads: Array = np.sqrt((weights * (tries - best[:, None]) ** 2).sum(1) / weights.sum(1))
    return np.fmax(spreads, 1e-4)


def _peaks(target: Target, rng: np.random.Generator) -> Work[tuple[Peaks, Array]]:
    """With each peak's spreads in the coordinates that were not climbed."""
    space, discrete = target.space, stepped(target)
    free = [i for i in range(space.top) if i not in discrete]
    count = 1 if space.pooled or len(free) > 20 else 4 if len(free) > 8 or target.rows > 1000 else 8
    candidates = target.candidates(rng)
    found = (yield from target.heights(candidates)).reshape(count, -1)
    picks = found.argmax(1) + found.shape[1] * np.arange(count)
    if not len(places := candidates.T[picks[np.isfinite(found.max(1))]]):
        raise Nowhere
    axes = np.tile(np.eye(space.size)[:, free] * 0.1, (len(places), 1, 1))
    peaks, spreads = (yield from climb(target.heights, places, axes)), np.ones(places.shape)
    parents = {name for slot in space.pooled for name in slot.variable.parents}
    doubtful = [i for i in free if target.owners[i].variable.name in parents]
    for turn in range(25 if space.pooled else 2 * bool(discrete)):
        before, places = peaks, peaks.places.copy()
        if space.pooled:
            yield from target.pool_at(places[0], peaks.axes[0])
        for i in discrete:
            spreads[:, i] = yield from _scan(target, places, i)
        for i in () if turn else doubtful:  # the groups may differ far more than was first guessed
            yield from _scan(target, places, i)
        peaks = yield from climb(target.heights, places, peaks.axes)
        moved = abs(peaks.places - before.places)[:, free] / np.linalg.norm(
            peaks.axes[:, free], axis=2
        )
        if (moved < 0.3).all():
            break
    spreads[:, free] = 0
    return peaks, spreads


def surveyed(target: Target, rng: np.random.Generator) -> Work[Mixture]:
    """A bell on each peak that matters, from the largest."""
    peaks, spreads = yield from _peaks(target, rng)
    masses = peaks.log_masses + np.log(np.where(spreads > 0, spreads, 1)).sum(1)
    order, bells, shares = np.argsort(-masses), list[Bell](), []
    yield from _check(target, Peaks(*(part[order[0]] for part in peaks)))
    for i in order[masses[order] > masses.max() - 12]:
        place = peaks.places[i]
        if all((bell.standardised(place[:, None]) ** 2).sum() > 4 for bell in bells):
            bells.append(Bell(place, peaks.axes[i] @ peaks.axes[i].T + np.diag(spreads[i] ** 2)))
            shares.append(np.exp(masses[i] - masses.max()) + 0.05)
    if not bells:
        raise Nowhere
    if stepped(target):  # far from the best discrete values, the others may be anywhere too
        widths = np.diag([3.0 * x.variable.is_discrete for x in target.owners])
        bells.append(Bell(bells[0].centre[:, 0], 9 * bells[0].covariance + widths))
        shares.append(0.2)
    return Mixture(bells, np.array(shares))


def endless(target: Target, coordinate: int) -> Improper:
    return Improper(
        "The posterior is improper: the data does not hold “{name}” in. Give it a proper prior, or "
        "use more data.",
        name=shorten(target.owners[coordinate].variable.name),
    )


def improper_ones(target: Target) -> list[int]:
    return [i for i, slot in enumerate(target.owners) if slot.law.is_improper]


def _check(target: Target, peak: Peaks) -> Work[None]:
    """With proper priors, a posterior is proper too."""
    if not (loose := improper_ones(target)):
        return
    sds = np.linalg.norm(peak.axes, axis=1)
    if not sds.max() < 1e60:
        raise endless(target, int(sds.argmax()))
    if len(free := np.flatnonzero(sds)) > 1:
        directions, lengths, _ = np.linalg.svd(peak.axes[free] / sds[free, None])
        if lengths[-1] < 3e-7:
            tied = (target.owners[free[i]].variable for i in np.argsort(-abs(directions[:, 0])))
            a, b = ([*dict.fromkeys(variable.name for variable in tied)] * 2)[:2]
            raise Improper(
                "The data cannot tell “{a}” from “{b}”, since a change in one can undo a change in "
                "the other. Leave one out, or give them proper priors.",
                a=shorten(a),
                b=shorten(b),
            )
    bounded = [i for i in loose if np.isfinite(target.owners[i].law.support({})).any()]
    if not peak.is_found:
        raise endless(target, (bounded or loose)[0])
    for i in bounded:
        yield from _check_ends(target, peak, i)


def _check_ends(target: Target, peak: Peaks, coordinate: int) -> Work[None]:
    """Far out on its logarithmic scale, the mass of all the rest must still be falling."""
    places = np.tile(peak.places, (4, 1))
    places[:, coordinate] += [-7, -11, 7, 11]
    others = np.linalg.svd(peak.axes[[coordinate]])[2][1:].T
    axes = peak.axes @ others
    axes[coordinate] = 0
    far = yield from climb(target.heights, places, np.tile(axes, (4, 1, 1)))
    nearer, further = np.where(far.is_found, far.log_masses, -np.inf).reshape(2, 2).T
    if (np.isfinite(nearer) & (further > nearer - 0.3)).any():
        raise endless(target, coordinate)


def check_rays(target: Target, points: Array, levels: Array) -> Work[None]:
    """Far beyond the chains, along each flat prior and through each chain, it must have faded."""
    if not (loose := improper_ones(target)):
        return
    centre, along = points.mean(1)[:, None], np.eye(len(points))[:, loose]
    gaps = (points - centre) * along.sum(1)[:, None]
    rays = np.hstack([gaps, along * gaps.std(1)[:, None], -along * gaps.std(1)[:, None]])
    found = yield from target.heights(centre + 1e5 * rays)
    if found.max() > np.sort(levels)[len(levels) // 2] - 5:
        raise endless(
            target, int(np.nan_to_num(abs(rays[:, found.argmax()]) / gaps.std(1)).argmax())
        )
