"""A Gamma prior with counts or waits. Its predictions are negative binomial, and Lomax."""

import math

from bayes_py.beliefs.conjugacy import Pair
from bayes_py.beliefs.gamma import Gamma
from bayes_py.data.events import Counts, Events, Waits
from bayes_py.numerics.beta import log_tails
from bayes_py.numerics.logs import NEARLY_CERTAIN


def update(prior: Gamma, data: Events) -> Gamma:
    return Gamma(prior.shape + data.events, prior.rate + data.exposure)


def scaled_likelihood(data: Events) -> Gamma:
    return Gamma(data.events + 1, data.exposure)


def count_tails(belief: Gamma, exposure: float, count: int) -> tuple[float, float]:
    """The log probabilities of at most so many events, and of more."""
    total = belief.rate + exposure
    return log_tails(belief.shape, count + 1, belief.rate / total, exposure / total)


def log_chance_of_none(belief: Gamma, exposure: float) -> float:
    return min(-belief.shape * math.log1p(exposure / belief.rate), NEARLY_CERTAIN)


def wait_quantile(belief: Gamma, p: float) -> float:
    growth = -math.log1p(-p) / belief.shape
    return belief.rate * math.expm1(growth) if growth < 700 else math.inf


def log_tail(prior: Gamma, data: Events) -> float:
    # A wait ends on its event, so "so long" means one event fewer, or less, in that time.
    few = data.events - isinstance(data, Waits)
    # With a shape of 1 or less the prior does not fall away towards 0, so no count is too low.
    at_most = count_tails(prior, data.exposure, few)[0] if data.n and prior.shape > 1 else 0.0
    at_least = count_tails(prior, data.exposure, data.events - 1)[1] if data.events else 0.0
    return min(at_most, at_least)


PAIR = Pair(Gamma, (Counts, Waits), update, log_tail=log_tail, scaled_likelihood=scaled_likelihood)
