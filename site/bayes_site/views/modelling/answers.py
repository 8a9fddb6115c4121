"""Questions, each with its answer."""

import math
from typing import Any

from htpy import Node, code, div, p, span
from markupsafe import Markup

from bayes_py import BayesError, Discrete
from bayes_py.errors import shorten
from bayes_py.models.law import Law
from bayes_py.models.model import LineError, Model
from bayes_py.models.questions import Answer
from bayes_py.models.tree import ModelError
from bayes_py.numerics.estimates import Estimate
from bayes_py.work import Work
from bayes_site.state.fields.questions import Questions
from bayes_site.text.language import _, digits, explain, first_few, listed
from bayes_site.text.notation import (
    Shown,
    as_year,
    chance,
    is_year,
    magnitude,
    number,
    to_scale,
)
from bayes_site.views.charts.bars import hypothesis_name
from bayes_site.views.markup import as_html, rendered, rich
from bayes_site.views.page import Scene
from bayes_site.views.sections.posterior import from_to, in_numbers
from bayes_site.views.tables import Cell

Asked = list[tuple[str, Answer | BayesError]]


def ask_all(model: Model, field: Questions, scene: Scene) -> Work[Asked]:
    """One question's mistake is marked in its box, and costs the others nothing."""
    asked: Asked = []
    questions = scene.inputs.get(field) or []
    for question in questions:
        try:
            asked.append((question, (yield from model.answering(question))))
        except BayesError as cause:
            asked.append((question, cause))
            error = ModelError(cause.template, **cause.values, question=question)
            place = None if isinstance(cause, LineError) else getattr(cause, "span", None)
            scene.errors.setdefault(field, error.at(place))
        yield len(asked) / len(questions)
    return asked


def listing(asked: Asked) -> Node:
    rows: list[list[Cell]] = []
    for question, x in asked:
        said = _said(x) if isinstance(x, Answer) else span(".no-answer")[explain(x)]
        rows.append([Markup(code[question]), Markup(rendered(said))])
    aside = (
        "error-bar" in str(rows)
        and p(".message")[
            _(
                "These come from random draws. Other draws would move them by about the amount "
                "after ±."
            )
        ]
    )
    return bool(rows) and div(".answers")[in_numbers(rows), aside]


def most_probable(belief: Discrete, label: str, figures: int = 3) -> Node:
    best = belief.modes
    values = listed(first_few([shorten(hypothesis_name(x)) for x in best[:6]]))
    posterior = chance(belief.logs[best[0]], figures)
    if len(best) == 1:
        return rich(
            "The most probable value of {name} is {value}, with probability {posterior}.",
            name=label,
            value=values,
            posterior=posterior,
        )
    return rich(
        "The values {values} of {name} tie, each with probability {posterior}.",
        name=label,
        values=values,
        posterior=posterior,
    )


def to_places(x: float, places: int) -> Shown:
    """To a decimal place, which may lie left of the point."""
    if rounded := round(float(x), places):
        text = to_scale(rounded, 1.5 * 10.0**-places, 1).text
    else:
        text = digits(f"{0:.{min(max(places, 0), 6)}f}")
    return Shown(as_year(text) if is_year(x) else text, repr(float(x)))


def with_error(x: Estimate, result: str = "") -> Markup:
    """To the first digit of its error. A value that no batch of draws doubts stands alone."""
    if not x.error:
        return Markup(as_html(Shown(hypothesis_name(x), repr(float(x)), result)))
    bar = span(".error-bar", data_error=repr(x.error))[
        "\u00a0±\u00a0", to_places(x.error, x.places).text
    ]
    return Markup(as_html(to_places(x, x.places).named(result))) + Markup(bar)


def _said(answer: Answer) -> Node:
    kind, value = answer.kind, answer.value
    if kind == "P" and isinstance(value, Estimate) and float(value) in (0, 1):
        limit = number(4 * value.error, 1)
        bound = _("more than 1 − {x}", x=limit) if value else _("less than {x}", x=limit)
        return Markup(as_html(Shown(bound, repr(float(value)), "answer")))
    if kind in ("interval", "hdi"):
        pieces = [value] if kind == "interval" else value
        return Markup(" ∪ ").join(
            from_to(*(_place(x, ends[1] - ends[0], answer) for x in ends)) for ends in pieces
        )
    if answer.gains:
        return rich(
            "{action}, with an expected gain of {gain}",
            action=_place(value, 0, answer),
            gain=with_error(gain)
            if isinstance(gain := answer.gains[value], Estimate)
            else number(gain),
        )
    if isinstance(value, Estimate) and abs(answer.log or 0) < 700:
        said = with_error(value, "answer")
        return rich("{odds} to 1", odds=said) if kind == "odds" else said
    if answer.log is None:
        return Markup(
            as_html(
                _place(
                    value,
                    _width(answer) if kind in ("mean", "median", "mode", "quantile") else 0,
                    answer,
                )
            )
        )
    shown = (chance if kind == "P" else magnitude)(
        answer.log, 2 if isinstance(value, Estimate) else 4
    )
    shown = shown._replace(value=shown.value or "Infinity").named("answer")
    return rich("{odds} to 1", odds=shown) if kind == "odds" else Markup(as_html(shown))


def _width(answer: Answer) -> float:
    """That of the belief, where it is quick to find."""
    if answer.subject and answer.subject.op == "real":
        if isinstance(law := answer.of.belief(answer.subject), Law) and law.own:
            low, high = law.interval(0.5)
            return high - low
    return 0


def _place(x: Any, width: float, answer: Answer) -> Shown | Markup:
    if isinstance(x, Estimate):
        return with_error(x, "answer")
    if isinstance(x, str):
        return Shown(shorten(x), "", "answer")
    is_listed = (
        answer.kind not in ("mean", "sd", "variance", "number")
        and answer.subject
        and not answer.subject.has("real")
    )
    is_near_zero = abs(x) < width * 1e-9
    shown = (
        Shown(hypothesis_name(x), "")
        if is_listed or answer.gains
        else number(x, 5)
        if not width
        else to_scale(0 if is_near_zero else x, min(width, abs(x) or 1), 4)
    )
    return Shown(
        shown.text,
        repr(float(x)) if math.isfinite(x) else "Infinity" if x > 0 else "-Infinity",
        "answer",
    )
