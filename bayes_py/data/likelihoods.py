"""Evidence described directly, by its probability under each hypothesis."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from bayes_py.data.base import Series
from bayes_py.errors import BayesError, shorten, within
from bayes_py.numerics.logs import log


class Likelihoods(Series):
    """One or more independent observations, each as `{hypothesis: probability or density}`."""

    def __init__(self, *observations: Mapping[Any, float | Fraction]) -> None:
        if not all(hasattr(observation, "items") for observation in observations):
            raise BayesError("Give the weights as a mapping, such as {{0.5: 3, 0.9: 1}}.")
        self._observations = [dict(observation.items()) for observation in observations]
        for observation, given in zip(self._observations, observations, strict=True):
            if len(observation) < len(given):  # a pandas Series may have a name twice
                raise BayesError("Give each hypothesis one likelihood in each observation.")
            for hypothesis, likelihood in observation.items():
                within(f"Likelihoods[{shorten(hypothesis)}]", likelihood, 0, math.inf)
        self.n = len(observations)

    def __repr__(self) -> str:
        return f"Likelihoods({', '.join(map(repr, self._observations))})"

    def factors(self, hypothesis: Any) -> list[Any]:
        """The likelihood of each observation."""
        if not all(hypothesis in observation for observation in self._observations):
            raise BayesError("No likelihood is given for “{name}”.", name=shorten(hypothesis))
        return [observation[hypothesis] for observation in self._observations]

    def log_ratio(self, hypothesis: Any, /) -> float:
        return math.fsum(map(log, self.factors(hypothesis)))

    def exact_likelihood(self, hypothesis: Any, /) -> Fraction | int | None:
        factors = self.factors(hypothesis)
        return math.prod(factors) if all(isinstance(f, (int, Fraction)) for f in factors) else None

    def part(self, start: int, stop: int) -> "Likelihoods":
        return Likelihoods(*self._observations[start:stop])
