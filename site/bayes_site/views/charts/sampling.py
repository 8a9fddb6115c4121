"""Charts of Metropolis draws."""

import math
from bisect import bisect_left
from collections.abc import Sequence

from markupsafe import Markup

from bayes_py.beliefs.continuous import Continuous
from bayes_py.display.curves import extent, sample
from bayes_py.inference.chains import Chain, Move
from bayes_site.text.language import _
from bayes_site.text.notation import number
from bayes_site.views.charts.marks import SERIES, Bars, Dots, Line, Mark
from bayes_site.views.charts.scales import Scale
from bayes_site.views.charts.svg import chart, covering

_MOST_POINTS = 600  # for all chains together
_FEW_STEPS, _BINS = 100, 40


def first_moves(chain: Chain) -> list[Move]:
    """All of them, if they are few enough to show."""
    steps = len(chain.draws)
    return list(map(chain.move, range(steps))) if steps < _FEW_STEPS else []


def trace(paths: Sequence[Sequence[float]], moves: list[Move], label: str) -> Markup:
    """Every chain, thinned; or given its moves, the first one with its rejected proposals."""
    steps, marks = len(paths[0]), list[Mark]()
    if moves:
        path = list(enumerate([moves[0].current, *paths[0]]))
        rejected = [
            (i, x.proposal)
            for i, x in enumerate(moves, 1)
            if not x.accepted and math.isfinite(x.proposal)
        ]
        marks = [Line(path, "posterior", width=2), Dots(path, "posterior", size=7)]
        marks.append(Dots(rejected, "third", _("Rejected"), size=7))
        caption = _("The first chain’s path, and the proposals that it rejected.")
    else:
        stride = math.ceil(steps * len(paths) / _MOST_POINTS)
        for draws, role in reversed(list(zip(paths, SERIES * 2, strict=False))):
            points = list(zip(range(1, steps + 1, stride), draws[::stride], strict=True))
            marks.append(Line(points, role, width=1, solid=True))
        thinned = _("The chains’ paths, drawn at every {n} steps.", n=number(stride))
        caption = thinned if stride > 1 else _("The chains’ paths.")
    y = covering([b for mark in marks for _a, b in mark.points], 0.1)
    return chart(
        marks, caption, _("Step"), label, Scale(0, max(steps, 10), whole=True), y, caption, low=True
    )


def histogram(
    draws: list[float], x: Scale, curves: list[Line], label: str, description: str
) -> Markup:
    """Sorted draws as a density, under some curves. The last of those sets the height."""
    width = (x.high - x.low) / _BINS
    edges = [*(bisect_left(draws, x.low + i * width) for i in range(_BINS)), len(draws)]
    bars = [
        (x.low + (i + 0.5) * width, (edges[i + 1] - edges[i]) / len(draws) / width)
        for i in range(_BINS)
    ]
    heights = [b for a, b in curves[-1].points if 0.01 < x(a) < 0.99] + [b for _a, b in bars]
    marks = [Bars(bars, "other", _("Draws"), width), *curves]
    return chart(marks, description, label, _("Density"), x, Scale(0, 1.12 * max(heights)))


def over_a_beta(draws: list[float], prior: Continuous, exact: Continuous) -> Markup:
    wide = covering([*extent(exact), draws[0], draws[-1]], 0.1)
    x = Scale(max(wide.low, exact.support[0]), min(wide.high, exact.support[1]))
    curves = [
        Line(sample(prior, x.low, x.high), "prior", _("Prior")),
        Line(sample(exact, x.low, x.high), "posterior", _("Exact posterior")),
    ]
    description = _(
        "A histogram of {n} draws over the prior and the exact posterior.", n=number(len(draws))
    )
    return histogram(draws, x, curves, "θ", description)
