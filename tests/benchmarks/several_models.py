"""Models with several unknowns, each in the notation, in PyMC and in JAGS.

The first three are those that the targets are for. The sampler has not been tuned to the others.
Each has a prior's width to edit. The baselines get the non-centred form, which suits them best.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit


class Case(NamedTuple):
    text: str
    question: str
    data: dict
    pymc: Callable
    jags: str
    unknowns: str  # in JAGS


def _dose(pm, width, x, y):
    a = pm.Normal("a", 0, width)
    pm.Binomial("y", 5, logit_p=a + pm.Normal("b", 10 + 3 * a, 8) * x, observed=y)


def _line(pm, width, x, y):
    mean = pm.Normal("a", 60, width) + pm.LogNormal("b", 0, 1) * (x - 155)
    pm.Normal("y", mean, pm.Uniform("s", 0, 10), observed=y)


def _schools(pm, width, g, y, error):
    effect = pm.Normal("a", 0, width) + pm.HalfCauchy("t", 5) * pm.Normal("z", shape=8)
    pm.Normal("y", effect, error, observed=y)


def _change(pm, width, x, y):
    a, b = pm.Exponential("a", 1 / width), pm.Exponential("b", 0.2)
    pm.Poisson("y", pm.math.switch(x <= pm.DiscreteUniform("c", 1, 60), a, b), observed=y)


def _votes(pm, width, u, v, w, y):
    b = pm.Normal("b", 0, 2, shape=3)
    pm.Bernoulli("y", logit_p=pm.Normal("a", 0, width) + b[0] * u + b[1] * v + b[2] * w, observed=y)


def _clinics(pm, width, g, x, y):
    effect = pm.Normal("a", 0, width) + pm.HalfNormal("t", 1) * pm.Normal("z", shape=30)
    pm.Poisson("y", pm.math.exp(effect[g - 1] + pm.Normal("b", 0, 1) * x), observed=y)


_rng = np.random.default_rng(7)
_heights, _days = _rng.normal(155, 8, 352).round(1), np.arange(1, 61)
_u, _v, _w = _rng.normal(size=(3, 1000)).round(2)
_g = np.arange(300) % 30 + 1
CASES = {
    "Dose and response": Case(
        "a ~ Normal(0, {})\nb ~ Normal(10 + 3 * a, 8)\ny ~ Binomial(5, logistic(a + b * x))",
        "mean(b)",
        {"x": np.array([-0.86, -0.3, -0.05, 0.73]), "y": np.array([0, 1, 3, 5])},
        _dose,
        "a ~ dnorm(0, 1 / width^2); b ~ dnorm(10 + 3 * a, 1 / 64);"
        "for (i in 1:n) { y[i] ~ dbin(ilogit(a + b * x[i]), 5) }",
        "a b",
    ),
    "Regression, 352 rows": Case(
        "a ~ Normal(60, {})\nb ~ LogNormal(0, 1)\ns ~ Uniform(0, 10)\n"
        "y ~ Normal(a + b * (x - 155), s)",
        "mean(b)",
        {"x": _heights, "y": _rng.normal(55 + 0.6 * (_heights - 155), 4).round(1)},
        _line,
        "a ~ dnorm(60, 1 / width^2); b ~ dlnorm(0, 1); s ~ dunif(0, 10);"
        "for (i in 1:n) { y[i] ~ dnorm(a + b * (x[i] - 155), 1 / s^2) }",
        "a b s",
    ),
    "Eight schools": Case(
        "a ~ Normal(0, {})\nt ~ HalfCauchy(5)\ne[g] ~ Normal(a, t)\ny ~ Normal(e[g], error)",
        "mean(t)",
        {
            "g": np.arange(1, 9),
            "y": np.array([28, 8, -3, 7, -1, 1, 18, 12]),
            "error": np.array([15, 10, 16, 11, 9, 11, 10, 18]),
        },
        _schools,
        "a ~ dnorm(0, 1 / width^2); t ~ dt(0, 1 / 25, 1) T(0, );"
        "for (i in 1:n) { z[i] ~ dnorm(0, 1); e[i] <- a + t * z[i];"
        "y[i] ~ dnorm(e[i], 1 / error[i]^2) }",
        "a t e",
    ),
    "A change point, 60 rows": Case(
        "c ~ Discrete(1..60)\na ~ Exponential(mean={})\nb ~ Exponential(0.2)\n"
        "y ~ Poisson(if(x <= c, a, b))",
        "mean(c)",
        {"x": _days, "y": _rng.poisson(np.where(_days <= 25, 6, 3))},
        _change,
        "c ~ dcat(rep(1, 60)); a ~ dexp(1 / width); b ~ dexp(0.2);"
        "for (i in 1:n) { y[i] ~ dpois(ifelse(x[i] <= c, a, b)) }",
        "a b c",
    ),
    "Logistic, 1,000 rows": Case(
        "a ~ Normal(0, {})\nb ~ Normal(0, 2)\nc ~ Normal(0, 2)\nd ~ Normal(0, 2)\n"
        "y ~ Bernoulli(logistic(a + b * u + c * v + d * w))",
        "mean(b)",
        {"u": _u, "v": _v, "w": _w, "y": _rng.binomial(1, expit(0.3 + _u - _v / 2))},
        _votes,
        "a ~ dnorm(0, 1 / width^2); for (k in 1:3) { b[k] ~ dnorm(0, 1 / 4) }"
        "for (i in 1:n) { y[i] ~ dbern(ilogit(a + b[1] * u[i] + b[2] * v[i] + b[3] * w[i])) }",
        "a b",
    ),
    "Counts in 30 groups": Case(
        "a ~ Normal(0, {})\nt ~ HalfNormal(1)\nb ~ Normal(0, 1)\ne[g] ~ Normal(a, t)\n"
        "y ~ Poisson(exp(e[g] + b * x))",
        "mean(t)",
        {"g": _g, "x": _u[:300], "y": _rng.poisson(np.exp(_v[_g] / 2 + 0.3 * _u[:300]))},
        _clinics,
        "a ~ dnorm(0, 1 / width^2); t ~ dnorm(0, 1) T(0, ); b ~ dnorm(0, 1);"
        "for (k in 1:30) { z[k] ~ dnorm(0, 1); e[k] <- a + t * z[k] }"
        "for (i in 1:n) { y[i] ~ dpois(exp(e[g[i]] + b * x[i])) }",
        "a t b e",
    ),
}


def as_csv(data):
    return "\n".join(",".join(map(str, x)) for x in [data, *zip(*data.values(), strict=True)])
