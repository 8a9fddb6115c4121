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
    if isinstance(second, Discrete):
        terms = [log_p + first.log_tails(x)[1] for x, log_p in second.logs.items()]
        return min(log_sum(terms), 0.0)
    if isinstance(first, Discrete):
        return min(log_sum([p + second.log_tails(x)[0] for x, p in first.logs.items()]), 0.0)
    if not (isinstance(first, Continuous) and isinstance(second, Continuous)):
        raise BayesError("Only beliefs about one number can be compared.")
    if isinstance(first, Normal) and isinstance(second, Normal):
        return Normal(0, math.hypot(first.sd, second.sd)).log_tails(first.mean - second.mean)[0]
    direct = _integrate(first, second, tolerance)
    if direct < -0.1:
        return direct
    return min(complement(_integrate(second, first, tolerance)), NEARLY_CERTAIN)


def _integrate(first: Continuous, second: Continuous, tolerance: float) -> float:
    """Average the wider belief's tail over the narrower one, across which it is smooth."""
    shared_scale = type(first) is type(second) and first.support[0] == 0
    narrow, wide = first, second
    if first._bulk[1] > second._bulk[1] if shared_scale else first.sd > second.sd:
        narrow, wide = second, first
    side = 0 if narrow is first else 1

    def log_f(u: float) -> float:
        tails = wide._at(u)[2:] if shared_scale else wide.log_tails(narrow._value(u))
        return narrow._log_slope(u) + tails[side]

    centre, width = narrow._bulk
    return log_integral(log_f, centre, min(width, 1), tolerance)
