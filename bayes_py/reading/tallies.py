"""Reading categories: names with counts, or one name for each observation."""

import re
from collections import Counter

from bayes_py.data.tallies import Tallies
from bayes_py.errors import BayesError, shorten
from bayes_py.limits import MAX_VALUES
from bayes_py.reading.layout import CHUNK, Cells, choose_column, take_column
from bayes_py.reading.rows import Kind, split_rows
from bayes_py.reading.text import ALL, MISSING, Ambiguous, Reading, clean, too_many
from bayes_py.work import Work, finish

_COUNT = r"(\d{1,3}(?:[, ]\d{3})+|\d{1,15})"
_NAME = r'("[^"]+"|[^\s\d:=;,"][^\t:=;,"]{0,200}?|[^\t:=;,"]{1,200}?(?= *[:=\t]))'
_PAIR = re.compile(rf"{_NAME} *[:=;,\t ] *{_COUNT} *(?:[,;] *|$)")
_ANY = Kind(lambda _: True, any, lambda _: True)


def read_tallies(text: str, column: str | None = None) -> Tallies:
    """Counts such as `red: 3, blue: 5`, or a list or column with a name for each observation."""
    return finish(scan_tallies(text, column)).told()


def scan_tallies(text: str, column: str | None) -> Work[Reading[Tallies]]:
    text = clean(text).strip()
    if text.count("\n") > MAX_VALUES:
        raise too_many()
    lines, cells = text.split("\n"), Cells()
    if column is None and len(text) < 20_000:
        filled = [line.strip() for line in lines if line.strip()]
        header = filled[:1] if filled[1:] and not re.search(r"[\d:=]", filled[0]) else []
        if counts := _pairs(filled[len(header) :]):
            return Reading(Tallies(counts), skipped=header)
    delimiter = next((mark for mark in "\t;," if mark in lines[0]), "\t" if lines[1:] else " ")
    rows = [[cell.strip() for cell in row] for row in split_rows(lines[:60], delimiter)]
    index = None
    if len(lines) > 1 and (column or len(rows[0]) > 1):
        index = choose_column(cells, rows[0], rows[1:], _ANY, column)
    elif len(lines) > 2 and lines.count(lines[0]) == 1 and len(set(lines[:999])) < len(lines):
        raise Ambiguous(
            "Is “{text}” the column’s name, or an observation? Choose.", text=shorten(lines[0])
        ).offering("column", [rows[0][0], ALL])
    if index is None:
        for at in range(0, len(lines), CHUNK):
            cells.texts += [c for row in split_rows(lines[at : at + CHUNK], delimiter) for c in row]
            yield at / len(lines)
    else:
        yield from take_column(cells, lines, 1, delimiter, index, len(rows[0]))
    spellings: dict[str, str] = {}
    tally = Counter[str]()
    for cell, count in Counter(cells.texts).items():
        key = cell.strip().casefold()
        if key not in MISSING - {"none"}:
            if re.search(r"[:=]", key) and len(text) < 20_000:
                raise BayesError("“{text}” is not a name and a count.", text=shorten(cell.strip()))
            tally[spellings.setdefault(key, cell.strip())] += count
    missing = len(cells.texts) - tally.total() if len(lines) > 1 else 0
    return Reading(Tallies(tally), cells.column, cells.columns, missing)


def _pairs(lines: list[str]) -> dict[str, int] | None:
    counts: dict[str, int] = {}
    for line in lines:
        end = 0
        while match := _PAIR.match(line, end):
            if (name := match[1].strip('" ')) in counts:
                return None  # a table of observations, with a number beside each
            counts[name], end = int(re.sub("[, ]", "", match[2])), match.end()
        if end < len(line):
            return None
    return counts
