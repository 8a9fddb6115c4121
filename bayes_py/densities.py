"""Any density as a prior: one of ours, a frozen SciPy distribution or a plain function."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from bayes_py.beliefs.continuous import Continuous
from bayes_py.errors import BayesError, finite
from bayes_py.numerics.logs import log

_CHANCES = (0.5, 0.1, 0.9, 0.001, 0.999)


class Density(NamedTuple):
    log_pdf: Callable[[float], float]  # up to a constant
    support: tuple[float, float]
    guesses: list[float]  # where to look for its mass: a middle, a low and a high value first
    underflows: bool = False


def as_density(prior: Any) -> Density:
    if isinstance(prior, Continuous):
        return Density(prior._log_shape(), prior.support, list(map(prior.quantile, _CHANCES)))
    if hasattr(prior, "logpdf") and not callable(prior):  # SciPy's are callable until frozen
        quantile = getattr(prior, "ppf", None) or prior.icdf
        low, high = map(float, prior.support())
        return Density(
            lambda x: float(prior.logpdf(x)), (low, high), quantile(list(_CHANCES)).tolist()
        )
    if not callable(prior) or hasattr(prior, "logpdf"):
        raise BayesError(
            "This needs a prior with a density: a Beta, Normal or Gamma, a frozen SciPy "
            "distribution, or a function."
        )

    def log_pdf(x: float) -> float:
        # A formula such as x(1 - x) turns negative, or fails, outside the range it is meant for.
        try:
            height = prior(x)
        except (ArithmeticError, ValueError):
            return -math.inf
        return (
            -math.inf
            if isinstance(height, complex) or not height > 0
            else log(finite("density", height))
        )

    far = [sign * 2.0**power for power in range(-10, 30) for sign in (1, -1)]
    return Density(
        log_pdf, (-math.inf, math.inf), [0.5, 0.1, 0.9, *(i / 20 for i in range(20)), *far], True
    )
