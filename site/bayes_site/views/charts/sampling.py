"""Charts of Metropolis draws."""

import math
from bisect import bisect, bisect_left
from collections.abc import Sequence
from itertools import pairwise

from markupsafe import Markup

from bayes_py.beliefs.continuous import Continuous
from bayes_py.display.curves import extent, sample
from bayes_py.inference.chains import Chain, Move
from bayes_site.text import names
from bayes_site.text.language import _
from bayes_site.text.notation import number
from bayes_site.views.charts.marks import (
    SERIES,
    Bars,
    Dots,
    Line,
    Mark,
)
from bayes_site.views.charts.scales import Scale
from bayes_site.views.charts.svg import chart, covering
from bayes_site.views.charts.walkers import on_a_curve

_MOST_POINTS = 600  # for all chains together
_FEW_STEPS, _BINS, _BRICKS = 100, 40, 200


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
        marks,
        caption,
        _("Step"),
        label,
        Scale(0, max(steps, 10), whole=True),
        y,
        caption,
        size="low",
    )


def histogram(
    draws: list[float],
    x: Scale,
    curves: list[Line],
    label: str,
    description: str,
    walkers: Sequence[Move] = (),
) -> Markup:
    """Sorted draws under some curves, of which the last is the posterior, with the walkers on it.

    The first draws are bricks of one size, so that the pile is seen to grow into a density.
    """
    width, brick = (x.high - x.low) / _BINS, 1 / max(len(draws), _BRICKS)
    edges = [bisect_left(draws, x.low + i * width) for i in range(_BINS)]
    counts = [b - a for a, b in pairwise([*edges, bisect(draws, x.high)])]
    bars = [(x.low + (i + 0.5) * width, n * brick / width) for i, n in enumerate(counts)]
    peak = max(b for a, b in curves[-1].points if 0.01 < x(a) < 0.99 or not curves[-1].points[9:])
    y = Scale(0, max((1.45 if walkers else 1.2) * peak, 1.05 * max(b for _a, b in bars)) or 1)
    marks = [Bars(bars, "third", _("Draws"), width), *curves]
    if not walkers:
        return chart(marks, description, label, _("Density"), x, y, size="strip")
    moving, outcome = on_a_curve(curves[-1], walkers, len(draws), x, y)
    caption = _("Each step adds one draw from each chain to the pile. Grey dots are other chains.")
    return chart([*marks, *moving], description, label, _("Density"), x, y, caption, notes=outcome)


def last_moves_of(chains: Sequence[Chain]) -> list[Move]:
    return [chain.move(len(chain.draws) - 1) for chain in chains]


def over_a_beta(
    draws: list[float], prior: Continuous, exact: Continuous, chains: Sequence[Chain]
) -> Markup:
    """The axis has room for most proposals, so that it need not move while the chains walk."""
    low, high = extent(exact)
    room = min(chains[0].step_size, (high - low) / 2)
    wide = covering([low - room, high + room, chains[0].start, draws[0], draws[-1]], 0.03)
    x = Scale(max(wide.low, exact.support[0]), min(wide.high, exact.support[1]))
    curves = [
        Line(sample(prior, x.low, x.high), "prior", _("Prior")),
        Line(sample(exact, x.low, x.high), "posterior", _("Posterior"), in_key=True),
    ]
    description = _(
        "A histogram of {n} draws over the prior and the exact posterior.", n=number(len(draws))
    )
    return histogram(draws, x, curves, names.symbol("θ"), description, last_moves_of(chains))
