"""The pictures, measured as a ruler would measure them, and the edits that drags come to."""

import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from pytest import approx
from scipy import stats

from bayes_site.course.repeats import confidence, coverage, credible
from bayes_site.text import language
from bayes_site.views.charts.scales import LogScale, Scale
from bayes_site.views.page import Grip
from tests.site.visit import everything, press, visit


def first_screen(page):
    return dict(event for event in page.regions() if isinstance(event, tuple))


def drawn(page):
    return html.fragment_fromstring(first_screen(page)["chart"], create_parent=True)


def boxes(picture, role):
    """Widths and heights, in percentages."""
    rects = picture.xpath(f'.//rect[@class="block {role}"][not(@opacity)]')
    return np.array([[float(x.get(side)[:-1]) for side in ("width", "height")] for x in rects])


def result(page, name):
    return float(re.search(f'"{name}" data-value="([^"]+)"', first_screen(page)["answer"])[1])


def drag(page, name, value, place=0):
    [handle] = drawn(page).xpath(f'.//*[@data-handle="{name}"][@data-place="{place}"]')
    axis = Scale(*map(float, handle.getparent().get("data-axis").split()))
    page.change(page.dragging(Grip(name, place, axis, axis(value))))
    return page.state.texts


@pytest.mark.parametrize(
    "data, priors, likelihoods",
    [
        ("T", [0.6, 0.2, 0.2], [0.5, 0.4, 0.1]),
        ("TH", [0.75, 0.2, 0.05], [0.5, 0.6, 0.9]),  # the last flip, on the posterior before it
        ("1 head, 1 tail", [0.6, 0.2, 0.2], [0.25, 0.24, 0.09]),  # no order, so all at once
    ],
)
def test_width_is_prior_and_height_is_likelihood(data, priors, likelihoods):
    picture = drawn(visit("coin-box", {"data": data}))
    (widths, kept), lost = boxes(picture, "likelihood").T, boxes(picture, "rest")[:, 1]
    assert widths / 100 == approx(priors, abs=1e-3)
    assert kept / (kept + lost) == approx(likelihoods, abs=1e-3)
    areas = widths * kept
    assert boxes(picture, "posterior")[:, 0] / 100 == approx(areas / areas.sum(), abs=1e-3)


def test_a_posterior_is_the_same_mark_as_the_next_prior():
    def names(data, role):
        picture = drawn(visit("coin-box", {"data": data}))
        return picture.xpath(f'.//rect[@class="block {role}"][not(@opacity)]/@data-mark')

    assert names("T", "posterior") == names("TH", "prior") != names("T", "prior")


def test_the_crowd_has_as_many_figures_as_it_says():
    picture = drawn(visit("hypotheses"))
    counts = {x.get("data-mark"): x.get("d").count("M") for x in picture.iter("path")}
    assert [counts[x] for x in ("lit 0", "rest 0", "lit 1", "rest 1")] == [9, 1, 89, 901]
    assert [counts[f"found {i} Positive test"] for i in (0, 1)] == [9, 89]
    assert picture.xpath('.//*[@class="odds"]//b/text()') == ["1 : 99", "10 : 1", "10 : 99"]


def test_a_crowd_too_large_to_draw_says_what_a_dot_stands_for():
    picture = drawn(visit("hypotheses", {"table": ",,+\nIll,0.1%,99%\nWell,99.9%,5%"}))
    assert "a dot stands for 10 cases" in picture.text_content()
    assert "Ill: 10, or 1.9%" in picture.text_content()


@pytest.mark.parametrize("known, shares", [("x", [12 / 30, 18 / 30]), ("y", [12 / 19, 7 / 19])])
def test_the_mosaic_stretches_into_the_conditional(known, shares):
    picture = drawn(visit("joint", {"source": "own", "given": known}))
    areas = boxes(picture, "posterior").prod(1)
    assert areas / areas.sum() == approx(shares, abs=1e-3)
    chosen, others = (boxes(picture, role).prod(1).sum() for role in ("likelihood", "prior"))
    assert chosen / (chosen + others) == approx(0.3 if known == "x" else 0.19, abs=1e-3)


def test_the_jars():
    page = visit("index")
    for odds in (3, 9, 3):
        press(page, "draws", "draw")
        assert result(page, "posterior") == approx(odds / (1 + odds))
    assert drag(page, "prior", 0.1)["hunch"] == "10%"
    assert result(page, "posterior") == approx(0.25)
    assert not set("θ∝") & set("".join(everything(visit("index"))[x] for x in ("answer", "chart")))


@pytest.mark.parametrize("theta, n", [(0.5, 20), (0.08, 15), (0.003, 500), (0, 5), (0.97, 200)])
def test_how_often_intervals_hold_the_truth(theta, n):
    k = np.arange(n + 1)
    low, high = stats.beta(k + 1, n - k + 1).interval(0.95)
    weights, reach = (
        stats.binom(n, theta).pmf(k),
        stats.norm.ppf(0.975) * np.sqrt(k * (n - k) / n**3),
    )
    assert coverage(credible, theta, n) == approx(weights @ ((low <= theta) & (theta <= high)))
    assert coverage(confidence, theta, n) == approx(weights @ (abs(k / n - theta) <= reach))


def test_over_the_prior_only_the_credible_interval_holds_95_percent():
    thetas = (np.arange(2000) + 0.5) / 2000
    for method in (credible, confidence):
        average = np.mean([coverage(method, float(theta), 10) for theta in thetas])
        assert coverage(method, None, 10) == approx(average, abs=1e-3)


