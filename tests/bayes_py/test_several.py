"""Models that are sampled, against closed forms, dense grids and simulation."""

import json
import math
from pathlib import Path

import arviz
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy import special, stats

from bayes_py import BayesError, Model
from bayes_py.models.families import FAMILIES
from bayes_py.models.sampled.sample import law
from bayes_py.models.sampled.trends import trend
from bayes_py.models.sampled.unpooled import own_estimates
from bayes_py.models.sampled.values import Values
from bayes_py.montecarlo.drawn import in_order
from bayes_site.state.fields.model_text import SAMPLE_LINES
from tests.bayes_py.test_models import model
from tests.checks import calibration

SEVERAL = list(map(json.loads, Path(__file__).with_name("several_models.jsonl").open()))
YEARS = np.arange(1952, 2014)
WARMTH = np.random.default_rng(1).normal(9 + (YEARS - 1980) / 50)
SCHOOLS = SEVERAL[-2]["data"]
POOLED = "; effect[school] ~ Normal(mu, tau); y ~ Normal(effect[school], error)"
EIGHT = "mu ~ Normal(0, 5); tau ~ HalfCauchy(5)" + POOLED
VAGUE = "m ~ Flat(); s ~ Density(1 / s, 0, inf); y ~ Normal(m, s); "


def agrees(estimate, expected):
    """Within its own stated error."""
    return abs(estimate - expected) <= 4.5 * estimate.error


@pytest.mark.parametrize("case", SEVERAL, ids=lambda case: case["model"][:30])
def test_exercises(case):
    solved = Model(case["model"], case["data"])
    for question, (expected, within) in case["answers"].items():
        assert solved.ask(question) == approx(expected, abs=within)


@pytest.mark.parametrize("unit", [1, 1e-12, 1e12])
def test_raw_years_in_any_units(unit):
    text = "a ~ Flat(); b ~ Flat(); s ~ Density(1 / s, 0, inf); y ~ Normal(a + b * year, s)"
    line, fit = model(text, {"year": YEARS, "y": WARMTH * unit}), stats.linregress(YEARS, WARMTH)
    for name, centre, scale in (
        ("b", fit.slope, fit.stderr),
        ("a", fit.intercept, fit.intercept_stderr),
    ):
        exact = stats.t(60, centre * unit, scale * unit)
        assert line[name].mean == approx(exact.mean(), abs=0.02 * exact.std())
        assert agrees(line[name].sd, exact.std()) and agrees(
            line[name].quantile(0.1), exact.ppf(0.1)
        )


GRID = np.linspace(-12, 12, 1201)[:, None], np.linspace(1e-3, 12, 1200)
SAMPLE = [1.0, 2.0, 4.0, 2.0, 3.0, 6.0]
LINES = {
    "y ~ StudentT(3, a, b)": lambda a, b, y: stats.t.logpdf(y, 3, a, b),
    "y ~ Normal(a, variance=b)": lambda a, b, y: stats.norm.logpdf(y, a, b**0.5),
    "y ~ NegativeBinomial(r=b, mean=exp(a))": lambda a, b, y: stats.nbinom.logpmf(
        y, b, b / (b + np.exp(a))
    ),
    "y ~ Truncated(Normal(a, b), 0.5, inf)": lambda a, b, y: (
        stats.norm.logpdf(y, a, b) - stats.norm.logsf(0.5, a, b)
    ),
    "y ~ Mixture(1, Normal(a, 1), 3, Normal(b, 1))": lambda a, b, y: np.log(
        stats.norm.pdf(y, a) / 4 + 3 * stats.norm.pdf(y, b) / 4
    ),
    "y ~ Weibull(b, exp(a)); w ~ Weibull(b, exp(a)); given w > [5, 5]": lambda a, b, y: (
        stats.weibull_min.logpdf(y, b, 0, np.exp(a)) - (5 / np.exp(a)) ** b / 3
    ),
}


@settings(max_examples=12)
@given(st.sampled_from(list(LINES)), st.integers(-2, 2), st.integers(2, 4))
def test_random_models_against_a_grid(line, centre, shape):
    solved = model(f"a ~ Normal({centre}, 2); b ~ Gamma({shape}, 2); {line}", {"y": SAMPLE})
    a, b = (x[::4] for x in GRID)
    logs = stats.norm.logpdf(a, centre, 2) + stats.gamma.logpdf(b, shape, scale=0.5)
    weights = np.exp(logs + sum(LINES[line](a, b, y) for y in SAMPLE))
    for name, x in ("a", a), ("b", b):
        mean, square = ((weights * x**k).sum() / weights.sum() for k in (1, 2))
        assert solved[name].mean == approx(mean, abs=0.02 * (square - mean**2) ** 0.5)
    assert solved.ask("evidence") == approx(weights.sum() * 0.08 * 0.04, rel=0.02)


