"""Rates: a Gamma prior with counts of events, or with the waits between them."""

from htpy import div, p

from bayes_site.course.rates import AHEAD, DATA, EXPOSURE, KIND, RATE, SHAPE, Rates
from bayes_site.state.fields.copies import COPIES
from bayes_site.state.fields.names import naming
from bayes_site.state.fields.ranges import RANGE
from bayes_site.text.language import N_, _
from bayes_site.text.names import renamable
from bayes_site.views.equations import in_decimals
from bayes_site.views.page import Example, Page, Report, Scene
from bayes_site.views.questions import as_model, questions
from bayes_site.views.sections.dragging import Dragging, range_in_words
from bayes_site.views.sections.posterior import conflict, conjugate_answer
from bayes_site.views.sections.steps import step_by_step
from bayes_site.views.sections.working import as_python, worked_solution

AXIS = renamable("λ, the rate", "λ, {meaning}", "λ, the rate of {outcome}")
DRAGGING = Dragging(Rates, AXIS)
RULE = renamable(
    "The number of events, k, adds to a. The exposure or total wait, t, adds to b.",
    "The number of {outcome}, k, adds to a. The exposure or total wait, t, adds to b.",
)


def compute(scene: Scene) -> Report:
    model = Rates.of(scene.inputs).as_asked(scene.inputs)
    answer = conjugate_answer(model, range_in_words(model, scene.inputs))
    return Report(
        [answer, conflict(model)],
        DRAGGING.chart(model, scene),
        div(".formulas")[p[_(RULE)], in_decimals([model.a, model.b])],
    )


PAGE = Page(
    name="rates",
    order=210,
    title=N_("Rates"),
    question=renamable(
        "Events come at random, at a steady rate. What is that rate?",
        "The {outcome} come at random, at a steady rate. What is that rate?",
    ),
    compute=compute,
    fields=[SHAPE, RATE, KIND, EXPOSURE, DATA],
    stage=[COPIES],
    more=[RANGE],
    naming=naming("λ", outcome=N_("Name for the events")),
    dragged=DRAGGING.dragged,
    readout=DRAGGING.readout,
    examples=[
        Example(N_("Calls in five hours"), {}),
        Example(
            N_("217 births to 111 women"),
            {"data": "217", "exposure": "111"},
        ),
        Example(
            N_("Waiting for the bus"),
            {"shape": "1", "rate": "20", "kind": "waits", "data": "12 15 8 13.5 25"},
        ),
    ],
    idea=[
        N_(
            "Each orange dot is the rate that one value would suggest by itself. The posterior "
            "weighs them all against the prior. Drag a dot or the prior, and then raise the amount "
            "of data."
        ),
        N_(
            "Exposure is how much was watched: hours, people or kilometres. Think of the prior as "
            "a events already seen in an exposure of b. At a steady rate, counts are Poisson and "
            "waits are exponential, and both just add to a and b."
        ),
    ],
    as_model=as_model(Rates),
    folds=[
        step_by_step(Rates, [SHAPE, RATE, KIND, EXPOSURE, DATA, COPIES], DATA, AXIS),
        worked_solution(Rates),
        questions(
            Rates,
            [
                "mean(rate)",
                "P(rate <= 3)",
                "interval(rate, 95%)",
                "interval(next, 95%)",
                "median(wait)",
            ],
            [AHEAD],
            {"low": "0", "high": "3", "mass": "95%", "point": "3"},
        ),
        as_python(Rates),
    ],
)
