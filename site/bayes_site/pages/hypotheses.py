"""Any named hypotheses, over several pieces of evidence."""

import math
from typing import NamedTuple

from htpy import Node, p

from bayes_py import Discrete, Likelihoods
from bayes_py.limits import MAX_VALUE
from bayes_site.charts.beliefs import prior_and_posterior
from bayes_site.fields.base import Inputs
from bayes_site.fields.cells import in_cell
from bayes_site.fields.sheets import Grid, Table
from bayes_site.fields.simple import bounded
from bayes_site.fields.weights import Weights, has_percentages, read_weights
from bayes_site.language import N_, Words, _, rich
from bayes_site.notation import chance, number
from bayes_site.page import Example, Page, Report
from bayes_site.parts.model import Model, five_columns
from bayes_site.parts.python import update_as_python
from bayes_site.solutions import worked_solution
from bayes_site.solutions.discrete import solve_hypotheses
from bayes_site.widgets import Cell, alert, table

_LARGEST_CROWD = 10**12


class Case(NamedTuple):
    prior: Discrete
    evidence: Likelihoods
    names: list[str]  # of the pieces of evidence
    weights: Weights  # the priors, as they were given

    @property
    def has_densities(self) -> bool:
        return any(x > 1 for name in self.prior for x in self.evidence.factors(name))


def read_case(names: list[str], rows: Grid) -> Case:
    hypotheses = [row[0] for row in rows]
    weights = read_weights({(i, 1): row[1] for i, row in enumerate(rows)})
    prior = Discrete(dict(zip(hypotheses, weights.values.values(), strict=True)))
    pieces = []
    for j in range(2, len(rows[0])):
        texts, piece = {(i, j): row[j] for i, row in enumerate(rows)}, {}
        # A density may be above 1, but not among percentages.
        most = 1 if has_percentages(texts) else MAX_VALUE
        for hypothesis, (place, text) in zip(hypotheses, texts.items(), strict=True):
            with in_cell(*place):
                piece[hypothesis] = bounded(text, 0, most, percent=True)
        pieces.append(piece)
    return Case(prior, Likelihoods(*pieces), names, weights)


TABLE = Table(
    "table",
    N_("Each hypothesis, its prior weight, and how probable it makes each piece of evidence"),
    Words(N_(",,Positive test\nIll,1%,90%\nHealthy,99%,9%")),
    read_case,
    fixed=(N_("Hypothesis"), N_("Prior")),
    add_row=N_("Add a hypothesis"),
    add_column=N_("Add evidence"),
)


def most_favoured(case: Case) -> str:
    possible = (name for name, log_p in case.prior.logs.items() if log_p > -math.inf)
    return str(max(possible, key=case.evidence.log_likelihood))


def compute(inputs: Inputs) -> Report:
    case = inputs[TABLE]
    posterior = case.prior.update(case.evidence)
    best, gainer = posterior.modes[0], most_favoured(case)
    sentence = rich(
        "The evidence does most for “{name}”, whose probability goes from {prior} to {posterior}.",
        name=gainer,
        prior=chance(case.prior.logs[gainer], 3),
        posterior=chance(posterior.logs[gainer], 3),
    )
    still = gainer not in posterior.modes and rich(
        "Even so, “{name}” is more probable, at {posterior}.",
        name=best,
        posterior=chance(posterior.logs[best], 3),
    )
    if all(map(math.isclose, case.prior.logs.values(), posterior.logs.values())):
        sentence, still = rich("The evidence leaves every probability as it was."), False
    densities = case.has_densities and _(
        "A likelihood above 1 is taken as a density. If you meant a percentage, add its “%”."
    )
    return Report(
        [p[sentence, " ", still], case.weights.note(), densities and alert(p[densities])],
        prior_and_posterior(case.prior, posterior, _("Hypothesis")),
        [
            five_columns(case.prior, case.evidence, _("Hypothesis")),
            case.evidence.n > 1 and piece_by_piece(case),
            not case.has_densities and natural_frequencies(case),
        ],
    )


