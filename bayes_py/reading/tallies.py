"""Reading categories: names with counts, or one name for each observation."""

import re
from collections import Counter
from collections.abc import Iterable

from bayes_py.data.tallies import Tallies
from bayes_py.errors import BayesError, shorten
from bayes_py.limits import MAX_VALUES
from bayes_py.reading.layout import CHUNK, TOTAL, Cells, choose_column, take_column, unwrap
from bayes_py.reading.rows import Kind, split_rows
from bayes_py.reading.text import ALL, MISSING, Ambiguous, Reading, clean, too_many
from bayes_py.work import Work, finish

_COUNT = r"(?P<count>\d{1,3}(?:[, ]\d{3}){1,4}|\d{1,15})"
_PAIRS = [
    rf"(?P<name>.{{1,200}}?) ?[:=;,\t] ?{_COUNT}",
    rf"(?P<name>\D{{1,200}}?)(?: |(?<=[\u2e80-\u9fff])){_COUNT}",
    rf"{_COUNT}[ \t](?P<name>\D{{1,200}})",
]
_BETWEEN_PAIRS = (
    r"(?<=\d)(?:[,;]? |[,;](?=[^,;]{1,200}[:=]))"
    r"(?=[^\d\s][^:=]{0,200}[:=]|[^\d\s,;]{1,200} \d)|[,;] (?=\D)|(?<=\D)[,;] "
)
_ANY = Kind(lambda _: True, any, lambda _: True)


def read_tallies(text: str, column: str | None = None) -> Tallies:
    """Counts such as `red: 3, blue: 5`, or a list or column with a name for each observation."""
    return finish(scan_tallies(text, column)).told()


def scan_tallies(text: str, column: str | None) -> Work[Reading[Tallies]]:
    text = clean(text).strip()
    text = unwrap(text) if text.endswith((")", "]", "}")) else text
    if text.count("\n") > MAX_VALUES:
        raise too_many()
    is_list = re.fullmatch(r"\d+([,; ]+\d+){2,}", text[:20_000].rstrip(",; "))  # none is a name
    if column is None and len(text) < 20_000 and not is_list and (counted := _counted(text)):
        return counted
    words = re.split(r"[\s,;]+", text[:2000])[:200]
    if column is None and all(map(str.isdecimal, words)) and len(set(words)) == len(words):
        raise Ambiguous(
            "Give each count a name, such as “red: 3, blue: 5”. If these are single observations, "
            "choose all the cells."
        ).offering("column", [ALL])
    lines, cells = text.split("\n"), Cells()
    delimiter = next((mark for mark in "\t;," if mark in lines[0]), "\t" if lines[1:] else " ")
    rows = [[cell.strip() for cell in row] for row in split_rows(lines[:60], delimiter)]
    index = None
    if len(lines) > 1 and (column or len(rows[0]) > 1):
        index = choose_column(cells, rows[0], rows[1:], _ANY, column)
    elif len(lines) > 2 and lines.count(lines[0]) == 1:
        raise Ambiguous(
            "Is “{text}” the column’s name, or an observation? Choose.", text=shorten(lines[0])
        ).offering("column", [rows[0][0], ALL])
    if index is None:
        for at in range(0, len(lines), CHUNK):
            cells.texts += [c for row in split_rows(lines[at : at + CHUNK], delimiter) for c in row]
            yield at / len(lines)
    else:
        yield from take_column(cells, lines, 1, delimiter, index, len(rows[0]))
    seen = Counter(cells.texts).items()
    tallies = _merged(pair for pair in seen if pair[0].strip().casefold() not in MISSING - {"none"})
    missing = len(cells.texts) - tallies.n if len(lines) > 1 else 0
    return Reading(tallies, cells.column, cells.columns, missing)


def _counted(text: str) -> Reading[Tallies] | None:
    """Names with counts, or None if the text does not try to be that."""
    lines = [re.sub(" +", " ", line).strip() for line in text.split("\n") if line.strip()]
    if len(lines) == 2 and re.fullmatch(r"\d+([\t,; ]+\d+)+", lines[1]):  # a row under its names
        names, counts = (re.split("[\t,;]" if re.search("[\t,;]", x) else " ", x) for x in lines)
        if len(names) == len(counts):
            lines = list(map("{}:{}".format, names, counts))
    quoted = re.compile(r'"[^"]*": \d+')
    items = [
        x
        for line in lines
        for x in ([line] if quoted.fullmatch(line) else re.split(_BETWEEN_PAIRS, line))
    ]
    found = [
        next(filter(None, (re.fullmatch(form, item) for form in _PAIRS)), None) for item in items
    ]
    kept = [(m["name"], int(re.sub("[, ]", "", m["count"]))) for m in found if m]
    tabular = any(re.search("[\t,;]", name.split('"')[-1]) for name, _ in kept)
    marked = any(re.search(r"\D[:=]|[:=] ", item) for item in items) and "\t" not in text
    repeats = len({name for name, _ in kept}) < len(kept)
    if tabular or not kept or not (marked or (len(kept) * 2 >= len(items) and not repeats)):
        # "grade 3" three times is three observations, and so is a table's "red,3".
        if marked and not tabular and len(items) < 60:
            raise _not_a_pair(items[0])
        return None
    skipped = []
    for place, (item, match) in enumerate(zip(items, found, strict=True)):
        slip = re.search(r"[:=]|[\s,;](?:[-.\d]\S*|[oOlI])$", item)
        if not match and (any(found[:place]) or slip or len(lines) == 1):
            raise _not_a_pair(item)
        if not match or (place == len(items) - 1 > 1 and TOTAL.match(item)):
            skipped.append(item)
    return Reading(_merged(kept[: len(items) - len(skipped)]), skipped=skipped)


def _not_a_pair(item: str) -> BayesError:
    return BayesError("“{text}” is not a name and a count.", text=shorten(item))


def _merged(pairs: Iterable[tuple[str, int]]) -> Tallies:
    """Under each name's first spelling."""
    spellings: dict[str, str] = {}
    counts: dict[str, int] = {}
    for text, count in pairs:
        name = text.strip(" \t\"'")
        name = spellings.setdefault(name.casefold(), name)
        counts[name] = counts.get(name, 0) + count
    return Tallies(counts)
