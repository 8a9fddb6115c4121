"""The gamma density and its integral, as the limit of the beta's when b grows without bound."""

from bayes_py.numerics import beta
from bayes_py.numerics.logs import complement

_HUGE = 2.0**200  # the limit is reached to the last digit while z² is far below this
_FAR = 1e45


def log_relative_power(a: float, z: float) -> float:
    """log(zᵃ e⁻ᶻ), less its greatest value."""
    return beta.log_relative_power(a, _HUGE, z / _HUGE, 1) if z < _FAR else -z


def log_kernel(a: float, z: float) -> float:
    """log(zᵃ e⁻ᶻ / Γ(a)), which is the density of log z."""
    return beta.log_kernel(a, _HUGE, z / _HUGE, 1) if z < _FAR else -z


def log_tails(a: float, z: float) -> tuple[float, float]:
    """The logarithms of the probabilities below and above z."""
    return beta.log_tails(a, _HUGE, z / _HUGE, 1) if z < _FAR else (complement(-z), -z)
