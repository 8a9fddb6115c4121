"""The three main examples in Firefox and WebKit, which only Selenium can drive from Debian."""

import os
import shutil
import subprocess
import warnings
from contextlib import contextmanager
from pathlib import Path

import pytest
from pytest import approx
from selenium import webdriver
from selenium.common import TimeoutException
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.test_revisits import KEPT

DOWNLOADED = "return performance.getEntriesByType('resource').some((r) => /wasm-/.test(r.name))"
DRIVERS = os.pathsep.join([os.environ["PATH"], str(Path(__file__).parents[2] / ".drivers/bin")])


def find(browser, *names):
    path = next(filter(None, (shutil.which(name, path=DRIVERS) for name in names)), None)
    if not path:
        give_up = pytest.fail if os.environ.get("REQUIRE_ALL_BROWSERS") else pytest.skip
        give_up(f"{browser} is not tested, since {names[0]} is not installed")
    return path


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find("Firefox", "firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    return webdriver.Firefox(options, webdriver.FirefoxService(find("Firefox", "geckodriver")))


@contextmanager
def webkit():
    driver, screen = find("WebKit", "WebKitWebDriver"), find("WebKit", "Xvfb")
    with subprocess.Popen(
        [screen, "-displayfd", "1"], stdout=subprocess.PIPE, text=True
    ) as display:
        try:
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            options.add_argument("--automation")
            environment = {**os.environ, "DISPLAY": f":{display.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(
                options, webdriver.WebKitGTKService(driver, env=environment)
            ) as browser:
                yield browser
        finally:
            display.terminate()


def load(browser, url):
    """WebKitGTK very rarely does not get ready. That is reported, and tried once more."""
    state = "return [document.documentElement.dataset.state, document.body?.innerText.slice(-80)]"
    for _ in range(2):
        browser.get(url)
        try:
            return WebDriverWait(browser, 40).until(lambda b: b.execute_script(state)[0] == "ready")
        except TimeoutException:
            warnings.warn(f"{url} stopped at {browser.execute_script(state)}", stacklevel=2)
    return pytest.fail(f"{url} did not get ready")


@pytest.mark.parametrize("start", [firefox, webkit])
def test_the_main_examples(start, site, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    with start() as browser:

        def values(result):
            numbers = browser.find_elements("css selector", f"[data-result={result}]")
            return [float(number.get_attribute("data-value")) for number in numbers]

        for page, more, result, before, after in [
            ("coin-box", "T", "posterior", [0.75, 0.2, 0.05], [75 / 92, 16 / 92, 1 / 92]),
            ("beta", " H", "posterior-mean", [3 / 12], [4 / 13]),
            ("channel", " 2", "posterior-mean", [38 / 7], [5]),
        ]:
            load(browser, f"{site.url}{page}.html")
            assert values(result) == approx(before)
            box = browser.find_element("name", "data")
            box.send_keys(webdriver.Keys.END + more)
            WebDriverWait(browser, 5).until(lambda b, r=result, a=after: values(r) == approx(a))
            assert browser.find_element("css selector", "#chart svg").size["height"] > 100
            # The later pages start from the Python that the first one kept.
            WebDriverWait(browser, 10).until(lambda b: b.execute_script(f"return {KEPT}"))
            assert browser.execute_script(DOWNLOADED) == (page == "coin-box")
