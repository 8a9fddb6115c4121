"""What can be drawn. Each role keeps one colour and one line style on every page.

Shapes are drawn in a box that stretches to the chart, and text is placed by percentages, so a
chart fits any width without a script. Colours are attributes so that a saved chart keeps them;
the style sheet overrides them in dark mode. Each mark has an identity, by which
`scripts/motion.js` moves it from where it was in the last drawing.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from bayes_site.views.charts.scales import Scale

WIDTH, HEIGHT = 720, 360
INK, FAINT, GRID = "#22262e", "#5b6270", "#e4e1da"

# colour, line width, dashes
STYLES = {
    "prior": ("#1d63a8", 2.5, "8 5"),
    "likelihood": ("#9c5400", 3, "0.1 6"),
    "posterior": ("#9b1f5b", 3, "none"),
    "other": ("#19705a", 2, "10 4 2 4"),
    "second": ("#6b4bb0", 2, "3 4"),
    "third": (FAINT, 2, "14 5"),
    "rest": ("#9a9ea8", 1, "none"),  # what a shaded part leaves out
    "paper": ("#fff", 1, "none"),  # for words on a strong colour
    "missed": ("#b3261e", 3, "none"),
    "plain": (INK, 1.25, "none"),
}
SERIES = ["posterior", "other", "second", "third", "plain"]  # for several curves of one kind

Points = Sequence[tuple[float, float]]


class Motion(NamedTuple):
    """A mark's identity, and how it comes in if the last drawing did not have it."""

    name: str = ""
    source: str = ""  # the mark from whose place it starts
    entrance: str = ""  # or one of those in motion.js
    beat: int = 0  # how long it waits for its turn

    def __str__(self) -> str:
        if not any(self[1:]):
            return f'data-mark="{escape(self.name)}"'
        pairs = zip(("mark", "from", "enter", "beat"), self, strict=True)
        return " ".join(f'data-{key}="{escape(str(value))}"' for key, value in pairs if value)


def stroke(role: str, width: float | None = None, solid: bool = False) -> str:
    colour, usual, dashes = STYLES[role]
    dashes = f"0.1 {2 * width}" if role == "likelihood" and width else dashes
    return (
        f'stroke="{colour}" stroke-width="{width or usual}" '
        f'stroke-dasharray="{"none" if solid else dashes}" vector-effect="non-scaling-stroke"'
    )


def bar_fill(role: str) -> str:
    return f'fill="{STYLES[role][0]}" fill-opacity="{0.85 if role == "posterior" else 0.14}"'


def text(content: str, x: float, y: float, attributes: str, role: str = "") -> str:
    """Text at shares of the plot's width and height."""
    colour = STYLES[role][0] if role else FAINT
    return (
        f'<text class="{role or "faint"}" x="{100 * x:.2f}%" y="{100 - 100 * y:.2f}%" '
        f'fill="{colour}" {attributes}>{escape(content)}</text>'
    )


@dataclass(frozen=True)
class Mark:
    points: Points
    role: str
    label: str = ""
    motion: Motion | None = field(default=None, kw_only=True)  # by default, its kind and role

    def shape(self, x: Scale, y: Scale) -> str:
        raise NotImplementedError

    def places(self, x: Scale, y: Scale) -> list[str]:
        """Each point as "across down". Those far above the chart stop out of sight."""
        if type(x) is not Scale:
            return [f"{WIDTH * x(a):.1f} {HEIGHT - HEIGHT * y(b):.1f}" for a, b in self.points]
        left, across = x.low, WIDTH / (x.high - x.low)
        top, down = y.high, HEIGHT / (y.high - y.low)
        ceiling = top + 20 * (top - y.low)
        return [
            f"{(a - left) * across:.1f} {(top - (b if b < ceiling else ceiling)) * down:.1f}"
            for a, b in self.points
        ]

    def path(self, kind: str, outline: str, paint: str) -> str:
        if not self.points:
            return ""
        motion = self.motion or Motion(f"{kind} {self.role}")
        return f'<path class="{kind} {self.role}" d="{outline}" {paint} {motion}/>'


