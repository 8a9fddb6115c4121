"""The coin box: a discrete update, column by column."""

from htpy import Node, div, p

from bayes_py import BayesError, Beta, Discrete
from bayes_site.course.coin_box import BOX, DATA, HIDDEN, CoinBox
from bayes_site.state.field import Texts
from bayes_site.state.fields.names import COIN_AXIS, COIN_NAMES
from bayes_site.state.inputs import Inputs
from bayes_site.text import names
from bayes_site.text.language import N_, _, first_few, listed
from bayes_site.text.names import renamable
from bayes_site.text.notation import chance, face_name, flips_in_words, given, typed
from bayes_site.views.markup import rich
from bayes_site.views.page import Example, Page, Report, Scene
from bayes_site.views.pictures.coins import coin_box
from bayes_site.views.questions import as_model, coin_questions
from bayes_site.views.sections.posterior import conflict, five_columns, mean_and_sd, scaled
from bayes_site.views.sections.priors import Recipes, choosing_a_prior
from bayes_site.views.sections.steps import step_by_step
from bayes_site.views.sections.working import as_python, worked_solution
from bayes_site.views.widgets import act_button, buttons, set_button


def compute(scene: Scene) -> Report:
    model = CoinBox.of(scene.inputs)
    box, flips, posterior = model.prior, model.data, model.posterior
    best = posterior.modes
    values = {
        "flips": flips_in_words(flips),
        "theta": listed(first_few([given(theta).text for theta in best])),
        "prior": chance(box.logs[best[0]], 3),
        "posterior": chance(posterior.logs[best[0]], 3),
    }
    if not flips.n:
        answer = renamable(
            "With no flips yet, the posterior is the prior.",
            "With no data, the posterior is the prior.",
        )
    elif len(best) > 1:
        answer = renamable(
            "After {flips}, the coins with θ = {theta} tie, each with probability {posterior}.",
            "After {flips}, the values θ = {theta} tie, each with probability {posterior}.",
        )
    else:
        answer = renamable(
            "After {flips}, the most probable coin has θ = {theta}. Its probability went from "
            "{prior} to {posterior}.",
            "After {flips}, the most probable value is θ = {theta}. Its probability went from "
            "{prior} to {posterior}.",
        )
    warning = renamable(
        "This data would be astonishing under every coin in the box. Even with the one that fits "
        "best, a count so extreme has probability {chance}. The posterior can only choose among "
        "the coins that the prior allows.",
        "This data would be astonishing under every θ. Even with the one that fits best, a count "
        "so extreme has probability {chance}. The posterior can only choose among the values that "
        "the prior allows.",
    )
    summary = rich(
        "The posterior mean of θ is {mean}, with standard deviation {sd}.", **mean_and_sd(model)
    )
    return Report(
        [
            p[rich(answer, **values)],
            scaled(scene.inputs[BOX].stray_total),
            conflict(model, warning, offer_coin(model, scene.inputs.texts)),
        ],
        [
            flip_buttons(),
            coin_box(scene.inputs[BOX].amounts, box, flips, DATA.has_order(scene.inputs)),
        ],
        [five_columns(model, names.symbol("θ")), p[summary]],
    )


def flip_buttons() -> Node:
    """For a phone, where those of the data field are a screen away from the picture."""
    faces = (act_button(face_name(face == "H"), face) for face in "HT")
    return div(".buttons.by-the-picture", data_field=DATA.key)[faces]


def offer_coin(model: CoinBox, texts: Texts) -> Node:
    """A button that adds a coin like the data."""
    theta = model.fitting_coin
    if model.data.heads * 5 < model.data.tails * 4:
        label = renamable("Add a coin that favours tails (θ = {theta})", "Add θ = {theta}")
    else:
        label = renamable("Add a coin with θ = {theta}", "Add θ = {theta}")
    return buttons(set_button(_(label, theta=given(theta)), **BOX.adding(texts, theta)))


def thetas(inputs: Inputs) -> list[float]:
    return list(map(float, inputs[BOX].amounts))


def from_weights(inputs: Inputs, weights: list[float]) -> Discrete:
    if len(weights) != len(thetas(inputs)):
        raise BayesError("Give one weight for each kind of coin, with “;” between priors.")
    return Discrete(dict(zip(thetas(inputs), weights, strict=True)))


RECIPES = Recipes(
    lambda inputs, mean, strength: Discrete.nearest(Beta.from_mean(mean, strength), thetas(inputs)),
    lambda inputs, quantiles: Discrete.nearest(Beta.from_quantiles(quantiles), thetas(inputs)),
    from_weights,
    lambda inputs, box: BOX.holding([[typed(theta), typed(p, 4)] for theta, p in box.items()]),
)


PAGE = Page(
    name="coin-box",
    order=10,
    title=renamable("Coin box", "A few possibilities"),
    question=renamable(
        "One coin is drawn from the box and flipped. Which coin is it?",
        "θ has one of a few values. Which is it?",
    ),
    compute=compute,
    fields=[BOX, DATA, HIDDEN],
    naming=COIN_NAMES,
    examples=[
        Example(N_("One tail"), {}),
        Example(N_("One head"), {"data": "H"}),
        Example(N_("Two tails"), {"data": "TT"}),
        Example(N_("The 100-tails paradox"), {"data": "100T"}),
    ],
    idea=[
        renamable(
            "Before any flip, each kind of coin is as probable as it is common in the box. That is "
            "its width. A flip rules out the part of it that would have landed the other way.",
            "Before any data, each θ is as wide as it is probable. An observation rules out the "
            "part of it that would have come out the other way.",
        ),
        renamable(
            "Press Heads a few times. Each posterior becomes the next prior, and soon the flips "
            "count for more than the box did. The coin has not changed; only your belief has.",
            "Add “{outcome}” a few times. Each posterior becomes the next prior, and soon the data "
            "counts for more than the first prior did.",
        ),
        N_("What has no width at the start can never gain any, whatever the data says."),
    ],
    as_model=as_model(CoinBox),
    folds=[
        step_by_step(CoinBox, [BOX, DATA], DATA, COIN_AXIS),
        worked_solution(CoinBox),
        coin_questions(CoinBox),
        choosing_a_prior(
            CoinBox,
            RECIPES,
            COIN_AXIS,
            guesses=("0.7", "0.4", "0.8"),
            others=(
                "",
                renamable(
                    "A weight for each kind of coin, such as 1 1 1; 1 1 8",
                    "A weight for each θ, such as 1 1 1; 1 1 8",
                ),
            ),
            low=0,
            high=1,
            percent=True,
        ),
        as_python(CoinBox),
    ],
)
