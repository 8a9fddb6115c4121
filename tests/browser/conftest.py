from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.browser.student import Student
from tests.server import Host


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


@pytest.fixture
def new_page(browser):
    """Open a page in a new profile. An uncaught error in it fails the test."""
    contexts, errors = [], []

    def make(**options):
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        context.set_default_timeout(10_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: "Traceback" in line.text and errors.append(line.text))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def visit(new_page, site):
    """Open a page of the site, and wait for Python. No request may leave the site's folder."""
    requests = []

    def go(link, **options):
        page = new_page(**options)
        page.context.on("request", lambda request: requests.append(request.url))
        page.goto(site.url + link)
        return Student(page).ready()

    yield go
    assert all(url.startswith((site.url, "blob:", "data:")) for url in requests)
