"""The boxes in which a page's unknown and its outcomes are renamed."""

from dataclasses import dataclass

from bayes_py import BayesError
from bayes_site.state.field import Texts
from bayes_site.state.fields import outcomes
from bayes_site.state.fields.simple import Boxes, at_most
from bayes_site.text.language import N_, _
from bayes_site.text.names import Names, renamable

_LONGEST = 60
_OF_THE_UNKNOWN = {"symbol": N_("Symbol for the unknown"), "meaning": N_("What the unknown is")}


class Labels(Boxes[list[str]]):
    """Names that their page puts in place by itself."""

    def read(self, texts: Texts) -> list[str]:
        return [_tidy(texts[key]) for key in self.labels]


def _tidy(name: str) -> str:
    return " ".join(at_most(name, _LONGEST).split())


@dataclass(frozen=True, eq=False, kw_only=True)
class Naming(Boxes[Names]):
    usual: str  # the page's own symbol

    def read(self, texts: Texts) -> Names:
        own = {key: _tidy(texts[key]) for key in self.labels}
        if "outcome2" in own and any(own[key] for key in outcomes.KEYS):
            own["outcome"] = own["outcome"] or _("heads")
            own["outcome2"] = own["outcome2"] or _("tails")
            if own["outcome"].casefold() == own["outcome2"].casefold():
                raise BayesError("Give the two outcomes different names.")
            if own["outcome"] == "0" or own["outcome2"] == "1":
                raise BayesError("In data, 1 is always the first outcome and 0 the second.")
        return Names(self.usual, **own)


def naming(usual: str, hint: str = "", **labels: str) -> Naming:
    """Boxes for the unknown's symbol and meaning, and then these."""
    labels = _OF_THE_UNKNOWN | labels
    return Naming(next(iter(labels)), N_("Your own names"), usual=usual, labels=labels, hint=hint)


COIN_NAMES = naming(
    "θ",
    N_("For a globe: p, the share of water, water, land. Data can then be typed as WLWW."),
    outcome=N_("Name for heads"),
    outcome2=N_("Name for tails"),
)
COIN_AXIS = renamable("θ, the chance of heads", "θ, {meaning}", "θ, the chance of {outcome}")
MEANING = Labels("meaning", N_("Your own names"), labels={"meaning": _OF_THE_UNKNOWN["meaning"]})
