"""A model's posterior, exact or sampled, with the other models that questions about it need."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Protocol

from bayes_py.beliefs.base import Scalar
from bayes_py.budget import TooMuch, budget, too_much
from bayes_py.errors import BayesError, Improper
from bayes_py.models.columns import Columns
from bayes_py.models.diagnosis import check_known_parameters, why_impossible
from bayes_py.models.exact import Exact
from bayes_py.models.factors import rows_of
from bayes_py.models.program import Program
from bayes_py.models.rewriting import in_full
from bayes_py.models.solution import Solution
from bayes_py.models.tree import ModelError, Node, Statement
from bayes_py.numerics.estimates import carried
from bayes_py.numerics.survey import NOTHING
from bayes_py.work import Pending, T

if TYPE_CHECKING:
    from bayes_py.models.sampled.answers import Sampled

_MOST_EXACT_ROWS = 3000  # that each have their own parameters


class Method(Protocol):
    """What a question needs. `moments` and `quantiles` are beliefs at which those are quick."""

    def belief(self, node: Node) -> Scalar: ...

    def moments(self, node: Node) -> Scalar: ...

    def quantiles(self, node: Node) -> Scalar: ...

    def log_chance(self, condition: Node) -> float: ...

    def gains(self, gain: Node, action: str, values: Sequence[Any]) -> dict[Any, float]: ...


class Posterior:
    """Whatever takes sampling raises `Pending` until that is done."""

    def __init__(
        self,
        statements: Sequence[Statement],
        data: Columns,
        more: Columns,
        guarded: Collection[str] = (),
    ) -> None:
        self.statements, self.guarded = statements, guarded
        self.program = Program(in_full(statements, list(data)), data, more)
        check_known_parameters(self.program)
        self._others: dict[str, Posterior] = {}
        self._too_much: set[str] = set()  # the expressions that could not be worked out exactly

    @cached_property
    def _solution(self) -> Solution | None:
        """None if the model as a whole must be sampled."""
        program = self.program
        rows = sum(len(rows_of(x.columns)) for x in program.observed if x.parents)
        if any(x.groups for x in program.unknown.values()) or rows > _MOST_EXACT_ROWS:
            return None
        try:
            with budget():
                return Solution(program, self.guarded)
        except TooMuch:
            self._solution = None
            raise Pending from None  # to go on with a fresh budget

    @property
    def is_sampled(self) -> bool:
        return self._solution is None

    @property
    def solution(self) -> Solution:
        if not self._solution:
            raise too_much()
        if self._solution.log_evidence == NOTHING:
            raise why_impossible(self.program)
        return self._solution

    @cached_property
    def exact(self) -> Exact:
        return Exact(self.solution)

    @cached_property
    def sampled(self) -> "Sampled":
        from bayes_py.models.sampled.answers import Sampled  # and with it NumPy
        from bayes_py.models.sampled.sample import Sample

        return Sampled(Sample(self.program, self.guarded))

    @property
    def informed(self) -> list[str]:
        """The unknowns that the data or a condition bears on, as against the predictions."""
        return (self.sampled.sample if self.is_sampled else self.solution).informed

    def solve(self) -> None:
        if self.is_sampled:
            self.sampled.sample.fit()
        else:
            self.exact  # noqa: B018

    @cached_property
    def prior(self) -> "Posterior":
        """The same model, in which what was observed is yet to be."""
        program, seen = self.program, {x.name for x in self.program.observed}
        if not (seen or program.conditions):
            return self
        kept = [x for x in self.statements if x.kind == "~" or (x.name and x.name not in seen)]
        data, more = (
            {k: x for k, x in xs.items() if k not in seen} for xs in (program.data, program.more)
        )
        known = {name for node in program.conditions for name in node.variables}
        prior = Posterior(kept, data, more, {*self.guarded, *seen, *known})
        if self.is_sampled:
            prior._solution = None
        return prior

    def _other(
        self, key: str, statements: list[Statement], guarded: Collection[str]
    ) -> "Posterior":
        if key not in self._others:
            self._others[key] = Posterior(statements, self.program.data, self.program.more, guarded)
        return self._others[key]

    def given(self, condition: Node) -> "Posterior":
        statements = [*self.statements, Statement("given", "", condition, condition.span)]
        return self._other(f"{condition.span}{condition.key}", statements, self.guarded)

    def fixing(self, name: Node, value: Node) -> "Posterior":
        """The same model, with a constant in place of one unknown."""
        unknown = self.program.random.keys() - self.program.groups.keys()
        if name.op != "name" or name.value not in unknown:
            raise ModelError("The name of an unknown belongs here.").at(name.span)
        kept = [x for x in self.statements if x.name != name.value]
        statements = [*kept, Statement("=", name.value, value, name.span)]
        return self._other(f"{name.value}{value.key}", statements, ())

    @property
    def log_total(self) -> float:
        """Of prior times likelihood."""
        if self._solution:
            return self._solution.log_evidence
        return self.sampled.sample.log_evidence

    @cached_property
    def log_evidence(self) -> float:
        """Where the prior is cut off, what is left of it is scaled back up to 1."""
        try:
            self.prior.solve()
            return carried(lambda a, b: a - b, self.log_total, self.prior.log_total)
        except Improper:
            self.solve()  # if it is improper itself, that is the thing to say
            raise BayesError("An improper prior gives no evidence or Bayes factor.") from None

    def method(self, node: Node) -> Method:
        if node.has("column") or node.op in ("map", ".."):
            raise ModelError("This is a list. Ask about one number.").at(node.span)
        if not node.variables:
            raise ModelError(
                "There is nothing unknown in this. To predict, add a line such as “next ~ …” with "
                "no data. To ask of the data before it was seen, put prior( ) around the question."
            ).at(node.span)
        is_exact = self._solution and node.key not in self._too_much
        return self.exact if is_exact and self.solution.is_quick(node) else self.sampled

    def work_out(self, node: Node, ask: Callable[[Method], T]) -> T:
        """Exactly if that can be done, and otherwise by sampling."""
        method = self.method(node)
        try:
            return ask(method)
        except TooMuch:
            if not isinstance(method, Exact):
                raise
            self._too_much.add(node.key)
            raise Pending from None

    @budget()
    def belief(self, node: Node) -> Scalar:
        return self.method(node).belief(node)
