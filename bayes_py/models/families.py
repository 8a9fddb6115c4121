"""The families of the notation: their parameters, and the other ways in which books give them."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from bayes_py.beliefs.beta import Beta
from bayes_py.beliefs.gamma import Gamma
from bayes_py.distributions import counts, derived, reals
from bayes_py.distributions.base import Distribution, Invalid
from bayes_py.distributions.reals import Bell, Known
from bayes_py.extras import extra
from bayes_py.models.operations import OPERATIONS, snapped


def _either(name: str, of_arrays: str) -> Callable[..., Any]:
    """An operation that never raises, on floats or on the sampler's arrays."""

    def work(*xs: Any) -> Any:
        is_plain = not any(hasattr(x, "shape") for x in xs)
        return (OPERATIONS[name] if is_plain else getattr(extra("numpy"), of_arrays))(*xs)

    return work


_over, _root, _log = _either("/", "divide"), _either("sqrt", "sqrt"), _either("log", "log")


class Domain(NamedTuple):
    holds: Callable[[Any], Any]  # of a float, or of each in an array
    refusal: Invalid  # whose values are yet to be given


REAL = Domain(lambda x: abs(x) < math.inf, Invalid("{name} must be a finite number, not {value}."))
POSITIVE = Domain(
    lambda x: (x > 0) & (x < math.inf), Invalid("{name} must be above 0, not {value}.")
)
AMOUNT = Domain(
    lambda x: (x >= 0) & (x < math.inf), Invalid("{name} must be at least 0, not {value}.")
)
CHANCE = Domain(lambda x: (x >= 0) & (x <= 1), Invalid("{name} must be from 0 to 1, not {value}."))
SOME_CHANCE = Domain(
    lambda x: (x > 0) & (x <= 1), Invalid("{name} must be above 0 and at most 1, not {value}.")
)
COUNT = Domain(
    lambda x: (x >= 0) & (x % 1 == 0), Invalid("{name} must be a whole number from 0, not {value}.")
)


class Family(NamedTuple):
    make: Callable[..., Distribution]
    parameters: Mapping[str, Domain]
    forms: Mapping[str, Callable[..., Sequence[Any]]] = {}  # other names, and their conversion
    orders: Sequence[tuple[int, int]] = ()  # pairs of parameters, of which the first is no larger
    is_discrete: bool = False

    def checked(self, values: Sequence[float]) -> Sequence[float]:
        for (name, domain), x in zip(self.parameters.items(), values, strict=True):
            if not domain.holds(x):
                if domain is COUNT and domain.holds(snapped(x)):
                    return self.checked([snapped(y) if y is x else y for y in values])
                raise Invalid(domain.refusal.template, name=name, value=f"{x:.12g}")
        for i, j in self.orders:
            is_span = not self.is_discrete and j - i == len(values) - 1
            if values[i] > values[j] or (is_span and values[i] == values[j]):
                names = list(self.parameters)
                raise Invalid("{low} must be less than {high}.", low=names[i], high=names[j])
        return values


def _as_they_are(*values: float) -> Sequence[float]:
    return values


def _beta_by_moments(mean: float, variance: float) -> tuple[float, float]:
    strength = _over(mean * (1 - mean), variance) - 1
    return mean * strength, (1 - mean) * strength


def _student_by_sd(nu: float, centre: float, sd: float) -> tuple[float, float, float]:
    return nu, centre, sd * _root(1 - _over(2, nu))


def _gamma_by_mode(mode: float, sd: float) -> tuple[float, float]:
    rate = _over(mode + _root(mode * mode + 4 * sd * sd), 2 * sd * sd)
    return 1 + mode * rate, rate


def _log_normal_by_moments(mean: float, variance: float) -> tuple[float, float]:
    square = _log(1 + _over(variance, mean * mean))
    return _log(mean) - square / 2, _root(square)


def _spreads(
    first: str, convert: Callable[..., Sequence[float]]
) -> dict[str, Callable[..., Sequence[float]]]:
    """The forms that give a variance in any of its three ways. `convert` takes the variance."""
    return {
        f"{first} sd": lambda x, sd: convert(x, sd * sd + 0 * _log(sd)),  # NaN unless sd > 0
        f"{first} variance": convert,
        f"{first} precision": lambda x, precision: convert(x, _over(1, precision)),
    }


