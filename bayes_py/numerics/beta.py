"""The beta density and its integral, in logarithms.

Functions take x and y = 1 - x apart, so that neither loses digits near its end.
"""

import math
from collections.abc import Callable
from functools import lru_cache

from bayes_py.numerics.logs import LOG_ROOT_2PI, complement
from bayes_py.numerics.stirling import stirling_error


def log_relative_power(a: float, b: float, x: float, y: float) -> float:
    """log(xᵃ yᵇ), less its greatest value. The terms stay small even when a and b are huge."""
    gap = a * y - b * x
    total = 0.0
    if a:
        if not x:
            return -math.inf
        total = a * (math.log1p(-gap / a) if gap < a / 2 else math.log((a + b) / a * x))
    if b:
        if not y:
            return -math.inf
        total += b * (math.log1p(gap / b) if -gap < b / 2 else math.log((a + b) / b * y))
    return total


def log_power(a: float, b: float) -> Callable[[float], float]:
    """log(xᵃ yᵇ) as it is written, for a sampler: it needs speed, and only a few digits."""
    log = math.log
    return lambda x: a * log(x) + b * log(1.0 - x)


def log_greatest_power(a: float, b: float) -> float:
    """The greatest value of log(xᵃ yᵇ)."""
    return -a * math.log1p(b / a) - b * math.log1p(a / b) if a and b else 0.0


@lru_cache(maxsize=64)
def _log_height(a: float, b: float) -> float:
    errors = stirling_error(a + b) - stirling_error(a) - stirling_error(b)
    return math.log(a * b / (a + b)) / 2 - LOG_ROOT_2PI + errors


def log_beta(a: float, b: float) -> float:
    return log_greatest_power(a, b) - _log_height(a, b)


def log_kernel(a: float, b: float, x: float, y: float) -> float:
    """log(xᵃ yᵇ / B(a, b)), which is the density of the log odds."""
    return _log_height(a, b) + log_relative_power(a, b, x, y)


def log_tails(
    a: float, b: float, x: float, y: float, kernel: float | None = None
) -> tuple[float, float]:
    """The logarithms of the probabilities below and above x. `log_kernel` may be known already."""
    kernel = log_kernel(a, b, x, y) if kernel is None else kernel
    if (b + 1) * x < (a + 1) * y:
        lower = kernel - math.log(_fraction(a, b, x, y))
        return lower, complement(lower)
    upper = kernel - math.log(_fraction(b, a, y, x))
    return complement(upper), upper


def _fraction(a: float, b: float, x: float, y: float) -> float:
    """The continued fraction of DiDonato and Morris (TOMS 708), by Lentz's method."""
    gap = a * y - b * x + 1
    value = c = a * gap / (a + 1)
    d = m = 0.0  # floats throughout, which Python multiplies quicker than a mixture
    while True:
        before, m = m, m + 1.0
        span = a + (m + before)
        share = x / span
        cross = m * (b - m) * share
        numerator = (a + before) * (a + b + before) * cross * share
        denominator = m + cross + (a + m) * (gap + m * (1.0 + y)) / (span + 2.0)
        d = 1.0 / (denominator + numerator * d)
        c = denominator + numerator / c
        value *= (change := c * d)
        if -1e-15 < change - 1.0 < 1e-15:
            return value
