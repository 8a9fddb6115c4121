"""With NumPy, pandas, SciPy and Matplotlib."""

import math

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import stats

from bayes_py import (
    BayesError,
    Beta,
    Counts,
    Dirichlet,
    Discrete,
    Flips,
    Likelihoods,
    Measurements,
    Tallies,
    metropolis,
    plot_update,
)

FLIPS = Flips(heads=3, tails=9)
PRIORS = [Beta(2, 2), stats.beta(2, 2), lambda x: x * (1 - x)]


def log_likelihood(theta):
    return 3 * math.log(theta) + 9 * math.log(1 - theta)


@pytest.mark.parametrize("column", [np.array, pd.Series, lambda xs: pd.Series(xs).convert_dtypes()])
def test_arrays_and_columns(column):
    assert Measurements(column([3.1, 7.9, 7.0])).mean == 6
    assert Counts(column([1, 2, 3])).events == 6
    assert Flips(column([True, False, False])) == Flips(column(["H", "T", "T"])) == Flips("HTT")
    with pytest.raises(BayesError, match=r"values\[1\]"):
        Measurements(column([1.0, math.nan]))


def test_numpy_scalars_and_value_counts():
    tallies = Tallies(pd.Series(list("aab")).value_counts())
    assert Dirichlet({"a": 1, "b": np.int64(1)}).update(tallies)["a"] == Beta(3, 2)
    assert Flips(heads=np.int64(2)).heads == 2


@pytest.mark.parametrize("prior", PRIORS)
@pytest.mark.parametrize("data", [FLIPS, log_likelihood])
def test_any_prior_and_likelihood(prior, data):
    exact = stats.beta(5, 11)
    grid = Discrete.grid(prior, np.linspace(0.001, 0.999, 999)).update(data)
    assert (grid.mean, grid.sd) == pytest.approx((exact.mean(), exact.std()))
    assert grid.to_scipy().mean() == pytest.approx(grid.mean)
    run = metropolis(prior, data, steps=1500, seed=1)
    assert abs(run.mean - exact.mean()) < 4 * exact.std() / math.sqrt(run.ess)


def test_plots():
    ax = plot_update(Beta(2, 2), FLIPS, Figure().subplots())
    for line, (a, b) in zip(ax.lines, [(2, 2), (4, 10), (5, 11)], strict=True):
        assert line.get_ydata() == pytest.approx(stats.beta(a, b).pdf(line.get_xdata()))
    assert list(Discrete({1: 1, 2: 3}).plot(Figure().subplots()).lines[0].get_ydata()) == [
        0.25,
        0.75,
    ]
    ax = plot_update(
        Discrete({"a": 1, "b": 1}), Likelihoods({"a": 0.1, "b": 0.4}), Figure().subplots()
    )
    assert ax.lines[2].get_ydata() == pytest.approx([0.2, 0.8])


def test_notebook_display():
    assert "<td>Beta(3, 9)</td>" in Beta(3, 9)._repr_html_()
    assert "<td>&lt;a&gt;</td><td>0.25</td>" in Discrete({"<a>": 1, "b": 3})._repr_html_()
    assert "<td>a</td><td>0.25</td>" in Dirichlet({"a": 1, "b": 3})._repr_html_()
