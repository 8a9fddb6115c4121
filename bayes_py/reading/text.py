"""Bringing typed text to one spelling, and saying what was read from it."""

import re
import unicodedata
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Generic, TypeVar, cast

from bayes_py.errors import BayesError
from bayes_py.limits import MAX_TEXT, MAX_VALUES
from bayes_py.work import T

U = TypeVar("U")

ALL = "*"  # the column that means every cell
MISSING = frozenset({"", "na", "n/a", "#n/a", "#puuttuu!", "<na>", "nan", "null", "none", "-"})

SPACED_GROUP = re.compile(r" (?<=\d )(?=\d{3}(?!\d))")

_RESPELLED = {
    **dict.fromkeys("−–—‐ー", "-"),
    **dict.fromkeys("“”„", '"'),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f", ""),
    "、": ", ",
    "。": ".",
    # Normalising would make 1① into 11 and 1½ into 11/2; these are then refused instead.
    **{ringed: "^" + ringed for ringed in "①②③④⑤⑥⑦⑧⑨⑩"},
    **{part: "+" + part for part in "¼½¾⅓⅔⅛"},
}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_SPECIAL = f"[{''.join(_RESPELLED)}]|(?P<power>[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
_DIGIT_GROUP = r"[\u00a0\u2009\u202f'’](?<=\d.)(?=\d{3}(?!\d))"


class Ambiguous(BayesError):
    """Text with several readings. Passing one of `choices` as the argument `option` settles it."""

    option: str = ""
    choices: Sequence[str] = ()

    def offering(self, option: str, choices: Sequence[str]) -> "Ambiguous":
        self.option, self.choices = option, choices
        return self


@dataclass(frozen=True)
class Reading(Generic[T]):
    """What was read, and what the reader should be told about it."""

    data: T
    column: str | None = None
    columns: Sequence[str] = ()  # all that could have been chosen
    missing: int = 0
    skipped: Sequence[str] = ()  # title and total rows
    comma: str | None = None  # how a comma inside a number was taken
    exact: Sequence[Fraction] = ()  # the numbers as they were typed, if they are few

    def holding(self, data: U) -> "Reading[U]":
        """The same account, of data made from what was read."""
        return replace(cast("Reading[U]", self), data=data)

    def told(self) -> T:
        """The data, after a warning about anything in it that was left out."""
        if self.missing:
            warnings.warn(f"Left out {self.missing} empty or missing value(s).", stacklevel=3)
        if rows := [row for row in self.skipped if any(map(str.isdigit, row))]:
            warnings.warn(f"Left out as titles or totals: {rows}", stacklevel=3)
        return self.data


def clean(text: str) -> str:
    """The text with plain digits, signs and line ends."""
    if not isinstance(text, str):
        raise BayesError("Give the data as text. For a file, pass its contents.")
    if len(text) > MAX_TEXT:
        raise too_long()
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.isascii() and "'" not in text:
        return text
    text = re.sub(_SPECIAL, _respell, re.sub(_DIGIT_GROUP, "", text))
    return unicodedata.normalize("NFKC", text).replace("\u2044", "/")


def _respell(match: re.Match[str]) -> str:
    if match["power"]:
        return "^" + match[0].translate(_RAISED)
    # The Japanese long-vowel mark is what the minus key types, but it also spells words.
    if match[0] == "ー" and not match.string[match.end() : match.end() + 1].isdigit():
        return match[0]
    return _RESPELLED[match[0]]


def name_key(name: str) -> str:
    """A column's name, less the differences that people do not mean."""
    return "".join(clean(str(name)).casefold().replace("_", " ").split())


def too_long() -> BayesError:
    return BayesError("The data is over the limit of {limit} MB.", limit=MAX_TEXT // 10**6)


def too_many() -> BayesError:
    return BayesError("The data is over the limit of {limit:,} values.", limit=MAX_VALUES)
