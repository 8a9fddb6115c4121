"""The five columns, written out."""

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

from bayes_py import Discrete, Flips, Likelihoods
from bayes_py.data.base import Data
from bayes_site.formulas import Math, Value, equation, power, ratio, tex, times, total
from bayes_site.language import _
from bayes_site.notation import chance, exact, is_short
from bayes_site.solutions import Step, brief
from bayes_site.solutions.beta import why_flips_multiply

_MOST_LINES = 12


def solve_coins(box: Discrete, flips: Flips) -> list[Step]:
    def likelihood(theta: Any) -> Math:
        heads, tails = power(theta, flips.heads), power(brief(1 - theta, 12), flips.tails)
        if flips.heads and flips.tails:
            return times(heads, tails)
        return heads if flips.heads else tails

    prior = exactly({exact(theta): p for theta, p in box.items()})
    why = why_flips_multiply(flips)
    return _solve(prior, flips, lambda theta: tex(r"\theta = <x>", x=theta), why, likelihood)


def solve_hypotheses(prior: Discrete, evidence: Likelihoods) -> list[Step]:
    pieces = ({h: exact(evidence.factors(h)[i]) for h in prior} for i in range(evidence.n))
    data = Likelihoods(*pieces)

    def likelihood(h: Any) -> Value:
        factors: list[Value] = data.factors(h) or [1]
        return reduce(times, factors)

    why = _("Multiply the likelihoods of the pieces of evidence, under each hypothesis.")
    return _solve(exactly(prior), data, lambda name: name, why, likelihood)


def exactly(probabilities: Mapping[Any, float]) -> Discrete:
    return Discrete({h: exact(p) for h, p in probabilities.items()})


def _solve(
    prior: Discrete,
    data: Data,
    name: Callable[[Any], Value],
    why: str,
    likelihood: Callable[[Any], Value],
) -> list[Step]:
    table = prior.table(data)

    def value(x: Any, log_x: float) -> Value:
        return x if is_short(x) else chance(log_x)

    evidence = value(table.evidence, table.log_evidence)
    priors, likelihoods, products, posteriors, terms = [], [], [], [], []
    for row, logs in zip(table.rows, table.log_rows, strict=True):
        h = name(row.hypothesis)
        before, fit, product, after = map(value, row[1:], logs[1:])
        terms.append(product)
        if len(terms) > _MOST_LINES:
            continue
        own, given = tex("P(<h>)", h=h), tex(r"P(D \mid <h>)", h=h)
        priors.append(equation(own, before))
        likelihoods.append(equation(given, likelihood(row.hypothesis), fit))
        products.append(equation(times(own, given), times(before, fit), product))
        share = ratio(product, _bracketed(evidence))
        posteriors.append(
            equation(tex(r"P(<h> \mid D)", h=h), share, after, chance(logs.posterior))
        )
    first = _("The prior is each hypothesis’s share of the weights.")
    if len(terms) > _MOST_LINES:
        first += " " + _("The first {n} are written out; the rest go the same way.", n=_MOST_LINES)
    return [
        Step(first, priors),
        Step(why + " " + _("Call the data D."), likelihoods),
        Step(_("Multiply each prior by its likelihood."), products),
        Step(
            _("Add the products. Their sum is the evidence."),
            [equation(tex("P(D)"), total(terms), evidence, chance(table.log_evidence))],
        ),
        Step(_("Divide each product by the evidence. That is the posterior."), posteriors),
    ]


def _bracketed(value: Value) -> Value:
    return tex("(<x>)", x=value) if "×" in str(value) else value
