"""The pages at work, timed from the input event to the finished DOM."""

import io
import logging
import time

import numpy as np
from matplotlib.figure import Figure
from scipy import stats

from tests.benchmarks.report import compare, row
from tests.browser import chromium
from tests.browser.student import Student

# Each page's input, and the text that it gets for a share from 0 to 1.
EDITS = {
    "coin-box": ("weights", lambda x: f"{1 + 9 * x:.2f}"),
    "hypotheses": ("table", lambda x: f"Test {x:.3f}"),
    "beta": ("a", lambda x: f"{0.5 + 40 * x:.1f}"),
    "channel": ("mu0", lambda x: f"{10 * x:.2f}"),
    "joint": ("n", lambda x: str(2 + round(30 * x) % 3)),
    "grid": ("n", lambda x: str(3 + round(60 * x))),
    "rates": ("shape", lambda x: f"{0.5 + 20 * x:.1f}"),
    "unknown-spread": ("data", lambda x: f"9.2 11.4 10.1 {8 + 5 * x:.2f}"),
    "categories": ("weights", lambda x: f"{0.5 + 9 * x:.2f}"),
    "two-proportions": ("a", lambda x: f"{0.5 + 20 * x:.1f}"),
    "long-run": ("theta", lambda x: f"{x:.3f}"),
    "metropolis": ("size", lambda x: f"{0.01 + 0.1 * x:.3f}"),
}
TIME_EDITS = """async ([name, texts, pause]) => {
    const times = [], idle = () => new Promise((resolve) => setTimeout(resolve, pause));
    for (const text of texts) {
        const box = document.querySelector(`[name=${name}]`);
        box.value = text;
        const start = performance.now();
        box.dispatchEvent(new Event("input", { bubbles: true }));
        while (document.getElementById("status").dataset.showing) await idle();
        times.push(performance.now() - start);
        await idle();
    }
    return times;
}"""
TIME_DRAGS = """async (name) => {
    const handle = document.querySelector(`[data-handle=${name}]`), times = [];
    const { x } = handle.getBoundingClientRect(), width = handle.parentNode.offsetWidth;
    const send = (target, kind, clientX) =>
        target.dispatchEvent(new PointerEvent(kind, { bubbles: true, clientX, pointerId: 1 }));
    send(handle, "pointerdown", x);
    for (let i = 1; i <= 120; i++) {
        const start = performance.now();
        send(document.body, "pointermove", x + 0.15 * width * Math.sin(i / 3));
        times.push(performance.now() - start);
        await new Promise((resolve) => setTimeout(resolve, 16));
    }
    send(document.body, "pointerup", x);
    return times;
}"""
WATCH_STALLS = """window.stall = 0; let last = performance.now();
    setInterval(() => {
        stall = Math.max(stall, performance.now() - last);
        last = performance.now();
    }, 4)"""
WATCH_MEMORY = """const instantiate = WebAssembly.instantiate;
    WebAssembly.instantiate = async (module, imports) => {
        const instance = await instantiate(module, imports);
        window.memory = imports?.env?.memory ?? instance.exports?.memory ?? window.memory;
        return instance;
    }"""


def visit(browser, url):
    page = browser.new_page()
    page.set_default_timeout(120_000)
    page.goto(url)
    return Student(page).ready()


def edit(student, name, texts, pause=16):
    return student.page.evaluate(TIME_EDITS, [name, texts, pause])


def matplotlib_redraw(keep_figure):
    """The median time to draw three curves, on a new figure or on one that is kept."""
    x, figure, times = np.linspace(0, 1, 200), None, []
    for a in np.linspace(1, 40, 25):
        curves = [stats.beta.pdf(x, *shapes) for shapes in [(a, 1), (3, 9), (a + 2, 9)]]
        start = time.perf_counter()
        if not (figure and keep_figure):
            figure = Figure()
            lines = figure.subplots().plot(x, np.zeros((200, 3)))
        for line, curve in zip(lines, curves, strict=True):
            line.set_ydata(curve)
        figure.axes[0].relim()
        figure.axes[0].autoscale_view()
        figure.savefig(io.StringIO(), format="svg")
        times.append(1000 * (time.perf_counter() - start))
    return np.median(times)


def _against_matplotlib(title, times):
    ours, kept = np.percentile(times[20:], 95), matplotlib_redraw(keep_figure=True)
    beside = f"{kept / ours:.1f}× a kept figure's {kept:.0f} ms"
    compare(title, ours, matplotlib_redraw(keep_figure=False), 2, "ms", beside)


def redraw(playwright, host):
    browser = chromium.launch(playwright)
    student = visit(browser, host.url + "index.html")
    for page, (name, text) in EDITS.items():
        student.page.locator(f"a[data-page={page}]").first.dispatch_event("click")
        times = edit(student, name, [text(x) for x in np.random.default_rng(0).random(120)])
        _against_matplotlib(page, times)
        if page in ("beta", "channel", "rates"):
            _against_matplotlib(f"{page}, dragged", student.page.evaluate(TIME_DRAGS, "prior"))
    browser.close()