def piece_by_piece(case: Case) -> Node:
    beliefs = [case.prior]
    for piece in case.evidence.batches(case.evidence.n):
        beliefs.append(beliefs[-1].update(piece))
    rows: list[list[Cell]] = [[h, *(chance(b.logs[h]) for b in beliefs)] for h in case.prior]
    head = [_("Hypothesis"), _("Prior"), *(_("After “{name}”", name=n) for n in case.names)]
    return table(_("One piece of evidence at a time"), head, rows)


def crowd_for(shares: list[float]) -> tuple[int, bool]:
    """A round number of cases in which to count these shares, and whether the counts are exact."""
    least = min(filter(None, shares))
    enough = next((10**k for k in range(2, 12) if least * 10**k >= 10), _LARGEST_CROWD)
    for size in (m * 10**k for k in range(2, 12) for m in (1, 3, 6, 9)):
        counts = (share * size for share in shares)
        if size <= 1000 * enough and all(math.isclose(x, round(x), rel_tol=1e-13) for x in counts):
            return size, True
    return enough, False


def natural_frequencies(case: Case) -> Node:
    """The same update as whole counts in a crowd."""
    rows = case.prior.table(case.evidence).rows
    crowd, is_exact = crowd_for([share for row in rows for share in (row.prior, row.product)])
    cases = [round(row.prior * crowd) for row in rows]
    cases[cases.index(max(cases))] += crowd - sum(cases)  # what rounding has lost or gained
    hits = [min(round(row.product * crowd), n) for row, n in zip(rows, cases, strict=True)]
    if (matching := sum(hits)) < 10 and not is_exact:
        return p(".note")[_("This evidence is too rare to count in any crowd.")]
    body: list[list[Cell]] = [
        [name, number(n), number(count).named("frequency"), number(n - count)]
        for name, n, count in zip(case.prior, cases, hits, strict=True)
    ]
    head = [_("Hypothesis"), _("Cases"), _("With this evidence"), _("Without")]
    foot: list[Cell] = [_("Sum"), number(crowd), number(matching), number(crowd - matching)]
    sentence = _(
        "Of {crowd} cases, {matching} show this evidence, and {count} of those are “{name}”. "
        "That share is the posterior.",
        crowd=number(crowd),
        matching=number(matching),
        count=body[list(case.prior).index(most_favoured(case))][2],
        name=most_favoured(case),
    )
    rounded = not is_exact and _("The counts are rounded to whole cases.")
    return [
        table(_("The same as natural frequencies"), head, body, foot),
        p[sentence, " ", rounded],
    ]


def example(label: str, text: str) -> Example:
    return Example(label, {"table": Words(text)})


PAGE = Page(
    order=20,
    title=N_("Any hypotheses"),
    question=N_("Several explanations compete. How does the evidence shift belief among them?"),
    compute=compute,
    fields=[TABLE],
    wide_form=True,
    examples=[
        Example(N_("A screening test"), {}),
        example(
            N_("Two tests"),
            N_(",,Positive test,Second positive\nIll,1%,90%,90%\nHealthy,99%,9%,9%"),
        ),
        example(
            N_("Monty Hall"),
            N_(
                ",,You pick 1; host opens 3\nCar behind 1,1,1/2\nCar behind 2,1,1\nCar behind 3,1,0"
            ),
        ),
        example(
            N_("Urns"),
            N_(",,Red,Red,Blue\nUrn A,1,3/4,3/4,1/4\nUrn B,1,1/2,1/2,1/2\nUrn C,1,1/4,1/4,3/4"),
        ),
    ],
    idea=[
        N_(
            "The five columns work for any hypotheses that exclude each other and cover all "
            "cases. A likelihood is the probability of the evidence if the hypothesis is true, so "
            "a column of them need not add up to one."
        ),
        N_(
            "A good test for a rare illness still gives mostly false alarms, because the healthy "
            "are so many. Pieces of evidence multiply only if they are independent under each "
            "hypothesis."
        ),
        N_(
            "In the Monty Hall game you pick door 1, and the host opens door 3, which he knows is "
            "empty. He had no choice if the car is behind 2, and a choice of two if it is behind 1."
        ),
    ],
    folds=[
        worked_solution(lambda inputs: solve_hypotheses(*inputs[TABLE][:2])),
        update_as_python(lambda inputs: Model(*inputs[TABLE][:2]), "prior.table(data)"),
    ],
)
