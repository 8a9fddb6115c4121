"""A model of one or two unknowns as a height over their own values, for a student's own walk."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from bayes_py.errors import BayesError, shorten
from bayes_py.models.program import Variable
from bayes_py.models.sampled.sample import Sample, law
from bayes_py.models.sampled.values import Values
from bayes_py.models.tree import ModelError
from bayes_py.montecarlo.base import Array
from bayes_py.numerics.survey import Range

_SHARES = 0.99, 0.9, 0.7, 0.45, 0.2


class Axis:
    """A place stands for the nearest whole number, or the nearest place in a list of values."""

    def __init__(self, variable: Variable) -> None:
        if variable.recipe.levels or variable.groups:
            error = ModelError(
                "A walk needs “{name}” to be one number.", name=shorten(variable.name)
            )
            raise error.at(variable.statement.span)
        self.variable, self.law = variable, law(variable)
        self.listed = [] if self.law.keys is None else self.law.keys.tolist()

    def value(self, place: float) -> float:
        if not self.variable.is_discrete:
            return place
        whole = round(place)
        if not self.listed:
            return float(whole)
        return (
            float(self.listed[whole])
            if 0 <= whole < len(self.listed)
            else math.copysign(math.inf, whole)
        )

    def nearest(self, values: Array) -> Array:
        """The values that it can take."""
        if not self.listed:
            return np.round(values) if self.variable.is_discrete else values
        keys = np.sort(self.listed)
        return np.asarray(keys[np.searchsorted((keys[1:] + keys[:-1]) / 2, values)])

    def place(self, value: float) -> float:
        places = range(len(self.listed))
        return min(places, key=lambda i: abs(self.listed[i] - value)) if places else value


class Terrain:
    def __init__(self, sample: Sample) -> None:
        unknown = sample.program.unknown
        names = sample.informed or [name for name, x in unknown.items() if not x.parents]
        if (count := sum(unknown[name].size for name in names)) not in (1, 2):
            raise BayesError(
                "This page walks over one or two unknowns, and this model has {n}.", n=count
            )
        self.axes = [Axis(unknown[name]) for name in names]
        self._terms = [term for term in sample.target.terms if term.scope <= set(names)]
        self._work = 1 + sum(term.rows for term in self._terms)  # for one place
        self.rows = min(max(math.isqrt(10**6 // self._work), 24), 120)  # of a picture of it

    def values(self, place: Any) -> Sequence[float]:
        """A place in the plane is a complex number."""
        return [axis.value(x) for axis, x in zip(self.axes, (place.real, place.imag), strict=False)]

    def log_density(self, place: Any) -> float:
        return float(self._log_densities(np.array(self.values(place))[:, None])[0])

    def _log_densities(self, values: Array) -> Array:
        env = {axis.variable.name: Values(x) for axis, x in zip(self.axes, values, strict=True)}
        with np.errstate(all="ignore"):
            logs = [x.law.log_density(env[x.variable.name], env) for x in self.axes]
            total = np.ravel(sum([*logs, *(term.log_value(env) for term in self._terms)]))
        return np.where(abs(total) < 1e250, total, -np.inf)

    def regions(self, across: Range, up: Range) -> list[list[tuple[float, float]]]:
        """The smallest that hold some shares of the view, each as the ends of its rows."""
        rows = self.rows
        edges, tops = np.linspace(*across, 2 * rows + 1), np.linspace(*up, rows + 1)
        middles = np.meshgrid((edges[1:] + edges[:-1]) / 2, (tops[1:] + tops[:-1]) / 2)
        values = [axis.nearest(x.ravel()) for axis, x in zip(self.axes, middles, strict=True)]
        blocks = np.array_split(np.array(values), 1 + self._work * rows**2 // 10**5, 1)
        logs = np.concatenate([self._log_densities(block) for block in blocks])
        heights = np.exp(logs - max(logs.max(), -1e250))
        ordered, found = np.sort(heights)[::-1], []
        for share in _SHARES:
            least = ordered[np.searchsorted(ordered.cumsum(), share * ordered.sum())]
            is_in = np.pad((heights >= max(least, 1e-9)).reshape(rows, -1), ((0, 0), (1, 1)))
            row, column = np.nonzero(is_in[:, 1:] != is_in[:, :-1])
            found.append(list(zip(edges[column].tolist(), tops[row + 1].tolist(), strict=True)))
        return found
