"""Names above the plot, for marks that have no line to stand beside, or too many."""

from collections.abc import Sequence

from bayes_site.views.charts.labels import width_of
from bayes_site.views.charts.marks import STYLES, Bars, Line, Mark, bar_fill, stroke, text

ROW = 19  # pixels


def in_a_row(marks: Sequence[Mark]) -> str:
    """From the right, level with the axis's name."""
    parts, edge = [], 0.0
    for mark in reversed(marks):
        edge -= 290 * width_of(mark.label) + (38 if isinstance(mark, Line) else 28)
        parts.append(_entry(mark, 1, edge + 8, -18))
    return "".join(parts)


def fit_in_a_row(marks: Sequence[Mark]) -> bool:
    return len(marks) < 3 and sum(width_of(mark.label) for mark in marks) < 0.6


def rows_for(marks: Sequence[Mark]) -> int:
    return (len(marks) + 1) // 2


def in_columns(marks: Sequence[Mark]) -> str:
    """Two to a row, which fits a phone, above the axis's name."""
    top = -20 - ROW * rows_for(marks)
    return "".join(
        _entry(mark, i % 2 / 2, -38 / (1 + i % 2), top + ROW * (i // 2))
        for i, mark in enumerate(marks)
    )


def _entry(mark: Mark, share: float, right: float, down: int) -> str:
    """A sample of the mark and its name, so many pixels from a share of the plot's top."""
    at, moved = f"{100 * share}%", f'transform="translate({right:.0f} {down})"'
    if isinstance(mark, Line):
        width, paint = 22, f'stroke-linecap="round" {stroke(mark.role)}'
        sample = (
            f'<svg x="{at}" overflow="visible">'
            f'<line class="line {mark.role}" x2="{width}" y1="-4" y2="-4" {moved} {paint}/></svg>'
        )
    else:
        width = 12
        fill = bar_fill(mark.role) if isinstance(mark, Bars) else f'fill="{STYLES[mark.role][0]}"'
        sample = (
            f'<rect class="bars {mark.role}" x="{at}" y="-11" width="12" height="12" {moved} '
            f'rx="{0 if isinstance(mark, Bars) else 6}" {fill} '
            f"{stroke(mark.role, 1.5)}/>"
        )
    name = text(mark.label, share, 1, f'dx="{right + width + 6:.0f}" dy="{down}"', mark.role)
    return sample + name
