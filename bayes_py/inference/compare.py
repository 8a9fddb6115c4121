"""Comparing two independent beliefs."""

import math

from bayes_py.beliefs.base import Scalar
from bayes_py.beliefs.continuous import Continuous
from bayes_py.beliefs.discrete import Discrete
from bayes_py.beliefs.normal import Normal
from bayes_py.errors import BayesError
from bayes_py.numerics.integrals import log_integral
from bayes_py.numerics.logs import NEARLY_CERTAIN, complement, log_sum


def prob_greater(first: Scalar, second: Scalar) -> float:
    """The probability that the first quantity is greater than the second."""
    return math.exp(log_prob_greater(first, second))


def log_prob_greater(first: Scalar, second: Scalar, tolerance: float = 1e-7) -> float:
    if not all(isinstance(belief, Discrete | Continuous) for belief in (first, second)):
        raise BayesError("Only beliefs about one number can be compared.")
    if isinstance(first, Discrete) and isinstance(second, Discrete):
        terms, below, rest = [], -math.inf, sorted(second.logs.items(), reverse=True)
        for x, log_p in sorted(first.logs.items()):
            while rest and rest[-1][0] < x:
                below = log_sum([below, rest.pop()[1]])
            terms.append(log_p + below)
        return min(log_sum(terms), 0.0)
    if isinstance(second, Discrete):
        return min(log_sum([p + first.log_tails(x)[1] for x, p in second.logs.items()]), 0.0)
    if isinstance(first, Discrete):
        return min(log_sum([p + second.log_tails(x)[0] for x, p in first.logs.items()]), 0.0)
    assert isinstance(first, Continuous) and isinstance(second, Continuous)
    if isinstance(first, Normal) and isinstance(second, Normal):
        return Normal(0, math.hypot(first.sd, second.sd)).log_tails(first.mean - second.mean)[0]
    # Integrate the less probable side, which has the digits.
    if first._value(first._bulk[0]) <= second._value(second._bulk[0]):
        return min(_integrate(first, second, tolerance), NEARLY_CERTAIN)
    return complement(min(_integrate(second, first, tolerance), NEARLY_CERTAIN))


def _integrate(first: Continuous, second: Continuous, tolerance: float) -> float:
    """Average the wider belief's tail over the narrower one, across which it is smooth."""
    shared_scale = type(first) is type(second) and first.support[0] == 0

    def roughness(belief: Continuous, other: Continuous) -> tuple[bool, float]:
        """Its tail bends at each end of its range, which matters if the other has mass there."""
        centre, width = belief._bulk
        bends = any(min(other.log_tails(end)) > -30 for end in belief.support)
        span = belief._value(centre + width / 2) - belief._value(centre - width / 2)
        return bends, -(width if shared_scale else span)

    rougher = roughness(first, second) >= roughness(second, first)
    narrow, wide = (first, second) if rougher else (second, first)
    side = 0 if rougher else 1

    def log_f(u: float) -> float:
        tails = wide._at(u)[2:] if shared_scale else wide.log_tails(narrow._value(u))
        return narrow._log_slope(u) + tails[side]

    centre, width = narrow._bulk
    return log_integral(log_f, centre, min(width, 1), tolerance)
