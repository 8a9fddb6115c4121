"""The coin box, in one update."""

from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import Exercise
from bayes_site.teaching.topics.columns import HINT, Box, spelled
from bayes_site.text.language import _


def make(dice: Dice, level: int) -> Exercise:
    box, flips = Box(dice, min(level + 1, 3)), dice.flips(level)
    asked = dice.between(0, len(box.thetas) - 1)
    model, blanks, table = box.update(flips)
    return Exercise(
        facts={**box.facts, "flips": flips, "asked": asked},
        story=f"{box.story} {_('It lands: {flips}.', flips=spelled(flips))}",
        question=box.question(asked),
        final=f"posterior{asked}",
        blanks=blanks,
        tables=[table],
        hint=f"{_('A head has likelihood θ, and a tail 1 − θ.')} {_(HINT)}",
        solve=lambda: model.steps,
        page="coin-box",
        texts=box.texts(flips),
    )
