"""Tables."""

from collections.abc import Iterable, Sequence
from html import escape

from htpy import div
from markupsafe import Markup

from bayes_site.text import language
from bayes_site.text.language import _
from bayes_site.text.notation import Shown
from bayes_site.views.markup import as_html, number_attributes
from bayes_site.views.widgets import tool_button

Cell = Shown | str | Markup


def grid(
    caption: str, head: Sequence[Cell], rows: Iterable[Sequence[Cell]], foot: Sequence[Cell] = ()
) -> Markup:
    """A table whose first column names the rows.

    Tables and charts are joined as text: they are redrawn on each keystroke, and building
    them element by element would take most of that time.
    """
    names = "".join(f'<th scope="col">{as_html(cell)}</th>' for cell in head)
    return Markup(
        f'<div class="scroll" tabindex="0" role="group" aria-label="{escape(caption)}">'
        f"<table><caption>{escape(caption)}</caption>"
        f"<thead><tr>{names}</tr></thead><tbody>{''.join(map(_row, rows))}</tbody>"
        f"{f'<tfoot>{_row(foot)}</tfoot>' if foot else ''}</table></div>"
    )


def table(
    caption: str, head: Sequence[Cell], rows: Iterable[Sequence[Cell]], foot: Sequence[Cell] = ()
) -> Markup:
    """A `grid` with buttons to copy it."""
    content = grid(caption, head, rows, foot)
    return Markup(f'<figure class="table">{content}{_table_tools()}</figure>')


def _row(cells: Sequence[Cell]) -> str:
    parts = []
    for place, cell in enumerate(cells):
        tag, scope = ("td", "") if place else ("th", ' scope="row"')
        if isinstance(cell, Shown):
            parts.append(f"<{tag}{scope}{number_attributes(cell)}>{escape(cell.text)}</{tag}>")
        else:
            parts.append(f"<{tag}{scope}>{as_html(cell)}</{tag}>")
    return f"<tr>{''.join(parts)}</tr>"


@language.cached
def _table_tools() -> str:
    tools = tool_button(_("Copy as CSV"), "csv"), tool_button(_("Copy as LaTeX"), "latex")
    return str(div(".tools")[tools])
