"""A test for something rare."""

from fractions import Fraction

from bayes_py import Discrete, Likelihoods
from bayes_site.fields.sheets import as_csv
from bayes_site.language import N_, _
from bayes_site.notation import percent
from bayes_site.practice.columns import HINT, five_columns
from bayes_site.practice.dice import Dice
from bayes_site.practice.exercise import Exercise
from bayes_site.solutions.discrete import solve_hypotheses

# The setting, and the names of the rare case and of the usual one.
STORIES = [
    (
        N_("A clinic screens for an illness that {rate} of its visitors have."),
        N_("Ill"),
        N_("Healthy"),
    ),
    (N_("A camera checks parts on a line where {rate} are faulty."), N_("Faulty"), N_("Sound")),
    (
        N_("A filter reads a mailbox in which {rate} of messages are spam."),
        N_("Spam"),
        N_("Wanted"),
    ),
    (N_("A scanner checks banknotes, of which {rate} are forged."), N_("Forged"), N_("Genuine")),
]


def make(dice: Dice, level: int) -> Exercise:
    story = dice.between(0, 3)
    rate = Fraction(dice.pick([10, 15, 20, 25, 30] if level == 1 else [1, 2, 3, 4, 5, 8, 10]), 100)
    hits = Fraction(dice.pick([60, 70, 75, 80, 85, 90, 95]), 100)
    alarms = Fraction(dice.pick([4, 5, 8, 10, 15, 20, 30]), 100)
    setting, rare, usual = (
        _(STORIES[story][0], rate=percent(float(rate))),
        *map(_, STORIES[story][1:]),
    )
    tests = 2 if level == 3 else 1
    prior, chances = Discrete({rare: rate, usual: 1 - rate}), {rare: hits, usual: alarms}
    data = Likelihoods(*[chances] * tests)
    if level == 1:
        quality = N_(
            "It flags {hits} of the “{rare}” cases, and also {alarms} of the “{usual}” ones."
        )
    else:
        quality = N_(
            "It flags {hits} of the “{rare}” cases, and passes {passes} of the “{usual}” ones."
        )
    shares = {"hits": hits, "alarms": alarms, "passes": 1 - alarms}
    quality = _(
        quality, rare=rare, usual=usual, **{k: percent(float(p)) for k, p in shares.items()}
    )
    seen = (
        _("One case is flagged.")
        if tests == 1
        else _("One case is flagged in two independent checks.")
    )
    blanks, form = five_columns(
        _("The update, column by column"),
        prior,
        data,
        [rare, usual],
        lambda name: {},
        lambda name: {"added": 2 * chances[name], "first-only": chances[name]} if tests > 1 else {},
    )
    rows = [
        [name, f"{100 * prior[name]}%", *[f"{100 * p}%"] * tests] for name, p in chances.items()
    ]
    return Exercise(
        facts={"story": story, "rate": rate, "hits": hits, "alarms": alarms, "tests": tests},
        story=f"{setting} {quality} {seen}",
        question=_("What is the probability that it is “{rare}”?", rare=rare),
        final="posterior0",
        blanks=blanks,
        forms=[form],
        hint=_("The likelihood is the probability of the flags, under each hypothesis.")
        + " "
        + _(HINT),
        solve=lambda: solve_hypotheses(prior, data),
        page="hypotheses",
        texts={"table": as_csv([["", "", *[_("Flagged")] * tests], *rows])},
    )
