"""Questions to the posterior: estimates, intervals, ranges, predictions and a Bayes factor."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from htpy import Node, h3, p
from markupsafe import Markup

from bayes_py import BayesError, Discrete, StudentT, predict_heads
from bayes_py.beliefs.base import Scalar
from bayes_py.work import Work, worked
from bayes_site.course.common.model import Update
from bayes_site.state.field import Field
from bayes_site.state.fields.simple import Number, Whole
from bayes_site.state.inputs import Inputs, Refusal
from bayes_site.text.language import N_, _
from bayes_site.text.notation import (
    Shown,
    chance,
    estimate,
    given,
    magnitude,
    number,
    percent,
    to_scale,
)
from bayes_site.views.charts.marks import Bars
from bayes_site.views.charts.scales import Scale
from bayes_site.views.charts.svg import chart
from bayes_site.views.markup import rich
from bayes_site.views.page import Fold, Scene
from bayes_site.views.sections.posterior import from_to, in_a_row, in_numbers
from bayes_site.views.tables import Cell, table

MASS = Number("mass", N_("Mass of the intervals"), "95%", 1e-6, 1, percent=True)
FLIPS_AHEAD = Whole("m", N_("Flips to predict"), "10", 1, 1000)

Prediction = Callable[[Inputs, Any], Node | Work[Node]]


def questions(
    model_type: type[Update],
    span: tuple[Number, Number],
    point: Number | None,
    predict: Prediction,
    fields: Sequence[Field[Any]] = (),
) -> Fold:
    def compute(scene: Scene) -> Work[Node]:
        inputs = scene.inputs
        model, (low, high) = model_type.of(inputs), (float(inputs[end]) for end in span)
        if low > high:
            raise Refusal(span[1], BayesError("The range must not end before it starts."))
        answers = _answers(model.belief, model.symbol, mass_of(inputs), low, high)
        yield 0.3
        prediction = yield from worked(predict(inputs, model))
        return [
            answers,
            h3[_("Prediction")],
            prediction,
            [h3[_("Bayes factor")], _bayes_factor(model, float(inputs[point]))] if point else None,
        ]

    asked = [*span, MASS, *fields, *filter(None, [point])]
    return Fold("questions", N_("Questions to the posterior"), compute, asked)


def mass_of(inputs: Inputs) -> float:
    return float(inputs[MASS])


def range_fields(start: str, stop: str, **bounds: Any) -> tuple[Number, Number]:
    return (
        Number("low", N_("Range from"), start, **bounds),
        Number("high", N_("Range to"), stop, **bounds),
    )


def point_field(default: str, **bounds: Any) -> Number:
    return Number("point", N_("Point value to test"), default, **bounds)


def coin_questions(model_type: type[Update]) -> Fold:
    bounds = {"low": 0, "high": 1, "percent": True}
    span, point = range_fields("0", "0.5", **bounds), point_field("0.5", **bounds)
    return questions(model_type, span, point, _predict_flips, [FLIPS_AHEAD])


def _answers(belief: Scalar, symbol: str, mass: float, low: float, high: float) -> Node:
    def value(x: float) -> Shown:
        on_end = x in getattr(belief, "support", ()) and (mass == 1 or x in belief.modes)
        return given(x) if isinstance(belief, Discrete) or on_end else estimate(belief, x, 4)

    def piece(ends: tuple[float, float], name: str) -> Markup:
        return from_to(value(ends[0]).named(f"{name}-low"), value(ends[1]).named(f"{name}-high"))

    meanless = isinstance(belief, StudentT) and belief.nu <= 1
    modes = in_a_row([value(x) for x in belief.modes[:9]], 8)
    region = [piece(ends, "hdi") for ends in belief.hdi(mass)]
    rows: list[list[Cell]] = [
        [_("Mean"), _("none") if meanless else estimate(belief, belief.mean, 4).named("mean")],
        [_("Median"), value(belief.median).named("median")],
        [_("Mode"), modes or _("none: the density is flat")],
        [_("Standard deviation"), to_scale(belief.sd, belief.sd, 4)],
        [
            _("{mass} equal-tailed interval", mass=percent(mass)),
            piece(belief.interval(mass), "equal"),
        ],
        [_("{mass} highest-density region", mass=percent(mass)), Markup(" ∪ ").join(region)],
        [
            f"P({given(low)} ≤ {symbol} ≤ {given(high)})",
            chance(belief.log_between(low, high)).named("range"),
        ],
    ]
    return in_numbers(rows)


def _predict_flips(inputs: Inputs, model: Update) -> Node:
    m = inputs[FLIPS_AHEAD]
    first = chance(predict_heads(model.posterior, 1).logs[1]).named("next")
    if m == 1:
        return p[rich("The next flip is heads with probability {next}.", next=first)]
    heads = predict_heads(model.posterior, m)
    low, high = heads.interval(mass_of(inputs))
    sentence = rich(
        "The next flip is heads with probability {next}. In the next {m} flips expect {mean} "
        "heads: from {low} to {high}, with probability at least {mass}.",
        next=first,
        m=number(m),
        mean=number(heads.mean).named("predicted-mean"),
        low=number(low),
        high=number(high),
        mass=percent(mass_of(inputs)),
    )
    label = _("Heads in the next {m} flips", m=number(m))
    bars = Bars(list(heads.items()), "posterior", width=0.8)
    x = Scale(-0.6, m + 0.6, whole=True)
    rows = [[number(k), chance(log_p).named("predicted")] for k, log_p in heads.logs.items()]
    return [
        p[sentence],
        chart([bars], sentence.striptags(), label, _("Probability"), x, low=True),
        m <= 20 and table(label, [_("Number of heads"), _("Probability")], rows),
    ]


def predicted_reading(reading: Scalar, inputs: Inputs) -> Node:
    low, high = reading.interval(mass_of(inputs))
    sentence = rich(
        "Expect the next reading near {centre}, with standard deviation {sd}: between {low} and "
        "{high}, with probability {mass}. This is wider than the posterior, since the reading has "
        "noise of its own.",
        centre=estimate(reading, reading.median, 3).named("next"),
        sd=to_scale(reading.sd, reading.sd, 3).named("next-sd"),
        low=estimate(reading, low, 3).named("next-low"),
        high=estimate(reading, high, 3).named("next-high"),
        mass=percent(mass_of(inputs)),
    )
    return p[sentence]


def _bayes_factor(model: Update, point: float) -> Node:
    log_factor = model.prior.log_bayes_factor(model.data, point)
    claim = f"{model.symbol} = {given(point)}"
    if log_factor == math.inf:
        return p[_("The data is impossible if {claim}.", claim=claim)]
    factor = magnitude(log_factor).named("bayes-factor")
    if log_factor >= 0:
        message = N_(
            "The Bayes factor is {factor}: your prior predicted the data that many times as well "
            "as {claim}."
        )
    else:
        message = N_(
            "The Bayes factor is {factor}: {claim} predicted the data {inverse} times as well as "
            "your prior."
        )
    return p[rich(message, factor=factor, claim=claim, inverse=magnitude(-log_factor))]
