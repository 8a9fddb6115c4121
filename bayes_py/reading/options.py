"""What a user can say about how to read a text, and the error that asks for it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from bayes_py.errors import BayesError
from bayes_py.reading.text import name_key

ALL = "*"  # the column that means every cell
COMMAS = ("decimal", "thousands", "separator")

Column = str | int | None  # a name, or a number from 1. For a role, False says that none has it.


@dataclass(frozen=True)
class Options:
    """None leaves a matter to the reader. Lines are numbered from 1."""

    column: Column = None
    count: Column = None  # of the times that each row happened
    trials: Column = None
    failures: Column = None
    exposure: Column = None
    group: Column = None
    where: Mapping[Any, object] = field(default_factory=dict)
    success: object = None
    missing: object = None  # a code, such as -99, or a list of them
    header: int | None = None  # its line, or whether there is one
    delimiter: str | None = None
    comma: str | None = None
    transpose: bool = False
    skip: Collection[int] = ()
    keep: Collection[int] = ()  # lines that look like totals or notes, but are data

    def __post_init__(self) -> None:
        if self.comma not in (None, *COMMAS):
            raise BayesError("A comma is “decimal”, “thousands” or “separator”.")
        if not isinstance(self.where or {}, Mapping):
            raise BayesError("Give where= as a mapping from a column to its level.")
        if len(self.delimiter or "") > 1 or self.delimiter in ('"', "\n", "\r"):
            raise BayesError("A delimiter is one character, such as a comma or a tab.")

    @property
    def roles(self) -> dict[str, str | int]:
        """The column that has been chosen for each role."""
        names = "column", "count", "trials", "failures", "exposure", "group"
        chosen = {role: getattr(self, role) for role in names}
        return {role: x for role, x in chosen.items() if x is not None and x is not False}

    @cached_property
    def _names(self) -> set[str]:
        return set(map(name_key, [*self.roles.values(), *(self.where or ())]))

    def names(self, cell: str) -> bool:
        """Whether a column is asked for by this name. A small number gives a place instead."""
        is_place = cell == ALL or (cell.isdecimal() and len(cell) < 3)
        return bool(self._names) and not is_place and name_key(cell) in self._names


class Unread(BayesError):
    """Text that was not read. If it has several readings, each of the `offers` picks one."""

    offers: tuple[tuple[str, Any], ...] = ()  # an option, and a value for it
    table: Any = None  # as far as it was made out

    def offering(self, option: str, values: Iterable[object]) -> Self:
        self.offers += tuple((option, value) for value in values)
        return self
