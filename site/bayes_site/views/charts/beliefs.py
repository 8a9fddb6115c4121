"""Charts of densities, as every model page draws them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from bayes_py import StudentT
from bayes_py.beliefs.continuous import Continuous
from bayes_py.display.curves import extent, sample
from bayes_site.text.language import _
from bayes_site.text.notation import estimate, number, percent
from bayes_site.views.charts.handles import Handle
from bayes_site.views.charts.marks import (
    Area,
    Dots,
    Line,
    Mark,
    Motion,
    Points,
)
from bayes_site.views.charts.scales import Scale
from bayes_site.views.charts.svg import chart, covering

_NARROW = 0.08  # a curve with less than this share of the axis has no visible shape


class Curve(NamedTuple):
    belief: Continuous
    role: str
    label: str
    motion: Motion | None = None


def update_curves(
    prior: Continuous | None, likelihood: Continuous | None, posterior: Continuous
) -> list[Curve]:
    """The likelihood is given as the belief that it becomes when scaled to area 1."""
    curves = [(prior, "prior", _("Prior")), (likelihood, "likelihood", _("Likelihood"))]
    known = [Curve(belief, role, label) for belief, role, label in curves if belief]
    return [*known, Curve(posterior, "posterior", _("Posterior"))]


class View(NamedTuple):
    """Where some densities are drawn. The last curve is the subject, and always has a shape."""

    curves: Sequence[Curve]
    x: Scale
    whole: Scale  # which is wider than x if that is a close-up
    samples: list[list[tuple[float, float]]]
    top: float

    @classmethod
    def of(
        cls,
        curves: Sequence[Curve],
        others: Sequence[float] = (),
        axes: Sequence[Scale] = (),
        headroom: float = 1.12,
    ) -> "View":
        """It takes in the `others` too. `axes` are those of its charts, if they must stay."""
        beliefs = [curve.belief for curve in curves]
        whole = axes[-1] if axes else whole_range(beliefs, others)
        x = axes[0] if axes else _close_up(beliefs, whole) or whole
        samples = [sample(belief, x.low, x.high) for belief in beliefs]
        tops = [_top(belief, points, x) for belief, points in zip(beliefs, samples, strict=True)]
        top = headroom * min(max(tops), 6 * tops[-1] or math.inf) or 1
        return cls(curves, x, whole, samples, top)

    def area(self, low: float, high: float) -> Area:
        """Under the subject."""
        subject, role, _label = self.curves[-1][:3]
        low, high = max(low, self.x.low), min(high, self.x.high)
        inside = [point for point in self.samples[-1] if low < point[0] < high]
        edges = [(end, min(subject.pdf(end), 30 * self.top)) for end in (low, high)]
        return Area([(low, 0), edges[0], *inside, edges[1], (high, 0)] * (low <= high), role)

    def lifted(self, mark: Mark) -> Mark:
        """From heights that are shares of the chart's."""
        points = [(a, b * self.top) for a, b in mark.points if 0 <= self.x(a) <= 1]
        return replace(mark, points=points)

    @property
    def lines(self) -> list[Line]:
        lines = []
        for (belief, role, label, motion), points in zip(self.curves, self.samples, strict=True):
            # Under a flat prior the likelihood lies on the posterior, so its dots must be wider.
            beneath = role == "likelihood" and belief == self.curves[-1].belief
            lines.append(Line(points, role, label, 7 if beneath else None, motion=motion))
        return lines

    @property
    def description(self) -> str:
        return " ".join(map(_describe, self.curves))

    def chart(
        self,
        marks: Sequence[Mark],
        x_label: str,
        caption: str,
        handles: Sequence[Handle] | None = None,
        notes: str = "",
    ) -> Markup:
        """With these marks beneath the curves."""
        is_scaled = any(curve.role == "likelihood" for curve in self.curves)
        is_cut = any(b > self.top for points in self.samples for _a, b in points)
        sentences = [
            caption,
            _("The likelihood is scaled to area 1.") * is_scaled,
            _("A curve that leaves the top of the chart goes on rising.") * is_cut,
            _("This is a close-up; the whole range is below.") * (self.x != self.whole),
        ]
        return chart(
            [*marks, *self.lines],
            self.description,
            x_label,
            _("Density"),
            self.x,
            Scale(0, self.top),
            " ".join(filter(None, sentences)),
            handles=handles,
            notes=notes,
        )

    def overview(
        self, marks: Sequence[Mark], x_label: str, handles: Sequence[Handle] | None = None
    ) -> Markup:
        """Of the whole range, beneath a close-up."""
        if self.x == (x := self.whole):
            return Markup()
        lines = list(marks)
        for belief, role, label, _motion in self.curves:
            points = sample(belief, x.low, x.high)
            top = _top(belief, points, x) or 1
            lines.append(Line([(a, b / top) for a, b in points], role, label))
        caption = _("The whole range, with each curve scaled to the same height.")
        y = Scale(0, 1.3, whole=True)
        return chart(lines, self.description, x_label, "", x, y, caption, "low", handles=handles)


