"""Fields that are small tables of boxes, with rows to add and remove."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from htpy import Node, div, fieldset, input, legend, span

from bayes_py import BayesError, Discrete
from bayes_py.errors import shorten
from bayes_py.work import T
from bayes_site.fields.base import Field, Inputs, Texts
from bayes_site.fields.cells import in_cell
from bayes_site.fields.simple import PLAIN, bounded
from bayes_site.fields.weights import Weights, read_weights
from bayes_site.language import N_, _, digits
from bayes_site.notation import typed
from bayes_site.widgets import act_button, buttons

Grid = list[list[str]]
MAX_ROWS, MAX_COLUMNS = 200, 22


@dataclass(frozen=True, eq=False)
class Sheet(Field[T]):
    """Subclasses say how the boxes are stored, named and read."""

    def grid(self, texts: Texts) -> Grid:
        raise NotImplementedError

    def store(self, grid: Grid) -> Texts:
        raise NotImplementedError

    def parse(self, grid: Grid) -> T:
        raise NotImplementedError

    def read(self, texts: Texts) -> T:
        if self._too_large(grid := self.grid(texts)):
            raise BayesError(
                "The table is over the limit of {rows} rows and {columns} columns.",
                rows=MAX_ROWS,
                columns=MAX_COLUMNS,
            )
        return self.parse(grid)

    def _too_large(self, grid: Grid) -> bool:
        return len(grid) > MAX_ROWS or len(grid[0]) > MAX_COLUMNS

    def box(self, inputs: Inputs, name: str, text: str, cell: tuple[int, int], label: str) -> Node:
        refused = getattr(inputs.errors.get(self), "cell", cell) == cell
        # Names are shown whole, within reason; a Japanese letter takes two places.
        width = min(sum(1 + (letter > "\u2e80") for letter in text[:30]), 24)
        style = f"width:{width * 0.9 + 2:.0f}ch" if width > 5 else None
        return input(
            PLAIN,
            self.state(inputs, refused),
            id=f"{self.key}-{cell[0] + 1}-{cell[1]}",
            name=name,
            value=text,
            aria_label=label,
            style=style,
        )

    def frame(self, inputs: Inputs, columns: int, cells: Node, *actions: Node) -> Node:
        return fieldset(".sheet", data_keys=" ".join(self.defaults))[
            legend[_(self.label)],
            div(".scroll")[div(".cells", style=f"--columns:{columns}")[cells]],
            self.message(inputs),
            buttons(*actions),
        ]


def _remove(action: str, label: str, allowed: bool) -> Node:
    return act_button(
        "×", action, aria_label=label, title=label, class_="remove", disabled=not allowed
    )


@dataclass(frozen=True, eq=False)
class Coins(Sheet[Discrete]):
    """Each kind of coin, as the lists `thetas` and `weights`."""

    weights: str = ""

    @property
    def defaults(self) -> Texts:
        return {self.key: self.default, "weights": self.weights}

    def grid(self, texts: Texts) -> Grid:
        columns = (cells_of(texts[key][:20_000]) for key in self.defaults)
        return [list(row) for row in zip_longest(*columns, fillvalue="")] or [["", ""]]

    def store(self, grid: Grid) -> Texts:
        return {key: _joined([row[i] for row in grid]) for i, key in enumerate(self.defaults)}

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        return {name: _joined(values)}

    def parse(self, grid: Grid) -> Discrete:
        thetas = []
        for row, (text, _weight) in enumerate(grid):
            with in_cell(row, 0):
                thetas.append(bounded(text, 0, 1, percent=True))
        kinds: dict[float, float] = {}
        for theta, weight in zip(thetas, self.amounts(grid).values.values(), strict=True):
            kinds[theta] = kinds.get(theta, 0) + weight  # two rows with one θ are one kind of coin
        return Discrete(kinds)

    def amounts(self, grid: Grid) -> Weights:
        return read_weights({(i, 1): row[1] for i, row in enumerate(grid)})

    def adding(self, texts: Texts, theta: float, weight: float = 1) -> Texts:
        new = [typed(x).replace(".", digits(".")) for x in (theta, weight)]
        return self.store([*self.grid(texts), new])

    def act(self, action: str, inputs: Inputs) -> Texts:
        if action == "add":
            known = inputs.values.get(self, ())
            fresh = (t for t in (0.2, 0.8, 0.3, 0.7, 0.1, 0.4, 0.6, 0.9) if t not in known)
            return self.adding(inputs.texts, next(fresh, 0.5))
        return self.store(
            [row for i, row in enumerate(self.grid(inputs.texts)) if i != int(action)]
        )

    def draw(self, inputs: Inputs) -> Node:
        grid = self.grid(inputs.texts)[: MAX_ROWS + 1]
        rows = [
            [
                self.box(inputs, self.key, theta, (i, 0), _("Chance of heads, row {n}", n=i + 1)),
                self.box(inputs, "weights", weight, (i, 1), _("How many, row {n}", n=i + 1)),
                _remove(str(i), _("Remove row {n}", n=i + 1), len(grid) > 1),
            ]
            for i, (theta, weight) in enumerate(grid)
        ]
        head = span[_("Chance of heads, θ")], span[_("How many")], span
        return self.frame(inputs, 2, [head, rows], act_button(_("Add a coin"), "add"))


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


@dataclass(frozen=True, eq=False)
class Table(Sheet[T]):
    """Named rows and columns, stored as CSV. The first `fixed` columns have set names."""

    reader: Callable[[list[str], Grid], T] | None = None
    fixed: Sequence[str] = ("",)
    add_row: str = N_("Add a row")
    add_column: str = N_("Add a column")

    def grid(self, texts: Texts) -> Grid:
        lines = texts[self.key][:100_000].splitlines()[: MAX_ROWS + 1]
        rows = [next(csv.reader([line]))[: MAX_COLUMNS + 1] for line in lines]
        rows += [[]] * (2 - len(rows))
        width = max(len(self.fixed) + bool(self.add_column), *map(len, rows))
        return [row + [""] * (width - len(row)) for row in rows]

    def store(self, grid: Grid) -> Texts:
        return {self.key: as_csv(grid)}

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        width = len(self.grid(texts)[0])
        cells = [""] * len(self.fixed) + [" ".join(value.splitlines()) for value in values]
        return self.store([cells[i : i + width] for i in range(0, len(cells), width)])

    def parse(self, grid: Grid) -> T:
        assert self.reader
        names = [name.strip() for name in grid[0][len(self.fixed) :]]
        rows = [[row[0].strip(), *row[1:]] for row in grid[1:]]
        for i, row in enumerate(rows):
            with in_cell(i, 0):
                check_name(row[0], [other[0] for other in rows[:i]])
        return self.reader(names, rows)

    def act(self, action: str, inputs: Inputs) -> Texts:
        grid = self.grid(inputs.texts)
        verb, _space, place = action.partition(" ")
        if verb == "row" and place:
            del grid[int(place)]
        elif verb == "row":
            grid.append([f"#{len(grid)}", "0"] + ["1"] * (len(grid[0]) - 2))
        elif place:
            grid = [row[: int(place)] + row[int(place) + 1 :] for row in grid]
        else:
            name = f"#{len(grid[0]) - len(self.fixed) + 1}"
            grid = [[*row, "1" if i else name] for i, row in enumerate(grid)]
        return self.store(grid)

    def draw(self, inputs: Inputs) -> Node:
        grid, fixed = self.grid(inputs.texts), len(self.fixed)
        width = len(grid[0])
        titles = [_(name) for name in self.fixed] + grid[0][fixed:]
        cells: list[Node] = [span[title] for title in titles[:fixed]]
        for j in range(fixed, width):
            label = _("Name of column {n}", n=j - fixed + 1)
            cells.append(self.box(inputs, self.key, grid[0][j], (-1, j), label))
        cells.append(span)
        for i, row in enumerate(grid[1:]):
            for j, text in enumerate(row):
                label = _("{column}, row {n}", column=titles[j] or _("Name"), n=i + 1)
                cells.append(self.box(inputs, self.key, text, (i, j), label))
            cells.append(_remove(f"row {i + 1}", _("Remove row {n}", n=i + 1), len(grid) > 2))
        if width > fixed + 1:
            cells += [span] * fixed
            for j in range(fixed, width):
                cells.append(_remove(f"column {j}", _("Remove column {n}", n=j - fixed + 1), True))
        add_column = self.add_column and act_button(_(self.add_column), "column")
        return self.frame(inputs, width, cells, act_button(_(self.add_row), "row"), add_column)


def as_csv(grid: Grid) -> str:
    csv.writer(target := io.StringIO(), lineterminator="\n").writerows(grid)
    return target.getvalue().removesuffix("\n")


def check_name(name: str, earlier: list[str]) -> None:
    if not name:
        raise BayesError("Enter a name.")
    if name in earlier:
        raise BayesError("“{name}” is there twice. Give each its own name.", name=shorten(name))
