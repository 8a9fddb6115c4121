"""The joint posterior of any two numbers."""

import numpy as np
from htpy import Node, code, div, p, span

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.models.algebra import is_text
from bayes_py.models.parse import parse_question
from bayes_py.models.posterior import Posterior
from bayes_py.models.program import named_numbers
from bayes_py.montecarlo.drawn import Drawn
from bayes_py.work import Work, patiently
from bayes_site.course.own_model import ACROSS, UP
from bayes_site.state.fields.simple import Text
from bayes_site.state.inputs import blame
from bayes_site.text.language import _
from bayes_site.text.notation import to_scale
from bayes_site.views.charts.marks import Dots
from bayes_site.views.charts.svg import chart, covering
from bayes_site.views.modelling.building import solved
from bayes_site.views.modelling.suggestions import written
from bayes_site.views.page import Scene
from bayes_site.views.widgets import set_button

_DOTS, _MOST_OFFERS = 1200, 12


def joint(scene: Scene) -> Work[Node]:
    of = yield from solved(scene.inputs)
    nodes = {k: x for k, x in named_numbers(of.program).items() if not is_text(x)}
    names = [
        name if x.op == "member" or "[" in name else written(name) for name, x in nodes.items()
    ]
    if len(names) < 2:
        return p[_("This model has only one unknown number.")]
    chosen = {
        field: scene.inputs[field] or name for field, name in zip((ACROSS, UP), names, strict=False)
    }
    offers = [
        div(".buttons.suggestions", role="group", aria_label=_(field.label))[
            span[_(field.label)],
            [
                set_button(code[shorten(x)], x == own, **{field.key: x})
                for x in names[:_MOST_OFFERS]
            ],
        ]
        for field, own in chosen.items()
    ]
    across, up = yield from patiently(lambda: [_drawn(of, *choice) for choice in chosen.items()])
    return [offers, _cloud(across, up, *map(shorten, chosen.values()))]


def _drawn(of: Posterior, field: Text, text: str) -> Drawn:
    with blame(field):
        of.method(node := of.program.resolve(parse_question(text)))  # which refuses a list
        if is_text(node):
            raise BayesError("A number belongs here.")
        return of.sampled.quantiles(node)


def _cloud(across: Drawn, up: Drawn, x_label: str, y_label: str) -> Node:
    rng = np.random.default_rng(1)
    picks = np.linspace(0, len(across.values) - 1, _DOTS).astype(np.intp)
    # Equal whole numbers are nudged apart, so that their number shows.
    xs, ys = (x.values[picks] + x.is_whole * rng.uniform(-0.3, 0.3, _DOTS) for x in (across, up))
    x, y = (
        covering([a.view[0] - 0.3 * a.is_whole, a.view[1] + 0.3 * a.is_whole], 0.03)
        for a in (across, up)
    )
    points = [
        (a, b)
        for a, b in zip(xs.tolist(), ys.tolist(), strict=True)
        if 0 <= x(a) <= 1 and 0 <= y(b) <= 1
    ]
    caption = _("Each dot is one draw of both, so the posterior is highest where they crowd.")
    held = [np.clip(a.values, *a.view) for a in (across, up)]
    if all(map(np.ptp, held)):
        correlation = to_scale(round(float(np.corrcoef(np.array(held))[0, 1]), 2), 0.1)
        caption += " " + _("Their correlation is about {r}.", r=correlation)
    return chart([Dots(points, "posterior", size=3)], caption, x_label, y_label, x, y, caption)
