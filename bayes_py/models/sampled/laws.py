"""A line's distribution, for arrays of its parents' values."""

import math
from contextlib import suppress
from functools import reduce
from typing import Any

import numpy as np

from bayes_py.distributions.weighted import Curve, Unbounded
from bayes_py.errors import BayesError, improper
from bayes_py.models.families import FAMILIES
from bayes_py.models.recipes import Recipe, steps_from
from bayes_py.models.sampled.densities import FRAIL, INTEGERS, SHAPES, Shape
from bayes_py.models.sampled.formulas import Env, Rows
from bayes_py.models.sampled.values import Values
from bayes_py.models.tree import ModelError, Node, constant
from bayes_py.montecarlo.base import Array
from bayes_py.montecarlo.mixture import log_total

Size = tuple[int, ...]


class Law:
    keys: Array | None = None  # its values, if they are listed and not a run of whole numbers
    is_improper = False
    can_draw = True  # or else the chains must find its draws

    def log_density(self, x: Values, env: Env) -> Array:
        """NaN where the parameters make no distribution."""
        raise NotImplementedError

    def support(self, env: Env) -> tuple[Any, Any]:
        raise NotImplementedError

    def draw(self, rng: np.random.Generator, size: Size, env: Env) -> Array:
        """Only where it `is_valid`."""
        raise NotImplementedError

    def is_valid(self, env: Env) -> Array:
        return np.array(True)

    def is_frail(self, env: Env) -> Array:
        return np.array(False)

    def bulk(self, env: Env) -> tuple[Any, Any] | None:
        return None

    def between(self, low: Array, high: Array, env: Env) -> Array:
        """The probability, ends included."""
        raise unsampled()


def unsampled() -> ModelError:
    return ModelError(
        "With several unknowns, a distribution of this kind cannot depend on another unknown or on "
        "a column."
    )


class Named(Law):
    def __init__(self, family: str, shape: Shape, recipe: Recipe, rows: Rows) -> None:
        self.family, self.shape = FAMILIES.get(family), shape
        self.arguments = list(map(rows.argument, recipe.arguments))
        is_usual = not self.family or list(recipe.form) == list(self.family.parameters)
        self.convert = None if is_usual else FAMILIES[family].forms.get(" ".join(recipe.form))
        self._is_frail = FRAIL.get(family)

    def parameters(self, env: Env) -> list[Values]:
        values = [argument(env) for argument in self.arguments]
        return list(map(Values, self.convert(*(x.x for x in values)))) if self.convert else values

    def _arrays(self, env: Env) -> list[Array]:
        return [values.x for values in self.parameters(env)]

    def log_density(self, x: Values, env: Env) -> Array:
        return self.shape.log_density(x, *self.parameters(env))

    def support(self, env: Env) -> tuple[Any, Any]:
        return self.shape.support(*self._arrays(env))

    def draw(self, rng: np.random.Generator, size: Size, env: Env) -> Array:
        return self.shape.draw(rng, size, *self._arrays(env)).astype(float)

    def is_valid(self, env: Env) -> Array:
        xs = self._arrays(env)
        domains = self.family.parameters.values() if self.family else ()
        checks: list[Any] = [domain.holds(x) for domain, x in zip(domains, xs, strict=False)]
        checks += [xs[i] <= xs[j] for i, j in (self.family.orders if self.family else [(0, 1)])]
        return np.asarray(reduce(np.logical_and, checks))

    def is_frail(self, env: Env) -> Array:
        return np.asarray(self._is_frail is not None and self._is_frail(*self._arrays(env)))

    def bulk(self, env: Env) -> tuple[Any, Any] | None:
        return self.shape.bulk(*self._arrays(env)) if self.shape.bulk else None

    def between(self, low: Array, high: Array, env: Env) -> Array:
        xs, family = self._arrays(env), self.family
        if above := self.shape.above:
            inside = (start := above(low, *xs)) - above(high, *xs)
            return np.where(inside > 1e-12 * start, inside, 0)  # less than that is rounding
        if not family:
            raise unsampled()

        def one(low: float, high: float, *parameters: float) -> float:
            with suppress(BayesError):
                return math.exp(family.make(*family.checked(parameters)).log_between(low, high))
            return math.nan

        return np.asarray(np.vectorize(one, [float])(low, high, *xs))


