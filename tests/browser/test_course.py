"""The rest of the course's examples and figures, and the folded sections."""

import io
import math

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx
from scipy import stats


def test_joint_tables(visit):
    student = visit("joint.html")
    assert student.shown("y-given-x") + student.shown("x-given-y") == ["2/3", "1/2"]
    student.page.locator("tbody tr").nth(3).get_by_role("button").first.click()
    assert student.shown("joint") + student.shown("x-given-y") == ["1/8", "1/2"]
    assert student.follow("Ten flips").value("joint") == 2 * math.comb(4, 2) ** 2 / 1024
    student.follow("Rain and the bus")
    student.page.get_by_label("Late, row 1").fill("21")
    assert student.value("x-given-y") == approx(21 / 28)
    assert student.follow("The coin box as a table").value("x-given-y") == 0.75


def test_any_hypotheses(visit):
    student = visit("hypotheses.html")
    assert student.values("posterior")[0] == approx(90 / 981)
    assert student.shown("frequency") == ["90", "891"]
    assert "“Ill”, whose probability goes from 0.01 to 0.0917" in student.text("#answer")
    student.press("Add evidence").press("Add a hypothesis").press("Remove row 3")
    student.page.get_by_label("#2, row 2").fill("1/2")
    assert student.values("posterior")[0] == approx(90 / (90 + 891 / 2))
    assert student.follow("Monty Hall").values("posterior") == approx([1 / 3, 2 / 3, 0])
    assert student.follow("Urns").values("posterior") == approx([9 / 20, 8 / 20, 3 / 20])


def test_grid(visit):
    student = visit("grid.html")
    assert student.shown("evidence") == ["0.000415772"]
    assert student.shown("posterior")[0] == "0.7054"
    for n, heads in [(3, 1), (63, 3), (63, 1)]:
        student.follow(f"{n} points, {heads} of 12")
        theta = np.arange(1, n + 1) / (n + 1)
        prior = np.minimum(theta, 1 - theta) / np.minimum(theta, 1 - theta).sum()
        likelihood = theta**heads * (1 - theta) ** (12 - heads)
        assert student.value("evidence") == approx(prior @ likelihood)
        posterior = prior * likelihood / (prior @ likelihood)
        for role, exact in {
            "prior": prior,
            "likelihood": likelihood,
            "posterior": posterior,
        }.items():
            assert list(student.curve(f".stems.{role}"))[1] == approx(exact, abs=exact.max() / 200)


def test_a_prior_can_be_drawn_by_pointer_and_by_keyboard(visit):
    student = visit("grid.html#n=9&shape=drawn&data=")
    pad, mouse = student.page.locator(".sketch").bounding_box(), student.page.mouse
    mouse.move(pad["x"] + 3, pad["y"] + pad["height"] / 2)
    mouse.down()
    mouse.move(pad["x"] + pad["width"] - 3, pad["y"] + pad["height"] / 2, steps=4)
    mouse.up()
    assert student.values("posterior") == approx([1 / 9] * 9)
    student.page.get_by_label("Height at θ = 0.1").press("Home")
    assert student.values("posterior") == approx([0] + [1 / 8] * 8)


def test_the_long_run(visit):
    student = visit("long-run.html")
    assert student.value("heads") == 498
    interval = student.value("interval-low"), student.value("interval-high")
    assert interval == approx(stats.beta(499, 503).interval(0.95))
    assert list(student.curve(".line.other"))[1][-1] == approx(0.498, abs=1e-3)
    assert student.follow("A biased coin").value("heads") == approx(800, abs=50)


def test_metropolis(visit):
    student = visit("metropolis.html")
    exact = stats.beta(500, 504)
    error = exact.std() / math.sqrt(student.value("ess"))
    assert student.value("sampled-mean") == approx(exact.mean(), abs=4 * error)
    assert student.value("r-hat") < 1.02
    assert student.draws("prior", stats.beta(2, 2).pdf)
    assert "Step 2:" in student.press("From the start").press("One step").text("#answer")
    assert student.follow("Near the edge").value("sampled-mean") == approx(1 / 12, abs=0.005)
    assert "not mixed" in student.follow("Steps too small").text("#answer")


