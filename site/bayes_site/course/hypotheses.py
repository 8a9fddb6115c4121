"""Any named hypotheses, over several pieces of evidence."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, Self

from bayes_py import Discrete, Likelihoods
from bayes_py.limits import MAX_VALUE
from bayes_site.course.common.columns import Columns
from bayes_site.course.common.notating import mapping
from bayes_site.course.common.quantities import Formula, Quantity, Term, product
from bayes_site.state.fields.cells import in_cell
from bayes_site.state.fields.simple import bounded
from bayes_site.state.fields.tables import Grid, Table
from bayes_site.state.fields.weights import has_percentages, read_weights
from bayes_site.state.inputs import Inputs
from bayes_site.text import formulas
from bayes_site.text.language import N_, Words, _

_LARGEST_CROWD = 10**12


class Case(NamedTuple):
    weights: Mapping[str, Fraction]
    pieces: Sequence[Mapping[str, Fraction]]  # of evidence, each with its likelihoods
    piece_names: Sequence[str] = ()
    stray_total: float | None = None


def read_case(names: list[str], rows: Grid) -> Case:
    hypotheses = [row[0] for row in rows]
    weights = read_weights({(i, 1): row[1] for i, row in enumerate(rows)})
    pieces = []
    for j in range(2, len(rows[0])):
        texts, piece = {(i, j): row[j] for i, row in enumerate(rows)}, {}
        # A density may be above 1, but not among percentages.
        most = 1 if has_percentages(texts) else MAX_VALUE
        for hypothesis, (place, text) in zip(hypotheses, texts.items(), strict=True):
            with in_cell(*place):
                piece[hypothesis] = bounded(text, 0, most, percent=True)
        pieces.append(piece)
    priors = dict(zip(hypotheses, weights.values.values(), strict=True))
    return Case(priors, pieces, names, weights.stray_total)


TABLE = Table(
    "table",
    N_("Each hypothesis, its prior weight, and how probable it makes each piece of evidence"),
    Words(N_(",,Positive test\nIll,1%,90%\nHealthy,99%,9%")),
    reader=read_case,
    fixed=(N_("Hypothesis"), N_("Prior")),
    add_row=N_("Add a hypothesis"),
    add_column=N_("Add evidence"),
)


class Crowd(NamedTuple):
    """The update as whole counts."""

    cases: dict[str, int]
    matching: dict[str, int]  # the cases that show the evidence
    is_exact: bool


class Hypotheses(Columns):
    data: Likelihoods

    def __init__(self, case: Case) -> None:
        self.case, self.names = case, list(case.weights)
        super().__init__(Discrete(_floats(case.weights)), Likelihoods(*map(_floats, case.pieces)))

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        return cls(inputs[TABLE])

    def notation(self, inputs: Inputs) -> list[str]:
        lines = [f"h ~ Discrete({mapping(self.case.weights)})"]
        for i, piece in enumerate(self.case.pieces, 1):
            unit = max(Fraction(1), *piece.values())  # densities are scaled down to chances
            chances = mapping({name: x / unit for name, x in piece.items()})
            lines += [
                f"chance{i} = {chances}",
                f"seen{i} ~ Bernoulli(chance{i}[h])",
                f"seen{i} = 1",
            ]
        return [*lines, f"again ~ Bernoulli(chance{len(self.case.pieces)}[h])"]

    def hypothesis(self, i: int) -> formulas.Math:
        return formulas.math(self.names[i])

    def weight(self, i: int) -> Term:
        return self.case.weights[self.names[i]]

    def likelihood(self, i: int) -> Formula:
        return product(piece[self.names[i]] for piece in self.case.pieces)

    @property
    def why_likelihood(self) -> str:
        return _("Multiply the likelihoods of the pieces of evidence, under each hypothesis.")

    @property
    def results(self) -> list[Quantity]:
        return [self.evidence]

    @property
    def has_densities(self) -> bool:
        return any(x > 1 for piece in self.case.pieces for x in piece.values())

    @property
    def most_favoured(self) -> str:
        """The hypothesis that the evidence does most for."""
        possible = (name for name in self.names if self.case.weights[name])
        return max(possible, key=self.data.log_likelihood)

    @property
    def piece_by_piece(self) -> list[Discrete]:
        beliefs = [self.prior]
        for piece in self.data.batches(self.data.n):
            beliefs.append(beliefs[-1].update(piece))
        return beliefs

    @cached_property
    def crowd(self) -> Crowd | None:
        """None if what matters is too rare to be counted."""
        rows = self.table.rows
        size, is_exact = _crowd_size([share for row in rows for share in (row.prior, row.product)])
        crowd = self.crowd_of(size)._replace(is_exact=is_exact)
        return crowd if crowd.matching[self.most_favoured] >= (1 if is_exact else 10) else None

    def crowd_of(self, size: int) -> Crowd:
        rows = self.table.rows
        cases = {row.hypothesis: round(row.prior * size) for row in rows}
        largest = max(cases, key=cases.__getitem__)
        cases[largest] += size - sum(cases.values())  # what rounding has lost or gained
        matching = {h: min(round(both * size), cases[h]) for h, _p, _l, both, _q in rows}
        return Crowd(cases, matching, is_exact=False)

    @property
    def least_whole_crowd(self) -> int:
        """The smallest in which every count is whole."""
        total = sum(self.case.weights.values())
        priors = [self.case.weights[name] / total for name in self.names]
        both = [prior * fit for prior, fit in zip(priors, self._fits, strict=True)]
        return math.lcm(*(x.denominator for x in [*priors, *both]))

    @property
    def _fits(self) -> list[Fraction]:
        pieces = self.case.pieces
        return [math.prod((x[name] for x in pieces), start=Fraction(1)) for name in self.names]

    @property
    def odds(self) -> list[list[Fraction]]:
        """Those of the prior, of the evidence and of the posterior."""
        priors = [self.case.weights[name] for name in self.names]
        before, by = _as_odds(priors), _as_odds(self._fits)
        return [before, by, [a * b for a, b in zip(before, by, strict=True)]]


def _as_odds(numbers: list[Fraction]) -> list[Fraction]:
    """As whole numbers if those are small, and otherwise with 1 as the least."""
    odds = [x / min(filter(None, numbers)) for x in numbers]
    scale = math.lcm(*(x.denominator for x in odds))
    return [x * scale for x in odds] if scale * max(odds) < 100 else odds


def _floats(numbers: Mapping[str, Fraction]) -> dict[str, float]:
    return {name: float(x) for name, x in numbers.items()}


def _crowd_size(shares: list[float]) -> tuple[int, bool]:
    """A round number of cases in which to count these shares, and whether the counts are exact."""
    least = min(filter(None, shares))
    enough = next((10**k for k in range(2, 12) if least * 10**k >= 10), _LARGEST_CROWD)
    for size in (m * 10**k for k in range(2, 12) for m in (1, 3, 6, 9)):
        counts = (share * size for share in shares)
        if size <= 1000 * enough and all(math.isclose(x, round(x), rel_tol=1e-13) for x in counts):
            return size, True
    return enough, False
