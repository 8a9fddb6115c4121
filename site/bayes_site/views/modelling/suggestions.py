"""The questions that are most often asked of a model, a click away."""

import math
from contextlib import suppress

from htpy import Node, code, div, span

from bayes_py import BayesError, Discrete
from bayes_py.models.posterior import Posterior
from bayes_py.models.program import named_numbers
from bayes_site.state.field import Texts
from bayes_site.state.fields.questions import Questions
from bayes_site.text.language import _
from bayes_site.views.widgets import set_button


def unknowns(of: Posterior) -> list[str]:
    """Those with a prior of their own, and first those that the data bears on."""
    program = of.program
    informed = of.informed
    # Where there are several, one may well have a prior that depends on another.
    tied = {name for x in program.variables.values() for name in x.parents if of.is_sampled}
    roots = [
        x.name
        for x in program.unknown.values()
        if not (x.columns or x.groups)
        and (not x.parents or (x.name in tied and x.name in informed))
    ]
    roots.sort(key=lambda name: name not in informed)
    return list(dict.fromkeys(name.partition("`")[0] for name in roots))


def suggestions(of: Posterior, field: Questions, texts: Texts) -> Node:
    questions = []
    with suppress(BayesError):
        for name in unknowns(of)[:1]:
            questions += _about_an_unknown(of, name)
        own, others = unknowns(of), named_numbers(of.program).keys() & of.program.unknown
        for x in [x for x in of.program.unknown.values() if x.name in others and x.name not in own][
            :2
        ]:
            questions += _about_a_prediction(
                written(x.name), x.recipe.family, bool(x.recipe.levels)
            )
        for name, groups in list(of.program.groups.items())[:1]:
            questions.append(f"interval({groups.label(written(name), 0)}, 90%)")
    asked = texts[field.key].replace(" ", "").split("\n")
    fresh = [x for x in questions if x.replace(" ", "") not in asked and "`" * 3 not in x]
    offers = [set_button(code[x], **field.adding(texts, x)) for x in fresh]
    return bool(offers) and div(".buttons.suggestions")[span[_("Ask also")], offers]


def written(name: str) -> str:
    return name if name.isidentifier() else f"`{name}`"


def _about_an_unknown(of: Posterior, label: str) -> list[str]:
    belief, name = of.belief(of.program.value_of(label)), written(label)
    if isinstance(belief, Discrete) and isinstance(best := belief.modes[0], str):
        claim, summaries = f'{name} = "{best}"', [f"mode({name})"]
    else:
        low, high = belief.interval(0.5)
        is_smooth = high > low and not (isinstance(belief, Discrete) and len(belief) < 20)
        place = round(high, -math.floor(math.log10(high - low))) if is_smooth else low
        claim = f"{name} {'>' if is_smooth else '='} {place + 0.0:.15g}"
        summaries = [f"median({name})", f"interval({name}, 90%)", f"hdi({name}, 90%)"]
    evidence = []
    with suppress(BayesError):  # an improper prior has none
        if of.informed and not of.is_sampled and math.isfinite(of.log_evidence):
            evidence = [f"bayes_factor({claim})", "evidence"]
    return [f"P({claim})", f"odds({claim})", *summaries, *evidence]


def _about_a_prediction(name: str, family: str, has_levels: bool) -> list[str]:
    if has_levels:
        return [f"mode({name})"]
    return [f"P({name} = 1)"] if family == "Bernoulli" else [f"interval({name}, 90%)"]
