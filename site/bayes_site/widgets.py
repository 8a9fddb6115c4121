"""Small pieces of HTML that pages share."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape

from htpy import Element, Node, button, div
from markupsafe import Markup

from bayes_site.language import _, as_html, current
from bayes_site.notation import Shown

Cell = Shown | str | Markup


def set_button(label: Node, pressed: bool | None = None, /, **changes: str) -> Element:
    """A button that gives keys of the problem new values."""
    state = None if pressed is None else str(pressed).lower()
    return button(type="button", data_set=json.dumps(changes), aria_pressed=state)[label]


def act_button(label: str, action: str, **attributes: str | bool) -> Element:
    """A button that calls its field's `act`."""
    return button(type="button", data_act=action, **attributes)[label]


def tool_button(label: str, tool: str, **attributes: str | bool) -> Element:
    """A button that copies, saves or prints, and leaves the problem as it is."""
    return button(type="button", data_tool=tool, **attributes)[label]


def buttons(*children: Node) -> Element:
    return div(".buttons")[children]


def alert(*children: Node) -> Element:
    return div(".alert", role="note")[children]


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
    return Markup(f'<figure class="table">{content}{_table_tools(current())}</figure>')


def _row(cells: Sequence[Cell]) -> str:
    parts = []
    for place, cell in enumerate(cells):
        tag, scope = ("td", "") if place else ("th", ' scope="row"')
        if isinstance(cell, Shown):
            parts.append(f"<{tag}{scope}{cell.attributes}>{escape(cell.text)}</{tag}>")
        else:
            parts.append(f"<{tag}{scope}>{as_html(cell)}</{tag}>")
    return f"<tr>{''.join(parts)}</tr>"


@cache
def _table_tools(language: str) -> str:
    tools = tool_button(_("Copy as CSV"), "csv"), tool_button(_("Copy as LaTeX"), "latex")
    return str(div(".tools")[tools])
