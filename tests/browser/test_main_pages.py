"""The coin box, the Beta model and the channel, against SciPy."""

import math
import struct
from xml.etree import ElementTree

import numpy as np
from pytest import approx
from scipy import stats


def test_coin_box(visit):
    student = visit("coin-box.html")
    assert student.shown("posterior") == ["0.75", "0.20", "0.05"]
    assert student.value("evidence") == approx(0.4)
    assert student.follow("One head").values("posterior") == approx([0.5, 0.2, 0.3])
    assert student.follow("Two tails").values("posterior") == approx(
        [0.815, 0.174, 0.011], abs=5e-4
    )

    student.press("Add a coin")
    assert student.page.evaluate("document.activeElement.ariaLabel") == "Chance of heads, row 4"
    student.press("Remove row 2")
    student.box("thetas").nth(2).fill("1/4")
    student.box("weights").nth(2).fill("2,5")
    student.type(data="1 head, 2 tails").press("Heads").press("Heads").press("Tails").press("Undo")
    assert student.box("data").input_value() == "1 head, 2 tails HH"
    products = np.array([3, 1, 2.5]) * stats.binom(5, [0.5, 0.9, 0.25]).pmf(3)
    assert student.values("posterior") == approx(products / products.sum())
    bars = student.page.locator("#chart rect.posterior")
    widths = bars.evaluate_all("all => all.map((x) => parseFloat(x.getAttribute('width')))")
    assert widths == approx(100 * products / products.sum(), abs=0.01)


def test_a_hidden_coin_is_found_by_flipping(visit):
    student = visit("coin-box.html#thetas=0+1&weights=1+1").press("Draw a hidden coin")
    assert student.values("hidden") == []
    student.press("Flip").press("Flip 10").press("Reveal")
    theta = student.value("hidden")
    assert student.box("data").input_value() == ("H" if theta else "T") * 11
    assert student.values("posterior") == [1 - theta, theta]


def test_beta(visit):
    student = visit("beta.html")
    assert "Beta(3, 9)" in student.text("#answer")
    student.press("Pin this posterior").type(data="20 heads, 80 tails")
    assert student.draws("other", stats.beta(3, 9).pdf)
    assert student.draws("posterior", stats.beta(21, 81).pdf)

    student.page.get_by_role("slider", name="Prior a").fill("7.5")
    student.type(b="2", data="HTTHT")
    assert student.box("a").input_value() == "7.5"
    exact = stats.beta(9.5, 5)
    assert student.value("posterior-mean") == approx(exact.mean())
    assert student.value("posterior-sd") == approx(exact.std())
    assert student.draws("prior", stats.beta(7.5, 2).pdf)
    assert student.draws("likelihood", stats.beta(3, 4).pdf)
    assert student.draws("posterior", exact.pdf)
    assert not student.draws("posterior", stats.beta(9.7, 5).pdf)
    shaded, _ = student.curve(".area")
    assert (shaded.min(), shaded.max()) == approx(exact.interval(0.95), abs=1e-3)

    student.follow("The shapes of Beta")
    assert student.draws("second", stats.beta(3, 9).pdf)
    assert student.draws("posterior", stats.beta(9, 3).pdf)


def test_channel(visit):
    student = visit("channel.html#mu0=5&sigma0=1&sigma=2&data=3.1+7.9+7.0")
    assert student.shown("posterior-mean") + student.shown("posterior-sd") == ["5.43", "0.76"]
    student.type(mu0="-1", sigma0="2", sigma="0,5", data="1,5; 2,5")
    exact = stats.norm((-1 / 4 + 8 * 2) / 8.25, 8.25**-0.5)
    assert student.value("posterior-mean") == approx(exact.mean())
    assert student.draws("posterior", exact.pdf)
    assert next(student.curve(".dots")) == approx([1.5, 2.5], abs=0.02)
    formula = student.page.locator("#working .equation").last.text_content()
    assert "0.25·(−1)+8·2" in formula.replace("⋅", "·")

    student.press("Draw a hidden signal").press("Send").press("Send 10").press("Reveal")
    assert "11 values" in student.text("#data-message")
    assert abs(student.value("posterior-mean") - student.value("hidden")) < 7 * 0.5 / math.sqrt(11)


def test_bad_input_keeps_its_text_and_hides_the_answer(visit):
    student = visit("channel.html").type(data="3.1 7.9x")
    assert student.box("data").get_attribute("aria-invalid") == "true"
    assert student.box("data").input_value() == "3.1 7.9x"
    assert "“7.9x” is not a number" in student.text("#data-message")
    assert student.page.locator("[data-result], #chart svg").count() == 0
    assert student.type(data="5").value("posterior-mean") == 5
    assert student.box("data").get_attribute("aria-invalid") is None


def test_typing_keeps_the_caret(visit):
    student = visit("coin-box.html")
    box = student.box("thetas").first
    box.fill("")
    box.press_sequentially("0,4 5")
    for key in ["ArrowLeft", "Backspace", "2"]:
        box.press(key)
    assert box.input_value() == "0,425"
    assert student.text("tbody th") == "0.425"


def test_links_back_and_reload(visit):
    student = visit("beta.html").type(a="4").type(data="HH")
    link = student.copied("Copy link")
    student.page.go_back()
    assert "Beta(6, 9)" in student.text("#answer")
    student.page.go_forward()
    student.page.reload()
    assert "Beta(6, 1)" in student.ready().text("#answer")
    assert "Beta(6, 1)" in visit(link.rpartition("/")[2]).text("#answer")


def test_changing_page_does_not_start_python_again(visit):
    student = visit("index.html")
    student.page.evaluate("window.same = true")
    student.follow("Start with the coin box").type(data="H").follow("Noisy channel")
    assert student.page.url.endswith("/channel.html")
    assert student.page.title().startswith("Noisy channel")
    assert student.shown("posterior-mean") == ["5.43"]
    student.page.go_back()
    assert student.values("posterior") == approx([0.5, 0.2, 0.3])
    assert student.page.evaluate("window.same")


def test_exports(visit):
    student = visit("coin-box.html")
    rows = [line.split(",") for line in student.copied("Copy as CSV").splitlines()]
    assert [float(row[4]) for row in rows[1:]] == approx([0.75, 0.2, 0.05, 1])
    assert r"$0.5$ & $0.60$ & $0.50$ & $0.30$ & $0.75$ \\" in student.copied("Copy as LaTeX")
    assert "0.75" in ElementTree.fromstring(student.download("Save SVG")).itertext()
    picture = student.download("Save PNG")
    assert struct.unpack(">4s12xII", picture[:24]) == (b"\x89PNG", 1700, 1066)
