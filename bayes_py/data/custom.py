"""A user's own log-likelihood function as data."""

import math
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
        value = float(self.function(hypothesis))
        if not value < math.inf:
            raise BayesError(
                "The log-likelihood at {at} is {value}.", at=shorten(hypothesis), value=value
            )
        return value


def as_data(data: DataLike) -> Data:
    if isinstance(data, Data):
        return data
    if callable(data):
        return LogLikelihood(data)
    raise BayesError("Wrap the observations in their kind of data, such as Flips('HT').")
