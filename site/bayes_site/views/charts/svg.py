"""A whole chart: axes, marks and a description."""

from collections.abc import Sequence
from html import escape
from typing import Literal

from htpy import div
from markupsafe import Markup

from bayes_site.text import language
from bayes_site.text.language import _
from bayes_site.views.charts import keys
from bayes_site.views.charts.fitting import fitted
from bayes_site.views.charts.handles import Handle, overlay
from bayes_site.views.charts.labels import place_labels
from bayes_site.views.charts.marks import (
    FAINT,
    GRID,
    HEIGHT,
    WIDTH,
    Bars,
    Line,
    Mark,
    Motion,
    text,
)
from bayes_site.views.charts.scales import Names, Scale
from bayes_site.views.widgets import tool_button

Size = Literal["full", "low", "strip"]
# The height of a line of text, as a share of the plot's at its smallest.
_LINE: dict[Size, float] = {"full": 0.085, "low": 0.14, "strip": 0.18}


def chart(
    marks: Sequence[Mark],
    description: str,
    x_label: str,
    y_label: str,
    x: Scale | None = None,
    y: Scale | None = None,
    caption: str = "",
    size: Size = "full",
    keyed: bool = False,
    handles: Sequence[Handle] | None = None,
    notes: str = "",
) -> Markup:
    """Scales that are left out cover the marks, with y from zero. `keyed` lists the names.

    `notes` are further texts, as SVG. With `handles`, even none, the chart answers the pointer.
    """
    marks = [mark for mark in marks if mark.points]
    x = x or covering([a for mark in marks for a, _b in mark.points])
    y = y or Scale(0, 1.12 * max(b for mark in marks for _a, b in mark.points) or 1)
    names, room = _names(marks, x, y, keyed, _LINE[size], handles or ())
    drawing = [
        _x_axis(x, x_label),
        _y_axis(y, y_label, 5 if size == "full" else 3),
        stretched("".join(mark.shape(x, y) for mark in marks)),
        _bar_values(marks, x, y),
        names,
        notes,
    ]
    above = "" if handles is None else overlay(handles, x)
    return figure("".join(drawing), description, caption, size, above, key=room)


def stretched(shapes: str) -> str:
    """Clipped with a margin, so that dots and lines on the edge stay whole."""
    return (
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="none" overflow="visible">'
        f'<svg x="-18" y="-12" width="{WIDTH + 36}" height="{HEIGHT + 24}" '
        f'viewBox="-18 -12 {WIDTH + 36} {HEIGHT + 24}" fill="none" stroke-linecap="round" '
        f'stroke-linejoin="round">{shapes}</svg></svg>'
    )


def figure(
    drawing: str,
    description: str,
    caption: str,
    kind: str,
    above: str = "",
    key: int = 0,
    height: int = HEIGHT,
) -> Markup:
    """`above` is HTML that lies over the drawing, and `key` the pixels that its key needs."""
    tools = _tools(has_story="data-beat" in drawing)
    return Markup(
        f'<figure class="chart {kind}"><div class="frame" style="--key:{key}px;--height:{height}">'
        f'<div class="plot"><svg role="img" data-key="{key}" data-height="{height}" '
        f'aria-label="{escape(description)}" width="100%" height="100%" overflow="visible">'
        f"{drawing}</svg>{above}</div></div>{tools}"
        f"{f'<figcaption>{escape(caption)}</figcaption>' if caption else ''}</figure>"
    )


def covering(values: Sequence[float], margin: float = 0) -> Scale:
    low, high = min(values), max(values)
    room = max((high - low) * margin, abs(high) * 1e-13) if high > low else abs(high) / 10 or 1
    return Scale(low - room, high + room)


@language.cached
def _x_axis(x: Scale, label: str) -> str:
    parts = [f'<line class="axis" x2="100%" y1="100%" y2="100%" stroke="{FAINT}"/>']
    for value, name in (ticks := x.ticks(6)):
        at, motion = f"{100 * x(value):.2f}%", Motion(f"x {name}")
        parts.append(f'<line class="grid" x1="{at}" x2="{at}" y2="100%" stroke="{GRID}" {motion}/>')
        if isinstance(x, Names):
            style = 'dy="20" text-anchor="middle" data-tick="x"'
            parts.append(fitted([name], 0.9 / len(ticks), (x(value), 0), style, motion=motion))
        else:
            anchor = "end" if len(name) > 5 and x(value) > 0.93 else "middle"
            style = f'dy="20" text-anchor="{anchor}" data-tick="x" {motion}'
            parts.append(text(name, x(value), 0, style))
    return "".join(parts) + text(label, 0.5, 0, 'dy="42" text-anchor="middle"')


@language.cached
def _y_axis(y: Scale, label: str, most: int) -> str:
    parts, ticks = [], y.ticks(most)
    # Labels too long for the margin stand inside the plot, on their lines.
    inside = any(len(name) > 5 for _value, name in ticks)
    style = 'dx="3" dy="-4"' if inside else 'dx="-7" dy="4" text-anchor="end"'
    for value, name in ticks:
        at, motion = f"{100 - 100 * y(value):.2f}%", Motion(f"y {name}")
        parts.append(f'<line class="grid" x2="100%" y1="{at}" y2="{at}" stroke="{GRID}" {motion}/>')
        parts.append(text(name, 0, y(value), f'{style} data-tick="y" {motion}'))
    return "".join(parts) + text(label, 0, 1, 'dx="-38" dy="-18"')


def _bar_values(marks: Sequence[Mark], x: Scale, y: Scale) -> str:
    return "".join(
        text(value, x(a), y(b), f'dy="-6" text-anchor="middle" {Motion(mark.role)}', mark.role)
        for mark in marks
        if isinstance(mark, Bars)
        for (a, b), value in zip(mark.points, mark.values, strict=False)
    )


def _names(
    marks: Sequence[Mark], x: Scale, y: Scale, keyed: bool, line: float, handles: Sequence[Handle]
) -> tuple[str, int]:
    """The marks' names, and the pixels of room that they need above the usual."""
    named = [mark for mark in marks if mark.label]
    # Among many lines, a name beside one is beside another too.
    if keyed or sum(isinstance(mark, Line) for mark in named) > 3:
        return keys.in_columns(named), keys.ROW * keys.rows_for(named)
    beside, left_over = place_labels(marks, x, y, line, handles) if named else ("", [])
    if not keys.fit_in_a_row(left_over):
        return beside + keys.in_columns(left_over), keys.ROW * keys.rows_for(left_over)
    return beside + keys.in_a_row(left_over), 0


@language.cached
def _tools(has_story: bool) -> str:
    saving = tool_button(_("Save SVG"), "svg"), tool_button(_("Save PNG"), "png")
    return str(div(".tools")[has_story and tool_button(_("Watch again"), "replay"), saving])
