"""What a problem is made of, and the mistakes that it knows."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

from bayes_site.fields.base import Texts
from bayes_site.language import N_, _
from bayes_site.solutions import Step

MISTAKES = {
    "unnormalised": N_("Not normalised: divide by the total."),
    "no-prior": N_("This ignores the prior."),
    "reversed": N_("This is the conditional the wrong way round."),
    "swapped": N_("Heads and tails, or successes and failures, are swapped."),
    "added": N_("The probabilities were added. To get them all together, multiply."),
    "old-prior": N_("This uses the first prior again. The last posterior is the new prior."),
    "sd-as-variance": N_("A standard deviation is mixed up with a variance, which is its square."),
    "no-n": N_("This forgets n: each reading adds its own precision."),
    "first-only": N_("This uses only the first piece of data. The rest count too."),
    "last-only": N_("This uses only the last piece of data. The earlier ones count too."),
}
# Released seeds were drawn until these mistakes showed, so no other may join them.
_SEEDED = frozenset(MISTAKES) - {"first-only", "last-only"}

Values = Mapping[str, Any]  # of the earlier blanks, by key
Rule = Callable[[Values], Any]


@dataclass(frozen=True)
class Blank:
    """A number that the student fills in."""

    key: str
    label: str
    right: Any
    follows: Rule | None = None  # how it comes from earlier blanks, if it does
    mistakes: Mapping[str, Rule] = field(default_factory=dict)
    also: Sequence[Rule] = ()  # other sound ways to it, which differ once numbers are rounded
    orders: int = 1  # for a likelihood, the binomial coefficient that some books put in

    @property
    def routes(self) -> list[Rule]:
        return [*filter(None, [self.follows]), *self.also]


class Form(NamedTuple):
    """A table with blanks in it, or one that only gives data."""

    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[str | Blank]]

    @classmethod
    def listing(cls, blanks: Sequence[Blank], caption: str = N_("Your working")) -> "Form":
        return cls(
            _(caption), [_("Question"), _("Answer")], [[blank.label, blank] for blank in blanks]
        )


@dataclass(frozen=True)
class Exercise:
    facts: Mapping[str, Any]  # all that was drawn; the rest follows from it and the language
    story: str
    question: str  # for the final blank alone
    final: str
    blanks: Sequence[Blank]  # each after those that it follows from
    forms: Sequence[Form]
    hint: str
    solve: Callable[[], Sequence[Step]]
    page: str
    texts: Texts  # that open the problem on its page

    @cached_property
    def rights(self) -> Values:
        return {blank.key: blank.right for blank in self.blanks}

    @cached_property
    def mistaken(self) -> Mapping[str, Values]:
        """For each mistake, the working of a student who makes it and no other."""
        workings = {}
        for name in dict.fromkeys(name for blank in self.blanks for name in blank.mistakes):
            values: dict[str, Any] = {}
            for blank in self.blanks:
                rule = blank.mistakes.get(name, blank.follows)
                values[blank.key] = rule(values) if rule else blank.right
            workings[name] = values
        return workings

    @cached_property
    def unordered(self) -> "Exercise | None":
        """The same problem with binomial coefficients in its likelihoods, if it has any."""
        if all(blank.orders == 1 for blank in self.blanks):
            return None

        def scaled(rule: Rule, factor: int) -> Rule:
            return lambda values: factor * rule(values)

        blanks, values = [], dict[str, Any]()
        for blank in self.blanks:
            right = blank.follows(values) if blank.follows else blank.right * blank.orders
            mistakes = {name: scaled(rule, blank.orders) for name, rule in blank.mistakes.items()}
            blanks.append(replace(blank, right=right, mistakes=mistakes, orders=1))
            values[blank.key] = right
        return replace(self, blanks=blanks)

    @property
    def is_telling(self) -> bool:
        """Whether every mistake shows, even when rounded, and shows unlike any other."""
        for blank in self.blanks:
            wrong = [rule(self.rights) for name, rule in blank.mistakes.items() if name in _SEEDED]
            if blank.key != self.final:  # one cell may be immune, as a fair coin is to swapping
                wrong = [value for value in wrong if value != blank.right]
            if not all(_apart(a, b) for a, b in combinations([blank.right, *wrong], 2)):
                return False
        answer = self.rights[self.final]
        return abs(answer) >= 0.02 and all(
            _apart(answer, v[self.final]) for name, v in self.mistaken.items() if name in _SEEDED
        )


def _apart(a: Any, b: Any) -> bool:
    """By more than a unit of the second significant figure. Seeds depend on this rule."""
    size = max(abs(a), abs(b), 1e-9) * 1.0001
    return bool(abs(a - b) > 1.0471 * min(10.0 ** (math.floor(math.log10(size)) - 1), 0.1))
