"""The pictures that a model's form calls for: a regression's line, and groups side by side."""

import math
from contextlib import suppress

from htpy import Node

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.models.groups import level_name
from bayes_py.models.posterior import Posterior
from bayes_py.models.program import Variable
from bayes_py.models.sampled.trends import Trend, predictors, trend
from bayes_py.models.sampled.unpooled import own_estimates
from bayes_py.work import Work
from bayes_site.text.language import _, first_few, listed
from bayes_site.text.notation import given, percent
from bayes_site.views.charts.marks import Area, Dots, Line, Mark, Points, Whiskers
from bayes_site.views.charts.scales import Names
from bayes_site.views.charts.svg import chart, covering

_MASS = 0.9
_MOST_DOTS, _MOST_OF_A_KIND = 600, 3


def structure(of: Posterior) -> Work[list[Node]]:
    program, sample, charts = of.program, of.sampled.sample, list[Node]()
    grouped = [x for x in program.unknown.values() if x.groups and x.name in of.informed]
    for variable in [x for x in grouped if not x.is_discrete and "`" not in x.name][
        :_MOST_OF_A_KIND
    ]:
        charts.append(_groups(of, variable, bool(charts)))
        yield 0.9
    lines = [(x, name) for x in program.observed for name in predictors(program, x)]
    for variable, name in lines[:_MOST_OF_A_KIND]:
        with suppress(BayesError):  # the model may make no sense between the predictor's values
            charts.append(_regression(trend(sample, variable, name, _MASS), variable, bool(charts)))
        yield 0.9
    return charts


def _regression(found: Trend, variable: Variable, is_low: bool) -> Node:
    def along(heights: list[float]) -> Points:
        return [(x, y) for x, y in zip(found.places, heights, strict=True) if math.isfinite(y)]

    low, middle, high = map(along, found.centres)
    data = found.data[:: 1 + len(found.data) // _MOST_DOTS]
    marks: list[Mark] = [
        Dots(data, "plain" if len(data) < 100 else "rest", size=7 if len(data) < 100 else 5),
        Area([*low, *reversed(high)], "posterior"),
        Line(middle, "posterior", _("Expected")),
    ]
    mass = percent(_MASS)
    notes = [
        _(
            "The dots are the data, and the band holds the expected value with probability {mass}.",
            mass=mass,
        )
    ]
    if found.outcomes:
        marks += [
            Line(along(found.outcomes[0]), "other"),
            Line(along(found.outcomes[2]), "other", _("A new value")),
        ]
        notes.append(_("A new value falls between the outer lines with the same probability."))
    if found.held:
        values = [
            f"{shorten(k)} = {shorten(x) if isinstance(x, str) else given(x)}"
            for k, x in found.held.items()
        ]
        notes.append(_("The line is drawn for {values}.", values=listed(first_few(values))))
    if len(data) < len(found.data):
        notes.append(_("Only some of the rows are drawn."))
    label = shorten(variable.name)
    label = _("{name}, as a share", name=label) if variable.recipe.family == "Binomial" else label
    label = f"{label} / {shorten(found.per)}" if found.per else label
    x = covering(found.places, 0.03)
    y = covering([b for mark in marks for _a, b in mark.points], 0.06)
    caption = " ".join(notes)
    return chart(
        marks,
        caption,
        shorten(found.predictor),
        label,
        x,
        y,
        caption,
        size="low" if is_low else "full",
    )


def _groups(of: Posterior, variable: Variable, is_low: bool) -> Node:
    assert variable.groups
    beliefs = list(map(of.sampled.quantiles, of.program.members_of(variable.name).values()))
    tail, own = (1 - _MASS) / 2, own_estimates(of.sampled.sample, variable)
    whiskers = [(i + 0.1, x.at(p)) for i, x in enumerate(beliefs) for p in (tail, 1 - tail)]
    y = covering([*(b for _a, b in whiskers), *filter(math.isfinite, own)], 0.08)
    size = 10 if len(own) < 25 else 6
    alone = [(i - 0.1, min(max(x, y.low), y.high)) for i, x in enumerate(own) if not math.isnan(x)]
    marks = [
        Whiskers(whiskers, "posterior"),
        Dots(alone, "likelihood", _("Own data"), size),
        Dots(
            [(i + 0.1, x.at(0.5)) for i, x in enumerate(beliefs)], "posterior", _("Posterior"), size
        ),
    ]
    notes = [
        _(
            "For each level, the left dot is the value that fits its own data best. The right one "
            "is its posterior median, with the {mass} interval.",
            mass=percent(_MASS),
        )
    ]
    if variable.parents:
        notes.append(
            _("The levels learn from each other, so those with little data move the most.")
        )
    if any(map(math.isinf, own)):
        notes.append(_("A dot on the edge lies beyond the chart."))
    x, caption = Names.of(list(map(level_name, variable.groups.levels))), " ".join(notes)
    return chart(
        marks,
        caption,
        shorten(variable.groups.column),
        shorten(variable.name),
        x,
        y,
        caption,
        size="low" if is_low else "full",
    )
