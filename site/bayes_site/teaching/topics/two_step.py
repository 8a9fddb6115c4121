"""The coin box, in two updates."""

from bayes_py import Flips
from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import Exercise
from bayes_site.teaching.topics.columns import HINT, Box, coin_columns, spelled
from bayes_site.text.language import _


def make(dice: Dice, level: int) -> Exercise:
    box, first, second = Box(dice, 3 if level == 3 else 2), dice.flips(1), dice.flips(min(level, 2))
    asked = dice.between(0, len(box.thetas) - 1)
    before, early, early_table = box.update(first, _("After the first flip"))
    after = before.then(Flips(second))
    late, late_table = coin_columns(
        after,
        lambda i: {"old-prior": before.lines[i].prior.evaluate({})},
        _("After the rest"),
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
        question=box.question(asked),
        final=f"then-posterior{asked}",
        blanks=early + late,
        tables=[early_table, late_table],
        hint=f"{_(HINT)} {_('The first table’s posterior is the second table’s prior.')}",
        solve=lambda: before.steps + after.steps,
        page="coin-box",
        texts={**box.texts(first + second), "step": "1"},
    )
