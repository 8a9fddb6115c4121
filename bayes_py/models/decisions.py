"""The expected gain of each action."""

import math
from collections.abc import Sequence
from typing import Any

from bayes_py.budget import spend
from bayes_py.distributions.base import Distribution
from bayes_py.distributions.weighted import Curve
from bayes_py.models import averages
from bayes_py.models.algebra import degree
from bayes_py.models.law import Law
from bayes_py.models.operations import Env, formula
from bayes_py.models.solution import Solution, Step
from bayes_py.models.tree import Node, constant


class _Alone(Step):
    """A prediction with its parents averaged out, once for all the actions."""

    def __init__(self, law: Law) -> None:
        super().__init__(law.steps[-1].variable, ())
        self.curve = Curve(law.log_pdf, law.support, law.places[::6])

    def distribution(self, env: Env) -> Distribution:
        return self.curve


def expected_gains(
    solution: Solution, gain: Node, action: str, values: Sequence[Any]
) -> dict[Any, float]:
    names = sorted(gain.variables - {action})
    steps = solution.leading_to(names)
    if steps and not gain.has("real"):
        logs = averages.table(steps, lambda env: tuple(env[x] for x in names), {})
        cases = [(dict(zip(names, key, strict=True)), math.exp(p)) for key, p in logs.items()]
        spend(len(cases) * len(values) * gain.size / 5)
        work = formula(gain)
        gains = {x: sum(p * work({**case, action: x}) for case, p in cases) for x in values}
        if not all(map(math.isfinite, gains.values())):
            raise averages.no_value()
        return gains
    if len(names) == 1 < len(steps) and degree(gain, names[0]) > 2:
        steps = [_Alone(Law(steps, steps[-1].variable.node))]
    return {x: averages.mean(steps, gain.replacing(action, constant(x))) for x in values}
