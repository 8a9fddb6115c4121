"""From the text of a model with several unknowns to its answer, against PyMC and JAGS."""

import logging
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean, median

import arviz
import numpy as np

from bayes_py import Model
from bayes_site.publish.bundles import numpy_wheel
from bayes_site.state.links import write_link
from tests.benchmarks import start_up
from tests.benchmarks.in_page import visit
from tests.benchmarks.link import SlowLink
from tests.benchmarks.report import compare, row
from tests.benchmarks.several_models import CASES, as_csv
from tests.browser import chromium
from tests.server import Host

WIDTHS = range(5, 12)
# From an edit until the work is over, and so the answers and all the charts are there.
EDIT = """async (text) => {
    const [box, status] = ["[name=model]", "#status"].map((x) => document.querySelector(x));
    const start = performance.now();
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resolve) => {
        const check = () => status.dataset.showing || resolve();
        new MutationObserver(check).observe(status, { attributes: true });
        check();
    });
    if (!document.querySelector("[data-result=answer]")) throw new Error("No answer");
    return performance.now() - start;
}"""
STOCK = b"""<!doctype html><script type="module" src="dist/core.js"></script>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
import js, pyodide_js
await pyodide_js.loadPackage("./%s")
import numpy
js.window.answered = js.performance.now()
</script>"""
ANSWERED = """new MutationObserver(() => {
    if (document.querySelector("#answer .error-bar")) window.answered ??= performance.now();
}).observe(document, { subtree: true, childList: true })"""


def timed(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def by_pymc(case, width):
    import pymc

    logging.getLogger("pymc").setLevel(logging.CRITICAL)
    with pymc.Model():
        case.pymc(pymc, width, **case.data)
        pymc.sample(progressbar=False)


def in_page(playwright, host):
    theirs = {k: median([timed(by_pymc, x, n) for n in WIDTHS[:4]][1:]) for k, x in CASES.items()}
    browser = chromium.launch(playwright)
    student = visit(browser, host.url + "model.html")
    for name, case in CASES.items():
        student.type(model="", ask=case.question, data=as_csv(case.data))
        student.type(model=case.text.format(4))
        ours = median(student.page.evaluate(EDIT, case.text.format(n)) for n in WIDTHS)
        compare(name, ours, theirs[name], 10)
    browser.close()


def by_jags(case, folder, width, steps):
    """One chain, after its default 1,000 steps of adapting."""
    data = {**case.data, "n": [len(case.data["y"])], "width": [width]}
    lines = [f"{name} <- c({', '.join(map(str, values))})" for name, values in data.items()]
    (folder / "data.R").write_text("\n".join(lines) + "\n")
    (folder / "model.bug").write_text(f"model {{ {case.jags} }}\n")
    script = ["model in model.bug", "data in data.R", "compile", "initialize", "adapt 1000"]
    script += [*(f"monitor {x}" for x in case.unknowns.split()), f"update {steps}", "coda *"]
    (folder / "script").write_text("\n".join(script) + "\nexit\n")
    subprocess.run(["jags", "script"], cwd=folder, check=True, capture_output=True)


def steps_for_jags(case, folder):
    """The fewest that give every unknown 1,000 effective draws. Finding them is not timed."""
    by_jags(case, folder, 8, 20_000)
    chains = np.loadtxt(folder / "CODAchain1.txt")[:, 1].reshape(-1, 20_000)
    return round(20_000 * 1000 / min(arviz.ess(chain) for chain in chains))


def in_python(playwright, host):
    def ours(case, width):
        Model(case.text.format(width), case.data).ask(case.question)

    pairs = []
    with tempfile.TemporaryDirectory() as name:
        for title, case in CASES.items():
            steps = steps_for_jags(case, folder := Path(name))
            times = [(timed(ours, case, n), timed(by_jags, case, folder, n, steps)) for n in WIDTHS]
            pairs.append(np.median(times, 0))
            row(title, *(f"{x:,.0f} ms" for x in pairs[-1]), f"{pairs[-1][1] / pairs[-1][0]:.2f}×")
    for title, part in ("The first three", pairs[:3]), ("The others", pairs[3:]):
        compare(f"{title}, in the geometric mean", *map(geometric_mean, np.transpose(part)), 2)


def cold_visit(playwright, url):
    browser = chromium.launch(playwright)
    page = browser.new_page()
    page.add_init_script(ANSWERED)
    page.wait_for_timeout(1000)  # the browser's own start is not ours
    page.goto(url, wait_until="commit")
    took = page.wait_for_function("window.answered", polling=200, timeout=60_000).json_value()
    browser.close()
    return took


def cold_start(playwright, host):
    """A link to the first model, against a stock page that only imports NumPy."""
    case, wheel = CASES["Dose and response"], numpy_wheel()
    texts = {"model": case.text.format(2), "ask": case.question, "data": as_csv(case.data)}
    stock = {wheel.name: wheel.read_bytes(), "numpy.html": STOCK % wheel.name.encode()}
    with Host({**host.files, **dict(start_up.stock_files()), **stock}, link=SlowLink()) as slow:
        urls = [f"{slow.url}model.html#{write_link(texts, {})}", f"{slow.url}numpy.html"]
        runs = [[cold_visit(playwright, url) for url in urls] for _ in range(start_up.RUNS + 1)]
    compare("First answer that needs NumPy: cold, slow", *np.median(runs[1:], 0), 2)