@pytest.mark.parametrize(
    "link, first, last",
    [
        ("coin-box.html#data=THH", 0.54, (0.5 * 0.375 + 0.6 * 0.144 + 0.9 * 0.081) / 0.6),
        ("beta.html#data=THH", 1 / 3, 3 / 5),
        ("channel.html", (5 + 3.1 / 4) / 1.25, 38 / 7),
    ],
)
def test_step_by_step(visit, link, first, last):
    student = visit(link).unfold("Step by step")
    assert student.type(step="1").value("step-mean") == approx(first)
    student.press("Shuffle the order").press("Play")
    expect(student.page.get_by_text("Step 3 of 3")).to_be_visible(timeout=9000)
    expect(student.page.get_by_role("button", name="Play")).to_be_visible()
    assert [student.value("step-mean"), *student.values("route-mean")] == approx([last] * 4)


@pytest.mark.parametrize(
    "page, latex",
    [
        ("coin-box", r"= \frac{3}{10} \div \frac{2}{5} = \frac{3}{4} = 0.75"),
        ("beta", r"= \frac{3}{12} = \frac{1}{4}"),
        ("channel", r"= \frac{38}{7} \approx 5.4286"),
    ],
)
def test_worked_solutions(visit, page, latex):
    student = visit(f"{page}.html").unfold("The worked solution")
    assert student.page.locator(".solution mfrac").count() > 2
    student.page.locator("#fold-solution").get_by_role("button", name="Copy as LaTeX").click()
    assert latex in student.page.evaluate("navigator.clipboard.readText()")


def test_questions(visit):
    student, exact = visit("beta.html").unfold("Questions to the posterior"), stats.beta(3, 9)
    student.type(m="5", ask="P(θ > 0.3)\nP(more = 2)").press("interval(theta, 90%)")
    expected = [exact.sf(0.3), stats.betabinom(5, 3, 9).pmf(2), *exact.interval(0.9)]
    assert student.values("answer") == approx(expected)
    assert student.value("interval-high") == approx(exact.ppf(0.95))
    assert "probability 90%" in student.text("#answer") and "90%" in student.text("figcaption")
    student.follow("Noisy channel").unfold("Questions to the posterior").type(ask="sd(next)")
    assert student.value("answer") == approx(math.sqrt(4 + 4 / 7))


def test_choosing_a_prior(visit):
    student = visit("beta.html").unfold("Choosing a prior")
    student.type(guess="0.3", strength="20", p1="50%", x1="0.2", p2="75%", x2="0.28")
    means = [3 / 12, 8 / 30, 4.948679 / 23.773901, 2.5 / 11]
    assert student.values("compared-mean") == approx(means)
    student.press("Use: From the quantiles")
    assert student.box("a").input_value() == "2.94868"


def test_data_that_the_model_cannot_explain(visit):
    student = visit("coin-box.html").follow("The 100-tails paradox")
    assert student.shown("posterior")[0] == ">\u00a00.9999"
    assert student.value("surprise") == approx(2.0**-99, rel=1e-9, abs=0)
    student.page.get_by_role("button", name="Add a coin that favours tails").click()
    assert student.values("posterior")[3] == approx(1)
    assert student.values("surprise") == []
    assert student.follow("One tail").type(data="498H 502T").values("surprise") == []
    assert student.follow("Beta model").follow("A stubborn prior").value("surprise") < 0.001
    student.follow("Noisy channel").follow("A prior far from the data")
    assert student.value("surprise") == approx(
        2 * stats.norm(-5, math.sqrt(7 / 3)).sf(6), rel=1e-9, abs=0
    )


def test_the_drawn_prior_is_the_one_that_is_used(visit):
    student = visit("grid.html#n=19&shape=drawn&data=&heights=0+100+0+0+0+0+0+0+0+0+0")
    assert student.unfold("The table of a large grid").values("posterior")[:4] == approx(
        [0.25, 0.5, 0.25, 0]
    )
    picture = np.array(Image.open(io.BytesIO(student.page.locator(".sketch").screenshot())))
    filled = (picture[3:-3, :, 0] < 240).mean(axis=0)
    heights = [filled[round((0.5 + 10 * theta) / 11 * len(filled))] for theta in (0.03, 0.06, 0.17)]
    assert heights == approx([0.3, 0.6, 0.3], abs=0.07)
