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
            value = self.function(hypothesis)
        except (ZeroDivisionError, ValueError) as error:
            if isinstance(error, ValueError) and not re.search(
                "math domain|positive input", str(error)
            ):
                raise
            return -math.inf  # such as log(θ) where θ is not above 0
        if getattr(value, "ndim", 0) or not value < math.inf:
            raise BayesError(
                "The log-likelihood at {at} is {value}.",
                at=shorten(hypothesis),
                value=shorten(value),
            )
        return float(value)


def as_data(data: DataLike) -> Data:
    if isinstance(data, Data):
        return data
    if callable(data):
        return LogLikelihood(data)
    raise BayesError("Wrap the observations in their kind of data, such as Flips('HT').")