@pytest.mark.parametrize("line", SAMPLE_LINES.values())
def test_each_density_for_arrays_matches_its_twin(line):
    [variable] = Model(line).program.variables.values()
    one, many = variable.recipe.make({}), law(variable)
    xs = np.arange(-2.0, 12) if variable.is_discrete else np.linspace(-0.95, 3.05, 21)
    with np.errstate(all="ignore"):
        logs = np.fmax(many.log_density(Values(xs), {}), -np.inf)
    assert np.exp(logs).ravel() == approx(
        [math.exp(one.log_density(x)) for x in xs.tolist()], rel=1e-8
    )
    if many.can_draw:
        draws = np.sort(many.draw(np.random.default_rng(1), (4000,), {}))
        for x in draws[[400, 2000, 3600]].tolist():
            assert (draws <= x).mean() == approx(math.exp(one.log_between(-math.inf, x)), abs=0.03)
    assert set(FAMILIES) <= set(SAMPLE_LINES)


def test_groups_against_the_sum_over_their_spread():
    y, error = np.array(SCHOOLS["y"]), np.array(SCHOOLS["error"])
    mu, tau = np.linspace(-25, 30, 400)[:, None, None], np.linspace(0.025, 80, 1600)[:, None]
    prior = stats.norm.pdf(mu, 0, 5) * stats.halfcauchy.pdf(tau, 0, 5)
    weights = prior * stats.norm.pdf(y, mu, np.hypot(tau, error)).prod(2, keepdims=True)
    effects = (y * tau**2 + mu * error**2) / (tau**2 + error**2)
    schools = model(EIGHT + "; odds[school] = exp(effect[school] / 10)", SCHOOLS)
    for name, mean in zip("ABCDEFGH", (weights * effects).sum((0, 1)) / weights.sum(), strict=True):
        assert agrees(schools.ask(f"mean(effect[{name}])"), mean)
    assert agrees(schools.ask("evidence"), weights.sum() * 55 / 399 * 0.05)
    assert schools.ask('median(odds["C"])') == approx(math.exp(schools['effect["C"]'].median / 10))
    assert agrees(schools.ask("prior(P(tau < 5))"), 0.5)
    assert own_estimates(
        schools.posterior.sampled.sample, schools.program.variables["effect"]
    ) == approx(y, abs=0.05)
    data = schools.to_arviz()
    assert list(data.posterior["effect"].school) == SCHOOLS["school"]
    assert arviz.ess(data).to_array().min() > 1000 and arviz.rhat(data).to_array().max() < 1.02
    assert list(schools.draws(5, seed=1))[:3] == ["mu", "tau", 'effect["A"]']


def test_fifty_unknowns_and_ten_thousand_rows():
    rng = np.random.default_rng(2)
    group, x = rng.integers(0, 46, 10_000), rng.normal(2000, 10, 10_000)
    y = rng.normal(rng.normal(0, 30, 46)[group] + x / 10, 2)
    text = "m ~ Flat(); t ~ HalfCauchy(5); b ~ Flat(); s ~ Exponential(1); a[g] ~ Normal(m, t); "
    solved = model(text + "y ~ Normal(a[g] + b * x, s)", {"g": group, "x": x, "y": y})
    table = np.column_stack(
        [x, np.eye(46)[group]]
    )  # with so much data, pooling does next to nothing
    assert solved["b"].mean == approx(np.linalg.lstsq(table, y)[0][0], abs=0.15 * solved["b"].sd)
    assert solved["b"].sd == approx(2 / 10 / 100, rel=0.08)
    assert solved.posterior.sampled.sample.fit().effective.min() > 1000


def test_one_unknown_with_too_many_rows_to_be_exact():
    km = np.linspace(1, 2, 5000)
    faults = np.random.default_rng(3).poisson(km)
    rate = model("r ~ Gamma(1, 1); y ~ Poisson(r * km)", {"km": km, "y": faults})["r"]
    assert agrees(rate.mean, (1 + faults.sum()) / (1 + km.sum()))


def test_a_change_point_among_named_choices():
    y, x = np.array([9, 12, 8, 3, 1, 2, 0, 2]), np.arange(8)

    def log_total(part):
        return special.gammaln(1 + part.sum()) - (1 + part.sum()) * math.log(0.2 + len(part))

    logs = [log_total(y[:c]) + log_total(y[c:]) for c in (2, 3, 4)]
    text = """h ~ Discrete(["early", "middle", "late"]); a ~ Exponential(0.2); b ~ Exponential(0.2)
        y ~ Poisson(if(x < {"early": 2, "middle": 3, "late": 4}[h], a, b))"""
    solved = model(text, {"x": x, "y": y})
    assert list(solved["h"].values()) == approx(special.softmax(logs), abs=0.005)


