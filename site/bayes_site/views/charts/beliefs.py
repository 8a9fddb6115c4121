"""Charts of beliefs, as every model page draws them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from markupsafe import Markup

from bayes_py import Dirichlet, Discrete, StudentT
from bayes_py.beliefs.continuous import Continuous
from bayes_py.display.curves import extent, sample
from bayes_site.text.language import _
from bayes_site.text.notation import as_year, chance, estimate, given, is_year, number, percent
from bayes_site.views.charts.marks import Area, Bars, Dots, Line, Mark, Points, Stems, Whiskers
from bayes_site.views.charts.scales import Names, Scale
from bayes_site.views.charts.svg import chart, covering

_NARROW = 0.08  # a curve with less than this share of the axis has no visible shape
_MOST_STEMS = 400


class Curve(NamedTuple):
    belief: Continuous
    role: str
    label: str


def update_curves(
    prior: Continuous | None, likelihood: Continuous | None, posterior: Continuous
) -> list[Curve]:
    """The likelihood is given as the belief that it becomes when scaled to area 1."""
    curves = [(prior, "prior", _("Prior")), (likelihood, "likelihood", _("Likelihood"))]
    known = [Curve(belief, role, label) for belief, role, label in curves if belief]
    return [*known, Curve(posterior, "posterior", _("Posterior"))]


def densities(
    curves: Sequence[Curve],
    x_label: str,
    shade: tuple[float, float] | None = None,
    marks: Sequence[Mark] = (),
    caption: str = "",
    mass: float = 0.95,
) -> Markup:
    """Densities on one axis. The last curve is the subject: it is shaded, and always has a shape.

    Further marks give their heights as shares of the chart's.
    """
    subject = curves[-1].belief
    whole = whole_range([curve.belief for curve in curves], marks)
    close = _close_up([curve.belief for curve in curves], whole)
    x = close or whole
    samples = [sample(curve.belief, x.low, x.high) for curve in curves]
    tops = [_top(curve.belief, points, x) for curve, points in zip(curves, samples, strict=True)]
    top = 1.12 * min(max(tops), 6 * tops[-1] or math.inf) or 1
    drawn: list[Mark] = []
    if shade:
        low, high = max(shade[0], x.low), min(shade[1], x.high)
        inside = [point for point in samples[-1] if low < point[0] < high]
        edges = [(end, min(subject.pdf(end), 30 * top)) for end in (low, high)]
        drawn.append(Area([(low, 0), edges[0], *inside, edges[1], (high, 0)], curves[-1].role))
    for mark in marks:
        points = [(a, b * top) for a, b in mark.points if x.low <= a <= x.high]
        drawn.append(replace(mark, points=points))
    for (belief, role, label), points in zip(curves, samples, strict=True):
        # Under a flat prior the likelihood lies on the posterior, so its dots must be wider.
        beneath = role == "likelihood" and belief == subject
        drawn.append(Line(points, role, label, 7 if beneath else None))
    scaled = any(curve.role == "likelihood" for curve in curves)
    notes = [
        _("The likelihood is scaled to area 1.") * scaled,
        _("The {mass} interval is shaded.", mass=percent(mass)) * bool(shade),
        caption,
    ]
    if any(b > top for points in samples for _a, b in points):
        notes.append(_("A curve that leaves the top of the chart goes on rising."))
    if close:
        notes.append(_("This is a close-up; the whole range is below."))
    description = " ".join(map(_describe, curves))
    figure = chart(
        drawn, description, x_label, _("Density"), x, Scale(0, top), " ".join(filter(None, notes))
    )
    return figure + _overview(curves, marks, whole, x_label, description) if close else figure


def readings_on_axis(values: Sequence[float]) -> tuple[list[Mark], str]:
    """Dots for the readings, and a caption for a chart that has them."""
    shown = values[:: 1 + len(values) // 300]
    dots = Dots([(x, 0) for x in shown], "likelihood", size=11 if len(shown) < 30 else 5)
    if len(shown) < len(values):
        return [dots], _("The dots are a sample of the readings.")
    return [dots], _("The dots are the readings.") if values else ""


def whole_range(beliefs: Sequence[Continuous], marks: Sequence[Mark] = ()) -> Scale:
    low, high = beliefs[-1].support
    if math.isfinite(high):
        return Scale(low, high)
    ends = [end for belief in beliefs for end in extent(belief)]
    view = covering(ends + [a for mark in marks for a, _b in mark.points])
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


def _overview(
    curves: Sequence[Curve], marks: Sequence[Mark], x: Scale, x_label: str, description: str
) -> Markup:
    lines = list(marks)
    for belief, role, label in curves:
        points = sample(belief, x.low, x.high)
        top = _top(belief, points, x) or 1
        lines.append(Line([(a, b / top) for a, b in points], role, label))
    caption = _("The whole range, with each curve scaled to the same height.")
    return chart(lines, description, x_label, "", x, Scale(0, 1.3, whole=True), caption, low=True)


def _describe(curve: Curve) -> str:
    belief = curve.belief
    return _(
        "{label}: centre {centre}, standard deviation {sd}.",
        label=curve.label or _("Belief"),
        centre=estimate(belief, belief.centre if isinstance(belief, StudentT) else belief.mean),
        sd=number(belief.sd, 2),
    )


def hypothesis_name(hypothesis: Any) -> str:
    if isinstance(hypothesis, str):
        return hypothesis
    text = given(hypothesis).text
    return as_year(text) if is_year(hypothesis) else text


def prior_and_posterior(prior: Discrete, posterior: Discrete, x_label: str) -> Markup:
    """Two bars for each hypothesis."""
    series = {"prior": (_("Prior"), prior), "posterior": (_("Posterior"), posterior)}
    return bar_groups(series, x_label)


def bar_groups(series: Mapping[str, tuple[str, Discrete]], x_label: str) -> Markup:
    """A bar from each belief for each hypothesis. The keys are the roles."""
    order = list(next(iter(series.values()))[1])
    order = order if any(isinstance(h, str) for h in order) else sorted(order)
    names = list(map(hypothesis_name, order))
    width, marks, sentences = 0.76 / len(series), [], []
    for place, (role, (label, belief)) in enumerate(series.items()):
        offset = (place - (len(series) - 1) / 2) * width
        points = [(i + offset, float(belief[h])) for i, h in enumerate(order)]
        logs = [belief.logs[h] for h in order[:12]]
        values = [_bar_value(log_p) for log_p in logs] if len(names) * len(series) <= 6 else []
        marks.append(Bars(points, role, label, width * 0.94, values))
        pairs = (f"{name}: {chance(log_p, 3)}" for name, log_p in zip(names, logs, strict=False))
        sentences.append(f"{label}. {'; '.join(pairs)}.")
    y = Scale(0, 1.08) if len(names) <= 8 else None
    return chart(marks, " ".join(sentences), x_label, _("Probability"), Names.of(names), y)


def _bar_value(log_p: float) -> str:
    """Short enough for a narrow bar."""
    return f"<{given(0.01)}" if -math.inf < log_p < math.log(0.01) else chance(log_p, 2).text


def stem_plot(xs: Sequence[float], heights: Sequence[float], role: str, label: str) -> Markup:
    """On a grid finer than the screen, each stem is the tallest of its neighbours."""
    points = list(zip(heights, xs, strict=True))
    size = math.ceil(len(points) / _MOST_STEMS)
    tallest = [max(points[i : i + size])[::-1] for i in range(0, len(points), size)]
    height, theta = max(points)
    description = _(
        "{label}: highest at θ = {theta}, with {height}.",
        label=label,
        theta=number(theta),
        height=number(height),
    )
    x = Scale(0, 1) if 0 <= min(xs) <= max(xs) <= 1 else covering(xs)
    return chart([Stems(tallest, role)], description, "θ", label, x, low=True)


def share_intervals(
    prior: Dirichlet, posterior: Dirichlet, intervals: Mapping[str, tuple[float, float]]
) -> Markup:
    """Each category's mean share before and after, with the posterior's interval."""
    marks: list[Mark] = [
        Bars(
            [(i + offset, share.mean) for i, share in enumerate(belief.values())], role, label, 0.36
        )
        for belief, offset, role, label in [
            (prior, -0.19, "prior", _("Prior")),
            (posterior, 0.19, "posterior", _("Posterior")),
        ]
    ]
    ends = [(i + 0.19, end) for i, interval in enumerate(intervals.values()) for end in interval]
    caption = _("The bars are mean shares, and the lines are 95% intervals.")
    x = Names.of(list(posterior))
    return chart(
        [*marks, Whiskers(ends, "plain")], caption, _("Category"), _("Share"), x, caption=caption
    )
