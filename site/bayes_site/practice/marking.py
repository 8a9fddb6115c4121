"""Marking: sensible rounding passes, a slip is charged once, and a known mistake is named."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from bayes_py.reading.numbers import read_number, with_e
from bayes_py.reading.text import clean
from bayes_site.language import N_
from bayes_site.practice.exercise import MISTAKES, Blank, Exercise
from bayes_site.practice.routes import Choices, outcomes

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
    unordered: bool = False  # the likelihoods have their binomial coefficient

    @property
    def earned(self) -> int:
        return len(self.verdicts) - self.charged


def read_entry(text: str) -> Entry | None:
    typed = clean(text).strip().removeprefix("≈").removeprefix("=").strip()
    if not typed:
        return None
    # No answer is in the thousands, so a comma can only be a decimal one.
    value = read_number(typed.replace(",", "."), percent=True)
    plain = re.fullmatch(r"[+-]?(\d*)[.,]?(\d*)(?:e([+-]?\d{1,2}))? ?(%?)", with_e(typed), re.I)
    if not plain:
        return Entry(value, 0, 0)
    places = len(plain[2]) - int(plain[3] or 0) + 2 * len(plain[4])
    return Entry(value, 10.0**-places / 2, len((plain[1] + plain[2]).lstrip("0")))


def mark(exercise: Exercise, entries: Sequence[Entry | None]) -> Marks:
    marks = _mark(exercise, entries)
    if marks.charged and exercise.unordered:
        other = _mark(exercise.unordered, entries)
        if other.charged < marks.charged:
            return other._replace(unordered=True)
    return marks


def _mark(exercise: Exercise, entries: Sequence[Entry | None]) -> Marks:
    choices = _right_ones(exercise.blanks, entries)
    verdicts: list[str] = []
    for blank, entry in zip(exercise.blanks, entries, strict=True):
        verdict = "right"
        if blank.key not in choices:
            verdict, meant = _judge(exercise, blank, entry, choices, verdicts)
            choices[blank.key] = [meant, entry.value] if entry and verdict != "percent" else [meant]
        verdicts.append(verdict)
    # One number in nearly every box agrees with itself, as 1 × 1 = 1, but it is no working.
    values = [entry and entry.value for entry in entries]
    for i, value in enumerate(values):
        if value and verdicts[i] != "right" and values.count(value) > max(0.7 * len(values), 2):
            verdicts[i] = "wrong"
    slips = [verdict for verdict in verdicts if verdict in ("empty", "rough", "wrong")]
    return Marks(verdicts, len(slips) + len({"percent", *MISTAKES}.intersection(verdicts)))


def _right_ones(blanks: Sequence[Blank], entries: Sequence[Entry | None]) -> dict[str, list[Any]]:
    """The right entries, as meant and as written. They may have been worked in any order."""
    choices: dict[str, list[Any]] = {}
    while True:
        known = len(choices)
        for blank, entry in zip(blanks, entries, strict=True):
            if entry and blank.key not in choices:
                reached = (x for route in blank.routes for x in outcomes(route, choices))
                if entry.fits(blank.right) or (entry.value and any(map(entry.fits, reached))):
                    choices[blank.key] = [blank.right, entry.value]
        if len(choices) == known:
            return choices


def _judge(
    exercise: Exercise, blank: Blank, entry: Entry | None, choices: Choices, earlier: list[str]
) -> tuple[str, Any]:
    """The verdict, and the unrounded number that the entry stands for."""
    if entry is None:
        return "empty", blank.right

    def credit(meant: Any) -> tuple[str, Any]:
        return "right" if abs(meant - blank.right) < 1e-12 else "follows", meant

    routes = [outcomes(route, choices) for route in blank.routes] if entry.value else []
    for results in routes:
        if any(map(entry.fits, results)):
            return credit(results[0])
    # Where two mistakes would explain it, take the one that has been made already.
    for name, rule in sorted(blank.mistakes.items(), key=lambda pair: pair[0] not in earlier):
        if entry.fits(*(results := outcomes(rule, choices))):
            return name, results[0]
    for results in routes:
        if entry.fits(*results):  # between two roundings, as after rounding a step of one's own
            return credit(results[0])
    for name, working in exercise.mistaken.items():
        if entry.fits(working[blank.key]):
            return name, working[blank.key]
    hundredth = Entry(entry.value / 100, entry.rounding / 100, entry.figures)
    if entry.value > 1 and hundredth.fits(blank.right):
        return "percent", blank.right
    targets = [blank.right, *(x for results in routes for x in results)]
    close = any(abs(entry.value - x) < min(2 * entry.rounding, abs(x) / 5) for x in targets)
    return "rough" if close else "wrong", entry.value
