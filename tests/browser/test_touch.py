"""Dragging by pointer, by touch and by keyboard, and marks that move."""

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx
from scipy import stats

from tests.browser.student import Student

_FREEZE = """() => { const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        const animation = animate.apply(this, how);
        return animation.pause(), animation;
    }; }"""
_AT = "(time) => document.getAnimations().forEach((x) => (x.currentTime = time))"
# Each name of a line that some line passes through.
_CROSSED = """() => [...document.querySelectorAll("#chart [data-mark^=name]")].filter((name) => {
    const { left, right, top, bottom } = name.getBoundingClientRect();
    return [...name.ownerSVGElement.querySelectorAll("path.line")].some((line) =>
        [...Array(600).keys()].map((i) => line.getPointAtLength(i * line.getTotalLength() / 599))
            .map((point) => point.matrixTransform(line.getScreenCTM()))
            .some(({ x, y }) => left < x && x < right && top + 2 < y && y < bottom - 2));
}).map((name) => name.textContent)"""


def centre(page, handle):
    box = page.locator(f"[data-handle={handle}]").first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def width(page):
    return page.locator(".handles").first.bounding_box()["width"]


def drag(page, handle, share, release=True):
    x, y = centre(page, handle)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + share * width(page), y, steps=6)
    if release:
        page.mouse.up()


def test_a_drag_is_in_the_link_and_back_undoes_all_of_it(visit):
    student = visit("beta.html#a=5&b=5")
    drag(page := student.page, "prior", 0.2)
    assert student.box("a").input_value() == "7"
    assert student.draws("posterior", stats.beta(9, 11).pdf)
    page.wait_for_url("**a=7&b=3**")
    drag(page, "to", -0.1)
    assert student.value("range") < 0.9
    page.go_back()
    page.go_back()
    assert student.box("a").input_value() == "5" and student.values("range") == []


def test_the_axis_holds_still_under_a_drag(visit):
    student = visit("channel.html")
    page, ticks = student.page, student.page.locator("[data-tick=x]")
    before, (x, _y) = ticks.all_text_contents(), centre(page, "prior")
    drag(page, "prior", 0.5, release=False)
    assert ticks.all_text_contents() == before
    assert centre(page, "prior")[0] == approx(x + 0.5 * width(page), abs=3)
    page.mouse.up()
    assert ticks.all_text_contents() != before


def test_by_keyboard(visit):
    student = visit("rates.html")
    student.page.get_by_role("slider", name="Reading 2").focus()
    for key in ["ArrowRight", "ArrowRight", "Tab", "ArrowLeft"]:
        student.page.keyboard.press(key)
    assert student.box("data").input_value() == "3 7 1 4 6"
    student.page.get_by_role("slider", name="The prior’s centre").press("PageUp")
    assert float(student.box("shape").input_value()) > 2.5


def test_by_touch_and_before_python_has_come(new_page, serve):
    host, page = serve(), new_page(has_touch=True, viewport={"width": 360, "height": 740})
    touch = page.context.new_cdp_session(page)

    def swipe(share):
        x, y = centre(page, "prior")
        for kind, part in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
            points = [{"x": x + part * share * width(page), "y": y}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    host.gate.clear()
    page.goto(host.url + "beta.html")
    swipe(0.3)
    expect(page.locator("[data-result]")).to_have_count(0)
    host.gate.set()
    assert Student(page).ready().value("posterior-mean") == approx(6 / 15)
    swipe(-0.4)
    expect(page.locator("[name=a]")).to_have_value("2")


def test_the_readout_and_the_amount_of_data(visit):
    student = visit("beta.html#a=40&b=10")
    box = student.page.locator(".handles").bounding_box()
    student.page.mouse.move(box["x"] + 0.65 * box["width"], box["y"] + 60)
    assert student.text(".readout").endswith(f"posterior {stats.beta(42, 18).cdf(0.65):.0%}")
    student.page.get_by_role("slider", name="Amount of data").fill("50")
    assert student.value("posterior-mean") == approx(140 / 550)
    assert not student.page.locator(".readout").count()
    assert student.press("Use the data as it is").value("posterior-mean") == approx(0.7)


def test_marks_move_while_the_numbers_and_a_saved_picture_are_final(visit):
    student = visit("coin-box.html")
    page, prior = student.page, student.page.locator("#chart rect.prior").first
    was = page.locator("#chart rect.posterior").first.bounding_box()
    page.evaluate(_FREEZE)
    student.press("Heads").page.wait_for_function("document.getAnimations().length")
    assert prior.bounding_box() == approx(was, abs=1)
    assert student.values("posterior") == approx(np.array([0.15, 0.048, 0.018]) / 0.216)
    during = student.download("Save SVG")
    page.evaluate(_AT, 9000)
    assert prior.bounding_box()["y"] < was["y"] - 150
    assert student.download("Save SVG") == during


def test_nothing_moves_for_one_who_asks_for_less_motion(visit):
    student = visit("coin-box.html")
    student.page.emulate_media(reduced_motion="reduce")
    student.page.evaluate(_FREEZE)
    student.press("Heads").page.wait_for_timeout(100)
    assert student.page.evaluate("document.getAnimations().length") == 0


def test_a_mosaic_is_chosen_by_its_cells_and_its_buttons(visit):
    student = visit("joint.html#source=own")
    student.page.locator("rect[data-mark='cell Dry On time']").click()
    assert student.value("y-given-x") == approx(0.9)
    assert "12/19" in student.press("Late").page.locator("#chart svg").text_content()


def test_the_first_screen_holds_the_question_the_picture_and_the_answer(visit):
    student = visit("index.html", viewport={"width": 1280, "height": 720})
    for name in student.page.locator(".cards a").evaluate_all("x => x.map(a => a.dataset.page)"):
        student.page.locator(f".menu a[data-page={name}]").dispatch_event("click")
        frames = student.settled().page.locator("#chart .frame")
        bottoms = frames.evaluate_all("all => all.map((x) => x.getBoundingClientRect().bottom)")
        assert max(bottoms, default=0) <= 720, name


@pytest.mark.parametrize("size", [(1280, 720), (360, 640)])
def test_no_name_sits_on_a_curve(visit, size):
    student = visit("beta.html", viewport={"width": size[0], "height": size[1]})
    student.page.emulate_media(reduced_motion="reduce")
    for a, b, data in [
        (2, 2, "6 of 9"),
        (1, 1, "9 of 9"),
        (0.5, 0.5, "HT"),
        (9, 9, "5 of 9"),
        (3, 30, "H"),
    ]:
        assert student.type(a=str(a), b=str(b), data=data).page.evaluate(_CROSSED) == []


def test_a_name_is_cut_only_where_there_is_no_room(visit):
    link = "categories.html#data=Social+Democrats:+5,+Centre+Party:+3,+National+Coalition:+4"
    page = visit(link, viewport={"width": 1280, "height": 720}).page
    assert page.locator("[data-tick=x]:visible").last.text_content() == "National Coalition"
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.locator("[data-tick=x]:visible").last.text_content().endswith("…")
