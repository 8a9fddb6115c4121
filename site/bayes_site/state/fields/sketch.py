"""A curve drawn by hand."""

from fractions import Fraction

from bayes_py import BayesError
from bayes_site.state.field import Field, Texts
from bayes_site.state.fields.simple import bounded

HANDLES = 11


class Sketch(Field[list[Fraction]]):
    """Heights from 0 to 100, at even steps of θ from 0 to 1, with straight lines between."""

    def read(self, texts: Texts) -> list[Fraction]:
        words = texts[self.key].split()
        if len(words) != HANDLES:
            raise BayesError("The drawing in this link is garbled. Draw it again.")
        return [bounded(word, 0, 100) for word in words]

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        return {name: " ".join(values)}
