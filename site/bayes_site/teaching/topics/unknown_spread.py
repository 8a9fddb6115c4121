"""A mean when the spread is unknown too."""

from fractions import Fraction

from bayes_py import Measurements
from bayes_site.course.common.quantities import root, total
from bayes_site.course.unknown_spread import Guesses, UnknownSpread, t_quantile
from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import AnswerTable, Blank, Exercise, Interpretation
from bayes_site.teaching.topics.channel import STORIES
from bayes_site.text.language import _, listed
from bayes_site.text.notation import number


def make(dice: Dice, level: int) -> Exercise | None:
    story = dice.between(0, 3)
    setting, low, high = STORIES[story]
    centre, spread = dice.between(low, high), dice.between(2, 5)
    n = dice.between(3, 5) if level == 2 else dice.pick([3, 4, 5, 6])
    facts: dict[str, object] = {"story": story, "n": n, "m": centre, "s": spread}
    if level == 2:
        values = [centre + dice.between(-spread, spread) for _i in range(n)]
        if sum(values) % n or len(set(values)) < 2:
            return None
        facts, texts = {"story": story, "readings": values}, {"data": " ".join(map(str, values))}
        data, exact = Measurements(values), list(map(Fraction, values))
        seen = _("The readings are: {values}.", values=listed(list(map(str, values))))
    else:
        data, exact = Measurements.from_summary(n=n, mean=centre, spread=spread), [Fraction(centre)]
        texts = {"data": f"n={n} mean={centre} sd={spread}"}
        seen = _(
            "You take {n} readings. They have mean {mean} and standard deviation {sd}.",
            n=n,
            mean=centre,
            sd=spread,
        )
    guesses, prior = None, _("The noise is normal, of unknown size. You use the reference prior.")
    if level == 3:
        mu0 = centre + dice.pick([-1, 1]) * dice.between(3, 6)
        guesses = Guesses(mu0, dice.between(1, 4), dice.between(1, 4), dice.between(2, 4) ** 2)
        facts["guesses"] = list(guesses)
        texts |= dict(zip(("mu0", "kappa", "nu", "variance"), map(str, guesses), strict=True))
        texts["prior"] = "conjugate"
        prior = _(
            "The noise is normal, of unknown size. Your conjugate prior has μ₀ = {mean}, "
            "κ₀ = {kappa}, ν₀ = {nu} and σ₀² = {variance}.",
            **guesses._asdict(),
        )
    model = UnknownSpread(guesses, data, exact)
    blanks = [_reference_blanks, _summary_blanks, _conjugate_blanks][level - 1](model)
    blanks += _interval_blanks(model)
    first = max(round(model.nu.value) - dice.between(0, 2), 1)
    freedoms = range(first, first + 4)
    quantiles = [[_("97.5% quantile"), *(number(t_quantile(nu)).text for nu in freedoms)]]
    head = [_("Degrees of freedom"), *map(str, freedoms)]
    hint = _("With the reference prior, ν₁ = n − 1, the centre is m, and the scale is s/√n.")
    if guesses:
        hint = _(
            "Add n to κ₀ and to ν₀. Then μ₁ = (κ₀μ₀ + nm)/κ₁, and ν₁σ₁² = ν₀σ₀² + (n − 1)s² + "
            "κ₀n(m − μ₀)²/κ₁. The scale is √(σ₁²/κ₁)."
        )
    return Exercise(
        facts=facts,
        story=f"{_(setting)} {prior} {seen}",
        question=_("What is the upper end of the 95% interval for θ?"),
        final="high",
        blanks=blanks,
        tables=[AnswerTable(_("Student’s t"), head, quantiles), AnswerTable.listing(blanks)],
        hint=f"{hint} {_('The interval reaches t times the scale each way from the centre.')}",
        solve=lambda: model.steps,
        page="unknown-spread",
        texts=texts,
        interpretation=dice.pick([_of_the_mean, _why_t])(dice),
    )


def _reference_blanks(model: UnknownSpread) -> list[Blank]:
    slips = {"spread-for-scale": model.s, "sd-as-variance": model.s**2 / model.n}
    return [
        Blank("nu", model.nu, others={"n-for-freedom": model.n}),
        Blank(
            "scale",
            model.scale,
            slips,
            {"n-for-freedom": model.s / root(model.n - 1)},
            also=[model.s / root(model.n)],
        ),
    ]


def _summary_blanks(model: UnknownSpread) -> list[Blank]:
    squares = total((x - model.m) ** 2 for x in model.data.values or ())
    slips = {"n-for-freedom": root(squares / model.n), "sd-as-variance": squares / (model.n - 1)}
    return [Blank("m", model.m), Blank("s", model.s, others=slips), *_reference_blanks(model)]


def _conjugate_blanks(model: UnknownSpread) -> list[Blank]:
    return [
        Blank("kappa", model.kappa, others={"no-prior": model.n}),
        Blank("nu", model.nu, others={"no-prior": model.n - 1}),
        Blank("centre", model.mean, others={"no-prior": model.m}),
        Blank(
            "variance",
            model.variance,
            {"no-gap": model.squares / model.nu},
            {"no-prior": model.s**2},
        ),
        Blank(
            "scale",
            model.scale,
            {
                "spread-for-scale": root(model.variance),
                "sd-as-variance": model.variance / model.kappa,
            },
        ),
    ]


def _interval_blanks(model: UnknownSpread) -> list[Blank]:
    centre, scale, (low, high) = model.mean, model.scale, model.ends
    of_n = {} if model.prior.kappa else {"n-for-freedom": t_quantile(model.data.n)}
    factors = {"normal-for-t": 1.96, **of_n}
    return [
        Blank("low", low, others={name: centre - t * scale for name, t in factors.items()}),
        Blank("high", high, others={name: centre + t * scale for name, t in factors.items()}),
    ]


def _of_the_mean(dice: Dice) -> Interpretation:
    return dice.ask(
        _("What is in the posterior’s 95% interval, with that probability?"),
        _("The true value θ."),
        [_("The next reading."), _("The mean of the readings so far.")],
        _(
            "The readings’ mean is already known. The next reading has noise of its own, so it "
            "needs a wider interval."
        ),
    )


def _why_t(dice: Dice) -> Interpretation:
    return dice.ask(
        _("Why is the posterior’s 95% interval wider than a normal one with the same scale?"),
        _("The noise may really be larger than these few readings suggest."),
        [_("The readings are not normally distributed."), _("The prior pulls the ends apart.")],
        _("Student’s t averages over all possible sizes of the noise, which fattens its tails."),
    )
