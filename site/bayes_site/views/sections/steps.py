"""Step by step: each posterior becomes the next prior."""

import math
import random
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from htpy import Node, div, mark, p

from bayes_py import Discrete, Flips
from bayes_py.beliefs.conjugacy import scaled_likelihood
from bayes_py.data.base import Series
from bayes_py.work import Work
from bayes_site.course.common.model import Update
from bayes_site.state.field import Field
from bayes_site.state.fields.flips import FlipsField
from bayes_site.state.fields.observations import Observations
from bayes_site.state.fields.stepper import MOST_STEPS, Stepper
from bayes_site.text import names
from bayes_site.text.language import N_, _, ngettext
from bayes_site.text.names import renamable
from bayes_site.text.notation import (
    belief_name,
    chance,
    estimate,
    face_name,
    flips_in_words,
    given,
    number,
    to_scale,
)
from bayes_site.views.charts.bars import hypothesis_name
from bayes_site.views.charts.beliefs import Curve, densities
from bayes_site.views.charts.marks import SERIES, Area, Dots, Line, Mark, Motion
from bayes_site.views.charts.scales import Scale
from bayes_site.views.charts.svg import chart, covering
from bayes_site.views.markup import rich
from bayes_site.views.page import Fold, Scene
from bayes_site.views.pictures.coins import one_update
from bayes_site.views.sections.posterior import in_a_row
from bayes_site.views.tables import Cell, table

_MOST_LISTED = 30


class Journey(NamedTuple):
    """The beliefs along the way, in the order on show."""

    batches: list[Series]
    beliefs: list[Any]
    intervals: list[tuple[float, float]]
    in_order: Any
    shuffled: Any

    def seen(self, step: int) -> int:
        return sum(batch.n for batch in self.batches[:step])


def step_by_step(
    model_type: type[Update], fields: Sequence[Field[Any]], data: Observations[Any], x_label: str
) -> Fold:
    stepper = Stepper("step", N_("Step"), low=0, hint=N_("start"), data=data)

    def compute(scene: Scene) -> Work[Node]:
        inputs = scene.inputs
        model, seed = model_type.of(inputs), inputs.texts["shuffle"]
        if not model.data.n:
            return p[_("Enter some data to step through.")]
        cause = seed, inputs.texts_of(fields)
        work: Work[Journey] = inputs.memo.recall(Journey, cause, lambda: _journey(model, seed))
        journey = yield from work
        step = min(inputs[stepper], len(journey.batches))
        order = seed and _("The order is shuffled.")
        if not seed and isinstance(data, FlipsField) and not data.has_order(inputs):
            order = _(
                "The data gives only counts, so this order is made up. Any order ends the same."
            )
        history = _history(journey, step, names.symbol(model.symbol))
        return [
            p(".narration")[_narrate(journey, step), " ", order],
            _sequence(journey, step),
            div(".pair")[div[_picture(journey, step, _(x_label))], history],
            _agreement(journey, model),
        ]

    return Fold("steps", N_("Step by step"), compute, [stepper])


def _journey(model: Update, seed: str) -> Work[Journey]:
    given_order = []
    for batch in model.data.batches(MOST_STEPS):
        given_order.append(batch)
        yield len(given_order) / MOST_STEPS / 2
    # Sorting by random keys shuffles alike on every Python.
    draw = random.Random(seed).random
    orders = given_order, sorted(given_order, key=lambda _batch: draw())
    paths = [[model.prior], [model.prior]]
    for path, order in zip(paths, orders, strict=True):
        for batch in order:
            path.append(path[-1].update(batch))
            yield 0.5
    shown, intervals = paths[bool(seed)], []
    for belief in shown if not isinstance(model.prior, Discrete) else ():
        intervals.append(belief.interval(0.95))
        yield 0.5 + len(intervals) / len(shown) / 2
    return Journey(orders[bool(seed)], shown, intervals, paths[0][-1], paths[1][-1])


def _sequence(journey: Journey, step: int) -> Node:
    """A few single flips in their order, with the current one marked."""
    faces = [face_name(bool(x.heads)) for x in journey.batches if isinstance(x, Flips) and x.n == 1]
    words = [[mark[face] if n == step else face, " "] for n, face in enumerate(faces, 1)]
    return 0 < len(faces) == len(journey.batches) <= _MOST_LISTED and p(".sequence")[words]


