"""The coins in their box, the one that was drawn, and what its flips do to the belief."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction

from markupsafe import Markup

from bayes_py import Discrete, Flips
from bayes_site.text import names
from bayes_site.text.language import _, ngettext
from bayes_site.text.names import renamable
from bayes_site.text.notation import face_name, flips_in_words, given, number
from bayes_site.views.charts.marks import Motion, stroke
from bayes_site.views.pictures import areas
from bayes_site.views.pictures.areas import Stage, draw_areas
from bayes_site.views.pictures.canvas import Box, Canvas

_BOX = Box(0, 0.72, 20, 78)
_HAND = Box(0.8, 1, 0, 78)
_IN_A_ROW, _MOST_SINGLE = 6, 30


def coin_box(
    amounts: Mapping[Fraction, Fraction], prior: Discrete, flips: Flips, has_order: bool
) -> Markup:
    """A short run shows the update by its last flip, and anything else by all the flips at once."""
    canvas = Canvas(86 + areas.HEIGHT)
    is_single = has_order and 0 < flips.n <= _MOST_SINGLE
    earlier = flips.n - 1 if is_single else 0
    last = flips.part(earlier, flips.n) if is_single else flips
    before = prior.update(flips.part(0, earlier)) if earlier else prior
    _draw_box(canvas, amounts)
    _draw_hand(canvas, last, flips.n)
    description = _draw_update(canvas, 86, before, last, earlier)
    if not flips.n:
        invitation = _(
            "Press {first} or {second}, and watch the belief change.",
            first=face_name(True),
            second=face_name(False),
        )
        canvas.write([invitation, _("No data yet")], Box(0, 1, 170, 250), "third")
    caption = _("Each area is a prior times a likelihood.")
    if earlier:
        caption = _("This is the last update alone. The table below has all the data at once.")
    return canvas.figure(description, caption)


def one_update(before: Discrete, flips: Flips, earlier: int) -> Markup:
    canvas = Canvas(areas.HEIGHT)
    return canvas.figure(_draw_update(canvas, 0, before, flips, earlier))


def _draw_update(canvas: Canvas, top: float, before: Discrete, flips: Flips, earlier: int) -> str:
    seen = (
        _("“{text}”", text=face_name(bool(flips.heads))) if flips.n == 1 else flips_in_words(flips)
    )
    priors = [
        _(renamable("Prior: each coin’s share of the box", "Prior: each θ’s share")),
        _("Prior"),
    ]
    if earlier:
        priors = [
            _("Prior: the last posterior, after {n}", n=_observations(earlier)),
            _("Prior: the last posterior"),
        ]
    likelihoods = [
        _(
            renamable(
                "Likelihood: each coin’s chance of {seen}", "Likelihood: each θ’s chance of {seen}"
            ),
            seen=seen,
        ),
        _("Chance of {seen}", seen=seen),
        _("Likelihood"),
    ]
    other = face_name(not flips.heads) if flips.n == 1 else _("Other results")
    lost = [_("{other}: did not happen", other=other), f"✗ {other}", "✗"]
    thetas = [given(theta).text for theta in before]
    titles = [
        [f"{names.symbol('θ')} = {theta}", f"{names.symbol('θ')}={theta}"] for theta in thetas
    ]
    stage = Stage(earlier, earlier + flips.n, priors, likelihoods, lost)
    return draw_areas(canvas, top, before.table(flips), titles, stage)


def _observations(n: int) -> str:
    if names.current().outcome2:
        return ngettext("{n} value", "{n} values", n)
    return ngettext("{n} flip", "{n} flips", n)


def _coins(amounts: Mapping[Fraction, Fraction]) -> Sequence[tuple[str, str]]:
    """Each one's chance, and how many it stands for. A few are each drawn by themselves."""
    if sum(amounts.values()) <= 2 * _IN_A_ROW and all(n.denominator == 1 for n in amounts.values()):
        return [(number(theta, 2).text, "") for theta, n in amounts.items() for _i in range(int(n))]
    kinds = [(number(theta, 2).text, f"×{number(n, 3)}") for theta, n in amounts.items() if n]
    return kinds if len(kinds) <= _IN_A_ROW else [*kinds[: _IN_A_ROW - 1], ("…", "")]


def _draw_box(canvas: Canvas, amounts: Mapping[Fraction, Fraction]) -> None:
    title = renamable(
        "The box, with each coin’s chance of heads",
        "The possible chances of {outcome}",
        "The possible values of θ",
    )
    short = renamable("Each coin’s chance of heads", "The possible values of θ")
    canvas.heading([_(title), _(short)], _BOX._replace(top=0, bottom=_BOX.top), "third")
    canvas.block(_BOX, "third", 0.08, Motion("box"), 'rx="8" stroke-width="2"')
    coins = _coins(amounts)
    rows = math.ceil(len(coins) / _IN_A_ROW)
    across = math.ceil(len(coins) / rows)
    slots = [x for row in _BOX.rows([1 / rows] * rows) for x in row.columns([1 / across] * across)]
    for i, ((theta, count), slot) in enumerate(zip(coins, slots, strict=False)):
        down, radius = slot.top + slot.height / 2 - 7 * bool(count), 1.3 if rows == 1 else 0.95
        canvas.disc(
            slot.left + slot.width / 2, down, radius, "likelihood", 0.2, Motion(f"coin {i}")
        )
        canvas.write([theta], slot._replace(top=down, bottom=down), "plain", Motion(f"coin {i}"))
        canvas.write([count], slot._replace(top=_BOX.bottom - 19), "third", Motion(f"count {i}"))


def _draw_hand(canvas: Canvas, last: Flips, n: int) -> None:
    level, face = (_BOX.top + _BOX.bottom) / 2, "?"
    if last.n == 1:
        face = face_name(bool(last.heads))
    elif last.n:
        face = f"×{number(n, 3)}"
    tip = [(0.735, level), (0.79, level), (0.775, level - 6), (0.79, level), (0.775, level + 6)]
    arrow = canvas.through(tip)
    canvas.outline("line", "third", arrow, stroke("third", 2, solid=True), Motion("drawn"))
    title = _(renamable("Flip {n}", "No. {n}"), n=n) if last.n == 1 else _("Taken out")
    canvas.write([title], _HAND._replace(bottom=_BOX.top - 2), "third", is_bold=True)
    flipping = Motion(f"flip {n} {face}", entrance="flip")
    canvas.disc(0.9, level, 2.05, "likelihood", 0.35, flipping)
    canvas.write([face], Box(0.81, 0.99, level, level), "plain", flipping, may_cut=True)
