"""The data field: typed, pasted or from a file."""

import json
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote_plus

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.limits import MAX_TEXT
from bayes_py.reading.text import Reading, too_long
from bayes_py.work import T, Work
from bayes_site.state.actions import act
from bayes_site.state.field import Field, Texts
from bayes_site.state.inputs import Inputs

LONG = 100_000  # browsers stall on more text than this in a box, so it is held aside
LINK_ROOM = 4000
_MOST_UNDONE = 5
_UNSHARED = "(not in the link)"


class Unopened(BayesError):
    """A file was given, and its data is not what the field holds."""


@dataclass(frozen=True, eq=False)
class Observations(Field[Reading[T]]):
    hint: str = ""

    def scan(self, text: str, column: str | None, comma: str | None) -> Work[Reading[T]]:
        raise NotImplementedError

    def describe(self, data: T) -> str:
        """Such as "62 values, mean 9.31"."""
        raise NotImplementedError

    def summary(self, data: T) -> str:
        """Short text that reads back as data with the same posterior."""
        raise NotImplementedError

    def spelled(self, data: T) -> str:
        """Plain text that reads back as the same data. It may be cut off past `LINK_ROOM`."""
        return self.summary(data)

    def side(self, name: str) -> str:
        """The key of the column, comma, file or undo. A second data field has its own."""
        return name + self.key.removeprefix("data")

    @property
    def defaults(self) -> Texts:
        return {**self.holding(self.default), self.side("undo"): ""}

    def holding(self, text: str, file: str = "") -> Texts:
        """The keys for new data, which owes nothing to the choices made for the old."""
        sides = {self.side("column"): "", self.side("comma"): "", self.side("file"): file}
        return {self.key: text, **sides}

    def opening(self, name: str, content: bytes) -> Work[Texts]:
        """The keys for a file."""
        if len(content) > MAX_TEXT:
            raise too_long()
        if is_workbook(name):
            from bayes_site.state.workbooks import read_workbook

            sheet, text = yield from read_workbook(content)
            name = f"{name} ({sheet})"
        else:
            from bayes_site.state.files import decode

            text = decode(content)
        if not text.strip():
            raise BayesError("“{name}” is empty.", name=shorten(name))
        return self.holding(text.replace("\r\n", "\n").replace("\r", "\n"), name)

    def read(self, texts: Texts) -> Work[Reading[T]]:
        if texts[self.key] == _UNSHARED:
            raise BayesError("This link does not carry its data. Enter it again.")
        column, comma = (texts[self.side(name)] or None for name in ("column", "comma"))
        return (yield from self.scan(texts[self.key], column, comma))

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        new, old = values[0], texts[name]
        start = min(len(old) // 2, 12)  # a text that starts as before is the same data, amended
        if start and new[:start] == old[:start]:
            return {name: new, self.side("file"): ""}
        return self.holding(new)

    def shared(self, texts: Texts, outcome: Reading[T] | BayesError | None) -> Texts:
        if self._is_shared_as_typed(texts, outcome):
            return {key: texts[key] for key in self.holding("")}
        if not isinstance(outcome, Reading):
            return self.holding(_UNSHARED)
        text = self.spelled(outcome.data)
        return self.holding(text if _fits(text) else self.summary(outcome.data))

    def is_shared_as_summary(self, texts: Texts, reading: Reading[T]) -> bool:
        return not (self._is_shared_as_typed(texts, reading) or _fits(self.spelled(reading.data)))

    def _is_shared_as_typed(self, texts: Texts, outcome: Reading[T] | BayesError | None) -> bool:
        """A table's other columns and a file's titles may be private, so only their values go."""
        is_table = isinstance(outcome, Reading) and outcome.column
        if outcome is None or is_table or texts[self.side("file")]:
            return False
        return _fits(texts[self.key])

    def clearing(self, texts: Texts, **others: str) -> Texts:
        """The keys for no data and these other changes, and what Undo needs to take them back."""
        changes, undo = {**self.holding(""), **others}, self.side("undo")
        before = {key: texts[key] for key in changes}
        if before == changes:
            return changes
        earlier = texts[undo].split("\n")[:_MOST_UNDONE]
        return {**changes, undo: "\n".join([json.dumps(before), *earlier])}

    def can_restore(self, texts: Texts) -> bool:
        return bool(texts[self.side("undo")]) and not texts[self.key].strip()


@act.register(Observations)
def act_on_data(field: Observations[Any], action: str, inputs: Inputs, luck: int) -> Texts:
    """The action is "clear", "undo", or "keep" to go on without a file that failed."""
    if action == "keep":
        return {field.key: inputs.texts[field.key]}
    if action == "clear":
        return field.clearing(inputs.texts)
    latest, _newline, earlier = inputs.texts[field.side("undo")].partition("\n")
    try:
        before = {key: str(text) for key, text in json.loads(latest).items()}
    except (AttributeError, ValueError):  # from a link that was written by hand
        before = {}
    return {**before, field.side("undo"): earlier}


def _fits(text: str) -> bool:
    return len(text) <= LINK_ROOM and len(quote_plus(text, errors="replace")) <= LINK_ROOM


def is_workbook(name: str) -> bool:
    return name.lower().endswith((".xlsx", ".xlsm"))
