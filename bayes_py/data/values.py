"""Checking a column of numbers, and working through one."""

import math
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import wraps
from typing import Any, TypeVar, cast

from bayes_py.errors import BayesError, within
from bayes_py.extras import extra
from bayes_py.limits import MAX_VALUE

Method = TypeVar("Method", bound=Callable[..., Any])


def is_column(values: object) -> bool:
    """A mapping or a data frame would iterate over its keys."""
    flat = getattr(values, "ndim", 1) == 1 and not isinstance(values, Mapping)
    return flat and isinstance(values, Iterable)


def checked(
    values: Iterable[Any], low: float = -MAX_VALUE, name: str = "values"
) -> tuple[float, ...]:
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
    return tuple(within(f"{name}[{i}]", x, low, MAX_VALUE) for i, x in enumerate(items))


def as_given(values: Iterable[Any]) -> list[Any]:
    """The same, but whole numbers stay whole and fractions exact."""
    items = list(values) if is_column(values) and not isinstance(values, str | bytes) else values
    return [
        x if isinstance(x, Fraction) else int(x) if hasattr(x, "__index__") else number
        for x, number in zip(items, checked(items), strict=True)
    ]


def elementwise(method: Method) -> Method:
    """Lets a method of one number take a list or an array, and give the like back."""

    @wraps(method)
    def each(self: Any, *given: Any, **named: Any) -> Any:
        values = [*given, *named.values()]
        x = values[0] if len(values) == 1 else None
        if isinstance(x, list | tuple | range):
            return [each(self, item) for item in x]
        if getattr(x, "ndim", 0):
            return extra("numpy").array(each(self, cast(Any, x).tolist()))
        return method(self, *given, **named)

    return cast(Method, each)
