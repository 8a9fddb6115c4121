"""A Dirichlet prior with tallies."""

import math

from bayes_py.beliefs.beta import Beta
from bayes_py.beliefs.conjugacy import Pair
from bayes_py.beliefs.dirichlet import Dirichlet, sums_after
from bayes_py.data.flips import Flips
from bayes_py.data.tallies import Tallies
from bayes_py.errors import BayesError, shorten


def update(prior: Dirichlet, data: Tallies) -> Dirichlet:
    counts = _counts(prior, data)
    return Dirichlet({name: weight + counts[name] for name, weight in prior.weights.items()})


def log_evidence(prior: Dirichlet, data: Tallies) -> float:
    """Each category in turn, but the last, is a coin against all those after it."""
    weights, counts = list(prior.weights.values()), list(_counts(prior, data).values())
    coins = zip(weights[:-1], sums_after(weights), counts, sums_after(counts), strict=False)
    return math.fsum(Beta(a, b).log_evidence(Flips(heads=h, tails=int(t))) for a, b, h, t in coins)


def _counts(prior: Dirichlet, data: Tallies) -> dict[object, int]:
    """A count for each of the prior's categories, in its order."""
    counts = dict.fromkeys(prior, 0)
    for name, count in data.counts.items():
        if name not in counts:
            raise BayesError("The prior has no category “{name}”.", name=shorten(name))
        counts[name] = count
    return counts


PAIR = Pair(Dirichlet, (Tallies,), update, log_evidence)
