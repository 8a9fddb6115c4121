"""What a problem is made of: a model's quantities as blanks, with their known mistakes."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from bayes_site.course.common.model import Step
from bayes_site.course.common.quantities import Formula, Quantity, Real, Term, as_formula
from bayes_site.state.field import Texts
from bayes_site.text.language import N_, _

Values = Mapping[Quantity, Real]


@dataclass(frozen=True, eq=False)
class Blank:
    """A quantity that the student fills in. It follows from earlier ones by its own formula.

    A problem is drawn again until its `telling` mistakes all show, so released seeds depend on
    those, and they must never change. A mistake that is learnt later goes among the `others`.
    """

    key: str
    quantity: Quantity
    telling: Mapping[str, Term] = field(default_factory=dict)
    others: Mapping[str, Term] = field(default_factory=dict)
    also: Sequence[Formula] = ()  # other sound routes, which differ once numbers are rounded
    title: str = ""  # if the quantity's own label will not do
    orders: int = 1  # for a likelihood, the binomial coefficient that some books put in
    factor: int = 1  # the same, once it has been put in

    @property
    def label(self) -> str:
        return self.title or self.quantity.label

    @cached_property
    def formula(self) -> Formula:
        return self._scaled(self.quantity.formula or self.quantity.evaluate({}))

    @cached_property
    def mistakes(self) -> dict[str, Formula]:
        return {name: self._scaled(x) for name, x in {**self.telling, **self.others}.items()}

    def _scaled(self, term: Term) -> Formula:
        return as_formula(term) * self.factor if self.factor > 1 else as_formula(term)


class AnswerTable(NamedTuple):
    """A table with blanks in it, or one that only gives data."""

    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[str | Blank]]

    @classmethod
    def listing(cls, blanks: Sequence[Blank], caption: str = N_("Your working")) -> "AnswerTable":
        return cls(
            _(caption), [_("Question"), _("Answer")], [[blank.label, blank] for blank in blanks]
        )

    @property
    def has_blanks(self) -> bool:
        return any(isinstance(cell, Blank) for row in self.rows for cell in row)


class Interpretation(NamedTuple):
    """A question about meaning, with one right option."""

    question: str
    options: Sequence[str]
    right: int
    why: str


@dataclass(frozen=True)
class Exercise:
    facts: Mapping[str, Any]  # all that was drawn; the rest follows from it and the language
    story: str
    question: str  # for the final blank alone
    final: str
    blanks: Sequence[Blank]  # each after those that it follows from
    tables: Sequence[AnswerTable]
    hint: str
    solve: Callable[[], Sequence[Step]]
    page: str
    texts: Texts  # that open the problem on its page
    interpretation: Interpretation | None = None

    @property
    def size(self) -> int:
        """Its marks: one for each blank, and one for the interpretation."""
        return len(self.blanks) + bool(self.interpretation)

    @property
    def final_blank(self) -> Blank:
        return next(blank for blank in self.blanks if blank.key == self.final)

    @cached_property
    def rights(self) -> Values:
        if any(blank.factor > 1 for blank in self.blanks):
            return self._working(lambda blank: blank.formula)
        return {blank.quantity: blank.quantity.evaluate({}) for blank in self.blanks}

    @cached_property
    def mistaken(self) -> Mapping[str, Values]:
        """For each mistake, the working of a student who makes it and no other."""
        names = dict.fromkeys(name for blank in self.blanks for name in blank.mistakes)
        return {name: self._making(name, lambda blank: blank.mistakes) for name in names}

    def _making(self, name: str, among: Callable[[Blank], Mapping[str, Term]]) -> Values:
        return self._working(lambda blank: among(blank).get(name, blank.formula))

    def _working(self, route: Callable[[Blank], Term]) -> Values:
        values: dict[Quantity, Real] = {}
        for blank in self.blanks:
            try:
                values[blank.quantity] = as_formula(route(blank)).evaluate(values)
            except (ArithmeticError, ValueError):  # a mistake may lead nowhere
                values[blank.quantity] = math.nan
        return values

    @cached_property
    def unordered(self) -> "Exercise | None":
        """The same problem with binomial coefficients in its likelihoods, if it has any."""
        if all(blank.orders == 1 for blank in self.blanks):
            return None
        return replace(self, blanks=[replace(b, factor=b.orders, orders=1) for b in self.blanks])

    @property
    def is_telling(self) -> bool:
        """Whether each telling mistake shows, even when rounded, and shows unlike any other."""
        for blank in self.blanks:
            right = self.rights[blank.quantity]
            wrong = [as_formula(x).evaluate(self.rights) for x in blank.telling.values()]
            if blank.key != self.final:  # one cell may be immune, as a fair coin is to swapping
                wrong = [value for value in wrong if value != right]
            if not all(_apart(a, b) for a, b in combinations([right, *wrong], 2)):
                return False
        final = self.final_blank.quantity
        names = {name for blank in self.blanks for name in blank.telling}
        mistaken = (self._making(name, lambda blank: blank.telling)[final] for name in names)
        answer = self.rights[final]
        is_tiny = -0.02 < answer < 0.02
        return not is_tiny and all(_apart(answer, wrong) for wrong in mistaken)


def _apart(a: Real, b: Real) -> bool:
    """By more than a unit of the second significant figure. Seeds depend on this rule."""
    size = max(abs(float(a)), abs(float(b)), 1e-9) * 1.0001
    return abs(float(a - b)) > 1.0471 * min(10.0 ** (math.floor(math.log10(size)) - 1), 0.1)