def test_the_misses_that_are_drawn_are_the_misses_that_are_counted():
    for figure in drawn(visit("long-run", "theta=0.08&each=15")).xpath(
        './/*[@class="pair"]/figure'
    ):
        misses = "".join(figure.xpath('.//path[@class="line missed"]/@d')).count("M")
        assert f"{50 - misses} of 50" in figure.find("figcaption").text


@given(st.floats(-1e6, 1e6), st.floats(1e-3, 1e6), st.floats(0, 1))
def test_a_scale_has_an_inverse(low, span, share):
    scale = Scale(low, low + span)
    assert scale(scale.inverse(share)) == approx(share, abs=0.0051)
    assert LogScale(1, 1 + span)(LogScale(1, 1 + span).inverse(share)) == approx(share)


def test_dragging_a_beta():
    page = visit("beta", "a=5&b=5")
    assert [drag(page, "prior", 0.7)[key] for key in "ab"] == ["7", "3"]
    texts = drag(page, "width", 0.75)
    assert stats.beta(float(texts["a"]), float(texts["b"])).std() == approx(0.05, rel=0.01)
    assert drag(page, "reading", 0.62)["data"] == "6H 4T"
    drag(page, "from", 0.6), drag(page, "to", 0.72)
    exact = stats.beta(float(texts["a"]) + 6, float(texts["b"]) + 4)
    assert result(page, "range") == approx(exact.cdf(0.72) - exact.cdf(0.6))
    assert result(visit("beta", page.state.link()), "range") == result(page, "range")
    assert page.readout(0.7).endswith(f"posterior {exact.cdf(0.7):.0%}")


def test_a_flat_prior_gets_no_spike_from_being_moved():
    texts = drag(visit("beta"), "prior", 0.8)
    assert (texts["a"], texts["b"]) == ("4", "1")


@pytest.mark.parametrize("code, data", [("en", "3.1 6.25 7"), ("fi", "3,1 6,25 7")])
def test_dragging_a_reading(code, data):
    language.use(code)
    page = visit("channel")
    assert drag(page, "reading", 6.25, place=1)["data"] == data
    assert result(page, "posterior-mean") == approx((5 + 16.35 / 4) / 1.75)


def test_dragging_counts_and_waits():
    assert drag(visit("rates", "exposure=2"), "reading", 3.6, place=2)["data"] == "3 5 7 4 6"
    waits = visit("rates", "kind=waits&shape=1&rate=20&data=12+15+8")
    assert drag(waits, "reading", 0.1)["data"] == "10 15 8"


def test_a_table_is_not_dragged_away():
    assert not drawn(visit("channel", {"data": "who,x\nA,3\nB,5"})).xpath(
        './/*[@data-handle="reading"]'
    )


@pytest.mark.parametrize("name", ["beta", "channel", "rates"])
@settings(max_examples=25)
@given(data=st.data())
def test_no_run_of_drags_loses_the_answer(name, data):
    page = visit(name, {"copies": data.draw(st.sampled_from(["0", "1", "50"]))})
    for _ in range(5):
        handle = data.draw(st.sampled_from(drawn(page).xpath(".//*[@data-handle]")))
        axis = Scale(*map(float, handle.getparent().get("data-axis").split()))
        share = data.draw(st.sampled_from([0, 1]) | st.floats(0, 1))
        grip = Grip(handle.get("data-handle"), int(handle.get("data-place")), axis, share)
        page.change(page.dragging(grip))
        assert "no-answer" not in first_screen(page)["answer"]


@pytest.mark.parametrize("times", [0, 7, 5000])
@pytest.mark.parametrize(
    "name, texts, mean",
    [
        ("beta", {"a": "2", "data": "HTT"}, lambda k: Fraction(2 + k, 3 + 3 * k)),
        ("channel", {}, lambda k: (5 + 18 * k / 4) / (1 + 3 * k / 4)),
        ("channel", {"data": "n=3 mean=6"}, lambda k: (5 + 18 * k / 4) / (1 + 3 * k / 4)),
        ("channel", {"data": "6"}, lambda k: (5 + 6 * k / 4) / (1 + k / 4)),
        ("rates", {}, lambda k: (2 + 20 * k) / (1 + 5 * k)),
        ("rates", {"kind": "waits"}, lambda k: (2 + 5 * k) / (1 + 20 * k)),
        (
            "rates",
            {"data": "k,t\n3,2\n4,9", "column": "k", "exposures": "t"},
            lambda k: (2 + 7 * k) / (1 + 11 * k),
        ),
    ],
)
def test_copies_of_the_data(name, texts, mean, times):
    page = visit(name, {**texts, "copies": str(times)})
    assert result(page, "posterior-mean") == approx(float(mean(times)))
    assert "data-fault" not in "".join(everything(page).values())


def test_new_data_is_not_multiplied():
    page = visit("beta", "copies=20")
    page.change({"data": "3 of 4"})
    assert result(page, "posterior-mean") == approx(4 / 6)


@pytest.mark.parametrize(
    "data, is_made_up", [("HTTH", False), ("2H 2T", True), ("6 of 9", True), ("5T", False)]
)
def test_step_by_step_starts_at_the_start_and_owns_up_to_its_order(data, is_made_up):
    steps = everything(visit("beta", {"data": data}))["fold-steps"]
    assert "Before any data" in steps and ("made up" in steps) == is_made_up


def test_a_released_link_that_shuffles_shows_the_last_step():
    assert "Step 10 of 10" in everything(visit("beta", "shuffle=7"))["fold-steps"]
