"""The noisy channel: a Normal prior and normal noise."""

from htpy import Node, div, p

from bayes_py import Normal
from bayes_site.course.channel import DATA, HIDDEN, MU0, SIGMA, SIGMA0, Channel
from bayes_site.state.fields.copies import COPIES
from bayes_site.state.fields.names import naming
from bayes_site.state.fields.ranges import RANGE
from bayes_site.text.language import N_, _
from bayes_site.text.names import renamable
from bayes_site.text.notation import typed
from bayes_site.views.charts.marks import Line
from bayes_site.views.equations import in_decimals
from bayes_site.views.markup import rich
from bayes_site.views.page import Example, Page, Report, Scene
from bayes_site.views.questions import as_model, questions
from bayes_site.views.sections.dragging import Dragging, range_in_words
from bayes_site.views.sections.posterior import conflict, mean_and_sd
from bayes_site.views.sections.priors import Recipes, choosing_a_prior, two_numbers
from bayes_site.views.sections.steps import step_by_step
from bayes_site.views.sections.working import as_python, worked_solution

AXIS = renamable("θ, the signal", "θ, {meaning}", "θ")
DRAGGING = Dragging(Channel, AXIS)
ANSWER = renamable(
    "The signal is about {mean}, with standard deviation {sd}. With probability {mass}, it is "
    "between {low} and {high}.",
    "θ is about {mean}, with standard deviation {sd}. With probability {mass}, it is between "
    "{low} and {high}.",
)


def compute(scene: Scene) -> Report:
    model = Channel.of(scene.inputs).as_asked(scene.inputs)
    answer = rich(ANSWER, **mean_and_sd(model), **range_in_words(model, scene.inputs))
    marks = []
    if (secret := scene.inputs[HIDDEN]) and secret.revealed:
        truth = _(renamable("Signal", "True θ"))
        marks.append(Line([(secret.value, 0), (secret.value, 0.8)], "plain", truth))
    return Report(
        [p[answer], conflict(model)],
        DRAGGING.chart(model, scene, marks=marks),
        working(model) if model.data.n else p[_("With no data, the posterior is the prior.")],
    )


def working(model: Channel) -> Node:
    why = _(
        "The posterior mean is an average of the prior mean μ₀ and the readings’ mean m. Each is "
        "weighted by its precision, which is one over its variance."
    )
    evidence = rich(
        "The evidence, the density of these readings, is {evidence}.",
        evidence=model.evidence.shown(),
    )
    return div(".formulas")[
        p[why],
        in_decimals([model.w0, model.w, model.precision]),
        in_decimals([model.mean], figures=2),
        p[evidence],
    ]


RECIPES = Recipes(
    lambda inputs, mean, strength: Normal.from_mean(mean, strength, float(inputs[SIGMA])),
    lambda inputs, quantiles: Normal.from_quantiles(quantiles),
    two_numbers(Normal),
    lambda inputs, prior: {"mu0": typed(prior.mean), "sigma0": typed(prior.sd, 6)},
)


PAGE = Page(
    name="channel",
    order=40,
    title=N_("Noisy channel"),
    question=renamable(
        "A signal is received several times through noise. What was sent?",
        "θ is measured several times, with noise. What is it really?",
    ),
    compute=compute,
    fields=[MU0, SIGMA0, SIGMA, DATA, HIDDEN],
    stage=[COPIES],
    more=[RANGE],
    naming=naming("θ", outcome=N_("What is measured")),
    dragged=DRAGGING.dragged,
    readout=DRAGGING.readout,
    examples=[
        Example(N_("Three readings"), {}),
        Example(N_("A vague prior"), {"sigma0": "10"}),
        Example(N_("A quiet channel"), {"sigma": "0.5", "data": "6.2 5.6 6.5"}),
        Example(N_("A prior far from the data"), {"mu0": "-5"}),
    ],
    idea=[
        N_(
            "The prior and the readings each give an estimate of θ. The posterior lies between "
            "them, nearer to the more precise one, and it is narrower than either."
        ),
        N_(
            "Drag one reading away, and see how little the posterior follows. Then widen the "
            "prior, and try again."
        ),
        N_(
            "θ and the noise σ describe the world. The hyperparameters μ₀ and σ₀ describe you: "
            "what you expected, and how sure you were."
        ),
    ],
    as_model=as_model(Channel),
    folds=[
        step_by_step(Channel, [MU0, SIGMA0, SIGMA, DATA, COPIES], DATA, AXIS),
        worked_solution(Channel),
        questions(
            Channel,
            ["mean(theta)", "P(theta > 5)", "interval(theta, 95%)", "interval(next, 95%)"],
            former={"low": "5", "high": "7", "mass": "95%", "point": "5"},
        ),
        choosing_a_prior(
            Channel,
            RECIPES,
            AXIS,
            guesses=("4", "3", "9"),
            others=("0 10", N_("Mean and standard deviation for each, such as 0 10; 5 2")),
        ),
        as_python(Channel),
    ],
)
