"""Two proportions: an A/B test, by integration."""

from htpy import Node, p

from bayes_py.work import Work
from bayes_site.course.common.model import interval_ends
from bayes_site.course.two_proportions import FIRST, OF_A, OF_B, SECOND, A, B, TwoProportions
from bayes_site.state.fields.names import naming
from bayes_site.state.fields.questions import asked_mass
from bayes_site.text.language import N_, _
from bayes_site.text.names import renamable
from bayes_site.text.notation import belief_name, percent
from bayes_site.views.charts.beliefs import Curve, densities
from bayes_site.views.charts.marks import Area, Line
from bayes_site.views.charts.svg import chart, covering
from bayes_site.views.markup import rich
from bayes_site.views.page import Example, Fold, Page, Report, Scene
from bayes_site.views.questions import as_model, questions
from bayes_site.views.sections.posterior import mean_and_sd
from bayes_site.views.sections.working import as_python, worked_solution
from bayes_site.views.tables import Cell, table

AXIS = renamable("θ, the chance of success", "θ, {meaning}", "θ, the chance of {outcome}")


def compute(scene: Scene) -> Work[Report]:
    model, shown = TwoProportions.of(scene.inputs), []
    mass = asked_mass(scene.inputs.texts, "b - a", "b-a")
    for integral in (model.greater, *interval_ends(model.difference, "difference", mass=mass)):
        shown.append(integral.shown(4 if integral is model.greater else 2))
        yield len(shown) / 4
    answer = rich(
        "B’s chance is greater than A’s with probability {greater}. The difference B − A has mean "
        "{mean}, and with probability {mass} it is between {low} and {high}.",
        mass=percent(mass),
        mean=model.mean.shown(2),
        **dict(zip(["greater", "low", "high"], shown, strict=True)),
    )
    rows: list[list[Cell]] = [
        [name, belief_name(group.posterior), *(x.named("") for x in mean_and_sd(group).values())]
        for name, group in model.groups.items()
    ]
    rows.append(["B − A", "", model.mean.shown(2).named(""), model.sd.shown(2)])
    first, second = (group.posterior for group in model.groups.values())
    curves = [Curve(first, "other", "A"), Curve(second, "posterior", "B")]
    head = [_("Group"), _("Posterior"), _("Mean"), _("Standard deviation")]
    return Report(
        p[answer],
        densities(curves, _(AXIS)),
        table(_("The posterior in numbers"), head, rows),
    )


def difference_chart(scene: Scene) -> Work[Node]:
    difference = TwoProportions.of(scene.inputs).difference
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


PAGE = Page(
    name="two-proportions",
    order=240,
    title=N_("Two proportions"),
    question=renamable(
        "Two versions were tried. Which has the better chance of success, and by how much?",
        "Two versions were tried. Which has the greater chance of {outcome}, and by how much?",
    ),
    compute=compute,
    fields=[A, B, FIRST, SECOND],
    naming=naming("θ", outcome=N_("Name for a success"), outcome2=N_("Name for a failure")),
    examples=[
        Example(N_("A small A/B test"), {}),
        Example(N_("Ten times the data"), {"data": OF_A[1], "data2": OF_B[1]}),
        Example(N_("Too close to call"), {"data": OF_A[2], "data2": OF_B[2]}),
    ],
    idea=[
        N_(
            "Each version has its own Beta posterior. The question is about both at once, so it is "
            "answered by adding up every pair of values in which B is ahead. Being almost surely "
            "ahead is not being far ahead: look at the difference too."
        ),
    ],
    as_model=as_model(TwoProportions),
    folds=[
        Fold("difference", N_("The difference as a curve"), difference_chart),
        worked_solution(TwoProportions),
        questions(TwoProportions, ["P(b > a)", "mean(b - a)", "P(b > 1.1 * a)"]),
        as_python(TwoProportions),
    ],
)
