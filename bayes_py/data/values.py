"""Checking a column of numbers."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from bayes_py.errors import BayesError, within
from bayes_py.limits import MAX_VALUE


def is_column(values: object) -> bool:
    """A mapping or a data frame would iterate over its keys."""
    flat = getattr(values, "ndim", 1) == 1 and not isinstance(values, Mapping)
    return flat and isinstance(values, Iterable)


def checked(values: Iterable[Any], low: float = -MAX_VALUE) -> tuple[float, ...]:
    """A list, array or column as floats, or an error that names the first bad value."""
    if isinstance(values, str | bytes) or not is_column(values):
        raise BayesError("Give the values as a list of numbers. For text, use read_numbers.")
    items = tuple(values.tolist() if hasattr(values, "tolist") else values)
    try:  # checking in bulk is many times quicker than naming each value
        if not items or (low <= min(items) and max(items) <= MAX_VALUE):
            if math.isfinite(math.fsum(items)):
                return tuple(map(float, items))
    except TypeError:
        pass
    return tuple(within(f"values[{i}]", x, low, MAX_VALUE) for i, x in enumerate(items))
