"""An update as areas: width is prior, height is likelihood, and what is left stretches to one."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bayes_py.beliefs.table import Row, Table
from bayes_site.text.language import _
from bayes_site.text.notation import chance
from bayes_site.views.charts.bars import brief_chance
from bayes_site.views.charts.marks import STYLES, Motion
from bayes_site.views.pictures.canvas import Box, Canvas

HEIGHT = 312
_LINE = 17  # pixels for a line of text
_LOW = 0.2  # if every likelihood is below this, they are magnified


class Stage(NamedTuple):
    """Which update this is. A belief keeps its identity, so a posterior turns into a prior."""

    before: int  # the observations behind the prior
    after: int
    prior: Sequence[str]  # the headings, each in several lengths
    likelihood: Sequence[str]
    lost: Sequence[str]  # what the rest of a column stands for


def draw_areas(
    canvas: Canvas, top: float, table: Table, names: Sequence[Sequence[str]], stage: Stage
) -> str:
    """Each hypothesis has its name in several lengths. Gives a description."""
    rows, turn = table.log_rows, f"{stage.before}-{stage.after}"
    strip = Box(0, 1, top + 20, top + 58)
    square = Box(0, 1, top + 84, top + 214)
    result = Box(0, 1, top + 250, top + 290)
    priors = [math.exp(row.prior) for row in rows]
    canvas.heading(stage.prior, Box(0, 1, top, strip.top), "prior")
    for i, box in enumerate(strip.columns(priors)):
        _belief(canvas, box, "prior", names[i], rows[i].prior, Motion(f"{stage.before} {i}"))
    if stage.before == stage.after:
        return _describe(rows, names)

    tallest = max(row.likelihood for row in rows if row.prior > -math.inf)
    unit = tallest - math.log(0.9) if tallest < math.log(_LOW) else 0
    titles = (
        [_("{title} (magnified)", title=x) for x in stage.likelihood] if unit else stage.likelihood
    )
    canvas.heading(titles, Box(0, 1, strip.bottom + 4, square.top), "likelihood")
    ends = result.columns([math.exp(row.posterior) for row in rows])
    for i, (row, column, end) in enumerate(zip(rows, square.columns(priors), ends, strict=True)):
        share = math.exp(min(row.likelihood - unit, 0))
        lost, kept = column.rows([1 - share, share])
        _column(canvas, lost, kept, row, f"{turn} {i}", f"{stage.before} {i}")
        if lost.height > 3 * _LINE:
            canvas.write(stage.lost, lost, "third", Motion(f"lost {turn} {i}", beat=3))
        corners = [
            (kept.left, kept.bottom),
            (kept.right, kept.bottom),
            (end.right, end.top),
            (end.left, end.top),
        ]
        ribbon = canvas.through(corners) + "Z"
        paint = f'fill="{STYLES["posterior"][0]}" fill-opacity="{0.07 if i % 2 else 0.16}"'
        canvas.outline("area", "posterior", ribbon, paint, Motion(f"{turn} {i}", beat=3))
        motion = Motion(f"{stage.after} {i}", f"kept {turn} {i}", beat=3)
        _belief(canvas, end, "posterior", names[i], row.posterior, motion)
    titles = [_("Posterior: what is left, stretched to add up to 1"), _("Posterior: what is left")]
    canvas.heading(titles, Box(0, 1, result.bottom, top + HEIGHT), "posterior")
    return _describe(rows, names)


def _belief(
    canvas: Canvas, box: Box, role: str, names: Sequence[str], log_p: float, motion: Motion
) -> None:
    canvas.block(box, role, 0.16 if role == "prior" else 0.24, motion, 'stroke-width="1.5"')
    upper, lower = box._replace(top=box.top + 2, bottom=box.bottom - 2).rows([0.5, 0.5])
    beat = motion.beat and motion.beat + 1
    canvas.write(names, upper, "plain", Motion(f"name {motion.name}", beat=beat))
    words, value = brief_chance(log_p), Motion(f"value {motion.name}", beat=beat)
    canvas.write([words, words.replace("0.", ".")], lower, "plain", value, is_bold=True)


def _column(canvas: Canvas, lost: Box, kept: Box, row: Row, name: str, prior: str) -> None:
    canvas.block(lost, "rest", 0.04, Motion(f"lost {name}", beat=1), 'stroke-dasharray="3 3"')
    # This copy is seen only while it falls.
    canvas.block(lost, "prior", 0.2, Motion(f"fall {name}", entrance="fall", beat=1), 'opacity="0"')
    canvas.block(
        kept, "likelihood", 0.28, Motion(f"kept {name}", prior, beat=1), 'stroke-width="1.5"'
    )
    width, fit, both = (chance(x, 2).text for x in (row.prior, row.likelihood, row.product))
    words = kept if kept.height > _LINE else kept._replace(top=kept.top - _LINE, bottom=kept.top)
    sums = [f"{width} × {fit} = {both}", f"× {fit}", fit]
    canvas.write(sums, words, "plain", Motion(f"sum {name}", beat=2))


def _describe(rows: Sequence[Row], names: Sequence[Sequence[str]]) -> str:
    return " ".join(
        _(
            "{name}: prior {prior}, likelihood {likelihood}, posterior {posterior}.",
            name=name[0],
            prior=chance(row.prior, 3),
            likelihood=chance(row.likelihood, 3),
            posterior=chance(row.posterior, 3),
        )
        for row, name in zip(rows[:12], names, strict=False)
    )
