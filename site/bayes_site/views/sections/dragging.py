"""The chart on which a prior, its readings and a range are dragged, and what the drags mean."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from htpy import Node, p, span

from bayes_py import Measurements
from bayes_py.beliefs.conjugacy import scaled_likelihood
from bayes_site.course.common.handling import Dot, Handled, as_typed
from bayes_site.state.field import Texts
from bayes_site.state.fields.copies import COPIES
from bayes_site.state.fields.ranges import RANGE
from bayes_site.state.inputs import Inputs
from bayes_site.text.language import _
from bayes_site.text.notation import Shown, as_percentage, estimate, given, number, percent
from bayes_site.views.charts.beliefs import Curve, View, readings_on_axis, update_curves
from bayes_site.views.charts.handles import Handle
from bayes_site.views.charts.marks import Dots, Mark, Motion, Whiskers, text
from bayes_site.views.charts.scales import Scale
from bayes_site.views.page import Grip, Scene
from bayes_site.views.sections.posterior import ends
from bayes_site.views.widgets import set_button

_WIDE, _HIGH = 0.09, 0.13  # a handle, as shares of the plot on a phone
_BRACKET = 0.95  # the height at which the range is held


def shaded(model: Handled, inputs: Inputs) -> tuple[float, float, Shown]:
    """The user's range, or else the interval; and its probability."""
    low, high = inputs[RANGE]
    if low is None and high is None:
        return *model.interval, Shown(percent(model.mass), repr(model.mass))
    first, last = model.posterior.support
    low, high = first if low is None else low, last if high is None else high
    return low, high, as_percentage(model.posterior.log_between(low, high)).named("range")


def range_in_words(model: Handled, inputs: Inputs) -> dict[str, Shown | str]:
    """The values for a sentence with {mass}, {low} and {high}."""
    low, high, mass = shaded(model, inputs)
    if not mass.result:
        return {"mass": mass.text, **ends(model)}
    return {"mass": mass, "low": given(low), "high": given(high)}


def _imagined(inputs: Inputs) -> Node:
    """What the slider and the range have changed, with the way back from each."""
    times, notes = inputs[COPIES], list[Node]()
    if times != 1:
        what = _("This imagines {n} copies of the data.", n=number(times))
        back = set_button(_("Use the data as it is"), **COPIES.defaults)
        notes += [what if times else _("This leaves the data out."), " ", back, " "]
    if inputs[RANGE] != (None, None):
        notes.append(set_button(_("Shade the interval again"), **RANGE.defaults))
    return bool(notes) and p(".note.imagined")[notes]


@dataclass(frozen=True)
class Dragging:
    model: type[Handled]
    x_label: str

    def chart(
        self, model: Handled, scene: Scene, curves: Sequence[Curve] = (), marks: Sequence[Mark] = ()
    ) -> Node:
        """The further marks give their heights as shares of the chart's."""
        dots = model.dots(scene.inputs) if model.data.n else []
        low, high, mass = shaded(model, scene.inputs)
        caption = _("The shaded area has probability {mass}.", mass=mass)
        if not dots and isinstance(model.data, Measurements):
            sample, note = readings_on_axis(model.data.values or ())
            marks, caption = [*marks, *sample], f"{caption} {note}"
        others = [*(x.value for x in dots), *(a for mark in marks for a, _b in mark.points)]
        update = update_curves(model.prior, scaled_likelihood(model.data), model.posterior)
        view = View.of([*curves, *update], others, scene.axes, headroom=1.3)
        # Beside a close-up, the prior and the readings outside it are held on the whole range.
        readings, prior = _readings(dots), _prior(model, view)
        near = [x for x in readings if 0 <= view.x(x.value) <= 1] + prior * (view.x == view.whole)
        far = _apart([x for x in [*readings, *prior] if x not in near], view.whole)
        near, grips = _apart(near, view.x), _range(view.x, low, high)
        dotted = Dots([(x.value, x.up) for x in near if x.name == "reading"], "likelihood")
        left, right = (grip.value for grip in grips)
        corners = [(left, 0), (left, _BRACKET), (right, 0), (right, _BRACKET)]
        drawn = [
            view.area(low, high),
            view.lifted(Whiskers(corners, "posterior", width=1, kind="guide")),
        ]
        return [
            view.chart(
                [*drawn, *map(view.lifted, [*marks, dotted])],
                _(self.x_label),
                caption,
                [*near, *grips],
                _probability(mass, view.x(left), view.x(right)),
            ),
            view.overview(marks, _(self.x_label), far),
            _invitation(bool(dots)),
            _imagined(scene.inputs),
        ]

    def dragged(self, inputs: Inputs, grip: Grip) -> Texts:
        model, value = self.model.of(inputs).as_asked(inputs), grip.value
        if grip.name == "prior":
            return model.with_centre(value)
        if grip.name == "width":
            least = (grip.axis.high - grip.axis.low) / 50
            return model.with_width(max(abs(value - model.prior.mean), least))
        if grip.name == "reading":
            return {**model.with_dot(inputs, grip.place, value), COPIES.key: str(inputs[COPIES])}
        low, high, mass = shaded(model, inputs)
        if not mass.result:
            low, high = (grip.axis.inverse(grip.axis(end)) for end in (low, high))
        low, high = (min(value, high), high) if grip.name == "from" else (low, max(value, low))
        bounds = {
            key: x for key, x in zip(RANGE.keys, (low, high), strict=True) if abs(x) < math.inf
        }
        return {**RANGE.defaults, **as_typed(15, **bounds)}

    def readout(self, inputs: Inputs, value: float) -> str:
        model = self.model.of(inputs)
        return _(
            "Below {x}: prior {prior}, posterior {posterior}",
            x=given(value),
            prior=as_percentage(model.prior.log_tails(value)[0]),
            posterior=as_percentage(model.posterior.log_tails(value)[0]),
        )


