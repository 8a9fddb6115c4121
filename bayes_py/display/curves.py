"""Where to sample a density so that a drawing of it is true."""

import math

from bayes_py.beliefs.continuous import Continuous
from bayes_py.beliefs.student import StudentT

# Dense at the peak and sparse in the tails, in widths on the belief's free scale.
_OFFSETS = [2.2 * math.sinh(i / 16) for i in range(-28, 29)]
_NEAR_END = [1e-4, 3e-4, 0.001, 0.002, 0.004, 0.007, 0.011, 0.016]


def extent(belief: Continuous) -> tuple[float, float]:
    """A range that holds all of the density that the eye can see."""
    centre, width = belief._bulk
    if width > 0.3 and belief.support[0] > -math.inf:  # too skewed for the rough rule
        low, high = belief.interval(0.999)
        low, high = min(low, belief.mean), max(high, belief.mean)
    else:
        low, high = belief._value(centre - 3.8 * width), belief._value(centre + 3.8 * width)
        if isinstance(belief, StudentT):  # heavy tails go on long after they look flat
            low, high = (
                max(low, belief.centre - 8 * belief.scale),
                min(high, belief.centre + 8 * belief.scale),
            )
    room = 200 * math.ulp(high) if high - low < 200 * math.ulp(high) else 0
    return max(low - room, belief.support[0]), min(high + room, belief.support[1])


def sample(belief: Continuous, low: float, high: float) -> list[tuple[float, float]]:
    """Points (x, density) from low to high. An infinite density is sampled beside its end."""
    start, stop = belief.support
    low, high = max(low, start), min(high, stop)
    span = high - low
    centre, width = belief._bulk
    xs = {low + span * i / 32 for i in range(32)} | {high}
    xs.update(belief._value(centre + min(width, 1) * offset) for offset in _OFFSETS)
    if low == start:
        xs.update(low + span * share for share in _NEAR_END)
    if high == stop:
        xs.update(high - span * share for share in _NEAR_END)
    logs = [(x, belief._log_pdf(x)) for x in sorted(xs) if low <= x <= high]
    return [(x, math.exp(log_y)) for x, log_y in logs if log_y < 700]
