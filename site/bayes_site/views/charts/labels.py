"""Putting each line's name beside it, clear of the other lines, names and handles."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bayes_site.views.charts.fitting import length
from bayes_site.views.charts.handles import Handle
from bayes_site.views.charts.marks import Line, Mark, Motion, text
from bayes_site.views.charts.scales import Scale

# Sizes as shares of the plot on a phone. What fits there fits everywhere.
_LETTER, _GAP, _HANDLE = 0.029, 0.026, 0.03
_SHIFTS = {"start": 7, "middle": 0, "end": -7}  # pixels


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    def overlaps(self, other: "Box") -> bool:
        beside = self.right < other.left or other.right < self.left
        return not beside and self.bottom < other.top and other.bottom < self.top


def width_of(label: str) -> float:
    return _LETTER * length(label)


class Spot(NamedTuple):
    """Where a name could stand, in shares of the plot, and which of its ends is there."""

    across: float
    up: float
    anchor: str

    def box(self, label: str, line: float) -> Box:
        width = width_of(label) + _GAP * (self.anchor != "middle")
        left = self.across - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        return Box(left, left + width, self.up + 0.012, self.up + 1.2 * line)


class Track:
    """A line, in shares of the plot."""

    def __init__(self, line: Line, x: Scale, y: Scale) -> None:
        self.line, self._x, self._y = line, x, y
        self._across, self._heights = zip(*line.points, strict=True)
        peak = self._heights.index(max(self._heights))
        self.peak_across, self.peak_up = x(self._across[peak]), y(self._heights[peak])

    def _after(self, across: float) -> int:
        return bisect(self._across, across, 1, len(self._across) - 1, key=self._x)

    def height(self, across: float) -> float:
        points, x, i = self.line.points, self._x, self._after(across)
        (x0, y0), (x1, y1) = points[i - 1], points[min(i, len(points) - 1)]
        along = (across - x(x0)) / (x(x1) - x(x0) or 1)
        return self._y(y0 + min(max(along, 0), 1) * (y1 - y0))

    def reach(self, box: Box) -> tuple[float, float]:
        """Its least and greatest height between the sides of a box."""
        if self._x(self._across[-1]) < box.left or box.right < self._x(self._across[0]):
            return -1, -1
        if self._across[0] == self._across[-1]:
            return self._y(min(self._heights)), self.peak_up
        heights = [self.height(box.left), self.height(box.right)]
        if between := self._heights[self._after(box.left) : self._after(box.right)]:
            heights += [self._y(min(between)), self._y(max(between))]
        return min(heights), max(heights)

    def spots(self, line: float) -> Iterator[Spot]:
        """The likeliest first: on the peak, then down its flanks, then anywhere along it."""
        x, y, top = self._x, self._y, min(self.peak_up, 1)
        for lift in (0, 0.6 * line):  # the second clears a handle
            yield from (Spot(self.peak_across, top + lift, x) for x in ("middle", "start", "end"))
        for share in (0.7, 0.5, 0.3, 0.85, 0.15):
            least = y.low + share * top * (y.high - y.low)
            if above := [(a, b) for a, b in self.line.points if least <= b <= y.high]:
                yield Spot(x(above[-1][0]), y(above[-1][1]), "start")
                yield Spot(x(above[0][0]), y(above[0][1]), "end")
        for across in (0.99, 0.01, 0.75, 0.25):
            if (up := min(self.height(across), 1)) > min(top / 10, 0.2):
                for lift in (0, line, -1.4 * line):
                    yield Spot(across, up + lift, "end" if across > 0.5 else "start")


def place_labels(
    marks: Sequence[Mark], x: Scale, y: Scale, line: float, handles: Sequence[Handle]
) -> tuple[str, list[Mark]]:
    """The names that have a clear place, and the marks whose names must go in a key.

    `line` is the height of a line of text, as a share of the plot's.
    """
    tracks = [Track(mark, x, y) for mark in marks if isinstance(mark, Line)]
    left_over = [mark for mark in marks if mark.label and not isinstance(mark, Line)]
    taken = [
        Box(x(h.value) - _HANDLE, x(h.value) + _HANDLE, h.up - line / 2, h.up + line / 2)
        for h in handles
    ]
    names = []
    # The posterior chooses first.
    for track in sorted(tracks, key=lambda track: track.line.role != "posterior"):
        label, role = track.line.label, track.line.role
        if label and not track.line.in_key and (spot := _clear_spot(track, tracks, taken, line)):
            taken.append(spot.box(label, line))
            style = f'dx="{_SHIFTS[spot.anchor]}" dy="-7" text-anchor="{spot.anchor}" '
            style += f'font-weight="600" {Motion(f"name {role}")}'
            names.append(text(label, spot.across, spot.up, style, role))
        elif label:
            left_over.append(track.line)
    return "".join(names), left_over


def _clear_spot(track: Track, tracks: list[Track], taken: list[Box], line: float) -> Spot | None:
    for spot in track.spots(line):
        box = spot.box(track.line.label, line)
        is_inside = box.left >= -0.01 and box.right <= 1.03 and 0 <= spot.up <= 0.97
        if is_inside and not any(map(box.overlaps, taken)):
            if not any(_spoils(other, box) for other in tracks):
                return spot
    return None


def _spoils(track: Track, box: Box) -> bool:
    """Whether it crosses a name. Under the posterior, too, a name would seem to be its own."""
    least, most = track.reach(box)
    return most > box.bottom and (least < box.top or track.line.role == "posterior")
