"""Each page's "Show as Python" gives that page's numbers."""

import html
import re
from collections import defaultdict

import pytest

from bayes_py import Discrete
from bayes_py.display import plotting
from bayes_site.course.grid import SHAPE
from bayes_site.pages import all_pages
from tests.site.visit import everything, visit

CASES = [
    pytest.param(name, example.texts, id=f"{name}: {example.label}")
    for name, page in all_pages().items()
    for example in page.examples
    if page.as_model and example.texts.get("of") != "model"
]
# The grid's shapes are written both as functions and as shown code, so every one is compared.
CASES += [pytest.param("grid", {"shape": shape}, id=shape) for shape in SHAPE.options]


@pytest.mark.filterwarnings("ignore:The chains disagree")
@pytest.mark.parametrize("page, texts", CASES)
def test_the_code_reproduces_the_answer(page, texts, monkeypatch):
    monkeypatch.setattr(plotting, "draw", lambda *arguments: None)
    regions = everything(visit(page, texts))
    code = html.unescape(re.search(r"<code[^>]*>(.*)</code>", regions["fold-python"], re.S)[1])
    printed = defaultdict(list)
    names = {"print": lambda name, *values: printed[str(name)].extend(values)}
    exec(code, names)
    if isinstance(names.get("posterior"), Discrete):
        printed["posterior"] = list(names["posterior"].values())
    if page == "categories":
        rows = [printed.pop(name) for name in names["posterior"]]
        printed["posterior"] = [mean for mean, _sd, _ends in rows]
        printed["share-low"] = [low for _mean, _sd, (low, _high) in rows]
    answer = regions["answer"] + regions["working"] + regions.get("fold-table", "")
    compared = 0
    for name, values in printed.items():
        if shown := re.findall(rf'data-result="{re.escape(name)}" data-value="([^"]+)"', answer):
            shown = shown[:1] if name == "evidence" else shown  # a table may repeat it
            assert list(map(float, shown)) == pytest.approx(values, rel=1e-9, abs=1e-300), name
            compared += 1
    assert compared >= max(len(printed) - 2, 1)
