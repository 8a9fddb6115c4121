"""What every belief can do, and what beliefs about one number add."""

import math
import random
from abc import ABC, abstractmethod
from typing import Any, Self

from bayes_py.beliefs.conjugacy import pair_of
from bayes_py.data.base import Data
from bayes_py.data.custom import DataLike, as_data
from bayes_py.data.values import elementwise
from bayes_py.errors import BayesError, extended, finite, whole, within
from bayes_py.limits import MAX_DRAWS
from bayes_py.numerics.draws import Uniform


class Belief(ABC):
    """An immutable probability distribution that learns from data."""

    def update(self, data: DataLike) -> Self:
        """The posterior: this belief after seeing the data."""
        posterior: Self = pair_of(self, data).update(self, data)
        return posterior

    def log_evidence(self, data: DataLike) -> float:
        """The logarithm of the probability, or density, of the observations in their order."""
        log_evidence = pair_of(self, data).log_evidence
        assert log_evidence
        return log_evidence(self, data)

    def draws(self, n: int, seed: int | None = None) -> list[Any]:
        """So many random values. A seed gives the same ones on every Python."""
        uniform = random.Random(None if seed is None else int(seed)).random
        return [self._draw(uniform) for _ in range(whole("n", n, 0, MAX_DRAWS))]

    @abstractmethod
    def _draw(self, uniform: Uniform) -> Any: ...

    def __repr__(self) -> str:
        values = (repr(getattr(self, name)) for name in getattr(self, "__match_args__", ()))
        return f"{type(self).__name__}({', '.join(text.removesuffix('.0') for text in values)})"


class Scalar(Belief):
    """A belief about one number."""

    # Families define `mean` and `sd` as fields or as properties, whichever they are.
    mean: float
    sd: float

    @abstractmethod
    def _log_mean_ratio(self, data: Data) -> float:
        """The logarithm of the data's likelihood ratio, averaged over this belief."""

    def log_evidence(self, data: DataLike) -> float:
        data = as_data(data)
        return self._log_mean_ratio(data) + data.log_peak

    def log_bayes_factor(self, data: DataLike, point: Any) -> float:
        """The logarithm of how much better this belief predicted the data than `point` did."""
        data = as_data(data)
        return self._log_mean_ratio(data) - data.log_ratio(point)

    @property
    def variance(self) -> float:
        return self.sd * self.sd

    @property
    def median(self) -> float:
        return self.quantile(0.5)

    @property
    @abstractmethod
    def modes(self) -> list[Any]:
        """The most probable values."""

    @abstractmethod
    def _log_tails(self, x: float) -> tuple[float, float]:
        """The logarithms of the probabilities of at most x, and of more."""

    @abstractmethod
    def _quantile(self, tail: float, upper: bool) -> float:
        """The value with probability `tail` below it, or above it."""

    @abstractmethod
    def _hdi(self, mass: float) -> list[tuple[float, float]]: ...

    @abstractmethod
    def log_between(self, low: float, high: float) -> float:
        """The logarithm of the probability of a value from low to high, ends included."""

    def log_tails(self, x: float) -> tuple[float, float]:
        """The logarithms of `cdf(x)` and `sf(x)`, which hold even where those underflow."""
        return self._log_tails(extended("x", x))

    @elementwise
    def cdf(self, x: float) -> float:
        """The probability of a value of at most x."""
        return math.exp(self.log_tails(x)[0])

    @elementwise
    def sf(self, x: float) -> float:
        """The probability of a value above x, accurate where `1 - cdf(x)` is not."""
        return math.exp(self.log_tails(x)[1])

    @elementwise
    def quantile(self, p: float) -> float:
        """The least value whose `cdf` reaches p."""
        p = within("p", p, 0, 1)
        return self._quantile(min(p, 1 - p), upper=p > 0.5)

    def interval(self, mass: float = 0.95) -> tuple[float, float]:
        """The credible interval that leaves equal probability on each side."""
        tail = (1 - _checked(mass)) / 2
        return self._quantile(tail, upper=False), self._quantile(tail, upper=True)

    def hdi(self, mass: float = 0.95) -> list[tuple[float, float]]:
        """The pieces of the smallest region that holds this much probability."""
        return self._hdi(_checked(mass))

    def plot(self, ax: Any = None) -> Any:
        """Draw with Matplotlib, and return the axes."""
        from bayes_py.display.plotting import draw  # which needs the families

        return draw({"posterior": self}, ax)

    def to_scipy(self) -> Any:
        """The same distribution, frozen, from `scipy.stats`."""
        raise BayesError("SciPy has no such distribution.")


def _checked(mass: float) -> float:
    if not 0 < finite("mass", mass) <= 1:
        raise BayesError("The mass must be above 0 and at most 1, such as 0.95.")
    return float(mass)
