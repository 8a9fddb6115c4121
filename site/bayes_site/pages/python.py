"""Real Python in the page. The code runs elsewhere (browser/sandbox.py), and reports as data."""

import json
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from htpy import Node, div, label, p, pre, textarea

import bayes_py
from bayes_py import BayesError, Discrete
from bayes_site.charts.beliefs import Curve, bar_groups, densities, stem_plot
from bayes_site.fields.base import Field, Inputs, Texts
from bayes_site.language import N_, Verbatim, _
from bayes_site.page import Example, Page, Report
from bayes_site.widgets import alert, buttons, table, tool_button

MOST_CODE = 200_000
_FAMILIES = ["Beta", "Normal", "Gamma", "StudentT"]
_ROLES = {"prior": N_("Prior"), "likelihood": N_("Likelihood"), "posterior": N_("Posterior")}
_STATES = {
    "fetching": N_("Fetching Python for your code…"),
    "running": N_("Running…"),
    "done": N_("Finished."),
    "stopped": N_("Stopped."),
    "flooded": N_("Stopped, because the output grew too long."),
    "failed": N_("The code could not be run. Check the connection, and try again."),
    "absent": N_("This copy of the site cannot run code. Use the hosted site."),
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
            if kind == "state" and content in _STATES:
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
    return getattr(bayes_py, _FAMILIES[_FAMILIES.index(family)])(*parameters)


class Code(Field[str]):
    def read(self, texts: Texts) -> str:
        if len(texts[self.key]) > MOST_CODE:
            raise BayesError("This is over the limit of {limit} characters.", limit=MOST_CODE)
        return texts[self.key]

    def appearance(self, inputs: Inputs) -> Hashable:
        return inputs.texts[self.key], (outcome := last_run(inputs)) and outcome.running

    def draw(self, inputs: Inputs) -> Node:
        text, outcome = inputs.texts[self.key], last_run(inputs)
        return [
            label(for_="code-input")[_(self.label)],
            textarea(
                ".code",
                self.state(inputs),
                id="code-input",
                name=self.key,
                rows=min(max(text.count("\n") + 2, 12), 30),
                wrap="off",
                spellcheck="false",
                autocapitalize="off",
                data_enter="[data-tool=run]",
            )["\n" + text],
            self.message(
                inputs, _("Ctrl+Enter runs it. The last value, or show(value), is displayed.")
            ),
            buttons(
                tool_button(_("Run"), "run", class_="primary"),
                tool_button(_("Stop"), "halt", disabled=not (outcome and outcome.running)),
            ),
        ]


def last_run(inputs: Inputs) -> Outcome | None:
    outcome: Outcome | None = inputs.memory.get(Outcome, (None, None))[1]
    return outcome


CODE = Code(
    "code",
    N_("Your code"),
    Verbatim(
        "from bayes_py import Beta, Flips, plot_update\n\nprior = Beta(2, 2)\ndata = "
        "Flips(heads=7, tails=3)\n"
        "posterior = prior.update(data)\n\nprint(posterior, "
        "posterior.interval(0.95))\nplot_update(prior, data)\n"
    ),
)


def compute(inputs: Inputs) -> Report:
    outcome = last_run(inputs)
    if outcome is None:
        return Report(p(".note")[_("Nothing runs until you press Run.")])
    changed = outcome.code != inputs[CODE]
    return Report(
        [
            p(".note", data_run=outcome.state)[_(_STATES[outcome.state])],
            changed and alert(p[_("The code has changed. This output is from the last run.")]),
        ],
        div(".output")[outcome.shown, outcome.printed and pre[outcome.printed]],
    )


PAGE = Page(
    order=320,
    title=N_("Python"),
    question=N_("Run your own analysis, with bayes_py, the standard library and NumPy."),
    compute=compute,
    fields=[CODE],
    wide_form=True,
    examples=[
        Example(N_("A Beta update"), {}),
        Example(
            N_("An exact table"),
            {
                "code": Verbatim(
                    "from fractions import Fraction as F\nfrom bayes_py import Discrete, Flips\n\n"
                    'box = Discrete({F(1, 2): 3, F(3, 5): 1, F(9, 10): 1})\nbox.table(Flips("TT"))\n'
                )
            },
        ),
        Example(
            N_("Your own likelihood"),
            {
                "code": Verbatim(
                    "import numpy as np\nfrom bayes_py import Discrete, Normal\n\nx = "
                    "np.array([1.1, 0.8, 1.4, 9.5])\n\n"
                    "def cauchy(centre):\n    return -np.log1p((x - centre) ** 2).sum()\n\n"
                    "prior = Discrete.grid(Normal(0, 5), np.linspace(-4, 6, 101))\n"
                    "posterior = prior.update(cauchy)\nprint(posterior.mean, x.mean())\nposterior\n"
                )
            },
        ),
    ],
    idea=[
        N_(
            "Your code runs apart from this page. It cannot reach the page, its storage or the "
            "network, and Stop ends it at any time. Each run starts with no variables. SciPy and "
            "Matplotlib are not here, so plot() and plot_update() draw this site’s own charts."
        ),
    ],
)