FAMILIES = {
    "Bernoulli": Family(lambda p: counts.Binomial(1.0, p), {"p": CHANCE}, is_discrete=True),
    "Binomial": Family(counts.Binomial, {"n": COUNT, "p": CHANCE}, is_discrete=True),
    "Poisson": Family(counts.Poisson, {"rate": AMOUNT}, {"mean": _as_they_are}, is_discrete=True),
    "Geometric": Family(
        lambda p: counts.NegativeBinomial(1.0, p, 1.0),
        {"p": SOME_CHANCE},
        {"mean": lambda mean: [_over(1, mean)]},
        is_discrete=True,
    ),
    "NegativeBinomial": Family(
        counts.NegativeBinomial,
        {"r": POSITIVE, "p": SOME_CHANCE},
        {
            **_spreads("mean", lambda m, v: (_over(m * m, v - m), _over(m, v))),
            "r mean": lambda r, mean: (r, _over(r, r + mean)),
        },
        is_discrete=True,
    ),
    "Hypergeometric": Family(
        counts.Hypergeometric,
        {"total": COUNT, "marked": COUNT, "drawn": COUNT},
        orders=[(1, 0), (2, 0)],
        is_discrete=True,
    ),
    "Normal": Family(
        Bell,
        {"mean": REAL, "sd": POSITIVE},
        _spreads("mean", lambda m, v: (m, _root(v)))
        | dict.fromkeys(["mean scale", "mean sigma", "mu sigma", "mu sd"], _as_they_are),
    ),
    "StudentT": Family(
        reals.Student,
        {"nu": POSITIVE, "centre": REAL, "scale": POSITIVE},
        {
            "nu mean scale": _as_they_are,
            "nu centre sd": _student_by_sd,
            "nu mean sd": _student_by_sd,
        },
    ),
    "Cauchy": Family(
        lambda *values: reals.Student(1.0, *values), {"centre": REAL, "scale": POSITIVE}
    ),
    "Uniform": Family(reals.Uniform, {"low": REAL, "high": REAL}, orders=[(0, 1)]),
    "Triangular": Family(
        reals.Triangular, {"low": REAL, "mode": REAL, "high": REAL}, orders=[(0, 2), (0, 1), (1, 2)]
    ),
    "Beta": Family(
        lambda *values: Known(Beta, *values),
        {"a": POSITIVE, "b": POSITIVE},
        _spreads("mean", _beta_by_moments)
        | {
            "alpha beta": _as_they_are,
            "mean strength": lambda mean, n: (mean * n, (1 - mean) * n),
            "mode strength": lambda mode, n: (1 + mode * (n - 2), 1 + (1 - mode) * (n - 2)),
        },
    ),
    "Exponential": Family(
        reals.Exponential,
        {"rate": POSITIVE},
        dict.fromkeys(["mean", "scale"], lambda mean: [_over(1, mean)]),
    ),
    "Gamma": Family(
        lambda *values: Known(Gamma, *values),
        {"shape": POSITIVE, "rate": POSITIVE},
        _spreads("mean", lambda m, v: (_over(m * m, v), _over(m, v)))
        | {
            "shape scale": lambda shape, scale: (shape, _over(1, scale)),
            "shape mean": lambda shape, mean: (shape, _over(shape, mean)),
            "mode sd": _gamma_by_mode,
        },
    ),
    "InverseGamma": Family(
        derived.InverseGamma,
        {"shape": POSITIVE, "scale": POSITIVE},
        _spreads("mean", lambda m, v: (_over(m * m, v) + 2, m * (_over(m * m, v) + 1))),
    ),
    "LogNormal": Family(
        derived.LogNormal,
        {"mu": REAL, "sigma": POSITIVE},
        _spreads("mean", _log_normal_by_moments),
    ),
    "HalfNormal": Family(
        lambda sd: derived.Half(Bell(0.0, sd)),
        {"sd": POSITIVE},
        {
            "scale": _as_they_are,
            "variance": lambda variance: [_root(variance)],
            "precision": lambda precision: [_root(_over(1, precision))],
        },
    ),
    "HalfCauchy": Family(
        lambda scale: derived.Half(reals.Student(1.0, 0.0, scale)), {"scale": POSITIVE}
    ),
    "Pareto": Family(derived.Pareto, {"minimum": POSITIVE, "shape": POSITIVE}),
    "Weibull": Family(derived.Weibull, {"shape": POSITIVE, "scale": POSITIVE}),
}
MADE = ("Discrete", "Density", "Flat", "Truncated", "Mixture")  # see recipes.py
