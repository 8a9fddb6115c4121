"""A range of the unknown, whose probability is wanted in place of an interval's ends."""

from dataclasses import dataclass

from bayes_py import BayesError
from bayes_py.limits import MAX_VALUE
from bayes_site.state.field import Texts, alters
from bayes_site.state.fields.simple import Boxes, bounded
from bayes_site.text.language import N_


@dataclass(frozen=True, eq=False, kw_only=True)
class Range(Boxes[tuple[float | None, float | None]]):
    """An end that is left empty is open."""

    def read(self, texts: Texts) -> tuple[float | None, float | None]:
        low, high = (
            float(bounded(texts[key], -MAX_VALUE, MAX_VALUE, True)) if texts[key].strip() else None
            for key in self.keys
        )
        if low is not None and high is not None and low > high:
            raise BayesError("The range must start below its end.")
        return low, high

    def lapsing(self, changes: Texts, texts: Texts) -> Texts:
        """A new question may ask for an interval, which is then what is shaded."""
        return self.defaults if alters(changes, texts, "ask") else {}


RANGE = Range("from", N_("The range to shade"), labels={"from": N_("From"), "to": N_("To")})
