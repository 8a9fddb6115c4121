"""Seeded draws, against SciPy's distributions."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

from bayes_py import (
    BayesError,
    Beta,
    Difference,
    Dirichlet,
    Discrete,
    Gamma,
    Joint,
    Normal,
    NormalInvChi2,
    StudentT,
)

N = 4000
SCALARS = [
    *(Beta(a, b) for a, b in [(2, 5), (0.05, 0.4), (1e9, 3e9)]),
    *(Gamma(shape, 3) for shape in (0.02, 1, 7.5, 1e11)),
    *(StudentT(nu, 4, 2) for nu in (0.5, 3, 1e6)),
    Normal(-3, 0.1),
]


def follows(draws, frozen):
    return stats.kstest(draws, frozen.cdf).pvalue > 0.001


@pytest.mark.parametrize("belief", SCALARS, ids=repr)
def test_draws_follow_their_belief_and_their_seed(belief):
    draws = belief.draws(N, seed=1)
    assert follows(draws, belief.to_scipy())
    assert draws[:5] == belief.draws(5, seed=1) != belief.draws(5, seed=2)


def test_draws_of_several_numbers():
    assert follows(Difference(Beta(1, 1), Beta(1, 1)).draws(N, 1), stats.triang(0.5, -1, 2))
    shares = Dirichlet({"a": 0.5, "b": 2, "c": 4}).draws(N, 1)
    assert follows([share["b"] for share in shares], stats.beta(2, 4.5))
    means, variances = np.array(NormalInvChi2(5, 2, 6, 3).draws(N, 1)).T
    assert follows(means, stats.t(6, 5, 1.5**0.5))
    assert follows(variances, stats.invgamma(3, scale=9))


@pytest.mark.parametrize("belief", [Discrete({"a": 1, "b": 0, "c": 3, "d": 0}), Joint.of_flips(3)])
def test_discrete_draws(belief):
    counts = Counter(belief.draws(N, seed=1))
    assert set(counts) == {name for name, p in belief.items() if p}
    expected = [N * float(belief[name]) for name in counts]
    assert stats.chisquare(list(counts.values()), expected).pvalue > 0.001


def test_an_improper_belief_has_no_draws():
    with pytest.raises(BayesError, match="proper"):
        NormalInvChi2.reference().draws(1)


def test_a_belief_moves_onto_the_nearest_points():
    box = Discrete.nearest(Beta(2, 3), [0.9, 0.1, 0.5])
    assert [box[x] for x in (0.1, 0.5, 0.9)] == pytest.approx(
        np.diff(stats.beta(2, 3).cdf([0, 0.3, 0.7, 1]))
    )
