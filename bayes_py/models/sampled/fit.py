"""Sampling a posterior until the checks pass, or saying why they cannot."""

from typing import NamedTuple

import numpy as np

from bayes_py.errors import BayesError, Unsure, shorten
from bayes_py.models.sampled import survey
from bayes_py.models.sampled.target import Target
from bayes_py.montecarlo.base import BATCHES, Array
from bayes_py.montecarlo.crowd import CHAINS, Crowd, effective_draws
from bayes_py.montecarlo.mixture import Mixture
from bayes_py.montecarlo.weighing import Weighed, improved, weigh
from bayes_py.work import Work

FINE_DRAWS = BATCHES * 4096
_EFFECTIVE = 1400  # as measured, so that 1,000 is sure
_FINE_ERROR = 0.004  # of a mean, in standard deviations, so that 0.02 is sure
_HEAVIEST = 7e-4  # the share of the posterior that one point may stand for
_FIRST_SWEEPS, _LEAST_SWEEPS = 4, 18
_MOST_MOVES = 40_000  # of each chain
_MOST_WORK = 6e9  # points times rows


class Fit(NamedTuple):
    trace: Array  # the unknowns' values, by coordinate, chain and sweep
    effective: Array  # the chains' draws of each
    mixture: Mixture
    draws: Array  # by coordinate, and then batch after batch
    worth: float  # how many independent draws those are worth, at the least


def _unsettled(target: Target, coordinate: int) -> BayesError:
    name = shorten(target.owners[coordinate].variable.name)
    return Unsure(
        "The draws of “{name}” did not settle, so there is no answer. The data may say too little "
        "to tell it from the other unknowns. Try narrower priors or fewer unknowns.",
        name=name,
    )


def fitted(target: Target, rows: int, is_few: bool) -> Work[Fit]:
    rng = np.random.default_rng(1)
    mixture = yield from survey.surveyed(target, rng)
    kinds = survey.kinds(target, rows)
    # With few unknowns, it is the weighing that reaches the tails.
    crowd = Crowd(target.heights, mixture, rng, kinds._replace(spreads=()) if is_few else kinds)
    yield from crowd.start()
    points, trace, effective = yield from _settled(target, crowd)
    if not is_few:
        return Fit(trace, effective, crowd.mixture, trace.reshape(len(trace), -1), effective.min())
    mixture = crowd.mixture.fitted(
        points, np.full(points.shape[1], effective.min() / points.shape[1])
    )
    return Fit(trace, effective, mixture, *(yield from _refined(target, mixture, rng)))


def _settled(target: Target, crowd: Crowd) -> Work[tuple[Array, Array, Array]]:
    """The chains' points, the unknowns' values at them, and the effective draws of each.

    A round that falls far short is warm-up, and the next is longer. One that comes near goes on.
    """
    left = min(_MOST_MOVES, _MOST_WORK / target.rows / CHAINS) / len(crowd.moves)
    places = yield from crowd.walk(_FIRST_SWEEPS * (2 if crowd.swell in crowd.moves else 1))
    yield from survey.check_rays(target, crowd.points, crowd.levels)
    first, fewest, sweeps = places.std((1, 2)), float(effective_draws(places).min()), _LEAST_SWEEPS
    while True:
        crowd.learn(places, fewest)
        more, left = (yield from crowd.walk(sweeps)), left - sweeps
        places = np.concatenate([places, more], 2) if fewest > _EFFECTIVE / 2 else more
        points = places.reshape(len(places), -1)
        trace = (yield from target.unknowns(points)).reshape(places.shape)
        effective, length = effective_draws(trace), places.shape[2]
        if (fewest := float(effective.min())) >= _EFFECTIVE:
            return points, trace, effective
        for i in survey.improper_ones(target):
            if not points[i].std() < 1e3 * first[i]:
                raise survey.endless(target, i)
        # Even chains that never move show one effective draw each.
        needed = int(1.2 * length * _EFFECTIVE / max(fewest - 0.7 * CHAINS, 1))
        sweeps = needed - length if fewest > _EFFECTIVE / 2 else min(needed, 3 * length)
        if sweeps > left or (length > 300 and needed > 3 * left) or not np.isfinite(trace).all():
            raise _unsettled(target, int(effective.argmin()))


def _errors(weighed: Weighed, values: Array) -> Array:
    """Of each unknown's mean, in standard deviations. Its wildest values are held in."""
    weights = weighed.weights
    heaviest = values[:, weights.ravel() > 1e-3 / weights.shape[1]]
    held = np.clip(values, heaviest.min(1)[:, None], heaviest.max(1)[:, None])
    gaps = (held - heaviest[:, :1]).reshape(-1, *weights.shape)
    means = (gaps * weights).sum(2)
    variances = ((gaps - means.mean(1)[:, None, None]) ** 2 * weights).sum(2).mean(1)
    errors: Array = np.sqrt(means.var(1, ddof=1) / BATCHES / (variances + 1e-300))
    return errors


def _refined(
    target: Target, mixture: Mixture, rng: np.random.Generator
) -> Work[tuple[Array, float]]:
    """Draws whose means are far surer than the chains', and how many they are worth."""
    count = 512
    while True:
        weighed = yield from weigh(target.heights, mixture, rng, count)
        values = yield from target.unknowns(weighed.points)
        errors = _errors(weighed, values)
        if errors.max() < _FINE_ERROR and weighed.weights.max() < BATCHES * _HEAVIEST:
            picks = weighed.picks(rng, max(FINE_DRAWS // BATCHES, min(count, 16384)))
            return values[:, picks], min(weighed.effective, FINE_DRAWS)
        count *= 2 if errors.max() < 1.3 * _FINE_ERROR else 4
        if count > 70_000 or count * BATCHES * target.rows > _MOST_WORK:
            raise _unsettled(target, int(np.nan_to_num(errors, nan=9).argmax()))
        mixture = improved(mixture, weighed, rng)


def log_evidences(target: Target, mixture: Mixture) -> Work[list[float]]:
    """One from each batch."""
    rng = np.random.default_rng(2)
    for count in (1024, 8192):
        weighed = yield from weigh(target.heights, mixture, rng, count)
        if weighed.effective > (3000 if count < 8192 else 300):
            return list(map(float, weighed.log_totals))
    raise Unsure("This model has too many unknowns for its evidence to be worked out.")
