"""The coin box: a discrete update, column by column."""

import random

from htpy import Node, p

from bayes_py import BayesError, Beta, Discrete, Flips
from bayes_site.charts.beliefs import prior_and_posterior
from bayes_site.fields.base import Inputs, Texts, blame
from bayes_site.fields.flips import FlipsField, flips_in_words
from bayes_site.fields.sheets import Coins
from bayes_site.language import N_, _, first_few, listed, rich
from bayes_site.notation import chance, given, typed
from bayes_site.page import Example, Page, Report
from bayes_site.parts.hidden import Hidden
from bayes_site.parts.model import Model, conflict, five_columns, mean_and_sd
from bayes_site.parts.priors import Recipes, choosing_a_prior, on_coins
from bayes_site.parts.python import update_as_python
from bayes_site.parts.questions import coin_questions
from bayes_site.parts.steps import step_by_step
from bayes_site.solutions import worked_solution
from bayes_site.solutions.discrete import solve_coins
from bayes_site.widgets import buttons, set_button

AXIS = N_("θ, the chance of heads")
BOX = Coins("thetas", N_("Coins in the box"), "0.5 0.6 0.9", weights="3 1 1")
DATA = FlipsField("data", N_("Flips of the drawn coin"), "T")


def model(inputs: Inputs) -> Model:
    return Model(inputs[BOX], inputs[DATA].data)


def draw_coin(inputs: Inputs) -> float:
    theta: float = random.choices(list(inputs[BOX]), list(inputs[BOX].values()))[0]
    return theta


def flip(inputs: Inputs, theta: float, count: int) -> Texts:
    return DATA.adding(inputs, Flips.simulate(theta, count))


HIDDEN = Hidden(
    "hidden",
    N_("Draw a hidden coin"),
    data=DATA,
    choose=draw_coin,
    observe=flip,
    observe_labels=(N_("Flip"), N_("Flip 10")),
    revelation=N_("The hidden coin has θ = {value}."),
)


def compute(inputs: Inputs) -> Report:
    problem = model(inputs)
    box, flips = problem.prior, problem.data
    with blame(DATA):
        posterior = problem.posterior
    best = posterior.modes
    values = {
        "flips": flips_in_words(flips),
        "theta": listed(first_few([given(theta).text for theta in best])),
        "prior": chance(box.logs[best[0]], 3),
        "posterior": chance(posterior.logs[best[0]], 3),
    }
    if not flips.n:
        answer = N_("With no flips yet, the posterior is the prior.")
    elif len(best) > 1:
        answer = N_(
            "After {flips}, the coins with θ = {theta} tie, each with probability {posterior}."
        )
    else:
        answer = N_(
            "After {flips}, the most probable coin has θ = {theta}. Its probability went from "
            "{prior} to {posterior}."
        )
    warning = N_(
        "This data would be astonishing under every coin in the box. Even with the one that fits "
        "best, a count so extreme has probability {chance}. The posterior can only choose among "
        "the coins that the prior allows."
    )
    summary = rich(
        "The posterior mean of θ is {mean}, with standard deviation {sd}.", **mean_and_sd(posterior)
    )
    return Report(
        [
            p[rich(answer, **values)],
            BOX.amounts(BOX.grid(inputs.texts)).note(),
            conflict(problem, warning, offer_coin(inputs, flips)),
        ],
        prior_and_posterior(box, posterior, _(AXIS)),
        [five_columns(box, flips, "θ"), p[summary]],
    )


def offer_coin(inputs: Inputs, flips: Flips) -> Node:
    """A button that adds a coin like the data."""
    fitted = Beta(1, 1).update(flips)
    decimals = next(k for k in range(1, 13) if 10**-k < 2 * fitted.sd or k == 12)
    theta = round(fitted.mean, decimals)
    if flips.heads * 5 < flips.tails * 4:
        label = _("Add a coin that favours tails (θ = {theta})", theta=given(theta))
    else:
        label = _("Add a coin with θ = {theta}", theta=given(theta))
    return buttons(set_button(label, **BOX.adding(inputs.texts, theta)))


def from_weights(inputs: Inputs, weights: list[float]) -> Discrete:
    if len(weights) != len(inputs[BOX]):
        raise BayesError("Give one weight for each kind of coin, with “;” between priors.")
    return Discrete(dict(zip(inputs[BOX], weights, strict=True)))


RECIPES = Recipes(
    lambda inputs, mean, strength: on_coins(inputs[BOX], Beta.from_mean(mean, strength)),
    lambda inputs, quantiles: on_coins(inputs[BOX], Beta.from_quantiles(quantiles)),
    from_weights,
    lambda inputs, box: BOX.store([[typed(theta), typed(p, 4)] for theta, p in box.items()]),
)

PAGE = Page(
    order=10,
    title=N_("Coin box"),
    question=N_("One coin is drawn from the box and flipped. Which coin is it?"),
    compute=compute,
    fields=[BOX, DATA, HIDDEN],
    examples=[
        Example(N_("One tail"), {}),
        Example(N_("One head"), {"data": "H"}),
        Example(N_("Two tails"), {"data": "TT"}),
        Example(N_("The 100-tails paradox"), {"data": "100T"}),
    ],
    idea=[
        N_(
            "Before the flip, each kind of coin is as probable as it is common in the box. A flip "
            "favours the coins that tend to land that way. Multiplying the two columns weighs both "
            "facts, and dividing by their sum, the evidence, makes the result add up to one again."
        ),
        N_(
            "The coin is the same as it was when it was drawn. Only your belief about it has "
            "changed. And a coin that is not in the box has prior probability zero, which no "
            "amount of data can raise."
        ),
    ],
    folds=[
        step_by_step(model, [BOX, DATA], DATA, AXIS),
        worked_solution(lambda inputs: solve_coins(inputs[BOX], inputs[DATA].data)),
        coin_questions(model),
        choosing_a_prior(
            model,
            RECIPES,
            AXIS,
            guesses=("0.7", "0.4", "0.8"),
            others=("", N_("A weight for each kind of coin, such as 1 1 1; 1 1 8")),
            low=0,
            high=1,
            percent=True,
        ),
        update_as_python(model, "print(posterior.mean, posterior.sd)\nprior.table(data)"),
    ],
)
