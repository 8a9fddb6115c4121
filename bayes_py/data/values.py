"""Checking a column of numbers."""

import math
from collections.abc import Iterable
from typing import Any

from bayes_py.errors import BayesError, within
from bayes_py.limits import MAX_VALUE


def checked(values: Iterable[Any], low: float = -MAX_VALUE) -> tuple[float, ...]:
    """A list, array or column as floats, or an error that names the first bad value."""
    if isinstance(values, str | bytes) or not isinstance(values, Iterable):
        raise BayesError("Give the values as a list of numbers. For text, use read_numbers.")
    items = tuple(values.tolist() if hasattr(values, "tolist") else values)
    try:  # checking in bulk is many times quicker than naming each value
        if not items or (low <= min(items) and max(items) <= MAX_VALUE):
            if math.isfinite(math.fsum(items)):
                return tuple(map(float, items))
    except TypeError:
        pass
    return tuple(within(f"values[{i}]", x, low, MAX_VALUE) for i, x in enumerate(items))
