"""Boxes that hold either counts or probabilities, and are scaled to add up to one."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from bayes_py import BayesError
from bayes_py.limits import MAX_VALUE
from bayes_py.reading.text import clean
from bayes_site.state.fields.cells import Place, in_cell
from bayes_site.state.fields.simple import bounded
from bayes_site.text.notation import given

_ROUNDING = 5e-4  # what a few probabilities to four figures can miss their sum by


class Weights(NamedTuple):
    values: dict[Place, Fraction]
    stray_total: float | None  # if they were meant as probabilities, and do not add up to one


def read_weights(texts: Mapping[Place, str]) -> Weights:
    values = {}
    for place, text in texts.items():
        with in_cell(*place):
            values[place] = bounded(text, 0, MAX_VALUE, percent=True)
    total, percentages = math.fsum(values.values()), has_percentages(texts)
    if not total:
        raise BayesError("At least one weight must be above zero.")
    if abs(total - 1) <= _ROUNDING:
        return Weights(values, None)
    for place, value in values.items():
        if percentages and value >= 1 and "%" not in clean(texts[place]):
            with in_cell(*place):
                raise BayesError(
                    "The others are percentages. Write “{n}%”, or leave out every “%”.",
                    n=given(value),
                )
    below_one = max(values.values()) <= 1 and any(0 < value < 1 for value in values.values())
    return Weights(values, total if percentages or below_one else None)


def has_percentages(texts: Mapping[Place, str]) -> bool:
    return any("%" in clean(text) for text in texts.values())
