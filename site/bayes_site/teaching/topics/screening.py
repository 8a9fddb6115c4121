"""A test for something rare."""

from fractions import Fraction

from bayes_site.course.hypotheses import Case, Hypotheses
from bayes_site.state.fields.tables import as_csv
from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import Exercise
from bayes_site.teaching.topics.columns import HINT, Slips, five_columns
from bayes_site.text.language import N_, _
from bayes_site.text.notation import percent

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


QUALITIES = [
    N_("It flags {hits} of the “{rare}” cases, and also {alarms} of the “{usual}” ones."),
    N_("It flags {hits} of the “{rare}” cases, and passes {passes} of the “{usual}” ones."),
]


def make(dice: Dice, level: int) -> Exercise:
    story = dice.between(0, 3)
    rate = Fraction(dice.pick([10, 15, 20, 25, 30] if level == 1 else [1, 2, 3, 4, 5, 8, 10]), 100)
    hits = Fraction(dice.pick([60, 70, 75, 80, 85, 90, 95]), 100)
    alarms = Fraction(dice.pick([4, 5, 8, 10, 15, 20, 30]), 100)
    setting, rare, usual = _(STORIES[story][0], rate=percent(rate)), *map(_, STORIES[story][1:])
    tests = 2 if level == 3 else 1
    priors, chances = {rare: rate, usual: 1 - rate}, {rare: hits, usual: alarms}
    model = Hypotheses(Case(priors, [chances] * tests))

    def slips(i: int) -> Slips:
        once = [hits, alarms][i]
        return (
            Slips({}, {"added": 2 * once}, {"first-only": once}) if tests > 1 else Slips({}, {}, {})
        )

    blanks, table = five_columns(model, [rare, usual], slips)
    shares = {"hits": percent(hits), "alarms": percent(alarms), "passes": percent(1 - alarms)}
    quality = _(QUALITIES[level > 1], rare=rare, usual=usual, **shares)
    seen = _("One case is flagged.")
    if tests > 1:
        seen = _("One case is flagged in two independent checks.")
    rows = [[h, f"{100 * priors[h]}%", *[f"{100 * p}%"] * tests] for h, p in chances.items()]
    return Exercise(
        facts={"story": story, "rate": rate, "hits": hits, "alarms": alarms, "tests": tests},
        story=f"{setting} {quality} {seen}",
        question=_("What is the probability that it is “{rare}”?", rare=rare),
        final="posterior0",
        blanks=blanks,
        tables=[table],
        hint=" ".join(
            [_("The likelihood is the probability of the flags, under each hypothesis."), _(HINT)]
        ),
        solve=lambda: model.steps,
        page="hypotheses",
        texts={"table": as_csv([["", "", *[_("Flagged")] * tests], *rows])},
    )
