"""One contract for every family, then what is particular to each."""

import math
import random
from fractions import Fraction
from functools import reduce
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from bayes_py import (
    BayesError,
    Beta,
    Counts,
    Discrete,
    Flips,
    Gamma,
    Joint,
    Likelihoods,
    Measurements,
    Normal,
    StudentT,
    Waits,
)
from bayes_py.display.curves import extent, sample

shapes = st.floats(-2, 9).map(lambda power: 10**power)
mild = st.floats(0.2, 300)
reals = st.floats(-1e3, 1e3)
flips = st.text("HT", max_size=40).map(Flips)
readings = st.builds(Measurements, st.lists(reals, max_size=20), mild)
boxes = st.dictionaries(st.floats(0.01, 0.99), mild, min_size=1, max_size=6).map(Discrete)
problems = st.one_of(
    st.tuples(boxes, flips),
    st.tuples(st.builds(Beta, shapes, shapes), flips),
    st.tuples(st.builds(Normal, reals, mild), readings),
    st.tuples(st.builds(Gamma, mild, mild), st.lists(st.integers(0, 99), max_size=9).map(Counts)),
    st.tuples(st.builds(Gamma, mild, mild), st.lists(mild, max_size=9).map(Waits)),
    st.tuples(st.dictionaries(reals, mild, min_size=1, max_size=4).map(Discrete), readings),
)
with_scipy = st.one_of(
    st.tuples(mild, mild).map(lambda p: (Beta(*p), stats.beta(*p))),
    st.tuples(mild, mild).map(lambda p: (Gamma(*p), stats.gamma(p[0], scale=1 / p[1]))),
    st.tuples(st.floats(2.1, 99), reals, mild).map(lambda p: (StudentT(*p), stats.t(*p))),
    st.tuples(reals, mild).map(lambda p: (Normal(*p), stats.norm(*p))),
)


@given(problems, st.integers())
def test_order_and_grouping_do_not_matter(problem, seed):
    prior, data = problem
    at_once, batches = prior.update(data), list(data.batches(100))
    for _ in range(2):
        stepped = reduce(lambda belief, batch: belief.update(batch), batches, prior)
        assert stepped.mean == pytest.approx(at_once.mean, rel=1e-7, abs=1e-7)
        assert stepped.sd == pytest.approx(at_once.sd, rel=1e-6, abs=1e-7)
        random.Random(seed).shuffle(batches)


@given(problems)
def test_evidence_is_the_product_of_the_steps(problem):
    belief, data = problem
    expected, total = belief.log_evidence(data), 0.0
    for batch in data.batches(100):
        total, belief = total + belief.log_evidence(batch), belief.update(batch)
    assert total == pytest.approx(expected, rel=1e-9, abs=1e-7)


@given(with_scipy, st.floats(0.01, 0.99))
def test_summaries_agree_with_scipy(pair, p):
    belief, frozen = pair
    x = frozen.ppf(p)
    assert (belief.mean, belief.variance) == pytest.approx((frozen.mean(), frozen.var()))
    assert belief.interval(p) == pytest.approx(frozen.interval(p), rel=1e-9, abs=1e-12)
    assert belief.median == pytest.approx(frozen.median(), rel=1e-9, abs=1e-12)
    assert (belief.cdf(x), belief.pdf(x)) == pytest.approx((frozen.cdf(x), frozen.pdf(x)))
    assert belief.to_scipy().cdf(x) == frozen.cdf(x)
    assert eval(repr(belief)) == belief


@given(with_scipy, st.floats(0.05, 0.99))
def test_hdi_holds_its_mass_and_is_shortest(pair, mass):
    belief, frozen = pair
    pieces = belief.hdi(mass)
    held = sum(frozen.cdf(high) - frozen.cdf(low) for low, high in pieces)
    assert held == pytest.approx(mass, abs=1e-6)
    starts = np.linspace(0, 1 - mass, 200)
    shortest = np.nanmin(frozen.ppf(starts + mass) - frozen.ppf(starts))
    assert sum(high - low for low, high in pieces) <= shortest + 1e-9


@given(shapes, shapes)
def test_extreme_shapes_have_ordered_answers(a, b):
    belief = Beta(a, b)
    ends = [end for piece in belief.hdi(0.9) for end in piece]
    assert [0, *ends, 1] == sorted([0, *ends, 1])
    assert all(0 <= mode <= 1 for mode in belief.modes)


@given(st.floats(0, 9), st.floats(0, 9))
def test_sampled_curves_hold_the_mass(p, q):
    belief = Beta(10**p, 10**q)
    for low, high in [(0, 1), extent(belief)]:
        points = sample(belief, low, high)
        area = sum((x1 - x0) * (y0 + y1) / 2 for (x0, y0), (x1, y1) in pairwise(points))
        assert area == pytest.approx(1, abs=0.02)


@given(st.floats(0.5, 1e4), st.floats(0.5, 1e4))
def test_from_quantiles_finds_the_prior(a, b):
    frozen = stats.beta(a, b)
    fit = Beta.from_quantiles({0.9: frozen.ppf(0.9), 0.25: frozen.ppf(0.25)})
    assert (fit.a, fit.b) == pytest.approx((a, b), rel=1e-5)
    fit = Normal.from_quantiles({p: stats.norm(a, b).ppf(p) for p in (0.1, 0.6)})
    assert (fit.mean, fit.sd) == pytest.approx((a, b))


