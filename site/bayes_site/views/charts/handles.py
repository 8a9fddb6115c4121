"""What can be dragged on a chart. `scripts/touch.js` says where to, and Python does the rest."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from bayes_site.views.charts.scales import Scale


class Handle(NamedTuple):
    name: str
    label: str
    value: float  # on the chart's x axis
    spoken: str  # the value, in words
    up: float = 0  # as a share of the chart's height
    place: int = 0  # among those of one name
    least_step: float = 0  # for an arrow key


def overlay(handles: Sequence[Handle], x: Scale) -> str:
    """They are sliders, and so cannot be inside the picture, which is one image."""
    parts = [
        f'<span id="handle-{h.name}-{h.place}" data-handle="{h.name}" data-place="{h.place}" '
        f'role="slider" tabindex="0" title="{escape(h.label)}" aria-label="{escape(h.label)}" '
        f'aria-valuemin="{x.low!r}" aria-valuemax="{x.high!r}" aria-valuenow="{h.value!r}" '
        f'aria-valuetext="{escape(h.spoken)}" '
        f'data-step="{max(h.least_step / (x.high - x.low), 0.01):.4g}" '
        f'style="left:{100 * x(h.value):.3f}%;bottom:{100 * h.up:.1f}%"></span>'
        for h in handles
        if 0 <= x(h.value) <= 1
    ]
    return f'<div class="handles" data-axis="{x.low!r} {x.high!r}">{"".join(parts)}</div>'
