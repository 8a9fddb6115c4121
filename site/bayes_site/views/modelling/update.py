"""The picture of one unknown's update: its prior, the likelihood and its posterior."""

import math
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any

from htpy import Node

from bayes_py import BayesError, Discrete
from bayes_py.models.law import Law, plain
from bayes_py.models.posterior import Posterior
from bayes_py.numerics.logs import exp
from bayes_site.course.common.columns import column_titles
from bayes_site.text.language import _
from bayes_site.text.notation import chance, given, number, percent
from bayes_site.views.charts.bars import hypothesis_name, prior_and_posterior
from bayes_site.views.charts.marks import Line, Points
from bayes_site.views.charts.scales import Scale
from bayes_site.views.charts.svg import chart
from bayes_site.views.modelling.pictures import (
    distribution,
    headroom,
    padded,
    shaded,
    thinned,
    visible,
)
from bayes_site.views.tables import Cell, table

_MOST_ROWS = 60


def update_chart(of: Posterior, name: str, mass: float, is_alone: bool) -> Node:
    belief = of.belief(of.program.value_of(name))
    if isinstance(belief, Law) and belief.own:
        return _densities(of, name, belief, mass, is_alone)
    if isinstance(belief, Discrete) and (prior := _listed_prior(of, name)):
        return _probabilities(prior, belief, name, is_alone)
    return distribution(belief, name, "posterior")


def _listed_prior(of: Posterior, name: str) -> Discrete | None:
    with suppress(BayesError):
        if isinstance(prior := of.prior.belief(of.prior.program.value_of(name)), Discrete):
            return prior
    return None


def _probabilities(prior: Discrete, posterior: Discrete, name: str, is_alone: bool) -> Node:
    if len(prior) <= 20 and posterior.keys() <= prior.keys():
        logs = {x: posterior.logs.get(x, -math.inf) for x in prior}
        return prior_and_posterior(prior, Discrete.from_logs(logs), name)
    shown = visible(posterior)
    if isinstance(shown[0], str):
        return distribution(posterior, name, "posterior")
    values = sorted({*prior, *posterior})
    x = padded(shown[0], shown[-1], (values[0], values[-1]), 0.25)
    values = [v for v in values if x.low <= v <= x.high]
    marks = [
        Line(thinned([(v, float(belief.get(v, 0))) for v in values], x), role, label)
        for belief, role, label in [
            (prior, "prior", _("Prior")),
            (posterior, "posterior", _("Posterior")),
        ]
    ]
    tops = [max(b for _a, b in line.points) for line in marks]
    caption = _("The lines join the probabilities of separate values.")
    return chart(
        marks,
        caption,
        name,
        _("Probability"),
        x,
        Scale(0, 1.12 * min(max(tops), 2 * tops[1])),
        caption,
        size="full" if is_alone else "low",
    )


def _prior_shape(of: Posterior, name: str) -> tuple[Callable[[float], float], list[float], bool]:
    """Its log density, places that span its bulk, and whether it is proper."""
    with suppress(BayesError):
        if (step := of.prior.solution.steps.get(name)) and not step.scope:
            prior = step.distribution({})
            if not math.isfinite(prior.sd):
                return prior.log_density, [prior.area.place(0.05, x) for x in (False, True)], True
            (low, high), reach = prior.support, 3 * prior.sd
            return (
                prior.log_density,
                [max(prior.mean - reach, low), min(prior.mean + reach, high)],
                True,
            )
    return of.program.variables[name].recipe.make({}).log_density, [], False


def _view(law: Law, bulk: list[float]) -> Scale:
    """The prior's bulk too, if that leaves the posterior a shape."""
    (start, stop), low, high = law.interval(), law.outline[0][0], law.outline[-1][0]
    width = stop - start
    if high - low > 8 * width:  # heavy tails go on long after they look flat
        low, high = max(low, start - 2 * width), min(high, stop + 2 * width)
    if bulk and max(high, *bulk) - min(low, *bulk) < 8 * (high - low):
        return padded(min(low, *bulk), max(high, *bulk), law.support, 0.03)
    return padded(low, high, law.support, 0.3)


