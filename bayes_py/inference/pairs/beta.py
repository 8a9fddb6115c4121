"""A Beta prior with flips. Its predictions are beta-binomial."""

import math
from itertools import accumulate

from bayes_py.beliefs.beta import Beta
from bayes_py.beliefs.conjugacy import Pair
from bayes_py.data.flips import Flips
from bayes_py.inference.compare import log_prob_greater
from bayes_py.numerics.logs import log_sum


def update(prior: Beta, flips: Flips) -> Beta:
    return Beta(prior.a + flips.heads, prior.b + flips.tails)


def scaled_likelihood(flips: Flips) -> Beta:
    return Beta(flips.heads + 1, flips.tails + 1)


def log_chances_of_heads(belief: Beta, n: int, most: int) -> list[float]:
    """The log probabilities of 0 to `most` heads in n flips."""
    a, b = belief.a, belief.b
    ratios = (math.log((n - k) * (a + k) / ((k + 1) * (b + (n - k - 1)))) for k in range(most))
    return list(accumulate(ratios, initial=belief.log_evidence(Flips(tails=n))))


def log_tail(prior: Beta, flips: Flips) -> float:
    return min(
        _few_heads(prior, flips.heads, flips.tails),
        _few_heads(Beta(prior.b, prior.a), flips.tails, flips.heads),
    )


def _few_heads(prior: Beta, heads: int, tails: int) -> float:
    """The log probability of so few heads, where that could be astonishing."""
    # With a ≤ 1 the prior does not fall away towards 0, so no count is too low for it.
    if prior.a <= 1 or heads >= prior.mean * (heads + tails):
        return 0.0
    if heads < 200:
        return log_sum(log_chances_of_heads(prior, heads + tails, heads))
    # So few heads means that θ lies below the next of n sorted uniform numbers.
    return log_prob_greater(Beta(heads + 1, tails), prior, tolerance=0.03)


PAIR = Pair(Beta, (Flips,), update, log_tail=log_tail, scaled_likelihood=scaled_likelihood)
