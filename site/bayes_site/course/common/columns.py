"""The five-column update, which is the derivation of every model with a list of hypotheses."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from bayes_py import Discrete, Flips
from bayes_py.beliefs.table import Table
from bayes_site.course.common.model import Step, Update
from bayes_site.course.common.quantities import (
    Formula,
    Quantity,
    Term,
    as_formula,
    from_log,
    given,
    product,
    root,
    total,
)
from bayes_site.text.formulas import Math, math, tex
from bayes_site.text.language import _
from bayes_site.text.names import renamable
from bayes_site.text.notation import flips_in_words

MOST_LINES = 12  # more are not written out


class Line(NamedTuple):
    prior: Quantity
    likelihood: Quantity
    product: Quantity
    posterior: Quantity


class Columns(Update):
    """A subclass says what each hypothesis is called, and gives its weight and its likelihood."""

    prior: Discrete
    posterior: Discrete
    ending = "prior.table(data)"

    def hypothesis(self, i: int) -> Math:
        raise NotImplementedError

    def weight(self, i: int) -> Term:
        """A number, or another model's posterior, which is then the prior as it stands."""
        raise NotImplementedError

    def likelihood(self, i: int) -> Formula:
        raise NotImplementedError

    @property
    def why_likelihood(self) -> str:
        raise NotImplementedError

    @cached_property
    def table(self) -> Table:
        return self.prior.table(self.data)

    @property
    def is_short(self) -> bool:
        return len(self.prior) <= MOST_LINES

    @cached_property
    def evidence(self) -> Quantity:
        return from_log(
            "evidence",
            tex("P(D)"),
            lambda: total(line.product for line in self.lines) if self.is_short else None,
            lambda: self.prior.log_evidence(self.data),
            label=_("Sum, the evidence"),
            code="prior.table(data).evidence",
        )

    @cached_property
    def lines(self) -> list[Line]:
        weights = [self.weight(i) for i in range(min(len(self.prior), MOST_LINES))]
        whole = Quantity("", None, total(weights), style=None)
        return [self._line(i, weight, whole) for i, weight in enumerate(weights)]

    def _line(self, i: int, weight: Term, whole: Quantity) -> Line:
        h, logs = self.hypothesis(i), self.table.log_rows[i]

        def cell(column: str, symbol: Math, formula: Formula | None) -> Quantity:
            return from_log(f"{column}{i}", symbol, formula, lambda: getattr(logs, column))

        is_scaled = isinstance(weight, Formula) or whole.exact == 1
        share = as_formula(weight) if is_scaled else given(None, weight) / whole
        prior = cell("prior", tex("P(<h>)", h=h), share if self.is_short else None)
        likelihood = cell("likelihood", tex(r"P(D \mid <h>)", h=h), self.likelihood(i))
        both = cell("product", tex("P(<h>, D)", h=h), prior * likelihood)
        posterior = cell("posterior", tex(r"P(<h> \mid D)", h=h), both / self.evidence)
        return Line(prior, likelihood, both, posterior)

    @property
    def steps(self) -> list[Step]:
        priors, likelihoods, products, posteriors = zip(*self.lines, strict=True)
        first = _("The prior is each hypothesis’s share of the weights.")
        if not self.is_short:
            first += " " + _(
                "The first {n} are written out; the rest go the same way.", n=MOST_LINES
            )
        return [
            Step(first, priors),
            Step(f"{self.why_likelihood} {_('Call the data D.')}", likelihoods),
            Step(_("Multiply each prior by its likelihood."), products),
            Step(_("Add the products. Their sum is the evidence."), [self.evidence]),
            Step(_("Divide each product by the evidence. That is the posterior."), posteriors),
        ]


class CoinColumns(Columns):
    """Hypotheses that are chances of heads, and flips."""

    data: Flips

    def __init__(self, prior: Discrete, flips: Flips) -> None:
        super().__init__(prior, flips)
        self.mean = self.mean_by(tex(r"\mu"), lambda: self._average(lambda theta: theta))
        self.sd = self.sd_by(tex(r"\sigma"), self._spread)

    def theta(self, i: int) -> Fraction:
        raise NotImplementedError

    def hypothesis(self, i: int) -> Math:
        exact = self.theta(i)
        return tex(r"\theta = <x>", x=math(exact if 10**6 % exact.denominator else float(exact)))

    def likelihood(self, i: int) -> Formula:
        theta = given(tex(r"\theta"), self.theta(i))
        counts = {
            theta: self.data.heads,
            Quantity("", None, 1 - theta, style=None): self.data.tails,
        }
        return product(chance**count for chance, count in counts.items() if count)

    @property
    def why_likelihood(self) -> str:
        return why_flips_multiply(self.data)

    def _average(self, of: Callable[[Any], Term]) -> Formula | None:
        if not self.is_short:
            return None
        thetas: Sequence[Quantity] = [given(None, self.theta(i)) for i in range(len(self.lines))]
        return total(
            line.posterior * of(theta) for line, theta in zip(self.lines, thetas, strict=True)
        )

    def _spread(self) -> Formula | None:
        variance = self._average(lambda theta: (theta - self.mean) ** 2)
        return variance and root(variance)

    @property
    def averaging(self) -> Step:
        why = renamable(
            "Weight each possible chance of heads by its posterior probability, and add.",
            "Weight each θ by its posterior probability, and add.",
        )
        return Step(_(why), [self.mean])

    @property
    def results(self) -> list[Quantity]:
        return [self.mean, self.sd, self.evidence]


def why_flips_multiply(flips: Flips) -> str:
    why = renamable(
        "The flips are independent, so the likelihood of {flips} takes a factor θ for each head "
        "and 1 − θ for each tail.",
        "The observations are independent, so the likelihood of {flips} takes a factor θ for each "
        "“{outcome}” and 1 − θ for each “{outcome2}”.",
    )
    return _(why, flips=flips_in_words(flips))


def column_titles(first: str) -> list[str]:
    return [first, _("Prior"), _("Likelihood"), _("Prior × likelihood"), _("Posterior")]
