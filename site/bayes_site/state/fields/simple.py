"""Fields that hold one number, one choice or one line of text."""

import random
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.limits import MAX_VALUE
from bayes_py.reading.digits import read_number
from bayes_py.reading.text import clean
from bayes_py.work import T
from bayes_site.state.actions import act
from bayes_site.state.field import Field, Texts
from bayes_site.state.inputs import Inputs
from bayes_site.text.language import N_, digits
from bayes_site.text.notation import given

_LONG_WALK = 1000


def read_typed(text: str, percent: bool = False) -> Fraction:
    """One number. In a language that writes 5,429 for a decimal, that is what it means."""
    return read_number(text, percent=percent, comma="decimal" if digits(".") == "," else None)


def bounded(text: str, low: float, high: float, percent: bool = False) -> Fraction:
    exact = read_typed(text, percent)
    value = float(exact)  # as the bounds are
    if percent and high <= 1 < value <= 100 and "%" not in clean(text):
        raise BayesError("This must be at most 1. For a percentage, write “{n}%”.", n=given(value))
    if value <= 0 < low:
        raise BayesError("This must be above 0.")
    if not low <= value <= high:
        if high == MAX_VALUE:
            raise BayesError("This must be at least {low}.", low=given(low))
        if 0 < low < 0.01 and value > high:  # such a floor only stands for "above 0"
            raise BayesError("This must be at most {high}.", high=given(high))
        raise BayesError("This must be from {low} to {high}.", low=given(low), high=given(high))
    return exact if value else Fraction(0)


def whole_number(text: str, low: float, high: float) -> int:
    # In a count, a comma before three digits can only mark thousands.
    grouped = all(len(group) == 3 for group in text.strip().split(",")[1:])
    if grouped and not text.lstrip().startswith("0"):
        text = text.replace(",", "")
    value = bounded(text, low, high)
    if value.denominator != 1:
        raise BayesError("This must be a whole number.")
    return int(value)


def one_of(text: str, options: Container[str]) -> str:
    if text not in options:
        raise BayesError("“{text}” is not one of the choices.", text=shorten(text))
    return text


def at_most(text: str, characters: int) -> str:
    if len(text) > characters:
        raise BayesError("This is over the limit of {limit} characters.", limit=characters)
    return text


@dataclass(frozen=True, eq=False)
class NumberBox(Field[T]):
    low: float = -MAX_VALUE
    high: float = MAX_VALUE
    slider: tuple[float, float, float] | None = None  # least, most and step; the box may go beyond
    percent: bool = False
    hint: str = ""  # what an empty box stands for


class Number(NumberBox[Fraction]):
    def read(self, texts: Texts) -> Fraction:
        return bounded(texts[self.key], self.low, self.high, self.percent)


class OptionalNumber(NumberBox[Fraction | None]):
    def read(self, texts: Texts) -> Fraction | None:
        text = texts[self.key]
        return bounded(text, self.low, self.high, self.percent) if text.strip() else None


@dataclass(frozen=True, eq=False)
class Shape(Number):
    """A prior's parameter that counts as so many observations."""

    low: float = 0.001
    high: float = 1e10


class Whole(NumberBox[int]):
    def read(self, texts: Texts) -> int:
        return whole_number(texts[self.key], self.low, self.high)


@dataclass(frozen=True, eq=False)
class Seed(Whole):
    low: float = 0
    high: float = 10**9
    button: str = N_("New seed")


@act.register(Seed)
def _new_seed(field: Seed, action: str, inputs: Inputs, luck: int) -> Texts:
    return {field.key: str(random.Random(luck).randrange(10**6))}


class Steps(Whole):
    """How far a walk has gone."""


@act.register(Steps)
def _take_steps(field: Steps, action: str, inputs: Inputs, luck: int) -> Texts:
    """The action is "restart", "play", "beat" or a number of steps.

    A long walk plays from its start. Play speeds up, so that the draws are seen to pile up.
    """
    steps = inputs[field]
    if action == "restart" or (action == "play" and steps >= _LONG_WALK):
        return {field.key: "1"}
    if action in ("play", "beat"):
        return {field.key: str(min(steps + max((steps - 6) // 3, 1), max(_LONG_WALK, steps)))}
    return {field.key: str(min(steps + int(action), int(field.high)))}


class Rounds(Whole):
    """How many of a fixed run are on show. After the last comes the first again."""

    beat: ClassVar[int] = 450


@act.register(Rounds)
def _next_round(field: Rounds, action: str, inputs: Inputs, luck: int) -> Texts:
    shown = inputs[field]
    if shown == field.high:
        return {} if action == "beat" else {field.key: "1"}
    return {field.key: str(shown + 1)}


@dataclass(frozen=True, eq=False)
class Choice(Field[str]):
    options: Mapping[str, str] = field(default_factory=dict)

    def read(self, texts: Texts) -> str:
        return one_of(texts[self.key], self.options)


class Ticks(Choice):
    """Any of the options. Its value is the text, and `ticked` the options in it."""

    def read(self, texts: Texts) -> str:
        if not [one_of(name, self.options) for name in ticked(texts[self.key])]:
            raise BayesError("Choose at least one topic.")
        return texts[self.key]

    def edit(self, name: str, values: list[str], texts: Texts) -> Texts:
        return {name: " ".join(values)}


def ticked(text: str) -> list[str]:
    return list(dict.fromkeys(text.replace(",", " ").split()))


@dataclass(frozen=True, eq=False)
class Text(Field[str]):
    hint: str = ""
    most: int = 1000

    def read(self, texts: Texts) -> str:
        return at_most(texts[self.key], self.most).strip()


@dataclass(frozen=True, eq=False, kw_only=True)
class Boxes(Field[T]):
    """A few boxes that belong together, and are empty at first."""

    labels: Mapping[str, str]  # by key
    hint: str = ""

    @property
    def defaults(self) -> Texts:
        return dict.fromkeys(self.labels, "")


class Code(Field[str]):
    def read(self, texts: Texts) -> str:
        return at_most(texts[self.key], 200_000)


class Unseen(Field[str]):
    """A text that is set from elsewhere on the page, and so has no control."""

    def read(self, texts: Texts) -> str:
        return texts[self.key]
