"""Random numbers made from `random()` alone, which every Python keeps the same for a seed."""

import math
from collections.abc import Callable

Uniform = Callable[[], float]  # from 0 up to, but without, 1


def normal(uniform: Uniform) -> float:
    """A standard normal draw, by Box and Muller's method."""
    return math.sqrt(-2 * math.log(1 - uniform())) * math.cos(math.tau * uniform())


def log_gamma(shape: float, uniform: Uniform) -> float:
    """The logarithm of a draw from Gamma(shape, 1), by Marsaglia and Tsang's method (2000)."""
    if shape < 1:  # such draws can be too small for a float, but their logarithms are not
        return log_gamma(shape + 1, uniform) + math.log(1 - uniform()) / shape
    d = shape - 1 / 3
    while True:
        z = normal(uniform)
        if (step := z / math.sqrt(9 * d)) > -1:
            log_v = 3 * math.log1p(step)
            if math.log(1 - uniform()) < z * z / 2 + d * (log_v - math.expm1(log_v)):
                return math.log(d) + log_v