class Listed(Law):
    """Known values, whose weights may depend on unknowns."""

    def __init__(self, logs: dict[Any, Node | float], rows: Rows) -> None:
        keys = list(logs) if isinstance(next(iter(logs)), str) else sorted(logs)
        self._keys = self.keys = np.array(keys)
        self._order = self._keys.argsort()
        weights = [logs[key] for key in keys]
        self._weights = [rows.log_formula(x) for x in weights if isinstance(x, Node)]
        self._known = None if self._weights else np.array(weights)

    def _logs(self, env: Env, size: Size) -> Array:
        """By value, and then as `size` is."""
        if self._known is not None:
            return self._known.reshape(-1, *[1] * len(size))
        logs = np.array(np.broadcast_arrays(*(f(env) for f in self._weights)))
        logs = logs.reshape(len(logs), *[1] * (len(size) + 1 - logs.ndim), *logs.shape[1:])
        return np.asarray(logs - log_total(logs))

    def log_density(self, x: Values, env: Env) -> Array:
        cells = np.atleast_2d(x.x)
        places = self._order[np.searchsorted(self._keys[self._order], cells) % len(self._keys)]
        logs = np.take_along_axis(self._logs(env, cells.shape), places[None], 0)[0]
        return np.where(self._keys[places] == cells, logs, -np.inf)

    def support(self, env: Env) -> tuple[Any, Any]:
        """That of the places of its values."""
        return 0.0, len(self._keys) - 1.0

    def draw(self, rng: np.random.Generator, size: Size, env: Env) -> Array:
        totals, luck = np.exp(self._logs(env, size)).cumsum(0)[:-1], rng.random(size)
        if self._known is not None:
            return self._keys[np.searchsorted(totals.ravel(), luck)]
        return np.asarray(self._keys[(totals < luck).sum(0)])

    def is_valid(self, env: Env) -> Array:
        return np.asarray(~np.isnan(self._logs(env, (1, 1))[0]))


class Shaped(Law):
    """A formula for a density, or an improper flat one."""

    can_draw = False

    def __init__(self, recipe: Recipe, name: str, rows: Rows) -> None:
        made, self.name = recipe.make({}), name
        self.ends, self.is_improper = made.support, isinstance(made, Unbounded)
        self.log_total = made.log_total if isinstance(made, Curve) else 0.0
        is_flat = recipe.family == "Flat"
        self.log_height = rows.log_formula(constant(1.0) if is_flat else recipe.arguments[0])

    def log_density(self, x: Values, env: Env) -> Array:
        is_inside = (self.ends[0] <= x.x) & (x.x <= self.ends[1])
        return np.where(is_inside, self.log_height({self.name: x}) - self.log_total, -np.inf)

    def support(self, env: Env) -> tuple[Any, Any]:
        return self.ends

    def draw(self, rng: np.random.Generator, size: Size, env: Env) -> Array:
        raise improper()


