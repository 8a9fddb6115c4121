"""The three main examples in Firefox and WebKit, which only Selenium can drive from Debian."""

import io
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from lxml import etree
from PIL import Image
from pytest import approx
from selenium import webdriver
from selenium.common import TimeoutException
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.test_revisits import KEPT
from tests.programs import find

DOWNLOADED = "return performance.getEntriesByType('resource').some((r) => /wasm-/.test(r.name))"
MOVING = """const [done] = arguments, box = document.querySelector("[name=mu0]");
    box.value = "5";
    box.dispatchEvent(new Event("input", { bubbles: true }));
    requestAnimationFrame(() => done(document.getAnimations().length));"""
# Selenium cannot catch a download in both browsers, so the page's own files are read back.
SAVE = """const [tool, done] = arguments, make = URL.createObjectURL;
    HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = (blob) => {
        blob.arrayBuffer().then((bytes) => done([...new Uint8Array(bytes)]));
        return (URL.createObjectURL = make)(blob);
    };
    document.querySelector(`[data-tool=${tool}]`).click();"""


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
    state = "return [document.documentElement.dataset.state, document.body?.innerText.slice(-80)]"
    browser.get(url)
    try:
        WebDriverWait(browser, 60, 0.1).until(lambda b: b.execute_script(state)[0] == "ready")
    except TimeoutException:
        pytest.fail(f"{url} stopped at {browser.execute_script(state)}")


@pytest.mark.parametrize("start", [firefox, webkit])
def test_the_main_examples_a_file_and_a_chart(start, site, monkeypatch, tmp_path):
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

        handle = browser.find_element("css selector", "[data-handle=prior]")
        webdriver.ActionChains(browser).drag_and_drop_by_offset(handle, 40, 0).perform()
        assert 5.3 < float(browser.find_element("name", "mu0").get_property("value")) < 7
        assert browser.execute_async_script(MOVING) > 0

        (path := tmp_path / "readings.csv").write_bytes("lämpö\r\n1,5\r\n2,5\r\n".encode("cp1252"))
        browser.find_element("css selector", "[type=file]").send_keys(str(path))
        WebDriverWait(browser, 20).until(
            lambda b: b.find_element("name", "data").get_property("value").startswith("lämpö")
        )
        assert values("posterior-mean") == approx([4])

        load(browser, f"{site.url}coin-box.html#data=100T")
        svg, png = (bytes(browser.execute_async_script(SAVE, tool)) for tool in ("svg", "png"))
        assert ">\u00a00.99" in etree.XML(svg).itertext()
        assert len(Image.open(io.BytesIO(png)).getcolors(10**6)) > 20
