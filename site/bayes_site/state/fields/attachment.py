"""A file or a text that a student's code can read."""

from bayes_py.reading.options import Options
from bayes_py.reading.reader import Reading
from bayes_py.work import Work
from bayes_site.state.field import Texts
from bayes_site.state.fields.observations import Observations
from bayes_site.text.language import ngettext


class Attachment(Observations[str]):
    def scan(self, text: str, options: Options) -> Work[Reading[str]]:
        """A workbook's hidden rows and sums become blank lines."""
        yield 0.0
        if options.skip:
            lines = enumerate(text.split("\n"), 1)
            text = "\n".join("" if number in options.skip else line for number, line in lines)
        return Reading(text)

    def describe(self, data: str) -> str:
        return ngettext("{n} line", "{n} lines", data.rstrip().count("\n") + bool(data.strip()))

    def in_a_link(self, reading: Reading[str]) -> Texts:
        return self.holding("")

    def is_shared_as_summary(self, texts: Texts, reading: Reading[str]) -> bool:
        return False
