"""What a student's code has shown, drawn from the plain data that guest.py sends."""

import json
from dataclasses import dataclass, field
from typing import Any

from htpy import Node, pre

import bayes_py
from bayes_py import Difference, Discrete
from bayes_site.charts.beliefs import Curve, bar_groups, densities, stem_plot
from bayes_site.failures import FAILURES
from bayes_site.fields.base import Inputs
from bayes_site.language import N_, _
from bayes_site.widgets import table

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


@dataclass
class Outcome:
    """One run: its code, and what has come back."""

    code: str
    state: str = "fetching"
    shown: list[Node] = field(default_factory=list)
    printed: str = ""  # since the last thing shown

    @property
    def running(self) -> bool:
        return self.state in ("fetching", "running")

    def take(self, message: str) -> None:
        """The code may have sent anything, so all of it is checked, and none of it is markup."""
        try:
            [(kind, content)] = json.loads(message).items()
            if kind == "state" and content in STATES:
                self.state = content
            elif kind == "text":
                self.printed += str(content)
            else:
                item = _draw(kind, content)
                self.shown += [self.printed and pre[self.printed], item]
                self.printed = ""
        except (
            ArithmeticError,
            AttributeError,
            LookupError,
            RecursionError,
            TypeError,
            ValueError,
        ):
            self.printed += _("This value cannot be shown.") + "\n"


def _draw(kind: str, content: Any) -> Node:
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


def last_run(inputs: Inputs) -> Outcome | None:
    outcome: Outcome | None = inputs.memory.get(Outcome, (None, None))[1]
    return outcome
