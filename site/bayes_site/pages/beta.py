"""The Beta model: any chance of heads from 0 to 1."""

from htpy import div, p

from bayes_py import Beta
from bayes_site.course.beta import DATA, A, B, BetaModel
from bayes_site.state.fields.copies import COPIES
from bayes_site.state.fields.names import COIN_AXIS, COIN_NAMES
from bayes_site.state.fields.pins import Pins
from bayes_site.state.fields.ranges import RANGE
from bayes_site.text.language import N_, Words, _
from bayes_site.text.names import renamable
from bayes_site.text.notation import belief_name, typed
from bayes_site.views.charts.beliefs import Curve
from bayes_site.views.charts.marks import SERIES
from bayes_site.views.equations import in_decimals
from bayes_site.views.markup import rich
from bayes_site.views.page import Example, Page, Report, Scene
from bayes_site.views.questions import as_model, coin_questions
from bayes_site.views.sections.dragging import Dragging, range_in_words
from bayes_site.views.sections.posterior import conflict, conjugate_answer
from bayes_site.views.sections.priors import Recipes, choosing_a_prior, two_numbers
from bayes_site.views.sections.steps import step_by_step
from bayes_site.views.sections.working import as_python, worked_solution

DRAGGING = Dragging(BetaModel, COIN_AXIS)
PINS = Pins("pins", N_("Pin this posterior"), current=lambda inputs: BetaModel.of(inputs).posterior)


def compute(scene: Scene) -> Report:
    model = BetaModel.of(scene.inputs).as_asked(scene.inputs)
    pins = zip(scene.inputs[PINS], SERIES[1:], strict=False)
    curves = [Curve(pin, role, belief_name(pin)) for pin, role in pins]
    evidence = renamable(
        "The evidence, the probability of these flips in their order, is {evidence}.",
        "The evidence, the probability of these observations in their order, is {evidence}.",
    )
    rule = renamable(
        "Heads add to a, and tails add to b.",
        "Each “{outcome}” adds one to a, and each “{outcome2}” adds one to b.",
    )
    answer = conjugate_answer(model, range_in_words(model, scene.inputs))
    return Report(
        [answer, conflict(model)],
        DRAGGING.chart(model, scene, curves),
        div(".formulas")[
            p[_(rule)],
            in_decimals([model.a, model.b]),
            p[rich(evidence, evidence=model.evidence.shown())],
        ],
    )


RECIPES = Recipes(
    lambda inputs, mean, strength: Beta.from_mean(mean, strength),
    lambda inputs, quantiles: Beta.from_quantiles(quantiles),
    two_numbers(Beta),
    lambda inputs, prior: {"a": typed(prior.a, 6), "b": typed(prior.b, 6)},
)


PAGE = Page(
    name="beta",
    order=30,
    title=N_("Beta model"),
    question=renamable(
        "A coin’s chance of heads could be anything. What do its flips say that it is?",
        "θ could be anything from 0 to 1. What do the observations say that it is?",
    ),
    compute=compute,
    fields=[A, B, DATA, PINS],
    stage=[COPIES],
    more=[RANGE],
    naming=COIN_NAMES,
    dragged=DRAGGING.dragged,
    readout=DRAGGING.readout,
    examples=[
        Example(N_("2 of 10"), {}),
        Example(N_("20 of 100, beside 2 of 10"), {"data": "20H 80T", "pins": "3 9"}),
        Example(N_("The shapes of Beta"), {"a": "9", "b": "3", "data": "", "pins": "1 1; 3 9"}),
        Example(N_("Is the coin fair?"), {"a": "2", "b": "2", "data": "498H 502T"}),
        Example(N_("A stubborn prior"), {"a": "40", "b": "10", "data": "4H 26T"}),
        Example(
            N_("A globe"),
            {
                "data": "6/9",
                "symbol": "p",
                "meaning": Words(N_("the share of water")),
                "outcome": Words(N_("water")),
                "outcome2": Words(N_("land")),
            },
        ),
    ],
    idea=[
        N_(
            "Every θ from 0 to 1 is possible, so belief is a curve, and probability is the area "
            "under it. The prior is your belief before the data, and the posterior is your belief "
            "after it."
        ),
        N_(
            "Drag the prior somewhere else, and the posterior follows part of the way. Now raise "
            "the amount of data, and drag again. The more data there is, the less the prior "
            "matters."
        ),
        N_("Think of a and b as observations that you had before. The data adds to them."),
    ],
    as_model=as_model(BetaModel),
    folds=[
        step_by_step(BetaModel, [A, B, DATA, COPIES], DATA, COIN_AXIS),
        worked_solution(BetaModel),
        coin_questions(BetaModel),
        choosing_a_prior(
            BetaModel,
            RECIPES,
            COIN_AXIS,
            guesses=("0.5", "0.1", "0.4"),
            others=("0.5 0.5", N_("a and b for each, such as 1 1; 10 10")),
            low=0,
            high=1,
            percent=True,
        ),
        as_python(BetaModel),
    ],
)