class Cut(Law):
    def __init__(self, base: Law, recipe: Recipe, rows: Rows) -> None:
        if base.keys is not None:
            raise unsampled()
        self.base, self.can_draw = base, False
        self.low, self.high = map(rows.formula, recipe.arguments[-2:])
        self.log_kept = None
        if _is_known(recipe):
            self.log_kept = getattr(recipe.make({}), "log_total", 0.0)
            self.can_draw = base.can_draw and self.log_kept > -2  # often enough to wait for

    def log_density(self, x: Values, env: Env) -> Array:
        low, high, log_kept = self.low(env), self.high(env), self.log_kept
        if log_kept is None:
            kept = self.base.between(low, high, env)
            log_kept = np.log(np.where(kept > 0, kept, np.nan))
        is_inside = (low <= x.x) & (x.x <= high)
        return np.where(is_inside, self.base.log_density(x, env) - log_kept, -np.inf)

    def support(self, env: Env) -> tuple[Any, Any]:
        low, high = self.base.support(env)
        return np.maximum(low, self.low(env)), np.minimum(high, self.high(env))

    def draw(self, rng: np.random.Generator, size: Size, env: Env) -> Array:
        low, high, drawn = self.low(env), self.high(env), np.full(size, np.nan)
        for _ in range(300):
            x = self.base.draw(rng, size, env)
            drawn = np.where((low <= x) & (x <= high), x, drawn)
            if not np.isnan(drawn).any():
                break
        return drawn

    def is_valid(self, env: Env) -> Array:
        return self.base.is_valid(env) & (self.low(env) < self.high(env))


class Mixed(Law):
    def __init__(self, parts: list[Law], recipe: Recipe, rows: Rows) -> None:
        if any(part.keys is not None for part in parts):
            raise unsampled()
        self.parts, self.can_draw = parts, all(part.can_draw for part in parts)
        self.choice = Listed(dict(enumerate(recipe.arguments[: len(parts)])), rows)

    def log_density(self, x: Values, env: Env) -> Array:
        logs = [np.fmax(part.log_density(x, env), -np.inf) for part in self.parts]
        shares = self.choice._logs(env, (1, 1))
        total = reduce(np.logaddexp, [a + b for a, b in zip(shares, logs, strict=True)])
        return np.where(self.is_valid(env), total, np.nan)

    def support(self, env: Env) -> tuple[Any, Any]:
        lows, highs = zip(*(part.support(env) for part in self.parts), strict=True)
        return reduce(np.minimum, lows), reduce(np.maximum, highs)

    def draw(self, rng: np.random.Generator, size: Size, env: Env) -> Array:
        picks, draws = (
            self.choice.draw(rng, size, env),
            (x.draw(rng, size, env) for x in self.parts),
        )
        return np.asarray(np.take_along_axis(np.array(list(draws)), picks[None], 0)[0])

    def is_valid(self, env: Env) -> Array:
        return reduce(np.logical_and, [x.is_valid(env) for x in [self.choice, *self.parts]])


def _is_known(recipe: Recipe, name: str = "") -> bool:
    return not any(x.variables - {name} or x.has("column") for x in recipe.arguments)


def law_of(recipe: Recipe, name: str, rows: Rows) -> Law:
    family = recipe.family
    if family in SHAPES:
        return Named(family, SHAPES[family], recipe, rows)
    made = recipe.make({}) if _is_known(recipe, name) else None
    if made and made.is_discrete and not made.is_whole:
        return Listed(dict(made.outcomes), rows)
    if family in ("Truncated", "Mixture"):
        parts = [law_of(part, name, rows) for part in recipe.parts]
        return Cut(parts[0], recipe, rows) if family == "Truncated" else Mixed(parts, recipe, rows)
    if family == "Discrete":
        return _chosen(recipe, name, rows)
    if made and (family == "Density" or isinstance(made, Unbounded)):
        return Shaped(recipe, name, rows)
    if family == "Flat":
        return Named("Uniform", SHAPES["Uniform"], recipe, rows)
    raise unsampled()


def _chosen(recipe: Recipe, name: str, rows: Rows) -> Law:
    values, *weights = recipe.choices
    if values.op == "map":
        return Listed({pair.args[0].value: pair.args[1] for pair in values.args}, rows)
    if len(values.args) == 2 and not weights:
        return Named("", INTEGERS, recipe, rows)
    if any(x.op != "number" for x in values.args):
        raise unsampled()
    keys = (
        steps_from(*(x.value for x in values.args)) if values.args else rows.known(values).ravel()
    )
    if len(keys) > 200:
        raise unsampled()
    return Listed({x: weights[0].replacing(name, constant(x)) for x in keys}, rows)