def _invitation(has_readings: bool) -> Node:
    return p(".note.invitation")[
        span[_("Drag:")],
        " ",
        span["● ", _("the prior")],
        " ",
        span["◆ ", _("its width")],
        " ",
        has_readings and span(".reading")["● ", _("the data")],
        " ",
        span(".range")["◀ ▶ ", _("the range")],
    ]


def _readings(dots: Sequence[Dot]) -> list[Handle]:
    return [
        Handle("reading", dot.label, dot.value, dot.spoken, 0.025, place, dot.least_step)
        for place, dot in enumerate(dots)
    ]


def _prior(model: Handled, view: View) -> list[Handle]:
    """On its curve, at its mean and one standard deviation to the side that has room."""
    prior, x = model.prior, view.whole
    side = prior.mean + (prior.sd if x(prior.mean + prior.sd) <= 1 else -prior.sd)
    top = view.top if view.x == x else 1.3 * max(prior.pdf(prior.mean), prior.pdf(side))
    centre, flank = (min(prior.pdf(at) / (top or 1), 0.8) for at in (prior.mean, side))
    return [
        Handle(
            "prior", _("The prior’s centre"), prior.mean, estimate(prior, prior.mean).text, centre
        ),
        Handle("width", _("The prior’s width"), side, number(prior.sd, 2).text, flank),
    ]


def _range(x: Scale, low: float, high: float) -> list[Handle]:
    labels = _("The start of the range"), _("The end of the range")
    return [
        Handle(key, label, min(max(end, x.low), x.high), number(end, 6).text, _BRACKET)
        for key, label, end in zip(RANGE.keys, labels, (low, high), strict=True)
    ]


def _apart(handles: Sequence[Handle], x: Scale) -> list[Handle]:
    """Each is raised until it is clear of those before it, if a few rows are enough for that."""
    placed: list[Handle] = []
    for handle in handles:
        near = [other.up for other in placed if abs(x(other.value) - x(handle.value)) < _WIDE]
        heights = (handle.up + _HIGH * row for row in (0, 1, 2, 3, -1))
        clear = (up for up in heights if all(abs(up - other) > 0.99 * _HIGH for other in near))
        placed.append(handle._replace(up=next((up for up in clear if 0 <= up < 0.85), handle.up)))
    return placed


def _probability(mass: Shown, left: float, right: float) -> str:
    """Between the ends of the range if it fits there, and otherwise beside them."""
    across, anchor = (left + right) / 2, 'text-anchor="middle"'
    if right - left < 0.035 * len(mass.text):
        across, anchor = (right, 'dx="26"') if right < 0.6 else (left, 'dx="-26" text-anchor="end"')
    style = f'{anchor} dy="5" font-weight="700" {Motion("probability")}'
    return text(mass.text, across, _BRACKET, style, "posterior")
