"""An assignment to print, and its key."""

import htpy as h
from markupsafe import Markup

from bayes_py.work import Work
from bayes_site.teaching.assignment import Assignment
from bayes_site.teaching.exercise import Blank, Interpretation
from bayes_site.text import language
from bayes_site.text.language import _
from bayes_site.text.notation import fraction, given, is_short, number
from bayes_site.views.controls.worksheet import answer_table

_STYLE = Markup(
    "body{max-width:44rem;margin:2rem auto;font:12pt/1.4 Georgia,serif}li{break-inside:avoid;"
    "margin:2em 0}table{width:100%;margin:1em 0;border-collapse:collapse}caption{text-align:left}"
    "th,td{height:2em;padding:0 .5em;border:1px solid #888;text-align:left}td{min-width:5em}"
)


def _answer(blank: Blank) -> h.Node:
    exact, decimals = blank.quantity.exact, number(blank.quantity.value).text
    repeating = exact is not None and is_short(exact) and 10**7 % exact.denominator
    if exact is not None and not 10**7 % exact.denominator:
        return h.b[given(exact).text]
    return h.b[f"{fraction(exact)} ≈ {decimals}" if repeating else decimals]


def _options(asked: Interpretation, key: bool) -> h.Node:
    lines = [
        h.p[h.b[f"☒ {option}"] if key and i == asked.right else f"☐ {option}"]
        for i, option in enumerate(asked.options)
    ]
    return [h.p[asked.question], lines, key and h.p[asked.why]]


def printed(assignment: Assignment, key: bool) -> Work[bytes]:
    items = []
    for place in range(assignment.size):
        problem = assignment.problem(place)
        tables = [answer_table(x, _answer if key else lambda blank: None) for x in problem.tables]
        options = problem.interpretation and _options(problem.interpretation, key)
        items.append(h.li[h.p[problem.story, " ", problem.question], tables, options])
        yield place / assignment.size
    title = (
        _("Key to assignment {seed}", seed=assignment.seed)
        if key
        else _("Assignment {seed}", seed=assignment.seed)
    )
    head = h.head[h.meta(charset="utf-8"), h.title[title], h.style[_STYLE]]
    return str(h.html(lang=language.current())[head, h.body[h.h1[title], h.ol[items]]]).encode()
