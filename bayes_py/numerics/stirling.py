"""Stirling's series, from which densities are built without cancelling huge terms.

The method is Loader's, "Fast and accurate computation of binomial probabilities" (2000).
"""

import math

from bayes_py.numerics.logs import LOG_ROOT_2PI


def stirling_error(x: float) -> float:
    """What Stirling's formula leaves out of log Γ(x)."""
    if x < 15:
        return math.lgamma(x) - (x - 0.5) * math.log(x) + x - LOG_ROOT_2PI
    s = 1 / (x * x)
    return (1 / 12 - s * (1 / 360 - s * (1 / 1260 - s * (1 / 1680 - s / 1188)))) / x
