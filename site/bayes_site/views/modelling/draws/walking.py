"""The Metropolis page, when it walks over the student's own model."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any, cast

from htpy import Node, div, p

from bayes_py import BayesError, Discrete
from bayes_py.beliefs.base import Scalar
from bayes_py.inference.chains import Chain, Move, PlaneChain, Run, Walk
from bayes_py.limits import MAX_VALUE, MIN_SCALE
from bayes_py.models.law import Law
from bayes_py.models.sampled.terrain import Terrain
from bayes_py.work import Work, patiently
from bayes_site.course import metropolis as page
from bayes_site.state.fields.simple import Text
from bayes_site.state.inputs import Inputs, blame
from bayes_site.text.language import _
from bayes_site.text.notation import Shown, number, percent, to_scale
from bayes_site.views.charts.marks import Bars, Dots, Line, Mark
from bayes_site.views.charts.sampling import first_moves, histogram, last_moves_of, trace
from bayes_site.views.charts.scales import Scale
from bayes_site.views.charts.svg import chart
from bayes_site.views.charts.walkers import verdict, walker
from bayes_site.views.markup import rich
from bayes_site.views.modelling.answers import to_places
from bayes_site.views.modelling.draws.ground import Ground, ground_of
from bayes_site.views.modelling.draws.plane import plane
from bayes_site.views.modelling.pictures import axis_for, padded, visible
from bayes_site.views.page import Report
from bayes_site.views.sections.walks import last_moves, remarks
from bayes_site.views.tables import Cell, table

_STRIDE = 25  # steps between chances to stop


def _typed(inputs: Inputs, field: Text, count: int, least: float) -> list[float]:
    with blame(field):
        numbers = page.numbers_in(inputs[field], least, MAX_VALUE) if inputs[field] else []
        if len(numbers) not in (0, count, *[1] * (field is page.SIZES)):
            raise BayesError("Give one number for each unknown. This model has {n}.", n=count)
        return list(map(float, numbers * count))[:count]


def _begin(inputs: Inputs) -> Work[tuple[Ground, Walk, list[float]]]:
    """With the step sizes."""
    page.check_length(inputs)
    ground = yield from inputs.derive(ground_of, [page.MODEL, page.TABLE])
    axes, log_density = ground.terrain.axes, ground.terrain.log_density
    sizes = _typed(inputs, page.SIZES, len(axes), MIN_SCALE)
    values = _typed(inputs, page.STARTS, len(axes), -MAX_VALUE)
    sizes = sizes or [_good_size(ground, place) for place in range(len(axes))]

    def place_of(values: Sequence[float]) -> Any:
        return _packed([axis.place(x) for axis, x in zip(axes, values, strict=True)])

    start = place_of(values or [belief.median for belief in ground.beliefs])
    if log_density(start) == -math.inf and not values:
        start = place_of((yield from patiently(lambda: _draws(ground, 1)))[0])
    if log_density(start) == -math.inf:
        with blame(page.STARTS):
            raise BayesError("The chain must start where the posterior is above zero.")
    seeds = random.Random(inputs[page.SEED])
    chains = [
        PlaneChain(log_density, start, _packed(sizes), int(seeds.random() * 2**53))
        if axes[1:]
        else Chain(log_density, start, sizes[0])
        for _i in range(inputs[page.CHAINS])
    ]
    return ground, Walk(chains, inputs[page.STEPS], seeds, _STRIDE), sizes


def _good_size(ground: Ground, place: int) -> float:
    """2.4 standard deviations, shared among the unknowns (Gelman, Roberts and Gilks, 1996)."""
    axes = ground.terrain.axes
    low, high = map(axes[place].place, ground.beliefs[place].interval(0.68))
    return float(f"{1.2 * (high - low or 1) / math.sqrt(len(axes)):.2g}")


def _packed(numbers: list[float]) -> Any:
    return complex(*numbers) if numbers[1:] else float(numbers[0])


def walked(inputs: Inputs, is_stopped: bool) -> Work[Report]:
    ground, walk, sizes = yield from inputs.derive(_begin, page.FIELDS)
    yield from walk.advance(is_stopped)
    runs, moves, traces = list[Run](), first_moves(walk.chains[0]), list[Node]()
    for place, name in enumerate(ground.names):
        value = partial(_value, ground.terrain, place)
        runs.append((yield from walk.summary(value)))
        traces.append(trace(runs[-1].paths, _along(ground.terrain, place, moves), name))
    with blame(page.MODEL):
        walkers = [] if runs[1:] else _along(ground.terrain, 0, last_moves_of(walk.chains))
        piles = [_pile(*x, walkers) for x in zip(runs, ground.beliefs, ground.names, strict=True)]
        if runs[1:]:
            picture = yield from patiently(lambda: plane(ground, walk.chains, sizes))
    sentences, misses = zip(*(_compared(ground, *x) for x in enumerate(runs)), strict=True)
    is_doubtful = any(page.is_doubtful(walk, x) for x in runs) or (
        walk.taken >= 100 and any(misses)
    )
    return Report(
        [p[sentences], remarks(walk, is_doubtful, ground.written)],
        picture if runs[1:] else piles,
        [
            div(".pair")[bool(runs[1:]) and piles, traces],
            _diagnostics(ground, runs, sizes),
            last_moves(walk.chains[0], ground.written),
        ],
    )


def _value(terrain: Terrain, axis: int, place: Any) -> float:
    return terrain.values(place)[axis]


def _along(terrain: Terrain, axis: int, moves: list[Move]) -> list[Move]:
    """With their places as values of one unknown."""
    value = partial(_value, terrain, axis)
    return [x._replace(current=value(x.current), proposal=value(x.proposal)) for x in moves]


def _compared(ground: Ground, place: int, run: Run) -> tuple[Node, bool]:
    """With whether the draws miss the mean by far more than their own checks would suggest."""
    name, width, is_off = ground.names[place], ground.width(place), False
    places = 1 - math.floor(math.log10(width))
    mean = to_places(run.mean, places).named("sampled-mean")
    said = [rich("The draws of {name} have mean {mean}.", name=name, mean=mean), " "]
    with suppress(BayesError):  # it may have no mean
        right = ground.beliefs[place].mean
        is_off = abs(run.mean - right) > 0.6 * width
        shown = to_places(right, places).named("posterior-mean")
        said += [rich("Its posterior mean is {mean}.", mean=shown), " "]
    return said, is_off


def _pile(run: Run, belief: Scalar, name: str, walkers: list[Move]) -> Node:
    description = _("The draws of {name}, beside its posterior.", name=name)
    if isinstance(belief, Discrete):
        counts = Counter(run.draws)
        values = sorted({*visible(belief), *counts})
        x, place, room = axis_for(values)
        marks: list[Mark] = [
            Bars(
                [(place(v), counts[v] / len(run.draws)) for v in values],
                "third",
                _("Draws"),
                0.8 * room,
            ),
            Dots(
                [(place(v), float(belief.get(v, 0))) for v in values],
                "posterior",
                _("Posterior"),
                7,
            ),
        ]
        if not walkers:
            return chart(marks, description, name, _("Probability"), x, size="strip")
        way = [(place(v), float(belief.get(v, 0))) for v in walkers[0][:2] if v in values]
        y = Scale(0, 1.3 * max(b for mark in marks for _a, b in mark.points))
        marks += walker(walkers[0], len(run.draws), way[0], way[-1]) if way else []
        outcome = verdict(walkers[0], len(run.draws), 0.5, 0.9)
        return chart(marks, description, name, _("Probability"), x, y, notes=outcome)
    law, draws = cast("Law", belief), sorted(run.draws)  # or one from draws, with the same outline
    x = padded(
        min(law.outline[0][0], draws[0]), max(law.outline[-1][0], draws[-1]), law.support, 0.05
    )
    return histogram(
        draws,
        x,
        [Line(law.outline, "posterior", _("Posterior"), in_key=True)],
        name,
        description,
        walkers,
    )


def _draws(ground: Ground, count: int) -> list[list[float]]:
    """Of the posterior itself."""
    nodes = {axis.variable.name: axis.variable.node for axis in ground.terrain.axes}
    return list(map(list, zip(*ground.of.sampled.picked(nodes, count, 1).values(), strict=True)))


def _diagnostics(ground: Ground, runs: list[Run], sizes: list[float]) -> Node:
    rate = runs[0].acceptance_rate
    best = _("about 35% is best") if runs[1:] else _("about 44% is best")
    rows: list[list[Cell]] = [[_("Acceptance rate"), Shown(percent(rate), repr(rate)), best]]
    for name, run, size in zip(ground.names, runs, sizes, strict=True):
        rows += [
            [f"{name}: {_('Step size')}", number(size), ""],
            [
                f"{name}: {_('Effective sample size')}",
                number(run.ess, 3).named("ess"),
                _("a few hundred or more"),
            ],
            [
                f"{name}: {_('Split R-hat')}",
                to_scale(run.r_hat, 0.01).named("r-hat"),
                _("below 1.01"),
            ],
        ]
    return table(_("Can the draws be trusted?"), [_("Diagnostic"), _("Value"), _("Aim")], rows)
