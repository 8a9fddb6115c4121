"""The long run: the proportion settles, and the posterior narrows around it."""

import random

from htpy import p

from bayes_py import Beta, Flips
from bayes_py.work import Work
from bayes_site.charts.marks import Area, Line
from bayes_site.charts.scales import LogScale, Scale
from bayes_site.charts.svg import chart
from bayes_site.fields.base import Inputs
from bayes_site.fields.simple import Number, Seed, Whole
from bayes_site.language import N_, _, rich
from bayes_site.notation import estimate, given, number
from bayes_site.page import Example, Page, Report
from bayes_site.parts.model import ends
from bayes_site.parts.python import as_python
from bayes_site.widgets import Cell, table

THETA = Number(
    "theta", N_("True chance of heads θ"), "0.5", 0, 1, slider=(0, 1, 0.01), percent=True
)
FLIPS = Whole("n", N_("Flips"), "1000", 2, 2_000_000, slider=(10, 5000, 10))
SEED = Seed("seed", N_("Seed"), "89")
FLAT = Beta(1, 1)


def compute(inputs: Inputs) -> Work[Report]:
    theta, n = inputs[THETA], int(inputs[FLIPS])
    # The axis is logarithmic, so the run is looked at ever less often.
    milestones = sorted({min(10**i, n) for i in range(1, 8)})
    stops = sorted({*(round(n ** (i / 200)) for i in range(201)), *milestones})
    source, heads, opening = random.Random(int(inputs[SEED])), {0: 0}, ""
    for start, stop in zip([0, *stops], stops, strict=False):
        batch = Flips.simulate(theta, stop - start, source)
        heads[stop] = heads[start] + batch.heads
        opening += (batch.sequence or "")[: 10 - len(opening)]
        yield stop / n / 2

    def posterior_at(count: int) -> Beta:
        return FLAT.update(Flips(heads=heads[count], tails=count - heads[count]))

    intervals = {}
    for count in sorted({*stops[:10], *stops[10::11], n}):
        intervals[count] = posterior_at(count).interval(0.95)
        yield 0.5 + len(intervals) / 80
    lows, highs = ([(count, pair[side]) for count, pair in intervals.items()] for side in (0, 1))
    posterior = posterior_at(n)
    answer = rich(
        "After {n} flips there are {heads} heads, a proportion of {proportion}. With probability "
        "95%, θ is between {low} and {high}.",
        n=number(n),
        heads=number(heads[n]).named("heads"),
        proportion=estimate(posterior, heads[n] / n, 3)
        if 0 < heads[n] < n
        else given(heads[n] / n),
        **ends(posterior, intervals[n]),
    )
    marks = [
        Area(lows + highs[::-1], "posterior"),
        Line([(1, theta), (n, theta)], "plain", _("True θ")),
        Line([(k, heads[k] / k) for k in stops], "other", _("Proportion"), solid=True),
    ]
    caption = _(
        "The first flips are {flips}. The band is the 95% interval, from a flat prior.",
        flips=" ".join(opening),
    )
    figure = chart(
        marks,
        answer.striptags(),
        _("Flips"),
        _("Proportion of heads"),
        LogScale(1, n),
        Scale(0, 1),
        caption,
    )
    rows: list[list[Cell]] = [
        [number(k), number(heads[k]), estimate(belief, belief.mean), number(belief.sd, 2)]
        for k, belief in ((k, posterior_at(k)) for k in milestones)
    ]
    return Report(
        p[answer],
        figure,
        table(
            _("The posterior along the way"),
            [_("Flips"), _("Number of heads"), _("Mean"), _("Standard deviation")],
            rows,
        ),
    )


def code(inputs: Inputs) -> list[str]:
    return [
        "import random",
        f"flips = Flips.simulate({inputs[THETA]}, {inputs[FLIPS]}, random.Random({inputs[SEED]}))",
        "posterior = Beta(1, 1).update(flips)",
        "print(flips.heads, posterior.interval(0.95))",
    ]


PAGE = Page(
    order=130,
    title=N_("The long run"),
    question=N_("Flip a coin again and again. How soon does it show its true chance of heads?"),
    compute=compute,
    fields=[THETA, FLIPS, SEED],
    examples=[
        Example(N_("1,000 fair flips"), {}),
        Example(N_("A biased coin"), {"theta": "0.8"}),
        Example(N_("100,000 flips"), {"n": "100000"}),
    ],
    idea=[
        N_(
            "Early on, one flip moves the proportion a long way. Later flips are swamped, not "
            "balanced out: the coin has no memory. The posterior narrows with the square root of "
            "the number of flips, so each extra digit of θ costs a hundred times the data."
        ),
        N_("The same seed gives the same flips, so a link shows everyone the same run."),
    ],
    folds=[as_python(code)],
)
