"""Finding the peak of a log density."""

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