@given(
    st.dictionaries(st.fractions(0, 1, max_denominator=20), st.integers(1, 9), min_size=1), flips
)
def test_logarithms_agree_with_fractions(weights, data):
    weights[Fraction(1, 2)] = 1
    products = {t: w * t**data.heads * (1 - t) ** data.tails for t, w in weights.items()}
    expected = [product / sum(products.values()) for product in products.values()]
    assert list(Discrete(weights).update(data).values()) == expected
    floats = Discrete({float(theta): weight for theta, weight in weights.items()})
    assert list(floats.update(data).values()) == pytest.approx(expected, rel=1e-11, abs=0)


def test_fractions_give_way_to_logarithms():
    box = Discrete({Fraction(1, 2): 1, Fraction(3, 5): 1})
    assert box.update(Flips(heads=10**9))[Fraction(3, 5)] == 1


def test_a_huge_likelihood_leaves_the_priors_digits():
    data = Measurements([0], sd=1e-9)
    assert Discrete({-1: 1, 1: 3}).update(data)[-1] == pytest.approx(0.25, rel=1e-12)


def test_discrete_summaries():
    die = Discrete(dict.fromkeys(range(1, 7), Fraction(1)))
    assert (die.mean, die.variance, die.median) == (Fraction(7, 2), Fraction(35, 12), 3)
    assert (die.quantile(0), die.quantile(5 / 6), die.quantile(1)) == (1, 5, 6)
    assert die.cdf(2) == pytest.approx(1 / 3)
    assert math.exp(die.log_between(2, 4)) == pytest.approx(1 / 2)
    assert Discrete({1: 4, 2: 4, 3: 1, 4: 5}).hdi(0.9) == [(1, 2), (4, 4)]
    assert Discrete({"a": 2, "b": 2, "c": 1}).modes == ["a", "b"]
    assert Discrete({1: 1e308, 2: 1e308})[1] == 0.5


def test_table_prints_its_sums_and_escapes_names():
    lines = str(Discrete({0.5: 3, 0.6: 1, 0.9: 1}).table(Flips("T"))).splitlines()
    assert lines[1].split() == ["0.5", "0.6", "0.5", "0.3", "0.75"]
    assert lines[-1].split() == ["sum", "1", "0.4", "1"]
    assert "8.71e-603" in str(Discrete({0.5: 1}).table(Flips(tails=2000)))
    assert "<b>" not in Discrete({"<b>": 1}).table(Likelihoods({"<b>": 1}))._repr_html_()


@pytest.mark.parametrize("n", range(1, 11))
def test_joint_of_flips_has_binomial_marginals(n):
    joint = Joint.of_flips(n)
    assert dict(joint.x) == {k: Fraction(math.comb(n, k), 2**n) for k in range(n + 1)}
    assert dict(joint.y) == {k: Fraction(math.comb(n - 1, k), 2 ** (n - 1)) for k in range(n)}
    assert all(joint.given(x=x)[y] * joint.x[x] == p for (x, y), p in joint.items())


def test_a_summary_updates_like_its_values():
    data = Measurements([3.1, 7.9, 7.0], sd=2)
    summary = Measurements.from_summary(n=3, mean=6, sd=2, spread=np.std(data.values, ddof=1))
    assert Normal(5, 1).log_evidence(summary) == pytest.approx(Normal(5, 1).log_evidence(data))
    mean_alone = Normal(5, 1).log_evidence(Measurements.from_summary(n=3, mean=6, sd=2))
    assert mean_alone == pytest.approx(stats.norm(5, math.sqrt(1 + 4 / 3)).logpdf(6))


@pytest.mark.parametrize(
    "call, cause",
    [
        ("Beta(1, 1).update(Measurements([1], sd=1))", "use Normal, NormalInvChi2"),
        ("Beta('1', 1)", "a must be a finite number"),
        ("Beta(1, 1).interval(95)", "such as 0.95"),
        ("Beta.from_quantiles({0.2: 0.6, 0.8: 0.3})", "larger probability"),
        ("Normal(0, 1).update(Measurements([1]))", "sd="),
        ("Measurements([1, math.nan], sd=1)", r"values\[1\]"),
        ("Measurements('1 2', sd=1)", "read_numbers"),
        ("Flips('HTX')", "Flip 3 is “X”"),
        ("Flips(heads=1.5)", "whole number"),
        ("Flips({'H': 3})", "heads="),
        ("Measurements(np.ones((2, 2)))", "list of numbers"),
        ("Normal(0, 1).cdf('1')", "finite number"),
        ("Counts(exposure=5)", "total"),
        ("Flips(3)", "heads="),
        ("Discrete({})", "above zero"),
        ("Discrete({2: 1}).update(Flips('H'))", "θ must be between 0 and 1"),
        ("Discrete({0.5: 1}).update('H')", "Wrap"),
        ("Discrete({'a': 1}).mean", "numbers"),
        ("Discrete({'a': 1}).update(Likelihoods({'b': 1}))", "“a”"),
        ("Joint({(0, 0): 1}).given(x=1)", "probability 0"),
    ],
)
def test_errors_name_their_cause(call, cause):
    with pytest.raises(BayesError, match=cause):
        eval(call)


def test_beliefs_are_immutable():
    with pytest.raises(AttributeError):
        Beta(1, 1).a = 2
