"""Any density as a prior: one of ours, a frozen SciPy distribution or a plain function."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from bayes_py.beliefs.continuous import Continuous
from bayes_py.errors import BayesError
from bayes_py.numerics.logs import log

_CHANCES = [0.001, 0.1, 0.5, 0.9, 0.999]


class Density(NamedTuple):
    log_pdf: Callable[[float], float]  # up to a constant
    support: tuple[float, float]
    quantile: Callable[[Any], Any] | None = None  # a plain function has none

    @property
    def landmarks(self) -> list[float]:
        """Some places where its mass is known to be."""
        return list(map(float, self.quantile(_CHANCES))) if self.quantile else []


def as_density(prior: Any) -> Density:
    if isinstance(prior, Continuous):
        return Density(prior._log_shape(), prior.support, prior.quantile)
    if hasattr(prior, "logpdf") and not callable(prior):  # SciPy's are callable until frozen
        low, high = map(float, prior.support())
        quantile = getattr(prior, "ppf", None) or prior.icdf
        return Density(lambda x: float(prior.logpdf(x)), (low, high), quantile)
    if not callable(prior) or hasattr(prior, "logpdf") or hasattr(prior, "logpmf"):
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
        return -math.inf if isinstance(height, complex) or not height > 0 else log(height)

    return Density(log_pdf, (-math.inf, math.inf))


def log_weights(prior: Any, points: Sequence[Any]) -> list[float]:
    """The logarithm of the prior's mass at each point of a grid, up to a constant."""
    if hasattr(prior, "logpmf") and not hasattr(prior, "logpdf") and not callable(prior):
        return list(map(float, prior.logpmf(list(map(float, points)))))
    log_pdf, (low, high), _ = as_density(prior)
    log_pdf = prior.log_pdf if isinstance(prior, Continuous) else log_pdf  # ends included
    widths = _relative_widths(sorted(points))
    return [log_pdf(x) + math.log(widths[x]) if low <= x <= high else -math.inf for x in points]


def _relative_widths(points: list[Any]) -> dict[Any, float]:
    """Each point stands for the values up to halfway to its neighbours."""
    gaps = [float(b - a) for a, b in pairwise(points)]
    if not gaps or math.isclose(min(gaps), max(gaps), rel_tol=1e-6):
        return dict.fromkeys(points, 1.0)  # so that rounding in even points breaks no tie
    return dict(zip(points, map(sum, pairwise([gaps[0], *gaps, gaps[-1]])), strict=True))
