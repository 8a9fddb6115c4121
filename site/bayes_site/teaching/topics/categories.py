"""A Dirichlet prior and tallies."""

from fractions import Fraction

from bayes_py import Tallies
from bayes_site.course.categories import Categories
from bayes_site.course.common.quantities import total
from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import AnswerTable, Blank, Exercise, Interpretation
from bayes_site.text.language import N_, _

STORIES = [
    (
        N_("A café notes which drink each customer orders."),
        [N_("Coffee"), N_("Tea"), N_("Cocoa"), N_("Juice")],
    ),
    (
        N_("A school notes how each pupil comes in."),
        [N_("Bus"), N_("Bicycle"), N_("On foot"), N_("Car")],
    ),
    (
        N_("A birdwatcher notes the kind of each bird."),
        [N_("Sparrow"), N_("Crow"), N_("Gull"), N_("Owl")],
    ),
]


def make(dice: Dice, level: int) -> Exercise:
    story = dice.between(0, 2)
    setting, kinds = STORIES[story]
    counts = dice.split(dice.between(6, 12 * level), 3) + [0] * (level == 3)
    names = list(map(_, kinds[: len(counts)]))
    weights = [dice.between(1, 3)] * 3 if level == 1 else [dice.between(1, 6) for _name in names]
    asked = dice.between(0, len(names) - 1)
    model = Categories(
        dict(zip(names, weights, strict=True)), Tallies(dict(zip(names, counts, strict=True)))
    )
    shares, n = list(model.shares.values()), sum(counts)
    head = [_("Category"), _("Posterior weight"), _("Mean share")]
    after = [
        Blank(f"weight{i}", share.weight, {"no-prior": share.seen}, title=f"{head[1]}, {names[i]}")
        for i, share in enumerate(shares)
    ]
    whole = Blank("total", model.whole, others={"one-weight": n + weights[asked], "no-prior": n})
    means = [
        Blank(
            f"mean{i}",
            share.mean,
            others={"no-prior": Fraction(counts[i], n), "unnormalised": share.weight},
            also=[1 - total(other.mean for other in shares if other is not share)],
            title=f"{head[2]}, {names[i]}",
        )
        for i, share in enumerate(shares)
    ]
    rows: list[list[str | Blank]] = [[names[i], after[i], means[i]] for i in range(len(names))]
    given = [[name, str(w), str(k)] for name, w, k in zip(names, weights, counts, strict=True)]
    tables = [
        AnswerTable(_("Counts"), [head[0], _("Prior weight"), _("Count")], given),
        AnswerTable(_("Your working"), head, [*rows, [_("Sum"), whole, "1"]]),
    ]
    blanks = [*after, whole, *means]
    if level > 1:
        share = shares[asked]
        sd = Blank(
            "sd",
            share.sd,
            others={"sd-as-variance": share.mean * (1 - share.mean) / (model.whole + 1)},
            title=_("Standard deviation of the share of “{name}”", name=names[asked]),
        )
        blanks.append(sd)
        tables.append(AnswerTable.listing([sd], N_("Summary")))
    lines = [f"{name}: {count}" for name, count in zip(names, counts, strict=True)]
    return Exercise(
        facts={"story": story, "weights": weights, "tallies": counts, "asked": asked},
        story=f"{_(setting)} {_('Your prior for the shares is a Dirichlet, with these weights.')}",
        question=_("What is the posterior mean of the share of “{name}”?", name=names[asked]),
        final=f"mean{asked}",
        blanks=blanks,
        tables=tables,
        hint=_(
            "Add each count to its weight. With the sum A of the new weights, a mean share μ is "
            "its weight over A, and its variance is μ(1 − μ)/(A + 1)."
        ),
        solve=lambda: model.steps if level > 1 else model.steps[:-1],
        page="categories",
        texts={"weights": " ".join(map(str, weights)), "data": "\n".join(lines)},
        interpretation=_unseen(dice, names[-1]) if level == 3 else _stronger(dice),
    )


def _stronger(dice: Dice) -> Interpretation:
    times = dice.pick([5, 10, 20])
    return dice.ask(
        _(
            "A friend’s prior weights are all {times} times yours. What does that change?",
            times=times,
        ),
        _("Their prior is stronger, so the counts move their mean shares less."),
        [
            _("Their prior is weaker, so the same counts move their mean shares further."),
            _("Nothing changes, since their weights are in the same proportions."),
        ],
        _("The proportions give the prior’s means. The sum is its worth in observations."),
    )


def _unseen(dice: Dice, name: str) -> Interpretation:
    return dice.ask(
        _("“{name}” was never seen. What is the probability that it comes next?", name=name),
        _("It is its posterior mean share, which is above 0."),
        [
            _("It is 0, since its count is 0."),
            _("It is its prior mean share, since no data bore on it."),
        ],
        _("Not seeing a category makes it less probable, but its prior weight keeps it possible."),
    )
