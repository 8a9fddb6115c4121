"""Finding and measuring the peak of a log density."""

import math
from collections.abc import Callable


def climb(log_f: Callable[[float], float], x: float, stride: float, least: float) -> float:
    """A point within about `least` of a peak: lengthen the stride uphill, and shorten it else."""
    height = log_f(x)
    while least <= stride < 1e200:
        for trial in (x + stride, x - stride):
            if (trial_height := log_f(trial)) > height:
                x, height, stride = trial, trial_height, stride * 2
                break
        else:
            stride /= 2
    return x


def half_width(log_f: Callable[[float], float], peak: float, scale: float) -> float:
    """About one standard deviation: how far from the peak most of the mass lies.

    Mass per doubling of distance is greatest there, even if the peak itself is infinite.
    """

    def log_mass(distance: float) -> float:
        return max(log_f(peak - distance), log_f(peak + distance)) + math.log(distance)

    return max((scale * 2 ** (i / 2) for i in range(-90, 20)), key=log_mass)