def test_questions_carry_their_errors():
    solved, exact = (
        model(VAGUE + "y = 1, 2, 3, 4, 5, 6; next ~ Normal(m, s)"),
        stats.t(5, 3.5, (3.5 / 6) ** 0.5),
    )
    assert agrees(solved.ask("odds(m > 3)"), exact.sf(3) / exact.cdf(3))
    assert agrees(solved.ask("1 - P(m > 3)"), exact.cdf(3))
    assert agrees(solved.ask("mean(m | m > 4)"), exact.expect(lb=4, conditional=True))
    assert agrees(solved.ask("P(next > 7)"), stats.t.sf(7, 5, 3.5, (3.5 * 7 / 6) ** 0.5))
    assert (
        agrees(solved.ask("mode(m)"), 3.5)
        and solved.ask("best(d, 0..7 by 0.5, -abs(d - m))") == 3.5
    )
    assert all(map(agrees, solved.ask("hdi(m, 90%)")[0], exact.interval(0.9)))
    mean = solved.ask("mean(m)")
    assert 0 < mean.error < 0.005 * exact.std()
    assert repr(mean) == f"{mean:.3f} ± {mean.error:.3f}" and str(mean) == f"{mean:.3f}"
    assert float(mean) == model(solved.text).ask("mean(m)")  # the same text, in another order


def test_both_humps_of_a_mixture_are_found():
    y = np.random.default_rng(4).normal([-2] * 30 + [3] * 20)
    text = "w ~ Beta(2, 2); a ~ Normal(0, 9); b ~ Normal(0, 9); "
    solved = model(text + "y ~ Mixture(w, Normal(a, 1), 1 - w, Normal(b, 1))", {"y": y})
    assert solved.ask("P(a < b)") == approx(0.5, abs=0.01) and len(solved.ask("hdi(a, 90%)")) == 2


def test_a_line_s_band_is_that_of_least_squares():
    text = "a ~ Flat(); b ~ Flat(); x = year - 1980; y ~ Normal(a + b * x, 1)"
    solved = model(text, {"year": YEARS, "y": WARMTH})
    found = trend(solved.solved().sampled.sample, solved.program.variables["y"], "year", 0.9)
    places = np.array(found.places)
    centre = np.polyval(np.polyfit(YEARS, WARMTH, 1), places)
    variance = (1 + (places - YEARS.mean()) ** 2 / YEARS.var()) / len(YEARS)
    assert found.centres[2] == approx(centre + 1.645 * variance**0.5, abs=0.04)
    assert found.outcomes[0] == approx(centre - 1.645 * (1 + variance) ** 0.5, abs=0.2)


@pytest.mark.parametrize("kind", calibration.KINDS[::3])
def test_intervals_cover_as_often_as_they_say(kind):
    ranks = np.array([list(calibration.ranks(kind, seed).values()) for seed in range(25)])
    assert ((ranks > 0.05) & (ranks < 0.95)).mean() == approx(0.9, abs=0.08)
    assert stats.kstest(ranks.ravel(), "uniform").pvalue > 0.01


@pytest.mark.parametrize(
    "kind, seed", [(calibration.change_point, 30), (calibration.normal_groups, 109)]
)
def test_rare_states_and_far_groups_settle(kind, seed):
    assert all(0 < rank < 1 for rank in calibration.ranks(kind, seed).values())


FLAT = "a ~ Flat(); b ~ Flat(); "


