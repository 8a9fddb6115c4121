"""What a belief expects of data, and how astonished it is by the data that came."""

import math
from itertools import accumulate

from bayes_py.beliefs.base import Scalar
from bayes_py.beliefs.beta import Beta
from bayes_py.beliefs.discrete import Discrete
from bayes_py.beliefs.normal import Normal
from bayes_py.compare import log_prob_greater
from bayes_py.data.base import Data
from bayes_py.data.flips import Flips
from bayes_py.data.measurements import Measurements
from bayes_py.errors import BayesError, whole
from bayes_py.limits import MAX_PREDICTED
from bayes_py.numerics.logs import LOG_2, log_sum


def predict_heads(belief: Scalar, flips: int) -> Discrete:
    """The number of heads in the next so many flips."""
    m = whole("flips", flips, 0, MAX_PREDICTED)
    if isinstance(belief, Beta):
        return Discrete.from_logs(dict(enumerate(_beta_binomial(belief, m, m))))
    ways = accumulate((math.log((m - k) / (k + 1)) for k in range(m)), initial=0.0)
    return Discrete.from_logs(
        {k: w + belief.log_evidence(Flips(heads=k, tails=m - k)) for k, w in enumerate(ways)}
    )


def predict_measurement(belief: Normal, sd: float) -> Normal:
    """The next reading, or the mean of several, whose noise has this standard deviation."""
    return Normal(belief.mean, math.hypot(belief.sd, sd))


def log_p_value(prior: Scalar, data: Data) -> float:
    """The logarithm of the two-sided predictive probability of data at least this extreme.

    Unlike the evidence, it does not shrink as ordinary data piles up. Discrete hypotheses are
    judged each alone and the best one counts, since data between two of them fits neither.
    """
    if isinstance(prior, Discrete) and isinstance(data, Flips):
        possible = (float(theta) for theta, log_p in prior.logs.items() if log_p > -math.inf)
        tail = max(_binomial_tail(theta, data.heads, data.tails) for theta in possible)
    elif isinstance(prior, Beta) and isinstance(data, Flips):
        tail = min(
            _few_heads(prior, data.heads, data.tails),
            _few_heads(Beta(prior.b, prior.a), data.tails, data.heads),
        )
    elif isinstance(prior, Normal) and isinstance(data, Measurements):
        if not data.n:
            return 0.0
        tail = min(predict_measurement(prior, data.standard_error).log_tails(data.mean))
    else:
        raise BayesError("There is no predictive check for this prior and data.")
    return min(tail + LOG_2, 0.0)


def _binomial_tail(theta: float, heads: int, tails: int) -> float:
    at_most = Beta(heads + 1, tails).log_tails(theta)[1] if tails else 0.0
    at_least = Beta(heads, tails + 1).log_tails(theta)[0] if heads else 0.0
    return min(at_most, at_least)


def _few_heads(prior: Beta, heads: int, tails: int) -> float:
    """The log probability of so few heads, where that could be astonishing."""
    # With a ≤ 1 the prior does not fall away towards 0, so no count is too low for it.
    if prior.a <= 1 or heads >= prior.mean * (heads + tails):
        return 0.0
    if heads < 200:
        return log_sum(_beta_binomial(prior, heads + tails, heads))
    # So few heads means that θ lies below the next of n sorted uniform numbers.
    return log_prob_greater(Beta(heads + 1, tails), prior, tolerance=0.03)


def _beta_binomial(prior: Beta, n: int, most: int) -> list[float]:
    """The log probabilities of 0 to `most` heads in n flips."""
    a, b = prior.a, prior.b
    ratios = (math.log((n - k) * (a + k) / ((k + 1) * (b + (n - k - 1)))) for k in range(most))
    return list(accumulate(ratios, initial=prior.log_evidence(Flips(tails=n))))
