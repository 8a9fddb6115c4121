"""Evidence described directly, by its probability under each hypothesis."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from bayes_py.data.base import Data
from bayes_py.errors import BayesError, shorten, within
from bayes_py.numerics.logs import log


class Likelihoods(Data):
    """One observation, as `{hypothesis: its probability or density}`."""

    def __init__(self, likelihoods: Mapping[Any, float | Fraction]) -> None:
        self._likelihoods: dict[Any, float | Fraction] = dict(likelihoods)
        for hypothesis, likelihood in self._likelihoods.items():
            within(f"Likelihoods[{shorten(hypothesis)}]", likelihood, 0, math.inf)

    def __repr__(self) -> str:
        return f"Likelihoods({self._likelihoods})"

    def __getitem__(self, hypothesis: Any) -> float | Fraction:
        if hypothesis not in self._likelihoods:
            raise BayesError("No likelihood is given for “{name}”.", name=shorten(hypothesis))
        return self._likelihoods[hypothesis]

    def log_ratio(self, hypothesis: Any, /) -> float:
        return log(self[hypothesis])

    def exact_likelihood(self, hypothesis: Any, /) -> Fraction | int | None:
        likelihood = self[hypothesis]
        return likelihood if isinstance(likelihood, (int, Fraction)) else None
