"""The levels of a column, for a name that has one value for each of them."""

from collections.abc import Sequence
from typing import Any

from bayes_py.errors import shorten
from bayes_py.models.folding import cells
from bayes_py.models.tree import ModelError, Node, constant, hinted


def level_name(level: Any) -> str:
    """The same for the number 1 and the text "1", since a file may give either."""
    return level if isinstance(level, str) else f"{level:.15g}"


class Groups:
    def __init__(self, column: str, values: Sequence[Any]) -> None:
        self.column, self.values = column, values
        first: dict[Any, int] = {}
        for row, level in enumerate(values):
            first.setdefault(level, row)
        first.pop(None, None)
        is_numeric = not any(isinstance(level, str) for level in first)
        self.levels = sorted(first) if is_numeric else list(first)
        self.first_rows = [first[level] for level in self.levels]
        self._places = {level_name(level): place for place, level in enumerate(self.levels)}

    def label(self, name: str, place: int) -> str:
        """As a question would write it."""
        level = self.levels[place]
        return f'{name}["{level}"]' if isinstance(level, str) else f"{name}[{level_name(level)}]"

    def members(self, variable: Node) -> Node:
        """A list of the variable's values, level by level."""
        places = constant(tuple(map(float, range(len(self.levels)))))
        return Node("member", [variable, places], self)

    def places(self, key: Node) -> list[int | None]:
        """Of the levels that a key names."""
        if key.args or key.variables:
            raise ModelError("A level or a column belongs here.").at(key.span)
        found = {x: self._places.get(level_name(x)) for x in set(cells(key)) - {None}}
        for level in (level_name(x) for x in cells(key) if x is not None and found[x] is None):
            error = ModelError(
                "“{column}” has no level “{level}”.",
                column=shorten(self.column),
                level=shorten(level),
            )
            raise hinted(error, level, self._places).at(key.span)
        return list(map(found.get, cells(key)))

    def by_level(self, node: Node) -> Node:
        """An expression about rows, as one about levels."""
        for column in (x for x in node.walk() if x.op == "column"):
            pairs = {x for x in zip(self.values, column.value, strict=False) if x[0] is not None}
            is_whole = len(column.value) == len(self.values) and all(
                x[1] is not None for x in pairs
            )
            if len(pairs) != len(self.levels) or not is_whole:
                raise ModelError(
                    "On this line, a list must have one value for all the rows of each level of "
                    "“{column}”.",
                    column=shorten(self.column),
                ).at(column.span or node.span)
        return node.in_rows(self.first_rows)
