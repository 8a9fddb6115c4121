"""A user's own log-likelihood function as data."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bayes_py.data.base import Data
from bayes_py.errors import BayesError, shorten

DataLike = Data | Callable[[Any], float]


@dataclass(frozen=True)
class LogLikelihood(Data):
    function: Callable[[Any], float]

    def log_ratio(self, hypothesis: Any, /) -> float:
        try:
            value = self._value(hypothesis)
        except OverflowError:
            raise overflow(hypothesis) from None
        if not value < math.inf:
            raise _unusable(hypothesis, value)
        return value

    def log_shape(self) -> Callable[[float], float]:
        # A walk strays outside the range that a formula is meant for, where SciPy gives NaN.
        return lambda x: value if (value := self._value(x)) < math.inf else -math.inf

    def _value(self, hypothesis: Any) -> float:
        try:
            value = self.function(hypothesis)
        except ZeroDivisionError:
            return -math.inf
        except ValueError as error:
            if not re.search("math domain|(positive|nonnegative) input", str(error)):
                raise
            return -math.inf  # such as log(θ) where θ is not above 0
        if getattr(value, "ndim", 0) or not hasattr(value, "__float__"):
            raise _unusable(hypothesis, value)
        return float(value)


def overflow(hypothesis: Any) -> BayesError:
    return BayesError(
        "The log-likelihood overflows at {at}. Take logarithms term by term.",
        at=shorten(hypothesis),
    )


def _unusable(hypothesis: Any, value: Any) -> BayesError:
    return BayesError(
        "The log-likelihood at {at} is {value}.", at=shorten(hypothesis), value=shorten(value)
    )


def as_data(data: DataLike) -> Data:
    if isinstance(data, Data):
        return data
    if callable(data):
        return LogLikelihood(data)
    raise BayesError("Wrap the observations in their kind of data, such as Flips('HT').")
