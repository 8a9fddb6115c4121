"""Saying why a model has no posterior."""

import random
from contextlib import suppress
from typing import Any

from bayes_py.distributions.base import Distribution, Invalid
from bayes_py.errors import BayesError, shorten
from bayes_py.models.factors import made, rows_of, samples_of
from bayes_py.models.law import plain
from bayes_py.models.operations import ROW, Env
from bayes_py.models.program import Program, Variable
from bayes_py.models.tree import ModelError
from bayes_py.numerics.draws import Uniform
from bayes_py.numerics.survey import NOTHING


def check_known_parameters(program: Program) -> None:
    for variable in program.variables.values():
        if not variable.parents and variable.recipe.parameters:
            for row in rows_of(variable.columns):
                try:
                    variable.recipe.parameters({ROW: row})
                except Invalid as cause:
                    raise _at(variable, cause) from None


def _at(variable: Variable, cause: BayesError) -> ModelError:
    error, form = ModelError(cause.template, **cause.values), variable.recipe.form
    if form[1:]:
        usage = f"{variable.recipe.family}({', '.join(form)})"
        error = ModelError("{cause} The order is {usage}.", cause=cause, usage=usage)
    return error.at(variable.statement.node.span)


def why_impossible(program: Program) -> ModelError:
    """Some draws from the prior show which line makes no sense, or which value is out of reach."""
    uniform, envs = random.Random(0).random, [Env() for _ in range(30)]
    for variable in program.variables.values():
        rows = (
            samples_of(variable)
            if variable.observed
            else dict.fromkeys(list(rows_of(variable.columns))[:1])
        )
        for row, sample in list(rows.items())[:200]:
            usable, cause = [], None
            for env in envs:
                try:
                    usable.append((env, made(variable, {**env, ROW: row})))
                except Invalid as error:
                    cause = error
            if cause and not usable:
                return _at(variable, cause)
            if not sample:
                with suppress(NotImplementedError):  # an improper prior has no draws
                    envs = [
                        {**env, variable.name: _drawn(variable, x, uniform)} for env, x in usable
                    ]
                    continue
                return _impossible()
            for x in list(sample.counts)[:2000]:
                if all(distribution.log_density(x) == NOTHING for _, distribution in usable):
                    return ModelError(
                        "The data is impossible: this line cannot give {name} = {value}, whichever "
                        "values the prior allows.",
                        name=shorten(variable.name),
                        value=shorten(plain(x)),
                    ).at(variable.statement.node.span)
    return _impossible()


def _drawn(variable: Variable, distribution: Distribution, uniform: Uniform) -> Any:
    values = [distribution.draw(uniform) for _ in range(variable.size)]
    return values if variable.groups else values[0]


def _impossible() -> ModelError:
    return ModelError("The data is impossible under every hypothesis that has prior weight.")
