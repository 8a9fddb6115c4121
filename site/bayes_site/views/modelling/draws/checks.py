"""The chains' traces, and the checks that they passed."""

from htpy import Node, div, p

from bayes_py.errors import shorten
from bayes_py.models.posterior import Posterior
from bayes_py.montecarlo.base import Array
from bayes_py.montecarlo.crowd import r_hats
from bayes_site.text.language import _
from bayes_site.text.notation import number, to_scale
from bayes_site.views.charts.marks import SERIES, Line
from bayes_site.views.charts.scales import Scale
from bayes_site.views.charts.svg import chart, covering
from bayes_site.views.tables import Cell, table

_MOST_TRACES, _MOST_STEPS = 6, 120


def checks(of: Posterior) -> Node:
    sample = of.sampled.sample
    if not (fit := sample.fit()):
        return p[_("With no data, each draw comes straight from the prior. No chains are needed.")]
    slots, (_size, chains, sweeps) = sample.target.space.slots, fit.trace.shape
    labels = [
        shorten(x.replace("`", " "))
        for slot in slots
        for x in of.program.members_of(slot.variable.name)
    ]
    rows: list[list[Cell]] = [
        [label, number(round(effective, -1)).named("ess"), to_scale(r_hat, 0.01).named("r-hat")]
        for label, effective, r_hat in zip(
            labels, fit.effective.tolist(), r_hats(fit.trace).tolist(), strict=True
        )
    ]
    sentences = [
        _(
            "After warming up, {chains} chains each gave {n} draws. They went on until they agreed "
            "with each other, which an R-hat near 1 shows, and until every unknown had at least "
            "1,000 effective draws.",
            chains=chains,
            n=number(sweeps),
        )
    ]
    if fit.draws.shape[1] != chains * sweeps:
        sentences.append(
            _(
                "With so few unknowns, the answers were then made sharper, by weighing evenly "
                "spread points in the region that the chains found."
            )
        )
    return [
        p[" ".join(sentences)],
        div(".pair")[
            [_trace(*pair) for pair in zip(labels[:_MOST_TRACES], fit.trace, strict=False)]
        ],
        table(
            _("Can the draws be trusted?"),
            [_("Unknown"), _("Effective sample size"), _("Nested R-hat")],
            rows,
        ),
    ]


def _trace(label: str, trace: Array) -> Node:
    paths = trace[: len(SERIES), -_MOST_STEPS:].tolist()
    marks = [
        Line(list(enumerate(x, 1)), role, width=1.25, solid=True)
        for x, role in zip(paths, SERIES, strict=True)
    ]
    caption = _("Five of the chains. They should wander over the same range.")
    x, y = Scale(1, len(paths[0]), whole=True), covering([b for path in paths for b in path], 0.1)
    return chart(marks, f"{label}: {caption}", _("Step"), label, x, y, caption, size="low")
