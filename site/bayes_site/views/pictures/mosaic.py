"""A joint table as areas, beside one of its rows or columns stretched into a conditional."""

from typing import Any

from markupsafe import Markup

from bayes_site.course.joint import JointTable
from bayes_site.text.language import _
from bayes_site.text.notation import fraction, number
from bayes_site.views.charts.marks import Motion
from bayes_site.views.pictures.canvas import Box, Canvas

_WHOLE, _PART = Box(0.13, 0.6, 24, 290), Box(0.64, 1, 24, 290)
_LINE = 17  # pixels for a line of text


def mosaic(model: JointTable, by_row: bool) -> Markup:
    """Each x is a row, as high as its probability, and is parted among the values of y."""
    canvas, joint = Canvas(294), model.joint
    known = model.is_x(model.x) if by_row else model.is_y(model.y)
    canvas.heading(
        [_("Everything: area is probability"), _("Everything")],
        _WHOLE._replace(top=0, bottom=22),
        "prior",
    )
    canvas.heading([_("If {known}", known=known)], _PART._replace(top=0, bottom=22), "posterior")
    for x, row in zip(model.xs, _WHOLE.rows([float(joint.x[x]) for x in model.xs]), strict=True):
        if row.height > _LINE - 4:
            label = row._replace(left=0, right=_WHOLE.left - 0.01)
            canvas.write(
                [model.is_x(x), str(x)], label, "third", Motion(f"x {x}"), "end", may_cut=True
            )
        shares = [float(joint.get((x, y), 0) / (joint.x[x] or 1)) for y in model.ys]
        for y, box in zip(model.ys, row.columns(shares), strict=True):
            if p := joint.get((x, y), 0):
                is_chosen = x == model.x if by_row else y == model.y
                role, motion = "likelihood" if is_chosen else "prior", Motion(f"cell {x} {y}")
                _cell(canvas, model, (x, y), box, role, motion, [model.is_y(y), str(y)], p)
    if not (model.row if by_row else model.column).value:
        canvas.write([_("impossible")], _PART, "third")
        return canvas.figure(_("A marginal is 0, and nothing is conditional on the impossible."))
    belief = joint.given(x=model.x) if by_row else joint.given(y=model.y)
    values = [v for v in (model.ys if by_row else model.xs) if belief.get(v, 0)]
    boxes = (_PART.columns if by_row else _PART.rows)([float(belief[v]) for v in values])
    sentences = []
    for value, box in zip(values, boxes, strict=True):
        x, y = pair = (model.x, value) if by_row else (value, model.y)
        name = model.is_y(y) if by_row else model.is_x(x)
        motion = Motion(f"if {known} {value}", f"cell {x} {y}", beat=1)
        _cell(canvas, model, pair, box, "posterior", motion, [name, str(value)], belief[value])
        sentences.append(f"{name}: {fraction(belief[value])}.")
    caption = _(
        "What is known rules out all but the orange cells. They are stretched until their areas "
        "add up to 1."
    )
    return canvas.figure(" ".join([_("If {known}", known=known) + ":", *sentences[:12]]), caption)


def _cell(
    canvas: Canvas,
    model: JointTable,
    pair: tuple[Any, Any],
    box: Box,
    role: str,
    motion: Motion,
    names: list[str],
    p: Any,
) -> None:
    x, y = pair
    is_chosen = pair == (model.x, model.y)
    strength = (0.1 if role == "prior" else 0.2) + (
        0.16 if is_chosen else model.ys.index(y) % 2 * 0.07
    )
    edge = f'stroke-width="{3 if is_chosen else 1}"'
    canvas.block(box, role, strength, motion, edge, {"x": str(x), "y": str(y)})
    middle = box.top + box.height / 2
    values = [fraction(p).text if model.has_short_fractions else number(p, 2).text]
    box = box._replace(left=box.left + 0.004, right=box.right - 0.004)
    if runs := model.cells.runs.get(pair):
        names = [f"{names[0]} ({runs})", *names]
    words = Motion(motion.name, beat=2 * motion.beat)
    if box.height > 2 * _LINE:
        canvas.write(
            names, box._replace(top=middle - _LINE, bottom=middle), "plain", words, may_cut=True
        )
        canvas.write(
            values, box._replace(top=middle, bottom=middle + _LINE), "plain", words, is_bold=True
        )
    elif box.height > _LINE - 2:
        canvas.write([f"{name}: {values[0]}" for name in names], box, "plain", words)
