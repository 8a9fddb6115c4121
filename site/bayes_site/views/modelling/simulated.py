"""Data simulated from the prior and from the posterior, beside the real data."""

from collections import Counter
from functools import partial
from typing import Any

from htpy import Node, div, p

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.models.posterior import Posterior
from bayes_py.models.program import Variable
from bayes_py.models.simulation import seen_rows, simulated
from bayes_py.work import Work, patiently
from bayes_site.text.language import _, explain
from bayes_site.views.charts.marks import Dots, Mark, Stems
from bayes_site.views.charts.scales import Names, Scale
from bayes_site.views.charts.svg import chart, covering
from bayes_site.views.modelling.building import solved
from bayes_site.views.page import Scene

_SETS, _SINGLES, _MOST_DOTS = 8, 200, 300


def simulations(scene: Scene) -> Work[Node]:
    of, parts = (yield from solved(scene.inputs)), list[Node]()
    for variable in of.program.observed[:3]:
        if seen := seen_rows(variable, _MOST_DOTS):
            parts.append(div(".pair")[(yield from patiently(partial(_charts, of, variable, seen)))])
            if len(variable.observed or ()) > _MOST_DOTS:
                parts.append(p(".note")[_("Only some of the rows are drawn.")])
            yield len(parts) / 6
    if not parts:
        return p(".no-answer")[_("The model has no data to compare with.")]
    why = _(
        "The model draws its unknowns, and then makes data from them. If the real data looks out "
        "of place among the posterior’s, it was a surprise, or the model is missing something."
    )
    return [p[why], parts]


def _charts(of: Posterior, variable: Variable, seen: list[tuple[int, Any]]) -> list[Node]:
    levels, name = variable.recipe.levels, variable.name
    place = levels.index if levels else lambda x: min(max(x, -1e100), 1e100)
    rows, real = [row for row, _x in seen], [place(x) for _row, x in seen]
    charts: list[Node] = []
    for model, role, title in [
        (of.prior, "prior", _("From the prior")),
        (of, "posterior", _("From the posterior")),
    ]:
        try:
            drawn = simulated(model, name, rows, _SETS if rows[1:] else _SINGLES)
        except BayesError as error:
            charts.append(p(".no-answer")[title, ": ", explain(error)])
            continue
        sets = [list(map(place, values)) for values in drawn]
        every = sorted(x for values in sets for x in values)
        view = covering([*real, every[len(every) // 50], every[-1 - len(every) // 50]], 0.08)
        is_whole = variable.is_discrete and view.high - view.low > 1
        x = Names.of(list(levels)) if levels else Scale(view.low, view.high, is_whole)
        charts.append((_rows if rows[1:] else _stems)(sets, real, x, role, title, shorten(name)))
    return charts


def _stems(
    sets: list[list[float]], real: list[float], x: Scale, role: str, title: str, name: str
) -> Node:
    values, width = [v for [v] in sets if x.low <= v <= x.high], (x.high - x.low) / 30
    counts = Counter(
        values if len(set(values)) < 40 else (round(v / width) * width for v in values)
    )
    marks = [Stems(sorted(counts.items()), role), Dots([(real[0], 0)], "plain", size=13)]
    caption = _(
        "Each stem counts how many of {n} simulations gave that value. The large dot is the real "
        "data.",
        n=_SINGLES,
    )
    return chart(marks, caption, name, title, x, None, caption, size="low")


def _rows(
    sets: list[list[float]], real: list[float], x: Scale, role: str, title: str, name: str
) -> Node:
    def spread(values: list[float], row: int) -> list[tuple[float, float]]:
        """Equal values are nudged apart, so that their number shows."""
        before, points = Counter[float](), []
        for v in (v for v in values if x.low <= v <= x.high):
            points.append((v + before[v] % 12 * (x.high - x.low) / 150, row + before[v] // 12 / 8))
            before[v] += 1
        return points

    marks: list[Mark] = [
        Dots(
            [point for row, values in enumerate(sets) for point in spread(values, row)],
            role,
            size=5,
        ),
        Dots(spread(real, len(sets)), "plain", size=7),
    ]
    caption = f"{title}{_('.')} {_('Each row is one data set, and the top one is real.')}"
    return chart(marks, caption, name, "", x, Names.of([""] * (len(sets) + 1)), caption)
