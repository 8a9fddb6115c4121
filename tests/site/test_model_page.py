"""The model page, and the other pages' problems as models."""

import html
import math
import re

import pytest
from pytest import approx
from scipy import stats

from bayes_site.course.unknown_spread import UnknownSpread
from bayes_site.pages import all_pages
from bayes_site.state.fields.model_text import SAMPLE_LINES
from bayes_site.text import language
from tests.bayes_py.test_models import KNOWN
from tests.bayes_py.test_models_fuzzed import case
from tests.bayes_py.test_several import SEVERAL
from tests.site.test_pages import NOT_A_NUMBER
from tests.site.visit import everything, visit

OPENABLE = [(page, x) for page in all_pages().values() if page.as_model for x in page.examples]


def values(regions, result):
    found = re.findall(f'data-result="{result}" data-value="(.*?)"', "".join(regions.values()))
    return list(map(float, found))


def flat(x):
    return [y for part in x for y in flat(part)] if isinstance(x, list | tuple) else [x]


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["model"][:30])
def test_exercises(known):
    regions = everything(
        visit("model", {"model": known["model"], "ask": "\n".join(known["answers"])})
    )
    assert values(regions, "answer") == approx(flat(list(known["answers"].values())), rel=1e-6)
    assert "data-fault" not in str(regions) and "<svg" in regions["chart"]


@pytest.mark.parametrize("known", SEVERAL, ids=lambda known: known["model"][:30])
def test_several_unknowns(known):
    columns = known["data"] or {}
    table = "\n".join(
        ",".join(map(str, x)) for x in [columns, *zip(*columns.values(), strict=True)]
    )
    texts = {"model": known["model"], "ask": "\n".join(known["answers"]), "data": table}
    regions = everything(visit("model", texts))
    wanted = [approx(x, abs=within) for xs, within in known["answers"].values() for x in flat(xs)]
    assert values(regions, "answer") == wanted and "<svg" in regions["chart"]
    assert (
        not re.search("data-fault|cannot be drawn", str(regions))
        and "<svg" in regions["fold-joint"]
    )
    assert min(values(regions, "ess"), default=math.inf) >= 1000


def test_a_model_past_the_limits_can_still_be_exported():
    table = "g,y\n" + "".join(f"{i},{i % 7}\n" for i in range(1, 200))
    model = "m ~ Normal(0, 5)\na[g] ~ Normal(m, 1)\ny ~ Normal(a[g], 1)"
    regions = everything(visit("model", {"model": model, "ask": "mean(m)", "data": table}))
    assert "the limit is 120" in regions["field-model"] and not values(regions, "answer")
    assert "pm.Normal" in regions["fold-export"] and "model.stan" in regions["fold-export"]


@pytest.mark.parametrize(
    "model, sizes, means",
    [
        ("p ~ Beta(2, 2)\ny ~ Binomial(10, p)\ny = 3", "0.3", [5 / 14]),
        ("n ~ Discrete([4, 6, 20])\ny ~ Discrete(1..n)\ny = 5", "", [2 / (1 / 6 + 1 / 20)]),
        ("a ~ Normal(0, 1)\nb ~ Normal(0, 1)\ny ~ Normal(a + 2 * b, 1)\ny = 6", "1.5 1", [1, 2]),
    ],
)
def test_metropolis_walks_over_a_model(model, sizes, means):
    regions = everything(visit("metropolis", {"of": "model", "model": model, "sizes": sizes}))
    assert values(regions, "sampled-mean") == approx(means, rel=0.12)
    assert values(regions, "posterior-mean") == approx(means, rel=0.01)


@pytest.mark.parametrize("start", range(0, 200, 50))
def test_mutated_exercises_are_drawn_or_marked(start):
    for text, question in map(case, range(start, start + 50)):
        regions = everything(visit("model", {"model": text, "ask": question}))
        shown = "".join(regions.values())
        assert "data-fault" not in shown and not NOT_A_NUMBER.search(shown), (text, question)
        assert 'data-result="answer"' in shown or 'aria-invalid="true"' in shown, (text, question)


@pytest.mark.parametrize(
    "page, example",
    OPENABLE,
    ids=lambda x: getattr(x, "name", x[0] if isinstance(x, tuple) else ""),
)
def test_open_as_a_model_gives_the_same_answer(page, example):
    shown = visit(page.name, language.localised(example.texts))
    own = dict(x for x in shown.regions() if isinstance(x, tuple))
    texts = page.as_model(shown.state.inputs)
    ask = {
        "two-proportions": "mean(b - a)",
        "unknown-spread": "median(mu)",
        "long-run": "quantile(theta, 0.025)",
        "metropolis": f"mean({texts['model'].split()[0]})",
    }.get(page.name)
    model = dict(
        x
        for x in visit("model", {**texts, "ask": ask or texts["ask"]}).regions()
        if isinstance(x, tuple)
    )
    if page.name == "hypotheses":
        assert values(model, "posterior") == approx(values(own, "posterior"))
    elif page.name == "long-run":
        assert values(model, "answer") == approx(values(own, "interval-low"))
    elif page.name == "joint":
        assert values(model, "answer")[2] == approx(values(own, "x-given-y")[0])
    else:
        centre = values(own, "posterior-mean") or values(own, "posterior-median")
        assert values(model, "answer")[0] == approx(centre[0], rel=1e-7)


def test_a_conjugate_prior_with_unknown_spread_predicts_as_the_page_does():
    link = {"prior": "conjugate", "mu0": "7", "kappa": "2", "ask": "interval(next, 90%)"}
    shown = visit("unknown-spread", link)
    expected = UnknownSpread.of(shown.state.inputs).posterior.predictive.interval(0.9)
    assert values(everything(shown), "answer") == approx(expected, rel=1e-7)


