"""The coin box, in one update or in two."""

from bayes_py import Flips
from bayes_site.language import _
from bayes_site.notation import given
from bayes_site.practice.columns import HINT, Box, five_columns, flip_mistakes, spelled
from bayes_site.practice.dice import Dice
from bayes_site.practice.exercise import Exercise
from bayes_site.solutions.discrete import solve_coins


def _question(box: Box, asked: int) -> str:
    return _(
        "What is now the probability that it is a coin with θ = {theta}?",
        theta=given(box.thetas[asked]),
    )


def one_step(dice: Dice, level: int) -> Exercise:
    box, flips = Box(dice, min(level + 1, 3)), dice.flips(level)
    asked = dice.between(0, len(box.thetas) - 1)
    blanks, form = box.first_update(_("The update, column by column"), Flips(flips))
    return Exercise(
        facts={**box.facts, "flips": flips, "asked": asked},
        story=f"{box.story} {_('It lands: {flips}.', flips=spelled(flips))}",
        question=_question(box, asked),
        final=f"posterior{asked}",
        blanks=blanks,
        forms=[form],
        hint=f"{_('A head has likelihood θ, and a tail 1 − θ.')} {_(HINT)}",
        solve=lambda: solve_coins(box.prior, Flips(flips)),
        page="coin-box",
        texts=box.texts(flips),
    )


def two_steps(dice: Dice, level: int) -> Exercise:
    box, first, second = Box(dice, 3 if level == 3 else 2), dice.flips(1), dice.flips(min(level, 2))
    asked, between = dice.between(0, len(box.thetas) - 1), box.prior.update(Flips(first))
    early, early_form = box.first_update(_("After the first flip"), Flips(first))
    late, late_form = five_columns(
        _("After the rest"),
        between,
        Flips(second),
        box.names,
        lambda theta: {"old-prior": box.prior[theta]},
        flip_mistakes(Flips(second)),
        step="then-",
    )
    seen = _(
        "First it lands {first}, and you update. Then it lands: {second}.",
        first=spelled(first),
        second=spelled(second),
    )
    return Exercise(
        facts={**box.facts, "flips": first, "then": second, "asked": asked},
        story=f"{box.story} {seen}",
        question=_question(box, asked),
        final=f"then-posterior{asked}",
        blanks=early + late,
        forms=[early_form, late_form],
        hint=f"{_(HINT)} {_('The first table’s posterior is the second table’s prior.')}",
        solve=lambda: solve_coins(box.prior, Flips(first)) + solve_coins(between, Flips(second)),
        page="coin-box",
        texts={**box.texts(first + second), "step": "1"},
    )
