"""A Normal prior and noisy readings."""

from fractions import Fraction

from bayes_py import Measurements
from bayes_site.course.channel import Channel
from bayes_site.course.common.quantities import root
from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import AnswerTable, Blank, Exercise
from bayes_site.text.language import N_, _, listed
from bayes_site.text.notation import given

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
    data, exact, typed = Measurements(values), values, " ".join(map(str, values))
    if level == 1:
        seen = _("The one reading is {value}.", value=centre)
    elif level == 2:
        data, exact = Measurements.from_summary(n=n, mean=centre), [centre]
        seen, typed = _("{n} readings have mean {mean}.", n=n, mean=centre), f"n={n} mean={centre}"
    else:
        seen = _("The readings are: {values}.", values=listed([given(x).text for x in values]))
    model = Channel(mu0, sigma0, sigma, data, list(map(Fraction, exact)))
    beliefs = _(
        "Your prior is normal, with mean {mu0} and standard deviation {sigma0}. Each reading has "
        "normal noise with standard deviation {sigma}.",
        mu0=mu0,
        sigma0=sigma0,
        sigma=sigma,
    )
    blanks = [Blank("m", model.m)] * (level == 3) + _blanks(model)
    return Exercise(
        facts={"story": story, "mu0": mu0, "sigma0": sigma0, "sigma": sigma, "values": values},
        story=f"{_(setting)} {beliefs} {seen}",
        question=_("What is the posterior mean of θ?"),
        final="mean",
        blanks=blanks,
        tables=[AnswerTable.listing(blanks)],
        hint=_("The precisions are 1/σ₀² and n/σ², and they add. Weight the two means by them."),
        solve=lambda: model.steps,
        page="channel",
        texts={"mu0": str(mu0), "sigma0": str(sigma0), "sigma": str(sigma), "data": typed},
    )


def _blanks(model: Channel) -> list[Blank]:
    w0, w, precision, m, mu0 = model.w0, model.w, model.precision, model.m, model.mu0
    of_one = {"no-n": 1 / model.sigma**2} if model.data.n > 1 else {}
    return [
        Blank("w0", w0, {"sd-as-variance": 1 / model.sigma0}),
        Blank("w", w, {"sd-as-variance": model.n / model.sigma, **of_one}),
        Blank("precision", precision),
        Blank(
            "mean",
            model.mean,
            {"no-prior": m, "unnormalised": model.weighted},
            also=[
                model.weighted * (1 / precision),
                model.weighted * model.sd**2,
                w0 / precision * mu0 + w / precision * m,
                mu0 + w / precision * (m - mu0),
                m + w0 / precision * (mu0 - m),
            ],
        ),
        Blank("sd", model.sd, {"sd-as-variance": 1 / precision}, also=[1 / root(precision)]),
    ]
