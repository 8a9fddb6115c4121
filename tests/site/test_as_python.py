"""Each page's "Show as Python" gives that page's numbers."""

import html
import re
from collections import defaultdict
from itertools import cycle

import numpy as np
import pytest

from bayes_py import Discrete, plotting
from bayes_site.links import write_link
from bayes_site.pages import all_pages
from bayes_site.pages.grid import SHAPE
from bayes_site.problem import Problem
from tests.site.test_pages import everything

# What each page's code prints, in order, by the names of the page's results.
SUMMARY = ["posterior-mean", "posterior-sd", "interval-low", "interval-high"]
PRINTED = {
    **dict.fromkeys(["beta", "channel", "rates", "unknown-spread"], SUMMARY),
    **dict.fromkeys(["coin-box", "grid"], SUMMARY[:2]),
    "hypotheses": [],
    "joint": ["joint", None, None, "y-given-x", "x-given-y"],
    "long-run": ["heads", *SUMMARY[2:]],
    "metropolis": ["sampled-mean", "ess", "r-hat", *SUMMARY[:2]],
    "two-proportions": ["prob-greater", *SUMMARY],
    "categories": ["posterior", None, "share-low", "share-high"],
}
CASES = [
    pytest.param(page, example.texts, id=f"{name}: {example.label}")
    for name, page in all_pages().items()
    for example in page.examples
    if any(fold.name == "python" for fold in page.folds)
]
# The grid's shapes are written both as functions and as shown code, so every one is compared.
CASES += [pytest.param(all_pages()["grid"], {"shape": shape}, id=shape) for shape in SHAPE.options]


@pytest.mark.filterwarnings("ignore:The chains disagree")
@pytest.mark.parametrize("page, texts", CASES)
def test_the_code_reproduces_the_answer(page, texts, monkeypatch):
    monkeypatch.setattr(plotting, "draw", lambda *arguments: None)
    regions = everything(Problem(page, write_link(texts, {})))
    code = html.unescape(re.search(r"<code[^>]*>(.*)</code>", regions["fold-python"], re.S)[1])
    printed = []
    names = {"print": lambda *values: printed.extend(values)}
    exec(code, names)
    numbers = [float(x) for v in printed if not isinstance(v, str) for x in np.atleast_1d(v)]
    by_name = defaultdict(list)
    for name, number in zip(cycle(PRINTED[page.name]), numbers):
        by_name[name].append(number)
    if isinstance(names.get("posterior"), Discrete):
        by_name["posterior"] = list(names["posterior"].values())
    answer = regions["answer"] + regions["working"] + regions.get("fold-table", "")
    compared = 0
    for name, values in by_name.items():
        if shown := re.findall(rf'data-result="{name}" data-value="([^"]+)"', answer):
            assert list(map(float, shown)) == pytest.approx(values, rel=1e-9, abs=1e-300), name
            compared += 1
    assert compared >= max(len(by_name) - 2, 1)
