"""What every model page says of its posterior."""

from collections.abc import Mapping, Sequence

from htpy import Node, p
from markupsafe import Markup

from bayes_site.course.common.columns import Columns, column_titles
from bayes_site.course.common.model import Update
from bayes_site.text import names
from bayes_site.text.language import N_, _, first_few, listed
from bayes_site.text.notation import Shown, belief_name, chance, given, percent
from bayes_site.views.markup import as_html, rich
from bayes_site.views.tables import Cell, table
from bayes_site.views.widgets import alert

_MOST_ROWS = 500
CONFLICT = N_(
    "The prior and the data disagree. Under this prior, data so extreme has probability {chance}. "
    "The posterior is a compromise that may suit neither, so check them both."
)


def mean_and_sd(model: Update, figures: int = 2) -> dict[str, Shown]:
    return {"mean": model.mean.shown(figures), "sd": model.sd.shown(figures)}


def ends(model: Update, figures: int = 2) -> dict[str, Shown]:
    return {"low": model.ends[0].shown(figures), "high": model.ends[1].shown(figures)}


def from_to(low: Shown | Markup, high: Shown | Markup) -> Markup:
    return rich("{low} to {high}", low=low, high=high)


def in_a_row(numbers: Sequence[Shown], most: int = 5) -> Markup:
    """The first few, each with its unrounded value."""
    return Markup(listed(first_few([as_html(x) for x in numbers[: most + 1]], most)))


def in_numbers(rows: list[list[Cell]]) -> Markup:
    return table(_("The posterior in numbers"), [_("Question"), _("Answer")], rows)


def conjugate_answer(model: Update, between: Mapping[str, Shown | str]) -> Node:
    sentence = rich(
        "The posterior is {posterior}, with mean {mean} and standard deviation {sd}. With "
        "probability {mass}, {symbol} is between {low} and {high}.",
        posterior=belief_name(model.posterior),
        symbol=names.symbol(model.symbol),
        **mean_and_sd(model),
        **between,
    )
    return p[sentence]


def five_columns(model: Columns, heading: str, figures: int = 4) -> Markup:
    """The table that is the heart of the course."""
    rows = model.table.log_rows
    caption = _("The update, column by column")
    if len(rows) > _MOST_ROWS:
        kept = set(sorted(rows, key=lambda row: row.posterior)[-_MOST_ROWS:])
        rows = [row for row in rows if row in kept]
        caption = _("The {n} most probable rows; the sums are of all rows", n=_MOST_ROWS)
    body: list[list[Cell]] = [
        [
            h if isinstance(h, str) else given(h),
            *(chance(log_p) for log_p in middle),
            chance(log_posterior).named("posterior"),
        ]
        for h, *middle, log_posterior in rows
    ]
    foot: list[Cell] = [_("Sum"), given(1), "", model.evidence.shown(figures), given(1)]
    return table(caption, column_titles(heading), body, foot)


def conflict(model: Update, message: str = CONFLICT, *offer: Node) -> Node:
    """A warning, if the prior could hardly have produced the data. `message` holds {chance}."""
    surprise = model.surprise
    return surprise is not None and alert(p[rich(message, chance=surprise)], offer)


def scaled(total: float | None) -> Node:
    """A note, if probabilities that were given add up to this total and not to one."""
    if total is None:
        return None
    shown = percent(round(total, 9) or total)
    return alert(
        p[_("The probabilities add up to {total}, so they were scaled to 100%.", total=shown)]
    )
