"""Start-up against an empty PyScript page on the same, unmodified Pyodide."""

import gzip
import tempfile
from statistics import median

from bayes_site.publish.node import packages
from tests.benchmarks.link import LATENCY, RATE, SlowLink
from tests.benchmarks.report import compare, row
from tests.browser import chromium
from tests.server import Host

RUNS = 5
# Chromium's own throttle, which gives a lone request only about 16 of these 20 Mbit/s.
THROTTLE = {
    "offline": False,
    "latency": 1000 * LATENCY,
    "downloadThroughput": RATE,
    "uploadThroughput": -1,
}
STOCK = b"""<!doctype html><script type="module" src="dist/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
import js
js.window.answered = js.performance.now()
</script>"""
# Edit as soon as the form is there, and note when the right answer is.
EDIT = """addEventListener("DOMContentLoaded", () => {
    const box = document.querySelector("[name=a]");
    if (!box) return;
    box.value = "6";
    box.dispatchEvent(new Event("input", { bubbles: true }));
    new MutationObserver(() => {
        const mean = document.querySelector("[data-result=posterior-mean]");
        if (mean?.dataset.value == 8 / 17) window.answered ??= performance.now();
    }).observe(document.body, { subtree: true, childList: true });
})"""
CHANGE_PAGE = """(name) => {
    const start = performance.now();
    document.querySelector(`a[data-page="${name}"]`).click();
    document.querySelector("#chart figure").getBoundingClientRect();
    return performance.now() - start;
}"""


def stock_files():
    yield "stock.html", STOCK
    for name, folder in {"dist": "@pyscript/core/dist", "pyodide": "pyodide"}.items():
        yield from ((f"{name}/{p.name}", p.read_bytes()) for p in (packages() / folder).iterdir())


def visits(playwright, url, throttled):
    """In a new profile with a disk cache: a cold visit, then revisits, of which the last counts."""
    with tempfile.TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=chromium.on_path(), args=chromium.ARGUMENTS
        )
        context.add_init_script(EDIT)
        context.pages[0].wait_for_timeout(1000)  # the browser's own start is not ours
        times = {}
        for visit in ["cold"] if throttled else ["cold", "revisit", "revisit"]:
            page = context.new_page()
            page.wait_for_timeout(500)
            if throttled:
                context.new_cdp_session(page).send("Network.emulateNetworkConditions", THROTTLE)
            page.goto(url, wait_until="commit")
            times[visit] = page.wait_for_function("window.answered", polling=200).json_value()
            if "stock" not in url and visit == "cold":
                times["paint"] = page.evaluate(
                    "performance.getEntriesByType('paint').pop().startTime"
                )
                page.wait_for_timeout(1500)
                names = ["coin-box", "channel", "grid", "rates", "beta"]
                times["change"] = median(page.evaluate(CHANGE_PAGE, name) for name in names)
            page.close()
        context.close()
        return times


def side_by_side(playwright, host, throttled):
    """Our medians and the stock page's. The first run only lets the server compress its files."""
    pages = [host.url + "beta.html", host.url + "stock.html"]
    runs = [[visits(playwright, url, throttled) for url in pages] for _ in range(RUNS + 1)][1:]
    return ({k: median(run[i][k] for run in runs) for k in runs[0][i]} for i in (0, 1))


def measure(playwright, host):
    host.files.update(stock_files())
    with Host(host.files, link=SlowLink()) as slow:
        ours, stock = side_by_side(playwright, slow, throttled=False)
    compare("Default answer painted: cold, slow", ours["paint"], stock["cold"], 20)
    compare("First edit answered: cold, slow", ours["cold"], stock["cold"], 2)
    compare("First edit answered: revisit", ours["revisit"], stock["revisit"], 3)
    compare("Changing page", ours["change"], stock["revisit"], 15)
    ours, stock = side_by_side(playwright, host, throttled=True)
    compare("First edit answered: cold, Chromium's throttle", ours["cold"], stock["cold"], 2)
    row("Bytes before the first paint", len(gzip.compress(host.files["beta.html"])))
