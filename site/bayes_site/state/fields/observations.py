"""The data field: typed, pasted or from a file."""

import dataclasses
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar
from urllib.parse import quote_plus

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.limits import MAX_TEXT
from bayes_py.reading.options import Options
from bayes_py.reading.reader import Reading
from bayes_py.reading.text import too_long
from bayes_py.work import T, Work
from bayes_site.state.actions import act
from bayes_site.state.field import Field, Texts
from bayes_site.state.fields.choices import CHOICES, ROLES, as_options, as_text
from bayes_site.state.inputs import Inputs
from bayes_site.state.sheets import Sheet, packed, unpacked

LONG = 100_000  # browsers stall on more text than this in a box, so it is held aside
LINK_ROOM = 4000
_MOST_UNDONE = 5
_OF_A_BOOK = "sheets", "sheet", "unshown", "remarks"
UNSHARED = "(not in the link)"


class Unopened(BayesError):
    """A file was given, and its data is not what the field holds."""


@dataclass(frozen=True, eq=False)
class Observations(Field[Reading[T]]):
    hint: str = ""
    has_buttons: bool = dataclasses.field(default=True, kw_only=True)

    # The roles that a column can have here, besides holding the observations.
    roles: ClassVar[tuple[str, ...]] = ("count",)

    def scan(self, text: str, options: Options) -> Work[Reading[T]]:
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
        """The key of a choice, or of the file. A second data field has its own."""
        stem = "exposures" if name == "exposure" else name  # Rates has a box for one exposure
        return stem + self.key.removeprefix("data")

    @property
    def defaults(self) -> Texts:
        return {**self.holding(self.default), self.side("undo"): "", self.side("adjust"): ""}

    def holding(self, text: str, file: str = "", **choices: str) -> Texts:
        """The keys for new data, which owes nothing to the choices made for the old."""
        sides = dict.fromkeys([*CHOICES, *_OF_A_BOOK], "") | {"file": file, **choices}
        return {self.key: text, **{self.side(name): x for name, x in sides.items()}}

    def options(self, texts: Texts) -> Options:
        return as_options({name: texts[self.side(name)] for name in CHOICES})

    def opening(self, name: str, content: bytes) -> Work[Texts]:
        """The keys for a file."""
        if len(content) > MAX_TEXT:
            raise too_long()
        if is_workbook(name):
            from bayes_site.state.workbooks import read_workbook

            if sheets := (yield from read_workbook(content)):
                return self.showing(sheets, "" if len(sheets) > 1 else next(iter(sheets)), name)
        else:
            from bayes_site.state.files import decode

            if (text := decode(content)).strip():
                return self.holding(text.replace("\r\n", "\n").replace("\r", "\n"), name)
        raise BayesError("“{name}” is empty.", name=shorten(name))

    def showing(self, sheets: Mapping[str, Sheet], name: str, file: str) -> Texts:
        """The keys for one sheet of a workbook, or for none until the user has chosen."""
        sheet = sheets.get(name, Sheet(""))
        unshown = as_text([*sheet.hidden, *sheet.sums])
        return self.holding(
            sheet.text,
            file,
            skip=unshown,
            unshown=unshown,
            sheet=name,
            sheets=packed(sheets) if len(sheets) > 1 else "",
            remarks=" ".join(sheet.remarks),
        )

    def unchosen(self, texts: Texts) -> Texts:
        """The choices as they were when the data came."""
        return dict.fromkeys(map(self.side, CHOICES), "") | {
            self.side("skip"): texts[self.side("unshown")]
        }

    def sheets(self, texts: Texts) -> dict[str, Sheet]:
        return unpacked(texts[self.side("sheets")])

    def read(self, texts: Texts) -> Work[Reading[T]]:
        if texts[self.key] == UNSHARED:
            raise BayesError("This link does not carry its data. Enter it again.")
        if texts[self.side("sheets")] and not texts[self.side("sheet")]:
            raise BayesError("The workbook has several sheets. Choose the one with the data.")
        return (yield from self.scan(texts[self.key], self.options(texts)))

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        if name != self.key:
            is_turned_back = name == self.side("transpose") and not values[0]
            lapsed = self.unchosen(texts) if is_turned_back else self._outdated_by(name)
            return {**lapsed, name: values[0]}
        new, old = values[0], texts[name]
        start = min(len(old) // 2, 12)  # a text that starts as before is the same data, amended
        if not start or new[:start] != old[:start]:
            return self.holding(new)
        lines_stay = new.count("\n") == old.count("\n") or new.startswith(old.rstrip("\n"))
        stale = ["file", *_OF_A_BOOK, *([] if lines_stay else ["skip", "keep", "header"])]
        return {name: new, **dict.fromkeys(map(self.side, stale), "")}

    def _outdated_by(self, key: str) -> Texts:
        """The choices that mean nothing once this one has changed."""
        columns = [*ROLES, "where", "level", "success"]
        outdated = {
            "where": ["level"],
            "column": ["success"],
            "header": columns,
            "delimiter": columns,
        }
        outdated["transpose"] = [*columns, "header", "skip", "keep"]
        names = next((names for name, names in outdated.items() if self.side(name) == key), [])
        return dict.fromkeys(map(self.side, names), "")

    def shared(self, texts: Texts, outcome: Reading[T] | BayesError | None) -> Texts:
        if self._is_shared_as_typed(texts, outcome):
            return {key: texts[key] for key in self.holding("")}
        return self.in_a_link(outcome) if isinstance(outcome, Reading) else self.holding(UNSHARED)

    def in_a_link(self, reading: Reading[T]) -> Texts:
        """The keys for what was read, and nothing else of its table."""
        text = self.spelled(reading.data)
        return self.holding(text if fits(text) else self.summary(reading.data))

    def is_shared_as_summary(self, texts: Texts, reading: Reading[T]) -> bool:
        return not (self._is_shared_as_typed(texts, reading) or fits(self.spelled(reading.data)))

    def is_too_long_to_share(self, texts: Texts, reading: Reading[T]) -> bool:
        return False

    def _is_shared_as_typed(self, texts: Texts, outcome: Reading[T] | BayesError | None) -> bool:
        """A table's other columns and a file's titles may be private, so only their values go."""
        table = getattr(outcome, "table", None)
        is_table = table and not table.is_list
        if outcome is None or is_table or texts[self.side("file")]:
            return False
        return fits(texts[self.key])

    def is_plain(self, inputs: Inputs) -> bool:
        """Whether it is a short typed list, which can be written anew and lose nothing."""
        texts, reading = inputs.texts, inputs.get(self)
        is_typed = bool(reading) and self._is_shared_as_typed(texts, reading)
        return is_typed and not any(texts[self.side(x)] for x in ("missing", "skip", "success"))

    def toggling(self, inputs: Inputs, line: int) -> Texts:
        """The keys for leaving a row out, or for taking it back in."""
        options, table = self.options(inputs.texts), getattr(inputs.outcome(self), "table", None)
        skip, keep = set(options.skip), set(options.keep)
        if line in skip or (table and line in table.left_out):
            skip, keep = skip - {line}, keep | {line}
        else:
            skip, keep = skip | {line}, keep - {line}
        return {self.side("skip"): as_text(skip), self.side("keep"): as_text(keep)}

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
    """It is "clear", "undo", "reset", "row 12", "sheet Name", or "keep" after a bad file."""
    verb, _space, noun = action.partition(" ")
    if verb == "reset":
        return field.unchosen(inputs.texts)
    if verb == "row":
        return field.toggling(inputs, int(noun))
    if verb == "sheet":
        return field.showing(field.sheets(inputs.texts), noun, inputs.texts[field.side("file")])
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


def fits(text: str) -> bool:
    return len(text) <= LINK_ROOM and len(quote_plus(text, errors="replace")) <= LINK_ROOM


def is_workbook(name: str) -> bool:
    return name.lower().endswith((".xlsx", ".xlsm"))
