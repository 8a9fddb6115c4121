"""A problem's tables for an LMS, which has no styles of ours."""

from collections.abc import Callable

import htpy as h

from bayes_site.teaching.exercise import AnswerTable, Blank

_CELL = "padding:0.25em 0.6em;border:1px solid #999;text-align:left"


def lms_table(table: AnswerTable, fill: Callable[[Blank], str]) -> h.Node:
    """Its title is a paragraph, since Moodle sets a caption as a large heading."""
    head = h.tr[[h.th(scope="col", style=_CELL)[name] for name in table.head]]
    rows = [
        h.tr[
            h.th(scope="row", style=_CELL)[str(name)],
            [h.td(style=_CELL)[fill(c) if isinstance(c, Blank) else c] for c in cells],
        ]
        for name, *cells in table.rows
    ]
    style = "border-collapse:collapse;margin-bottom:1em"
    return [h.p[h.strong[table.caption]], h.table(style=style)[h.thead[head], h.tbody[rows]]]


def plain_html(*nodes: h.Node) -> str:
    """As `str`, not `Markup`, which would escape again whatever an XML writer adds to it."""
    return "".join(h.fragment[nodes].iter_chunks())
