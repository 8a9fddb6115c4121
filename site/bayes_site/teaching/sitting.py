"""One student's way through an assignment."""

import zlib

from bayes_site.state.actions import act
from bayes_site.state.field import Field, Texts
from bayes_site.state.inputs import Inputs
from bayes_site.state.venue import Kept, Venue
from bayes_site.teaching.assignment import FIELDS, Assignment
from bayes_site.teaching.exercise import Exercise
from bayes_site.teaching.records import Standing
from bayes_site.teaching.worksheet import SOLUTION, Worksheet, marks_of

_ANOTHER = "new"  # as an attempt, until `keep` has given it a number


class Overview(Field[Assignment]):
    """The assignment, and the problem and attempt on show.

    Those two are texts, so they follow Back and are each tab's own.
    """

    @property
    def defaults(self) -> Texts:
        return {field.key: field.default for field in FIELDS} | {"at": "", "attempt": ""}

    def read(self, texts: Texts) -> Assignment:
        return Assignment.read(texts)

    def shared(self, texts: Texts, outcome: object) -> Texts:
        return {field.key: texts[field.key] for field in FIELDS}


@act.register(Overview)
def _turn(field: Overview, action: str, inputs: Inputs, luck: int) -> Texts:
    """The action is "again", or the place of a problem."""
    return {"attempt": _ANOTHER} if action == "again" else {"at": action, "attempt": ""}


OVERVIEW = Overview("overview", "")


def _number(inputs: Inputs, key: str, limit: int, otherwise: int = 0) -> int:
    text = inputs.texts[key][:9]
    return int(text) if text.isdecimal() and int(text) < limit else otherwise


def on_show(inputs: Inputs) -> tuple[int, int]:
    """The problem's place, and the attempt."""
    return _number(inputs, "at", inputs[OVERVIEW].size), _number(inputs, "attempt", 10**9)


def name(inputs: Inputs) -> str:
    return "{:x}/{}/{}".format(zlib.crc32(repr(inputs[OVERVIEW]).encode()), *on_show(inputs))


def pose(inputs: Inputs, learner: str) -> Exercise:
    place, attempt = on_show(inputs)
    return inputs[OVERVIEW].problem(place, learner, attempt)


SHEET = Worksheet(
    "answers", "", name=name, pose=pose, depends_on="topics level count seed at attempt"
)


def record_name(inputs: Inputs) -> str:
    return "/".join(inputs[OVERVIEW].texts.values())


def keep(before: Inputs | None, inputs: Inputs, venue: Venue) -> Kept:
    """Bring back a problem's stored work on coming to it, and store each change to that work."""
    standing = Standing(venue.record, inputs[OVERVIEW].size)
    texts, only_typing = _settled_place(inputs, standing), False
    inputs = inputs.changed(texts)
    place, attempt = on_show(inputs)
    if before is None or name(before) != name(inputs):
        if stored := standing.work.get(f"{place}/{attempt}"):
            texts |= SHEET.holding(inputs, stored)
        if before is None:
            return Kept(venue.record, texts, standing.score, standing.is_complete)
    elif (then := SHEET.attempt(before)) != (now := SHEET.attempt(inputs)):
        standing.note_work(place, attempt, now)
        slot, gave_up = standing.slots[place], now.help == SOLUTION != then.help
        only_typing = now.checked == then.checked and not gave_up
        if now.help == SOLUTION:
            slot.spoil(attempt)
        if now.checked != then.checked:
            if marks := marks_of(pose(inputs, venue.learner or ""), now.checked):
                slot.score(attempt, round(100 * marks.earned / len(marks.verdicts)))
    else:
        return Kept(venue.record, texts, standing.score, standing.is_complete)
    standing.at = place
    record = standing.text(in_lms=venue.learner is not None)
    return Kept(record, texts, standing.score, standing.is_complete, only_typing)


def _settled_place(inputs: Inputs, standing: Standing) -> dict[str, str]:
    """The texts for the problem and the attempt. What they leave open comes from the record."""
    place = _number(inputs, "at", len(standing.slots), standing.at)
    slot = standing.slots[place]
    if inputs.texts["attempt"] == _ANOTHER:
        slot.try_again()
    attempt = _number(inputs, "attempt", slot.attempt + 1, slot.attempt)
    return {"at": str(place), "attempt": str(attempt)}
