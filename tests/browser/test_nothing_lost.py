"""Nothing typed is lost, and no answer belongs to other inputs."""

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.browser.student import Student

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], `${name}.txt`));
    const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector(`[name=${name}]`).dispatchEvent(drop);
}"""


def button(student, name):
    return student.page.get_by_role("button", name=name, exact=True).first


@pytest.fixture
def slow_files(new_page, serve):
    """A page that is ready, but whose library for files waits for `host.gate`."""

    def go(link):
        host, page = serve(), new_page()
        page.goto(host.url + link)
        student = Student(page).ready()
        host.gate.clear()
        return host, student

    return go


def test_stop_keeps_the_edits_and_the_draws_so_far(visit):
    student = visit("metropolis.html")
    student.box("steps").fill("500000")
    student.box("data").fill("30H 70T")
    button(student, "Stop").click()
    expect(student.page.get_by_text("These are the draws so far")).to_be_visible(timeout=30_000)
    assert student.value("sampled-mean") == approx(32 / 104, abs=0.005)
    student.page.wait_for_url("**/*data=30H+70T*steps=500000*")
    so_far = student.value("ess")
    assert student.press("Start again").value("ess") > so_far
    assert "so far" not in student.text("#answer")


def test_back_returns_to_edits_made_during_long_work(visit):
    student = visit("metropolis.html")
    student.box("steps").fill("400000")
    student.box("data").fill("30H 70T")
    student.follow("Coin box").page.go_back()
    expect(student.box("data")).to_have_value("30H 70T")
    expect(student.box("steps")).to_have_value("400000")


def test_the_menu_returns_to_a_page_as_it_was_left(visit):
    student = visit("python.html").type(code="print('mine')").follow("Coin box")
    student.page.reload()
    student.ready().page.get_by_text("All pages").click()
    assert student.follow("Python").box("code").input_value() == "print('mine')"


def test_two_files_at_once_both_arrive(slow_files):
    host, student = slow_files("two-proportions.html")
    student.page.evaluate(DROP, ["data", "1\n0\n" * 200_000])
    student.page.evaluate(DROP, ["data2", "1\n1\n1\n0\n"])
    student.box("a").fill("2")
    assert student.values("posterior-mean") == []
    host.gate.set()
    assert student.settled().value("posterior-mean") == approx(5 / 7 - 200_002 / 400_003)


def test_typing_overtakes_a_slow_file(slow_files):
    host, student = slow_files("beta.html")
    student.page.evaluate(DROP, ["data", "0\n0\n0\n"])
    student.box("data").fill("HH")
    with student.page.expect_event("requestfinished"):
        host.gate.set()
    student.page.wait_for_timeout(1000)
    assert student.settled().value("posterior-mean") == approx(3 / 4)


def test_files_and_typing_before_python_go_where_they_were_meant(new_page, serve):
    host, student = serve(), Student(new_page())
    host.gate.clear()
    student.page.goto(host.url + "two-proportions.html")
    student.page.evaluate(DROP, ["data2", "1\n1\n1\n0\n"])
    student.page.evaluate(DROP, ["data", "0\n0\n0\n"])
    student.box("data").fill("1/2")
    host.gate.set()
    assert student.ready().value("posterior-mean") == approx(4 / 6 - 1 / 2)


def test_a_file_that_failed_is_not_forgotten_at_the_next_edit(visit):
    student = visit("beta.html").give_file("bad.xlsx", b"PK no").type(a="2")
    assert student.values("posterior-mean") == []
    assert student.press("Keep the data that is shown").value("posterior-mean") == approx(4 / 13)


def test_a_double_click_presses_no_other_button(visit):
    student = visit("practice.html")
    button(student, "Hint").dblclick()
    assert student.page.locator(".solution").count() == 0

    student = visit("channel.html").type(data="1,234\n2,345")
    button(student, "Decimal commas").dblclick()
    assert student.box("data").input_value() == "1,234\n2,345"

    student = visit("assignment.html#count=2")
    button(student, "Next problem").dblclick()
    story = student.text(".story")
    assert visit("assignment.html#count=2&at=1&seed=1").text(".story") == story
    assert '"slots":[[0,null,0],[0,null,0]]' in student.page.evaluate(
        "Object.values(localStorage).join()"
    )

    student = visit("coin-box.html")
    for name in ("Remove row 1", "Heads", "Draw a hidden coin", "Flip"):
        button(student, name).dblclick()
    assert (student.box("thetas").count(), len(student.box("data").input_value())) == (2, 2)


@pytest.mark.parametrize(
    "link, presses",
    [
        ("beta.html#data=7+of+9", ["Clear", "Clear", "Undo"]),
        ("coin-box.html#data=THH", ["Draw a hidden coin", "Flip", "Undo", "Undo"]),
        ("channel.html#data=1,5+2,5", ["Clear", "Draw a hidden signal", "Undo", "Undo"]),
        ("rates.html#data=a;b%0A1;2%0A3;4&column=b&exposures=-", ["Clear", "Undo"]),
    ],
)
def test_undo_brings_back_what_a_button_cleared(visit, link, presses):
    student = visit(link)
    before = student.box("data").input_value(), student.value("posterior-mean")
    for name in presses:
        student.press(name)
    assert (student.box("data").input_value(), student.value("posterior-mean")) == before
    assert "hidden from you" not in student.text("form")
    assert "undo" not in student.press("Clear").copied("Copy link")


def test_an_example_keeps_the_teachers_words(visit):
    student = visit("beta.html#title=Week+3&question=Why").follow("A stubborn prior")
    assert (student.text("h1"), student.text(".question")) == ("Week 3", "Why")


def test_a_new_column_or_row_takes_the_cursor(visit):
    student = visit("hypotheses.html")
    student.press("Add evidence").page.keyboard.type("Fever")
    student.press("Add a hypothesis").page.keyboard.type("Tired")
    texts = student.box("table").evaluate_all("all => all.map((box) => box.value)")
    assert [text for text in texts if text[0].isalpha()] == [
        *["Positive test", "Fever", "Ill", "Healthy", "Tired"]
    ]


def test_shuffling_shows_and_can_be_turned_off(visit):
    student = visit("beta.html#data=HHHHHHHHTTTTTTTT&step=8&shuffle=1")
    assert "The order is shuffled" in student.text("#fold-steps")
    assert student.press("Shuffle the order").value("step-mean") == approx(9 / 10)
    student.press("Shuffle the order").type(data="TTTTTTTTHHHHHHHH")
    assert student.value("step-mean") == approx(1 / 10)
    expect(button(student, "Shuffle the order")).to_have_attribute("aria-pressed", "false")
