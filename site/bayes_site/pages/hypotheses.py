"""Any named hypotheses, over several pieces of evidence."""

import math
from fractions import Fraction

from htpy import Node, b, div, p, span

from bayes_py.errors import shorten
from bayes_site.course.hypotheses import TABLE, Hypotheses
from bayes_site.state.fields.names import MEANING
from bayes_site.text.language import N_, Words, _
from bayes_site.text.notation import Shown, chance, magnitude, number
from bayes_site.views.charts.bars import prior_and_posterior
from bayes_site.views.markup import rich
from bayes_site.views.page import Example, Page, Report, Scene
from bayes_site.views.pictures.crowd import small_crowd, sorted_crowd
from bayes_site.views.questions import as_model, questions
from bayes_site.views.sections.posterior import five_columns, scaled
from bayes_site.views.sections.working import as_python, worked_solution
from bayes_site.views.tables import Cell, table
from bayes_site.views.widgets import alert

_MOST_ODDS = 5


def compute(scene: Scene) -> Report:
    model = Hypotheses.of(scene.inputs)
    title, crowd = scene.inputs[MEANING][0] or _("Hypothesis"), small_crowd(model)
    note = model.has_densities and _(
        "A likelihood above 1 is taken as a density. If you meant a percentage, add its “%”."
    )
    return Report(
        [p[verdict(model)], scaled(model.case.stray_total), note and alert(p[note])],
        [
            sorted_crowd(model, crowd)
            if crowd
            else prior_and_posterior(model.prior, model.posterior, title),
            len(model.names) <= _MOST_ODDS and as_odds(model),
        ],
        [
            five_columns(model, title),
            model.data.n > 1 and piece_by_piece(model, title),
            not model.has_densities and natural_frequencies(model, title),
        ],
    )


def verdict(model: Hypotheses) -> Node:
    before, after = model.prior.logs, model.posterior.logs
    if all(map(math.isclose, before.values(), after.values())):
        return _("The evidence leaves every probability as it was.")
    gainer, best = model.most_favoured, model.posterior.modes
    sentence = rich(
        "The evidence does most for “{name}”, whose probability goes from {prior} to {posterior}.",
        name=gainer,
        prior=chance(before[gainer], 3),
        posterior=chance(after[gainer], 3),
    )
    still = gainer not in best and rich(
        "Even so, “{name}” is more probable, at {posterior}.",
        name=best[0],
        posterior=chance(after[best[0]], 3),
    )
    return [sentence, " ", still]


def as_odds(model: Hypotheses) -> Node:
    steps = [
        ("prior", _("Odds before")),
        ("likelihood", _("Likelihood")),
        ("posterior", _("Odds after")),
    ]
    before, by, after = (
        div(class_=role)[span[title], b[" : ".join(ratio(x).text for x in odds)]]
        for (role, title), odds in zip(steps, model.odds, strict=True)
    )
    whose = _("The same update as odds, of {names}", names=" : ".join(map(shorten, model.names)))
    return [p(".note.odds-title")[whose], div(".odds")[before, "×", by, "=", after]]


def ratio(x: Fraction) -> Shown:
    """Even one that is beyond a float's range."""
    if x and not 1e-300 < x < 1e300:
        return magnitude(math.log(x.numerator) - math.log(x.denominator), 3)
    return number(x, 3)


def piece_by_piece(model: Hypotheses, title: str) -> Node:
    beliefs = model.piece_by_piece
    rows: list[list[Cell]] = [[h, *(chance(b.logs[h]) for b in beliefs)] for h in model.names]
    afters = (_("After “{name}”", name=name) for name in model.case.piece_names)
    return table(_("One piece of evidence at a time"), [title, _("Prior"), *afters], rows)


def natural_frequencies(model: Hypotheses, title: str) -> Node:
    if not (crowd := model.crowd):
        return p(".note")[_("This evidence is too rare to count in any crowd.")]
    body: list[list[Cell]] = [
        [name, number(n), number(hits).named("frequency"), number(n - hits)]
        for (name, n), hits in zip(crowd.cases.items(), crowd.matching.values(), strict=True)
    ]
    size, matching = sum(crowd.cases.values()), sum(crowd.matching.values())
    head = [title, _("Cases"), _("With this evidence"), _("Without")]
    foot: list[Cell] = [_("Sum"), number(size), number(matching), number(size - matching)]
    sentence = _(
        "Of {crowd} cases, {matching} show this evidence, and {count} of those are “{name}”. "
        "That share is the posterior.",
        crowd=number(size),
        matching=number(matching),
        count=number(crowd.matching[model.most_favoured]),
        name=model.most_favoured,
    )
    rounded = not crowd.is_exact and _("The counts are rounded to whole cases.")
    return [
        table(_("The same as natural frequencies"), head, body, foot),
        p[sentence, " ", rounded],
    ]


def example(label: str, text: str) -> Example:
    return Example(label, {"table": Words(text)})


PAGE = Page(
    name="hypotheses",
    order=20,
    title=N_("Any hypotheses"),
    question=N_("Several explanations compete. How does the evidence shift belief among them?"),
    compute=compute,
    fields=[TABLE],
    more=[MEANING],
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
            "Evidence sorts a crowd. Only the cases that fit it still count, and each hypothesis’s "
            "share of those is its posterior."
        ),
        N_(
            "A good test for a rare illness still gives mostly false alarms, because the healthy "
            "are so many. Make the illness commoner, or add a second test, and count again. Pieces "
            "of evidence multiply only if they are independent under each hypothesis."
        ),
        N_(
            "In the Monty Hall game you pick door 1, and the host opens door 3, which he knows is "
            "empty. He had no choice if the car is behind 2, and a choice of two if it is behind 1."
        ),
    ],
    as_model=as_model(Hypotheses),
    folds=[
        worked_solution(Hypotheses),
        questions(Hypotheses, ["P(again = 1)"]),
        as_python(Hypotheses),
    ],
)
