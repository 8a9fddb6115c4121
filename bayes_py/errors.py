"""The error that the package raises, and the checks that raise it."""

import math
from typing import Any


class BayesError(ValueError):
    """Input that has no answer. The template stays apart from its values, for translation."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)


class Unsure(BayesError):
    """A number that cannot be vouched for. It does no harm where its weight is negligible."""


class Improper(Unsure):
    """An integral that grows without end."""


def improper() -> Improper:
    return Improper(
        "An improper prior has no probabilities of its own. Only data can give it some."
    )


def no_mean() -> BayesError:
    return BayesError(
        "The tails are so heavy that this mean or spread does not exist, or cannot be worked out. "
        "Ask for the median or an interval."
    )


def shorten(value: object) -> str:
    """A value as a message quotes it."""
    text = str(value)
    return text if len(text) <= 40 else text[:39] + "…"


def finite(name: str, value: Any) -> float:
    """The value as a float, unless it is text, infinite or not a number."""
    try:
        if math.isfinite(value):
            return float(value)
    except (TypeError, OverflowError):
        pass
    raise BayesError(
        "{name} must be a finite number, not {value}.", name=name, value=shorten(repr(value))
    )


def extended(name: str, value: Any) -> float:
    """The same, but it may be infinite, as the end of a range may."""
    return value if isinstance(value, float) and math.isinf(value) else finite(name, value)


def within(name: str, value: Any, low: float, high: float) -> float:
    number = finite(name, value)
    if not low <= number <= high:
        raise BayesError(
            "{name} must be between {low:g} and {high:g}, not {value}.",
            name=name,
            low=low,
            high=high,
            value=shorten(value),
        )
    return number


def whole(name: str, value: Any, low: int, high: float) -> int:
    number = within(name, value, low, high)
    if not number.is_integer():
        raise BayesError("{name} must be a whole number, not {value}.", name=name, value=value)
    return int(number)
