"""The front page's puzzle: which of two jars are the marbles coming from?"""

import random
from typing import NamedTuple, Self

from bayes_py import Discrete, Flips
from bayes_site.state.actions import act
from bayes_site.state.field import Field, Texts
from bayes_site.state.fields.simple import bounded, whole_number
from bayes_site.state.inputs import Inputs

MARBLES, PURPLE = 12, (9, 3)  # in each jar; and of those, in the left one and in the right one
MOST_DRAWS = 10
OTHER_HUNCHES = 0.2, 0.8
LEFT, RIGHT = (purple / MARBLES for purple in PURPLE)


class Game(NamedTuple):
    drawn: int
    hunch: float  # the first belief in the left jar
    seed: int


class Draws(Field[Game]):
    """How many marbles have been drawn, with the first hunch and the seed of the jar."""

    @property
    def defaults(self) -> Texts:
        return {self.key: "0", "hunch": "50%", "seed": "9"}

    def read(self, texts: Texts) -> Game:
        return Game(
            whole_number(texts[self.key], 0, MOST_DRAWS),
            float(bounded(texts["hunch"], 0.01, 0.99, percent=True)),
            whole_number(texts["seed"], 0, 10**9),
        )


DRAWS = Draws("draws", "")


@act.register(Draws)
def _draw(field: Draws, action: str, inputs: Inputs, luck: int) -> Texts:
    """The action is "draw", or "again" with a new jar."""
    if action == "draw":
        return {field.key: str(min(inputs[field].drawn + 1, MOST_DRAWS))}
    return {**field.defaults, "seed": str(luck % 10**6)}


class Jars(NamedTuple):
    is_left: bool  # the truth
    marbles: list[bool]  # whether each is purple
    beliefs: list[float]  # in the left jar: at first, and after each marble
    others: list[list[float]]  # the same from other first hunches

    @classmethod
    def of(cls, inputs: Inputs) -> Self:
        drawn, hunch, seed = inputs[DRAWS]
        source = random.Random(seed)
        is_left = source.random() < 0.5
        flips = Flips.simulate(LEFT if is_left else RIGHT, drawn, source)
        own, *others = (_beliefs(first, flips) for first in (hunch, *OTHER_HUNCHES))
        return cls(is_left, [face == "H" for face in flips.sequence or ""], own, others)


def _beliefs(hunch: float, flips: Flips) -> list[float]:
    prior = Discrete({LEFT: hunch, RIGHT: 1 - hunch})
    return [float(prior.update(flips.part(0, n))[LEFT]) for n in range(flips.n + 1)]
