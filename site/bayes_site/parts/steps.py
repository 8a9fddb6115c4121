"""Step by step: each posterior becomes the next prior."""

import math
import random
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from htpy import Node, div, p

from bayes_py import Discrete, Flips
from bayes_py.data.base import Series
from bayes_py.work import Work
from bayes_site.charts.beliefs import (
    densities,
    hypothesis_name,
    prior_and_posterior,
    update_curves,
)
from bayes_site.charts.marks import SERIES, Area, Dots, Line, Mark
from bayes_site.charts.scales import Scale
from bayes_site.charts.svg import chart, covering
from bayes_site.fields.base import Field, Inputs, Texts
from bayes_site.fields.flips import flips_in_words
from bayes_site.fields.observations import Observations
from bayes_site.fields.simple import Whole
from bayes_site.language import N_, _, ngettext, rich
from bayes_site.notation import belief_name, chance, estimate, given, number, to_scale
from bayes_site.page import Fold
from bayes_site.parts.model import Model, ModelOf, in_a_row
from bayes_site.widgets import Cell, act_button, buttons, table

_MOST_STEPS = 100


@dataclass(frozen=True, eq=False, kw_only=True)
class Scrubber(Whole):
    """The step on show. Left empty, or past the end, it is the last."""

    data: Observations[Any]

    @property
    def defaults(self) -> Texts:
        return {self.key: "", "shuffle": ""}

    def read(self, texts: Texts) -> int:
        return super().read(texts) if texts[self.key].strip() else _MOST_STEPS

    def last(self, inputs: Inputs) -> int:
        reading = inputs.values.get(self.data)
        return min(int(reading.data.n), _MOST_STEPS) if reading else 0

    def appearance(self, inputs: Inputs) -> Hashable:
        return super().appearance(inputs), self.last(inputs)

    def act(self, action: str, inputs: Inputs) -> Texts:
        if action == "shuffle":
            return {"shuffle": "" if inputs.texts["shuffle"] else str(random.randrange(10**6))}
        last = self.last(inputs)
        step = min(int(inputs[self]), last)
        if action == "play":
            return {self.key: str(step + 1 if step < last else 0)}
        return {self.key: str(min(max(step + int(action), 0), last))}

    def lapsing(self, changes: Texts, texts: Texts) -> Texts:
        """New data is stepped through in its own order."""
        key = self.data.key
        return {"shuffle": ""} if changes.get(key, texts[key]) != texts[key] else {}

    def draw(self, inputs: Inputs) -> Node:
        shuffled = bool(inputs.texts["shuffle"])
        return [
            self.control(inputs, (0, self.last(inputs), 1), _("last")),
            self.message(inputs),
            buttons(
                self.play_button(inputs),
                act_button(_("Previous"), "-1"),
                act_button(_("Next"), "1"),
                act_button(_("Shuffle the order"), "shuffle", aria_pressed=str(shuffled).lower()),
            ),
        ]


class Walk(NamedTuple):
    """The beliefs along the way, in the order on show."""

    batches: list[Series]
    beliefs: list[Any]
    intervals: list[tuple[float, float]]
    in_order: Any
    shuffled: Any

    def seen(self, step: int) -> int:
        return sum(batch.n for batch in self.batches[:step])


def step_by_step(
    model_of: ModelOf, fields: Sequence[Field[Any]], data: Observations[Any], x_label: str
) -> Fold:
    scrubber = Scrubber("step", N_("Step"), low=0, data=data)

    def compute(inputs: Inputs) -> Work[Node]:
        model, seed = model_of(inputs), inputs.texts["shuffle"]
        if not model.data.n:
            return p[_("Enter some data to step through.")]
        cause = seed, inputs.texts_of(fields)
        walk = yield from inputs.remember(scrubber.label, cause, lambda: _walk(model, seed))
        step = min(int(inputs[scrubber]), len(walk.batches))
        before, after = walk.beliefs[max(step - 1, 0)], walk.beliefs[step]
        if isinstance(after, Discrete):
            now = prior_and_posterior(before, after, _(x_label))
        else:
            now = densities(update_curves(before, None, after), _(x_label))
        return [
            p[_narrate(walk, step), seed and [" ", _("The order is shuffled.")]],
            div(".pair")[div[now], _history(walk, step, model.symbol)],
            _agreement(walk, model),
        ]

    return Fold("steps", N_("Step by step"), compute, [scrubber])


