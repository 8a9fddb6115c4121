"""The words for heads and tails, and flips that are given as counts."""

import re
from itertools import pairwise

from bayes_py.data.flips import Flips
from bayes_py.errors import BayesError
from bayes_py.limits import MAX_COUNT, MAX_VALUES
from bayes_py.reading.text import clean

# Each vocabulary's words for heads, then for tails.
VOCABULARIES = [
    ("h head heads kruuna kruunaa 表 オモテ おもて", "t tail tails klaava klaavaa 裏 ウラ うら"),
    ("success successes 成功", "failure failures 失敗"),
    ("true tosi", "false epätosi"),
    ("yes kyllä はい", "no ei いいえ"),
    ("y", "n"),
]
FACES = {
    word: face
    for pair in VOCABULARIES
    for face, words in zip("HT", pair, strict=True)
    for word in words.split()
}

_FACE = "|".join(sorted(FACES.keys() - {"y", "n"}, key=len, reverse=True))  # n=3 is no count
_NUMBER = r"\d{1,3}(?:,\d{3})+(?!\d)|\d{1,3}(?: \d{3})+(?!\d)|\d{1,15}(?:e\d\d?)?"
_GAP = r'(?:[\s,;.&+"]|and|ja|と)*'
_RUNS = [
    re.compile(rf"(?P<n>{_NUMBER})[ \tx×,;]{{0,3}}(?P<face>{_FACE}){_GAP}|([ht]){_GAP}"),
    re.compile(rf'(?P<face>{_FACE})[ \t:=が,;"]{{0,9}}(?P<n>{_NUMBER})[回枚]?{_GAP}|([ht]){_GAP}'),
]
_PART, _ALL = rf"(?P<part>{_NUMBER})[回件人]? ?(?P<face>{_FACE})?", rf"(?P<all>{_NUMBER})"
_TRIES = "(?:flips|tosses|trials|heittoa)"
_OUT_OF = [
    re.compile(rf"{_PART} ?(?:/|of|out of|in) ?{_ALL}(?: {_TRIES})?"),
    re.compile(rf"{_ALL}(?:[回件人]中| {_TRIES},? ){_PART}"),
]


def read_counts(text: str) -> Flips | None:
    """Flips given as counts, perhaps with single flips among them; or None for any other text."""
    if not isinstance(text, str) or len(text) > 20_000:
        return None
    text = clean(text).casefold().strip().lstrip('"')
    return _out_of([text]) or _out_of(re.split(r"[,;] |\s*[;\n]\s*| and ", text)) or _counted(text)


def _out_of(parts: list[str]) -> Flips | None:
    """From parts such as "2 of 10"."""
    runs = []
    for text in parts:
        if not (match := _OUT_OF[0].fullmatch(text) or _OUT_OF[1].fullmatch(text)):
            return None
        part, total = _count(match["part"]), _count(match["all"])
        if part > total:
            raise BayesError("There cannot be more heads or tails than flips.")
        heads = total - part if FACES.get(match["face"]) == "T" else part
        runs += [("H", heads), ("T", total - heads)]
    return in_order(runs)


def _counted(text: str) -> Flips | None:
    head, _, rest = text.partition("\n")
    names, numbers = (re.split(r'[\s,;"]+', line.strip('"')) for line in (head, rest))
    if {FACES.get(name) for name in names} == {"H", "T"} and len(names) == len(numbers) == 2:
        text = f"{names[0]} {numbers[0]} {names[1]} {numbers[1]}"  # counts under their names
    runs = _runs(text)
    return None if runs is None else in_order(runs)


def in_order(runs: list[tuple[str, int]]) -> Flips:
    if sum(n for _, n in runs) <= MAX_VALUES:
        return Flips("".join(face * n for face, n in runs))
    heads, tails = (sum(n for face, n in runs if face == side) for side in "HT")
    return Flips(heads=heads, tails=tails)


def _runs(text: str) -> list[tuple[str, int]] | None:
    for pattern in _RUNS:
        runs, numbers, end = [], [], 0
        while match := pattern.match(text, end):
            runs.append((FACES[match["face"] or match[3]], _count(match["n"] or "1")))
            numbers += [runs[-1][1]] * bool(match["n"])
            end = match.end()
        # Lines of "1 H", "2 T", "3 T" number the flips, and are a table.
        rising = len(numbers) > 2 and all(a < b for a, b in pairwise(numbers))
        tabular = (len(numbers) > 2 or numbers in ([1, 2], [0, 1])) and bool(
            re.search(r"[\t,;]", text)
        )
        if end == len(text) and numbers and not ("\n" in text and (rising or tabular)):
            return runs
    return None


def _count(text: str) -> int:
    count = float(re.sub("[, ]", "", text))
    if count > MAX_COUNT:
        raise BayesError("A count is over the limit of {limit:,}.", limit=MAX_COUNT)
    return int(count)
