"""What a belief expects of data, and how astonished it is by the data that came."""

import math
from collections.abc import Callable

from bayes_py.beliefs.base import Belief, Scalar
from bayes_py.beliefs.beta import Beta
from bayes_py.beliefs.conjugacy import find_pair
from bayes_py.beliefs.discrete import Discrete
from bayes_py.beliefs.gamma import Gamma
from bayes_py.beliefs.normal import Normal
from bayes_py.data.base import Data
from bayes_py.errors import BayesError, whole, within
from bayes_py.inference.pairs import beta, coins, gamma, normal
from bayes_py.limits import MAX_PREDICTED, MAX_SHAPE, MAX_VALUE
from bayes_py.numerics.logs import LOG_2


def predict_heads(belief: Scalar, flips: int) -> Discrete:
    """The number of heads in the next so many flips."""
    m = whole("flips", flips, 0, MAX_PREDICTED)
    if isinstance(belief, Beta):
        logs = beta.log_chances_of_heads(belief, m, m)
    elif isinstance(belief, Discrete):
        logs = coins.log_chances_of_heads(belief, m)
    else:
        raise _unsuited(belief, "Beta / Discrete")
    return Discrete.from_logs(dict(enumerate(logs)))


def predict_measurement(belief: Normal, sd: float) -> Normal:
    """The next reading, or the mean of several, whose noise has this standard deviation."""
    if not isinstance(belief, Normal):
        raise _unsuited(belief, "Normal")
    return normal.predictive(belief, within("sd", sd, 0, MAX_VALUE))


def predict_count(belief: Gamma, exposure: float, mass: float) -> tuple[int, int]:
    """An equal-tailed interval for the number of events in so much more exposure."""
    if not isinstance(belief, Gamma):
        raise _unsuited(belief, "Gamma")
    exposure = within("exposure", exposure, 0, MAX_VALUE)
    tail = math.log((1 - within("mass", mass, 0, 1 - 1e-15)) / 2)

    def least(reached: Callable[[int], bool]) -> int:
        low, high = -1, 1
        while not reached(high):
            low, high = high, whole("count", 2 * high, 0, MAX_SHAPE / 2)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if reached(middle) else (middle, high)
        return high

    return (
        least(lambda k: gamma.count_tails(belief, exposure, k)[0] >= tail),
        least(lambda k: gamma.count_tails(belief, exposure, k)[1] <= tail),
    )


def predict_wait(belief: Gamma, p: float) -> float:
    """The time within which the next event comes with probability p."""
    if not isinstance(belief, Gamma):
        raise _unsuited(belief, "Gamma")
    return gamma.wait_quantile(belief, within("p", p, 0, 1 - 1e-16))


def log_p_value(prior: Belief, data: Data) -> float:
    """The logarithm of the two-sided predictive probability of data at least this extreme.

    Unlike the evidence, it does not shrink as ordinary data piles up.
    """
    pair = find_pair(prior, data)
    if not (pair and pair.log_tail):
        raise BayesError("There is no predictive check for this prior and data.")
    return min(pair.log_tail(prior, data) + LOG_2, 0.0)


def _unsuited(belief: object, family: str) -> BayesError:
    return BayesError(
        "This prediction is for the family {family}, not {kind}.",
        family=family,
        kind=type(belief).__name__,
    )
