"""Data as a model would make it, to set beside the real data."""

import random
from typing import Any

from bayes_py.budget import budget
from bayes_py.models import averages
from bayes_py.models.factors import made, rows_of
from bayes_py.models.operations import ROW
from bayes_py.models.posterior import Posterior
from bayes_py.models.program import Variable


def seen_rows(variable: Variable, most: int) -> list[tuple[int, Any]]:
    """Some of its observations, each with a row that has its parameters."""
    rows = rows_of(variable.columns, variable.observed or ())
    seen = [(row, x) for row, values in rows.items() for x in values]
    return seen[:: 1 + (len(seen) - 1) // most] if seen else []


@budget()
def simulated(of: Posterior, name: str, rows: list[int], times: int) -> list[list[Any]]:
    """Each data set comes from one draw of the unknowns."""
    variable, uniform, sets = of.program.variables[name], random.Random(1).random, []
    if of.is_sampled:
        return of.sampled.simulated(variable, rows, times)
    steps = of.solution.leading_to(variable.parents)
    for _ in range(times):
        env = averages.draw(steps, uniform)
        sets.append([made(variable, {**env, ROW: row}).draw(uniform) for row in rows])
    return sets
