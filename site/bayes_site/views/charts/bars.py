"""Charts of beliefs over a list of hypotheses."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from bayes_py import Dirichlet, Discrete
from bayes_site.state.fields.names import COIN_AXIS
from bayes_site.text.language import _
from bayes_site.text.notation import as_year, chance, given, is_year, number
from bayes_site.views.charts.marks import (
    Bars,
    Mark,
    Stems,
    Whiskers,
)
from bayes_site.views.charts.scales import Names, Scale
from bayes_site.views.charts.svg import chart, covering

_MOST_STEMS = 400


def hypothesis_name(hypothesis: Any) -> str:
    if isinstance(hypothesis, str):
        return hypothesis
    text = given(hypothesis).text
    return as_year(text) if is_year(hypothesis) else text


def prior_and_posterior(prior: Discrete, posterior: Discrete, x_label: str) -> Markup:
    """Two bars for each hypothesis."""
    series = {"prior": (_("Prior"), prior), "posterior": (_("Posterior"), posterior)}
    return bar_groups(series, x_label)


def bar_groups(series: Mapping[str, tuple[str, Discrete]], x_label: str) -> Markup:
    """A bar from each belief for each hypothesis. The keys are the roles."""
    order = list(next(iter(series.values()))[1])
    order = order if any(isinstance(h, str) for h in order) else sorted(order)
    titles = list(map(hypothesis_name, order))
    width, marks, sentences = 0.76 / len(series), [], []
    for place, (role, (label, belief)) in enumerate(series.items()):
        offset = (place - (len(series) - 1) / 2) * width
        points = [(i + offset, float(belief[h])) for i, h in enumerate(order)]
        logs = [belief.logs[h] for h in order[:12]]
        values = [brief_chance(log_p) for log_p in logs] if len(titles) * len(series) <= 6 else []
        marks.append(Bars(points, role, label, width * 0.94, values))
        pairs = (f"{name}: {chance(log_p, 3)}" for name, log_p in zip(titles, logs, strict=False))
        sentences.append(f"{label}. {'; '.join(pairs)}.")
    y = Scale(0, 1.08) if len(titles) <= 8 else None
    return chart(marks, " ".join(sentences), x_label, _("Probability"), Names.of(titles), y)


def brief_chance(log_p: float) -> str:
    """Short enough for a narrow bar."""
    return f"<{given(0.01)}" if -math.inf < log_p < math.log(0.01) else chance(log_p, 2).text


def stem_plot(xs: Sequence[float], heights: Sequence[float], role: str, label: str) -> Markup:
    """On a grid finer than the screen, each stem is the tallest of its neighbours."""
    points = list(zip(heights, xs, strict=True))
    size = math.ceil(len(points) / _MOST_STEMS)
    tallest = [max(points[i : i + size])[::-1] for i in range(0, len(points), size)]
    height, theta = max(points)
    description = _(
        "{label}: highest at θ = {theta}, with {height}.",
        label=label,
        theta=number(theta),
        height=number(height),
    )
    x = Scale(0, 1) if 0 <= min(xs) <= max(xs) <= 1 else covering(xs)
    return chart([Stems(tallest, role)], description, _(COIN_AXIS), label, x, size="strip")


def share_intervals(
    prior: Dirichlet, posterior: Dirichlet, intervals: Mapping[str, tuple[float, float]], title: str
) -> Markup:
    """Each category's mean share before and after, with the posterior's interval."""
    marks: list[Mark] = [
        Bars(
            [(i + offset, share.mean) for i, share in enumerate(belief.values())], role, label, 0.36
        )
        for belief, offset, role, label in [
            (prior, -0.19, "prior", _("Prior")),
            (posterior, 0.19, "posterior", _("Posterior")),
        ]
    ]
    ends = [(i + 0.19, end) for i, interval in enumerate(intervals.values()) for end in interval]
    caption = _("The bars are mean shares, and the lines are 95% intervals.")
    x = Names.of(list(posterior))
    return chart([*marks, Whiskers(ends, "plain")], caption, title, _("Share"), x, caption=caption)
