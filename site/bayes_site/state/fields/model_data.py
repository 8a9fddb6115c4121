"""A table whose columns a model can use by name."""

import csv
import io
from dataclasses import replace
from typing import Any

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.reading.numbers import scan_table
from bayes_py.reading.options import Options
from bayes_py.reading.reader import Reading
from bayes_py.work import Work
from bayes_site.state.field import Texts
from bayes_site.state.fields.observations import LINK_ROOM, UNSHARED, Observations, fits
from bayes_site.text.language import _, first_few, ngettext

Columns = dict[str, list[Any]]


class ModelData(Observations[Columns]):
    roles = ()

    def scan(self, text: str, options: Options) -> Work[Reading[Columns]]:
        if not text.strip():
            return Reading({})
        return (yield from scan_table(text, replace(options, column=None)))

    def describe(self, data: Columns) -> str:
        if not data:
            return _("no values")
        rows = ngettext("{n} row", "{n} rows", len(next(iter(data.values()))))
        names = _(", ").join(first_few(list(map(shorten, data)), 8))
        return _("{rows} in the columns {names}", rows=rows, names=names)

    def shared(self, texts: Texts, outcome: Reading[Columns] | BayesError | None) -> Texts:
        """Only the columns that the model names, since the others may be private."""
        if not texts[self.key].strip():
            return {}
        if not isinstance(outcome, Reading):
            return self.holding(UNSHARED)
        text = _as_csv(outcome.data, texts)
        if not fits(text):
            return self.holding(UNSHARED)
        lines = text.count("\n")  # of which the last is no total, whatever it equals
        return self.holding(text, header="1", delimiter=",", keep=f"2 {lines}")

    def is_shared_as_summary(self, texts: Texts, reading: Reading[Columns]) -> bool:
        return False

    def is_too_long_to_share(self, texts: Texts, reading: Reading[Columns]) -> bool:
        return not fits(_as_csv(reading.data, texts))


def _as_csv(columns: Columns, texts: Texts) -> str:
    from bayes_py.models.parse import names_in  # which only this page fetches

    def cell(x: Any) -> str:
        return "NA" if x is None else x if isinstance(x, str) else repr(x).removesuffix(".0")

    names = names_in(texts["model"], texts.get("ask", "").split("\n")[:100])
    used = [name for name in columns if name in names]
    rows = zip(*(map(cell, columns[name][:LINK_ROOM]) for name in used), strict=True)
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows([used, *rows])
    return text.getvalue()
