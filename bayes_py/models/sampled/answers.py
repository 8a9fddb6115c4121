"""Answers from draws, each with its Monte Carlo error."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from bayes_py.beliefs.base import Scalar
from bayes_py.beliefs.discrete import Discrete
from bayes_py.errors import no_mean
from bayes_py.models.algebra import CONDITIONS, is_text
from bayes_py.models.averages import no_value
from bayes_py.models.law import plain
from bayes_py.models.program import Variable, named_numbers
from bayes_py.models.sampled.formulas import Env, Rows
from bayes_py.models.sampled.sample import Sample
from bayes_py.models.sampled.space import implied_ends, natural_ends
from bayes_py.models.tree import Node, constant
from bayes_py.montecarlo.base import Array
from bayes_py.montecarlo.drawn import Drawn, chance_of
from bayes_py.numerics.estimates import carried
from bayes_py.numerics.logs import log
from bayes_py.numerics.survey import Range

_MOST_LISTED = 400


def evaluated(node: Node, env: Env, rows: Rows | None = None) -> Array:
    with np.errstate(all="ignore"):
        values = np.asarray((rows or Rows()).formula(node)(env))
    if not (is_text(node) or np.isfinite(values).all()):
        raise no_value()
    return values


class Sampled:
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self._drawn: dict[str, Drawn] = {}

    def values(self, node: Node) -> Array:
        return evaluated(node, self.sample.draws)

    def _ends(self, node: Node) -> Range:
        """As far as they are plain to see."""
        if node.op in ("logistic", *CONDITIONS):
            return 0.0, 1.0
        own, variables = (
            node.args[0] if node.op == "member" else node,
            self.sample.program.variables,
        )
        if own.args:
            return -math.inf, math.inf
        variable = variables[own.value]
        is_known = not (variable.parents or variable.columns or variable.is_discrete)
        low, high = variable.recipe.make({}).support if is_known else natural_ends(variable)
        start, stop = implied_ends(variables.values()).get(own.value, (-math.inf, math.inf))
        return max(start, low), min(stop, high)  # of which NaN is neither

    def quantiles(self, node: Node) -> Drawn:
        if node.key not in self._drawn:
            self._drawn[node.key] = Drawn(
                self.values(node), self.sample.effective, self._ends(node)
            )
        return self._drawn[node.key]

    def moments(self, node: Node) -> Drawn:
        for part in (x for x in node.walk() if x.op == "/" and x.args[1].has("real")):
            divisors = self.values(part.args[1])
            if divisors.min() < 0 < divisors.max():  # so it passes through a pole
                raise no_mean()
        return self.quantiles(node)

    def belief(self, node: Node) -> Scalar:
        """A Discrete wherever its values can be listed."""
        if node.op in CONDITIONS or not node.has("real"):
            values = self.values(node)
            counts = Counter((values if is_text(node) else values.round(12)).tolist())
            if len(counts) <= _MOST_LISTED:
                weights = {plain(x): float(counts[x]) for x in sorted(counts)}
                return Discrete({x: weights.get(x, 0.0) for x in node.levels or weights})
        return self.quantiles(node)

    def log_chance(self, condition: Node) -> float:
        for side in (x for part in condition.walk() if part.op in CONDITIONS for x in part.args):
            if side.has("sqrt", "log", "logit", "^"):
                self.values(side)  # a comparison would hide that it has no value
        share = chance_of(self.values(condition) != 0, self.sample.effective)
        return carried(lambda p: log(min(max(p, 0), 1)), share)

    def gains(self, gain: Node, action: str, values: Sequence[Any]) -> dict[Any, float]:
        draws = self.sample.draws
        draws = draws.thinned(min(draws.count, 16 * (2_000_000 // len(values))))
        each = (evaluated(gain.replacing(action, constant(x)), draws) for x in values)
        means = (Drawn(x + np.zeros(draws.count), draws.count, (-1e300, 1e300)).mean for x in each)
        return dict(zip(values, means, strict=True))

    def picked(self, nodes: dict[str, Node], count: int, seed: int | None) -> dict[str, list[Any]]:
        """No draw is given twice until all have been given."""
        rng, total = np.random.default_rng(seed and abs(int(seed))), self.sample.draws.count
        picks = np.resize(rng.permutation(total), count)
        drawn = {name: self.values(node)[picks].tolist() for name, node in nodes.items()}
        return {k: xs if nodes[k].has("real") else list(map(plain, xs)) for k, xs in drawn.items()}

    def chains(self) -> dict[str, Array]:
        """The chains' own draws, joined end to end into four. A group's levels are a last axis."""
        program, draws = self.sample.program, self.sample.walked
        wanted = named_numbers(program).keys() | {x for x in program.groups if "`" not in x}
        nodes = {x: program.value_of(x) for x in [*program.random, *program.defined] if x in wanted}
        found = {name: evaluated(node, draws).T for name, node in nodes.items() if node.variables}
        return {name: x.reshape(4, -1, *x.shape[1:]) for name, x in found.items()}

    def simulated(self, variable: Variable, rows: list[int], times: int) -> list[list[Any]]:
        with np.errstate(all="ignore"):
            drawn = self.sample.draws.thinned(times).of(variable, Rows(rows), (len(rows), times))
        if drawn.dtype == float and np.isnan(drawn).any():
            raise no_value()
        return list(drawn.T.tolist())
