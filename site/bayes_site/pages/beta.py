"""The Beta model: any chance of heads from 0 to 1."""

from htpy import Node, div, p

from bayes_py import BayesError, Beta
from bayes_py.curves import scaled_likelihood
from bayes_py.reading.numbers import read_number
from bayes_site.charts.beliefs import Curve, densities, update_curves
from bayes_site.charts.marks import SERIES
from bayes_site.fields.base import Field, Inputs, Texts
from bayes_site.fields.flips import FlipsField
from bayes_site.fields.simple import Shape
from bayes_site.formulas import display
from bayes_site.language import N_, _, rich
from bayes_site.notation import belief_name, typed
from bayes_site.page import Example, Page, Report
from bayes_site.parts.model import Model, conflict, conjugate_answer, evidence
from bayes_site.parts.priors import Recipes, choosing_a_prior, two_numbers
from bayes_site.parts.python import update_as_python
from bayes_site.parts.questions import coin_questions
from bayes_site.parts.steps import step_by_step
from bayes_site.solutions import worked_solution
from bayes_site.solutions.beta import solve_beta, update_rule
from bayes_site.widgets import act_button, buttons

AXIS = N_("θ, the chance of heads")
A = Shape("a", N_("Prior a: pulls towards heads"), "1", slider=(0.1, 50, 0.1))
B = Shape("b", N_("Prior b: pulls towards tails"), "1", slider=(0.1, 50, 0.1))
DATA = FlipsField("data", N_("Flips, or their counts"), "2H 8T")
PINNED_ROLES = SERIES[1:4]


def model(inputs: Inputs) -> Model:
    return Model(Beta(inputs[A], inputs[B]), inputs[DATA].data)


class Pins(Field[list[Beta]]):
    """Earlier posteriors that stay on the chart, as "a b; a b"."""

    def read(self, texts: Texts) -> list[Beta]:
        pairs = [pin.split() for pin in texts[self.key].split(";") if pin.strip()]
        if len(pairs) > len(PINNED_ROLES) or any(len(pair) != 2 for pair in pairs):
            raise BayesError("The pinned posteriors in this link are garbled.")
        return [Beta(*map(read_number, pair)) for pair in pairs]

    def act(self, action: str, inputs: Inputs) -> Texts:
        pins = inputs.values.get(self, [])
        if action == "pin":
            pins = list(dict.fromkeys([*pins, model(inputs).posterior]))[-len(PINNED_ROLES) :]
        else:
            pins = [pin for i, pin in enumerate(pins) if str(i) != action]
        return {self.key: "; ".join(f"{typed(pin.a, 15)} {typed(pin.b, 15)}" for pin in pins)}

    def draw(self, inputs: Inputs) -> Node:
        names = [belief_name(pin) for pin in inputs.values.get(self, [])]
        unpin = [act_button(_("Unpin {name}", name=name), str(i)) for i, name in enumerate(names)]
        mend = self in inputs.errors and [act_button(_("Clear"), "0"), self.message(inputs)]
        return buttons(act_button(_(self.label), "pin"), unpin, mend)


PINS = Pins("pins", N_("Pin this posterior"))


def compute(inputs: Inputs) -> Report:
    problem = model(inputs)
    prior, flips, posterior = problem.prior, problem.data, problem.posterior
    interval = posterior.interval(0.95)
    pins = zip(inputs[PINS], PINNED_ROLES, strict=False)
    curves = [Curve(pin, role, belief_name(pin)) for pin, role in pins]
    curves += update_curves(prior, scaled_likelihood(flips), posterior)
    return Report(
        [conjugate_answer(problem, interval), conflict(problem)],
        densities(curves, _(AXIS), interval),
        div(".formulas")[
            p[_("Heads add to a, and tails add to b.")],
            [display(line) for line in update_rule(prior, flips)],
            p[
                rich(
                    "The evidence, the probability of these flips in their order, is {evidence}.",
                    evidence=evidence(problem),
                )
            ],
        ],
    )


RECIPES = Recipes(
    lambda inputs, mean, strength: Beta.from_mean(mean, strength),
    lambda inputs, quantiles: Beta.from_quantiles(quantiles),
    two_numbers(Beta),
    lambda inputs, prior: {"a": typed(prior.a, 6), "b": typed(prior.b, 6)},
)

PAGE = Page(
    order=30,
    title=N_("Beta model"),
    question=N_("A coin’s chance of heads could be anything. What do its flips say that it is?"),
    compute=compute,
    fields=[A, B, DATA, PINS],
    examples=[
        Example(N_("2 of 10"), {}),
        Example(N_("20 of 100, beside 2 of 10"), {"data": "20H 80T", "pins": "3 9"}),
        Example(N_("The shapes of Beta"), {"a": "9", "b": "3", "data": "", "pins": "1 1; 3 9"}),
        Example(N_("Is the coin fair?"), {"a": "2", "b": "2", "data": "498H 502T"}),
        Example(N_("A stubborn prior"), {"a": "40", "b": "10", "data": "4H 26T"}),
    ],
    idea=[
        N_(
            "Now every θ from 0 to 1 is a hypothesis, so belief is a curve and probability is the "
            "area under it. A Beta prior has the same form as the likelihood of flips, so their "
            "product is again a Beta, and the whole update is two additions."
        ),
        N_(
            "Think of a and b as flips that you have already seen. Beta(1, 1) is flat. The larger "
            "a + b is, the more data it takes to move you. Ten times the data, in the same "
            "proportion, makes the posterior about a third as wide."
        ),
    ],
    folds=[
        step_by_step(model, [A, B, DATA], DATA, AXIS),
        worked_solution(lambda inputs: solve_beta(model(inputs).prior, inputs[DATA].data)),
        coin_questions(model),
        choosing_a_prior(
            model,
            RECIPES,
            AXIS,
            guesses=("0.5", "0.1", "0.4"),
            others=("0.5 0.5", N_("a and b for each, such as 1 1; 10 10")),
            low=0,
            high=1,
            percent=True,
        ),
        update_as_python(model),
    ],
)
