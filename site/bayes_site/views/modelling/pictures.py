"""Charts of a model's beliefs and answers."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import Any, cast

from htpy import Node

from bayes_py import Discrete
from bayes_py.beliefs.base import Scalar
from bayes_py.models.law import Law, Unsmooth
from bayes_py.models.regions import sharpened
from bayes_site.text.language import _
from bayes_site.text.notation import number
from bayes_site.views.charts.bars import hypothesis_name
from bayes_site.views.charts.marks import Area, Bars, Dots, Line, Mark, Points, Stems
from bayes_site.views.charts.scales import Names, Scale
from bayes_site.views.charts.svg import chart, covering

Holds = Callable[[Any], bool]
_MOST_BARS, _MOST_STEMS = 80, 300


def padded(low: float, high: float, support: tuple[float, float], margin: float) -> Scale:
    """An end of the range that is near is shown too."""
    view, (start, stop) = covering([low, high], margin), support
    room = (view.high - view.low) / 4
    return Scale(
        start if view.low - start < room else view.low,
        stop if stop - view.high < room else view.high,
    )


def headroom(points: Points, x: Scale) -> float:
    """The height to leave room for, short of a spike at an end."""
    inner = [b for a, b in points if 0.015 < x(a) < 0.985]
    highest = max((b for a, b in points), default=0)
    return min(highest, 3 * max(inner, default=highest))


def thinned(points: Points, x: Scale) -> Points:
    """The highest and the lowest in each sliver of the axis."""
    kept = []
    for _sliver, run in groupby(points, lambda point: round(300 * x(point[0]))):
        group = list(run)
        kept += sorted({min(group, key=lambda p: p[1]), max(group, key=lambda p: p[1])})
    return kept


def shaded(points: Points, holds: Holds, role: str) -> list[Mark]:
    runs = [list(run) for inside, run in groupby(points, lambda point: holds(point[0])) if inside]
    return [Area([(run[0][0], 0), *run, (run[-1][0], 0)], role) for run in runs]


def distribution(
    belief: Scalar,
    label: str,
    role: str,
    holds: Holds | None = None,
    cuts: Sequence[float] = (),
    caption: str = "",
) -> Node:
    """What `holds` picks is shaded. `cuts` are places where that changes, or else to mark."""
    if isinstance(belief, Discrete):
        return _bars(belief, label, role, holds, caption)
    belief = cast("Law", belief)  # or one from draws, which has the same outline
    try:
        points, height = belief.outline, _("Probability") if belief.is_whole else _("Density")
        edges = [
            (x, belief.pdf(x))
            for x in cuts
            if points[0][0] <= x <= points[-1][0] and not belief.is_whole
        ]
    except Unsmooth:
        points, edges, height = (
            [(x, belief.cdf(x)) for x in sharpened(belief.cdf, belief.places)],
            [],
            _("Probability of at most this"),
        )
        holds, caption = None, ""
    x = padded(points[0][0], points[-1][0], belief.support, 0.03)
    points = sorted([*thinned(points, x), *(edge for edge in edges if edge[1] < math.inf)])
    marks = [*(shaded(points, holds, role) if holds else ()), Line(points, role)]
    marks += [] if holds else [Line([(a, 0), (a, b)], "plain") for a, b in edges if b < math.inf]
    description = _(
        "{label}: from about {low} to {high}.",
        label=label,
        low=number(points[0][0], 2),
        high=number(points[-1][0], 2),
    )
    y = Scale(0, 1.12 * headroom(points, x) or 1)
    return chart(marks, f"{description} {caption}", label, height, x, y, caption, size="low")


def visible(belief: Discrete) -> list[Any]:
    """Its values, less a faint tail at each end of a long list."""
    values = list(belief)
    if len(values) <= 12 or isinstance(values[0], str):
        return values
    floor = max(belief.logs.values()) - 8
    places = [i for i, x in enumerate(values) if belief.logs[x] > floor]
    return values[max(places[0] - 2, 0) : places[-1] + 3]


def axis_for(values: Sequence[Any]) -> tuple[Scale, Callable[[Any], float], float]:
    """The scale, each value's place on it, and the room for a bar."""
    if isinstance(values[0], str) or len(values) <= 8:
        places = {x: i for i, x in enumerate(values)}
        return Names.of(list(map(hypothesis_name, values))), places.__getitem__, 1
    gap = min(b - a for a, b in pairwise(values))
    gap = max(gap, (values[-1] - values[0]) / 400)
    return Scale(values[0] - gap, values[-1] + gap, whole=gap >= 1), float, gap


def _bars(belief: Discrete, label: str, role: str, holds: Holds | None, caption: str) -> Node:
    values = visible(belief)
    x, place, room = axis_for(values)
    marks: list[Mark] = []
    for is_picked in (False, True):
        points = [
            (place(v), float(belief[v])) for v in values if (not holds or holds(v)) == is_picked
        ]
        paint = role if is_picked else "rest"
        marks.append(
            Bars(points, paint, width=0.8 * room)
            if len(values) <= _MOST_BARS
            else Stems(thinned(points, x), paint)
        )
    description = _(
        "{label}: the most probable value is {value}.",
        label=label,
        value=hypothesis_name(belief.modes[0]),
    )
    return chart(
        marks, f"{description} {caption}", label, _("Probability"), x, None, caption, size="low"
    )


def gains(expected: dict[Any, float], best: Any, action: str) -> Node:
    values = list(expected) if isinstance(best, str) else sorted(expected)
    x, place, _room = axis_for(values)
    points = [(place(v), expected[v]) for v in values]
    marks = [
        Dots(points, "other", size=6)
        if isinstance(x, Names)
        else Line(points, "other", solid=True),
        Dots([(place(best), expected[best])], "posterior", _("Best"), size=12),
    ]
    caption = _("The best action has the highest expected gain.")
    return chart(
        marks,
        caption,
        action,
        _("Expected gain"),
        x,
        covering(list(expected.values()), 0.15),
        caption,
        size="low",
    )
