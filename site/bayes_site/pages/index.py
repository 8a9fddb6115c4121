"""The front page: a first update that needs no symbols, and then the way on."""

from htpy import Node, h2, li, ol, p, section

from bayes_site.course.jars import DRAWS, MOST_DRAWS, Draws, Jars
from bayes_site.pages import contents
from bayes_site.state.field import Texts
from bayes_site.state.inputs import Inputs
from bayes_site.text.language import N_, _
from bayes_site.views.controls.base import draw, message
from bayes_site.views.layout import link_to
from bayes_site.views.markup import rich
from bayes_site.views.page import Grip, Page, Report, Scene
from bayes_site.views.pictures.jars import FRIENDS_FROM, jars, shown
from bayes_site.views.widgets import act_button, buttons, page_link


@draw.register(Draws)
def _puzzle(field: Draws, scene: Scene) -> Node:
    drawn = game.drawn if (game := scene.inputs.get(field)) else MOST_DRAWS
    return [
        p[
            _(
                "One of these two jars is hidden behind your back. Which one? You may draw a "
                "marble from it, look, and put it back."
            )
        ],
        buttons(
            act_button(_("Draw a marble"), "draw", class_="primary", disabled=drawn == MOST_DRAWS),
            bool(drawn) and act_button(_("Try a new jar"), "again"),
        ),
        message(field, scene),
    ]


def compute(scene: Scene) -> Report:
    model = Jars.of(scene.inputs)
    start = page_link("coin-box", _("Start with the coin box"), class_="start")
    path = [
        section[h2[_(chapter)], ol(".cards")[[li[link_to(x), p[_(x.question)]] for x in members]]]
        for chapter, members in contents().chapters
    ]
    return Report([p[what_happened(model)], p[moral(model)], p[start]], jars(model), path)


def what_happened(model: Jars) -> Node:
    *earlier, now = model.beliefs
    if not earlier:
        return rich(
            "Before you look, your belief in the left jar is {now}.",
            now=shown(now).named("posterior"),
        )
    if model.marbles[-1]:
        words = N_(
            "It is purple. The left jar has three times as many purple marbles, so your belief in "
            "it rises from {before} to {now}."
        )
    else:
        words = N_(
            "It is green. The right jar has three times as many green marbles, so your belief in "
            "the left one falls from {before} to {now}."
        )
    return rich(words, before=shown(earlier[-1]), now=shown(now).named("posterior"))


def moral(model: Jars) -> str:
    drawn = len(model.marbles)
    if not drawn:
        return _("One marble cannot settle it, since both jars have both kinds. But it is a clue.")
    if drawn < FRIENDS_FROM:
        return _(
            "That was a Bayesian update. Your belief before a clue is called the prior, and your "
            "belief after it is the posterior. Draw again, and that becomes your next prior."
        )
    more = _(
        "The dotted lines are two friends who began with opposite hunches, and saw the same "
        "marbles. The more marbles they see, the less their first hunches matter. Drag yours too."
    )
    truth = _("It was the left jar.") if model.is_left else _("It was the right jar.")
    return f"{truth} {more}" if drawn == MOST_DRAWS else more


def dragged(inputs: Inputs, grip: Grip) -> Texts:
    return {"hunch": f"{min(max(round(100 * grip.value), 1), 99)}%"}


PAGE = Page(
    name="index",
    order=0,
    title=N_("Bayesian updating"),
    question=N_("How should a belief change when data arrives?"),
    compute=compute,
    stage=[DRAWS],
    dragged=dragged,
)