@pytest.mark.parametrize(
    "name, unknown",
    {
        "beta": "θ",
        "channel": "theta",
        "rates": "λ",
        "unknown-spread": "mu",
        "two-proportions": "b - a",
    }.items(),
)
def test_the_headline_follows_the_interval_that_is_asked(name, unknown):
    regions = everything(visit(name, {"ask": f"interval({unknown}, 50%)"}))
    headline = values(regions, "interval-low") + values(regions, "interval-high")
    assert headline == approx(values(regions, "answer")) and "50%" in regions["answer"]


def test_a_picture_that_is_too_much_work_is_left_out():
    model = "n ~ Discrete(1..10000, 1 / n)\ny ~ Discrete(1..n)\ny = 60\nnext ~ Discrete(1..n)"
    regions = everything(visit("model", {"model": model, "ask": "P(next > 100)"}))
    sizes = range(60, 10_001)
    exact = sum(max(n - 100, 0) / n**3 for n in sizes) / sum(n**-2 for n in sizes)
    assert values(regions, "answer") == approx([exact]) and "cannot be drawn" in regions["working"]


def test_a_link_with_the_fixed_questions_asks_them():
    page, exact = visit("beta", "low=0,1&high=3/10&mass=80%25&m=5&point=0.4"), stats.beta(3, 9)
    assert not page.state.damage and "questions" in page.opened
    regions = everything(page)
    answers = values(regions, "answer")
    assert (
        answers[3:5]
        == approx(exact.interval(0.8))
        == values(regions, "interval-low") + values(regions, "interval-high")
    )
    assert answers[7] == approx(exact.cdf(0.3) - exact.cdf(0.1))
    assert answers[9:11] == list(stats.betabinom(5, 3, 9).interval(0.8))
    assert answers[-1] == approx(1 / exact.pdf(0.4))


@pytest.mark.parametrize("family", SAMPLE_LINES)
def test_every_distribution_on_offer_has_a_shape(family):
    page = visit("model")
    page.change(page.state.editing("model", "family", [family]))
    assert "<svg" in everything(page)["field-model"]


@pytest.mark.parametrize("private", ["patient", "rate", "Poisson", "mean"])
def test_a_link_carries_only_the_columns_in_use(private):
    model = "r ~ Gamma(1, rate=1)  # for each patient\ncases ~ Poisson(r * years)"
    page = visit("model", {"model": model, "ask": "mean(r)"})
    page.change({"data": f"{private};cases;years\nA. Private;3;1,5\nB. Private;4;2,5"})
    assert values(everything(page), "answer") == approx([8 / 5])
    assert "Private" not in (link := page.state.link())
    assert values(everything(visit("model", link)), "answer") == approx([8 / 5])


def test_a_table_that_grows_too_long_for_a_link_says_so():
    table = "y,x\n" + "".join(f"{i % 2},{i / 7}\n" for i in range(1, 900))
    page = visit("model", {"model": "p ~ Beta(1, 1)\ny ~ Bernoulli(p)", "ask": ""})
    page.change({"data": table})
    assert "too long for a link" not in everything(page)["field-data"]
    page.change({"model": "p ~ Beta(1, 1)\ny ~ Bernoulli(p)\ntop = max(x)"})
    assert "too long for a link" in everything(page)["field-data"]


@pytest.mark.parametrize("example", all_pages()["model"].examples, ids=lambda x: x.label)
def test_the_code_reproduces_the_answers(example):
    regions, printed = everything(visit("model", language.localised(example.texts))), []
    code = html.unescape(re.search(r"<code[^>]*>(.*)</code>", regions["fold-python"], re.S)[1])
    exec(code, {"print": printed.append})
    assert flat(printed) == approx(values(regions, "answer"))


def test_a_user_s_text_stays_text():
    evil = "<img src=x>"
    model = (
        f'`{evil}` ~ Discrete(["{evil}", "b"])\ny ~ Bernoulli(if(`{evil}` = "b", 0.1, 0.5))\ny = 1'
    )
    shown = "".join(
        everything(visit("model", {"model": model, "ask": f"mode(`{evil}`)\n{evil}"})).values()
    )
    assert evil not in shown and html.escape(evil) in shown and "data-fault" not in shown


def test_an_end_of_an_interval_is_not_rounded_to_zero():
    text = "m ~ Flat()\nt ~ Flat(0, inf)\ne[g] ~ Normal(m, t)\ny ~ Normal(e[g], 1)\n"
    page = visit("model", {"model": text + "g = 1, 2, 3, 4\ny = 61, 66, 68, 61", "ask": ""})
    assert re.search(r"t is between <[^>]*>[12]\.\d+<", everything(page)["answer"])


def test_counts_are_drawn_as_rates_along_their_predictor():
    text = "a ~ Normal(0, 10)\nb ~ Normal(0, 1)\ny ~ Poisson(n * exp(a + b * year))"
    data = "year,n,y\n1976,100,2\n1977,10000,250\n1978,500,18\n1979,20000,900"
    regions = everything(visit("model", {"model": text, "ask": "", "data": data}))
    assert ">y / n<" in regions["chart"] and ">year<" in regions["chart"]
    assert "cut off" not in regions["answer"]


def test_a_walk_over_a_count_and_a_chance():
    text = "N ~ Discrete(72..500)\np ~ Uniform(0, 1)\ny ~ Binomial(N, p)\ny = 53, 57, 66, 67, 72"
    regions = everything(visit("metropolis", {"of": "model", "model": text, "steps": "50"}))
    assert "The draws of N have mean" in regions["answer"]
