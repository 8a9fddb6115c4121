"""A whole chart: axes, marks and a description."""

from collections.abc import Sequence
from html import escape

from htpy import div
from markupsafe import Markup

from bayes_site.text import language
from bayes_site.text.language import _
from bayes_site.views.charts import keys
from bayes_site.views.charts.labels import place_labels
from bayes_site.views.charts.marks import FAINT, GRID, HEIGHT, WIDTH, Bars, Line, Mark, text
from bayes_site.views.charts.scales import Scale
from bayes_site.views.widgets import tool_button


def chart(
    marks: Sequence[Mark],
    description: str,
    x_label: str,
    y_label: str,
    x: Scale | None = None,
    y: Scale | None = None,
    caption: str = "",
    low: bool = False,
    keyed: bool = False,
) -> Markup:
    """Scales that are left out cover the marks, with y from zero. `keyed` lists the names."""
    marks = [mark for mark in marks if mark.points]
    x = x or covering([a for mark in marks for a, _b in mark.points])
    y = y or Scale(0, 1.12 * max(b for mark in marks for _a, b in mark.points) or 1)
    names, room = _names(marks, x, y, keyed)
    return Markup(
        f'<figure class="chart{" low" if low else ""}"><div class="frame" style="--key:{room}px">'
        f'<svg role="img" data-key="{room}" aria-label="{escape(description)}" '
        f'width="100%" height="100%" '
        f'overflow="visible">{_x_axis(x, x_label)}'
        f"{_y_axis(y, y_label, 3 if low else 5)}"
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" preserveAspectRatio="none" overflow="visible">'
        # Clipped with a margin, so that dots and lines on the edge stay whole.
        f'<svg x="-12" y="-6" width="{WIDTH + 24}" height="{HEIGHT + 18}" '
        f'viewBox="-12 -6 {WIDTH + 24} {HEIGHT + 18}" fill="none" stroke-linecap="round" '
        f'stroke-linejoin="round">{"".join(mark.shape(x, y) for mark in marks)}</svg></svg>'
        f"{_bar_values(marks, x, y)}{names}"
        f"</svg></div>{_tools()}"
        f"{f'<figcaption>{escape(caption)}</figcaption>' if caption else ''}</figure>"
    )


def covering(values: Sequence[float], margin: float = 0) -> Scale:
    low, high = min(values), max(values)
    room = max((high - low) * margin, abs(high) * 1e-13) if high > low else abs(high) / 10 or 1
    return Scale(low - room, high + room)


@language.cached
def _x_axis(x: Scale, label: str) -> str:
    parts = [f'<line class="axis" x2="100%" y1="100%" y2="100%" stroke="{FAINT}"/>']
    for value, name in x.ticks(6):
        at = f"{100 * x(value):.2f}%"
        anchor = "end" if len(name) > 5 and x(value) > 0.93 else "middle"
        parts.append(f'<line class="grid" x1="{at}" x2="{at}" y2="100%" stroke="{GRID}"/>')
        parts.append(text(name, x(value), 0, f'dy="20" text-anchor="{anchor}" data-tick="x"'))
    return "".join(parts) + text(label, 0.5, 0, 'dy="42" text-anchor="middle"')


@language.cached
def _y_axis(y: Scale, label: str, most: int) -> str:
    parts, ticks = [], y.ticks(most)
    # Labels too long for the margin stand inside the plot, on their lines.
    inside = any(len(name) > 5 for _value, name in ticks)
    style = 'dx="3" dy="-4"' if inside else 'dx="-7" dy="4" text-anchor="end"'
    for value, name in ticks:
        at = f"{100 - 100 * y(value):.2f}%"
        parts.append(f'<line class="grid" x2="100%" y1="{at}" y2="{at}" stroke="{GRID}"/>')
        parts.append(text(name, 0, y(value), f'{style} data-tick="y"'))
    return "".join(parts) + text(label, 0, 1, 'dx="-38" dy="-18"')


def _bar_values(marks: Sequence[Mark], x: Scale, y: Scale) -> str:
    return "".join(
        text(value, x(a), y(b), 'dy="-6" text-anchor="middle"', mark.role)
        for mark in marks
        if isinstance(mark, Bars)
        for (a, b), value in zip(mark.points, mark.values, strict=False)
    )


def _names(marks: Sequence[Mark], x: Scale, y: Scale, keyed: bool) -> tuple[str, int]:
    """The marks' names, and the pixels of room that they need above the usual."""
    lines: list[Mark] = [mark for mark in marks if isinstance(mark, Line)]
    named = [mark for mark in marks if mark.label]
    others = [mark for mark in named if not isinstance(mark, Line)]
    # Among many lines, a name beside one is beside another too.
    if keyed or len(others) > 2 or len(named) - len(others) > 3:
        return keys.in_columns(named), keys.ROW * keys.rows_for(named)
    return keys.in_a_row(others) + "".join(place_labels(lines if named else [], x, y)), 0


@language.cached
def _tools() -> str:
    return str(div(".tools")[tool_button(_("Save SVG"), "svg"), tool_button(_("Save PNG"), "png")])