@pytest.mark.parametrize(
    "text, question, cause",
    [
        (VAGUE + "y = 4", "median(m)", "improper"),
        (VAGUE + "y = 1, 3", "mean(m)", "does not exist"),
        (VAGUE + "y = 1, 2, 4", "sd(m)", "does not exist"),
        (VAGUE + "y = 1, 2, 4, 3", "evidence", "improper prior"),
        (VAGUE + "y = -1, 2, 4, 3", "mean(s / m)", "does not exist"),
        (VAGUE + "y = -1, 2, 4, 3", "P(sqrt(m) > 1)", "no value"),
        (VAGUE + "y = 1, 2, 4, 3", "odds(s < 0.01)", "too few draws"),
        ("m ~ Flat(); s ~ Flat(0, inf); y ~ Normal(m, s); y = 1, 3", "median(m)", "hold “s” in"),
        (
            "m ~ Normal(0, 9); s ~ HalfNormal(1); y ~ Normal(m, s); y = 5, 5, 5",
            "median(m)",
            "piles up|settle",
        ),
        (FLAT + "y ~ Normal(a + b, 1); y = 1, 3", "median(a)", "cannot tell"),
        (
            FLAT + "y ~ Bernoulli(logistic(a + b * x)); x = 1, 2, 3; y = 0, 0, 1",
            "median(a)",
            "improper",
        ),
        (
            FLAT + "y ~ Poisson(exp(a + b * x)); x = 0, 0, 1; y = 2, 3, 0",
            "median(a)",
            "hold “b” in",
        ),
        (FLAT + "y ~ Normal(a + b * x, 1); x = 0, 0; y = 2, 3", "median(a)", "hold “b” in"),
        ("mu ~ Flat(); tau ~ Density(1 / tau, 0, inf)" + POOLED, "median(mu)", "hold “tau” in"),
        (
            "a ~ Flat(0, inf); b ~ Flat(0, inf); g = 1, 2, 3; p[g] ~ Beta(a, b); "
            "y ~ Binomial(20, p[g]); y = 1, 9, 15",
            "median(a)",
            "improper",
        ),
        (EIGHT, "mean(effect)", 'Write effect.school. or effect."A".'),
        (EIGHT, 'mean(effect["a"])', "Did you mean “A”"),
        (EIGHT.replace("effect[school] ~", "effect[schol] ~"), "mean(mu)", "Did you mean “school”"),
        (EIGHT.replace("y ~", "y[school] ~"), "mean(mu)", "Leave out the index"),
        (
            "g = 1, 1, 2; x = 1, 2, 3; a[g] ~ Normal(x, 1)",
            "mean(a[1])",
            "one value for all the rows",
        ),
        (
            "a ~ Normal(0, 1); t ~ HalfNormal(1); g = 1, 2; b[g] ~ Normal(a, t); y ~ Binomial(5, "
            "logistic(b[g])); y = 2, 7",
            "mean(a)",
            "y = 7",
        ),
        (f"g = {list(range(200))}; a[g] ~ Normal(0, 1)", "mean(a[1])", "200 unknowns.*Export"),
    ],
    ids=lambda text: text[-30:],
)
def test_refusals(text, question, cause):
    with pytest.raises(BayesError, match=cause):
        model(text, SCHOOLS if "school" in text else None).ask(question)


COAGULATION = {  # Gelman and others, Bayesian Data Analysis, table 11.2
    "diet": list("AAAABBBBBBCCCCCCDDDDDDDD"),
    "y": [
        62,
        60,
        63,
        59,
        63,
        67,
        71,
        64,
        65,
        66,
        68,
        66,
        71,
        67,
        68,
        68,
        56,
        62,
        60,
        61,
        63,
        64,
        63,
        59,
    ],
}


def test_few_groups_keep_the_long_tail_of_their_spread():
    text = "mu ~ Flat(); tau ~ Uniform(0, 100); s ~ Density(1 / s, 0, inf); "
    text += "th[diet] ~ Normal(mu, tau); y ~ Normal(th[diet], s)"
    model = Model(text.replace("; ", "\n"), COAGULATION)
    for question, by_grid in [("mean(tau)", 7.14), ("quantile(tau, 0.975)", 26.0)]:
        answer = model.ask(question)
        assert abs(answer - by_grid) < 3.5 * answer.error


@pytest.mark.parametrize(
    "lines, words",
    [
        ("y ~ Normal(a + b * (diet = 'a'), 1)", "Did you mean “A”"),
        ("y ~ Normal(a + b * diet, 1)", 'Write (diet = "A")'),
        ("y ~ Normal(a + b * (x - mean(x)), 1); x = 1, 2", "Write its value as a number"),
        ("log(y) ~ Normal(a, b)", "starts with a plain name"),
        ("y ~ Normal(a + temp.summer, b)", "backticks"),
        ("z ~ Normal(a, b); z = '2.1', '?', '6.2'", "“?”, in “z”"),
        ("c[diet] ~ Flat(); y ~ Normal(a + c[diet], b)", "from “"),
    ],
)
def test_a_slip_in_a_regression_is_named(lines, words):
    with pytest.raises(BayesError) as refusal:
        Model(f"a ~ Flat(); b ~ HalfNormal(9); {lines}".replace("; ", "\n"), COAGULATION).ask(
            "mean(a)"
        )
    assert words in str(refusal.value) and "“c” from “c”" not in str(refusal.value)


@pytest.mark.parametrize("values", [[3.0] * 5, [1e308, -1e308, 0, 2], [1, 1e12, 0.5, 0.7, 0.6]])
def test_the_quick_sort_is_a_sort(values):
    assert in_order(np.array(values)).tolist() == sorted(values)
