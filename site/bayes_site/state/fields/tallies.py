"""The field for categories."""

from bayes_py import BayesError, Tallies
from bayes_py.reading.options import Options
from bayes_py.reading.reader import Reading
from bayes_py.reading.tallies import scan_tallies
from bayes_py.work import Work
from bayes_site.state.fields.observations import Observations
from bayes_site.state.fields.tables import MAX_ROWS
from bayes_site.text.language import _, ngettext


class TalliesField(Observations[Tallies]):
    def scan(self, text: str, options: Options) -> Work[Reading[Tallies]]:
        reading = yield from scan_tallies(text, options)
        if len(reading.data.counts) > MAX_ROWS:
            raise BayesError("There are more than {limit} categories.", limit=MAX_ROWS)
        return reading

    def describe(self, data: Tallies) -> str:
        kinds = ngettext("{n} category", "{n} categories", len(data.counts))
        return _(
            "{values} in {categories}",
            values=ngettext("{n} value", "{n} values", data.n),
            categories=kinds,
        )

    def summary(self, data: Tallies) -> str:
        return "\n".join(
            f'"{name.replace(chr(34), chr(39))}": {n}' for name, n in data.counts.items()
        )
