"""Arguments at the edge of what a call expects get the right answer, or a message."""

import math
import pickle
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import bayes_py
from bayes_py import BayesError, Beta, Counts, Dirichlet, Discrete, Gamma, StudentT, Tallies


def test_a_range_of_fractions_includes_its_ends():
    belief = Discrete({F(k, 6): 1 for k in (1, 2, 3, 4, 5)})
    assert math.exp(belief.log_between(F(1, 3), F(2, 3))) == approx(3 / 5)


@pytest.mark.parametrize("points", [np.logspace(-2, 2, 200), np.linspace(0, 5, 99)[::-1] ** 2])
def test_uneven_points_stand_for_their_widths(points):
    grid = Discrete.grid(Gamma(2, 1), points)
    assert (grid.mean, grid.sd) == approx((2, math.sqrt(2)), rel=0.002)


def test_even_points_tie_and_whole_ones_stay_whole():
    assert len(Discrete.grid(Beta(1, 1), np.linspace(0, 1, 20_001)).modes) == 20_001
    for points in (range(3, 40), np.arange(3, 40)):
        prior = Discrete.grid(stats.poisson(3), points)
        posterior = prior.update(lambda n: math.log(math.comb(n, 3)) - n * math.log(2))
        assert posterior.mean == approx(4.5)
    assert list(Discrete.grid(Beta(2, 2), [F(1, 3), F(2, 3)])) == [F(1, 3), F(2, 3)]


def test_each_count_has_its_own_exposure():
    counts, exposures = np.array([3, 9, 0]), pd.Series([120, 410, 70])
    data = Counts(counts, exposure=exposures)
    assert Gamma(2, 1).update(data) == Gamma(14, 601)
    assert data.log_likelihood(0.02) == approx(stats.poisson.logpmf(counts, 0.02 * exposures).sum())
    assert Gamma(2, 1).update(data.part(0, 1)) == Gamma(5, 121)
    assert eval(repr(data)).log_peak == data.log_peak


@pytest.mark.parametrize("belief", [Beta(2, 3), Gamma(2, 3), StudentT(4, 0, 1)])
def test_arrays_and_lists_go_in_and_come_out(belief):
    xs, frozen = np.array([[0.1, 0.5], [0.7, 0.9]]), belief.to_scipy()
    pairs = {"pdf": "pdf", "log_pdf": "logpdf", "cdf": "cdf", "sf": "sf", "quantile": "ppf"}
    for ours, theirs in pairs.items():
        assert getattr(belief, ours)(xs) == approx(getattr(frozen, theirs)(xs))
    assert belief.cdf(x=[0.5]) == [belief.cdf(np.float64(0.5))]
    assert Discrete(dict.fromkeys(range(1, 11), 1)).quantile([0.25, 0.75]) == [3, 8]


def test_a_name_that_a_series_repeats_keeps_both_values():
    series = pd.Series([3, 4, 5], index=["a", "b", "a"])
    assert Tallies(series).counts == Dirichlet(series).weights == {"a": 8, "b": 4}


def test_a_belief_and_its_data_cannot_be_written_to():
    belief, tallies = Discrete({1: 1, 2: 3}), Tallies({"a": 1})
    with pytest.raises(TypeError):
        belief.logs[1] = 0.0
    tallies.counts["a"] = 9
    assert tallies == Tallies({"a": 1})
    assert pickle.loads(pickle.dumps(belief)) == belief


@pytest.mark.parametrize(
    "call",
    [
        "Waits(total=50)",
        "Counts([1, 2], exposure=[1, 2, 3])",
        "Counts([1, 2], exposure=[1, 0])",
        "Likelihoods(pd.Series([0.1, 0.2], index=['a', 'a']))",
        "Discrete({1: 1}).log_between(nan, 2)",
        "Discrete({800: 1}).update(math.exp)",
        "Beta(2, 2).pdf([0.5, 'x'])",
        "predict_measurement(Discrete({-5: 1, 5: 1}), 1)",
        "predict_measurement(Normal(0, 1), -1)",
        "predict_count(Gamma(2, 1), nan, 0.95)",
        "predict_count(Gamma(2, 1), -1, 0.95)",
        "predict_count(Beta(2, 1), 1, 0.95)",
        "predict_wait(Normal(2, 1), 0.5)",
        "predict_heads(Dirichlet({0: 1, 1: 1}), 3)",
    ],
)
def test_what_has_no_answer_is_refused(call):
    with pytest.raises(BayesError):
        eval(call, {**vars(bayes_py), "nan": math.nan, "pd": pd, "math": math})
