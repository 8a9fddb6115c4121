"""A walk over two unknowns, on the shades of their posterior."""

import math
from collections.abc import Iterable, Sequence

from htpy import Node

from bayes_py.inference.chains import Chain
from bayes_site.text.language import _
from bayes_site.views.charts.marks import Dots, Line, Mark, Motion, Shade
from bayes_site.views.charts.svg import chart, covering
from bayes_site.views.charts.walkers import verdict, walker
from bayes_site.views.modelling.draws.ground import Ground

_TRAIL, _DOTS = 12, 400  # in the picture of the plane


def plane(ground: Ground, chains: Sequence[Chain], sizes: list[float]) -> Node:
    def points(places: Iterable[complex]) -> list[tuple[float, float]]:
        pairs = map(ground.terrain.values, places)
        return [(a, b) for a, b in pairs if math.isfinite(a + b)]

    first, steps = chains[0], len(chains[0].draws)
    move, path = first.move(steps - 1), points([first.start, *first.draws[-_TRAIL:]][-_TRAIL:])
    stride = math.ceil(steps * len(chains) / _DOTS)
    draws = points(place for chain in chains for place in chain.draws[::stride])
    x, y = (
        covering([*belief.interval(0.998), start], 0.18)
        for belief, start in zip(ground.beliefs, ground.terrain.values(first.start), strict=True)
    )
    terrain, turns = ground.terrain, (math.tau * i / 32 for i in range(33))
    ring = points(
        move.current + complex(sizes[0] * math.cos(t), sizes[1] * math.sin(t)) for t in turns
    )
    box = (x.low, x.high), (y.low, y.high)
    way = [
        (min(max(a, x.low), x.high), min(max(b, y.low), y.high))
        for a, b in map(ground.terrain.values, (move.current, move.proposal))
    ]
    marks: list[Mark] = [
        *(Shade(runs, "posterior", rows=terrain.rows) for runs in terrain.regions(*box)),
        Line(ring, "second", width=1.5, motion=Motion("reach")),
        Dots(draws, "third", _("Draws"), 3, motion=Motion(f"draws {stride}")),
        Line(path, "plain", width=1, solid=True, motion=Motion(f"trail {steps}")),
        *walker(move, steps, *way),
    ]
    caption = _("The posterior is highest where the shade is deepest. The ring is one step size.")
    outcome = verdict(move, steps, 0.9, 0.88)
    return chart(marks, caption, ground.names[0], ground.names[1], x, y, caption, notes=outcome)
