"""Reading coin flips: letters, digits, words or counts, in three languages."""

import re
from collections import Counter

from bayes_py.data.flips import Flips
from bayes_py.errors import BayesError, shorten
from bayes_py.limits import MAX_COUNT, MAX_VALUES
from bayes_py.reading.layout import CHUNK, find_cells
from bayes_py.reading.rows import Kind
from bayes_py.reading.text import ALL, MISSING, Ambiguous, Reading, clean
from bayes_py.work import Work, finish

_HEADS = "h head heads kruuna kruunaa 表 オモテ おもて success successes true tosi yes kyllä"
_TAILS = "t tail tails klaava klaavaa 裏 ウラ うら failure failures false epätosi no ei"
_FACES = dict.fromkeys(_HEADS.split(), "H") | dict.fromkeys(_TAILS.split(), "T")
_CELLS = _FACES | dict.fromkeys(["1", "1.0", "1,0"], "H") | dict.fromkeys(["0", "0.0", "0,0"], "T")

_FACE = "|".join(sorted(_FACES, key=len, reverse=True))
_NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)|\d{1,3}(?: \d{3})+(?!\d)|\d{1,15}(?:e\d\d?)?"
_GAP = r"(?:[\s,;.&+]|and|ja|と)*"
_COUNT_FIRST = re.compile(rf"(?P<n>{_NUMBER}) ?[x×]? ?(?P<face>{_FACE}){_GAP}|([ht]){_GAP}")
_FACE_FIRST = re.compile(rf"(?P<face>{_FACE})\s*[:=が]?\s*(?P<n>{_NUMBER})回?{_GAP}|([ht]){_GAP}")
_OUT_OF = re.compile(rf"({_NUMBER})(?: (?:{_FACE}))? ?(?:/|of|out of|in) ?({_NUMBER})(?: flips)?")
_SYMBOLS = {"表": "h", "裏": "t", "オモテ": "h", "ウラ": "t", "おもて": "h", "うら": "t"}


def read_flips(text: str, column: str | None = None) -> Flips:
    """The flips in typed text or in one column of a table: `HTT`, `1 0 0`, `2 heads, 8 tails`.

    `column` is a name, a number from 1, or "*" for every cell.
    """
    return finish(scan_flips(text, column)).told()


def scan_flips(text: str, column: str | None) -> Work[Reading[Flips]]:
    """`read_flips`, reporting its progress and what it read."""
    if column is None and (counted := _counts(text)):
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
    if len(texts) > 2 and not column and texts[0].isalpha() and "".join(texts[1:50]).isdigit():
        if "\n" in text.strip():  # "heads" above 1s and 0s is their name
            column, texts[0] = texts[0], "\n"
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


def _counts(text: str) -> Flips | None:
    """Flips given as counts, perhaps with single flips after them."""
    if not isinstance(text, str) or len(text) > 20_000:
        return None
    text = clean(text).casefold().strip()
    if match := _OUT_OF.fullmatch(text):
        part, total = map(_count, match.groups())
        if part > total:
            raise BayesError("There cannot be more heads or tails than flips.")
        face = re.search(rf" ({_FACE}) ", text)
        heads = total - part if face and _FACES[face[1]] == "T" else part
        return Flips(heads=heads, tails=total - heads)
    form = (
        _COUNT_FIRST if re.match(r"[ht\s]*\d", text) and text[-1:] not in "0123456789回" else None
    )
    for pattern in filter(None, (form, _FACE_FIRST)):
        runs, end, counted = [], 0, Counter[str]()
        while match := pattern.match(text, end):
            face_of = _FACES[match["face"] or match[3]]
            runs.append((face_of, _count(match["n"] or "1")))
            counted[face_of] += bool(match["n"])
            end = match.end()
        # Lines of "1 H", "2 T", "3 T" number the flips, and are a table.
        if end == len(text) and counted.total() and (max(counted.values()) < 2 or "\n" not in text):
            if sum(n for _, n in runs) <= MAX_VALUES:
                return Flips("".join(face * n for face, n in runs))
            heads, tails = (sum(n for face, n in runs if face == side) for side in "HT")
            return Flips(heads=heads, tails=tails)
    return None


def _count(text: str) -> int:
    count = float(re.sub("[, ]", "", text))
    if count > MAX_COUNT:
        raise BayesError("A count is over the limit of {limit:,}.", limit=MAX_COUNT)
    return int(count)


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
    # In a named column, 10 is more likely a number than two flips.
    if stray or (named and digits) or not re.search("[ht01]", text):
        raise BayesError("“{text}” is not a flip. Use H and T, or 1 and 0.", text=shorten(cell))
    return text.translate(str.maketrans("ht10", "HTHT", " .-\t"))


def _near_word(text: str) -> bool:
    """Whether this is a word for a face, give or take a slip."""
    letters = Counter(text[:20])
    return any(
        max((letters - (word := Counter(face))).total(), (word - letters).total()) < 2
        for face in _FACES
        if len(face) > 3 and face[0] == text[0] and text not in ("trial", "trials")
    )


def _is_value(cell: str) -> bool:
    text = cell.strip().casefold()[:100]
    symbols = sum(map(text.count, ["h", "t", "0", "1", *_SYMBOLS]))
    if text in _CELLS or symbols * 2 > len(text) or text[:1].isdigit():
        return True
    return len(text) > 3 and _near_word(text)


def _fills(cells: list[str]) -> bool:
    texts = [cell.casefold() for cell in cells if cell.casefold() not in MISSING]
    flips = [t for t in texts if t in _CELLS or (_is_value(t) and not t[0].isdigit())]
    return len(flips) * 2 > len(texts)


_FLIPS = Kind(_is_value, _fills, lambda _: True)
