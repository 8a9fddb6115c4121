"""A run of flips from a flat prior."""

import random
from fractions import Fraction

from bayes_py import Flips
from bayes_site.course.long_run import LongRun
from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import AnswerTable, Blank, Exercise, Interpretation
from bayes_site.teaching.topics.intervals import rough_ends
from bayes_site.text.language import _
from bayes_site.text.notation import given


def make(dice: Dice, level: int) -> Exercise | None:
    theta, seed = dice.chances(1)[0], dice.between(1, 9999)
    n = dice.pick([[8, 10, 12, 15, 16, 20], [20, 25, 30, 40], [50, 80, 100, 120]][level - 1])
    flips = Flips.simulate(float(theta), n, random.Random(seed))
    if min(flips.heads, flips.tails) < 2 * level or flips.heads == theta * n:
        return None
    model, facts = LongRun(theta, seed, flips), {"theta": theta, "n": n, "heads": flips.heads}
    story = _(
        "A coin is flipped {n} times, and lands heads {heads} times. Your prior for its chance of "
        "heads, θ, is flat.",
        n=n,
        heads=flips.heads,
    )
    frequency = {"no-prior": Fraction(flips.heads, n)}  # only a short run can tell it from the mean
    blanks = [
        Blank("proportion", model.proportion),
        Blank("a", model.a, {"swapped": flips.tails + 1}, {"no-prior": flips.heads}),
        Blank(
            "b",
            model.b,
            {"swapped": flips.heads + 1},
            {"no-prior": flips.tails, "trials-for-failures": n + 1},
        ),
        Blank("mean", model.mean, frequency if level == 1 else {}, frequency),
    ]
    extra = []
    if level > 1:
        blanks.append(Blank("sd", model.sd, others={"sd-as-variance": model.sd.value**2}))
    if level == 2:
        facts["more"] = more = n * dice.pick([1, 2, 4])
        later, step = model.later(more)
        blanks.append(Blank("later", later, others={"balancing": theta}))
        extra.append(step)
        story += " " + _(
            "Afterwards you are told that θ = {theta}, and that {more} more flips are to come.",
            theta=given(theta),
            more=more,
        )
    if level == 3:
        ends, step = rough_ends(model.mean, model.sd)
        blanks += ends
        extra.append(step)
    interpretation = [_interval, _memory, _narrowing][level - 1](dice, model)
    return Exercise(
        facts=facts,
        story=story,
        question=_("What is the posterior mean of θ, from the prior and the {n} flips alone?", n=n),
        final="mean",
        blanks=blanks,
        tables=[AnswerTable.listing(blanks)],
        hint=_(
            "A flat prior is Beta(1, 1). The mean μ is a/(a + b), and the variance is "
            "μ(1 − μ)/(a + b + 1)."
        ),
        solve=lambda: model.steps + extra,
        page="long-run",
        texts={"theta": str(float(theta)), "n": str(n), "seed": str(seed)},
        interpretation=interpretation,
    )


def _interval(dice: Dice, model: LongRun) -> Interpretation:
    low, high = (end.shown(2) for end in model.ends)
    return dice.ask(
        _("The 95% interval is from {low} to {high}. What does that say?", low=low, high=high),
        _("Given the prior and the flips, θ is in it with probability 95%."),
        [
            _("In 95% of further runs like this one, the proportion of heads will be in it."),
            _("On 95% of the flips, the coin’s chance of heads is in it."),
        ],
        _(
            "The interval is about your belief in one fixed θ. Further runs vary more, since they "
            "have luck of their own."
        ),
    )


def _memory(dice: Dice, model: LongRun) -> Interpretation:
    more, fewer = (
        _("More heads than θ alone would give."),
        _("Fewer heads than θ alone would give."),
    )
    return dice.ask(
        _("Once θ is known, what should you expect of the flips to come?"),
        _("As many heads as θ alone would give."),
        [more, fewer],
        _("The flips are independent. Early luck is swamped by later flips, not paid back."),
    )


def _narrowing(dice: Dice, model: LongRun) -> Interpretation:
    times, n = dice.pick([3, 4, 5]), model.data.n
    right, *wrong = (_("About {n} in all.", n=given(n * times**power)) for power in (2, 1, 3))
    return dice.ask(
        _(
            "How many flips would make the posterior’s 95% interval {times} times as narrow?",
            times=times,
        ),
        right,
        wrong,
        _("The width falls with the square root of the number of flips."),
    )
