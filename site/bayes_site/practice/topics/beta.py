"""A Beta prior and counts."""

from fractions import Fraction

from bayes_py import Beta, Flips
from bayes_site.language import N_, _
from bayes_site.notation import belief_name
from bayes_site.practice.dice import Dice
from bayes_site.practice.exercise import Blank, Exercise, Form, Rule
from bayes_site.solutions.beta import solve_beta

STORIES = [
    N_("θ is the chance that a seed from a new packet sprouts."),
    N_("θ is the chance that a player scores a free throw."),
    N_("θ is the chance that a tossed drawing pin lands point up."),
    N_("θ is the chance that a parcel from a new courier comes on time."),
]


class Trials:
    """A drawn prior and a first batch of trials, with the blanks for their update."""

    def __init__(self, dice: Dice, level: int) -> None:
        story, a, b = (
            dice.between(0, 3),
            dice.between(1, 3 * level + 2),
            dice.between(1, 3 * level + 2),
        )
        heads, tails = dice.split(dice.between(5, 10 * level), 2)
        self.prior, self.flips = Beta(a, b), Flips(heads=heads, tails=tails)
        self.posterior = self.prior.update(self.flips)
        self.facts = {"story": story, "a": a, "b": b, "heads": heads, "tails": tails}
        seen = _(
            "Your prior is {prior}. Of {n} trials, the number of successes is {heads}.",
            prior=belief_name(self.prior),
            n=heads + tails,
            heads=heads,
        )
        self.story = f"{_(STORIES[story])} {seen}"
        self.texts = {"a": str(a), "b": str(b), "data": f"{heads}H {tails}T"}
        self.blanks = [
            _parameter("a", _("Posterior a"), self.posterior.a, a, heads, tails),
            _parameter("b", _("Posterior b"), self.posterior.b, b, tails, heads),
        ]

    def mean(self, key: str, label: str) -> Blank:
        heads, tails = self.flips.heads, self.flips.tails
        mistakes: dict[str, Rule] = {
            "no-prior": lambda v: Fraction(heads, heads + tails),
            "swapped": lambda v: v["b"] / (v["a"] + v["b"]),
        }
        return Blank(
            key, label, self.posterior.mean, lambda v: v["a"] / (v["a"] + v["b"]), mistakes
        )


def _parameter(key: str, label: str, right: float, start: int, own: int, other: int) -> Blank:
    return Blank(
        key, label, right, None, {"no-prior": lambda v: own, "swapped": lambda v: start + other}
    )


def make(dice: Dice, level: int) -> Exercise:
    trials = Trials(dice, level)
    story, facts, texts, blanks = trials.story, trials.facts, trials.texts, trials.blanks
    posterior, steps = trials.posterior, [(trials.prior, trials.flips)]
    if level < 3:
        blanks.append(trials.mean("mean", _("Posterior mean")))
    else:
        heads, tails = dice.split(dice.between(5, 20), 2)
        steps.append((posterior, more := Flips(heads=heads, tails=tails)))
        posterior, facts = (
            posterior.update(more),
            {**facts, "more heads": heads, "more tails": tails},
        )
        story += " " + _(
            "You update. Of {n} more trials, the number of successes is {heads}.",
            n=more.n,
            heads=heads,
        )
        texts = {**texts, "data": f"{texts['data']} {heads}H {tails}T"}

        def again(key: str, label: str, right: float, own: int, other: int) -> Blank:
            mistakes: dict[str, Rule] = {
                "old-prior": lambda v: facts[key] + own,
                "swapped": lambda v: v[key] + other,
                "first-only": lambda v: v[key],
            }
            return Blank(f"then-{key}", label, right, lambda v: v[key] + own, mistakes)

        blanks += [
            again("a", _("Final a"), posterior.a, heads, tails),
            again("b", _("Final b"), posterior.b, tails, heads),
            Blank(
                "mean",
                _("Posterior mean"),
                posterior.mean,
                lambda v: v["then-a"] / (v["then-a"] + v["then-b"]),
            ),
        ]
    if level == 2:
        blanks.append(
            Blank(
                "mode",
                _("Posterior mode"),
                posterior.modes[0],
                lambda v: (v["a"] - 1) / (v["a"] + v["b"] - 2),
            )
        )
    return Exercise(
        facts=facts,
        story=story,
        question=_("What is the posterior mean of θ?"),
        final="mean",
        blanks=blanks,
        forms=[Form.listing(blanks)],
        hint=_(
            "Successes add to a, and failures to b. The mean is a/(a + b), and the mode is (a − "
            "1)/(a + b − 2)."
        ),
        solve=lambda: [step for prior, flips in steps for step in solve_beta(prior, flips)],
        page="beta",
        texts=texts,
    )
