"""Rates: a Gamma prior with counts of events, or with the waits between them."""

import math

from htpy import Node, div, p

from bayes_py import BayesError, Counts, Gamma, Waits, predict_count, predict_wait
from bayes_py.curves import scaled_likelihood
from bayes_py.data.events import Events
from bayes_site.charts.beliefs import densities, update_curves
from bayes_site.fields.base import Inputs, blame
from bayes_site.fields.measurements import MeasurementsField
from bayes_site.fields.simple import Choice, Number, Shape
from bayes_site.formulas import display
from bayes_site.language import N_, _, rich
from bayes_site.notation import chance, given, number, percent
from bayes_site.page import Example, Page, Report
from bayes_site.parts.model import Model, conflict, conjugate_answer
from bayes_site.parts.python import update_as_python
from bayes_site.parts.questions import MASS, point_field, questions, range_fields
from bayes_site.parts.steps import step_by_step
from bayes_site.solutions import worked_solution
from bayes_site.solutions.gamma import solve_gamma, update_rule

AXIS = N_("λ, the rate")
SHAPE = Shape("shape", N_("Prior shape a: events"), "2", slider=(0.1, 30, 0.1))
RATE = Number("rate", N_("Prior rate b: exposure"), "1", 1e-50, 1e50, slider=(0.1, 30, 0.1))
KIND = Choice(
    "kind",
    N_("The data are"),
    "counts",
    {"counts": N_("Event counts"), "waits": N_("Waiting times")},
)
EXPOSURE = Number(
    "exposure", N_("Exposure behind each count"), "1", 1e-50, 1e50, when=("kind", "counts")
)
DATA = MeasurementsField("data", N_("Values"), "3 5 2 4 6", hint=N_("3 5 2, or n=3 mean=4"))
AHEAD = Number("ahead", N_("Exposure to predict"), "1", 1e-50, 1e50)


def events(inputs: Inputs) -> Events:
    values, n, mean = inputs[DATA].data.values, inputs[DATA].data.n, inputs[DATA].data.mean
    if inputs[KIND] == "waits":
        return Waits(n=n, total=n * mean) if values is None else Waits(values)
    if values is None and not math.isclose(n * mean, round(n * mean)):
        raise BayesError(
            "Counts add up to a whole number, but n × mean is {total}. Give the mean in full, or "
            "as a fraction such as 13/3.",
            total=given(n * mean),
        )
    exposure = n * inputs[EXPOSURE] or None
    return Counts([round(n * mean)] if values is None else values, exposure=exposure)


def model(inputs: Inputs) -> Model:
    with blame(DATA):
        data = inputs.derive(events, [KIND, EXPOSURE, DATA])
    return Model(Gamma(inputs[SHAPE], inputs[RATE]), data, "λ")


def compute(inputs: Inputs) -> Report:
    problem = model(inputs)
    prior, data, posterior = problem.prior, problem.data, problem.posterior
    interval = posterior.interval(0.95)
    curves = update_curves(prior, scaled_likelihood(data), posterior)
    return Report(
        [conjugate_answer(problem, interval), conflict(problem)],
        densities(curves, _(AXIS), interval),
        div(".formulas")[
            p[_("The number of events, k, adds to a. The exposure or total wait, t, adds to b.")],
            [display(line) for line in update_rule(prior, data)],
        ],
    )


def predict(inputs: Inputs, problem: Model) -> Node:
    belief, ahead = problem.posterior, inputs[AHEAD]
    with blame(AHEAD):
        low, high = predict_count(belief, ahead, inputs[MASS])
    sentence = rich(
        "In a further exposure of {ahead} expect {mean} events: from {low} to {high}, with "
        "probability at least {mass}. The probability of none is {none}. The median wait for the "
        "next one is {wait}.",
        ahead=given(ahead),
        mean=number(belief.mean * ahead).named("predicted-mean"),
        low=number(low).named("next-low"),
        high=number(high).named("next-high"),
        mass=percent(inputs[MASS]),
        none=chance(min(-belief.shape * math.log1p(ahead / belief.rate), -5e-324)).named("none"),
        wait=number(predict_wait(belief, 0.5)).named("wait"),
    )
    return p[sentence]


PAGE = Page(
    order=210,
    title=N_("Rates"),
    question=N_("Events come at random, at a steady rate. What is that rate?"),
    compute=compute,
    fields=[SHAPE, RATE, KIND, EXPOSURE, DATA],
    examples=[
        Example(N_("Calls in five hours"), {}),
        Example(
            N_("217 births to 111 women"),
            {"data": "217", "exposure": "111", "high": "2", "point": "2"},
        ),
        Example(
            N_("Waiting for the bus"),
            {"shape": "1", "rate": "20", "kind": "waits", "data": "12 15 8 13.5 25"}
            | {"high": "0.1", "point": "0.1", "ahead": "30"},
        ),
    ],
    idea=[
        N_(
            "At a steady rate λ, counts are Poisson and the waits between events are exponential. "
            "Both give a likelihood of the same form as a Gamma prior, so the update is again two "
            "additions. Think of the prior as a events already seen in an exposure of b. "
            "Exposure is how much was watched: hours, people or kilometres."
        ),
    ],
    folds=[
        step_by_step(model, [SHAPE, RATE, KIND, EXPOSURE, DATA], DATA, AXIS),
        worked_solution(lambda inputs: solve_gamma(model(inputs).prior, model(inputs).data)),
        questions(model, range_fields("0", "3", low=0), point_field("3", low=0), predict, [AHEAD]),
        update_as_python(model),
    ],
)
