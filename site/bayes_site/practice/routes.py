"""What honest working can give, when each number may be used as written or as it was meant."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from bayes_site.practice.exercise import Exercise, Rule

Choices = Mapping[str, Sequence[Any]]  # for each blank, the numbers that may stand for it

EXAM_FIGURES = 3
_MOST_DRIFT = 0.02  # a number further off than this share no longer has three figures


class _Watched(Mapping[str, Any]):
    """Each blank's first choice, with a note of which were asked for."""

    def __init__(self, choices: Choices) -> None:
        self._choices, self.asked = choices, dict[str, None]()

    def __getitem__(self, key: str) -> Any:
        value = self._choices[key][0]
        self.asked[key] = None
        return value

    def __iter__(self) -> Iterator[str]:
        return iter(self._choices)

    def __len__(self) -> int:
        return len(self._choices)


def outcomes(rule: Rule, choices: Choices) -> list[Any]:
    """The rule's result from the first choices, and then from every mix. None if it lacks one."""
    try:
        rule(watched := _Watched(choices))
        mixes = product(*(dict.fromkeys(choices[key]) for key in watched.asked))
        return [rule(dict(zip(watched.asked, mix, strict=True))) for mix in mixes]
    except (ArithmeticError, KeyError, ValueError):
        return []


def exam_margins(exercise: Exercise) -> dict[str, float]:
    """For each blank, how far from the answer a student who keeps three figures can land."""
    margins: dict[str, float] = {}
    ranges: dict[str, tuple[float, float]] = {}
    for blank in exercise.blanks:
        right = float(blank.right)
        found = [right, *(x for route in blank.routes for x in outcomes(route, ranges))]
        found = [x for x in found if abs(x - right) <= _MOST_DRIFT * abs(right)]
        # A half may be rounded either way.
        found += [
            float(f"{x * (1 + way):.{EXAM_FIGURES}g}") for x in found for way in (-1e-9, 1e-9)
        ]
        ranges[blank.key] = min(found), max(found)
        farthest = max(abs(x - right) for x in found)
        unit = 10.0 ** (math.floor(math.log10(abs(right) or 1)) + 1 - EXAM_FIGURES)
        margins[blank.key] = max(farthest + unit / 10, min(2 * unit, 0.06))
    return margins
