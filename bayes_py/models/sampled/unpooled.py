"""What each level's own data says of its member, to set beside the pooled answer."""

import math

import numpy as np

from bayes_py.models.program import Variable
from bayes_py.models.sampled.sample import Sample
from bayes_py.models.sampled.values import Values
from bayes_py.montecarlo.base import Array

_TRIES = 17


def own_estimates(sample: Sample, variable: Variable) -> list[float]:
    """Each has the highest likelihood, with the other unknowns at their posterior means.

    It is infinite where the likelihood rises without end, and NaN where the level has no data.
    """
    draws, target = sample.draws.thinned(2000), sample.target
    middles = {}
    for slot in target.space.slots:
        x = draws[slot.variable.name].x
        middles[slot.variable.name] = (
            np.sort(x)[..., [1000]] if slot.variable.is_discrete else x.mean(-1)[..., None]
        )
    own, levels = middles[variable.name], np.arange(variable.size)

    def log_likelihoods(tries: Array) -> Array:
        """One level at a time is moved."""
        env = {name: Values(np.repeat(x, tries.size, -1)) for name, x in middles.items()}
        env[variable.name].x[np.repeat(levels, _TRIES), np.arange(tries.size)] = tries.ravel()
        total = sum((term.log_value(env) for term in target.terms), np.zeros(tries.size))
        return np.fmax(total, -np.inf).reshape(tries.shape)

    [slot] = (x for x in target.space.slots if x.variable is variable)
    low, high = slot.ends({name: Values(x) for name, x in middles.items()})
    reach = draws[variable.name].x.std(1)[:, None] * np.sinh(np.linspace(-7, 7, _TRIES))
    with np.errstate(all="ignore"):
        first = tries = np.clip(own + reach, low, high)
        found = start = log_likelihoods(tries)
        for _ in range(4):
            best = found.argmax(1)
            sides = (tries[levels, np.clip(best + way, 0, _TRIES - 1)] for way in (-1, 1))
            tries = np.linspace(next(sides), next(sides), _TRIES, axis=1)
            found = log_likelihoods(tries)
    estimates = tries[levels, found.argmax(1)]
    is_open = (start[:, [0, -1]] > found.max(1)[:, None] - 1e-6) & (first == own + reach)[
        :, [0, -1]
    ]
    estimates[is_open[:, 0]], estimates[is_open[:, 1]] = -math.inf, math.inf
    estimates[np.ptp(start, 1) < 1e-9] = math.nan
    return list(estimates.tolist())
