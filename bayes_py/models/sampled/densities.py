"""The notation's families, for arrays. A test holds each to its twin in `distributions`."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from bayes_py.models.sampled.values import (
    HALF_LOG_TAU,
    Values,
    log_choose,
    log_gamma,
    log_gamma_of_shape,
)
from bayes_py.montecarlo.base import Array
from bayes_py.numerics.logs import LOG_2

_ZERO, _ONE = Values(np.array(0.0)), Values(np.array(1.0))


class Shape(NamedTuple):
    """The log density takes `Values`, and the other functions take the parameters as arrays."""

    log_density: Callable[..., Array]  # NaN or -inf outside the support
    draw: Callable[..., Array]  # after the generator and the size
    support: Callable[..., tuple[Any, Any]] = lambda *_: (-math.inf, math.inf)
    # A rough centre and spread on the free scale: the logarithm or the log odds, if it has ends.
    bulk: Callable[..., tuple[Any, Any]] | None = None
    above: Callable[..., Array] | None = None  # the probability of more than x, where that is quick


def _positive(*_: Array) -> tuple[float, float]:
    return 0.0, math.inf


def _only(is_inside: Array, logs: Any) -> Array:
    return np.where(is_inside, logs, -np.inf)


def _binomial(k: Values, n: Values, p: Values) -> Any:
    return k.x * p.log + (n.x - k.x) * p.log_rest + k.log_ways(n)


def _negative_binomial(k: Values, r: Values, p: Values) -> Any:
    ways = log_gamma(k.x + r.x) - log_gamma_of_shape(r.x) - k.log_factorial
    return ways + r.x * p.log + k.x * p.log_rest


def _hypergeometric(k: Values, total: Values, marked: Values, drawn: Values) -> Any:
    others = log_choose(total.x - marked.x, drawn.x - k.x)
    return k.log_ways(marked) + others - drawn.log_ways(total)


def _normal(x: Values, mean: Values, sd: Values) -> Any:
    return (x.x - mean.x) ** 2 * (-0.5 / sd.x**2) - (sd.log + HALF_LOG_TAU)


def _normal_above(x: Array, mean: Array, sd: Array) -> Any:
    return np.vectorize(math.erfc, [float])((x - mean) / sd / math.sqrt(2)) / 2


def _student(x: Values, nu: Values, centre: Values, scale: Values) -> Any:
    half = (nu.x + 1) / 2
    top = (
        log_gamma_of_shape(half)
        - log_gamma(half - 0.5)
        - (nu.log + math.log(math.pi)) / 2
        - scale.log
    )
    return top - half * np.log1p((x.x - centre.x) ** 2 / (nu.x * scale.x**2))


def _cauchy(x: Values, centre: Values, scale: Values) -> Any:
    return -np.log1p(((x.x - centre.x) / scale.x) ** 2) - (scale.log + math.log(math.pi))


def _uniform(x: Values, low: Values, high: Values) -> Any:
    return _only((low.x <= x.x) & (x.x <= high.x), -np.log(high.x - low.x))


def _triangular(x: Values, low: Values, mode: Values, high: Values) -> Any:
    share = np.fmin((x.x - low.x) / (mode.x - low.x), (high.x - x.x) / (high.x - mode.x))
    return _only((low.x <= mode.x) & (mode.x <= high.x), np.log(2 * share / (high.x - low.x)))


def _beta(x: Values, a: Values, b: Values) -> Any:
    top = log_gamma_of_shape(a.x + b.x) - log_gamma(a.x) - log_gamma(b.x)
    return (a.x - 1) * x.log + (b.x - 1) * x.log_rest + top


def _gamma(x: Values, shape: Values, rate: Values) -> Any:
    return (shape.x - 1) * x.log - rate.x * x.x + (shape.x * rate.log - log_gamma_of_shape(shape.x))


def _inverse_gamma(x: Values, shape: Values, scale: Values) -> Any:
    return shape.x * scale.log - log_gamma_of_shape(shape.x) - (shape.x + 1) * x.log - scale.x / x.x


def _pareto(x: Values, least: Values, shape: Values) -> Any:
    return _only(x.x >= least.x, shape.log + shape.x * least.log - (shape.x + 1) * x.log)


def _weibull(x: Values, shape: Values, scale: Values) -> Any:
    ratio = x.log - scale.log
    return shape.log - scale.log + (shape.x - 1) * ratio - np.exp(shape.x * ratio)


def _whole(x: Array) -> Array:
    return np.rint(x).astype(np.int64)


INTEGERS = Shape(
    lambda x, low, high: _only(
        (low.x <= x.x) & (x.x <= high.x) & ((x.x - low.x) % 1 == 0),
        -np.log(np.floor(high.x - low.x + 1)),
    ),
    lambda rng, size, low, high: low + np.floor(rng.random(size) * np.floor(high - low + 1)),
    lambda low, high: (low, low + np.floor(high - low)),
)
SHAPES: dict[str, Shape] = {
    "Bernoulli": Shape(
        lambda k, p: _binomial(k, _ONE, p),
        lambda rng, size, p: rng.random(size) < p,
        lambda p: (0.0, 1.0),
    ),
    "Binomial": Shape(
        _binomial, lambda rng, size, n, p: rng.binomial(_whole(n), p, size), lambda n, p: (0.0, n)
    ),
    "Poisson": Shape(
        lambda k, rate: k.x * rate.log - rate.x - k.log_factorial,
        lambda rng, size, rate: rng.poisson(np.minimum(rate, 1e9), size) * np.fmax(rate / 1e9, 1),
        _positive,
        lambda rate: (np.log(rate + 0.5), (rate + 0.5) ** -0.5),
    ),
    "Geometric": Shape(
        lambda k, p: _only(k.x >= 1, p.log + (k.x - 1) * p.log_rest),
        lambda rng, size, p: 1 + np.floor(rng.standard_exponential(size) / -np.log1p(-p)),
        lambda p: (1.0, math.inf),
        lambda p: (-np.log(p), 1.0),
    ),
    "NegativeBinomial": Shape(
        _negative_binomial,
        lambda rng, size, r, p: SHAPES["Poisson"].draw(rng, size, rng.gamma(r, 1 / p - 1, size)),
        _positive,
        lambda r, p: (np.log(r / p - r + 0.5), 1.0),
    ),
    "Hypergeometric": Shape(
        _hypergeometric,
        lambda rng, size, total, marked, drawn: rng.hypergeometric(
            _whole(marked), _whole(total - marked), _whole(drawn), size
        ),
        lambda total, marked, drawn: (0.0, np.minimum(marked, drawn)),
    ),
    "Normal": Shape(
        _normal,
        lambda rng, size, mean, sd: mean + sd * rng.standard_normal(size),
        bulk=lambda mean, sd: (mean, sd),
        above=_normal_above,
    ),
    "StudentT": Shape(
        _student,
        lambda rng, size, nu, centre, scale: centre + scale * rng.standard_t(nu, size),
        bulk=lambda nu, centre, scale: (centre, scale),
    ),
    "Cauchy": Shape(
        _cauchy,
        lambda rng, size, centre, scale: centre + scale * rng.standard_cauchy(size),
        bulk=lambda centre, scale: (centre, scale),
        above=lambda x, centre, scale: np.arctan2(scale, x - centre) / math.pi,
    ),
    "Uniform": Shape(
        _uniform,
        lambda rng, size, low, high: low + (high - low) * rng.random(size),
        lambda low, high: (low, high),
        above=lambda x, low, high: np.clip((high - x) / (high - low), 0, 1),
    ),
    "Triangular": Shape(
        _triangular,
        lambda rng, size, *corners: rng.triangular(*corners, size),
        lambda low, mode, high: (low, high),
    ),
    "Beta": Shape(
        _beta,
        lambda rng, size, a, b: rng.beta(a, b, size),
        lambda a, b: (0.0, 1.0),
        lambda a, b: (np.log(a / b), np.sqrt((1 + 1 / a) / a + (1 + 1 / b) / b)),
    ),
    "Exponential": Shape(
        lambda x, rate: rate.log - rate.x * x.x + 0 * x.log,
        lambda rng, size, rate: rng.standard_exponential(size) / rate,
        _positive,
        lambda rate: (-np.log(rate), 1.0),
        lambda x, rate: np.exp(-rate * np.maximum(x, 0)),
    ),
    "Gamma": Shape(
        _gamma,
        lambda rng, size, shape, rate: rng.standard_gamma(shape, size) / rate,
        _positive,
        lambda shape, rate: (np.log(shape / rate), shape**-0.5),
    ),
    "InverseGamma": Shape(
        _inverse_gamma,
        lambda rng, size, shape, scale: scale / rng.standard_gamma(shape, size),
        _positive,
        lambda shape, scale: (np.log(scale / shape), shape**-0.5),
    ),
    "LogNormal": Shape(
        lambda x, mu, sigma: _normal(Values(x.log), mu, sigma) - x.log,
        lambda rng, size, mu, sigma: rng.lognormal(mu, sigma, size),
        _positive,
        lambda mu, sigma: (mu, sigma),
        lambda x, mu, sigma: _normal_above(np.log(np.maximum(x, 0)), mu, sigma),
    ),
    "HalfNormal": Shape(
        lambda x, sd: _normal(x, _ZERO, sd) + LOG_2 + 0 * x.log,
        lambda rng, size, sd: sd * abs(rng.standard_normal(size)),
        _positive,
        lambda sd: (np.log(sd), 0.7),
    ),
    "HalfCauchy": Shape(
        lambda x, scale: _cauchy(x, _ZERO, scale) + LOG_2 + 0 * x.log,
        lambda rng, size, scale: scale * abs(rng.standard_cauchy(size)),
        _positive,
        lambda scale: (np.log(scale), 1.0),
    ),
    "Pareto": Shape(
        _pareto,
        lambda rng, size, least, shape: least * np.exp(rng.standard_exponential(size) / shape),
        lambda least, shape: (least, math.inf),
        lambda least, shape: (np.log(least / shape), 1.0),
    ),
    "Weibull": Shape(
        _weibull,
        lambda rng, size, shape, scale: scale * rng.weibull(shape, size),
        _positive,
        lambda shape, scale: (np.log(scale), 1 / shape),
        lambda x, shape, scale: np.exp(-((np.maximum(x, 0) / scale) ** shape)),
    ),
}


def _is_too_narrow(centre: Array, spread: Array) -> Any:
    return spread < 1e-13 * abs(centre) + 1e-100


# Parameters at which a density is nearly lost to rounding, or cut off before it would be.
FRAIL: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(["Normal", "Cauchy", "LogNormal"], _is_too_narrow),
    **dict.fromkeys(["Gamma", "InverseGamma", "NegativeBinomial"], lambda shape, _: shape > 1e9),
    "StudentT": lambda nu, centre, scale: (nu > 1e9) | _is_too_narrow(centre, scale),
    "Beta": lambda a, b: a + b > 1e9,
}
