"""What a regression expects of its outcome, along one predictor at a time."""

from collections import Counter
from collections.abc import Callable, Iterator
from statistics import median_low
from typing import Any, NamedTuple

import numpy as np

from bayes_py.models.averages import no_value
from bayes_py.models.folding import cells
from bayes_py.models.program import Program, Variable
from bayes_py.models.sampled.formulas import Rows
from bayes_py.models.sampled.laws import Named
from bayes_py.models.sampled.sample import Sample, law
from bayes_py.models.sampled.terms import complete_rows, data_of
from bayes_py.models.tree import Node
from bayes_py.montecarlo.base import Array

_PLACES, _DRAWS = 41, 1200

# The centre of each family, from its parameters. A count of successes is shown as a share.
_CENTRES: dict[str, Callable[..., Any]] = {
    **dict.fromkeys(["Normal", "Cauchy", "Poisson", "Bernoulli"], lambda centre, *_: centre),
    **dict.fromkeys(["StudentT", "Binomial"], lambda _, centre, *__: centre),
    "LogNormal": lambda mu, sigma: np.exp(mu),
    "Exponential": lambda rate: 1 / rate,
    "Gamma": lambda shape, rate: shape / rate,
    "Beta": lambda a, b: a / (a + b),
    "NegativeBinomial": lambda r, p: r / p - r,
}


class Trend(NamedTuple):
    predictor: str
    per: str | None  # the exposure that the outcome is divided by
    held: dict[str, Any]  # the other columns' values
    data: list[tuple[float, float]]
    places: list[float]
    centres: list[list[float]]  # the low end, the median and the high end at each place
    outcomes: list[list[float]]  # the same for a new observation, unless it is a count of successes


def _lists(program: Program, node: Node, is_index: bool = False) -> Iterator[tuple[str, bool]]:
    """The columns and typed lists that a written expression rests on, and which are indices."""
    if node.op == "name" and node.value not in program.random:
        line = program.defined.get(node.value)
        if line and line.node.op != "list":
            yield from _lists(program, line.node, is_index)
        elif (line or node.value in program.data) and program.value_of(node.value).op == "column":
            yield node.value, is_index
    for place, arg in enumerate(node.args):
        yield from _lists(program, arg, is_index or (node.op == "[]" and place == 1))


def exposure(program: Program, variable: Variable) -> str | None:
    """The list that a Poisson regression's rate is multiplied by, if there is one."""
    if variable.recipe.family == "Poisson" and (rate := variable.recipe.arguments[0]).op == "*":
        for factor, rest in (rate.args, rate.args[::-1]):
            if factor.op == "column" and rest.has("column") and all(x != 0 for x in factor.value):
                names = (name for name, _ in _lists(program, variable.recipe.written[0]))
                return next((x for x in names if cells(program.value_of(x)) == factor.value), None)
    return None


def predictors(program: Program, variable: Variable) -> list[str]:
    """The lists of numbers that its centre depends on, from the one with the most values."""
    family, written = variable.recipe.family, variable.recipe.written
    if family not in _CENTRES or (family == "Binomial" and variable.recipe.arguments[0].variables):
        return []
    centre = {"Normal": written[:1], "StudentT": written[1:2], "Binomial": written[1:]}
    lists = [x for node in centre.get(family, written) for x in _lists(program, node)]
    values = {
        x: set(cells(program.value_of(x))) - {None} for x, _ in lists if (x, True) not in lists
    }
    numeric = [x for x in values if values[x] and not any(isinstance(v, str) for v in values[x])]
    varying = [x for x in numeric if len(values[x]) > 1 and x != exposure(program, variable)]
    return sorted(varying, key=lambda x: -len(values[x]))


def _typical(values: list[Any], is_index: bool) -> Any:
    is_level = is_index or isinstance(values[0], str)
    return Counter(values).most_common(1)[0][0] if is_level else median_low(values)


def _band(values: Array, mass: float) -> list[list[float]]:
    places = [int(p * (values.shape[1] - 1)) for p in ((1 - mass) / 2, 0.5, (1 + mass) / 2)]
    return list(np.partition(values, places)[:, places].T.tolist())


def trend(sample: Sample, variable: Variable, predictor: str, mass: float) -> Trend:
    """The model is read again with more rows, which run along the predictor and have no outcome."""
    program, rows, seen = sample.program, complete_rows(variable), data_of(variable).value
    used = dict(sorted(_lists(program, variable.statement.node)))
    known = {name: [cells(program.value_of(name))[row] for row in rows] for name in used}
    held = {name: _typical(known[name], used[name]) for name in used if name != predictor}
    if per := exposure(program, variable):
        held[per] = 1.0
    places = np.linspace(min(known[predictor]), max(known[predictor]), _PLACES).tolist()
    added = {predictor: places, **{name: [x] * _PLACES for name, x in held.items()}}
    names = [*program.used_columns, *(k for k, x in program.defined.items() if x.node.op == "list")]
    more = dict(program.more)
    for name in (x for x in names if len(cells(program.value_of(x))) == len(seen)):
        more[name] = (*more.get(name, ()), *added.get(name, [None] * _PLACES))
    longer = Program(program.statements, program.data, more).variables[variable.name]
    new, draws = Rows(list(range(len(seen), len(seen) + _PLACES))), sample.draws.thinned(_DRAWS)
    own, family = law(longer, new), variable.recipe.family
    assert isinstance(own, Named)
    with np.errstate(all="ignore"):
        if not own.is_valid(draws).all():
            raise no_value()
        parameters = [np.broadcast_to(x.x, (_PLACES, _DRAWS)) for x in own.parameters(draws)]
        centres, outcomes = _CENTRES[family](*parameters), []
        if family not in ("Bernoulli", "Binomial") and not per:
            # The same random numbers at each place keep the lines smooth.
            each = zip(*parameters, strict=True)
            drawn = [own.shape.draw(np.random.default_rng(1), _DRAWS, *x) for x in each]
            outcomes = _band(np.array(drawn), mass)
        ys = np.array([seen[row] for row in rows], float)
        if family == "Binomial":
            ys /= np.maximum(np.ravel(Rows(rows).formula(variable.recipe.arguments[0])({})), 1)
    if per:
        ys /= known[per]
        del held[per]
    data = list(zip(known[predictor], ys.tolist(), strict=True))
    if family == "Binomial":  # a share does not depend on the number of trials
        trials = dict(_lists(program, variable.recipe.written[0]))
        held = {name: x for name, x in held.items() if name not in trials}
    return Trend(predictor, per, held, data, places, _band(centres, mass), outcomes)
