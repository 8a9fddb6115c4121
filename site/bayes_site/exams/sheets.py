"""An assignment to print, and its key."""

import htpy as h
from markupsafe import Markup

from bayes_py.work import Work
from bayes_site import language
from bayes_site.language import _
from bayes_site.notation import exact, fraction, is_short, number
from bayes_site.practice.exercise import Blank
from bayes_site.practice.topics import Assignment
from bayes_site.practice.worksheet import form_html

_STYLE = Markup(
    "body{max-width:44rem;margin:2rem auto;font:12pt/1.4 Georgia,serif}li{break-inside:avoid;"
    "margin:2em 0}table{width:100%;margin:1em 0;border-collapse:collapse}caption{text-align:left}"
    "th,td{height:2em;padding:0 .5em;border:1px solid #888;text-align:left}td{min-width:5em}"
)


def _answer(blank: Blank) -> h.Node:
    value, decimals = exact(float(blank.right)), number(blank.right).text
    repeating = is_short(value) and 10**4 % value.denominator
    return h.b[f"{fraction(value)} ≈ {decimals}" if repeating else decimals]


def sheet(assignment: Assignment, key: bool) -> Work[bytes]:
    items = []
    for place in range(assignment.size):
        problem = assignment.problem(place)
        forms = [form_html(form, _answer if key else lambda blank: None) for form in problem.forms]
        items.append(h.li[h.p[problem.story, " ", problem.question], forms])
        yield place / assignment.size
    title = (
        _("Key to assignment {seed}", seed=assignment.seed)
        if key
        else _("Assignment {seed}", seed=assignment.seed)
    )
    head = h.head[h.meta(charset="utf-8"), h.title[title], h.style[_STYLE]]
    return str(h.html(lang=language.current())[head, h.body[h.h1[title], h.ol[items]]]).encode()