@dataclass(frozen=True)
class Line(Mark):
    width: float | None = None
    solid: bool = False  # dashes would hide a jagged line
    in_key: bool = False  # its name would be in the way of marks that move

    def shape(self, x: Scale, y: Scale) -> str:
        paint = stroke(self.role, self.width, self.solid)
        return self.path("line", "M" + "L".join(self.places(x, y)), paint)


class Area(Mark):
    """A filled polygon."""

    def shape(self, x: Scale, y: Scale) -> str:
        paint = f'fill="{STYLES[self.role][0]}" fill-opacity=".18"'
        return self.path("area", "M" + "L".join(self.places(x, y)) + "Z", paint)


@dataclass(frozen=True)
class Shade(Mark):
    """A region, as the two ends of its stretch in each of so many rows."""

    rows: int = 1

    def shape(self, x: Scale, y: Scale) -> str:
        places, height = self.places(x, y), HEIGHT / self.rows
        outline = "".join(
            f"M{start}H{stop.split()[0]}v{height:g}H{start.split()[0]}Z"
            for start, stop in zip(places[::2], places[1::2], strict=True)
        )
        paint = f'fill="{STYLES[self.role][0]}" fill-opacity=".11"'
        return self.path("area", outline, paint)


class Stems(Mark):
    def shape(self, x: Scale, y: Scale) -> str:
        outline = "".join(f"M{place}V{HEIGHT}" for place in self.places(x, y))
        many = len(self.points) > 80
        stems = self.path("stems", outline, stroke(self.role, 1 if many else 2, solid=many))
        size = 9 if len(self.points) < 25 else 5
        return stems if many else stems + Dots(self.points, self.role, size=size).shape(x, y)


@dataclass(frozen=True)
class Whiskers(Mark):
    """A line between each pair of points."""

    width: float = 3
    kind: str = "line"

    def shape(self, x: Scale, y: Scale) -> str:
        places = self.places(x, y)
        outline = "".join(map("M{}L{}".format, places[::2], places[1::2]))
        return self.path(self.kind, outline, stroke(self.role, self.width, solid=True))


class Arrow(Mark):
    """A line with a head, which stops short of a dot at its last point."""

    def shape(self, x: Scale, y: Scale) -> str:
        places = self.places(x, y)
        (x0, y0), (x1, y1) = (map(float, place.split()) for place in places[-2:])
        back, gap = math.atan2(y0 - y1, x0 - x1), min(math.dist((x0, y0), (x1, y1)) / 4, 7)
        x1, y1 = x1 + gap * math.cos(back), y1 + gap * math.sin(back)
        places[-1] = f"{x1:.1f} {y1:.1f}"
        left, right = (
            f"{x1 + 13 * math.cos(back + turn):.1f} {y1 + 13 * math.sin(back + turn):.1f}"
            for turn in (-0.5, 0.5)
        )
        outline = "M" + "L".join([*places, left, places[-1], right])
        return self.path("arrow", outline, stroke(self.role, 2.5, solid=True))


@dataclass(frozen=True)
class Dots(Mark):
    size: float = 9

    def shape(self, x: Scale, y: Scale) -> str:
        outline = "".join(f"M{place}h0.01" for place in self.places(x, y))
        return self.path("dots", outline, stroke(self.role, self.size, solid=True))


@dataclass(frozen=True)
class Bars(Mark):
    width: float = 1
    values: Sequence[str] = ()  # written above the bars

    def shape(self, x: Scale, y: Scale) -> str:
        width = WIDTH * self.width / (x.high - x.low)
        outline = "".join(
            f"M{WIDTH * x(a) - width / 2:.1f} {HEIGHT}V{HEIGHT - HEIGHT * y(b):.1f}"
            f"h{width:.1f}V{HEIGHT}"
            for a, b in self.points
        )
        edge = stroke(self.role, 1.5, len(self.points) > 20)
        return self.path("bars", outline, f"{bar_fill(self.role)} {edge}")
