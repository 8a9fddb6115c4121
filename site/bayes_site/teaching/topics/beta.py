"""A Beta prior and counts."""

from fractions import Fraction

from bayes_py import Flips
from bayes_site.course.beta import BetaModel
from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import AnswerTable, Blank, Exercise
from bayes_site.text.language import N_, _
from bayes_site.text.notation import belief_name

STORIES = [
    N_("θ is the chance that a seed from a new packet sprouts."),
    N_("θ is the chance that a player scores a free throw."),
    N_("θ is the chance that a tossed drawing pin lands point up."),
    N_("θ is the chance that a parcel from a new courier comes on time."),
]


class Trials:
    """A drawn prior and a first batch of trials, with the blanks for their update."""

    def __init__(self, dice: Dice, level: int) -> None:
        story = dice.between(0, 3)
        a, b = dice.between(1, 3 * level + 2), dice.between(1, 3 * level + 2)
        heads, tails = dice.split(dice.between(5, 10 * level), 2)
        self.model = model = BetaModel(a, b, Flips(heads=heads, tails=tails))
        self.facts = {"story": story, "a": a, "b": b, "heads": heads, "tails": tails}
        seen = _(
            "Your prior is {prior}. Of {n} trials, the number of successes is {heads}.",
            prior=belief_name(model.prior),
            n=heads + tails,
            heads=heads,
        )
        self.story = f"{_(STORIES[story])} {seen}"
        self.texts = {"a": str(a), "b": str(b), "data": f"{heads}H {tails}T"}
        self.blanks = [
            Blank("a", model.a, {"no-prior": heads, "swapped": a + tails}),
            Blank(
                "b",
                model.b,
                {"no-prior": tails, "swapped": b + heads},
                {"trials-for-failures": b + heads + tails},
            ),
        ]

    def mean(self, key: str, title: str = "") -> Blank:
        model, flips = self.model, self.model.data
        share, swapped = Fraction(flips.heads, flips.n), model.b / model.strength
        return Blank(key, model.mean, {"no-prior": share, "swapped": swapped}, title=title)


def make(dice: Dice, level: int) -> Exercise:
    trials = Trials(dice, level)
    story, facts, texts, blanks = trials.story, trials.facts, trials.texts, trials.blanks
    first, updates, extra = trials.model, [trials.model], []
    if level < 3:
        blanks.append(trials.mean("mean"))
    if level == 2:
        mode, step = first.peak()
        blanks.append(Blank("mode", mode))
        extra.append(step)
    if level == 3:
        heads, tails = dice.split(dice.between(5, 20), 2)
        updates.append(then := first.then(Flips(heads=heads, tails=tails)))
        facts = {**facts, "more heads": heads, "more tails": tails}
        story += " " + _(
            "You update. Of {n} more trials, the number of successes is {heads}.",
            n=heads + tails,
            heads=heads,
        )
        texts = {**texts, "data": f"{texts['data']} {heads}H {tails}T"}
        blanks += [
            Blank(
                "then-a",
                then.a,
                {"old-prior": first.a0 + heads, "swapped": first.a + tails},
                {"first-only": first.a},
                title=_("Final a"),
            ),
            Blank(
                "then-b",
                then.b,
                {"old-prior": first.b0 + tails, "swapped": first.b + heads},
                {"first-only": first.b, "trials-for-failures": first.b + heads + tails},
                title=_("Final b"),
            ),
            Blank("mean", then.mean),
        ]
    return Exercise(
        facts=facts,
        story=story,
        question=_("What is the posterior mean of θ?"),
        final="mean",
        blanks=blanks,
        tables=[AnswerTable.listing(blanks)],
        hint=_(
            "Successes add to a, and failures to b. The mean is a/(a + b), and the mode is (a − "
            "1)/(a + b − 2)."
        ),
        solve=lambda: [step for update in updates for step in update.steps] + extra,
        page="beta",
        texts=texts,
    )
