import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special, stats

from bayes_py import (
    Beta,
    Discrete,
    Flips,
    Measurements,
    Normal,
    StudentT,
    log_p_value,
    predict_heads,
    prob_greater,
)

BOX = Discrete({0.5: 3, 0.6: 1, 0.9: 1})
shapes = st.floats(-2, 6).map(lambda power: 10**power)


@given(st.floats(0.1, 500), st.floats(0.1, 500), st.integers(0, 200))
def test_predicted_heads_are_beta_binomial(a, b, m):
    expected = stats.betabinom(m, a, b).pmf(range(m + 1))
    assert list(predict_heads(Beta(a, b), m).values()) == pytest.approx(expected, rel=1e-8)


def test_a_box_predicts_a_mixture():
    expected = sum(p * stats.binom(10, theta).pmf(range(11)) for theta, p in BOX.items())
    assert list(predict_heads(BOX, 10).values()) == pytest.approx(expected)


@pytest.mark.parametrize("heads, tails", [(2, 30), (40, 1), (300, 3000), (50_000, 5000)])
def test_beta_p_value(heads, tails):
    pmf = stats.betabinom(heads + tails, 20, 25).pmf(range(heads + tails + 1))
    expected = 2 * min(pmf[: heads + 1].sum(), pmf[heads:].sum())
    found = math.exp(log_p_value(Beta(20, 25), Flips(heads=heads, tails=tails)))
    assert found == pytest.approx(expected, rel=0.01)


def test_what_astonishes():
    assert log_p_value(BOX, Flips(tails=100)) == pytest.approx(-99 * math.log(2))
    assert log_p_value(BOX, Flips(heads=498, tails=502)) > math.log(0.9)
    assert log_p_value(Discrete({0.1: 1, 0.9: 1}), Flips(heads=50, tails=50)) < -40
    assert log_p_value(Beta(1, 1), Flips(tails=10**6)) == 0
    expected = math.log(2 * stats.norm(0, math.sqrt(3)).sf(9))
    assert log_p_value(Normal(0, 1), Measurements([8, 10], sd=2)) == pytest.approx(expected)


@given(st.integers(1, 3000), shapes, shapes, shapes)
def test_prob_greater_agrees_with_the_finite_sum(a, b, c, d):
    i = np.arange(a)
    terms = special.betaln(c + i, b + d) - np.log(b + i) - special.betaln(1 + i, b)
    expected = np.exp(special.logsumexp(terms) - special.betaln(c, d))
    assert prob_greater(Beta(a, b), Beta(c, d)) == pytest.approx(expected, rel=1e-7, abs=1e-300)


@given(shapes, shapes)
def test_equal_beliefs_tie(a, b):
    assert prob_greater(Beta(a, b), Beta(a, b)) == pytest.approx(0.5, rel=1e-9)


def test_prob_greater_across_families():
    assert prob_greater(Normal(1, 3), Normal(0, 4)) == pytest.approx(stats.norm.cdf(0.2))
    assert prob_greater(BOX, Beta(1, 1)) == pytest.approx(BOX.mean)
    assert prob_greater(BOX, BOX) == pytest.approx((1 - 0.36 - 0.04 - 0.04) / 2)
    cauchy = stats.cauchy(0, 100.01).sf(50)
    assert prob_greater(StudentT(1, 0, 100), StudentT(1, 50, 0.01)) == pytest.approx(
        cauchy, rel=1e-8
    )
    bent = stats.uniform.expect(lambda q: stats.norm(0.02, 0.2).sf(stats.beta.ppf(q, 0.5, 0.5)))
    assert prob_greater(Normal(0.02, 0.2), Beta(0.5, 0.5)) == pytest.approx(bent, rel=1e-8)
    expected = stats.beta(2, 3).expect(stats.norm(0.3, 0.5).cdf)
    assert prob_greater(Beta(2, 3), Normal(0.3, 0.5)) == pytest.approx(expected)
