"""Wherever a course lives."""

import html
import json

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.browser.student import Student

NO_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
 Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })"""


def works(view):
    student = Student(view).ready()
    return student.type(data="HH").value("posterior-mean") == approx(3 / 4)


@pytest.fixture
def course(new_page, serve):
    """A course page on an origin of its own, with this HTML in it."""

    def show(body):
        page = new_page()
        page.goto(serve({"course.html": f"<!doctype html>{body}".encode()}).url + "course.html")
        return page

    return show


def test_moodle_types_under_a_deep_path_behind_a_login(new_page, serve):
    host = serve(folder="/plugin file.php/12/mod resource/ä b/", moodle=True, cookie="login=1")
    page = new_page()
    page.context.add_cookies([{"name": "login", "value": "1", "url": host.origin}])
    page.goto(host.url + "beta.html")
    assert works(page)
    assert Student(page).follow("Coin box").shown("posterior")[0] == "0.75"


def test_a_sandboxed_frame(course, site):
    page = course(f'<iframe sandbox="allow-scripts" width=1000 src="{site.url}beta.html"></iframe>')
    frame = page.frames[1]
    assert works(frame)
    student = Student(frame).follow("Coin box").type(data="H")
    assert student.values("posterior") == approx([0.5, 0.2, 0.3])
    student.press("Copy link")
    assert f"{site.url}coin-box.html#" in frame.locator("dialog textarea").input_value()


def test_storage_that_throws(new_page, site):
    page = new_page()
    page.add_init_script(NO_STORAGE)
    page.goto(site.url + "beta.html")
    assert works(page)
    page.goto(site.url + "practice.html#topic=beta")
    student = Student(page).ready()
    student.box("answers").nth(1).fill("1")
    assert "0 / 1" in student.press("Check").text("#working")
    assert "keeps nothing" in student.text("#working")


def test_a_frame_starts_when_it_is_unfolded_or_scrolled_to(course, serve):
    host = serve()
    frame = f'<iframe src="{host.url}beta.html#embed=1" width=900 height=500></iframe>'
    page = course(
        f'<details><summary>Week 1</summary>{frame}</details><p style="height:4000px"></p>{frame}'
    )
    page.wait_for_timeout(700)
    assert not any("assets" in path for path in host.requests)
    page.click("summary")
    assert works(page.frames[1])
    page.locator("iframe").last.scroll_into_view_if_needed()
    assert works(page.frames[2])


def test_five_frames(course, site):
    frames = (
        f'<iframe src="{site.url}beta.html#embed=1&a={a}" height=120></iframe>' for a in range(1, 6)
    )
    page = course("".join(frames))
    for a, frame in enumerate(page.locator("iframe").element_handles(), 1):
        student = Student(frame.content_frame()).ready().type(data="T")
        assert student.value("posterior-mean") == approx(a / (a + 2))
    assert page.evaluate("history.length") == 2  # the blank page, and the course


def test_the_embed_snippet_fits_and_resizes(visit, course):
    teacher = visit("channel.html").type(data="4").press("Embed")
    snippet = teacher.type(title='Week "3"', question="<b>Why</b> 4.8?").copied("Copy the snippet")
    listen = (
        "onmessage = (e) => { window.asked = e.data; e.source.postMessage({subject: 'x'}, '*') }"
    )
    page = course(f"<script>{listen}</script><div style='width:620px'>{snippet}</div>")
    assert html.escape('Week "3"').replace("&quot;", "&#34;") in snippet
    student = Student(page.frames[1]).ready()
    assert (student.text("h1"), student.text(".question")) == ('Week "3"', "<b>Why</b> 4.8?")
    assert student.value("posterior-mean") == approx(4.8)
    assert not student.page.locator("header").is_visible()
    for part in ("#chart .frame", "[name=data]"):
        assert student.page.locator(part).evaluate("e => e.getBoundingClientRect().bottom") <= 500
    height = student.unfold("The worked solution").page.evaluate("document.body.offsetHeight")
    page.wait_for_function(f"Math.abs(JSON.parse(asked).height - {height}) < 2")
    assert json.loads(page.evaluate("asked"))["subject"] == "lti.frameResize"


def test_one_file_from_disk(new_page, files, tmp_path):
    (path := tmp_path / "my course.html").write_bytes(files["downloads/bayes-course.html"])
    page = new_page(offline=True)
    page.goto(path.as_uri())
    student = Student(page)
    page.get_by_role("link", name="Beta model").first.click()
    assert works(page)
    page.reload()
    assert student.ready().value("posterior-mean") == approx(3 / 4)
    assert student.give_file("a.txt", b"1\n0\n0").value("posterior-mean") == approx(2 / 5)
    student.unfold("Show as Python").follow("Open on the Python page").press("Run")
    expect(page.get_by_text("cannot run code")).to_be_visible()
