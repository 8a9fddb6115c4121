"""A seeded sweep against 50-digit arithmetic. `pytest -s` prints the worst errors."""

import math
import os
import random

import mpmath as mp
import pytest
from scipy import stats

from bayes_py import Beta, Discrete, Flips, Gamma, Normal, StudentT

mp.mp.dps = 50
CASES = int(os.environ.get("SWEEP", 150))


def beta_pdf(a, b, x):
    logs = (a - 1) * mp.log(x) + (b - 1) * mp.log1p(-x)
    return mp.exp(logs + mp.loggamma(a + b) - mp.loggamma(a) - mp.loggamma(b))


def beta_tails(a, b, x):
    """By the continued fraction of DLMF 8.17.22, which is not the one under test."""
    if x > (a + 1) / (a + b + 2):
        return beta_tails(b, a, 1 - x)[::-1]
    value, c, d, n = mp.mpf(1), mp.mpf(1), 0, 0
    while n < 2 or n % 2 or abs(c * d - 1) > 1e-25:
        n += 1
        m = n // 2
        term = -(a + m) * (a + b + m) if n % 2 else m * (b - m)
        term *= x / ((a + n - 1) * (a + n))
        d, c = 1 / (1 + term * d), 1 + term / c
        value *= c * d
    lower = beta_pdf(a, b, x) * x * (1 - x) / a / value
    return lower, 1 - lower


def shape(rng):
    return rng.choice([0.01, 1e9, 1.0]) if rng.random() < 0.2 else 10 ** rng.uniform(-2, 9)


def beta_case(rng):
    a, b = shape(rng), shape(rng)
    return Beta(a, b), lambda x: (
        beta_pdf(mp.mpf(a), mp.mpf(b), x),
        *beta_tails(mp.mpf(a), mp.mpf(b), x),
    )


def normal_case(rng):
    mean, sd = rng.uniform(-5, 5), 10 ** rng.uniform(-2, 9)
    return Normal(mean, sd), lambda x: (
        mp.npdf(x, mean, sd),
        mp.ncdf(x, mean, sd),
        mp.ncdf(-x, -mean, sd),
    )


def gamma_tails(a, z):
    """By Legendre's continued fraction above the mean, and by DLMF 8.9.1 below it."""
    kernel = mp.exp(a * mp.log(z) - z - mp.loggamma(a))
    upper = z > a + 1
    value = c = z + 1 - a if upper else a
    d, n = 0, 0
    while n < 2 or n % 2 or abs(c * d - 1) > 1e-25:
        n += 1
        if upper:
            top, bottom = -n * (n - a), z + 2 * n + 1 - a
        else:
            top, bottom = (-(a + n // 2) if n % 2 else n // 2) * z, a + n
        d, c = 1 / (bottom + top * d), bottom + top / c
        value *= c * d
    small = kernel / value
    return kernel, *((1 - small, small) if upper else (small, 1 - small))


def gamma_case(rng):
    a, rate = shape(rng), 10 ** rng.uniform(-3, 9)

    def exact(x):
        kernel, lower, upper = gamma_tails(mp.mpf(a), x * rate)
        return kernel / x, lower, upper

    return Gamma(a, rate), exact


def student_case(rng):
    nu = mp.mpf(shape(rng))

    def exact(t):
        small = beta_tails(nu / 2, mp.mpf(0.5), nu / (nu + t * t))[0] / 2
        pdf = (1 + t * t / nu) ** (-(nu + 1) / 2) / mp.sqrt(nu) / mp.beta(nu / 2, 0.5)
        return pdf, *((small, 1 - small) if t < 0 else (1 - small, small))

    return StudentT(float(nu), 0, 1), exact


@pytest.mark.parametrize("make", [beta_case, normal_case, gamma_case, student_case])
def test_sweep(make):
    rng = random.Random(1)
    worst, checked = dict.fromkeys(["pdf", "tails", "quantile"], 0.0), 0
    for _ in range(CASES):
        belief, exact = make(rng)
        tail = rng.choice(
            [rng.uniform(0, 0.5), 10 ** -rng.uniform(1, 15), 10 ** -rng.uniform(1, 290)]
        )
        upper = rng.random() < 0.5
        x = belief._quantile(tail, upper)
        if math.isinf(x):
            assert exact(mp.mpf(math.copysign(1e300, x)))[1 + upper] > tail
            continue
        if abs(x) < 1e-300 or x == belief.support[1]:
            edge = mp.mpf(1e-300) if abs(x) < 0.5 else 1 - mp.mpf(2) ** -52
            assert (exact(edge)[1 + upper] > tail) == (upper == (x > 0.5))
            continue
        pdf, *tails = exact(mp.mpf(x))
        errors = {
            "pdf": belief.pdf(x) / pdf - 1,
            "tails": max(abs(belief.cdf(x) / tails[0] - 1), abs(belief.sf(x) / tails[1] - 1)),
            "quantile": mp.log(tails[upper] / tail) * tails[upper] / pdf / x,
        }
        if pdf > 1e-300 and min(tails) > 1e-300:
            worst = {name: max(worst[name], float(abs(errors[name]))) for name in worst}
            checked += 1
    print(make.__name__, checked, worst)
    assert checked > CASES / 2
    assert max(worst.values()) < 1e-9


def test_the_reference_agrees_with_scipy():
    for a, b, x in [(3, 9, 0.2), (0.01, 40, 0.3), (2e6, 1e6, 0.667)]:
        lower, _ = beta_tails(mp.mpf(a), mp.mpf(b), mp.mpf(x))
        assert float(lower) == pytest.approx(stats.beta(a, b).cdf(x), rel=1e-10)
    for a, z in [(3, 1), (0.01, 5), (2e6, 2.001e6)]:
        _, lower, _ = gamma_tails(mp.mpf(a), mp.mpf(z))
        assert float(lower) == pytest.approx(stats.gamma(a).cdf(z), rel=1e-10)


@pytest.mark.parametrize("a, b", [(0.01, 0.01), (1, 1), (2, 1e9), (1e9, 0.01), (1e9, 1e9)])
@pytest.mark.parametrize("heads, tails", [(1, 0), (0, 7), (3, 10**9), (10**9, 10**9)])
def test_beta_evidence(a, b, heads, tails):
    a_, b_ = mp.mpf(a), mp.mpf(b)
    exact = mp.log(mp.beta(a_ + heads, b_ + tails) / mp.beta(a_, b_))
    found = Beta(a, b).log_evidence(Flips(heads=heads, tails=tails))
    assert found == pytest.approx(float(exact), rel=1e-12, abs=1e-10)


def test_close_hypotheses_under_a_billion_flips():
    heads, tails, theta = 500_010_000, 499_990_000, 0.50002
    odds = (2 * mp.mpf(theta)) ** heads * (2 - 2 * mp.mpf(theta)) ** tails
    posterior = Discrete({0.5: 1, theta: 1}).update(Flips(heads=heads, tails=tails))
    assert posterior[theta] == pytest.approx(float(odds / (1 + odds)), rel=1e-10)


def test_tails_beyond_a_float():
    assert Normal(0, 1).log_tails(-100)[0] == pytest.approx(float(mp.log(mp.ncdf(-100))))
    assert Beta(5000, 1).log_tails(0.5)[0] == pytest.approx(5000 * math.log(0.5))
    assert Beta(5000, 1).log_tails(0.5)[1] < 0  # nearly certain is not certain
