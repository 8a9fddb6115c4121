"""The data field: typed, pasted or from a file, and always saying what it read."""

import json
from collections.abc import Hashable
from dataclasses import dataclass
from urllib.parse import quote_plus

from htpy import Node, div, input, label, p, span, textarea

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.limits import MAX_TEXT
from bayes_py.reading.text import ALL, Ambiguous, Reading, too_long
from bayes_py.work import T, Work
from bayes_site.fields.base import Field, Inputs, Texts
from bayes_site.language import N_, _, ngettext
from bayes_site.notation import number
from bayes_site.widgets import act_button, buttons, set_button

LONG = 100_000  # browsers stall on more text than this in a box, so it is held aside
LINK_ROOM = 4000
_MOST_UNDONE = 5
_UNSHARED = "(not in the link)"
_COMMAS = {
    "decimal": N_("Decimal commas"),
    "thousands": N_("Commas mark thousands"),
    "separator": N_("Commas separate values"),
}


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

    def shortcuts(self, inputs: Inputs) -> Node:
        return act_button(_("Undo"), "undo", disabled=not self.can_restore(inputs))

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
            from bayes_site.workbooks import read_workbook

            sheet, text = yield from read_workbook(content)
            name = f"{name} ({sheet})"
        else:
            from bayes_site.files import decode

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
        start = min(len(old) // 2, 12)
        if start and new[:start] == old[:start]:
            return {name: new, self.side("file"): ""}
        return self.holding(new)

    def act(self, action: str, inputs: Inputs) -> Texts:
        if action == "keep":
            return {self.key: inputs.texts[self.key]}
        return self.clearing(inputs) if action == "clear" else self._restoring(inputs)

    def clearing(self, inputs: Inputs, **others: str) -> Texts:
        """The keys for no data and these other changes, and what Undo needs to take them back."""
        changes, undo = {**self.holding(""), **others}, self.side("undo")
        before = {key: inputs.texts[key] for key in changes}
        if before == changes:
            return changes
        earlier = inputs.texts[undo].split("\n")[:_MOST_UNDONE]
        return {**changes, undo: "\n".join([json.dumps(before), *earlier])}

    def can_restore(self, inputs: Inputs) -> bool:
        return bool(inputs.texts[self.side("undo")]) and not inputs.texts[self.key].strip()

    def _restoring(self, inputs: Inputs) -> Texts:
        latest, _newline, earlier = inputs.texts[self.side("undo")].partition("\n")
        try:
            before = {key: str(x) for key, x in json.loads(latest).items() if key in inputs.texts}
        except (AttributeError, ValueError):  # from a link that was written by hand
            before = {}
        return {**before, self.side("undo"): earlier}

    def shared(self, inputs: Inputs) -> Texts:
        return self._linked(inputs)[0]

    def _linked(self, inputs: Inputs) -> tuple[Texts, bool]:
        """What a link carries, and whether that is only a summary."""
        reading, text = inputs.values.get(self), inputs.texts[self.key]
        # A table's other columns and a file's titles may be private, so only the values go.
        private = inputs.texts[self.side("file")] or (reading and reading.column)
        if (reading or self in inputs.errors) and not private and _fits(text):
            return {key: inputs.texts[key] for key in self.holding("")}, False
        if reading is None:
            return self.holding(_UNSHARED), False
        text = self.spelled(reading.data)
        return self.holding(text if _fits(text) else self.summary(reading.data)), not _fits(text)

    def appearance(self, inputs: Inputs) -> Hashable:
        return super().appearance(inputs), self in inputs.values

    def draw(self, inputs: Inputs) -> Node:
        key, text, file = self.key, inputs.texts[self.key], inputs.texts[self.side("file")]
        held = bool(file) and len(text) > LONG
        size = number(len(text) / 1e6, 2)
        return [
            div(".data-label")[
                label(for_=f"{key}-input")[_(self.label)],
                label(".file")[
                    input(type="file", accept=".csv,.tsv,.txt,.dat,.xlsx,text/*"),
                    span[_("Open file…")],
                ],
            ],
            held and p(".held")[_("{name}, {size} MB", name=shorten(file), size=size)],
            textarea(
                self.state(inputs),
                id=f"{key}-input",
                name=key,
                rows=2 if "\n" not in text[:200] and len(text) < 70 else 4,
                placeholder=_("Typing here replaces it.") if held else _(self.hint),
                spellcheck="false",
                autocapitalize="off",
                data_takes_files=True,
            )["" if held else "\n" + text],  # HTML drops a first newline, so give it one to drop
            # Above the message, which grows and shrinks, these stay where the pointer is.
            buttons(self.shortcuts(inputs), act_button(_("Clear"), "clear")),
            self.message(inputs, self._note(inputs)),
            self._choices(inputs),
        ]

    def _note(self, inputs: Inputs) -> str:
        reading: Reading[T] | None = inputs.values.get(self)
        if reading is None:
            return ""
        what = self.describe(reading.data)
        if reading.column not in (None, ALL):
            notes = [_("Read from {column}: {what}.", column=shorten(reading.column), what=what)]
        else:
            notes = [_("Read {what}.", what=what)]
        if file := inputs.texts[self.side("file")]:
            notes.append(_("Source: {name}.", name=file[:100]))
        if reading.comma:
            notes.append(_(_COMMAS[reading.comma]) + _("."))
        if n := reading.missing:
            notes.append(ngettext("{n} empty cell left out.", "{n} empty cells left out.", n))
        if reading.skipped:
            rows = _(", ").join(_("“{text}”", text=shorten(row)) for row in reading.skipped[:3])
            notes.append(_("Left out as titles or totals: {rows}.", rows=rows))
        if self._linked(inputs)[1]:
            notes.append(_("Too long for a link, which carries a summary with the same posterior."))
        return " ".join(notes)

    def _choices(self, inputs: Inputs) -> Node:
        error, reading = inputs.errors.get(self), inputs.values.get(self)
        if isinstance(error, Unopened):
            return buttons(act_button(_("Keep the data that is shown"), "keep"))
        options: list[tuple[str, str]] = []
        if isinstance(error, Ambiguous):
            options = [(error.option, choice) for choice in error.choices[:200]]
        elif reading:  # a choice that was made stays, so that it can be changed
            commas = _COMMAS if inputs.texts[self.side("comma")] else ()
            options = [("comma", choice) for choice in commas]
            options += [("column", choice) for choice in reading.columns[:200]]

        def offer(option: str, choice: str) -> Node:
            name = _(_COMMAS[choice]) if option == "comma" else _column_name(choice)
            chosen = inputs.texts[self.side(option)]
            if option == "column" and reading:
                chosen = reading.column or ""
            return set_button(name, chosen == choice, **{self.side(option): choice})

        group = div(".buttons.choices", role="group", aria_label=_("How to read"))
        return bool(options) and group[[offer(*option) for option in options]]


def _fits(text: str) -> bool:
    return len(text) <= LINK_ROOM and len(quote_plus(text, errors="replace")) <= LINK_ROOM


def is_workbook(name: str) -> bool:
    return name.lower().endswith((".xlsx", ".xlsm"))


def _column_name(name: str) -> str:
    if name == ALL:
        return _("All the cells")
    return _("Column {n}", n=name) if name.isdigit() and len(name) < 4 else shorten(name)
