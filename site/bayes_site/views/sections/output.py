"""What a student's code has shown, drawn from the plain data that browser/runner.py sends."""

from functools import partial
from typing import Any

from htpy import Node, pre

import bayes_py
from bayes_py import Difference, Discrete
from bayes_py.work import finish
from bayes_site.text.failures import FAILURES
from bayes_site.text.language import N_, _
from bayes_site.views.charts.bars import bar_groups, stem_plot
from bayes_site.views.charts.beliefs import Curve, densities
from bayes_site.views.page import Scene
from bayes_site.views.tables import table

_FAMILIES = ["Beta", "Normal", "Gamma", "StudentT"]
_ROLES = {"prior": N_("Prior"), "likelihood": N_("Likelihood"), "posterior": N_("Posterior")}
STATES = {
    "fetching": N_("Fetching Python for your code…"),
    "running": N_("Running…"),
    "done": N_("Finished."),
    "stopped": N_("Stopped."),
    "flooded": N_("Stopped, because the output grew too long."),
    "failed": N_("Python could not start."),
    "absent": N_("This copy of the site cannot run code. Use the hosted site."),
    **FAILURES,
}


def output(scene: Scene) -> Node:
    """Each thing that the run has shown is drawn once, however much comes after it."""
    shown = enumerate(scene.run.shown if scene.run else ())
    return [
        finish(scene.inputs.memo.recall(("output", place), item, partial(_checked, *item)))
        for place, item in shown
    ]


def _checked(kind: str, content: Any) -> Node:
    """The code may have sent anything, so all of it is checked, and none of it is markup."""
    try:
        return _draw(kind, content)
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return pre[_("This value cannot be shown.")]


def _draw(kind: str, content: Any) -> Node:
    if kind == "text":
        return pre[str(content)] if content else None
    if kind == "error":
        return pre(".error")[str(content)]
    if kind == "table":
        head, *rows = ([str(cell) for cell in row] for row in content)
        return table(_("Table"), head, rows)
    series = {
        role: (_(_ROLES[role]) if len(content) > 1 else "", _belief(*belief))
        for role, belief in content.items()
    }
    if not any(isinstance(belief, Discrete) for _label, belief in series.values()):
        return densities(
            [Curve(belief, role, name) for role, (name, belief) in series.items()], "θ"
        )
    if all(len(b) <= 20 or isinstance(next(iter(b)), str) for _label, b in series.values()):
        return bar_groups(series, "θ")
    return [
        stem_plot(list(b), list(b.values()), role, name or _("Probability"))
        for role, (name, b) in series.items()
    ]


def _belief(family: str, parameters: list[Any]) -> Any:
    if family == "Discrete":
        return Discrete(dict(parameters))
    if family == "Difference":
        return Difference(*(_belief(*part) for part in parameters))
    return getattr(bayes_py, _FAMILIES[_FAMILIES.index(family)])(*parameters)
