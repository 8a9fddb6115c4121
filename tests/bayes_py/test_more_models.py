import math
import random
from collections import Counter
from functools import reduce

import mpmath as mp
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy import integrate, special, stats

from bayes_py import (
    BayesError,
    Beta,
    Counts,
    Difference,
    Dirichlet,
    Gamma,
    Measurements,
    NormalInvChi2,
    Tallies,
    Waits,
    log_p_value,
    predict_count,
    predict_wait,
    prob_greater,
    read_tallies,
)

shapes = st.floats(-2, 9).map(lambda power: 10**power)


def test_rates():
    prior, frozen = Gamma(3, 2), stats.gamma(3, scale=0.5)
    counts = frozen.expect(lambda rate: stats.poisson(2.5 * rate).pmf([4, 0, 7]).prod(), epsabs=0)
    assert prior.log_evidence(Counts([4, 0, 7], exposure=7.5)) == pytest.approx(math.log(counts))
    waits = frozen.expect(lambda rate: stats.expon(scale=1 / rate).pdf([0.5, 2]).prod())
    assert prior.log_evidence(Waits([0.5, 2])) == pytest.approx(math.log(waits))
    predictive = stats.nbinom(3, 2 / 12)
    assert predict_count(prior, 10, 0.9) == predictive.interval(0.9)
    assert predict_wait(prior, 0.9) == pytest.approx(stats.lomax(3, scale=2).ppf(0.9))
    surprise = log_p_value(prior, Counts(total=90, exposure=10))
    assert surprise == pytest.approx(math.log(2 * predictive.sf(89)))
    surprise = log_p_value(prior, Waits([100, 300]))
    assert surprise == pytest.approx(math.log(2 * stats.betaprime(2, 3, scale=2).sf(400)))
    assert prob_greater(prior, Gamma(5, 1)) == pytest.approx(stats.beta(3, 5).sf(2 / 3))


@given(st.lists(st.integers(-99, 99), min_size=3, max_size=12, unique=True), st.booleans())
def test_unknown_spread_in_any_order(values, reference):
    prior = NormalInvChi2.reference() if reference else NormalInvChi2(3, 2, 5, 40)
    at_once = prior.update(Measurements(values))
    random.Random(1).shuffle(values)
    stepped = reduce(lambda belief, x: belief.update(Measurements([x])), values, prior)
    assert list(vars(stepped).values()) == pytest.approx(list(vars(at_once).values()))
    if reference:
        interval = stats.ttest_1samp(values, 0).confidence_interval()
        assert at_once.mu.interval() == pytest.approx(interval)
    else:
        n = len(values)
        joint = stats.multivariate_t(np.full(n, 3), 40 * (np.eye(n) + 1 / 2), df=5)
        assert prior.log_evidence(Measurements(values)) == pytest.approx(joint.logpdf(values))
        assert prior.predictive.log_pdf(7) == pytest.approx(prior.log_evidence(Measurements([7])))


@pytest.mark.parametrize("values", [[], [1], [0.1, 0.1, 0.1]])
def test_too_little_data_is_said(values):
    with pytest.raises(BayesError, match="too little data"):
        _ = NormalInvChi2.reference().update(Measurements(values)).mu


@given(st.lists(st.sampled_from("abc"), max_size=30))
def test_categories_in_any_order(seen):
    belief = prior = Dirichlet({"a": 0.5, "b": 2, "c": 7})
    log_evidence = 0.0
    for name in seen:
        log_evidence += math.log(belief[name].mean)
        belief = belief.update(Tallies({name: 1}))
    assert belief == prior.update(Tallies(Counter(seen)))
    assert prior.log_evidence(Tallies(Counter(seen))) == pytest.approx(log_evidence)
    assert [share.variance for share in belief.values()] == pytest.approx(belief.to_scipy().var())


@pytest.mark.parametrize(
    "text, column",
    [
        ("red: 2, dark blue: 1", None),
        ("colour;count\nred;2\ndark blue;1", None),
        ("red 2\ndark blue 1", None),
        ("2 red, 1 dark blue", None),
        ("red=1 dark blue=1 red=1", None),
        ("{'red': 2, 'dark blue': 1}", None),
        ("['red', 'dark blue', 'red']", None),
        ("red\tdark blue\n2\t1", None),
        ("Poll results\nred: 2\ndark blue: 1\nTotal: 3", None),
        ("red, Red, dark blue", None),
        ("red\ndark blue\nred", None),
        ("colour\nred\ndark blue\nNA\nred", "colour"),
        ("id,colour\n1,red\n2,dark blue\n3,red", "colour"),
    ],
)
@pytest.mark.filterwarnings("ignore:Left out")
def test_reading_tallies(text, column):
    assert read_tallies(text, column).counts == {"red": 2, "dark blue": 1}


