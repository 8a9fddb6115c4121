import math
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from bayes_py import (
    BayesError,
    Beta,
    Counts,
    Discrete,
    Flips,
    Gamma,
    Measurements,
    Normal,
    metropolis,
)
from bayes_py.inference.chains import Chain, noise
from bayes_py.inference.sampling import Posterior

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


def moves(prior, data, start, step_size):
    chain = Chain(Posterior(prior, data).log_density, start, step_size)
    chain.extend(next(noise(3, 200)))
    return map(chain.move, range(200))


def test_proposals_outside_the_support_are_rejected_not_redrawn():
    run = metropolis(Beta(1, 11), Flips(), steps=20_000, seed=2, step_size=0.1)
    assert run.mean == pytest.approx(1 / 12, abs=0.003)  # redrawing gives 0.098
    outside = [move for move in moves(Beta(1, 11), Flips(), 0.05, 0.1) if move.proposal < 0]
    assert outside
    assert not any(move.accepted for move in outside)


def test_moves_follow_the_rule():
    exact = stats.beta(500, 504)
    for move in moves(Beta(2, 2), FLIPS, 0.5, 0.04):
        ratio = exact.pdf(move.proposal) / exact.pdf(move.current)
        assert math.exp(move.log_ratio) == pytest.approx(ratio)
        assert move.accepted == (move.uniform < ratio)


@pytest.mark.parametrize(
    "steps, step_size, tolerance",
    [(1001, 0.04, 1e-6), (20, 0.04, 1e-6), (800, 0.001, 1e-6), (20_000, 0.001, 0.1)],
)
def test_diagnostics_agree_with_arviz(steps, step_size, tolerance):
    run = metropolis(Beta(2, 2), FLIPS, steps=steps, seed=4, step_size=step_size)
    draws = np.reshape(run.draws, (4, steps))
    assert run.r_hat == pytest.approx(arviz.rhat(draws, method="split"))
    assert run.ess == pytest.approx(arviz.ess(draws, method="mean"), rel=tolerance)


def test_a_longer_run_begins_the_same():
    short, long = (metropolis(Beta(2, 2), FLIPS, steps=n, seed=5) for n in (7, 5000))
    assert short.draws[7:14] == long.draws[5000:5007]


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


def bump(centre, sd):
    return lambda x: math.exp(-(((x - centre) / sd) ** 2) / 2) / sd


def nothing(x):
    return 0.0


def by_quadrature(log_f, low, high):
    x = np.linspace(low, high, 2001)
    weights = np.exp(log_f(x) - log_f(x).max())
    mean = np.average(x, weights=weights)
    return mean, math.sqrt(np.average((x - mean) ** 2, weights=weights))


def of_humps(*humps):
    """The mean and sd of a mixture of normals, each as (weight, centre, sd)."""
    weights, centres, sds = np.array(humps).T
    mean = np.average(centres, weights=weights)
    return mean, math.sqrt(np.average((centres - mean) ** 2 + sds**2, weights=weights))


def of(frozen):
    return frozen.mean(), frozen.std()


def dispersion(r):
    """Its terms cancel, so far out it is rounding noise."""
    counts = [0, 1, 9, 2, 14, 0, 3, 7] * 5
    return sum(
        math.lgamma(r + y) - math.lgamma(r) + r * math.log(r / (r + 4.5)) - y * math.log(r + 4.5)
        for y in counts
    )


