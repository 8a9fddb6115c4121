"""A mean when the spread is unknown too: Student's t."""

from htpy import p

from bayes_site.course.unknown_spread import DATA, KAPPA, MU0, NU, PRIOR, VARIANCE, UnknownSpread
from bayes_site.state.fields.names import naming
from bayes_site.text.language import N_, Verbatim, _
from bayes_site.text.names import renamable
from bayes_site.text.notation import estimate, number, percent
from bayes_site.views.charts.beliefs import Curve, densities, readings_on_axis, update_curves
from bayes_site.views.markup import rich
from bayes_site.views.page import Example, Page, Report, Scene
from bayes_site.views.questions import as_model, questions
from bayes_site.views.sections.posterior import conflict, ends, from_to, in_numbers
from bayes_site.views.sections.working import as_python, worked_solution
from bayes_site.views.tables import Cell


def compute(scene: Scene) -> Report:
    model = UnknownSpread.of(scene.inputs).as_asked(scene.inputs)
    reading = model.posterior.predictive
    answer = rich(
        renamable(
            "The mean is about {centre}. With probability {mass}, it is between {low} and {high}.",
            "μ is about {centre}. With probability {mass}, it is between {low} and {high}.",
        ),
        mass=percent(model.mass),
        centre=model.mean.shown(3),
        **ends(model, 3),
    )
    curves = [Curve(reading, "other", _("Next reading"))]
    curves += update_curves(model.prior.mu if model.prior.kappa else None, None, model.belief)
    marks, note = readings_on_axis(model.data.values or ())
    sigmas = (number(end, 3) for end in model.posterior.sigma_interval(0.95))
    readings = (estimate(reading, end, 3) for end in reading.interval(0.95))
    sd = model.sd.shown()
    rows: list[list[Cell]] = [
        [model.nu.label, model.nu.shown()],
        [model.scale.label, model.scale.shown()],
        [_("Standard deviation of the mean"), sd if sd.value else sd.named("")],
        [_("Spread σ, 95% interval"), from_to(*sigmas)],
        [_("Next reading, 95% interval"), from_to(*readings)],
    ]
    return Report(
        [p[answer], conflict(model)],
        densities(
            curves,
            _(renamable("μ, the mean", "μ, {meaning}", "μ, the mean of {outcome}")),
            model.interval,
            marks,
            note,
            model.mass,
        ),
        in_numbers(rows),
    )


PAGE = Page(
    name="unknown-spread",
    order=220,
    title=N_("Unknown spread"),
    question=N_("You know neither the mean nor the noise. What do the readings say of the mean?"),
    compute=compute,
    fields=[PRIOR, MU0, KAPPA, VARIANCE, NU, DATA],
    naming=naming("μ", outcome=N_("What is measured")),
    examples=[
        Example(N_("Six readings"), {}),
        Example(N_("Only two readings"), {"data": "9.2 11.4"}),
        Example(
            N_("Midge wings"),
            {
                "prior": "conjugate",
                "mu0": "1.9",
                "variance": "0.01",
                "data": "1.64 1.7 1.72 1.74 1.82 1.82 1.82 1.9 2.08",
                "ask": Verbatim("P(1.7 <= mu <= 1.9)"),
            },
        ),
    ],
    idea=[
        N_(
            "When the noise has to be learnt from the same readings, they may happen to lie closer "
            "together than usual. Allowing for that gives the mean heavier tails than a Normal’s: "
            "Student’s t. With many readings the two become alike."
        ),
        N_(
            "The reference prior claims no knowledge, and gives the classical t interval. The "
            "conjugate prior takes your guesses at the mean and the variance, and how many "
            "readings each of them is worth."
        ),
    ],
    as_model=as_model(UnknownSpread),
    folds=[
        worked_solution(UnknownSpread),
        questions(
            UnknownSpread,
            ["median(mu)", "P(mu > 10)", "interval(mu, 95%)", "interval(next, 95%)"],
            former={"low": "10", "high": "12", "mass": "95%"},
        ),
        as_python(UnknownSpread),
    ],
)