@pytest.mark.parametrize(
    "text",
    [
        "colour\nred\nred",
        "red: 2, blue: x",
        "red: -2",
        "a: 1.5\nb: 2",
        "727 583 137",
        "red l\nblue 5\ngreen 2",
        "red 3\nblue 5\ngreen 1O",
    ],
)
def test_tallies_refused(text):
    with pytest.raises(BayesError):
        read_tallies(text)


@pytest.mark.parametrize(
    "a, b, c, d",
    [(1, 1, 1, 1), (3, 9, 21, 81), (0.5, 10.5, 2.5, 0.5), (1200, 800, 1000, 900), (2, 1e6, 5, 1e6)],
)
def test_difference_against_quadrature(a, b, c, d):
    difference = Difference(Beta(a, b), Beta(c, d))
    for p in (1e-6, 0.025, 0.6, 0.975):
        gap = difference.quantile(p)
        kinks = special.betainc(c, d, np.clip([-gap, 1 - gap], 0, 1))
        found, _ = integrate.quad(
            lambda q, gap=gap: special.betainc(
                a, b, np.clip(special.betaincinv(c, d, q) + gap, 0, 1)
            ),
            *kinks,
            epsabs=0,
            epsrel=1e-11,
            limit=500,
        )
        assert found + 1 - kinks[1] == pytest.approx(p, rel=1e-8)


@pytest.mark.parametrize("a, b, d", [(0.001, 100, 100), (0.01, 100, 50), (0.1, 3, 900)])
def test_difference_inside_a_spike(a, b, d):
    """A near-Haldane prior, and no successes in either group."""
    rng, n = np.random.default_rng(0), 400_000
    gaps = rng.beta(a, b, n) - rng.beta(a, d, n)
    for sign, betas in [(1, (Beta(a, b), Beta(a, d))), (-1, (Beta(b, a), Beta(d, a)))]:
        difference = Difference(*betas)
        for p in (0.025, 0.3, 0.975):
            gap = difference.quantile(p)
            assert difference.cdf(gap) == pytest.approx(p, rel=1e-8)
            assert np.mean(sign * gaps <= gap) == pytest.approx(p, abs=0.003)


def test_difference_of_flat_beliefs_is_triangular():
    difference = Difference(Beta(1, 1), Beta(1, 1))
    assert difference.pdf(0.25) == pytest.approx(0.75, rel=1e-9)
    assert difference.interval(0.75) == pytest.approx((-0.5, 0.5), rel=1e-9)
    assert difference.cdf(-1 + 2**-30) == pytest.approx(float(mp.mpf(2) ** -61), rel=1e-9, abs=0)


@settings(max_examples=25)
@given(shapes, shapes, shapes, shapes)
@example(10**-1.75, 1, 10**-1.75390625, 1000)  # where two trapezoid sums agree by chance
def test_difference_at_the_extremes(a, b, c, d):
    first, second = Beta(a, b), Beta(c, d)
    difference = Difference(first, second)
    assert difference.sf(0) == pytest.approx(prob_greater(first, second), rel=1e-8, abs=1e-12)
    low, high = difference.interval(0.9)
    assert (-high, -low) == pytest.approx(
        Difference(second, first).interval(0.9), abs=difference.sd * 1e-6
    )
    assert (
        difference.mean - 4.4 * difference.sd
        <= low
        <= high
        <= difference.mean + 4.4 * difference.sd
    )


@pytest.mark.parametrize(
    "text, counts",
    [
        ("1, 2, 2", {"1": 1, "2": 2}),
        ("1: 5\n2: 7", {"1": 5, "2": 7}),
        ('"a, b": 3\n"c": 4', {"a, b": 3, "c": 4}),
        ("red:3,blue:5", {"red": 3, "blue": 5}),
        ("party,n\nA,3\nB,5", {"A": 3, "B": 5}),
        ("red 3 blue 5", {"red": 3, "blue": 5}),
        ("赤3、青5", {"赤": 3, "青": 5}),
    ],
)
def test_tallies_with_awkward_names(text, counts):
    assert read_tallies(text).counts == counts