HARD = {
    "a vague inverse gamma": (
        stats.invgamma(0.01, scale=0.01),
        lambda v: -10 * math.log(v) - 40 / v,
        of(stats.invgamma(10.01, scale=40.01)),
    ),
    "a vague gamma": (
        Gamma(0.001, 0.001),
        Counts([3, 5, 2]),
        of(stats.gamma(10.001, scale=1 / 3.001)),
    ),
    "a log link": (
        Normal(0, 1000),
        lambda t: 10 * t - 3 * math.exp(t),
        by_quadrature(lambda t: 10 * t - 3 * np.exp(t), -3, 4),
    ),
    "NaN outside its range": (
        Normal(0.5, 0.2),
        lambda t: stats.binom.logpmf(3, 12, t),
        (0.3400192758153012, 0.10940363213035033),
    ),
    "tiny": (lambda x: 1, lambda x: -(((x - 1.6e-19) / 1e-21) ** 2) / 2, (1.6e-19, 1e-21)),
    "huge": (lambda x: 1, lambda x: -(((x + 6e23) / 1e19) ** 2) / 2, (-6e23, 1e19)),
    "far from the prior": (Normal(0, 1e9), lambda x: -((x - 3e7) ** 2) * 50, (3e7, 0.1)),
    "a range": (lambda x: 150 < x < 200, Measurements([171, 175], sd=5), (173, 12.5**0.5)),
    "a narrow range": (lambda x: 1990 < x < 2000, nothing, of(stats.uniform(1990, 10))),
    "a tiny range": (lambda x: 1e-30 < x < 3e-30, nothing, of(stats.uniform(1e-30, 2e-30))),
    "unequal humps": (
        lambda x: bump(0.25, 0.02)(x) + bump(0.75, 0.02)(x),
        Flips(heads=6, tails=4),
        (0.6956588814964085, 0.1511106801816238),
    ),
    "a low, wide hump": (
        lambda x: bump(-40, 0.1)(x) + 3 * bump(900, 50)(x) + bump(3, 0.01)(x),
        nothing,
        of_humps((1, -40, 0.1), (3, 900, 50), (1, 3, 0.01)),
    ),
    "humps in the likelihood": (
        Normal(0, 1000),
        lambda x: -((x * x - 49) ** 2) * 50 + math.log(3) * (x > 0),
        of_humps((1, -7, 0.007), (3, 7, 0.007)),
    ),
    "mass nearer to 1 than a float": (Beta(0.02, 0.02), Flips(), of(stats.beta(0.02, 0.02))),
    "a spike at 0": (lambda x: x**-0.5 * (0 < x < 1), nothing, of(stats.beta(0.5, 1))),
    "noise far out": (
        lambda r: (r > 0) / (1 + r * r),
        dispersion,
        by_quadrature(lambda r: np.vectorize(dispersion)(r) - np.log1p(r * r), 0.01, 6),
    ),
}


@pytest.mark.parametrize("name", HARD)
def test_hard_posteriors_need_no_settings(name):
    prior, data, (mean, sd) = HARD[name]
    with warnings.catch_warnings(action="error"):
        run = metropolis(prior, data, steps=4000, seed=1)
    assert run.ess > 1000
    assert (run.mean, run.sd) == pytest.approx((mean, sd), abs=0.07 * sd)


def test_a_spike_keeps_the_mass_that_floats_cannot_reach():
    draws = np.array(metropolis(Gamma(0.001, 0.001), Counts([0]), seed=1).draws)
    assert np.mean(draws < 1e-20) == pytest.approx(stats.gamma(0.001).cdf(1e-20), abs=0.01)


@settings(max_examples=25)
@given(st.floats(-30, 30), st.floats(-6, 0), st.floats(0, 6), st.sampled_from([-1, 1]))
def test_a_peak_is_found_at_any_scale(power, narrowness, vagueness, sign):
    centre = sign * 10**power
    sd, prior = abs(centre) * 10**narrowness, Normal(0, abs(centre) * 10**vagueness)
    exact = prior.update(Measurements([centre], sd=sd))
    run = metropolis(prior, lambda x: -(((x - centre) / sd) ** 2) / 2, steps=2000, seed=1)
    assert (run.mean, run.sd) == pytest.approx((exact.mean, exact.sd), abs=0.1 * exact.sd)


@pytest.mark.parametrize("step_size", [None, 0.003, 0.0005])
def test_the_way_in_from_a_start_is_dropped(step_size):
    options = {"start": 0.9, "step_size": step_size, "seed": 1}
    flips, exact = Flips(heads=30_000, tails=70_000), stats.beta(30_001, 70_001)
    run = metropolis(Beta(1, 1), flips, **options)
    assert (run.mean, run.sd) == pytest.approx(of(exact), abs=0.1 * exact.std())
    if step_size:
        assert metropolis(Beta(1, 1), flips, steps=9, warm_up=False, **options).draws[0] > 0.88


@pytest.mark.parametrize(
    "prior, data, words",
    [
        (lambda x: 1, nothing, "improper"),
        (lambda x: 1 / x, Flips(tails=3), "towards 0"),
        (lambda x: x > 0, lambda x: -math.log1p(x), "towards ∞"),
        (Normal(0, 1000), lambda t: t - math.log(1 + math.exp(t)), "overflows"),
        (Normal(0, 1), lambda t: math.nan, "No value"),
    ],
)
def test_a_posterior_that_cannot_be_sampled_says_why(prior, data, words):
    with pytest.raises(BayesError, match=words):
        metropolis(prior, data, seed=1)
