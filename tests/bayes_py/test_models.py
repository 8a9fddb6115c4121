"""Models, against SciPy, closed forms and plain quadrature."""

import json
import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from pytest import approx
from scipy import integrate, special, stats

from bayes_py import BayesError, Discrete, Model
from bayes_py.models.conjugates import recognised

KNOWN = list(map(json.loads, Path(__file__).with_name("known_models.jsonl").open()))
COIN = "p ~ Beta(2, 2); y ~ Binomial(10, p); y = 3; more ~ Binomial(20, p); next ~ Bernoulli(p)"
SIGNAL = "m ~ Flat(); y ~ Normal(m, 2); y = 3, 4, 5; next ~ Normal(m, 2)"
TEST = """s ~ Discrete({"ill": 1%, "well": 99%}); chance = {"ill": 0.9, "well": 0.09}
    y ~ Bernoulli(chance[s]); y = 1; again ~ Bernoulli(chance[s])"""
AFTER, HEADS, READING = stats.beta(5, 9), stats.betabinom(20, 5, 9), stats.norm(4, (16 / 3) ** 0.5)


def model(text, data=None):
    return Model(text.replace("; ", "\n"), data)


def flips(a, n, heads):
    return f"p ~ Beta({a}, {a}); y ~ Binomial({n}, p); y = {heads}"


@pytest.mark.parametrize("case", KNOWN, ids=lambda case: case["model"][:30])
def test_exercises(case):
    for question, expected in case["answers"].items():
        assert np.array(Model(case["model"]).ask(question)) == approx(np.array(expected), rel=1e-6)


