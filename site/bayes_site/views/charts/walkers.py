"""A walker's last move: its proposal, and whether that was accepted."""

from collections.abc import Sequence

from bayes_py.inference.chains import Move
from bayes_site.text.language import _
from bayes_site.views.charts.labels import Track
from bayes_site.views.charts.marks import Arrow, Dots, Line, Mark, Motion, Whiskers, text
from bayes_site.views.charts.scales import Scale

Point = tuple[float, float]


def _role(move: Move) -> str:
    return "other" if move.accepted else "missed"


def walker(
    move: Move, step: int, here: Point, there: Point, tip: Point | None = None
) -> list[Mark]:
    """An arrow to the proposal is drawn first, and then the walker takes it or stays."""
    start, waiting = f"start {step}", Motion("walker", entrance="always", beat=1)
    return [
        Whiskers([here, here], "plain", width=7, kind="dots", motion=Motion(start)),
        Arrow([here, tip or there], _role(move), motion=Motion(f"proposal {step}", start)),
        Dots([there if move.accepted else here], "plain", size=16, motion=waiting),
    ]


def verdict(move: Move, step: int, across: float, up: float) -> str:
    words = f"✓ {_('Accepted')}" if move.accepted else f"✗ {_('Rejected')}"
    style = f'dy="-12" text-anchor="middle" font-weight="700" {Motion(f"verdict {step}", beat=1)}'
    return text(words, min(max(across, 0.12), 0.88), min(max(up, 0), 1), style, _role(move))


def on_a_curve(
    curve: Line, moves: Sequence[Move], step: int, x: Scale, y: Scale
) -> tuple[list[Mark], str]:
    """The first chain's move, with the two heights that it compares, and the other chains' places.

    Gives the marks and the verdict.
    """
    track = Track(curve, x, y)

    def point(value: float) -> Point:
        share = min(max(x(value), -0.015), 1.015)
        height = min(track.height(share), 0.8) if 0 <= share <= 1 else 0
        return x.low + share * (x.high - x.low), height * y.high

    move, *others = moves
    here, there = point(move.current), point(move.proposal)
    marks = [
        Dots([point(m.proposal if m.accepted else m.current) for m in others], "third", size=8),
        Whiskers([here, (here[0], 0)], "plain", width=3, motion=Motion("height here")),
        Whiskers([there, (there[0], 0)], _role(move), width=3, motion=Motion(f"height {step}")),
        Dots([there], _role(move), size=10, motion=Motion(f"proposed {step}")),
        *walker(move, step, here, there, (there[0], here[1])),
    ]
    return marks, verdict(move, step, x((here[0] + there[0]) / 2), 0.85)
