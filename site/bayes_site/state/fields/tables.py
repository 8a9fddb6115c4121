"""Fields that are small tables of boxes, with rows to add and remove."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import zip_longest
from typing import Any, NamedTuple

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.work import T
from bayes_site.state.actions import act
from bayes_site.state.field import Field, Texts
from bayes_site.state.fields.cells import in_cell
from bayes_site.state.fields.simple import bounded
from bayes_site.state.fields.weights import read_weights
from bayes_site.state.inputs import Inputs
from bayes_site.text.language import N_, digits
from bayes_site.text.notation import typed

Grid = list[list[str]]
MAX_ROWS, MAX_COLUMNS = 200, 22


def _within_limits(grid: Grid) -> Grid:
    if len(grid) > MAX_ROWS or len(grid[0]) > MAX_COLUMNS:
        raise BayesError(
            "The table is over the limit of {rows} rows and {columns} columns.",
            rows=MAX_ROWS,
            columns=MAX_COLUMNS,
        )
    return grid


class Box(NamedTuple):
    amounts: dict[Fraction, Fraction]  # by chance of heads
    stray_total: float | None


@dataclass(frozen=True, eq=False)
class Coins(Field[Box]):
    """Each kind of coin, as the lists `thetas` and `weights`."""

    weights: str = ""

    @property
    def defaults(self) -> Texts:
        return {self.key: self.default, "weights": self.weights}

    def grid(self, texts: Texts) -> Grid:
        columns = (cells_of(texts[key][:20_000]) for key in self.keys)
        return [list(row) for row in zip_longest(*columns, fillvalue="")] or [["", ""]]

    def holding(self, grid: Grid) -> Texts:
        return {key: _joined([row[i] for row in grid]) for i, key in enumerate(self.keys)}

    def adding(self, texts: Texts, theta: float) -> Texts:
        return self.holding([*self.grid(texts), [typed(theta).replace(".", digits(".")), "1"]])

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        return {name: _joined(values)}

    def read(self, texts: Texts) -> Box:
        grid, thetas = _within_limits(self.grid(texts)), []
        for i, row in enumerate(grid):
            with in_cell(i, 0):
                thetas.append(bounded(row[0], 0, 1, percent=True))
        weights = read_weights({(i, 1): row[1] for i, row in enumerate(grid)})
        amounts: dict[Fraction, Fraction] = {}
        kinds: dict[float, Fraction] = {}  # two rows with one θ are one kind of coin
        for theta, weight in zip(thetas, weights.values.values(), strict=True):
            kind = kinds.setdefault(float(theta), theta)
            amounts[kind] = amounts.get(kind, 0) + weight
        return Box(amounts, weights.stray_total)


@act.register(Coins)
def _add_or_remove_coin(field: Coins, action: str, inputs: Inputs, luck: int) -> Texts:
    """The action is "add", or the row to remove."""
    if action == "add":
        box = inputs.get(field)
        known = list(map(float, box.amounts)) if box else []
        fresh = (t for t in (0.2, 0.8, 0.3, 0.7, 0.1, 0.4, 0.6, 0.9) if t not in known)
        return field.adding(inputs.texts, next(fresh, 0.5))
    grid = field.grid(inputs.texts)
    return field.holding([row for i, row in enumerate(grid) if i != int(action)])


def cells_of(text: str) -> list[str]:
    """A list from a link. Boxes that hold spaces or nothing are each ended by a newline."""
    if "\n" in text:
        return text.removesuffix("\n").split("\n")
    cells = re.split(r"\s*;\s*|,?\s+", text.strip()) if text.strip() else []
    if len(cells) == 1 and (text.count(",") > 1 or ("," in text and "." in text)):
        return text.split(",")
    return cells


def _joined(cells: list[str]) -> str:
    text = " ".join(cells)
    return text if cells_of(text) == cells else "".join(f"{cell}\n" for cell in cells)


@dataclass(frozen=True, eq=False, kw_only=True)
class Table(Field[T]):
    """Named rows and columns, stored as CSV. The first `fixed` columns have set names."""

    reader: Callable[[list[str], Grid], T]  # given the other columns' names, and the rows
    fixed: Sequence[str] = ("",)
    add_row: str = N_("Add a row")
    add_column: str = N_("Add a column")

    def grid(self, texts: Texts) -> Grid:
        lines = texts[self.key][:100_000].splitlines()[: MAX_ROWS + 1]
        rows = [next(csv.reader([line]))[: MAX_COLUMNS + 1] for line in lines]
        rows += [[]] * (2 - len(rows))
        width = max(len(self.fixed) + 1, *map(len, rows))
        return [row + [""] * (width - len(row)) for row in rows]

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        width = len(self.grid(texts)[0])
        cells = [""] * len(self.fixed) + [" ".join(value.splitlines()) for value in values]
        return {name: as_csv([cells[i : i + width] for i in range(0, len(cells), width)])}

    def read(self, texts: Texts) -> T:
        head, *body = _within_limits(self.grid(texts))
        rows = [[row[0].strip(), *row[1:]] for row in body]
        for i, row in enumerate(rows):
            with in_cell(i, 0):
                check_name(row[0], [other[0] for other in rows[:i]])
        return self.reader([name.strip() for name in head[len(self.fixed) :]], rows)


@act.register(Table)
def _add_or_remove_line(field: Table[Any], action: str, inputs: Inputs, luck: int) -> Texts:
    """The action is "row" or "column" to add one, and with its place to remove it."""
    grid = field.grid(inputs.texts)
    match action.split():
        case ["row"]:
            grid.append([f"#{len(grid)}", "0"] + ["1"] * (len(grid[0]) - 2))
        case ["row", place]:
            del grid[int(place)]
        case ["column"]:
            name = f"#{len(grid[0]) - len(field.fixed) + 1}"
            grid = [[*row, "1" if i else name] for i, row in enumerate(grid)]
        case ["column", place]:
            grid = [row[: int(place)] + row[int(place) + 1 :] for row in grid]
    return {field.key: as_csv(grid)}


def as_csv(grid: Grid) -> str:
    csv.writer(target := io.StringIO(), lineterminator="\n").writerows(grid)
    return target.getvalue().removesuffix("\n")


def check_name(name: str, earlier: list[str]) -> None:
    if not name:
        raise BayesError("Enter a name.")
    if name in earlier:
        raise BayesError("“{name}” is there twice. Give each its own name.", name=shorten(name))
