"""Fields that hold one number, one choice or one line of text."""

import random
from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from htpy import Node, div, fieldset, input, label, legend

from bayes_py import BayesError
from bayes_py.errors import shorten
from bayes_py.limits import MAX_VALUE
from bayes_py.reading.numbers import read_number
from bayes_py.reading.text import clean
from bayes_site.fields.base import Field, Inputs, Texts
from bayes_site.language import N_, _, digits
from bayes_site.notation import given, typed
from bayes_site.widgets import act_button, buttons

PLAIN = {"type": "text", "autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


def read_typed(text: str, percent: bool = False) -> float:
    """One number. In a language that writes 5,429 for a decimal, that is what it means."""
    return read_number(text, percent=percent, comma="decimal" if digits(".") == "," else None)


def bounded(text: str, low: float, high: float, percent: bool = False) -> float:
    value = read_typed(text, percent)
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
    return value


def one_of(text: str, options: Container[str]) -> str:
    if text not in options:
        raise BayesError("“{text}” is not one of the choices.", text=shorten(text))
    return text


def at_most(text: str, characters: int) -> str:
    if len(text) > characters:
        raise BayesError("This is over the limit of {limit} characters.", limit=characters)
    return text


@dataclass(frozen=True, eq=False)
class Number(Field[float]):
    low: float = -MAX_VALUE
    high: float = MAX_VALUE
    slider: tuple[float, float, float] | None = None  # least, most and step; the box may go beyond
    percent: bool = False

    def read(self, texts: Texts) -> float:
        return bounded(texts[self.key], self.low, self.high, self.percent)

    def draw(self, inputs: Inputs) -> Node:
        return [self.control(inputs, self.slider), self.message(inputs)]

    def control(
        self, inputs: Inputs, slider: tuple[float, float, float] | None, hint: str = ""
    ) -> Node:
        key, value = self.key, inputs.values.get(self)
        return div(".number-field")[
            label(id=f"{key}-label", for_=f"{key}-input")[_(self.label)],
            input(
                PLAIN,
                self.state(inputs),
                id=f"{key}-input",
                name=key,
                value=inputs.texts[key],
                placeholder=hint or None,
            ),
            slider
            and input(
                dict(zip(("min", "max", "step"), map(typed, slider), strict=True)),
                type="range",
                value=typed(slider[0] if value is None else min(max(value, slider[0]), slider[1])),
                data_box=key,
                data_point=digits("."),
                aria_labelledby=f"{key}-label",
            ),
        ]


@dataclass(frozen=True, eq=False)
class Shape(Number):
    """A prior's parameter that counts as so many observations."""

    low: float = 0.001
    high: float = 1e10


class Whole(Number):
    def read(self, texts: Texts) -> int:
        # In a count, a comma before three digits can only mark thousands.
        text = texts[self.key]
        if all(len(group) == 3 for group in text.strip().split(",")[1:]):
            text = text if text.lstrip().startswith("0") else text.replace(",", "")
        value = bounded(text, self.low, self.high)
        if not value.is_integer():
            raise BayesError("This must be a whole number.")
        return int(value)


@dataclass(frozen=True, eq=False)
class Seed(Whole):
    low: float = 0
    high: float = 10**9
    button: str = N_("New seed")

    def act(self, action: str, inputs: Inputs) -> Texts:
        return {self.key: str(random.randrange(10**6))}

    def draw(self, inputs: Inputs) -> Node:
        return [super().draw(inputs), buttons(act_button(_(self.button), "new"))]


@dataclass(frozen=True, eq=False)
class Choice(Field[str]):
    options: Mapping[str, str] = field(default_factory=dict)

    def read(self, texts: Texts) -> str:
        return one_of(texts[self.key], self.options)

    def draw(self, inputs: Inputs) -> Node:
        chosen = inputs.texts[self.key]
        return fieldset(self.state(inputs), role="radiogroup", class_="choice")[
            legend[_(self.label)],
            [
                label[input(type="radio", name=self.key, value=key, checked=key == chosen), _(name)]
                for key, name in self.options.items()
            ],
            self.message(inputs),
        ]


@dataclass(frozen=True, eq=False)
class Text(Field[str]):
    hint: str = ""
    most: int = 1000

    def read(self, texts: Texts) -> str:
        return at_most(texts[self.key], self.most).strip()

    def draw(self, inputs: Inputs) -> Node:
        key = self.key
        return [
            label(for_=f"{key}-input")[_(self.label)],
            input(PLAIN, self.state(inputs), id=f"{key}-input", name=key, value=inputs.texts[key]),
            self.message(inputs, _(self.hint)),
        ]
