from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.student import Student
from tests.server import Host

_FORGET_PROGRESS = """for (const key of Object.keys(localStorage))
    if (!key.endsWith(":start")) localStorage.removeItem(key)"""


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture(scope="session")
def site(files):
    with Host(files) as host:
        yield host


@pytest.fixture
def serve(files):
    """Start a server of one's own: with the site, or with other files."""
    with ExitStack() as stack:
        yield lambda content=files, **how: stack.enter_context(Host(content, **how))


def new_profile(browser, errors, **options):
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
    context.set_default_timeout(10_000)
    context.on("weberror", lambda error: errors.append(error.error))
    context.on("console", lambda line: "Traceback" in line.text and errors.append(line.text))
    return context


@pytest.fixture
def new_page(browser):
    """Open a page in a new profile. An uncaught error in it fails the test."""
    errors = []
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(
            new_profile(browser, errors, **options)
        ).new_page()
    assert not errors


@pytest.fixture(scope="session")
def returning(browser, site):
    """A profile that has been to the site before, and so starts quickly. And its errors."""
    errors = []
    context = new_profile(browser, errors)
    context.on(
        "request", lambda r: r.url.startswith((site.url, "blob:", "data:")) or errors.append(r.url)
    )
    return context, errors


@pytest.fixture
def visit(returning, site):
    """Open a page of the site, and wait for Python. No request may leave the site's folder."""
    context, errors = returning

    def go(link, color_scheme=None, viewport=None):
        page = context.new_page()
        page.emulate_media(color_scheme=color_scheme)
        if viewport:
            page.set_viewport_size(viewport)
        page.goto(site.url + link)
        return Student(page).ready()

    errors.clear()
    yield go
    for page in context.pages:
        if page.url.startswith(site.url):
            page.evaluate(_FORGET_PROGRESS)
        page.close()
    assert not errors
