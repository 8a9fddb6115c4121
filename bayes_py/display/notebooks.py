"""How values show in a notebook."""

import html
from collections.abc import Iterable, Sequence
from typing import Any

from bayes_py.beliefs.continuous import Continuous
from bayes_py.beliefs.dirichlet import Dirichlet
from bayes_py.beliefs.discrete import Discrete
from bayes_py.beliefs.table import Table


def html_table(head: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    def line(tag: str, cells: Sequence[Any]) -> str:
        texts = (f"{cell:.6g}" if isinstance(cell, float) else str(cell) for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{html.escape(text)}</{tag}>' for text in texts)}</tr>"

    return f"<table>{line('th', head)}{''.join(line('td', row) for row in rows)}</table>"


def _continuous(belief: Continuous) -> str:
    head = ["belief", "median", "sd", "2.5%", "97.5%"]
    return html_table(head, [[belief, belief.median, belief.sd, *belief.interval()]])


def _discrete(belief: Discrete) -> str:
    return html_table(["hypothesis", "probability"], list(belief.items()))


def _dirichlet(belief: Dirichlet) -> str:
    rows = [[name, share.mean, share.sd, *share.interval()] for name, share in belief.items()]
    return html_table(["category", "mean", "sd", "2.5%", "97.5%"], rows)


def _table(table: Table) -> str:
    head, *body = table.cells()
    return html_table(head, body)


def show_as_tables() -> None:
    """Give the classes the method that Jupyter looks for, so that they need no HTML themselves."""
    views = {Continuous: _continuous, Discrete: _discrete, Dirichlet: _dirichlet, Table: _table}
    for kind, view in views.items():
        setattr(kind, "_repr_html_", view)  # noqa: B010
