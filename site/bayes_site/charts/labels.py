"""Putting each line's name beside it, clear of the other lines and names."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bayes_site.charts.marks import Mark, text
from bayes_site.charts.scales import Scale

# The size of text as a share of the plot on a phone. What fits there fits everywhere.
_LETTER, _LINE = 0.027, 0.085


class Box(NamedTuple):
    left: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        beside = self.right < other.left or other.right < self.left
        return not beside and abs(self.bottom - other.bottom) < _LINE


def width_of(label: str) -> float:
    return _LETTER * sum(1 if letter < "\u2e80" else 1.9 for letter in label)


def place_labels(lines: Sequence[Mark], x: Scale, y: Scale) -> Iterator[str]:
    taken: list[Box] = []
    peaks = [max(line.points, key=lambda point: point[1]) for line in lines]

    def height(line: Mark, share: float) -> float:
        points = line.points
        i = bisect(points, share, 1, len(points) - 1, key=lambda point: x(point[0]))
        (x0, y0), (x1, y1) = points[i - 1], points[min(i, len(points) - 1)]
        along = (share - x(x0)) / (x(x1) - x(x0) or 1)
        return y(y0 + min(max(along, 0), 1) * (y1 - y0))

    def cost(box: Box) -> int:
        total = 10 * sum(map(box.overlaps, taken))
        for line, (peak_x, peak_y) in zip(lines, peaks, strict=True):
            heights = [height(line, box.left), height(line, box.right)]
            if box.left < x(peak_x) < box.right:
                heights.append(y(peak_y))
            if max(heights) > box.bottom + 0.01:
                crossed = min(heights) < box.bottom + _LINE
                total += 2 * (crossed or line.role == "posterior")  # under it, a name seems its own
        return total

    def candidates(line: Mark, peak: tuple[float, float]) -> Iterator[tuple[float, float, str]]:
        top = min(y(peak[1]), 1)
        yield from ((x(peak[0]), top, anchor) for anchor in ("middle", "start", "end"))
        for share in (0.7, 0.4, 0.15):
            above = [(a, b) for a, b in line.points if share * top <= y(b) <= 1]
            if above:
                yield x(above[-1][0]), y(above[-1][1]), "start"
                yield x(above[0][0]), y(above[0][1]), "end"
        for share in (0.99, 0.01, 0.75, 0.25):
            for lift in (0, _LINE * 1.1, -_LINE * 1.3):
                level = min(height(line, share), 1) + lift
                yield share, level, "end" if share > 0.5 else "start"

    # The posterior chooses first.
    for line, peak in sorted(
        zip(lines, peaks, strict=True), key=lambda pair: pair[0].role != "posterior"
    ):
        if not line.label:
            continue
        width, best = width_of(line.label), None
        for across, up, anchor in candidates(line, peak):
            left = across - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
            box = Box(left, left + width, up + 0.01)
            outside = left < -0.16 or box.right > 1.02 or not 0 <= up <= 0.97
            astray = 3 * (height(line, across) < min(y(peak[1]) / 10, 0.2))  # it has died away here
            option = (100 if outside else cost(box) + astray + (left < 0), box, across, up, anchor)
            if best is None or option[0] < best[0]:
                best = option
            if not best[0]:
                break
        assert best
        _, box, across, up, anchor = best
        taken.append(box)
        shift = {"start": 7, "middle": 0, "end": -7}[anchor]
        style = f'dx="{shift}" dy="-7" text-anchor="{anchor}" font-weight="600"'
        yield text(line.label, across, up, style, line.role)
