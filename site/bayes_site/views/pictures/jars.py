"""Two jars of marbles, and under them a bar of belief for each marble that has been drawn."""

import math

from markupsafe import Markup

from bayes_site.course.jars import MARBLES, PURPLE, Jars
from bayes_site.text.language import _
from bayes_site.text.notation import Shown, as_percentage
from bayes_site.views.charts.handles import Handle, overlay
from bayes_site.views.charts.marks import Motion, stroke
from bayes_site.views.charts.scales import Scale
from bayes_site.views.pictures.canvas import Box, Canvas

_HEIGHT = 430
_BARS = Box(0.1, 1, 158, _HEIGHT)
_AXIS = Scale(-_BARS.left / _BARS.width, 1)  # on which a belief is the end of its bar
_JARS = Box(0.12, 0.42, 22, 126), Box(0.68, 0.98, 22, 126)
_ROLES = "second", "other"
_THICKEST = 52
FRIENDS_FROM = 4  # marbles


def shown(belief: float) -> Shown:
    return as_percentage(math.log(belief))


def jars(model: Jars) -> Markup:
    canvas, names = Canvas(_HEIGHT), (_("Left jar"), _("Right jar"))
    for side, name in enumerate(names):
        _jar(canvas, side, name, model.marbles[-1] if model.marbles else None)
    has_friends = len(model.marbles) >= FRIENDS_FROM
    thickness = min(_BARS.height / len(model.beliefs), _THICKEST)
    for n, belief in enumerate(model.beliefs):
        top = _BARS.top + n * thickness
        _bar(canvas, n, belief, _BARS._replace(top=top, bottom=top + thickness - 4), has_friends)
        if n:
            arrival = Motion(f"drawn {n}", "hand")
            _marble(canvas, 0.055, top + thickness / 2 - 2, model.marbles[n - 1], 1, arrival)
    for i, beliefs in enumerate(model.others if has_friends else ()):
        places = ((_AXIS(x), _BARS.top + (n + 0.5) * thickness - 2) for n, x in enumerate(beliefs))
        path = canvas.through(places)
        canvas.outline("line", "likelihood", path, stroke("likelihood", 3.5), Motion(f"friend {i}"))
        start = _AXIS(beliefs[0])
        beside = Box(
            start - (0.25 if i else 0.125), start - 0.015, _BARS.top, _BARS.top + thickness - 4
        )
        canvas.write([_("A friend")], beside, "likelihood", Motion(f"friend {i}"), "end")
    canvas.disc(0.55, 74, 0, "plain", 0, Motion("hand"))  # where a drawn marble comes from
    titles = [
        _("How much to believe in each jar. Drag your first hunch."),
        _("Your belief. Drag the first bar."),
    ]
    canvas.heading(titles, _BARS._replace(top=134, bottom=_BARS.top), "third")
    first, up = model.beliefs[0], 1 - (_BARS.top + thickness / 2 - 2) / _HEIGHT
    handle = Handle(
        "prior", _("Your first hunch for the left jar"), first, shown(first).text, up, 0, 0.05
    )
    description = _(
        "The left jar has 9 purple marbles and 3 green ones, and the right jar has the opposite. "
        "The belief in the left jar goes: {beliefs}.",
        beliefs=" → ".join(shown(x).text for x in model.beliefs),
    )
    return canvas.figure(description, above=overlay([handle], _AXIS))


def _marble(
    canvas: Canvas, across: float, down: float, is_purple: bool, strength: float, motion: Motion
) -> None:
    """A green one is hollow too, so that it can be told without colour."""
    edge = f'stroke-opacity="{strength}" stroke-width="3"'
    canvas.disc(across, down, 0.62, _ROLES[not is_purple], is_purple * strength, motion, edge)


def _jar(canvas: Canvas, side: int, name: str, last: bool | None) -> None:
    """The marbles that could not have been the last one drawn are faint."""
    box, role = _JARS[side], _ROLES[side]
    canvas.write([name], box._replace(top=0, bottom=18), role, is_bold=True)
    neck, body = (
        box._replace(left=box.left + 0.03, right=box.right - 0.03, bottom=box.top + 8),
        box._replace(top=box.top + 8),
    )
    canvas.block(neck, role, 0.6, Motion(f"lid {side}"), 'rx="3"')
    canvas.block(body, role, 0.08, Motion(f"jar {side}"), 'rx="16" stroke-width="2"')
    for i in range(MARBLES):
        row, column = divmod(i, 4)
        is_purple = i < PURPLE[side]
        across, down = box.left + box.width * (0.17 + 0.22 * column), box.bottom - 20 - 28 * row
        strength = 1 if last in (None, is_purple) else 0.3
        _marble(canvas, across, down, is_purple, strength, Motion(f"marble {side} {i}"))


def _bar(canvas: Canvas, n: int, belief: float, box: Box, has_friends: bool) -> None:
    """Each starts as a copy of the one above it. A friend's line would cross a second number."""
    shares = belief, 1 - belief
    for side, (part, share) in enumerate(zip(box.columns(shares), shares, strict=True)):
        motion = Motion(f"bar {n} {side}", f"bar {n - 1} {side}" if n else "")
        canvas.block(part, _ROLES[side], 0.25, motion, 'stroke-width="1.5"')
        if not (n and side and has_friends):
            inside = part._replace(left=part.left + 0.01, right=part.right - 0.01)
            anchor, label = "end" if side else "start", Motion(motion.name)
            canvas.write([shown(share).text], inside, "plain", label, anchor, is_bold=True)
