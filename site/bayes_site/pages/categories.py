"""Several categories: a Dirichlet prior, and each share's interval."""

from htpy import p

from bayes_py.work import Work
from bayes_site.course.categories import DATA, WEIGHTS, Categories
from bayes_site.state.fields.names import MEANING
from bayes_site.text.language import N_, _, first_few
from bayes_site.text.notation import estimate
from bayes_site.views.charts.bars import share_intervals
from bayes_site.views.markup import rich
from bayes_site.views.page import Example, Page, Report, Scene
from bayes_site.views.questions import as_model
from bayes_site.views.sections.working import as_python, worked_solution
from bayes_site.views.tables import Cell, table


def compute(scene: Scene) -> Work[Report]:
    model, intervals = Categories.of(scene.inputs), {}
    rows: list[list[Cell]] = []
    for name, share in model.shares.items():
        belief = model.posterior[name]
        intervals[name] = low, high = belief.interval(0.95)
        rows.append(
            [
                name,
                share.seen.shown(),
                share.mean.shown(2).named("posterior"),
                share.sd.shown(2).named(""),
                estimate(belief, low).named("share-low"),
                estimate(belief, high).named("share-high"),
            ]
        )
        yield len(rows) / len(model.shares)
    mean, sd = model.results
    message = N_(
        "The highest mean share is that of “{name}”: {mean}, with standard deviation {sd}."
    )
    if model.leaders[1:]:
        message = N_(
            "The highest mean share is a tie of {names}: {mean}, with standard deviation {sd}."
        )
    names = _(", ").join(first_few([_("“{text}”", text=name) for name in model.leaders]))
    answer = rich(message, name=model.leaders[0], names=names, mean=mean.shown(2), sd=sd.shown(2))
    title = scene.inputs[MEANING][0] or _("Category")
    head = [
        title,
        _("Count"),
        _("Mean"),
        _("Standard deviation"),
        _("2.5% quantile"),
        _("97.5% quantile"),
    ]
    return Report(
        p[answer],
        share_intervals(model.prior, model.posterior, intervals, title),
        table(_("Each category’s share"), head, rows),
    )


PAGE = Page(
    name="categories",
    order=230,
    title=N_("Several categories"),
    question=N_("Each observation falls in one of several categories. What are their shares?"),
    compute=compute,
    fields=[WEIGHTS, DATA],
    more=[MEANING],
    examples=[
        Example(N_("An opinion poll"), {}),
        Example(
            N_("Is the die fair?"), {"data": "1: 8\n2: 11\n3: 7\n4: 9\n5: 6\n6: 19", "weights": "5"}
        ),
    ],
    idea=[
        N_(
            "The Dirichlet is the Beta for a die with any number of faces. Each category has a "
            "weight, and each observation adds one to its own. One category against all the rest "
            "is a coin again, so each share alone has a Beta posterior."
        ),
    ],
    as_model=as_model(Categories),
    folds=[worked_solution(Categories), as_python(Categories)],
)
