"""A posterior as draws: the chains' for what the data bears on, and fresh ones for the rest."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

import numpy as np

from bayes_py.distributions.base import Invalid
from bayes_py.errors import BayesError, Improper, Unsure, improper
from bayes_py.limits import MAX_ROWS, MAX_UNKNOWNS
from bayes_py.models.diagnosis import why_impossible
from bayes_py.models.factors import by_row
from bayes_py.models.program import Program, Variable
from bayes_py.models.sampled import terms
from bayes_py.models.sampled.fit import FINE_DRAWS, Fit, fitted, log_evidences
from bayes_py.models.sampled.formulas import Rows
from bayes_py.models.sampled.laws import Law, law_of
from bayes_py.models.sampled.space import Space
from bayes_py.models.sampled.survey import Nowhere
from bayes_py.models.sampled.target import Target
from bayes_py.models.sampled.values import Values
from bayes_py.models.solution import is_guarded, one_for_each_row
from bayes_py.models.tree import ModelError
from bayes_py.montecarlo.base import Array
from bayes_py.numerics.estimates import Estimate
from bayes_py.numerics.logs import log_sum
from bayes_py.work import Later, T, Work

_FEW = 4  # unknowns
_TRIAL = 400  # draws from the prior, to see whether it is cut off


def quietly(work: Work[T]) -> Work[T]:
    """Wild points overflow, and that only rules them out."""
    while True:
        try:
            with np.errstate(all="ignore"):
                progress = next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        yield progress


def law(variable: Variable, rows: Rows | None = None) -> Law:
    try:
        return law_of(variable.recipe, variable.name, rows or Rows())
    except (ModelError, Invalid) as cause:
        raise ModelError(cause.template, **cause.values).at(variable.statement.node.span) from None


class Draws(Mapping[str, Values]):
    """Each variable is drawn when it is first wanted, from a seed of its own."""

    def __init__(self, program: Program, known: dict[str, Values], count: int) -> None:
        self.program, self._known, self.count = program, known, count

    def __iter__(self) -> Iterator[str]:
        return iter(self.program.unknown)

    def __len__(self) -> int:
        return len(self.program.unknown)

    def __getitem__(self, name: str) -> Values:
        if name not in self._known:
            variable = self.program.variables[name]
            if variable.is_by_row:
                raise one_for_each_row(name)
            size = (variable.size, self.count) if variable.groups else (self.count,)
            self._known[name] = Values(self.of(variable, Rows(), size))
        return self._known[name]

    def of(self, variable: Variable, rows: Rows, size: tuple[int, ...]) -> Array:
        rng = np.random.default_rng([3, list(self.program.variables).index(variable.name)])
        own = law(variable, rows)
        if own.is_valid(self).all():
            return own.draw(rng, size, self)
        raise Unsure(
            "For some possible values, the line for “{name}” makes no sense.", name=variable.name
        )

    def thinned(self, count: int) -> "Draws":
        """Evenly among them, for work that also grows with the rows."""
        picks = np.arange(count) * self.count // count
        known = {name: Values(values.x[..., picks]) for name, values in self._known.items()}
        return Draws(self.program, known, count)


class Sample:
    def __init__(self, program: Program, guarded: Collection[str]) -> None:
        self.program, unknown = program, program.unknown
        _check_size(program)
        listed = by_row(program.conditions, unknown)
        self.censored = set(listed)
        plain = [x for x in program.conditions if not x.variables & self.censored]
        for variable in program.variables.values():
            law(variable, _some(variable))  # so that a refusal has its line
        found = [term for x in program.observed for term in terms.likelihood(x)]
        found += [term for x in plain for term in terms.known_to_hold(x)]
        found += [term for name, x in listed.items() for term in terms.censored(unknown[name], x)]
        self.informed = self._with_parents(x.scope for x in found)
        guards = [x for x in unknown.values() if is_guarded(x, unknown, guarded)]
        self.kept = {x.name: self._share_kept(x) for x in guards if x.name not in self.informed}
        guards = [unknown[name] for name, share in self.kept.items() if share < 1]
        found += [term for x in guards for term in terms.guard(x)]
        undrawn = [x.name for x in unknown.values() if not x.is_by_row and _must_walk(law(x))]
        walking = [unknown[x] for x in self._with_parents([undrawn, *(x.scope for x in found)])]
        for variable in (x for x in walking if x.is_by_row):
            raise one_for_each_row(variable.name).at(variable.statement.span)
        self.target = Target(Space(walking, [*program.observed, *guards], plain), found)
        # One that is known only by a condition on it is data, more than it is an unknown.
        leaned_on = {name for x in [*walking, *program.observed] for name in x.parents}
        self._is_few = sum(x.size for x in walking if x.name in leaned_on or not x.parents) <= _FEW
        self._is_few &= self.target.space.size < 8
        self.fit = Later(lambda: quietly(self._fitted()))
        self._log_evidences = Later(lambda: quietly(self._weighed()))

    def _with_parents(self, scopes: Iterable[Collection[str]]) -> list[str]:
        names, unknown = set[str]().union(*scopes), self.program.unknown
        for name in reversed(unknown):
            names |= unknown[name].parents if name in names else set()
        return [name for name in unknown if name in names]

    def _share_kept(self, variable: Variable) -> float:
        """Of the prior, at which its line makes sense."""
        with np.errstate(all="ignore"):
            try:
                is_valid = law(variable, _some(variable)).is_valid(self._trial)
            except Improper:
                return 1.0
            except Unsure:
                return 0.0
        return float((is_valid.all(0) if is_valid.ndim > 1 else is_valid).mean())

    @property
    def is_cut_off(self) -> bool:
        """Whether the prior loses much, other than by a rate that overflows or underflows."""
        lost = [self.program.variables[name] for name, share in self.kept.items() if share < 0.98]
        return any(
            not all(x.has("exp") or not x.variables for x in variable.recipe.arguments)
            for variable in lost
        )

    @cached_property
    def _trial(self) -> Draws:
        return Draws(self.program, {}, _TRIAL)

    def _fitted(self) -> Work[Fit | None]:
        if not self.target.space.size:
            return None
        try:
            fit = yield from fitted(self.target, _rows(self.program), self._is_few)
        except Nowhere:
            raise why_impossible(self.program) from None
        some = self._drawn(fit.trace[:, :, ::4].reshape(len(fit.trace), -1))
        for variable in [*self.program.observed, *(x.variable for x in self.target.space.slots)]:
            if variable.parents and law(variable, _some(variable)).is_frail(some).mean() > 0.002:
                raise ModelError(
                    "The posterior piles up where this line has no spread left, so it is improper "
                    "or cannot be worked out. Give the spread a prior that keeps away from there."
                ).at(variable.statement.node.span)
        return fit

    def _weighed(self) -> Work[list[float]]:
        fit = self.fit()
        return (yield from log_evidences(self.target, fit.mixture)) if fit else []

    def _drawn(self, rows: Array) -> Draws:
        known = {}
        for slot in self.target.space.slots:
            x, keys = rows[slot.at], slot.law.keys
            known[slot.variable.name] = Values(x if keys is None else keys[x.astype(np.intp)])
        return Draws(self.program, known, rows.shape[1])

    @cached_property
    def draws(self) -> Draws:
        return self._drawn(fit.draws if (fit := self.fit()) else np.empty((0, FINE_DRAWS)))

    @cached_property
    def walked(self) -> Draws:
        """Those of the chains, even where finer ones give the answers."""
        return (
            self._drawn(fit.trace.reshape(len(fit.trace), -1))
            if (fit := self.fit())
            else self.draws
        )

    @property
    def effective(self) -> float:
        return float(fit.worth) if (fit := self.fit()) else FINE_DRAWS

    @property
    def log_evidence(self) -> float:
        if any(law(x).is_improper for x in self.program.unknown.values() if not x.parents):
            raise improper()
        if not self.fit():
            return float(np.sum([term.log_value({}) for term in self.target.terms]))
        logs = self._log_evidences()
        return Estimate.of(log_sum(logs) - math.log(len(logs)), logs)


def _some(variable: Variable) -> Rows:
    return Rows(terms.some_rows(variable))


def _must_walk(own: Law) -> bool:
    return not (own.can_draw or own.is_improper)


def _rows(program: Program) -> int:
    return sum(len(terms.data_of(x).value) for x in program.observed)


def _check_size(program: Program) -> None:
    unknown = [x for x in program.unknown.values() if not x.is_by_row]
    if (size := sum(x.size for x in unknown)) > MAX_UNKNOWNS:
        raise BayesError(
            "This model has {n:,} unknowns, and the limit is {limit:,}. Export it to PyMC or Stan.",
            n=size,
            limit=MAX_UNKNOWNS,
        )
    if (rows := _rows(program)) > MAX_ROWS:
        raise BayesError(
            "This model has {n:,} rows of data, and the limit is {limit:,}. Export it to PyMC or "
            "Stan.",
            n=rows,
            limit=MAX_ROWS,
        )
