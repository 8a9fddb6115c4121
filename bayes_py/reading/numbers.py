"""Reading numbers, whichever way their commas are meant."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from bayes_py.errors import BayesError, shorten
from bayes_py.limits import MAX_VALUE
from bayes_py.reading.layout import CHUNK, Cells, find_cells
from bayes_py.reading.rows import Kind
from bayes_py.reading.text import MISSING, SPACED_GROUP, Ambiguous, Reading, clean
from bayes_py.work import Work, finish

COMMAS = ("decimal", "thousands", "separator")
_MOST_EXACT = 100  # values, beyond which nobody works with fractions

_PLAIN = re.compile(r"[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?", re.I)
_DECIMAL = re.compile(r"[+-]?(?:\d*|[1-9]\d{0,2}(?:\.\d{3})+),\d+(?:e[+-]?\d+)?", re.I)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")
_DOTTED = re.compile(r"[+-]?[1-9]\d{0,2}(?:\.\d{3})+")
# Starts like a number, or is one but for a single slip: O.5, l2, x3.1, but not x1 or V12.
_NUMBER_LIKE = re.compile(
    r"[^\w#]{0,3}\d|[oil][\d.,]+$|.?\d*[.,]\d+$|[+-]?inf(?:inity)?$|#[#A-Z/0]{3}", re.I
)
_DATE = re.compile(r"\d{4}[-/]\d\d?[-/]\d|\d\d?[./]\d\d?[./]\d{4}$")
_POWER = re.compile(r"(?:([+-]?[\d.,]+) *[xX×*·⋅] *)?10 ?(?:\^|\*\*) ?[({]?([+-]?\d+)[)}]?")
_TWO_NUMBERS = re.compile(r"[+-]?\d{1,3}(?: [1-9]\d\d)+(?:[.,]\d+)?")


def read_numbers(text: str, column: str | None = None, *, comma: str | None = None) -> list[float]:
    """The numbers in a typed list or in one column of a table.

    `column` is a name, a number from 1, or "*" for every cell. `comma` is "decimal", "thousands"
    or "separator". Either is needed only if the text is ambiguous, and then the error says so.
    """
    return finish(scan_numbers(text, column, comma)).told()


def scan_numbers(text: str, column: str | None, comma: str | None) -> Work[Reading[list[float]]]:
    """`read_numbers`, reporting its progress and what it read."""
    if comma not in (None, *COMMAS):
        raise BayesError("A comma is “decimal”, “thousands” or “separator”.")
    cells = yield from find_cells(text, _NUMBERS, None if column is None else str(column), comma)
    meaning = yield from _comma_meaning(cells, comma)
    values: list[float | Fraction] = []
    for at in range(0, len(cells.texts), CHUNK):
        values += _convert(cells, at, meaning)
        yield 0.7 + 0.3 * at / len(cells.texts)
    missing = len(cells.texts) - len(values)
    few = len(values) <= _MOST_EXACT
    return Reading(
        list(map(float, values)),
        cells.column,
        cells.columns,
        missing,
        cells.skipped,
        meaning or comma,
        exact=[Fraction(str(x)) for x in values] if few else (),
    )


def read_number(text: str, *, percent: bool = False, comma: str | None = None) -> Fraction:
    """One exact number, as `0.6`, `0,6`, `3/5` or, if allowed, `60%`. `comma` settles `1,234`."""
    typed = clean(text).strip()
    if _TWO_NUMBERS.fullmatch(typed):  # unlike 10 000, whose 000 is no number by itself
        raise BayesError(
            "“{text}” could be one number or several. This box takes one, without spaces.",
            text=shorten(typed),
        )
    typed = SPACED_GROUP.sub("", typed)
    if not typed:
        raise BayesError("Enter a number.")
    if typed.endswith("%") and not percent:
        raise BayesError("This is not a probability, so write it without “%”.")
    parts = []
    for part in map(with_e, typed.removesuffix("%").split("/", 1)):
        meanings = _meanings(part)
        meanings = [comma] if comma and comma in meanings else meanings
        if len(meanings) > 1:
            raise BayesError(
                "“{text}” could be {small} or {large}. Write one of those.",
                text=shorten(part),
                small=part.replace(",", "."),
                large=part.replace(",", ""),
            )
        # A comma at the end is a decimal comma whose digits are yet to be typed.
        plain = _plain(part, meanings[0]) if meanings else part.removesuffix(",")
        parts.append(Fraction(repr(_float(plain, typed))))
    if parts[1:] == [0]:
        raise BayesError("“{text}” divides by zero.", text=shorten(typed))
    value = parts[0] / (parts[1] if parts[1:] else 1) / (100 if typed.endswith("%") else 1)
    if abs(value) > MAX_VALUE:
        raise _out_of_range(typed)
    return value


def with_e(text: str) -> str:
    """A clean number such as `2.90 × 10^-3` as `2.90e-3`, and any other as it is."""
    power = _POWER.fullmatch(text.strip())
    return f"{power[1] or 1}e{power[2]}" if power else text.strip()


def _meanings(text: str) -> list[str]:
    """What the commas of one number could be."""
    forms = {"decimal": _DECIMAL, "thousands": _THOUSANDS}
    return [meaning for meaning, form in forms.items() if form.fullmatch(text)]


def _commas_separate(lines: list[str]) -> bool:
    """Commas separate unless all of them can stand inside numbers."""
    words = [word.strip(",") for line in lines for word in line.split()]
    inner = [word for word in words if "," in word]
    if len(words) == 1 and re.fullmatch(r"\d{3}(,\d{3}){2,}", words[0]):
        return True  # 120,135,150 alone is a list
    if len(words) == 1 and words[0].count(",") > 1 and _meanings(words[0]) and "." not in words[0]:
        raise _ambiguous(words[0], COMMAS[1:])
    unfit = [word for word in inner if not _meanings(re.sub(r"[^\d.,]", "", word))]
    if len(unfit) * 2 >= len(inner) or any("." in word or word.count(",") > 1 for word in unfit):
        return True
    decimals = [word for word in inner if _meanings(word) == ["decimal"]]
    if decimals and any("." in word and _PLAIN.fullmatch(word) for word in words):
        raise _ambiguous(decimals[0], ("decimal", "separator"))
    return False


def _comma_meaning(cells: Cells, comma: str | None) -> Work[str | None]:
    """What commas mean throughout these cells: the one meaning that fits them all."""
    possible = {comma} if comma in COMMAS[:2] else set(COMMAS[:2])
    example = ""
    for at in range(0, len(cells.texts), CHUNK):
        chunk = cells.texts[at : at + CHUNK]
        if "," in "".join(chunk):
            for text in chunk:
                if "," in text and (meanings := _meanings(SPACED_GROUP.sub("", text.strip()))):
                    example = example or text
                    possible = possible.intersection(meanings) or possible
                    if len(possible) == 1:
                        return possible.pop()
        yield 0.7
    if not example:
        return None
    raise _ambiguous(example, COMMAS[:2] if cells.column else COMMAS)


def _ambiguous(example: str, choices: tuple[str, ...]) -> Ambiguous:
    return Ambiguous(
        "In “{text}” the comma could be a decimal comma, mark thousands, or separate values or "
        "columns. Choose which.",
        text=shorten(example.strip()),
    ).offering("comma", choices)


def _convert(cells: Cells, start: int, meaning: str | None) -> Sequence[float | Fraction]:
    chunk = cells.texts[start : start + CHUNK]
    joined = "\n".join(chunk)
    simple = meaning is None or (meaning == "decimal" and "." not in joined)
    if simple and not re.search(r"[_nN]|e[+-]?\d{3}|E[+-]?\d{3}", joined):
        try:  # the usual case, in bulk
            floats = list(map(float, joined.replace(",", ".").split("\n") if meaning else chunk))
            if math.hypot(*floats) <= MAX_VALUE:
                return floats
        except ValueError:
            pass
    values = []
    for index, text in enumerate(map(str.strip, chunk), start):
        if text.casefold() not in MISSING or (text == "-" and not cells.lines):  # "- 2" in a list
            try:
                values.append(_cell(text, meaning))
            except BayesError as cause:
                raise cells.refuse(index, cause) from None
    return values


def _cell(text: str, meaning: str | None) -> float | Fraction:
    bare = SPACED_GROUP.sub("", text).removesuffix(",")
    bare = bare[:-1] if bare.endswith(".") and bare.count(".") + bare.count(",") > 1 else bare
    if "/" in bare and "," not in bare:
        return read_number(bare)
    if "," in bare and (meanings := _meanings(bare)):
        if meaning not in meanings:
            raise BayesError("“{text}” uses its comma unlike the other values.", text=shorten(text))
        bare = _plain(bare, meaning)
    elif meaning == "decimal" and _DOTTED.fullmatch(bare):
        raise BayesError(
            "Among decimal commas, the point in “{text}” is unclear. Leave it out, or use a comma.",
            text=shorten(text),
        )
    return _float(bare, text)


def _plain(text: str, meaning: str | None) -> str:
    return (
        text.replace(".", "").replace(",", ".") if meaning == "decimal" else text.replace(",", "")
    )


def _float(plain: str, typed: str) -> float:
    if len(plain) > 400 or not _PLAIN.fullmatch(plain):
        raise BayesError("“{text}” is not a number.", text=shorten(typed))
    value = float(plain)
    if abs(value) > MAX_VALUE or (not value and re.match(r"[^eE]*[1-9]", plain)):
        raise _out_of_range(typed)
    return value


def _out_of_range(typed: str) -> BayesError:
    return BayesError("“{text}” is too large or too small to work with.", text=shorten(typed))


def _is_value(text: str) -> bool:
    return bool(_NUMBER_LIKE.match(text.strip())) and text.strip().casefold() not in MISSING


def _fills(texts: list[str]) -> bool:
    return any(_is_value(text) and not _DATE.match(text) for text in texts)


_NUMBERS = Kind(_is_value, _fills, _commas_separate)
