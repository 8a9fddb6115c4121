"""A Gamma prior with counts or waits."""

import math

from bayes_py import Counts, Waits
from bayes_site.course.common.quantities import root
from bayes_site.course.rates import Rates, counted, waited
from bayes_site.teaching.dice import Dice
from bayes_site.teaching.exercise import AnswerTable, Blank, Exercise, Interpretation
from bayes_site.text.language import N_, _, listed

STORIES = [
    N_("λ is the number of calls that a help desk gets in an hour, on average."),
    N_("λ is the number of meteors that an observer sees in an hour, on average."),
    N_("λ is the number of boats that pass a lock in an hour, on average."),
]


def make(dice: Dice, level: int) -> Exercise | None:
    story, a, b, n = dice.between(0, 2), dice.between(2, 8), dice.between(1, 6), dice.between(3, 5)
    each = dice.between(2, 4) if level == 3 else 1
    values = [dice.between(*[(0, 7), (1, 6), (0, 4)][level - 1]) for _i in range(n)]
    facts = {
        "story": story,
        "shape": a,
        "rate": b,
        "values": values,
        "each": each,
        "waits": level == 2,
    }
    texts = {"shape": str(a), "rate": str(b), "data": " ".join(map(str, values))}
    numbers = listed(list(map(str, values)))
    if not sum(values):
        return None
    if level == 2:
        model, texts["kind"] = Rates(a, b, waited(Waits(values), [*values])), "waits"
        seen = _("The waits for the next few, in hours, are: {values}.", values=numbers)
    else:
        model = Rates(a, b, counted(Counts(values, exposure=n * each), values, each))
        texts["exposure"] = str(each)
        seen = _("The counts in separate hours are: {values}.", values=numbers)
        if each > 1:
            seen = _(
                "The counts in separate periods of {hours} hours each are: {values}.",
                hours=each,
                values=numbers,
            )
    blanks = [
        Blank("k", model.k, others={"waits-as-counts": sum(values)} if level == 2 else {}),
        Blank(
            "t",
            model.t,
            {"n-for-exposure": n} if level > 1 else {},
            {"waits-as-counts": n} if level == 2 else {},
        ),
        Blank("a", model.a, {"no-prior": model.k}),
        Blank("b", model.b, {"no-prior": model.t}),
        Blank(
            "mean",
            model.mean,
            {"rate-as-scale": model.a * model.b, "upside-down": model.b / model.a},
            {"no-prior": model.k / model.t, "mode-for-mean": (model.a - 1) / model.b},
        ),
    ]
    extra = []
    if level > 1:
        slips = {"sd-as-variance": model.a / model.b**2, "rate-as-scale": root(model.a) * model.b}
        blanks.append(Blank("sd", model.sd, others=slips))
    if level == 3:
        forecast = model.forecast(1)
        plugged = math.exp(-model.mean.value)
        title = _("Probability of no event in the next hour")
        blanks.append(Blank("none", forecast.none, others={"plug-in": plugged}, title=title))
        extra.append(forecast.step)
        texts["ahead"] = "1"
    prior = _("Your prior is a Gamma with shape a = {a} and rate b = {b}.", a=a, b=b)
    hint = _("Events add to a, and hours to b. The mean is a/b, and the standard deviation √a/b.")
    if level == 3:
        hint += " " + _(
            "With the posterior’s a and b, no event in an hour has probability b/(b + 1), to the "
            "power a."
        )
    return Exercise(
        facts=facts,
        story=f"{_(STORIES[story])} {prior} {seen}",
        question=_("What is the posterior mean of λ?"),
        final="mean",
        blanks=blanks,
        tables=[AnswerTable.listing(blanks)],
        hint=hint,
        solve=lambda: model.steps + extra,
        page="rates",
        texts=texts,
        interpretation=_stronger(dice, a, b),
    )


def _stronger(dice: Dice, a: int, b: int) -> Interpretation:
    """The friend's prior has the same mean, or one that invites a wrong guess."""
    times = dice.between(2, 5)
    options = [(a * times, b * times), (a * times, b)]
    if b > 1:
        options += [(a * times, 1)]
    shape, rate = dice.pick(options)
    answers = [
        _("Yours is the stronger."),
        _("They are equally strong."),
        _("Your friend’s is the stronger."),
    ]
    right = answers.pop((rate >= b) + (rate > b))
    question = _(
        "A friend’s prior has a = {a} and b = {b}. Which prior is the stronger, so that its mean "
        "has the larger weight in the posterior mean?",
        a=shape,
        b=rate,
    )
    why = _(
        "A prior counts as b hours of watching. Its mean has the weight b/(b + t), whatever a is."
    )
    return dice.ask(question, right, answers, why)
