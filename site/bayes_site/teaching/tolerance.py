"""The one rule of tolerance: a number is right if it is a rounding of what honest working gives.

Honest working uses each earlier number as it was written or as it was meant, may go back to the
numbers behind it, and may round any step. The marker tries these; an exam's margin spans them.
"""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from bayes_py.reading.digits import read_number, with_e
from bayes_py.reading.text import clean
from bayes_site.course.common.quantities import OPERATIONS, Formula, Operation, Quantity, Real
from bayes_site.teaching.exercise import Blank, Exercise

Choices = Mapping[Quantity, Sequence[float]]  # for each blank: as it was meant, then as written

EXAM_FIGURES = 3
_FURTHEST_BACK = 2  # blanks
_MOST_MIXES = 3000  # more would accept nearly anything in their range
_MOST_DRIFT = 0.02  # a roundabout route that strays further has lost an exam's figures


class Entry(NamedTuple):
    """A number as a student wrote it."""

    value: float
    rounding: float  # half a unit of the last typed digit
    figures: int  # 0 for a fraction, which is exact

    @property
    def room(self) -> float:
        """How far from it a number may be, and still count as rounded to it."""
        # A zero may be left off the end, as in 0.07 for 0.070.
        half_unit = self.rounding / 10 if self.figures == 1 else self.rounding
        to_one_decimal = min(half_unit, 0.05) if self.figures else 0
        # Nobody is held to more than three figures.
        return max(to_one_decimal, abs(self.value) * 1e-3 if self.figures > 2 else 0) + 1e-12

    def fits(self, *targets: Real) -> bool:
        """Whether this rounds some number from the least of the targets to the greatest."""
        return bool(targets) and min(targets) - self.room <= self.value <= max(targets) + self.room


def read_entry(text: str) -> Entry | None:
    typed = clean(text).strip().removeprefix("≈").removeprefix("=").strip()
    if not typed:
        return None
    # No answer is in the thousands, so a comma can only be a decimal one.
    value = float(read_number(typed.replace(",", "."), percent=True))
    plain = re.fullmatch(r"[+-]?(\d*)[.,]?(\d*)(?:e([+-]?\d{1,2}))? ?(%?)", with_e(typed), re.I)
    if not plain:
        return Entry(value, 0, 0)
    whole, decimals, power, percent = plain.groups()
    places = len(decimals) - int(power or 0) + 2 * len(percent)
    return Entry(value, 10.0**-places / 2, len((whole + decimals).lstrip("0")))


class Working(NamedTuple):
    """One way of working: what the blanks stand for, and the liberties that are taken."""

    blanks: Mapping[Quantity, Blank]
    choices: Choices
    back: int = 0  # how many blanks it may go back behind
    figures: int = 0  # to which it may round any step, if it does
    extremes: bool = False  # only the least and the greatest results are wanted

    def results(self, formula: Formula) -> list[float]:
        """All that a formula can give, with what was meant first. Empty if it lacks a number."""
        if isinstance(formula, Operation):
            return self._thinned(self._operated(formula))
        assert isinstance(formula, Quantity)
        if formula in self.blanks:
            found = list(self.choices.get(formula, ()))
            if found and self.back:
                found += self._replace(back=self.back - 1).results(self.blanks[formula].formula)
            return self._thinned(found)
        if formula.formula:
            return self.results(formula.formula)
        return self._rounded([formula.value]) if formula.exact is None else [formula.value]

    def _operated(self, operation: Operation) -> list[float]:
        parts = [self.results(part) for part in operation.parts]
        if math.prod(map(len, parts)) > _MOST_MIXES:
            return []
        found = []
        for mix in product(*parts):
            try:
                found.append(float(OPERATIONS[operation.sign](*mix)))
            except (ArithmeticError, TypeError, ValueError):  # such as a root of a negative slip
                continue
        return self._rounded(found)

    def _rounded(self, numbers: list[float]) -> list[float]:
        # A half may be rounded either way.
        nudged = (x * (1 + way) for x in numbers for way in (-1e-9, 1e-9) if self.figures)
        return numbers + [float(f"{x:.{self.figures}g}") for x in nudged]

    def _thinned(self, numbers: list[float]) -> list[float]:
        if self.extremes and numbers:
            numbers = [min(numbers), max(numbers)]
        return list(dict.fromkeys(numbers))


def plain_ways(exercise: Exercise, choices: Choices) -> Iterator[Working]:
    """Those that round nothing but what is written down, the most direct first."""
    blanks = {blank.quantity: blank for blank in exercise.blanks}
    return (Working(blanks, choices, back) for back in range(_FURTHEST_BACK + 1))


def exam_margins(exercise: Exercise) -> dict[str, float]:
    """For each blank, how far from the answer a student who keeps three figures can land."""
    ranges: dict[Quantity, list[float]] = {}
    working = next(plain_ways(exercise, ranges))._replace(figures=EXAM_FIGURES, extremes=True)
    margins = {}
    for blank in exercise.blanks:
        right = float(exercise.rights[blank.quantity])
        drift = _MOST_DRIFT * abs(right)
        roundabout = (x for route in blank.also for x in working.results(route))
        found = [right, float(f"{right:.{EXAM_FIGURES}g}"), *working.results(blank.formula)]
        found += [min(max(x, right - drift), right + drift) for x in roundabout]
        ranges[blank.quantity] = [min(found), max(found)]
        # The same room as a three-figure entry has on the page.
        entry = read_entry(f"{right:.{EXAM_FIGURES - 1}e}")
        assert entry
        margins[blank.key] = max(abs(x - right) for x in found) + entry.room
    return margins
