"""Two proportions: an A/B test, by integration."""

from htpy import Node, p

from bayes_py import Beta, Difference
from bayes_py.compare import log_prob_greater
from bayes_py.work import Work
from bayes_site.charts.beliefs import Curve, densities
from bayes_site.charts.marks import Area, Line
from bayes_site.charts.svg import chart, covering
from bayes_site.fields.base import Inputs
from bayes_site.fields.flips import FlipsField
from bayes_site.fields.simple import Shape
from bayes_site.formulas import equation, term, tex
from bayes_site.language import N_, _, rich
from bayes_site.notation import belief_name, chance, estimate, to_scale
from bayes_site.page import Example, Fold, Page, Report
from bayes_site.parts.model import ends, mean_and_sd
from bayes_site.parts.python import as_python
from bayes_site.solutions import Step, worked_solution
from bayes_site.solutions.beta import update_rule
from bayes_site.widgets import Cell, table

HINT = N_("12 of 100, or 1 0 0 1")
A = Shape("a", N_("Prior a, for both"), "1", slider=(0.1, 50, 0.1))
B = Shape("b", N_("Prior b, for both"), "1", slider=(0.1, 50, 0.1))
FIRST = FlipsField("data", N_("Successes of A"), "12/100", HINT, coin=False)
SECOND = FlipsField("data2", N_("Successes of B"), "21/100", HINT, coin=False)


def posteriors(inputs: Inputs) -> list[Beta]:
    return [Beta(inputs[A], inputs[B]).update(inputs[field].data) for field in (FIRST, SECOND)]


def compute(inputs: Inputs) -> Work[Report]:
    first, second = posteriors(inputs)
    difference, interval = Difference(second, first), []
    greater = chance(log_prob_greater(second, first)).named("prob-greater")
    for tail in (0.025, 0.975):
        yield tail / 2
        interval.append(difference.quantile(tail))
    answer = rich(
        "B’s chance is greater than A’s with probability {greater}. The difference B − A has mean "
        "{mean}, and with probability 95% it is between {low} and {high}.",
        greater=greater,
        mean=mean_and_sd(difference)["mean"],
        **ends(difference, (interval[0], interval[1])),
    )
    rows: list[list[Cell]] = [
        [name, belief_name(belief), estimate(belief, belief.mean), to_scale(belief.sd, belief.sd)]
        for name, belief in [("A", first), ("B", second)]
    ]
    rows.append(
        ["B − A", "", to_scale(difference.mean, difference.sd), mean_and_sd(difference)["sd"]]
    )
    curves = [Curve(first, "other", "A"), Curve(second, "posterior", "B")]
    head = [_("Group"), _("Posterior"), _("Mean"), _("Standard deviation")]
    return Report(
        p[answer],
        densities(curves, _("θ, the chance of success")),
        table(_("The posterior in numbers"), head, rows),
    )


def difference_chart(inputs: Inputs) -> Work[Node]:
    difference = Difference(*reversed(posteriors(inputs)))
    x = covering(
        [max(difference.mean - 4 * difference.sd, -1), min(difference.mean + 4 * difference.sd, 1)]
    )
    points = []
    for i in range(80):  # at the middles of even steps, which miss a spike at 0
        gap = x.low + (x.high - x.low) * (i + 0.5) / 80
        points.append((gap, difference.pdf(gap or difference.sd / 1000)))
        yield i / 80
    ahead = [point for point in points if point[0] > 0]
    if 0 < len(ahead) < len(points):
        (x0, y0), (x1, y1) = points[-len(ahead) - 1], ahead[0]
        ahead.insert(0, (0, y0 - (y1 - y0) * x0 / (x1 - x0)))
    shaded = ahead and [(ahead[0][0], 0), *ahead, (ahead[-1][0], 0)]
    caption = _("The shaded area is the probability that B is greater.")
    marks = [Area(shaded, "posterior"), Line(points, "posterior")]
    return chart(marks, caption, "B − A", _("Density"), x, caption=caption)


def solve(inputs: Inputs) -> list[Step]:
    prior, (first, second) = Beta(inputs[A], inputs[B]), posteriors(inputs)
    difference = Difference(second, first)
    means = [to_scale(belief.mean, difference.sd, 3) for belief in (second, first, difference)]
    updates = [
        Step(
            _("Update {group} on its own data.", group=name), update_rule(prior, inputs[field].data)
        )
        for name, field in [("A", FIRST), ("B", SECOND)]
    ]
    return [
        *updates,
        Step(
            _("The mean of a difference is the difference of the means."),
            [equation(tex("<a> - <b>", a=means[0], b=term(means[1])), means[2])],
        ),
        Step(
            _(
                "For each value of A, take the probability that B is above it, and average over "
                "A. This is integrated numerically."
            ),
            [
                equation(
                    tex(r"P(B > A)"),
                    tex(r"\int_0^1 p_A(\theta) P(B > \theta) d\theta"),
                    chance(log_prob_greater(second, first)),
                )
            ],
        ),
    ]


def code(inputs: Inputs) -> list[str]:
    return [
        f"prior = {Beta(inputs[A], inputs[B])!r}",
        f"a = prior.update({inputs[FIRST].data!r})",
        f"b = prior.update({inputs[SECOND].data!r})",
        "difference = Difference(b, a)",
        "print(prob_greater(b, a))\nprint(difference.mean, difference.sd, "
        "difference.interval(0.95))",
    ]


PAGE = Page(
    order=240,
    title=N_("Two proportions"),
    question=N_(
        "Two versions were tried. Which has the better chance of success, and by how much?"
    ),
    compute=compute,
    fields=[A, B, FIRST, SECOND],
    examples=[
        Example(N_("A small A/B test"), {}),
        Example(N_("Ten times the data"), {"data": "120/1000", "data2": "210/1000"}),
        Example(N_("Too close to call"), {"data": "48/1000", "data2": "52/1000"}),
    ],
    idea=[
        N_(
            "Each version has its own Beta posterior. The question is about both at once, so it is "
            "answered by adding up every pair of values in which B is ahead. Being almost surely "
            "ahead is not being far ahead: look at the difference too."
        ),
    ],
    folds=[
        Fold("difference", N_("The difference as a curve"), difference_chart),
        worked_solution(solve),
        as_python(code),
    ],
)
