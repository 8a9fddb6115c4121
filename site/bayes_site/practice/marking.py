"""Marking: sensible rounding passes, a slip is charged once, and a known mistake is named."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from bayes_py.reading.numbers import read_number
from bayes_py.reading.text import clean
from bayes_site.language import N_
from bayes_site.practice.exercise import MISTAKES, Blank, Exercise, Rule, Values

VERDICTS = {
    "right": N_("Right."),
    "follows": N_("A number marked → follows from your earlier ones, and earns its mark."),
    "empty": N_("Left empty."),
    "rough": N_("Close, but rounded too roughly. Give one more digit, and round the last one."),
    "percent": N_("This looks like a percentage. Add its % sign."),
    "wrong": N_("Not right."),
    **MISTAKES,
}


class Entry(NamedTuple):
    value: float
    rounding: float  # half a unit of the last typed digit
    figures: int

    def fits(self, *targets: Any) -> bool:
        """Whether this rounds some number from the least of the targets to the greatest."""
        if not targets:
            return False
        # A zero may be left off the end, as in 0.07 for 0.070.
        room = self.rounding / (1 if self.figures > 1 else 10) if self.figures else 0
        room = min(room, 0.05)
        room = max(room, abs(self.value) * 1e-3 if self.figures > 2 else 0) + 1e-12
        return bool(min(targets) - room <= self.value <= max(targets) + room)


class Marks(NamedTuple):
    verdicts: list[str]
    charged: int

    @property
    def earned(self) -> int:
        return len(self.verdicts) - self.charged


def read_entry(text: str) -> Entry | None:
    typed = clean(text).strip()
    if not typed:
        return None
    # No answer is in the thousands, so a comma can only be a decimal one.
    value = read_number(typed.replace(",", "."), percent=True)
    plain = re.fullmatch(r"[+-]?(\d*)[.,]?(\d*)(?:e([+-]?\d{1,2}))? ?(%?)", typed, re.I)
    if not plain:
        return Entry(value, 0, 0)
    places = len(plain[2]) - int(plain[3] or 0) + 2 * len(plain[4])
    return Entry(value, 10.0**-places / 2, len((plain[1] + plain[2]).lstrip("0")))


def mark(exercise: Exercise, entries: Sequence[Entry | None]) -> Marks:
    typed: dict[str, Any] = {}  # as the student wrote them
    meant: dict[str, Any] = {}  # as a calculator would have kept them
    verdicts: list[str] = []
    for blank, entry in zip(exercise.blanks, entries, strict=True):
        verdict, exact = _judge(exercise, blank, entry, typed, meant, verdicts)
        verdicts.append(verdict)
        typed[blank.key] = entry.value if entry and verdict != "percent" else exact
        meant[blank.key] = exact
    # One number in nearly every box agrees with itself, as 1 × 1 = 1, but it is no working.
    values = [entry and entry.value for entry in entries]
    for i, value in enumerate(values):
        if value and verdicts[i] != "right" and values.count(value) > max(0.7 * len(values), 2):
            verdicts[i] = "wrong"
    slips = [verdict for verdict in verdicts if verdict in ("empty", "rough", "wrong")]
    return Marks(verdicts, len(slips) + len({"percent", *MISTAKES}.intersection(verdicts)))


def _judge(
    exercise: Exercise,
    blank: Blank,
    entry: Entry | None,
    typed: Values,
    meant: Values,
    earlier: list[str],
) -> tuple[str, Any]:
    """The verdict, and the unrounded number that the entry stands for."""

    def results(rule: Rule | None) -> list[Any]:
        try:
            return [rule(meant), rule(typed)] if rule else []
        except (ArithmeticError, ValueError):
            return []

    if entry is None:
        return "empty", blank.right
    if entry.fits(blank.right):
        return "right", blank.right
    followed = results(blank.follows)
    if entry.fits(*followed) and entry.value:
        on_track = abs(followed[0] - blank.right) < 1e-12
        return "right" if on_track else "follows", followed[0]
    # Where two mistakes would explain it, take the one that has been made already.
    for name, rule in sorted(blank.mistakes.items(), key=lambda pair: pair[0] not in earlier):
        if entry.fits(*(made := results(rule))):
            return name, made[0]
    for name, working in exercise.mistaken.items():
        if entry.fits(working[blank.key]):
            return name, working[blank.key]
    if entry.value > 1 and Entry(entry.value / 100, entry.rounding / 100, entry.figures).fits(
        blank.right
    ):
        return "percent", blank.right
    targets = [blank.right, *followed]
    close = any(abs(entry.value - x) < min(2 * entry.rounding, abs(x) / 5) for x in targets)
    return "rough" if close else "wrong", entry.value
