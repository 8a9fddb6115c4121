"""Integration of a function with one peak, in logarithms."""

import math
from collections.abc import Callable

from bayes_py.numerics.logs import log_sum
from bayes_py.numerics.peaks import climb


def log_integral(
    log_f: Callable[[float], float], start: float, scale: float, tolerance: float = 1e-7
) -> float:
    """The logarithm of the integral over the whole line, given a point and the peak's width.

    The trapezoid rule under a sinh map converges exponentially (Takahasi and Mori, 1974), so
    the error is far below the change between halvings that `tolerance` bounds.
    """
    centre = climb(log_f, start, scale, least=scale)

    def term(t: float) -> float:
        return log_f(centre + 3 * scale * math.sinh(t)) + math.log(3 * scale * math.cosh(t))

    step, terms, ends = 0.5, [term(0)], []
    for direction in (-step, step):
        t = direction
        terms.append(term(t))
        while terms[-1] > max(terms) + 2 * math.log(tolerance) and abs(t) < 40:
            t += direction
            terms.append(term(t))
        ends.append(t)
    total, settling = log_sum(terms) + math.log(step), False
    while step > 1e-3:
        count = round((ends[1] - ends[0]) / step)
        terms += [term(ends[0] + (i + 0.5) * step) for i in range(count)]
        step /= 2
        previous, total = total, log_sum(terms) + math.log(step)
        change = abs(total - previous) / max(1, -total / 1000)
        # Two sums can agree by chance, so a fine result must follow a fair one.
        if not change > tolerance and (settling or tolerance >= 0.01 or not change > tolerance**2):
            break
        settling = change < 10 * math.sqrt(tolerance)
    return total
