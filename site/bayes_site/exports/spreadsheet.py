"""A table from the page as CSV. A user's text stays text."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from bayes_site.text.language import digits


class Cell(NamedTuple):
    text: str
    numbers: Sequence[tuple[str, str]] = ()  # each as it is shown, and unrounded


Rows = Sequence[Sequence[Cell]]


def to_csv(rows: Rows) -> str:
    """To 14 figures, in the dialect that this language's spreadsheets read.

    Each number gets a cell of its own, so an interval takes two columns.
    """
    point = digits(".")

    def spread(cell: Cell) -> list[str]:
        values = [_tidy(x).replace(".", point) if x else _inert(text) for text, x in cell.numbers]
        return values or [_inert(cell.text)]

    head, *body = ([spread(cell) for cell in row] for row in rows)
    widths = [max(len(row[j]) for row in [head, *body]) for j in range(len(head))]
    for names, width in zip(head, widths, strict=True):
        if width > 1:
            names[:] = [f"{names[0]} ({k + 1})" for k in range(width)]
    target = io.StringIO()
    csv.writer(target, delimiter=";" if point == "," else ",", lineterminator="\n").writerows(
        [x for cell, n in zip(row, widths, strict=True) for x in cell + [""] * (n - len(cell))]
        for row in [head, *body]
    )
    return target.getvalue()


def _tidy(value: str) -> str:
    """Without the last digits, which are rounding noise. Values beyond a float stay as they are."""
    return (
        f"{float(value):.14g}" if 1e-300 < abs(float(value)) < 1e300 else value.removesuffix(".0")
    )


def _inert(text: str) -> str:
    """Text that no spreadsheet runs as a formula, whichever delimiter it splits on."""
    return re.sub(r"""(^|[,;\t\n\r])(?=[\s"]*[=+\-@＝＋－＠])""", r"\1'", text)
