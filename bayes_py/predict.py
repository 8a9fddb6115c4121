"""What a belief expects of data, and how astonished it is by the data that came."""

import math
from collections.abc import Callable
from itertools import accumulate

from bayes_py.beliefs.base import Belief, Scalar
from bayes_py.beliefs.beta import Beta
from bayes_py.beliefs.discrete import Discrete
from bayes_py.beliefs.gamma import Gamma
from bayes_py.beliefs.normal import Normal
from bayes_py.beliefs.normal_inv_chi2 import NormalInvChi2
from bayes_py.beliefs.student import StudentT
from bayes_py.compare import log_prob_greater
from bayes_py.data.base import Data
from bayes_py.data.events import Events, Waits
from bayes_py.data.flips import Flips
from bayes_py.data.measurements import Measurements
from bayes_py.errors import BayesError, whole, within
from bayes_py.limits import MAX_PREDICTED, MAX_SHAPE, MAX_VALUE
from bayes_py.numerics.beta import log_tails
from bayes_py.numerics.logs import LOG_2, log_sum


def predict_heads(belief: Scalar, flips: int) -> Discrete:
    """The number of heads in the next so many flips."""
    m = whole("flips", flips, 0, MAX_PREDICTED)
    _expect(belief, Beta, Discrete)
    if isinstance(belief, Beta):
        return Discrete.from_logs(dict(enumerate(_beta_binomial(belief, m, m))))
    ways = accumulate((math.log((m - k) / (k + 1)) for k in range(m)), initial=0.0)
    return Discrete.from_logs(
        {k: w + belief.log_evidence(Flips(heads=k, tails=m - k)) for k, w in enumerate(ways)}
    )


def predict_measurement(belief: Normal, sd: float) -> Normal:
    """The next reading, or the mean of several, whose noise has this standard deviation."""
    _expect(belief, Normal)
    return Normal(belief.mean, math.hypot(belief.sd, within("sd", sd, 0, MAX_VALUE)))


def predict_count(belief: Gamma, exposure: float, mass: float) -> tuple[int, int]:
    """An equal-tailed interval for the number of events in so much more exposure."""
    _expect(belief, Gamma)
    exposure = within("exposure", exposure, 0, MAX_VALUE)

    def least(reached: Callable[[int], bool]) -> int:
        low, high = -1, 1
        while not reached(high):
            low, high = high, whole("count", 2 * high, 0, MAX_SHAPE / 2)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if reached(middle) else (middle, high)
        return high

    tail = math.log((1 - within("mass", mass, 0, 1 - 1e-15)) / 2)
    return (
        least(lambda k: _count_tails(belief, exposure, k)[0] >= tail),
        least(lambda k: _count_tails(belief, exposure, k)[1] <= tail),
    )


def predict_wait(belief: Gamma, p: float) -> float:
    """The time within which the next event comes with probability p."""
    _expect(belief, Gamma)
    growth = -math.log1p(-within("p", p, 0, 1 - 1e-16)) / belief.shape
    return belief.rate * math.expm1(growth) if growth < 700 else math.inf


def _expect(belief: object, *families: type) -> None:
    if not isinstance(belief, families):
        raise BayesError(
            "This prediction is for the family {family}, not {kind}.",
            family=" / ".join(family.__name__ for family in families),
            kind=type(belief).__name__,
        )


def _count_tails(belief: Gamma, exposure: float, count: int) -> tuple[float, float]:
    """The log probabilities of at most so many events, and of more: negative binomial."""
    total = belief.rate + exposure
    return log_tails(belief.shape, count + 1, belief.rate / total, exposure / total)


def log_p_value(prior: Belief, data: Data) -> float:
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
    elif isinstance(prior, Gamma) and isinstance(data, Events):
        # A wait ends on its event, so "so long" means one event fewer, or less, in that time.
        few = data.events - isinstance(data, Waits)
        at_most = _count_tails(prior, data.exposure, few)[0] if data.n and prior.shape > 1 else 0.0
        tail = min(
            at_most, _count_tails(prior, data.exposure, data.events - 1)[1] if data.events else 0.0
        )
    elif isinstance(prior, NormalInvChi2) and isinstance(data, Measurements):
        if not data.n or not prior.variance:
            return 0.0
        scale = math.sqrt(prior.variance * (1 / prior.kappa + 1 / data.n))
        tail = min(StudentT(prior.nu, prior.mean, scale).log_tails(data.mean))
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