def metropolis(playwright, host):
    import pymc

    logging.getLogger("pymc").setLevel(logging.ERROR)
    with pymc.Model():
        pymc.Binomial("heads", 1000, pymc.Beta("theta", 2, 2), observed=498)
        options = {
            "tune": 0,
            "chains": 1,
            "progressbar": False,
            "compute_convergence_checks": False,
        }
        trace = pymc.sample(50_000, step=pymc.Metropolis(), **options)
    theirs = 50_000 / trace.posterior.attrs["sampling_time"]
    browser = chromium.launch(playwright)
    student = visit(browser, host.url + "metropolis.html#steps=100000")
    ours = 400_000 / np.median(edit(student, "seed", ["2", "3", "4"], pause=4)) * 1000
    compare("Metropolis steps, with diagnostics and charts", ours, theirs, 10, "/s")
    browser.close()


def sizes(playwright, host):
    browser, rng = chromium.launch(playwright), np.random.default_rng(1)
    columns = {
        "coin-box": lambda n: rng.integers(0, 2, n),
        "beta": lambda n: rng.choice(["heads", "tails"], n),
        "channel": lambda n: rng.normal(5, 2, n).round(4),
        "grid": lambda n: rng.integers(0, 2, n),
        "rates": lambda n: rng.poisson(3, n),
        "unknown-spread": lambda n: rng.normal(5, 2, n).round(4),
        "categories": lambda n: rng.choice(["red", "blue", "green"], n),
        "two-proportions": lambda n: rng.integers(0, 2, n),
        "metropolis": lambda n: rng.integers(0, 2, n),
    }
    row(
        "Page: ms to open a file of",
        "10 values",
        "10,000",
        "1,000,000",
        "next edit",
        "longest stall",
    )
    for page, column in columns.items():
        student, times = visit(browser, f"{host.url}{page}.html"), []
        student.give_file("first.txt", b"1\n0").page.evaluate(WATCH_STALLS)
        for n in (10, 10_000, 1_000_000):
            content, start = "\n".join(map(str, column(n))).encode(), time.perf_counter()
            student.give_file("data.txt", content)
            times.append(1000 * (time.perf_counter() - start))
        name, text = EDITS[page]
        after = (
            "–"
            if name == "data"
            else float(np.median(edit(student, name, [text(x / 9) for x in range(5)])))
        )
        row(page, *times, after, float(student.page.evaluate("stall")))
        student.page.close()
    for page, counts in {"grid": [3, 100, 10_000], "long-run": [10, 10_000, 1_000_000]}.items():
        student = visit(browser, f"{host.url}{page}.html")
        times = [
            float(np.median(edit(student, "n", [str(n + i) for i in range(3)]))) for n in counts
        ]
        row(f"{page}, n = {counts}", *times)
    browser.close()


def memory(playwright, host):
    browser = chromium.launch(playwright)
    page = browser.new_page()
    page.add_init_script(WATCH_MEMORY)
    page.goto(host.url + "beta.html")
    student, tools = Student(page).ready(), page.context.new_cdp_session(page)
    row("Slider moves", "JavaScript heap, MB", "WebAssembly memory, MB")
    for done in range(0, 5001, 1000):
        edit(
            student, "a", [f"{1 + (done + i) / 200}" for i in range(1000 if done else 100)], pause=0
        )
        tools.send("HeapProfiler.collectGarbage")
        heap = tools.send("Runtime.getHeapUsage")["usedSize"]
        row(done, f"{heap / 1e6:.1f}", f"{page.evaluate('memory.buffer.byteLength') / 1e6:.1f}")
    browser.close()


# Each model has a number to edit and a question, and then the same model in PyMC.
MODELS = {
    "A globe": (
        "p ~ Uniform(0.5, 1)\ny ~ Binomial({}, p)\ny = 4",
        "P(p > 0.7)",
        lambda pm, n: pm.Binomial("y", n, pm.Uniform("p", 0.5, 1), observed=4),
    ),
    "A log rate": (
        "t ~ Normal(0, {})\ny ~ Poisson(exp(t))\ny = 3, 5, 2, 8",
        "interval(t, 90%)",
        lambda pm, n: pm.Poisson("y", pm.math.exp(pm.Normal("t", 0, n)), observed=[3, 5, 2, 8]),
    ),
    "A robust mean": (
        "m ~ Normal(0, {})\ny ~ StudentT(3, m, 1)\ny = 1.2, 0.4, 2.2, 9",
        "mean(m)",
        lambda pm, n: pm.StudentT(
            "y", 3, mu=pm.Normal("m", 0, n), sigma=1, observed=[1.2, 0.4, 2.2, 9]
        ),
    ),
    "A prediction": (
        "p ~ Beta(1, 4)\ny ~ Binomial({}, p)\ny = 3\nmore ~ Binomial(100, p)",
        "P(more >= 20)",
        lambda pm, n: pm.Binomial("y", n, pm.Beta("p", 1, 4), observed=3),
    ),
}


def models(playwright, host):
    """From an edit to its answers and charts, against PyMC's defaults once its cache is warm."""
    import pymc

    def sampling(build, n):
        start = time.perf_counter()
        with pymc.Model():
            build(pymc, n)
            pymc.sample(progressbar=False)
        return 1000 * (time.perf_counter() - start)

    logging.getLogger("pymc").setLevel(logging.ERROR)
    theirs = {
        name: np.median([sampling(build, n) for n in range(6, 10)][1:])
        for name, (*_, build) in MODELS.items()
    }
    browser = chromium.launch(playwright)
    student = visit(browser, host.url + "model.html")
    for name, (text, question, _build) in MODELS.items():
        student.type(model=text.format(5), ask=question)
        times = edit(student, "model", [text.format(n) for n in range(6, 46)], pause=4)
        compare(name, np.median(times[10:]), theirs[name], 100)
    browser.close()
