"""Any named hypotheses, over several pieces of evidence."""

import math
from typing import NamedTuple

from htpy import Node, p

from bayes_py import Discrete, Likelihoods
from bayes_py.limits import MAX_VALUE
from bayes_site.charts.beliefs import prior_and_posterior
from bayes_site.fields.base import Inputs
from bayes_site.fields.sheets import Grid, Table, in_cell
from bayes_site.fields.simple import bounded
from bayes_site.language import N_, Words, _, rich
from bayes_site.notation import chance, exact, number, percent
from bayes_site.page import Example, Page, Report
from bayes_site.parts.model import Model, five_columns
from bayes_site.parts.python import update_as_python
from bayes_site.solutions import worked_solution
from bayes_site.solutions.discrete import solve_hypotheses
from bayes_site.widgets import Cell, alert, table


class Case(NamedTuple):
    prior: Discrete
    evidence: Likelihoods
    names: list[str]  # of the pieces of evidence
    total: float  # of the priors, if they were given as probabilities, and otherwise 1


def read_case(names: list[str], rows: Grid) -> Case:
    columns: list[dict[str, float]] = [{} for _cell in rows[0][1:]]
    for i, (hypothesis, *cells) in enumerate(rows):
        for j, text in enumerate(cells):
            with in_cell(i, j + 1):
                columns[j][hypothesis] = bounded(text, 0, 1 if j else MAX_VALUE, percent=True)
    weights = columns[0].values()
    as_chances = max(weights) < 1 or all("%" in row[1] for row in rows)
    total = math.fsum(weights) if as_chances else 1
    return Case(Discrete(columns[0]), Likelihoods(*columns[1:]), names, total)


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
    scaled = abs(case.total - 1) > 1e-9 and _(
        "The priors add up to {total}, so they were scaled to 100%.",
        total=percent(round(case.total, 9)),
    )
    return Report(
        [p[sentence, " ", still], scaled and alert(p[scaled])],
        prior_and_posterior(case.prior, posterior, _("Hypothesis")),
        [
            five_columns(case.prior, case.evidence, _("Hypothesis")),
            case.evidence.n > 1 and piece_by_piece(case),
            natural_frequencies(case),
        ],
    )


def piece_by_piece(case: Case) -> Node:
    beliefs = [case.prior]
    for piece in case.evidence.batches(case.evidence.n):
        beliefs.append(beliefs[-1].update(piece))
    rows: list[list[Cell]] = [[h, *(chance(b.logs[h]) for b in beliefs)] for h in case.prior]
    head = [_("Hypothesis"), _("Prior"), *(_("After “{name}”", name=n) for n in case.names)]
    return table(_("One piece of evidence at a time"), head, rows)


def natural_frequencies(case: Case) -> Node:
    """The same update as counts in a crowd: of a round size that makes them whole, if any does."""
    rows = case.prior.table(case.evidence).rows
    shares = [share for row in rows for share in (row.prior, row.product)]
    sizes = [m * 10**k for k in range(2, 8) for m in (1, 3, 6, 9)]
    whole = (n for n in sizes if all(exact(x * n) % 1 == 0 for x in shares))
    crowd = next(whole, None) or next(
        (n for n in sizes[::4] if min(filter(None, shares)) * n >= 10), 0
    )
    matching = sum(row.product for row in rows) * crowd
    if matching < 1:
        return None
    body: list[list[Cell]] = [
        [
            h,
            number(prior * crowd),
            number(product * crowd).named("frequency"),
            number((prior - product) * crowd),
        ]
        for h, prior, _likelihood, product, _posterior in rows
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
    return [table(_("The same as natural frequencies"), head, body, foot), p[sentence]]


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
