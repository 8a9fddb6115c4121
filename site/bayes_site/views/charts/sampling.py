"""Charts of Metropolis draws."""

import math
from bisect import bisect_left

from markupsafe import Markup

from bayes_py.beliefs.continuous import Continuous
from bayes_py.display.curves import extent, sample
from bayes_py.inference.chains import Chain
from bayes_site.text.language import _
from bayes_site.text.notation import number
from bayes_site.views.charts.marks import SERIES, Bars, Dots, Line, Mark
from bayes_site.views.charts.scales import Scale
from bayes_site.views.charts.svg import chart, covering

_MOST_POINTS = 600  # for all chains together
_FEW_STEPS = 100


def trace(chains: list[Chain]) -> Markup:
    """Every chain, thinned; or for a short run the first one, with its rejected proposals."""
    first = chains[0]
    steps = len(first.draws)
    marks: list[Mark] = []
    if steps < _FEW_STEPS:
        path = list(enumerate([first.start, *first.draws]))
        moves = [(i + 1, first.move(i)) for i in range(steps)]
        rejected = [(i, move.proposal) for i, move in moves if not move.accepted]
        marks = [Line(path, "posterior", width=2), Dots(path, "posterior", size=7)]
        marks.append(Dots(rejected, "third", _("Rejected"), size=7))
        caption = _("The first chain’s path, and the proposals that it rejected.")
    else:
        stride = math.ceil(steps * len(chains) / _MOST_POINTS)
        for chain, role in reversed(list(zip(chains, SERIES * 2, strict=False))):
            points = list(zip(range(1, steps + 1, stride), chain.draws[::stride], strict=True))
            marks.append(Line(points, role, width=1, solid=True))
        thinned = _("The chains’ paths, drawn at every {n} steps.", n=number(stride))
        caption = thinned if stride > 1 else _("The chains’ paths.")
    y = covering([b for mark in marks for _a, b in mark.points], 0.1)
    return chart(
        marks, caption, _("Step"), "θ", Scale(0, max(steps, 10), whole=True), y, caption, low=True
    )


def histogram(draws: list[float], prior: Continuous, exact: Continuous) -> Markup:
    """Sorted draws as a density, over the prior and the exact posterior."""
    wide = covering([*extent(exact), draws[0], draws[-1]], 0.1)
    x = Scale(max(wide.low, exact.support[0]), min(wide.high, exact.support[1]))
    bins = 40
    width = (x.high - x.low) / bins
    edges = [*(bisect_left(draws, x.low + i * width) for i in range(bins)), len(draws)]
    bars = [
        (x.low + (i + 0.5) * width, (edges[i + 1] - edges[i]) / len(draws) / width)
        for i in range(bins)
    ]
    curve = sample(exact, x.low, x.high)
    heights = [b for a, b in curve if 0.01 < x(a) < 0.99] + [b for _a, b in bars]
    marks = [
        Bars(bars, "other", _("Draws"), width),
        Line(sample(prior, x.low, x.high), "prior", _("Prior")),
        Line(curve, "posterior", _("Exact posterior")),
    ]
    description = _(
        "A histogram of {n} draws over the prior and the exact posterior.", n=number(len(draws))
    )
    return chart(marks, description, "θ", _("Density"), x, Scale(0, 1.12 * max(heights)))
