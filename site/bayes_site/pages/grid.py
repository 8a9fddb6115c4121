"""A grid of hypotheses under a prior of any shape."""

import math

from htpy import Node, p

from bayes_py.work import Work
from bayes_site.course.grid import DATA, POINTS, SHAPE, SKETCH, Grid
from bayes_site.state.fields.names import COIN_NAMES
from bayes_site.text import names
from bayes_site.text.language import N_, _, first_few, listed
from bayes_site.text.notation import chance, magnitude, number
from bayes_site.views.charts.bars import stem_plot
from bayes_site.views.markup import rich
from bayes_site.views.page import Example, Fold, Page, Report, Scene
from bayes_site.views.questions import as_model, coin_questions
from bayes_site.views.sections.posterior import five_columns, mean_and_sd
from bayes_site.views.sections.working import as_python, worked_solution


def compute(scene: Scene) -> Work[Report]:
    model = Grid.of(scene.inputs)
    prior, flips, posterior = model.prior, model.data, model.posterior
    thetas, best = list(prior), posterior.modes
    yield 0.4
    evidence = model.evidence.shown(6)
    peak = rich(
        N_("The points θ = {theta} tie, each with probability {posterior}.")
        if best[1:]
        else N_("The most probable point is θ = {theta}, with probability {posterior}."),
        theta=listed(first_few([number(theta).text for theta in best[:6]])),
        posterior=chance(posterior.logs[best[0]]),
    )
    summary = rich(
        "The posterior mean is {mean}, with standard deviation {sd}, and the evidence is "
        "{evidence}.",
        evidence=evidence.named("") if model.is_short else evidence,
        **mean_and_sd(model),
    )
    yield 0.6
    logs = list(map(flips.log_likelihood, thetas))
    # Likelihoods too small for an axis are drawn as multiples of their largest.
    unit = max(logs) if max(logs) < -200 else 0
    label = (
        _("Likelihood, in units of {unit}", unit=magnitude(unit, 2)) if unit else _("Likelihood")
    )
    yield 0.8
    plots = [
        stem_plot(thetas, list(prior.values()), "prior", _("Prior")),
        stem_plot(thetas, [math.exp(x - unit) for x in logs], "likelihood", f"× {label}"),
        stem_plot(thetas, list(posterior.values()), "posterior", f"→ {_('Posterior')}"),
    ]
    return Report(
        p[peak, " ", summary],
        plots,
        model.is_short and five_columns(model, names.symbol("θ"), 6),
    )


def long_table(scene: Scene) -> Node:
    model = Grid.of(scene.inputs)
    # A short one is already on show, and the style sheet hides this fold.
    return not model.is_short and five_columns(model, names.symbol("θ"), 6)


PAGE = Page(
    name="grid",
    order=120,
    title=N_("Grid"),
    question=N_("What if your prior has a shape that no formula gives?"),
    compute=compute,
    fields=[POINTS, SHAPE, SKETCH, DATA],
    naming=COIN_NAMES,
    examples=[
        Example(N_("3 points, 3 of 12"), {}),
        Example(N_("3 points, 1 of 12"), {"data": "1H 11T"}),
        Example(N_("63 points, 3 of 12"), {"n": "63"}),
        Example(N_("63 points, 1 of 12"), {"n": "63", "data": "1H 11T"}),
        Example(N_("Draw your own"), {"n": "63", "shape": "drawn"}),
    ],
    idea=[
        N_(
            "Put n evenly spaced values, θ = i/(n + 1), in a box, weighted by any shape that you "
            "like. The update is then the coin box’s: multiply stem by stem, and divide by the sum."
        ),
        N_(
            "A finer grid comes ever closer to the continuous answer. The evidence here is that of "
            "the data in its order, so it has no binomial coefficient."
        ),
    ],
    as_model=as_model(Grid),
    folds=[
        Fold("table", N_("The table of a large grid"), long_table),
        worked_solution(Grid),
        coin_questions(Grid, former=False),
        as_python(Grid),
    ],
)
