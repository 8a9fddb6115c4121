"""An A/B test."""

from bayes_py import Flips
from bayes_site.course.common.quantities import root
from bayes_site.course.two_proportions import TwoProportions
from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import AnswerTable, Blank, Exercise, Interpretation
from bayes_site.teaching.topics.intervals import rough_ends
from bayes_site.text.language import N_, _
from bayes_site.text.notation import belief_name

STORIES = [
    N_("Two versions of a web page, A and B, are shown to visitors. A success is a sign-up."),
    N_("Seeds are sown in two soils, A and B. A success is a seed that sprouts."),
    N_("Two reminders, A and B, are sent to borrowers. A success is a book that comes back."),
]


def make(dice: Dice, level: int) -> Exercise | None:
    story = dice.between(0, 2)
    a, b = (1, 1) if level == 1 else (dice.between(1, 4), dice.between(1, 4))
    sizes = [
        dice.pick([[8, 10, 18, 23], [15, 20, 25, 30], [40, 50, 60, 80]][level - 1]) for _i in "AB"
    ]
    hits = [dice.between(n // 5, 4 * n // 5) for n in sizes]
    first, second = (Flips(heads=k, tails=n - k) for k, n in zip(hits, sizes, strict=True))
    model = TwoProportions(a, b, first, second)
    if not 0.7 < abs(model.mean.value) / model.sd.value < 2.5:  # neither a tie nor a certainty
        return None
    columns = [_group(model, name, with_sd=level > 1) for name in model.groups]
    of_a, of_b = model.groups.values()
    summary = [Blank("mean", model.mean, {"wrong-order": of_a.mean - of_b.mean})]
    extra = []
    if level > 1:
        wide, narrow = sorted([of_a.sd, of_b.sd], key=lambda sd: -sd.value)
        slips = {
            "variances-subtracted": root(wide**2 - narrow**2),
            "sd-as-variance": wide**2 + narrow**2,
            "sds-added": wide + narrow,
        }
        summary.append(Blank("sd", model.sd, others=slips))
    if level == 3:
        ends, step = rough_ends(model.mean, model.sd)
        summary += ends
        extra.append(step)
    rows: list[list[str | Blank]] = [
        [x.quantity.label, x, y] for x, y in zip(*columns, strict=True)
    ]
    seen = _(
        "A has {first} successes in {first_size} trials, and B has {second} in {second_size}. Your "
        "prior for each chance is {prior}.",
        first=hits[0],
        first_size=sizes[0],
        second=hits[1],
        second_size=sizes[1],
        prior=belief_name(of_a.prior),
    )
    return Exercise(
        facts={"story": story, "shapes": [a, b], "sizes": sizes, "hits": hits},
        story=f"{_(STORIES[story])} {seen}",
        question=_("What is the posterior mean of B’s chance minus A’s?"),
        final="mean",
        blanks=[*columns[0], *columns[1], *summary],
        tables=[
            AnswerTable(_("Each group"), [_("Group"), *model.groups], rows),
            AnswerTable.listing(summary, N_("The difference")),
        ],
        hint=_(
            "Update each group’s Beta by itself: its mean μ is a/(a + b), and its variance is "
            "μ(1 − μ)/(a + b + 1). Subtract the means, but add the variances."
        ),
        solve=lambda: model.steps[: 3 if level == 1 else 4] + extra,
        page="two-proportions",
        texts={
            "a": str(a),
            "b": str(b),
            "data": f"{hits[0]}/{sizes[0]}",
            "data2": f"{hits[1]}/{sizes[1]}",
        },
        interpretation=_greater(dice, model),
    )


def _group(model: TwoProportions, name: str, with_sd: bool) -> list[Blank]:
    group = model.groups[name]
    wrong = [
        (group.a, {"no-prior": group.heads, "swapped": group.a0 + group.tails}),
        (
            group.b,
            {
                "no-prior": group.tails,
                "swapped": group.b0 + group.heads,
                "trials-for-failures": group.b0 + group.data.n,
            },
        ),
        (group.mean, {"no-prior": group.heads / group.data.n}),
        (group.sd, {"sd-as-variance": group.mean * (1 - group.mean) / (group.strength + 1)}),
    ]
    return [
        Blank(f"{key}-{name}", quantity, others=slips, title=f"{quantity.label}, {name}")
        for key, (quantity, slips) in zip(
            ["a", "b", "mean", "sd"][: 3 + with_sd], wrong, strict=False
        )
    ]


def _greater(dice: Dice, model: TwoProportions) -> Interpretation:
    return dice.ask(
        _(
            "Here P(B > A) is {chance}. What is that the probability of?",
            chance=model.greater.shown(2),
        ),
        _("That B’s true chance of success is above A’s, by any amount."),
        [
            _("That B’s next trial succeeds and A’s fails."),
            _("That data like this would come if A and B were equally good."),
        ],
        _(
            "It is your belief about the two chances, given the data. It does not say by how much "
            "they differ."
        ),
    )
