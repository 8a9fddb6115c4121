"""Prior × likelihood, one unknown at a time.

The unknowns are summed or integrated out from the last to the first (bucket elimination: Dechter,
1999). That leaves the evidence, and each unknown's posterior given those before it. A posterior is
then a chain of distributions, as a prior is, and every question is asked of such a chain.
"""

import math
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from bayes_py.budget import too_much
from bayes_py.distributions.base import Distribution, Invalid
from bayes_py.distributions.made import Truncated, weighted
from bayes_py.distributions.weighted import Unbounded
from bayes_py.errors import Unsure, shorten
from bayes_py.models.algebra import Condition, cuts, is_straight
from bayes_py.models.factors import Factor, conditions, guard, likelihood, made
from bayes_py.models.operations import Env
from bayes_py.models.program import Program, Variable
from bayes_py.models.tree import ModelError, Node
from bayes_py.numerics.survey import NOTHING, ladder


class Step:
    """One unknown's distribution, given the values of those in its scope."""

    def __init__(self, variable: Variable, factors: Sequence[Factor]) -> None:
        self.variable, self.name, self.factors = variable, variable.name, factors
        self.scope = variable.parents.union(*(x.scope for x in factors)) - {self.name}
        self._order = sorted(self.scope)
        self._solved: dict[tuple[Any, ...], tuple[Distribution, float]] = {}

    @cached_property
    def condition(self) -> Condition | None:
        """All that is known of it, if that is only conditions."""
        nodes = [factor.condition.node for factor in self.factors if factor.condition]
        if not nodes or len(nodes) < len(self.factors):
            return None
        while nodes[1:]:
            nodes.append(Node("and", [nodes.pop(), nodes.pop()]))
        return Condition(nodes[0])

    def distribution(self, env: Env) -> Distribution:
        return self.solved(env)[0]

    def solved(self, env: Env) -> tuple[Distribution, float]:
        """With the logarithm of the factors' average under its prior."""
        key = tuple([env[name] for name in self._order])
        if key not in self._solved:
            self._solved[key] = self._solve({name: env[name] for name in self._order})
        return self._solved[key]

    def _solve(self, env: Env) -> tuple[Distribution, float]:
        name, prior = self.name, made(self.variable, env)
        factors = [x for x in self.factors if not (x.is_guard and _is_idle(x, name, env, prior))]
        if not isinstance(prior, Unbounded):
            if not factors:
                return prior, 0.0
            if self.condition and (ranges := self.condition.ranges(name, env, prior)) is not None:
                return (inside := Truncated(prior, ranges)), inside.log_total
        parts = [factor.log_value for factor in factors]

        def log_f(x: Any) -> float:
            total, env[name] = prior.log_density(x), x
            for part in parts:
                if total > NOTHING:
                    total += part(env)
            return total

        found = [] if self.variable.recipe.levels else [s for x in factors for s in x.switches]
        winding = any(name in factor.winding for factor in factors)
        posterior = weighted(prior, log_f, cuts(found, name, env, prior), winding)
        return posterior, posterior.log_total

    def summed_out(self) -> Factor:
        def log_value(env: Env) -> float:
            try:
                return self.solved(env)[1]
            except Invalid:
                return NOTHING

        found = [s for x in self.factors for s in x.switches if self.name not in s.node.variables]
        winding = frozenset(filter(self.variable.recipe.is_winding, self.scope))
        winding = winding.union(*(factor.winding for factor in self.factors))
        return Factor(
            self.scope, log_value, found, winding, is_guard=all(x.is_guard for x in self.factors)
        )


def _is_idle(factor: Factor, name: str, env: Env, prior: Distribution) -> bool:
    """Whether a guard lets every value through, so that the prior can stay as it is."""
    if prior.is_discrete:
        return False
    try:
        places = [x for x in ladder(prior.support, prior.landmarks) if prior.log_density(x) > -700]
        return all(factor.log_value({**env, name: x}) == 0 for x in [*places[::2], *places[-1:]])
    except Unsure:
        return False


class Solution:
    def __init__(self, program: Program, guarded: Collection[str] = ()) -> None:
        """`guarded` are variables whose parameters must make sense although they have no data."""
        unknown = program.unknown
        factors, self.censored = conditions(program.conditions, unknown)
        self.listed = set(self.censored)  # those with a value in each row, which cannot be asked of
        factors += [likelihood(variable) for variable in program.observed]
        for name, variable in unknown.items():
            if is_guarded(variable, unknown, guarded):
                factors.append(guard(variable))
            if variable.columns or variable.parents & self.listed:
                self.listed.add(name)
        self.steps: dict[str, Step] = {}
        for variable in reversed(_discrete_first(unknown)):
            name = variable.name
            own = [factor for factor in factors if name in factor.scope]
            factors = [factor for factor in factors if name not in factor.scope]
            if name not in self.listed:
                self.steps = {name: (step := Step(variable, own)), **self.steps}
                if own or not step.scope:
                    _refuse_if_nested(step, unknown)
                    factors.append(step.summed_out())
            elif not all(factor.is_guard for factor in own):
                raise one_for_each_row(variable.name).at(variable.statement.span)
        self.log_evidence = math.fsum(factor.log_value({}) for factor in factors)

    @property
    def informed(self) -> list[str]:
        """The unknowns that the data or a condition bears on, as against the predictions."""
        return [name for name, x in self.steps.items() if not all(f.is_guard for f in x.factors)]

    def is_quick(self, node: Node) -> bool:
        """Whether a question about this nests few enough integrals."""
        steps = self.leading_to(self.steps.keys() & node.variables)
        smooth = [step for step in steps if not step.variable.is_discrete]
        if sum(not step.variable.parents for step in smooth) < 2:
            return len(smooth) < 4
        return len(steps) == 2 and is_straight(node, steps[-1].name)

    def leading_to(self, names: Collection[str]) -> list[Step]:
        """The steps of these variables, and of all that they depend on."""
        for name in self.listed.intersection(names):
            raise one_for_each_row(name)
        wanted = set(names)
        for step in reversed(self.steps.values()):
            if step.name in wanted:
                wanted |= step.scope
        return [step for step in self.steps.values() if step.name in wanted]


def is_guarded(variable: Variable, unknown: dict[str, Variable], guarded: Collection[str]) -> bool:
    """Whether the prior is cut off where this line, which has no data, makes no sense."""
    roots = [x for x in variable.parents if not unknown[x].parents]
    return variable.name in guarded or len(roots) == len(variable.parents) == 1


def one_for_each_row(name: str) -> ModelError:
    return ModelError(
        "“{name}” is unknown in each row of a list. Give its values, or ask of a line whose "
        "parameters are single numbers.",
        name=shorten(name),
    )


def _discrete_first(unknown: dict[str, Variable]) -> list[Variable]:
    """Still each after its parents. A sum of integrals is surer than an integral of sums."""
    early: dict[str, Variable] = {}
    for name, variable in unknown.items():
        if variable.is_discrete and variable.parents <= early.keys():
            early[name] = variable
    return list((early | unknown).values())


def _refuse_if_nested(step: Step, unknown: dict[str, Variable]) -> None:
    others = [name for name in step.scope if not unknown[name].is_discrete]
    is_integral = not (
        step.variable.is_discrete or step.condition or all(x.is_guard for x in step.factors)
    )
    if others and is_integral:
        raise too_much()
