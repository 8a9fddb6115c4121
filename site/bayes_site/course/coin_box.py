"""The coin box: which of a few coins was drawn?"""

import random
from collections.abc import Mapping
from fractions import Fraction
from typing import Self

from bayes_py import Beta, Discrete, Flips
from bayes_site.course.common.columns import CoinColumns
from bayes_site.course.common.notating import coin_lines, mapping
from bayes_site.course.common.quantities import Term, as_formula
from bayes_site.state.field import Texts
from bayes_site.state.fields.flips import FlipsField
from bayes_site.state.fields.secret import Hidden
from bayes_site.state.fields.tables import Coins
from bayes_site.state.inputs import Inputs, blame
from bayes_site.text.names import renamable

BOX = Coins(
    "thetas",
    renamable("Coins in the box", "The possible values of θ"),
    "0.5 0.6 0.9",
    weights="3 1 1",
)
DATA = FlipsField("data", renamable("Flips of the drawn coin", "Observations"), "T")


class CoinBox(CoinColumns):
    def __init__(self, amounts: Mapping[Fraction, Term], flips: Flips) -> None:
        self._thetas, self._amounts = list(amounts), list(amounts.values())
        super().__init__(as_belief(amounts), flips)

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        amounts = inputs[BOX].amounts
        with blame(DATA):
            return cls(amounts, inputs[DATA].data)

    def theta(self, i: int) -> Fraction:
        return self._thetas[i]

    def weight(self, i: int) -> Term:
        return self._amounts[i]

    def notation(self, inputs: Inputs) -> list[str]:
        prior = f"theta ~ Discrete({mapping(inputs[BOX].amounts)})"
        return [prior, *coin_lines(self.data, inputs)]

    def then(self, flips: Flips) -> "CoinBox":
        """The next update, whose prior is this one's posterior."""
        posteriors = (line.posterior for line in self.lines)
        return CoinBox(dict(zip(self._thetas, posteriors, strict=True)), flips)

    @property
    def fitting_coin(self) -> float:
        """A chance of heads like the data's, to no more decimals than the data can tell."""
        fitted = Beta(1, 1).update(self.data)
        decimals = next((k for k in range(1, 12) if 10**-k < 2 * fitted.sd), 12)
        return round(fitted.mean, decimals)


def as_belief(amounts: Mapping[Fraction, Term]) -> Discrete:
    return Discrete({float(t): float(as_formula(n).evaluate({})) for t, n in amounts.items()})


def draw_coin(inputs: Inputs, luck: int) -> float:
    theta: float = as_belief(inputs[BOX].amounts).draws(1, luck)[0]
    return theta


def flip(inputs: Inputs, theta: float, count: int, luck: int) -> Texts:
    return DATA.adding(inputs, Flips.simulate(theta, count, random.Random(luck)))


HIDDEN = Hidden(
    "hidden",
    renamable("Draw a hidden coin", "Draw a hidden θ"),
    data=DATA,
    choose=draw_coin,
    observe=flip,
    observe_labels=(renamable("Flip", "Observe"), renamable("Flip 10", "Observe 10")),
    revelation=renamable("The hidden coin has θ = {value}.", "The hidden θ is {value}."),
)
