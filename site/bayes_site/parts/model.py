"""A prior with its data, and what every model page says of them."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from htpy import Node, p
from markupsafe import Markup

from bayes_py import Discrete, log_p_value
from bayes_py.beliefs.base import Scalar
from bayes_py.data.base import Data
from bayes_site.fields.base import Inputs
from bayes_site.language import N_, _, as_html, first_few, listed, rich
from bayes_site.notation import Shown, belief_name, chance, estimate, given, magnitude, to_scale
from bayes_site.widgets import Cell, alert, table

_ASTONISHING = math.log(0.001)
_MOST_ROWS = 500
CONFLICT = N_(
    "The prior and the data disagree. Under this prior, data so extreme has probability {chance}. "
    "The posterior is a compromise that may suit neither, so check them both."
)


@dataclass(frozen=True)
class Model:
    prior: Any
    data: Any
    symbol: str = "θ"

    @cached_property
    def posterior(self) -> Any:
        return self.prior.update(self.data)


ModelOf = Callable[[Inputs], Model]


def mean_and_sd(belief: Scalar, figures: int = 2) -> dict[str, Shown]:
    """The page's own posterior mean and standard deviation, under their public names."""
    return {
        "mean": estimate(belief, belief.mean, figures).named("posterior-mean"),
        "sd": to_scale(belief.sd, belief.sd, figures).named("posterior-sd"),
    }


def ends(belief: Scalar, interval: tuple[float, float], figures: int = 2) -> dict[str, Shown]:
    low, high = (estimate(belief, end, figures) for end in interval)
    return {"low": low.named("interval-low"), "high": high.named("interval-high")}


def from_to(low: Shown, high: Shown) -> Markup:
    return rich("{low} to {high}", low=low, high=high)


def in_a_row(numbers: Sequence[Shown], most: int = 5) -> Markup:
    """The first few, each with its unrounded value."""
    return Markup(listed(first_few([as_html(x) for x in numbers[: most + 1]], most)))


def in_numbers(rows: list[list[Cell]]) -> Markup:
    return table(_("The posterior in numbers"), [_("Question"), _("Answer")], rows)


def conjugate_answer(model: Model, interval: tuple[float, float]) -> Node:
    sentence = rich(
        "The posterior is {posterior}, with mean {mean} and standard deviation {sd}. With "
        "probability 95%, {symbol} is between {low} and {high}.",
        posterior=belief_name(model.posterior),
        symbol=model.symbol,
        **mean_and_sd(model.posterior),
        **ends(model.posterior, interval),
    )
    return p[sentence]


def evidence(model: Model, density: bool = False) -> Shown:
    log_evidence = model.prior.log_evidence(model.data)
    return (magnitude if density else chance)(log_evidence).named("evidence")


def five_names(first: str) -> list[str]:
    return [first, _("Prior"), _("Likelihood"), _("Prior × likelihood"), _("Posterior")]


def five_columns(prior: Discrete, data: Data, heading: str, figures: int = 4) -> Markup:
    """The table that is the heart of the course."""
    worked = prior.table(data)
    rows = worked.log_rows
    caption = _("The update, column by column")
    if len(rows) > _MOST_ROWS:
        kept = set(sorted(rows, key=lambda row: row.posterior)[-_MOST_ROWS:])
        rows = [row for row in rows if row in kept]
        caption = _("The {n} most probable rows; the sums are of all rows", n=_MOST_ROWS)
    body: list[list[Shown | str]] = [
        [
            h if isinstance(h, str) else given(h),
            *(chance(log_p) for log_p in middle),
            chance(log_posterior).named("posterior"),
        ]
        for h, *middle, log_posterior in rows
    ]
    total = chance(worked.log_evidence, figures).named("evidence")
    return table(caption, five_names(heading), body, [_("Sum"), given(1), "", total, given(1)])


def conflict(model: Model, message: str = CONFLICT, *offer: Node) -> Node:
    """A warning, if the prior could hardly have produced the data. `message` holds {chance}."""
    log_p = log_p_value(model.prior, model.data)
    shown = chance(log_p, 2).named("surprise")
    return log_p < _ASTONISHING and alert(p[rich(message, chance=shown)], offer)
