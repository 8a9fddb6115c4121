"""A Normal prior and noisy readings."""

import math
from fractions import Fraction
from typing import Any

from bayes_py import Measurements, Normal
from bayes_site.language import N_, _, listed
from bayes_site.notation import given
from bayes_site.practice.dice import Dice
from bayes_site.practice.exercise import Blank, Exercise, Form, Values
from bayes_site.solutions.normal import solve_normal

# The setting, and a believable range for its value.
STORIES = [
    (N_("θ is a voltage, in volts, sent down a noisy line."), 10, 30),
    (N_("θ is a lake’s temperature in degrees, read from a cheap sensor."), 12, 22),
    (N_("θ is the distance to a wall in centimetres, measured by a robot."), 40, 90),
    (N_("θ is a letter’s mass in grams, weighed on worn scales."), 20, 60),
]


def make(dice: Dice, level: int) -> Exercise:
    story = dice.between(0, 3)
    setting, low, high = STORIES[story]
    mu0, sigma0, sigma = dice.between(low, high), dice.pick([2, 3, 4, 5]), dice.pick([2, 3, 4, 5])
    n = [1, dice.pick([2, 4, 5, 8, 9, 10]), dice.between(3, 5)][level - 1]
    centre = mu0 + dice.pick([-1, 1]) * dice.between(1, min(2 * sigma0, 6))
    values = [centre + (dice.between(-sigma, sigma) if level == 3 else 0) for _i in range(n)]
    m = Fraction(sum(values), n)
    prior, data = Normal(mu0, sigma0), Measurements(values, sigma)
    if level == 2:
        data = Measurements.from_summary(n=n, mean=centre, sd=sigma)
        seen = _("{n} readings have mean {mean}.", n=n, mean=centre)
    elif level == 1:
        seen = _("The one reading is {value}.", value=centre)
    else:
        seen = _("The readings are: {values}.", values=listed([given(x).text for x in values]))
    posterior = prior.update(data)
    beliefs = _(
        "Your prior is normal, with mean {mu0} and standard deviation {sigma0}. Each reading has "
        "normal noise with standard deviation {sigma}.",
        mu0=mu0,
        sigma0=sigma0,
        sigma=sigma,
    )
    w0, w = Fraction(1, sigma0**2), Fraction(n, sigma**2)

    def weighted(v: Values) -> Any:
        return v["w0"] * mu0 + v["w"] * v.get("m", m)

    blanks = [
        *([Blank("m", _("Mean of the readings"), m)] if level == 3 else []),
        Blank(
            "w0", _("Precision of the prior"), w0, None, {"sd-as-variance": lambda v: w0 * sigma0}
        ),
        Blank(
            "w",
            _("Precision of the data"),
            w,
            None,
            {"sd-as-variance": lambda v: w * sigma} | ({"no-n": lambda v: w / n} if n > 1 else {}),
        ),
        Blank("precision", _("Posterior precision"), w0 + w, lambda v: v["w0"] + v["w"]),
        Blank(
            "mean",
            _("Posterior mean"),
            posterior.mean,
            lambda v: weighted(v) / (v["w0"] + v["w"]),
            {"no-prior": lambda v: v.get("m", m), "unnormalised": weighted},
            also=[
                lambda v: weighted(v) / v["precision"],
                lambda v: weighted(v) * v["sd"] ** 2,
                lambda v: mu0 + v["w"] / v["precision"] * (v.get("m", m) - mu0),
                lambda v: v.get("m", m) + v["w0"] / v["precision"] * (mu0 - v.get("m", m)),
            ],
        ),
        Blank(
            "sd",
            _("Posterior standard deviation"),
            posterior.sd,
            lambda v: 1 / math.sqrt(v["precision"]),
            {"sd-as-variance": lambda v: 1 / v["precision"]},
            also=[lambda v: 1 / math.sqrt(v["w0"] + v["w"])],
        ),
    ]
    typed = f"n={n} mean={centre}" if level == 2 else " ".join(map(str, values))
    return Exercise(
        facts={"story": story, "mu0": mu0, "sigma0": sigma0, "sigma": sigma, "values": values},
        story=f"{_(setting)} {beliefs} {seen}",
        question=_("What is the posterior mean of θ?"),
        final="mean",
        blanks=blanks,
        forms=[Form.listing(blanks)],
        hint=_("The precisions are 1/σ₀² and n/σ², and they add. Weight the two means by them."),
        solve=lambda: solve_normal(prior, data),
        page="channel",
        texts={"mu0": str(mu0), "sigma0": str(sigma0), "sigma": str(sigma), "data": typed},
    )
