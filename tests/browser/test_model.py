"""Writing a model of one's own."""

import json
import re

import numpy as np
from playwright.sync_api import expect
from pytest import approx
from scipy import stats

from tests.bayes_py.test_several import SEVERAL
from tests.browser.student import Student

COIN = "p ~ Beta(2, 2)\ny ~ Binomial(10, p)\ny = 3"


def test_a_model_is_written_moved_and_asked(visit):
    student, exact = visit("model.html").type(model=COIN, ask="P(p > 0.5)"), stats.beta(5, 9)
    assert student.value("answer") == approx(exact.sf(0.5))
    assert "Beta(5, 9)" in student.text("#answer")
    assert student.draws("posterior", exact.pdf) and student.draws("prior", stats.beta(2, 2).pdf)
    assert "successes in 10 trials" in student.text(".said")
    slider = student.page.get_by_role("slider", name="y = 3")
    slider.press("ArrowRight")
    student.page.keyboard.press("ArrowRight")
    assert student.settled().box("model").input_value().endswith("y = 5")
    assert student.press("median(p)").values("answer") == approx([0.5, 0.5])
    other = visit(student.copied("Copy link").rpartition("/")[2])
    assert other.values("answer") == approx([0.5, 0.5])


def test_a_mistake_is_marked_at_its_place(visit):
    student = visit("model.html").type(model=COIN.replace("Binomial", "Binomal"))
    assert student.values("answer") == student.values("posterior-mean") == []
    expect(student.box("model")).to_have_attribute("aria-invalid", "true")
    assert student.text(".marked mark") == "Binomal(10, p)"
    assert "Did you mean “Binomial”?" in student.text("#model-message")
    student.type(model=COIN, ask="mean(q)\nmean(p)")
    assert (student.text(".marked mark"), student.values("answer")) == ("q", [approx(5 / 14)])


def test_a_line_is_picked_and_a_file_gives_the_data(visit):
    student = visit("model.html").type(model="", ask="mean(rate)")
    student.box("family").select_option("Gamma")
    assert student.settled().type(line="rate ~ Gamma(3, 1)").draws("prior", stats.gamma(3).pdf)
    student.press("Add this line").box("family").select_option("Poisson")
    student.settled().type(line="calls ~ Poisson(rate * hours)").press("Add this line")
    student.give_file("calls.csv", b"day;calls;hours\nMon;4;1,5\nTue;6;2,5\n")
    assert student.value("answer") == approx(13 / 5)


def test_a_page_opens_as_a_model(visit):
    student = visit("channel.html#sigma=1")
    mean = student.value("posterior-mean")
    assert student.press("Open as a model").value("posterior-mean") == approx(mean)
    assert "model.html" in student.page.url
    assert "Normal(theta, 1)" in student.box("model").input_value()


def test_the_notation_is_fetched_on_first_use_and_again_after_a_failure(new_page, serve):
    host, student = serve(), Student(new_page())
    student.page.goto(host.url + "beta.html")
    student.ready().type(a="3")
    assert not [path for path in host.requests if "models" in path]
    student.page.route("**/models-*", lambda route: route.abort())
    student.unfold("Questions to the posterior")
    assert student.values("answer") == [] and student.value("posterior-mean") == approx(5 / 14)
    student.page.unroute("**/models-*")
    student.page.locator("#fold-questions").get_by_role("button", name="Retry").click()
    assert student.settled().values("answer")[0] == approx(5 / 14)


def test_numpy_is_fetched_for_the_first_model_that_needs_it(new_page, serve):
    host, student = serve(), Student(new_page())
    student.page.goto(host.url + "model.html")
    student.ready().follow("The next 100")
    assert not [path for path in host.requests if "sampling" in path]
    student.page.route("**/sampling-*", lambda route: route.abort())
    student.follow("Eight schools")
    assert student.values("answer") == []
    student.page.unroute("**/sampling-*")
    assert student.press("Retry").values("answer")[0] == approx(6.21, abs=0.67)
    assert re.fullmatch(r"6\.\d\s±\s0\.\d", student.text(".answers td"))
    student.unfold("Export to PyMC or Stan")
    assert json.loads(student.download("Save data.json"))["y"][:2] == [28, 8]
    for case in SEVERAL:
        rows = [case["data"], *zip(*case["data"].values(), strict=True)] if case["data"] else []
        table = "\n".join(",".join(map(str, row)) for row in rows)
        question, (expected, within) = next(iter(case["answers"].items()))
        student.type(model="", ask=question, data=table).type(model=case["model"])
        assert student.values("answer") == approx(np.ravel(expected), abs=within)


def test_sampling_shows_progress_and_stops(visit):
    rng = np.random.default_rng(1)
    table = "x,y\n" + "".join(
        f"{x:.4f},{int(x > rng.logistic())}\n" for x in rng.normal(size=10_000)
    )
    student = visit("model.html").type(model="", ask="mean(b)").give_file("big.csv", table.encode())
    student.box("model").fill("a ~ Flat()\nb ~ Flat()\ny ~ Bernoulli(logistic(a + b * x))")
    student.page.wait_for_function("document.querySelector('progress').value > 0.02")
    student.page.get_by_role("button", name="Stop").click()
    expect(student.page.get_by_text("Stopped.")).to_be_visible()
    assert student.values("answer") == []
    assert student.type(model="b ~ Normal(2, 1)\ntop = max(x)").value("answer") == approx(2)


def test_metropolis_walks_in_the_plane(visit):
    student = visit("metropolis.html").follow("Two unknowns").type(starts="4 3", sizes="0.5")
    xs, ys = student.press("From the start").press("One step").curve(".line.plain")
    assert (len(xs), xs[0], ys[0]) == (3, approx(4, abs=0.02), approx(3, abs=0.02))
    assert "Step 2:" in student.text("#answer")
