"""Belief over a finite list of hypotheses."""

import math
from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from operator import add
from types import MappingProxyType
from typing import Any

from bayes_py.beliefs.base import Scalar
from bayes_py.beliefs.densities import log_weights
from bayes_py.beliefs.table import Row, Table
from bayes_py.data.base import Data
from bayes_py.data.custom import DataLike, as_data
from bayes_py.data.values import as_given
from bayes_py.errors import BayesError, extended, shorten, within
from bayes_py.extras import extra
from bayes_py.limits import MAX_EXACT_BITS
from bayes_py.numerics.draws import Uniform
from bayes_py.numerics.logs import complement, log, log_sum, normalise
from bayes_py.numerics.sums import add_up

_TIE = 1e-12  # probabilities this close, relatively, differ by rounding alone


class Discrete(Scalar, Mapping[Any, Any]):
    """A mapping from each hypothesis to its probability. Weights are normalised.

    Fractions stay exact while they are of a workable length. Otherwise the belief is held as
    logarithms, so a hypothesis too improbable for a float can still come back.
    """

    def __init__(self, weights: Mapping[Any, float | Fraction]) -> None:
        if not hasattr(weights, "items"):
            raise BayesError("Give the weights as a mapping, such as {{0.5: 3, 0.9: 1}}.")
        self._weights: dict[Any, Any] | None = {}
        for hypothesis, weight in weights.items():
            if not (isinstance(weight, (float, int, Fraction)) and 0 <= weight < math.inf):
                number = within(f"weights[{shorten(hypothesis)}]", weight, 0, math.inf)
                weight = int(number) if hasattr(weight, "__index__") else number
            self._weights[hypothesis] = self._weights.get(hypothesis, 0) + weight
        if not any(self._weights.values()):
            raise BayesError("At least one weight must be above zero.")
        self._hypotheses = tuple(self._weights)
        self._logs = normalise([log(weight) for weight in self._weights.values()])

    @classmethod
    def grid(cls, prior: Any, points: Iterable[float]) -> "Discrete":
        """Points weighted by a belief, a frozen SciPy distribution or a density function."""
        places = list(dict.fromkeys(as_given(points)))
        logs = dict(zip(places, log_weights(prior, places), strict=True))
        if not -math.inf < max(logs.values(), default=-math.inf) < math.inf:
            raise BayesError("The density must be finite at every point, and above zero at some.")
        return cls.from_logs(logs)

    @classmethod
    def nearest(cls, belief: Scalar, points: Iterable[float]) -> "Discrete":
        """Each point, with the belief's probability of the values that are nearest to it."""
        given = as_given(points)
        ordered = sorted(given)
        cuts = [-math.inf, *((a + b) / 2 for a, b in pairwise(ordered)), math.inf]
        logs = {x: belief.log_between(*cuts[i : i + 2]) for i, x in enumerate(ordered)}
        return cls.from_logs({x: logs[x] for x in given})

    @classmethod
    def from_logs(cls, logs: Mapping[Any, float]) -> "Discrete":
        """The belief whose weights have these logarithms."""
        return cls._of(tuple(logs), list(logs.values()))

    @classmethod
    def _of(cls, hypotheses: tuple[Any, ...], logs: list[float]) -> "Discrete":
        if max(logs) == -math.inf:
            raise _impossible()
        belief = object.__new__(cls)
        belief._hypotheses, belief._logs, belief._weights = hypotheses, normalise(logs), None
        return belief

    @cached_property
    def _probabilities(self) -> dict[Any, Any]:
        if self._weights is None:
            return dict(zip(self._hypotheses, map(math.exp, self._logs), strict=True))
        if self._rational:
            total = sum(self._weights.values())
            if Fraction in map(type, [total, *self._hypotheses]):
                return {h: Fraction(weight, total) for h, weight in self._weights.items()}
            return {h: weight / total for h, weight in self._weights.items()}
        unit = 2.0 ** (math.frexp(max(self._weights.values()))[1] - 1)  # the sum cannot overflow
        total = math.fsum(weight / unit for weight in self._weights.values())
        return {h: weight / unit / total for h, weight in self._weights.items()}

    @property
    def _rational(self) -> bool:
        weights = self._weights
        return weights is not None and not any(isinstance(w, float) for w in weights.values())

    def __getitem__(self, hypothesis: Any) -> Any:
        return self._probabilities[hypothesis]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._hypotheses)

    def __len__(self) -> int:
        return len(self._hypotheses)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return f"Discrete({self._probabilities})"

    @property
    def logs(self) -> Mapping[Any, float]:
        """The logarithm of each hypothesis's probability."""
        return MappingProxyType(self._logs_by_hypothesis)

    @cached_property
    def _logs_by_hypothesis(self) -> dict[Any, float]:
        return dict(zip(self._hypotheses, self._logs, strict=True))

    @cached_property
    def _running_totals(self) -> list[float]:
        return list(accumulate(map(math.exp, self._logs)))

    def _draw(self, uniform: Uniform) -> Any:
        totals = self._running_totals
        return self._hypotheses[bisect(totals, uniform() * totals[-1], hi=len(totals) - 1)]

    def to_scipy(self) -> Any:
        values, chances = ([float(x) for x in column] for column in zip(*self._points, strict=True))
        return extra("scipy.stats").rv_discrete(values=(values, chances)).freeze()

    def update(self, data: DataLike) -> "Discrete":
        data = as_data(data)
        products = self._exact_products(data)
        if products is None:
            return self._of(self._hypotheses, self._log_products(data)[0])
        if not any(products.values()):
            raise _impossible()
        return Discrete(products)

    def table(self, data: DataLike) -> Table:
        """The update, worked column by column."""
        data = as_data(data)
        posterior = self.update(data)
        likelihoods = [data.log_likelihood(h) for h in self]
        products = map(add, self._logs, likelihoods)
        logs = list(map(Row, self, self._logs, likelihoods, products, posterior._logs))
        rows = []
        for h, _, log_likelihood, _, _ in logs:
            exact = None if posterior._weights is None else data.exact_likelihood(h)
            likelihood = math.exp(min(log_likelihood, 709)) if exact is None else exact
            rows.append(Row(h, self[h], likelihood, self[h] * likelihood, posterior[h]))
        return Table(rows, logs, self.log_evidence(data))

    def _exact_products(self, data: Data) -> dict[Any, Any] | None:
        products = {}
        for hypothesis, weight in (self._weights or {}).items():
            likelihood = None if isinstance(weight, float) else data.exact_likelihood(hypothesis)
            if likelihood is None:
                return None
            products[hypothesis] = product = weight * likelihood
            if product.denominator.bit_length() > min(
                MAX_EXACT_BITS, 50 * MAX_EXACT_BITS / len(self)
            ):
                return None
        return products or None

    def _log_products(self, data: Data) -> tuple[list[float], float]:
        """Less a shift, since a huge likelihood added as it is would swamp the prior's digits."""
        ratios = list(map(data.log_ratio, self._hypotheses))
        _, shift = max(zip(map(add, self._logs, ratios), ratios, strict=True))
        shift = shift if shift > -math.inf else 0.0
        return [own + (ratio - shift) for own, ratio in zip(self._logs, ratios, strict=True)], shift

    def _log_mean_ratio(self, data: Data) -> float:
        products, shift = self._log_products(data)
        # Where every hypothesis agrees, the priors sum to exactly one.
        return shift if products == self._logs else log_sum(products) + shift

    @cached_property
    def _points(self) -> list[tuple[Any, Any]]:
        """(value, probability) in rising order, for the summaries that need numbers."""
        try:
            if all(map(math.isfinite, self._hypotheses)):
                return sorted(self._probabilities.items())
        except TypeError:
            pass
        raise BayesError("This summary needs hypotheses that are numbers.")

    @cached_property
    def mean(self) -> Any:  # type: ignore[override]
        return add_up([x * p for x, p in self._points])

    @cached_property
    def variance(self) -> Any:
        mean = self.mean
        return add_up([(x - mean) ** 2 * p for x, p in self._points])

    @cached_property
    def sd(self) -> float:  # type: ignore[override]
        return math.sqrt(self.variance)

    @property
    def modes(self) -> list[Any]:
        top = max(self._logs)
        return [h for h, log_p in self.logs.items() if log_p > top - _TIE]

    def log_between(self, low: float, high: float) -> float:
        return self._log_split(extended("low", low), extended("high", high))[0]

    def _log_tails(self, x: float) -> tuple[float, float]:
        return self._log_split(-math.inf, x)

    def _log_split(self, low: float, high: float) -> tuple[float, float]:
        """The logarithms of the probabilities inside and outside a range."""
        sides: tuple[list[float], list[float]] = [], []
        for x, _ in self._points:
            sides[not low <= float(x) <= high].append(self.logs[x])
        inside, outside = map(log_sum, sides)
        return (inside, complement(inside)) if inside < outside else (complement(outside), outside)

    def _quantile(self, tail: float, upper: bool) -> Any:
        points = [(x, p) for x, p in self._points if self.logs[x] > -math.inf]
        if upper:
            points.reverse()
        totals = accumulate(p for _, p in points)
        goal = tail * (1 + _TIE if upper else 1 - _TIE)
        return next(x for (x, _), total in zip(points, totals, strict=True) if total >= goal)

    def _hdi(self, mass: float) -> list[tuple[float, float]]:
        chosen, total = set(), 0.0
        for x, p in sorted(self._points, key=lambda point: -self.logs[point[0]]):
            if self.logs[x] == -math.inf or (mass < 1 and total >= mass * (1 - _TIE)):
                break
            chosen.add(x)
            total += p
        runs = groupby((x for x, _ in self._points), chosen.__contains__)
        return [(run[0], run[-1]) for inside, xs in runs if inside and (run := list(xs))]


def _impossible() -> BayesError:
    return BayesError("The data is impossible under every hypothesis that has prior weight.")