def _places(law: Law, x: Scale) -> list[float]:
    """Even ones, the posterior's own, and those just beyond its cliffs."""
    assert law.own
    shares = (1e-4, *(i / 48 for i in range(1, 48)), 1 - 1e-4)
    own = [a for a, _b in thinned([point for point in law.outline if 0 <= x(point[0]) <= 1], x)]
    beyond = [a for a in law.own.area.edges if 0 < x(a) < 1 and law.log_pdf(a) == -math.inf]
    return [
        *(x.low + (x.high - x.low) * share for share in shares),
        *own,
        *beyond[-9:],
        *beyond[:9],
    ]


def _densities(of: Posterior, name: str, law: Law, mass: float, is_alone: bool) -> Node:
    log_prior, bulk, is_proper = _prior_shape(of, name)
    x, (start, stop) = _view(law, bulk), law.interval(mass)
    corners = [a for a in of.program.variables[name].recipe.make({}).landmarks if 0 < x(a) < 1]
    places = sorted({*_places(law, x), *corners, start, stop})
    role, label = (
        ("posterior", _("Posterior")) if name in of.solution.informed else ("prior", _("Prior"))
    )
    subject = Line(_points(law.log_pdf, places), role, label)
    others, notes = [], [_("The {mass} interval is shaded.", mass=percent(mass))]
    if role == "posterior":
        others.append(
            Line((_points if is_proper else _to_area_one)(log_prior, places), "prior", _("Prior"))
        )
        notes += [] if is_proper else [_("The prior is improper, so only its shape is drawn.")]
    if role == "posterior" and is_alone:
        points = _to_area_one(lambda a: law.log_pdf(a) - log_prior(a), places)
        others.append(Line(points, "likelihood", _("Likelihood"), 5))
        notes.append(_("The likelihood is scaled to area 1."))
    tops = [headroom(line.points, x) for line in [*others, subject]]
    y = Scale(0, 1.12 * min(max(tops), 4 * tops[-1]) or 1)
    marks = [*shaded(subject.points, lambda a: start <= a <= stop, role), *others, subject]
    description = _(
        "{label}: from about {low} to {high}.", label=name, low=number(start), high=number(stop)
    )
    return chart(
        marks,
        description,
        name,
        _("Density"),
        x,
        y,
        " ".join(notes),
        size="full" if is_alone else "low",
    )


def _log_likelihood(of: Posterior, name: str) -> Callable[[Any], float]:
    factors = of.solution.steps[name].factors

    def log_f(x: Any) -> float:
        with suppress(BayesError):
            return sum(factor.log_value({name: x}) for factor in factors)
        return -math.inf

    return log_f


def _points(log_f: Callable[[float], float], xs: list[float]) -> Points:
    return [(x, min(exp(log_f(x)), 1e300)) for x in xs]


def _to_area_one(log_f: Callable[[float], float], xs: list[float]) -> Points:
    logs = {x: height for x in xs if (height := log_f(x)) < math.inf}
    top = max(logs.values(), default=-math.inf)
    points = [(x, math.exp(height - top)) for x, height in logs.items() if top > -math.inf]
    area = sum((b - a) * (p + q) / 2 for (a, p), (b, q) in pairwise(points))
    return [(x, height / area) for x, height in points if area]


def five_columns(of: Posterior, name: str) -> Node:
    """For a model with one unknown, and that one discrete."""
    step, prior = of.solution.steps[name], _listed_prior(of, name)
    if not prior or step.scope:
        return None
    posterior, log_likelihood = step.distribution({}), _log_likelihood(of, name)
    values, caption = list(prior), _("The update, column by column")
    if len(values) > _MOST_ROWS:
        best = sorted(posterior.outcomes, key=posterior.log_density)[-10:]
        values = [plain(x) for x in posterior.outcomes if x in best]
        caption = _("The {n} most probable rows; the sums are of all rows", n=len(values))
    rows: list[list[Cell]] = []
    before = of.prior.solution.steps[name].distribution({})
    rest = of.solution.log_evidence - step.solved({})[1]  # of data that it has no part in
    for x in values:
        logs = before.log_density(x), log_likelihood(x) + rest
        cells = map(chance, [*logs, sum(logs)])
        rows.append(
            [hypothesis_name(x), *cells, chance(posterior.log_density(x)).named("posterior")]
        )
    foot: list[Cell] = [_("Sum"), given(1), "", chance(of.log_evidence).named("evidence"), given(1)]
    return table(caption, column_titles(name), rows, foot)