@pytest.mark.parametrize(
    "text, question, expected",
    [
        (flips(1, 1e9, 3e8), "sd(p)", stats.beta(3e8 + 1, 7e8 + 1).std()),
        (flips(1, 1e9, 3e8), "evidence", 1 / (1e9 + 1)),
        (flips(0.5, 1e9, 1e9), "sd(p)", stats.beta(0.5, 1e9 + 0.5).std()),
        (flips(0.5, 1e9, 1e9), "evidence", math.exp(special.betaln(1e9 + 0.5, 0.5)) / math.pi),
        (flips(0.001, 10, 10), "P(p < 0.5)", stats.beta(10.001, 0.001).cdf(0.5)),
        (flips(0.001, 10, 10), "sd(p)", stats.beta(10.001, 0.001).std()),
        (flips(0.5, 0, 0), "hdi(p, 0.5)", [(0, 0.5 - 8**-0.5), (0.5 + 8**-0.5, 1)]),
        (COIN, "P(p > 0.999)", AFTER.sf(0.999)),
        (COIN, "quantile(p, 1e-12)", AFTER.ppf(1e-12)),
        (COIN, "P((p - 0.4)^2 < 1e-10)", AFTER.pdf(0.4) * 2e-5),
        (COIN, "mean(p | p > 0.5)", AFTER.expect(lb=0.5, conditional=True)),
        (COIN, "mode(p / (1 - p))", 0.4),
        (COIN, "sd(more)", HEADS.std()),
        (COIN, "interval(more, 90%)", HEADS.interval(0.9)),
        (COIN, "P(next = 1 | more = 20)", 25 / 34),
        (COIN, "prior(P(y = 3))", stats.betabinom(10, 2, 2).pmf(3)),
        (COIN, "likelihood(p = 0.5) / evidence", 120 / 1024 / stats.betabinom(10, 2, 2).pmf(3)),
        (COIN, "best(a, 0..1 by 0.05, -abs(p - a))", 0.35),
        (SIGNAL, "hdi(next, 90%)", [READING.interval(0.9)]),
        (SIGNAL, "P(next > 40)", READING.sf(40)),
        (SIGNAL, "mean(m | next = 10)", 5.5),
        (SIGNAL, "best(stock, 3..7, 10 * min(stock, next) - 3 * stock)", 5),
        (TEST, 'odds(s = "ill" | again = 1)', 100 / 99),
        ("m ~ Flat(); y ~ Normal(m, 0.01); y = 1.7e9", "sd(m)", 0.01),
        ("m ~ Flat(); y ~ Normal(m, 1e-12); y = 3e-9", "sd(m)", 1e-12),
        ("m ~ Flat(); y ~ Uniform(m - 0.5, m + 0.5); y = 1234.2, 1234.9", "mean(m)", 1234.55),
        ("m ~ Flat(); y ~ StudentT(2.1, m, 1); y = 1", "variance(m)", 21),
        ("m ~ Uniform(0, 20); y ~ Normal(sin(m), 0.001); y = 0.5", "P(m < 1)", 1 / 7),
        ("m ~ Normal(0, 10); y ~ Normal(m^2, 0.001); y = 49", "P(m < 0)", 0.5),
        ("r ~ Gamma(0.001, 0.001); y ~ Poisson(r); y = 0", "evidence", (1 / 1001) ** 0.001),
        ("n ~ Poisson(5); y ~ Binomial(n, 0.5); y = 100", "P(n > 200)", stats.poisson(2.5).sf(100)),
        ("r ~ Gamma(2, 1); n ~ Poisson(r); y ~ Binomial(n, 0.5); y = 3", "mean(n)", 14 / 3),
        ("t ~ Pareto(1, 2); y ~ Uniform(0, t); y = 3, 5", "hdi(t, 0.9)", [(5, 5 * 10**0.25)]),
        ("r ~ Gamma(1, 20); w ~ Exponential(r); given w > [30, 40]", "mean(r)", 1 / 90),
        ("x ~ Density(x^500 * (1 - x)^700, 0, 1)", "mean(x)", 501 / 1202),
        ("p ~ Normal(0.5, 0.2); y ~ Binomial(9, p)", "sd(p)", stats.truncnorm(-2.5, 2.5).std() / 5),
        ("a ~ Discrete(0..1 by 0.1); b ~ Discrete(0..1 by 0.1)", "P(a + b = 0.3)", 4 / 121),
        (
            "p ~ Discrete(0..1 by 0.01); y ~ Hypergeometric(100, 100 * p, 10); y = 3",
            "mean(p)",
            0.33,
        ),
        ("r ~ Gamma(5, 100); y ~ Exponential(r)", "mean(y | y > 30)", 62.5),
        ("r ~ Gamma(5, 100); y ~ Exponential(r); n ~ Exponential(r)", "P(n > y)", 0.5),
        ("r ~ Gamma(5, 1); y ~ Poisson(r); given y > 2", "mean(y)", 200 / 33),
        (
            "r ~ Flat(0, inf); y ~ Truncated(Poisson(r), 1, 6); y = 1, 2, 1, 4, 6",
            "mean(r)",
            3.090079875,
        ),
        (
            "m ~ Flat(); y ~ Truncated(Normal(m, 2), 0, inf); y = 3, 4.5, 2.2, 6",
            "mean(m)",
            3.715626493,
        ),
        ("x ~ LogNormal(0, 10)", "mode(x)", math.exp(-100)),
        ("p ~ Beta(2, 2); y | p ~ Geometric(p); y = c(3); n ~ Geometric(p)", "mode(n)", 1),
        (
            "m ~ Flat(); y ~ Cauchy(m, 0.001); y = 17.3, 17.9, 4000",
            "P(m < 17.6)",
            1 / (1 + (3982.7 / 3982.1) ** 2),
        ),
        ("θ ～ Ｂｅｔａ（２，３）", "mean(θ²)", 0.2),
        (
            "p ~ Mixture(1, Discrete([0.5]), 1, Beta(1, 1)); y ~ Binomial(10, p); y = 8",
            "bayes_factor(p = 0.5)",
            45 / 1024 * 11,
        ),
    ],
)
def test_hard_cases(text, question, expected):
    assert np.array(model(text).ask(question)) == approx(np.array(expected), rel=5e-7, abs=0)


