"""What pictures are drawn with. Across is a share of the width, and down is in pixels."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from itertools import accumulate, pairwise
from typing import NamedTuple

from markupsafe import Markup

from bayes_site.state.field import Texts
from bayes_site.views.charts.fitting import fitted
from bayes_site.views.charts.marks import HEIGHT, STYLES, WIDTH, Motion
from bayes_site.views.charts.svg import figure, stretched


class Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def columns(self, shares: Sequence[float]) -> list["Box"]:
        """Side by side, each with its share of the width."""
        edges = accumulate((share * self.width for share in shares), initial=self.left)
        return [self._replace(left=a, right=b) for a, b in pairwise(edges)]

    def rows(self, shares: Sequence[float]) -> list["Box"]:
        edges = accumulate((share * self.height for share in shares), initial=self.top)
        return [self._replace(top=a, bottom=b) for a, b in pairwise(edges)]


class Canvas:
    def __init__(self, height: int) -> None:
        self.height = height
        self._shapes: list[str] = []
        self._outlines: list[str] = []
        self._texts: list[str] = []

    def _down(self, pixels: float) -> str:
        return f"{100 * pixels / self.height:.2f}%"

    def block(
        self,
        box: Box,
        role: str,
        strength: float,
        motion: Motion,
        style: str = "",
        sets: Texts | None = None,
    ) -> None:
        """A click on it gives the keys in `sets` their texts."""
        colour, click = STYLES[role][0], f' data-set="{escape(json.dumps(sets))}"' if sets else ""
        self._shapes.append(
            f'<rect class="block {role}" x="{100 * box.left:.2f}%" y="{self._down(box.top)}" '
            f'width="{100 * max(box.width, 0):.2f}%" height="{self._down(max(box.height, 0))}" '
            f'fill="{colour}" fill-opacity="{strength:.2f}" stroke="{colour}" '
            f"{style} {motion}{click}/>"
        )

    def disc(
        self,
        across: float,
        down: float,
        radius: float,
        role: str,
        strength: float,
        motion: Motion,
        style: str = 'stroke-width="1.5"',
    ) -> None:
        """The radius is in ems, so that it grows with the text."""
        colour = STYLES[role][0]
        self._shapes.append(
            f'<circle class="block {role}" cx="{100 * across:.2f}%" cy="{self._down(down)}" '
            f'r="{radius}em" fill="{colour}" fill-opacity="{strength}" stroke="{colour}" '
            f"{style} {motion}/>"
        )

    def place(self, across: float, down: float) -> str:
        """A point of an outline."""
        return f"{WIDTH * across:.1f} {HEIGHT * down / self.height:.1f}"

    def through(self, points: Iterable[tuple[float, float]]) -> str:
        """An outline of one stroke."""
        return "M" + "L".join(self.place(*point) for point in points)

    def outline(self, kind: str, role: str, path: str, paint: str, motion: Motion) -> None:
        if path:
            self._outlines.append(f'<path class="{kind} {role}" d="{path}" {paint} {motion}/>')

    def write(
        self,
        choices: Sequence[str],
        box: Box,
        role: str = "plain",
        motion: Motion | None = None,
        anchor: str = "middle",
        is_bold: bool = False,
        may_cut: bool = False,
    ) -> None:
        """The first choice that fits the box's width, level with its middle."""
        across = {"start": box.left, "middle": box.left + box.width / 2, "end": box.right}[anchor]
        place = across, 1 - (box.top + box.height / 2) / self.height
        style = f'dy=".35em" text-anchor="{anchor}"' + ' font-weight="600"' * is_bold
        room = box.width * (0.92 if is_bold else 1)
        self._texts.append(fitted(choices, room, place, style, role, motion, may_cut))

    def heading(
        self, choices: Sequence[str], box: Box, role: str, motion: Motion | None = None
    ) -> None:
        self.write(choices, box, role, motion, "start", is_bold=True, may_cut=True)

    def figure(self, description: str, caption: str = "", above: str = "") -> Markup:
        outlines = stretched("".join(self._outlines)) if self._outlines else ""
        drawing = "".join([outlines, *self._shapes, *self._texts])
        return figure(drawing, description, caption, "picture", above, height=self.height)
