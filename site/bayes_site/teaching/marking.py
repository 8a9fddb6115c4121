"""Marking: honest working passes, a slip is charged once, and a known mistake is named."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bayes_site.course.common.quantities import Quantity
from bayes_site.teaching.exercise import Blank, Exercise
from bayes_site.teaching.mistakes import MISTAKES
from bayes_site.teaching.tolerance import Entry, Working, plain_ways
from bayes_site.text.language import N_

VERDICTS = {
    "right": N_("Right."),
    "follows": N_("A number marked → follows from your earlier ones, and earns its mark."),
    "empty": N_("Left empty."),
    "rough": N_("Close, but rounded too roughly. Give one more digit, and round the last one."),
    "percent": N_("This looks like a percentage. Add its % sign."),
    "wrong": N_("Not right."),
    **MISTAKES,
}


class Marks(NamedTuple):
    verdicts: list[str]  # for each blank, and then for the interpretation
    unordered: bool = False  # the likelihoods have their binomial coefficient

    @property
    def charged(self) -> int:
        slips = [verdict for verdict in self.verdicts if verdict in ("empty", "rough", "wrong")]
        return len(slips) + len({"percent", *MISTAKES}.intersection(self.verdicts))

    @property
    def earned(self) -> int:
        return len(self.verdicts) - self.charged


def mark(exercise: Exercise, entries: Sequence[Entry | None], option: str = "") -> Marks:
    """`option` is the number of the interpretation that was chosen."""
    marks = Marks(_Marker(exercise, entries).verdicts())
    if marks.charged and exercise.unordered:
        other = Marks(_Marker(exercise.unordered, entries).verdicts(), unordered=True)
        marks = min(marks, other, key=lambda tried: tried.charged)
    if exercise.interpretation:
        is_right = option == str(exercise.interpretation.right)
        marks.verdicts.append("right" if is_right else "wrong" if option else "empty")
    return marks


class _Marker:
    def __init__(self, exercise: Exercise, entries: Sequence[Entry | None]) -> None:
        self._exercise, self._entries = exercise, dict(zip(exercise.blanks, entries, strict=True))
        self._rights = {quantity: float(x) for quantity, x in exercise.rights.items()}
        self._choices: dict[Quantity, list[float]] = {}
        self._ways = list(plain_ways(exercise, self._choices))
        self._verdicts: dict[Blank, str] = {}

    def verdicts(self) -> list[str]:
        while self._accept_right_ones():
            pass
        for blank, entry in self._entries.items():
            if blank not in self._verdicts:
                self._note(blank, *self._judge(blank, entry))
        return [self._unless_filler(blank) for blank in self._entries]

    def _note(self, blank: Blank, verdict: str, meant: float) -> None:
        entry = self._entries[blank]
        self._verdicts[blank] = verdict
        written = [entry.value] if entry and verdict != "percent" else []
        self._choices[blank.quantity] = [meant, *written]

    def _accept_right_ones(self) -> bool:
        """Those that come from other right ones, in whatever order they were worked."""
        known = len(self._verdicts)
        for blank, entry in self._entries.items():
            if entry and blank not in self._verdicts:
                right = self._rights[blank.quantity]
                if entry.fits(right) or self._reached(blank, entry, self._ways[:1]) is not None:
                    self._note(blank, "right", right)
        return len(self._verdicts) > known

    def _reached(self, blank: Blank, entry: Entry, ways: Iterable[Working]) -> float | None:
        """The unrounded number that the entry stands for, if one of these ways gives it."""
        for way in ways if entry.value else ():  # nothing is rounded to 0
            for route in [blank.formula, *blank.also]:
                if any(map(entry.fits, way.results(route))):
                    meant = {quantity: numbers[:1] for quantity, numbers in way.choices.items()}
                    unrounded = way._replace(choices=meant, figures=0).results(route)
                    return min(unrounded or [entry.value], key=lambda x: abs(x - entry.value))
        return None

    def _judge(self, blank: Blank, entry: Entry | None) -> tuple[str, float]:
        """The verdict, and the unrounded number that the entry stands for."""
        right = self._rights[blank.quantity]
        if entry is None:
            return "empty", right
        meant = self._reached(blank, entry, self._ways)
        if meant is None and (mistake := self._mistake_here(blank, entry)):
            return mistake
        if meant is None:
            meant = self._reached(blank, entry, self._rounding_ways(entry))
        if meant is not None:
            return "right" if abs(meant - right) < 1e-12 else "follows", meant
        for name, working in self._exercise.mistaken.items():
            if entry.fits(working[blank.quantity]):
                return name, float(working[blank.quantity])
        hundredth = Entry(entry.value / 100, entry.rounding / 100, entry.figures)
        if entry.value > 1 and hundredth.fits(right):
            return "percent", right
        targets = [right, *self._ways[0].results(blank.formula)]
        close = any(abs(entry.value - x) < min(2 * entry.rounding, abs(x) / 5) for x in targets)
        return "rough" if close else "wrong", entry.value

    def _mistake_here(self, blank: Blank, entry: Entry) -> tuple[str, float] | None:
        # Of two that would explain it, take one that was made already, or that explains more.
        made, mistaken = set(self._verdicts.values()), self._exercise.mistaken
        for name in sorted(mistaken, key=lambda name: (name not in made, -self._support(name))):
            results = self._ways[0].results(blank.mistakes[name]) if name in blank.mistakes else []
            if any(map(entry.fits, results)):
                return name, results[0]
            if name in made and not entry.value and mistaken[name][blank.quantity] == 0:
                return name, 0  # which it led to, though 0 follows from nothing else
        return None

    def _support(self, mistake: str) -> int:
        working = self._exercise.mistaken[mistake]
        return sum(e.fits(working[b.quantity]) for b, e in self._entries.items() if e)

    def _rounding_ways(self, entry: Entry) -> list[Working]:
        """Those that also round steps without a box, as roughly as this student rounds."""
        habits = {
            other.figures
            for blank, other in self._entries.items()
            if other and blank in self._verdicts and len(set(self._choices[blank.quantity])) > 1
        }
        figures = sorted({3, 4, entry.figures, *habits} & {2, 3, 4}, reverse=True)
        return [way._replace(figures=n) for n in figures for way in self._ways[:2]]

    def _unless_filler(self, blank: Blank) -> str:
        """One number in nearly every box agrees with itself, as 1 × 1 = 1, but it is no working."""
        values = [entry and entry.value for entry in self._entries.values()]
        entry, verdict = self._entries[blank], self._verdicts[blank]
        is_filler = entry and entry.value and values.count(entry.value) > max(0.7 * len(values), 2)
        return "wrong" if is_filler and verdict != "right" else verdict
