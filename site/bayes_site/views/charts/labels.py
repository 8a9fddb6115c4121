"""Putting each line's name beside it, clear of the other lines and names."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bayes_site.views.charts.marks import Mark, text
from bayes_site.views.charts.scales import Scale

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


class Spot(NamedTuple):
    """Where a name could stand, in shares of the plot, and which of its ends is there."""

    across: float
    up: float
    anchor: str

    def box(self, label: str) -> Box:
        width = width_of(label)
        left = self.across - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        return Box(left, left + width, self.up + 0.01)


class Track:
    """A line, in shares of the plot."""

    def __init__(self, line: Mark, x: Scale, y: Scale) -> None:
        self.line, self._x, self._y = line, x, y
        peak = max(line.points, key=lambda point: point[1])
        self.peak_across, self.peak_up = x(peak[0]), y(peak[1])

    def height(self, across: float) -> float:
        points, x = self.line.points, self._x
        i = bisect(points, across, 1, len(points) - 1, key=lambda point: x(point[0]))
        (x0, y0), (x1, y1) = points[i - 1], points[min(i, len(points) - 1)]
        along = (across - x(x0)) / (x(x1) - x(x0) or 1)
        return self._y(y0 + min(max(along, 0), 1) * (y1 - y0))

    def spoils(self, box: Box) -> bool:
        """Whether it crosses a name. Under the posterior, too, a name would seem to be its own."""
        heights = [self.height(box.left), self.height(box.right)]
        if box.left < self.peak_across < box.right:
            heights.append(self.peak_up)
        crosses = min(heights) < box.bottom + _LINE
        return max(heights) > box.bottom + 0.01 and (crosses or self.line.role == "posterior")

    def spots(self) -> Iterator[Spot]:
        """The likeliest first: on the peak, then down its flanks, then near the plot's sides."""
        x, y, top = self._x, self._y, min(self.peak_up, 1)
        yield from (Spot(self.peak_across, top, anchor) for anchor in ("middle", "start", "end"))
        for share in (0.7, 0.4, 0.15):
            if above := [(a, b) for a, b in self.line.points if share * top <= y(b) <= 1]:
                yield Spot(x(above[-1][0]), y(above[-1][1]), "start")
                yield Spot(x(above[0][0]), y(above[0][1]), "end")
        for across in (0.99, 0.01, 0.75, 0.25):
            for lift in (0, _LINE * 1.1, -_LINE * 1.3):
                up = min(self.height(across), 1) + lift
                yield Spot(across, up, "end" if across > 0.5 else "start")


def place_labels(lines: Sequence[Mark], x: Scale, y: Scale) -> Iterator[str]:
    tracks = [Track(line, x, y) for line in lines]
    taken: list[Box] = []
    # The posterior chooses first.
    for track in sorted(tracks, key=lambda track: track.line.role != "posterior"):
        if label := track.line.label:
            spot = _best_spot(track, tracks, taken)
            taken.append(spot.box(label))
            shift = {"start": 7, "middle": 0, "end": -7}[spot.anchor]
            style = f'dx="{shift}" dy="-7" text-anchor="{spot.anchor}" font-weight="600"'
            yield text(label, spot.across, spot.up, style, track.line.role)


def _best_spot(track: Track, tracks: list[Track], taken: list[Box]) -> Spot:
    costs = {}
    for spot in track.spots():
        box = spot.box(track.line.label)
        if box.left < -0.16 or box.right > 1.02 or not 0 <= spot.up <= 0.97:
            costs[spot] = 100
            continue
        died_away = track.height(spot.across) < min(track.peak_up / 10, 0.2)
        crossings = sum(other.spoils(box) for other in tracks)
        in_margin = box.left < 0
        costs[spot] = 10 * sum(map(box.overlaps, taken)) + 3 * died_away + 2 * crossings + in_margin
        if not costs[spot]:
            break
    return min(costs, key=costs.__getitem__)
