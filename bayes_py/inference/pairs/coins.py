"""A box of coins with flips. It updates as every discrete belief does."""

import math
from itertools import accumulate

from bayes_py.beliefs.beta import Beta
from bayes_py.beliefs.conjugacy import Pair
from bayes_py.beliefs.discrete import Discrete
from bayes_py.data.flips import Flips


def log_chances_of_heads(box: Discrete, n: int) -> list[float]:
    """The log probabilities of 0 to n heads in n flips."""
    ways = accumulate((math.log((n - k) / (k + 1)) for k in range(n)), initial=0.0)
    return [w + box.log_evidence(Flips(heads=k, tails=n - k)) for k, w in enumerate(ways)]


def log_tail(box: Discrete, flips: Flips) -> float:
    """Each coin is judged alone and the best one counts, since data between two fits neither."""
    possible = (float(theta) for theta, log_p in box.logs.items() if log_p > -math.inf)
    return max(_binomial_tail(theta, flips.heads, flips.tails) for theta in possible)


def _binomial_tail(theta: float, heads: int, tails: int) -> float:
    at_most = Beta(heads + 1, tails).log_tails(theta)[1] if tails else 0.0
    at_least = Beta(heads, tails + 1).log_tails(theta)[0] if heads else 0.0
    return min(at_most, at_least)


PAIR = Pair(Discrete, (Flips,), Discrete.update, log_tail=log_tail)
