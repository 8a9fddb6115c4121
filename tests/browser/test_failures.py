"""A failure names its cause, and is mended where it can be."""

import re

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.browser.student import Student
from tests.browser.test_revisits import first_visit

CANVAS = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "script-src 'self' 'unsafe-eval' 'unsafe-inline'"
)
DAMAGE = """async ([name, share]) => {
    const cache = await caches.open("bayes-py");
    const key = (await cache.keys()).find(({ url }) => url.includes(`/${name}?`));
    const kept = await cache.match(key), whole = await kept.blob();
    await cache.put(key, new Response(whole.slice(0, whole.size * share), kept));
}"""


def redeploy(host):
    """The same site, with new names for its assets."""

    def renamed(text):
        return re.sub(rb"(assets/\w+)-", rb"\1-new", text)

    host.files = {
        renamed(name.encode()).decode(): renamed(data) if name.endswith(".html") else data
        for name, data in host.files.items()
    }


def test_a_page_from_before_a_redeployment_starts_with_its_problem(new_page, serve):
    host, student = serve(), Student(new_page())
    host.breaks = "wasm"
    student.page.goto(host.url + "beta.html#data=HH")
    expect(student.page.get_by_text("could not be downloaded")).to_be_visible()
    student.box("a").fill("5")
    host.breaks = ""
    redeploy(host)
    student.page.get_by_role("button", name="Retry").click()
    assert student.ready().value("posterior-mean") == approx(7 / 8)


def test_a_running_page_says_that_the_site_was_updated(new_page, serve):
    host, student = serve(), Student(new_page())
    student.page.goto(host.url + "beta.html")
    student.ready().type(a="5")
    redeploy(host)
    assert "has been updated" in student.give_file("a.txt", b"1\n1\n").text("#data-message")
    with student.page.expect_navigation():
        student.page.get_by_role("button", name="Reload").click()
    assert student.ready().give_file("a.txt", b"1\n1\n").value("posterior-mean") == approx(7 / 8)


def test_a_missing_file_is_not_blamed_on_the_connection(new_page, serve, files):
    page = new_page()
    page.goto(serve({k: v for k, v in files.items() if "wasm" not in k}).url + "beta.html")
    expect(page.get_by_text("server did not give a file")).to_be_visible()


def test_whatever_kept_part_is_damaged_the_page_starts(browser, site):
    with browser.new_context() as context:  # in which a broken script is no surprise
        page = context.new_page()
        for damage in [("runtime", 0.5), ("runtime", 0), ("wasm", 0.5), ("app", 0.5)]:
            first_visit(page, site.url + "index.html").evaluate(DAMAGE, damage)
            page.goto(site.url + "beta.html#data=HH")
            assert Student(page).ready().value("posterior-mean") == approx(3 / 4)


@pytest.fixture
def under(new_page, serve):
    def go(policy, link, **options):
        host, page = serve(moodle=True), new_page(**options)
        host.policy = policy
        page.goto(host.url + link)
        return Student(page)

    return go


@pytest.mark.parametrize("link", ["beta.html", "downloads/bayes-course.html#page=beta"])
def test_the_site_runs_under_the_policy_of_canvas(under, link):
    student = under(CANVAS, link).ready().give_file("a.txt", b"1\n1\n")
    assert student.value("posterior-mean") == approx(3 / 4)
    assert student.download("Save PNG").startswith(b"\x89PNG")


def test_a_policy_that_forbids_workers_is_named_on_the_python_page(under):
    student = under(CANVAS, "python.html").ready().press("Run")
    expect(student.page.locator("#answer")).to_contain_text("security policy", timeout=10_000)


@pytest.mark.parametrize(
    "policy",
    [
        CANVAS.replace("unsafe-eval", "wasm-unsafe-eval"),
        CANVAS + "; connect-src 'none'",
        "default-src 'self'",
        "sandbox allow-scripts",
    ],
)
def test_a_stricter_policy_is_named_at_once(under, policy):
    page = under(policy, "beta.html").page
    expect(page.locator("html")).to_have_attribute("data-state", "failed")
    expect(page.get_by_text("security policy").locator("visible=true")).to_have_count(1)
    expect(page.get_by_text("Check the connection")).to_be_hidden()
