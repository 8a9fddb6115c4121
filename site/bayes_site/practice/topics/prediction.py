"""Predicting the next trials from a posterior."""

from typing import Any

from bayes_py import Flips, predict_heads
from bayes_site.formulas import equation, times, total
from bayes_site.language import N_, _
from bayes_site.notation import exact
from bayes_site.practice.columns import Box, spelled
from bayes_site.practice.dice import Dice
from bayes_site.practice.exercise import Blank, Exercise, Form, Values
from bayes_site.practice.topics.beta import Trials
from bayes_site.solutions import Step, result
from bayes_site.solutions.beta import solve_beta
from bayes_site.solutions.discrete import solve_coins


def make(dice: Dice, level: int) -> Exercise:
    return _from_a_box(dice) if level == 2 else _from_a_beta(dice, ahead=1 if level == 1 else 2)


def _from_a_beta(dice: Dice, ahead: int) -> Exercise:
    trials = Trials(dice, 1)
    posterior = trials.posterior
    blanks = [*trials.blanks, trials.mean("next", _("The next trial succeeds"))]
    last = [Step(_("The next trial succeeds with probability equal to the posterior mean."))]
    if ahead == 2:
        then, both = posterior.update(Flips("H")).mean, predict_heads(posterior, 2)[2]
        blanks += [
            Blank(
                "then",
                _("If it does, so does the one after"),
                then,
                lambda v: (v["a"] + 1) / (v["a"] + v["b"] + 1),
                {"old-prior": lambda v: v["next"]},
            ),
            Blank(
                "both",
                _("Both succeed"),
                both,
                lambda v: v["next"] * v["then"],
                {"added": lambda v: v["next"] + v["then"]},
                also=[lambda v: v["a"] / (v["a"] + v["b"]) * (v["a"] + 1) / (v["a"] + v["b"] + 1)],
            ),
        ]
        first, second = exact(posterior.mean), exact(then)
        why = _("A success adds one to a before the second trial. Multiply the two probabilities.")
        last.append(Step(why, [equation(times(first, second), *result(first * second))]))
    return Exercise(
        facts={**trials.facts, "ahead": ahead},
        story=trials.story,
        question=_("What is the probability that the next trial succeeds?")
        if ahead == 1
        else _("What is the probability that the next two trials both succeed?"),
        final=blanks[-1].key,
        blanks=blanks,
        forms=[Form.listing(blanks)],
        hint=_("Update first. A success then has probability a/(a + b), and itself adds one to a."),
        solve=lambda: solve_beta(trials.prior, trials.flips) + last,
        page="beta",
        texts={**trials.texts, "m": str(ahead)},
    )


def _from_a_box(dice: Dice) -> Exercise:
    box, flips = Box(dice, 2), dice.flips(dice.between(1, 2))
    posterior = box.prior.update(Flips(flips))
    blanks, form = box.first_update(_("The update, column by column"), Flips(flips))

    def averaged(v: Values, column: str) -> Any:
        return sum(theta * v[f"{column}{i}"] for i, theta in enumerate(box.thetas))

    heads = Blank(
        "next",
        _("The next flip is heads"),
        posterior.mean,
        lambda v: averaged(v, "posterior"),
        {"old-prior": lambda v: box.prior.mean},
        also=[lambda v: averaged(v, "product") / v["evidence"]],
    )
    terms = [times(p, theta) for theta, p in posterior.items()]
    why = _("Weight each coin’s chance of heads by its posterior probability, and add.")
    return Exercise(
        facts={**box.facts, "flips": flips},
        story=f"{box.story} {_('It lands: {flips}.', flips=spelled(flips))}",
        question=_("What is the probability that its next flip is heads?"),
        final="next",
        blanks=[*blanks, heads],
        forms=[form, Form.listing([heads], N_("Prediction"))],
        hint=why,
        solve=lambda: [
            *solve_coins(box.prior, Flips(flips)),
            Step(why, [equation(total(terms), *result(posterior.mean))]),
        ],
        page="coin-box",
        texts={**box.texts(flips), "m": "1"},
    )
