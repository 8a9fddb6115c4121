"""The noisy channel: a Normal prior and normal noise."""

import math
import random

from htpy import Node, div, p

from bayes_py import Normal, predict_measurement
from bayes_py.curves import scaled_likelihood
from bayes_site.charts.beliefs import densities, readings_on_axis, update_curves
from bayes_site.charts.marks import Line
from bayes_site.fields.base import Inputs, Texts
from bayes_site.fields.measurements import MeasurementsField
from bayes_site.fields.simple import Number
from bayes_site.formulas import display
from bayes_site.language import N_, _, rich
from bayes_site.notation import typed
from bayes_site.page import Example, Page, Report
from bayes_site.parts.hidden import Hidden
from bayes_site.parts.model import Model, conflict, ends, evidence, mean_and_sd
from bayes_site.parts.priors import Recipes, choosing_a_prior, two_numbers
from bayes_site.parts.python import update_as_python
from bayes_site.parts.questions import point_field, predicted_reading, questions, range_fields
from bayes_site.parts.steps import step_by_step
from bayes_site.solutions import worked_solution
from bayes_site.solutions.normal import solve_normal, weighted_average

AXIS = N_("θ, the signal")
MU0 = Number("mu0", N_("Prior mean μ₀"), "5", slider=(-10, 20, 0.1))
SIGMA0 = Number("sigma0", N_("Prior standard deviation σ₀"), "1", 1e-50, slider=(0.1, 10, 0.1))
SIGMA = Number("sigma", N_("Noise standard deviation σ"), "2", 1e-50, slider=(0.1, 10, 0.1))
DATA = MeasurementsField("data", N_("Readings"), "3.1 7.9 7.0")


def model(inputs: Inputs) -> Model:
    return Model(Normal(inputs[MU0], inputs[SIGMA0]), inputs[DATA].data.with_sd(inputs[SIGMA]))


def noisy(mean: float, sd: float, finest: float) -> float:
    """A normal draw, rounded as an instrument would show it."""
    return round(random.gauss(mean, sd), 1 - math.floor(math.log10(finest)))


def send(inputs: Inputs, signal: float, count: int) -> Texts:
    readings = (noisy(signal, inputs[SIGMA], inputs[SIGMA]) for _i in range(count))
    return DATA.adding(inputs, " ".join(typed(x, 15) for x in readings))


HIDDEN = Hidden(
    "hidden",
    N_("Draw a hidden signal"),
    data=DATA,
    choose=lambda inputs: noisy(inputs[MU0], inputs[SIGMA0], inputs[SIGMA0] / 10),
    observe=send,
    observe_labels=(N_("Send"), N_("Send 10")),
    revelation=N_("The hidden signal is {value}."),
)


def compute(inputs: Inputs) -> Report:
    problem = model(inputs)
    prior, data, posterior = problem.prior, problem.data, problem.posterior
    interval = posterior.interval(0.95)
    answer = rich(
        "The signal is about {mean}, with standard deviation {sd}. With probability 95%, it is "
        "between {low} and {high}.",
        **mean_and_sd(posterior),
        **ends(posterior, interval),
    )
    marks, note = readings_on_axis(data.values or ())
    if (secret := inputs[HIDDEN]) and secret.revealed:
        marks.append(Line([(secret.value, 0), (secret.value, 0.97)], "plain", _("Signal")))
    curves = update_curves(prior, scaled_likelihood(data), posterior)
    return Report(
        [p[answer], conflict(problem)],
        densities(curves, _(AXIS), interval, marks, note),
        div(".formulas")[
            p[
                _(
                    "The posterior mean is an average of the prior mean μ₀ and the readings’ "
                    "mean m. Each is weighted by its precision, which is one over its variance."
                )
            ],
            [display(line) for line in weighted_average(prior, data)],
            p[
                rich(
                    "The evidence, the density of these readings, is {evidence}.",
                    evidence=evidence(problem, density=True),
                )
            ],
        ]
        if data.n
        else p[_("With no data, the posterior is the prior.")],
    )


def predict(inputs: Inputs, problem: Model) -> Node:
    return predicted_reading(predict_measurement(problem.posterior, inputs[SIGMA]), inputs)


RECIPES = Recipes(
    lambda inputs, mean, strength: Normal(mean, inputs[SIGMA] / math.sqrt(strength)),
    lambda inputs, quantiles: Normal.from_quantiles(quantiles),
    two_numbers(Normal),
    lambda inputs, prior: {"mu0": typed(prior.mean), "sigma0": typed(prior.sd, 6)},
)

PAGE = Page(
    order=40,
    title=N_("Noisy channel"),
    question=N_("A signal is received several times through noise. What was sent?"),
    compute=compute,
    fields=[MU0, SIGMA0, SIGMA, DATA, HIDDEN],
    examples=[
        Example(N_("Three readings"), {}),
        Example(N_("A vague prior"), {"sigma0": "10"}),
        Example(N_("A quiet channel"), {"sigma": "0.5", "data": "6.2 5.6 6.5"}),
        Example(N_("A prior far from the data"), {"mu0": "-5"}),
    ],
    idea=[
        N_(
            "The prior and the readings each give an estimate of the signal. Their precisions add, "
            "so the posterior is narrower than either, and it lies nearer to the more precise one."
        ),
        N_(
            "The signal θ and the noise σ describe the source. The hyperparameters μ₀ and σ₀ "
            "describe you, the observer: what you expected, and how sure you were."
        ),
    ],
    folds=[
        step_by_step(model, [MU0, SIGMA0, SIGMA, DATA], DATA, AXIS),
        worked_solution(lambda inputs: solve_normal(model(inputs).prior, model(inputs).data)),
        questions(model, range_fields("5", "7"), point_field("5"), predict),
        choosing_a_prior(
            model,
            RECIPES,
            AXIS,
            guesses=("4", "3", "9"),
            others=("0 10", N_("Mean and standard deviation for each, such as 0 10; 5 2")),
        ),
        update_as_python(model),
    ],
)