def _picture(journey: Journey, step: int, x_label: str) -> Node:
    """A belief keeps its identity from step to step, so the posterior turns into the prior."""
    before, after = journey.beliefs[max(step - 1, 0)], journey.beliefs[step]
    if isinstance(after, Discrete):
        flips = cast("Flips", journey.batches[step - 1]) if step else Flips()
        return one_update(before, flips, journey.seen(max(step - 1, 0)))
    earlier = f"belief {max(step - 1, 0)}"
    curves = [Curve(before, "prior", _("Prior"), Motion(earlier, f"belief {step}"))]
    if step:
        if likelihood := scaled_likelihood(journey.batches[step - 1]):
            curves.append(
                Curve(likelihood, "likelihood", _("Likelihood"), Motion(f"data {step}", beat=1))
            )
        curves.append(
            Curve(after, "posterior", _("Posterior"), Motion(f"belief {step}", earlier, beat=2))
        )
    return densities(curves, x_label)


def _narrate(journey: Journey, step: int) -> Node:
    if not step:
        return _("Before any data, the belief is the prior. Press Next or Play.")
    batch, belief = journey.batches[step - 1], journey.beliefs[step]
    if isinstance(batch, Flips):
        seen = flips_in_words(batch) if batch.n > 1 else face_name(bool(batch.heads))
    else:
        values = getattr(batch, "values", None)
        several = ngettext("{n} value", "{n} values", batch.n)
        seen = _("Value {x}", x=given(values[0])) if values and batch.n == 1 else several
    return rich(
        "Step {step} of {steps}: {seen}. The last posterior is now the prior, and the mean moves "
        "from {before} to {after}.",
        step=step,
        steps=len(journey.batches),
        seen=seen,
        before=estimate(belief, journey.beliefs[step - 1].mean, 3),
        after=estimate(belief, belief.mean, 3).named("step-mean"),
    )


def _history(journey: Journey, step: int, symbol: str) -> Node:
    counts = [journey.seen(i) for i in range(len(journey.beliefs))]
    marks: list[Mark] = []
    if journey.intervals:
        lows, highs = (
            list(zip(counts, side, strict=True)) for side in zip(*journey.intervals, strict=True)
        )
        means = [(n, belief.mean) for n, belief in zip(counts, journey.beliefs, strict=True)]
        marks += [Area(lows + highs[::-1], "posterior"), Line(means, "posterior", _("Mean"))]
        marks.append(Dots([means[step]], "posterior", size=12))
        y, y_label = covering([b for _a, b in lows + highs + means], 0.05), symbol
        caption = _("The posterior mean and 95% interval against the number of observations.")
    else:
        leading = sorted(journey.in_order, key=lambda h: -max(b[h] for b in journey.beliefs))
        for h, role in zip(sorted(leading[: len(SERIES)]), SERIES, strict=False):
            points = [(n, b[h]) for n, b in zip(counts, journey.beliefs, strict=True)]
            marks += [
                Line(points, role, f"{symbol} = {hypothesis_name(h)}"),
                Dots([points[step]], role),
            ]
        y, y_label = Scale(0, 1.05), _("Probability")
        caption = _(
            renamable(
                "Belief in the leading coins against the number of observations.",
                "Belief in the leading values of θ against the number of observations.",
            )
        )
    x = Scale(0, counts[-1], whole=True)
    return chart(
        marks, caption, _("Observations"), y_label, x, y, caption, keyed=not journey.intervals
    )


def _agreement(journey: Journey, model: Update) -> Node:
    routes = {
        _("One at a time"): journey.in_order,
        _("Shuffled"): journey.shuffled,
        _("All at once"): model.posterior,
    }
    rows: list[list[Cell]] = [
        [name, _in_brief(b), estimate(b, b.mean, 4).named("route-mean"), to_scale(b.sd, b.sd, 4)]
        for name, b in routes.items()
    ]
    head = [_("Route"), _("Posterior"), _("Mean"), _("Standard deviation")]
    batched = (
        model.data.n > MOST_STEPS
        and p(".note")[
            _(
                "With {n} observations, each step takes a batch of about {size}.",
                n=number(model.data.n),
                size=number(math.ceil(model.data.n / MOST_STEPS)),
            )
        ]
    )
    return [table(_("Three routes, each computed, to one posterior"), head, rows), batched]


def _in_brief(belief: Any) -> Cell:
    if not isinstance(belief, Discrete):
        return belief_name(belief, 8)
    return in_a_row([chance(log_p) for log_p in belief.logs.values()])
