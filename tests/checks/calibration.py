"""Whether 90% intervals cover 90%: `python -m tests.checks.calibration [RUNS]`.

Each run draws the unknowns from the prior and data from them, with NumPy alone.
"""

import sys

import numpy as np
from scipy import special

from bayes_py import BayesError, Model
from tests.benchmarks.report import row

YEARS, GROUPS = np.arange(1990, 2010), np.repeat(np.arange(6), 3)


def line(rng):
    a, b, s = rng.normal(0, 100), rng.normal(0, 0.1), rng.exponential()
    text = "a ~ Normal(0, 100); b ~ Normal(0, 0.1); s ~ Exponential(1); y ~ Normal(a + b * x, s)"
    return text, {"x": YEARS, "y": rng.normal(a + b * YEARS, s)}, {"a": a, "b": b, "s": s}


def logistic(rng):
    (a, b), x = rng.normal(0, 2, 2), rng.normal(size=15)
    text = "a ~ Normal(0, 2); b ~ Normal(0, 2); y ~ Bernoulli(logistic(a + b * x))"
    return text, {"x": x, "y": rng.binomial(1, special.expit(a + b * x))}, {"a": a, "b": b}


def change_point(rng):
    (a, b), c = rng.gamma(2, 2, 2), rng.choice(YEARS)
    text = "c ~ Discrete(1990..2009); a ~ Gamma(2, 0.5); b ~ Gamma(2, 0.5); "
    data = {"x": YEARS, "y": rng.poisson(np.where(c >= YEARS, a, b))}
    return text + "y ~ Poisson(if(x <= c, a, b))", data, {"a": a, "b": b}


def normal_groups(rng):
    m, t, s = rng.normal(0, 5), abs(2 * rng.standard_cauchy()), rng.exponential()
    e = rng.normal(m, t, 6)
    text = "m ~ Normal(0, 5); t ~ HalfCauchy(2); s ~ Exponential(1); e[g] ~ Normal(m, t); "
    data = {"g": GROUPS, "y": rng.normal(e[GROUPS], s)}
    return text + "y ~ Normal(e[g], s)", data, {"m": m, "t": t, "s": s, "e[0]": e[0]}


def counted_groups(rng):
    m, t, b = rng.normal(1, 1), abs(rng.normal()), rng.normal(0, 0.5)
    e, x = rng.normal(m, t, 6), rng.normal(size=len(GROUPS))
    text = "m ~ Normal(1, 1); t ~ HalfNormal(1); b ~ Normal(0, 0.5); e[g] ~ Normal(m, t); "
    data = {"g": GROUPS, "x": x, "y": rng.poisson(np.exp(e[GROUPS] + b * x))}
    return text + "y ~ Poisson(exp(e[g] + b * x))", data, {"m": m, "t": t, "b": b, "e[0]": e[0]}


def shares(rng):
    m, c = rng.beta(3, 3), rng.gamma(3, 5)
    p = rng.beta(m * c, (1 - m) * c, 8)
    text = "m ~ Beta(3, 3); c ~ Gamma(3, 0.2); p[g] ~ Beta(m * c, (1 - m) * c); "
    data = {"g": range(8), "y": rng.binomial(12, p)}
    return text + "y ~ Binomial(12, p[g])", data, {"m": m, "c": c, "p[0]": p[0]}


KINDS = [line, logistic, change_point, normal_groups, counted_groups, shares]


def ranks(kind, seed):
    """The posterior probability below each true value, which should be uniform."""
    text, data, truths = kind(np.random.default_rng(seed))
    model = Model(text.replace("; ", "\n"), data)
    return {name: model[name].cdf(truth) for name, truth in truths.items()}


def main(runs):
    row("Model", "Refused", "Covered by each 90% interval")
    is_off = False
    for kind in KINDS:
        found = []
        for seed in range(runs):
            try:
                found.append(ranks(kind, seed))
            except BayesError as error:
                print(kind.__name__, seed, error, file=sys.stderr)
        covered = {x: np.mean([0.05 < run[x] < 0.95 for run in found]) for x in found[0]}
        row(kind.__name__, runs - len(found), ", ".join(f"{x} {p:.1%}" for x, p in covered.items()))
        is_off |= any(abs(p - 0.9) > 3.5 * 0.3 / runs**0.5 for p in covered.values())
    return is_off


if __name__ == "__main__":
    sys.exit(int(main(int(sys.argv[1]) if sys.argv[1:] else 400)))