def densities(
    curves: Sequence[Curve],
    x_label: str,
    shade: tuple[float, float] | None = None,
    marks: Sequence[Mark] = (),
    caption: str = "",
    mass: float = 0.95,
) -> Markup:
    """Densities on one axis. Further marks give their heights as shares of the chart's."""
    view = View.of(curves, [a for mark in marks for a, _b in mark.points])
    drawn = list(map(view.lifted, marks))
    if shade:
        drawn.insert(0, view.area(*shade))
        caption = f"{_('The {mass} interval is shaded.', mass=percent(mass))} {caption}".strip()
    return view.chart(drawn, x_label, caption) + view.overview(marks, x_label)


def readings_on_axis(values: Sequence[float]) -> tuple[list[Mark], str]:
    """Dots for the readings, and a caption for a chart that has them."""
    shown = values[:: 1 + len(values) // 300]
    dots = Dots([(x, 0) for x in shown], "likelihood", size=11 if len(shown) < 30 else 5)
    if len(shown) < len(values):
        return [dots], _("The dots are a sample of the readings.")
    return [dots], _("The dots are the readings.") if values else ""


def whole_range(beliefs: Sequence[Continuous], others: Sequence[float] = ()) -> Scale:
    low, high = beliefs[-1].support
    if math.isfinite(high):
        return Scale(low, high)
    ends = [end for belief in beliefs for end in extent(belief)]
    view = covering([*ends, *others], 0.02 * bool(others))
    return Scale(low, view.high) if view.low - low < (view.high - view.low) / 3 else view


def _close_up(beliefs: Sequence[Continuous], whole: Scale) -> Scale | None:
    """A range around the subject and its near neighbours, if it is too narrow for the whole."""
    subject, span = beliefs[-1], whole.high - whole.low
    if _NARROW * span / 2 < subject.sd < span:
        return None
    low, high = extent(subject)
    width = high - low
    if width > _NARROW * span:
        return None
    for start, stop in map(extent, beliefs[:-1]):
        if max(high, stop) - min(low, start) < 5 * width:
            low, high = min(low, start), max(high, stop)
    padded = covering([low, high], 0.1)
    return Scale(max(padded.low, subject.support[0]), min(padded.high, subject.support[1]))


def _top(belief: Continuous, points: Points, x: Scale) -> float:
    """The height to leave room for, short of an infinite end."""
    ends = [end for end in belief.support if math.isfinite(end) and belief.pdf(end) == math.inf]
    for end in ends:
        points = [point for point in points if abs(x(point[0]) - x(end)) > 0.015]
    return max((b for _a, b in points), default=0)


def _describe(curve: Curve) -> str:
    belief = curve.belief
    return _(
        "{label}: centre {centre}, standard deviation {sd}.",
        label=curve.label or _("Belief"),
        centre=estimate(belief, belief.centre if isinstance(belief, StudentT) else belief.mean),
        sd=number(belief.sd, 2),
    )
