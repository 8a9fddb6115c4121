import math
import warnings

import numpy as np
import pytest
from scipy import stats

from bayes_py import BayesError, Beta, Discrete, Flips, Measurements, Normal, metropolis

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import arviz

FLIPS = Flips(heads=498, tails=502)


@pytest.mark.parametrize(
    "prior, data, exact",
    [
        (Beta(2, 2), FLIPS, stats.beta(500, 504)),
        (Beta(1, 1), Flips(heads=10**9, tails=10**8), stats.beta(1e9, 1e8)),
        (Beta(0.5, 0.5), Flips(tails=4), stats.beta(0.5, 4.5)),
        (Normal(5, 1), Measurements([3.1, 7.9, 7], sd=2), stats.norm(38 / 7, math.sqrt(4 / 7))),
        (Normal(0, 1), Measurements([2000], sd=1), stats.norm(1000, math.sqrt(0.5))),
        (Normal(-1, 1), Flips(), stats.truncnorm(1, 2, loc=-1)),
    ],
)
def test_draws_find_the_posterior(prior, data, exact):
    run = metropolis(prior, data, steps=5000, seed=1)
    assert run.ess > 300
    assert run.r_hat < 1.02
    assert abs(run.mean - exact.mean()) < 4 * exact.std() / math.sqrt(run.ess)
    assert run.sd == pytest.approx(exact.std(), rel=0.1)


def test_proposals_outside_the_support_are_rejected_not_redrawn():
    run = metropolis(Beta(1, 11), Flips(), steps=20_000, seed=2, step_size=0.1)
    assert run.mean == pytest.approx(1 / 12, abs=0.003)  # redrawing gives 0.098
    outside = [m for m in map(run.chains[0].move, range(200)) if m.proposal < 0]
    assert outside
    assert not any(move.accepted for move in outside)


def test_moves_follow_the_rule():
    exact = stats.beta(500, 504)
    chain = metropolis(Beta(2, 2), FLIPS, steps=100, seed=3).chains[0]
    for move in map(chain.move, range(100)):
        ratio = exact.pdf(move.proposal) / exact.pdf(move.current)
        assert math.exp(move.log_ratio) == pytest.approx(ratio)
        assert move.accepted == (move.uniform < ratio)


@pytest.mark.parametrize(
    "steps, step_size, tolerance",
    [(1001, 0.04, 1e-6), (20, 0.04, 1e-6), (800, 0.001, 1e-6), (20_000, 0.001, 0.1)],
)
def test_diagnostics_agree_with_arviz(steps, step_size, tolerance):
    run = metropolis(Beta(2, 2), FLIPS, steps=steps, seed=4, step_size=step_size)
    draws = np.array([chain.draws for chain in run.chains])
    assert run.r_hat == pytest.approx(arviz.rhat(draws, method="split"))
    assert run.ess == pytest.approx(arviz.ess(draws, method="mean"), rel=tolerance)


def test_a_longer_run_begins_the_same():
    short, long = (metropolis(Beta(2, 2), FLIPS, steps=n, seed=5) for n in (7, 5000))
    assert short.chains[1].draws == long.chains[1].draws[:7]


def test_a_discrete_prior_is_refused():
    with pytest.raises(BayesError, match="density"):
        metropolis(Discrete({0.5: 1}), FLIPS)


def test_chains_that_miss_a_hump_say_so():
    def humps(x):
        return math.exp(-((x - 0.2) ** 2) / 0.0002) + math.exp(-((x - 0.9) ** 2) / 0.0002)

    with pytest.warns(UserWarning, match="disagree"):
        assert (
            metropolis(humps, Flips("HT"), steps=1000, seed=np.int64(1), step_size=0.02).r_hat > 2
        )


def test_a_density_that_underflows_is_refused():
    with pytest.raises(BayesError, match="too small"):
        metropolis(Normal(0, 1).pdf, Measurements([100], sd=1))
