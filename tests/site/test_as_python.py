"""Each page's "Show as Python" gives that page's numbers."""

import html
import json
import re
from fractions import Fraction

import pytest

from bayes_py import plotting
from bayes_site import guest
from bayes_site.links import write_link
from bayes_site.pages import all_pages
from bayes_site.pages.grid import SHAPE
from bayes_site.problem import Problem
from tests.site.test_pages import everything

CHECKED = "posterior|posterior-mean|posterior-sd|interval-low|sampled-mean|prob-greater|x-given-y"
CASES = [
    pytest.param(page, example.texts, id=f"{name}: {example.label}")
    for name, page in all_pages().items()
    for example in page.examples
    if any(fold.name == "python" for fold in page.folds)
]
# The grid's shapes are written both as functions and as shown code, so every one is compared.
CASES += [pytest.param(all_pages()["grid"], {"shape": shape}, id=shape) for shape in SHAPE.options]


@pytest.mark.parametrize("page, texts", CASES)
def test_the_code_reproduces_the_answer(page, texts, monkeypatch):
    monkeypatch.setattr(plotting, "draw", plotting.draw)  # the guest replaces it
    regions = everything(Problem(page, write_link(texts, {})))
    code = html.unescape(re.search(r"<code[^>]*>(.*)</code>", regions["fold-python"], re.S)[1])
    messages = []
    guest.run(code + ("print(posterior)" if "Discrete" in code else ""), messages.append)
    assert not any("error" in json.loads(message) for message in messages)
    printed = re.findall(r"-?\d[\d./]*(?:e-?\d+)?", " ".join(messages))
    numbers = [float(Fraction(text.rstrip("."))) for text in printed]
    answer = regions["answer"] + regions["working"]
    shown = re.findall(rf'data-result="(?:{CHECKED})" data-value="(.*?)"', answer)
    assert shown
    for value in shown:
        assert pytest.approx(float(value), rel=1e-9, abs=1e-300) in numbers
