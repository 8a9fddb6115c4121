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

    def values(self, place: Any) -> Sequence[float]:
        """A place in the plane is a complex number."""
        return [axis.value(x) for axis, x in zip(self.axes, (place.real, place.imag), strict=False)]

    def log_density(self, place: Any) -> float:
        pairs = list(zip(self.axes, self.values(place), strict=True))
        env = {axis.variable.name: Values(np.array([x])) for axis, x in pairs}
        with np.errstate(all="ignore"):
            logs = [x.law.log_density(env[x.variable.name], env) for x in self.axes]
            total = sum(x.item() for x in [*logs, *(term.log_value(env) for term in self._terms)])
        return float(total) if abs(total) < 1e250 else -math.inf