@pytest.mark.parametrize(
    "text, question, cause",
    [
        ("mu ~ Normal(7.2, 2.6^2)", "mean(mu)", "variance= or sd="),
        ("mu ~ Normal(0,5, 1)", "mean(mu)", "Decimals take a point"),
        ("mu ~ Normal(0, 1); y ~ Normal(mu, 1); y = 3,1, 7,9", "mean(mu)", "Line 3: Commas"),
        ("p ~ Beta(1, 1); y ~ Binomial(1,000, p)", "mean(p)", "“1,000” would be two"),
        (flips(1, 10, 12), "mean(p)", "cannot give y = 12"),
        (flips(1, 10, 2.5), "mean(p)", "whole number"),
        ("p ~ Beta(1, 1); y ~ Binomial(10, p); Y = 3", "mean(p)", "Did you mean “y”"),
        ("p ~ Beta(1, 1); y ~ Binomial(p, 10); y = 3", "mean(p)", "Line 2: n must be a whole"),
        ("p ~ Bta(1, 1)", "mean(p)", "Did you mean “Beta”"),
        ("p ~ Beta(1, -1)", "mean(p)", "b must be above 0"),
        ("p ~ Beta(1, 1", "mean(p)", "never closed"),
        ("a ~ Normal(b, 1); b ~ Normal(a, 1)", "mean(a)", "a → b → a"),
        ("x ~ Normal(9^9^9, 1)", "mean(x)", "too large"),
        ("x ~ Normal(open('f').read(), 1)", "mean(x)", "backticks"),
        ("x ~ Normal(" + "(" * 5000, "mean(x)", "too deeply"),
        ("x ~ Discrete(0..1 by inf)", "mean(x)", "must rise"),
        ("a ~ Uniform(0, 1); y ~ Beta(a, 1); y = 0, 2", "mean(a)", "cannot give y = 2"),
        ("p ~ Beta(1, 1); y ~ Binomial([], p); y = 2", "mean(p)", "A number belongs"),
        ("p ~ Discrete(0.2, 0.5)", "mean(p)", "Write it like this"),
        ("m ~ Flat(); y ~ Normal(m, 1); y = 2,5", "mean(m)", "“2,5” would be two"),
        ("p ~ Beta(1, 1); y ~ Bernoulli(p); y = H, T", "mean(p)", "as 1 and 0"),
        (TEST, "P(s = ill)", 'Did you mean “"ill"”'),
        ("m ~ Cauchy(0, 1)", "mean(m)", "does not exist"),
        ("m ~ Flat(); y ~ Cauchy(m, 1); y = 1", "mean(m)", "does not exist"),
        ("m ~ Flat(); y ~ Bernoulli(logistic(m)); y = 1", "median(m)", "improper"),
        (
            "p ~ Density(1 / (p * (1 - p)), 0, 1); y ~ Binomial(5, p); y = 5",
            "median(p)",
            "improper",
        ),
        ("m ~ Flat(); y ~ Normal(m, 1); y = 6e23", "sd(m)", "six figures"),
        ("x ~ Uniform(0, 1)", "mode(x)", "flat"),
        (flips(0.5, 0, 0), "mode(p)", "tie"),
        (SIGNAL, "evidence", "improper prior"),
        (SIGNAL, "median(sqrt(m))", "no value"),
        (SIGNAL, "mean(1 / m)", "no value"),
        (COIN, "P(y > 2)", "nothing unknown"),
        (COIN, "interval(p, 95)", "0.95 or 95%"),
        (COIN, "P(more = 1 or 2)", "each condition in full"),
        ("p ~ Beta(1, 1); y ~ Binomial(10, p); heads = 3", "mean(p)", "“heads” is never used"),
        ("r ~ Gamma(1, 1); y ~ Poisson(r); y = 1,200", "mean(r)", "would be two"),
        ("p ~ Beta(1, 1); y ~ Bernoulli(p); y = [1] * 7", "mean(p)", "does not repeat"),
        (COIN, "p", "Ask for a number"),
        (TEST, 'P(s = "il")', "Did you mean “ill”"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals(text, question, cause):
    with pytest.raises(BayesError, match=cause):
        model(text).ask(question)


def test_prior_updates_and_beliefs():
    coin = model(COIN)
    assert coin.prior.ask("mean(p)") == approx(0.5)
    assert coin.update({"more": 7}).ask("mean(p)") == approx(12 / 34)
    assert coin.update({"y": [1, 2]}).update({"y": 0}).ask("mean(p)") == approx(8 / 44)
    assert coin["p / (1 - p)"].cdf([1, 3]) == approx(AFTER.cdf([0.5, 0.75]))
    assert isinstance(coin["more"], Discrete) and coin["more"][4] == approx(HEADS.pmf(4))
    xs, heights = coin["p"].plot(Figure().subplots()).lines[0].get_data()
    assert heights == approx(AFTER.pdf(xs))
    draws = coin.draws(2000, seed=1)
    assert draws == coin.draws(2000, seed=1) and list(draws) == ["p", "more", "next"]
    assert stats.kstest(draws["p"], AFTER.cdf).pvalue > 0.01
    with pytest.raises(BayesError, match="Did you mean “more”"):
        coin.update({"mor": 7})


def test_columns_of_a_table():
    table = pd.DataFrame({"cases": [3, 4, None, 5], "person years": [1.5, 2, 1, 2], "x": "a"})
    with pytest.warns(UserWarning, match="1 row"):
        rates = model("r ~ Gamma(1, 1); cases ~ Poisson(r * `person years`)", table)
    assert recognised(rates["r"]) == ("Gamma", approx((13, 6.5)))


def test_the_notation_is_imported_on_first_use():
    code = "import sys, bayes_py; assert 'bayes_py.models' not in sys.modules; bayes_py.Model"
    assert (
        subprocess.call([sys.executable, "-c", code + "; assert 'numpy' not in sys.modules"]) == 0
    )


SIZE = st.integers(5, 50).map(lambda n: n / 10)
PRIORS = {
    "Gamma({}, {})": lambda a, b: stats.gamma(a, scale=1 / b),
    "LogNormal({} - 2, 1 / {})": lambda a, b: stats.lognorm(1 / b, scale=math.exp(a - 2)),
    "Weibull({}, {})": lambda a, b: stats.weibull_min(a, scale=b),
    "Uniform(0, {} + {})": lambda a, b: stats.uniform(0, a + b),
}
LIKELIHOODS = {
    "Poisson(t^2)": lambda t, y: stats.poisson.pmf(y, t * t),
    "Cauchy(t, 0.5)": lambda t, y: stats.cauchy.pdf(y, t, 0.5),
    "Normal(1, t)": lambda t, y: stats.norm.pdf(y + 0.0, 1, t),
    "Binomial(6, t / (1 + t))": lambda t, y: stats.binom.pmf(y, 6, t / (1 + t)),
    "Exponential(t)": lambda t, y: t * np.exp(-t * y),
}


@given(
    st.sampled_from(list(PRIORS)),
    SIZE,
    SIZE,
    st.sampled_from(list(LIKELIHOODS)),
    st.lists(st.integers(2, 6), min_size=1, max_size=4),
)
def test_random_models_against_quadrature(prior, a, b, likelihood, ys):
    solved = model(f"t ~ {prior.format(a, b)}; y ~ {likelihood}; y = {ys}")
    before = PRIORS[prior](a, b)

    def integral(f, top=math.inf):
        us = np.linspace(-45, math.log(min(top, before.support()[1], 1e9)) - 1e-13, 40_001)
        ts = np.exp(us)
        fit = np.prod([LIKELIHOODS[likelihood](ts, y) for y in ys], axis=0)
        return integrate.simpson(f(ts) * before.pdf(ts) * fit * ts, x=us)

    evidence = integral(np.ones_like)
    assert solved.ask("evidence") == approx(evidence, rel=1e-6, abs=0)
    assert solved.ask("mean(sqrt(t))") == approx(integral(np.sqrt) / evidence, rel=1e-6)
    assert integral(np.ones_like, solved.ask("quantile(t, 0.3)")) / evidence == approx(
        0.3, rel=1e-6
    )
