"""Reading coin flips: letters, digits, words or counts, in three languages."""

import re
from collections import Counter

from bayes_py.data.flips import Flips
from bayes_py.errors import BayesError, shorten
from bayes_py.reading.faces import FACES, VOCABULARIES, read_counts
from bayes_py.reading.layout import CHUNK, find_cells
from bayes_py.reading.rows import Kind
from bayes_py.reading.text import ALL, MISSING, Ambiguous, Reading
from bayes_py.work import Work, finish

_CELLS = FACES | {
    f"{digit}{end}": face for digit, face in ("1H", "0T") for end in ("", ".0", ",0", ".00", ",00")
}
_HEADERS = ("toss", "trial", "trials", "h/t", "heads?", "表/裏", *"abcdkvwxyz")
_SYMBOLS = {"表": "h", "裏": "t", "オモテ": "h", "ウラ": "t", "おもて": "h", "うら": "t"}


def read_flips(text: str, column: str | None = None) -> Flips:
    """The flips in typed text or in one column of a table: `HTT`, `1 0 0`, `2 heads, 8 tails`.

    `column` is a name, a number from 1, or "*" for every cell.
    """
    return finish(scan_flips(text, column)).told()


def scan_flips(text: str, column: str | None) -> Work[Reading[Flips]]:
    """`read_flips`, reporting its progress and what it read."""
    if column is None and (counted := read_counts(text)):
        return Reading(counted)
    column = None if column is None else str(column)
    try:
        cells = yield from find_cells(text, _FLIPS, column, None)
    except Ambiguous as question:
        # Rows of flips with only spaces between them are a list that was wrapped.
        if column or ALL not in question.choices or re.search(r"[\t;,]", text):
            raise
        cells = yield from find_cells(text, _FLIPS, ALL, None)
        if len({cell[0].isdigit() for cell in cells.texts[:100]}) > 1:
            raise
    texts, column = cells.texts, cells.column
    if len(texts) > 2 and (column or "1").isdigit() and "\n" in text.strip() and _is_name(texts):
        column, texts[0] = texts[0].strip(), "\n"
    if column and texts and re.fullmatch("[HT]{4,}", texts[0]) and not cells.columns:
        if 2 * len(re.findall("[HT]", column)) >= len(column):
            _letters(column, named=False)  # above runs of flips, it is a mistyped run and no name
    known, runs, missing = {"\n": ""}, [], 0
    for at in range(0, len(texts), CHUNK):
        chunk = texts[at : at + CHUNK]
        for cell in dict.fromkeys(chunk):
            try:
                known[cell] = known[cell] if cell in known else _letters(cell, bool(cells.column))
            except BayesError as cause:
                raise cause if len(texts) == 1 else cells.refuse(texts.index(cell), cause) from None
        letters = list(map(known.__getitem__, chunk))
        missing += letters.count("") - chunk.count("\n")
        runs.append("".join(letters))
        yield 0.7 + 0.3 * at / len(texts)
    if len({cell.strip()[0].isdigit() for cell, letters in known.items() if letters}) > 1:
        raise BayesError(
            "Digits are mixed with letters or words. Write flips as HTT or 100, and counts as "
            "“2 heads, 8 tails”."
        )
    return Reading(Flips("".join(runs)), column, cells.columns, missing, cells.skipped)


def _is_name(texts: list[str]) -> bool:
    """Whether a first word such as "heads" names a column that is in some other vocabulary."""
    first, *rest = (text.strip().casefold() for text in texts[:50])
    own = next(
        (words for pair in VOCABULARIES[:2] if first in (words := " ".join(pair).split())), None
    )
    others = [text for text in rest if text not in MISSING]
    return bool(own and others) and all(
        t not in (own or ()) and (t in FACES or t[0].isdigit()) for t in others
    )


def _letters(cell: str, named: bool) -> str:
    """One cell as H and T: a word, a missing value, or a run of symbols."""
    text = cell.strip().casefold()
    if text.removesuffix(".") in _CELLS:
        return _CELLS[text.removesuffix(".")]
    if text in MISSING:
        return ""
    for symbol, letter in _SYMBOLS.items():
        text = text.replace(symbol, letter)
    digits = text[0] in "01"
    stray = re.search("[^01]" if digits else r"[^ht\s.-]", text)
    if stray and stray.start() and len(text) > 2 and not _near_word(text):
        raise BayesError(
            "“{symbol}”, at place {place} of “{text}”, is not a flip. Use H and T, or 1 and 0.",
            symbol=cell.strip()[stray.start()] if cell.isascii() else stray[0],
            place=stray.start() + 1,
            text=shorten(cell),
        )
    if stray and text.isdigit() and not named:
        raise BayesError(
            "“{text}” is not a flip. Write flips as HTT or 100, and counts as “2 heads, 8 tails”.",
            text=shorten(cell),
        )
    # In a named column, 10 is more likely a number than two flips.
    if stray or (named and digits) or not re.search("[ht01]", text):
        raise BayesError("“{text}” is not a flip. Use H and T, or 1 and 0.", text=shorten(cell))
    return text.translate(str.maketrans("ht10", "HTHT", " .-\t"))


def _near_word(text: str) -> bool:
    """Whether this is a word for a face, give or take a slip."""
    letters = Counter(text[:20])
    return any(
        max((letters - (word := Counter(face))).total(), (word - letters).total()) < 2
        for face in FACES
        if len(face) > 3 and face[0] == text[0]
    )


def _is_value(cell: str) -> bool:
    text = cell.strip().casefold()[:100]
    symbols = sum(map(text.count, ["h", "t", "0", "1", *_SYMBOLS]))
    if text in _HEADERS or text in MISSING:
        return False
    if (
        text in _CELLS
        or symbols * 2 > len(text)
        or text[:1].isdigit()
        or (len(text) == 1 and text.isascii())
    ):
        return True
    return len(text) > 3 and _near_word(text)


def _fills(cells: list[str]) -> bool:
    texts = [cell.casefold() for cell in cells if cell.casefold() not in MISSING]
    flips = [t for t in texts if t in _CELLS or (_is_value(t) and not t[0].isdigit())]
    return len(flips) * 2 > len(texts)


_FLIPS = Kind(_is_value, _fills, lambda _: True)
