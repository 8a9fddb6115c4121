"""Choosing a prior, and seeing how much the choice matters."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from htpy import Node, p

from bayes_py import BayesError, Discrete
from bayes_py.work import Work
from bayes_site.course.common.model import Update
from bayes_site.state.field import Texts
from bayes_site.state.fields.simple import Number, Text, read_typed
from bayes_site.state.inputs import Inputs, blame
from bayes_site.text.language import N_, _, localised
from bayes_site.text.notation import belief_name, estimate, magnitude, number, to_scale
from bayes_site.views.charts.bars import bar_groups
from bayes_site.views.charts.beliefs import Curve, densities
from bayes_site.views.charts.marks import SERIES
from bayes_site.views.page import Fold, Scene
from bayes_site.views.sections.posterior import from_to, in_a_row
from bayes_site.views.tables import Cell, table
from bayes_site.views.widgets import buttons, set_button

_MOST_OTHERS = 2


@dataclass(frozen=True)
class Recipes:
    """How a page makes its kind of prior."""

    from_strength: Callable[[Inputs, float, float], Any]
    from_quantiles: Callable[[Inputs, Mapping[float, float]], Any]
    from_numbers: Callable[[Inputs, list[float]], Any]
    keys: Callable[[Inputs, Any], Texts]  # the texts that make this the page's prior


def choosing_a_prior(
    model_type: type[Update],
    recipes: Recipes,
    x_label: str,
    guesses: tuple[str, str, str],
    others: tuple[str, str],
    **bounds: Any,
) -> Fold:
    """`guesses` are a default mean and two quantiles; `others` a default and its hint."""
    mean = Number("guess", N_("Best guess (the mean)"), guesses[0], **bounds)
    strength = Number("strength", N_("Worth how many observations"), "10", 1e-3, 1e9)
    chances = [
        Number(key, label, default, 1e-9, 1, percent=True)
        for key, label, default in [
            ("p1", N_("With probability…"), "10%"),
            ("p2", N_("And with probability…"), "90%"),
        ]
    ]
    values = [
        Number(key, N_("…θ is below"), default, **bounds)
        for key, default in zip(("x1", "x2"), guesses[1:], strict=True)
    ]
    extra = Text("others", N_("Other priors to compare"), others[0], hint=others[1])

    def compute(scene: Scene) -> Work[Node]:
        inputs = scene.inputs
        model = model_type.of(inputs)
        with blame(mean):
            by_strength = recipes.from_strength(
                inputs, float(inputs[mean]), float(inputs[strength])
            )
        with blame(values[1]):
            quantiles = {
                float(inputs[c]): float(inputs[v]) for c, v in zip(chances, values, strict=True)
            }
            by_quantiles = recipes.from_quantiles(inputs, quantiles)
        yield 0.5
        priors = [(_("Yours"), model.prior), (_("From the guess"), by_strength)]
        priors.append((_("From the quantiles"), by_quantiles))
        with blame(extra):
            rows = [row for row in inputs[extra].split(";") if row.strip()]
            if len(rows) > _MOST_OTHERS:
                raise BayesError(
                    "Compare at most {limit} other priors at once.", limit=_MOST_OTHERS
                )
            for place, row in enumerate(rows, 1):
                numbers = [
                    float(read_typed(word.rstrip(","), percent=True)) for word in row.split()
                ]
                priors.append((_("Other {n}", n=place), recipes.from_numbers(inputs, numbers)))
            models = [(name, Update(prior, model.data)) for name, prior in priors]
            comparison = _compare(models, _(x_label))
        offers = (
            set_button(_("Use: {prior}", prior=name), **localised(recipes.keys(inputs, prior)))
            for name, prior in priors[1:]
        )
        return [comparison, buttons(offers)]

    fields = (mean, strength, chances[0], values[0], chances[1], values[1], extra)
    return Fold("priors", N_("Choosing a prior"), compute, fields)


def _compare(models: list[tuple[str, Update]], x_label: str) -> Node:
    rows: list[list[Cell]] = []
    for name, model in models:
        belief = model.posterior
        low, high = (estimate(belief, end) for end in belief.interval(0.95))
        rows.append(
            [
                name,
                _name(model.prior),
                estimate(belief, belief.mean, 3).named("compared-mean"),
                to_scale(belief.sd, belief.sd),
                from_to(low, high),
                magnitude(model.prior.log_evidence(model.data), 3),
            ]
        )
    head = [
        _("Choice"),
        _("Prior"),
        _("Mean"),
        _("Standard deviation"),
        _("95% interval"),
        _("Evidence"),
    ]
    posteriors = {
        role: (name, m.posterior) for role, (name, m) in zip(SERIES, models, strict=False)
    }
    if isinstance(models[0][1].prior, Discrete):
        figure = bar_groups(posteriors, x_label)
    else:
        curves = [Curve(belief, role, name) for role, (name, belief) in posteriors.items()]
        figure = densities(curves[::-1], x_label)
    return [
        p[_("The same data under each prior. The more data, the less the choice matters.")],
        figure,
        table(_("The posterior under each prior"), head, rows),
    ]


def _name(prior: Any) -> Cell:
    if isinstance(prior, Discrete):
        return in_a_row([number(p, 3) for p in prior.values()], 8)
    return belief_name(prior, 4)


def two_numbers(family: Callable[[float, float], Any]) -> Callable[[Inputs, list[float]], Any]:
    def make(inputs: Inputs, numbers: list[float]) -> Any:
        if len(numbers) != 2:
            raise BayesError("Give two numbers for each prior, with “;” between priors.")
        return family(*numbers)

    return make
