"""All that the pages copy and save, opened by the programs that it is for."""

import csv
import io
import re
import subprocess
from urllib.parse import urlencode

import pytest
from lxml import etree
from PIL import Image
from playwright.sync_api import expect
from pytest import approx
from scipy import stats

from bayes_site.text import language
from tests.programs import find
from tests.solver import MISTAKES

# Goes through every example of every page, with its sections open, and presses each export.
COLLECT = """async (links) => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const found = { csv: new Set(), latex: new Set(), svg: new Set() };
    let kind;
    navigator.clipboard.writeText = async (text) => found[kind].add(text);
    const saved = [];
    URL.createObjectURL = (blob) => (saved.push(blob), "#");
    addEventListener("click", (event) => event.target.download && event.preventDefault());
    const click = HTMLAnchorElement.prototype.click;
    HTMLAnchorElement.prototype.click = function () { if (!this.download) click.call(this) };
    const settle = async () => {
        do await new Promise((resolve) => setTimeout(resolve, 20));
        while (document.getElementById("status").dataset.showing);
    };
    const collect = async () => {
        for (const fold of all(".fold")) fold.open = true;
        await settle();
        for (const action of ["hint", "solution"]) all(`[data-act=${action}]`)[0]?.click();
        for (const button of all("[data-tool]")) {
            kind = button.textContent.includes("LaTeX") ? "latex" : button.dataset.tool;
            if (kind in found) button.click();
        }
    };
    for (const name of new Set(all(".menu [data-page]").map((link) => link.dataset.page))) {
        all(`[data-page=${name}]`)[0].click();
        for (let i = 0; i < all("[data-example]").length; i++) {
            all("[data-example]")[i].click();
            await collect();
        }
    }
    for (const [name, link] of links) {
        all(`[data-page=${name}]`)[0].click();
        location.hash = link;
        await settle();
        await collect();
    }
    for (const blob of saved) found.svg.add(await blob.text());
    return Object.fromEntries(Object.entries(found).map(([kind, texts]) => [kind, [...texts]]));
}"""
ODD_NAMES = ",,≥ 2 ∪ α\nA\x01_b & 5% ~ \\x,1,1/2\n[A rather long name for one poor hypothesis],1,2"
LINKS = [
    *(("practice", f"topic={t}&level={level}") for t in MISTAKES for level in (1, 2, 3)),
    ("hypotheses", urlencode({"table": ODD_NAMES})),
    ("coin-box", "data=2H+8T"),
    ("coin-box", "data=4000H+9000T&thetas=0.123456+0.654321+0.9"),
    ("beta", "a=0.5&b=0.5&data="),
    ("beta", "data=123456789H+987654321T"),
]


@pytest.fixture(scope="module", params=language.codes())
def exports(request, returning, site):
    page = returning[0].new_page()
    page.goto(f"{site.url}{language.folder(request.param)}index.html")
    page.wait_for_selector("html[data-state=ready]", state="attached", timeout=30_000)
    found = page.evaluate(COLLECT, LINKS)
    page.close()
    return request.param, found


def compile_latex(pieces, folder):
    """In a plain article, or as their own first lines ask. Gives the log."""
    asked = {line for piece in pieces for line in re.findall(r"^%.*(\\usepackage{\w+})", piece)}
    engine = "lualatex" if any(re.match("%.*LuaLaTeX", piece) for piece in pieces) else "pdflatex"
    body = "\n\\clearpage\n".join(pieces)
    source = rf"\documentclass{{article}}{''.join(asked)}\begin{{document}}" + f"\n{body}\n"
    (folder / "all.tex").write_text(source + r"\end{document}", "utf-8")
    command = [find("LaTeX", engine), "-interaction=nonstopmode", "-halt-on-error", "all.tex"]
    failed = subprocess.run(command, cwd=folder, capture_output=True).returncode
    log = (folder / "all.log").read_text("utf-8", errors="replace")
    assert not failed, log[-1500:]
    return log


def test_every_export_opens(exports, tmp_path):
    code, found = exports
    assert min(map(len, found.values())) > 80
    for svg in found["svg"]:
        assert etree.XML(svg.encode()).findall(".//*[@data-mark]")
    for text in found["csv"]:
        rows = list(csv.reader(io.StringIO(text), delimiter=";" if code == "fi" else ","))
        assert len(set(map(len, rows))) == 1
    log = compile_latex(found["latex"], tmp_path)
    assert not re.findall("Missing character.*", log)
    too_wide = re.findall(r"Overfull \\[hv]box \(([\d.]+)pt.*\n.*", log)
    assert max(map(float, too_wide), default=0) < 30  # points, well inside the margin


def test_csv_gives_an_interval_as_two_numbers(visit):
    student = visit("beta.html").unfold("Questions to the posterior")
    rows = {name: rest for name, *rest in csv.reader(io.StringIO(student.copied("Copy as CSV")))}
    ends = map(float, rows["interval(theta, 95%)"])
    assert list(ends) == approx(stats.beta(3, 9).interval(0.95), rel=1e-9)
    assert float(rows["mean(theta)"][0]) == approx(0.25)


@pytest.mark.parametrize(
    "link", ["coin-box.html#data=100T", "hypotheses.html#" + urlencode({"table": ODD_NAMES})]
)
def test_a_picture_is_saved_whatever_its_words(visit, link):
    assert len(Image.open(io.BytesIO(visit(link).download("Save PNG"))).getcolors(10**6)) > 20


def test_a_saved_chart_keeps_its_caption(visit):
    student = visit("channel.html")
    words = " ".join(etree.XML(student.download("Save SVG")).itertext())
    assert student.text("#chart figcaption") in words


def test_a_failed_save_says_so(visit):
    student = visit("beta.html")
    student.page.evaluate("HTMLCanvasElement.prototype.toBlob = (done) => done(null); 0")
    expect(student.press("Save PNG").page.get_by_text("could not be made")).to_be_visible()