def _walk(model: Model, seed: str) -> Work[Walk]:
    given_order = []
    for batch in model.data.batches(_MOST_STEPS):
        given_order.append(batch)
        yield len(given_order) / _MOST_STEPS / 2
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
    return Walk(orders[bool(seed)], shown, intervals, paths[0][-1], paths[1][-1])


def _narrate(walk: Walk, step: int) -> Node:
    if not step:
        return _("Before any data, the belief is the prior.")
    batch, belief = walk.batches[step - 1], walk.beliefs[step]
    if isinstance(batch, Flips):
        seen = flips_in_words(batch) if batch.n > 1 else _("Heads") if batch.heads else _("Tails")
    else:
        values = getattr(batch, "values", None)
        several = ngettext("{n} value", "{n} values", batch.n)
        seen = _("Value {x}", x=given(values[0])) if values and batch.n == 1 else several
    return rich(
        "Step {step} of {steps}: {seen}. The last posterior is now the prior, and the mean moves "
        "from {before} to {after}.",
        step=step,
        steps=len(walk.batches),
        seen=seen,
        before=estimate(belief, walk.beliefs[step - 1].mean, 3),
        after=estimate(belief, belief.mean, 3).named("step-mean"),
    )


def _history(walk: Walk, step: int, symbol: str) -> Node:
    counts = [walk.seen(i) for i in range(len(walk.beliefs))]
    marks: list[Mark] = []
    if walk.intervals:
        lows, highs = (
            list(zip(counts, side, strict=True)) for side in zip(*walk.intervals, strict=True)
        )
        means = [(n, belief.mean) for n, belief in zip(counts, walk.beliefs, strict=True)]
        marks += [Area(lows + highs[::-1], "posterior"), Line(means, "posterior", _("Mean"))]
        marks.append(Dots([means[step]], "posterior", size=12))
        y, y_label = covering([b for _a, b in lows + highs + means], 0.05), symbol
        caption = _("The posterior mean and 95% interval against the number of observations.")
    else:
        leading = sorted(walk.in_order, key=lambda h: -max(b[h] for b in walk.beliefs))
        for h, role in zip(leading, SERIES, strict=False):
            points = [(n, b[h]) for n, b in zip(counts, walk.beliefs, strict=True)]
            marks += [Line(points, role, f"θ = {hypothesis_name(h)}"), Dots([points[step]], role)]
        y, y_label = Scale(0, 1.05), _("Probability")
        caption = _("Belief in the leading coins against the number of observations.")
    x = Scale(0, counts[-1], whole=True)
    return chart(
        marks, caption, _("Observations"), y_label, x, y, caption, keyed=not walk.intervals
    )


def _agreement(walk: Walk, model: Model) -> Node:
    routes = {
        _("One at a time"): walk.in_order,
        _("Shuffled"): walk.shuffled,
        _("All at once"): model.posterior,
    }
    rows: list[list[Cell]] = [
        [name, _in_brief(b), estimate(b, b.mean, 4).named("route-mean"), to_scale(b.sd, b.sd, 4)]
        for name, b in routes.items()
    ]
    head = [_("Route"), _("Posterior"), _("Mean"), _("Standard deviation")]
    batched = (
        model.data.n > _MOST_STEPS
        and p(".note")[
            _(
                "With {n} observations, each step takes a batch of about {size}.",
                n=number(model.data.n),
                size=number(math.ceil(model.data.n / _MOST_STEPS)),
            )
        ]
    )
    return [table(_("Three routes, each computed, to one posterior"), head, rows), batched]


def _in_brief(belief: Any) -> Cell:
    if not isinstance(belief, Discrete):
        return belief_name(belief, 8)
    return in_a_row([chance(log_p) for log_p in belief.logs.values()])
