"""Cutting lines into cells, and telling the header and titles from the data."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from bayes_py.errors import BayesError
from bayes_py.reading.text import MISSING, name_key

# A comment, a code fence, Excel's hint or a ruled line. A spreadsheet's #DIV/0! is none of them.
REMARK = re.compile(r"\s*(?:#+(?: |[a-z]+ )|#$|```|sep=.$|\|? ?[-=_*]{3}[-=_*\s,;|]*$)")


class Kind(NamedTuple):
    """What tells one kind of value from the words around it."""

    is_value: Callable[[str], bool]  # also true of a mistyped value, which is never a header
    fills: Callable[[list[str]], bool]  # whether a column is of this kind
    commas_separate: Callable[[list[str]], bool]  # given some lines of data


def find_delimiter(sample: list[str], kind: Kind, comma: str | None) -> str:
    """The first of tab, semicolon, bar, comma and space that separates cells."""
    bare = [re.sub(r'"[^"]*"', lambda m: re.sub(r'[\s,;|"]', "", m[0]), line) for line in sample]
    valued = [line for line in bare if any(map(kind.is_value, re.split(r"[\s,;|]+", line)))]
    body = valued or bare
    late = body[len(body) // 2 :]  # titles come early, and may hold any mark
    for mark in "\t;|":
        if sum(mark in line for line in late) * 2 >= len(late):
            return mark
    if comma == "separator":
        return ","
    for line in bare:  # a header shows its delimiter, since words hold no decimal commas
        cells = line.split(",")
        if comma != "decimal" and len(cells) > 1 and not any(map(kind.is_value, cells)):
            spaced_alike = ", " not in line or ", " in body[-1]
            if spaced_alike and any(len(cells) == other.count(",") + 1 for other in late):
                return ","
    lines = [line.strip() for line in body if not re.search(r"^\D*[^\W\d]{3}, ", line)] or body
    return "," if not comma and "," in "".join(lines) and kind.commas_separate(lines) else " "


def split_rows(lines: Sequence[str], delimiter: str) -> Iterable[list[str]]:
    text = "\n".join(lines)
    if delimiter == " ":  # a comma beside a space separates, like the space
        lines = text.replace(", ", " ").split("\n") if ", " in text else lines
        return _quoted(map(str.strip, lines), " ") if '"' in text else map(str.split, lines)
    return _quoted(lines, delimiter) if '"' in text else (line.split(delimiter) for line in lines)


def _quoted(lines: Iterable[str], delimiter: str) -> list[list[str]]:
    """One row to a line. A quoted cell that spans lines leaves empty rows behind it."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows: list[list[str]] = []
    try:
        for row in reader:
            if reader.line_num - len(rows) > 20:
                raise csv.Error
            rows += [row, *[[]] * (reader.line_num - len(rows) - 1)]
    except csv.Error:
        raise BayesError("A quotation mark is opened and not closed.") from None
    return rows


def find_header(
    rows: list[list[str]], places: list[int], kind: Kind, column: str | None, delimiter: str
) -> tuple[list[str], int | None, int]:
    """The columns' names, the index of the row that holds them, and that of the first data row.

    Leading rows are titles or headers while they have no value in a column of values.
    """
    late = [row for row in rows[len(rows) // 2 :] if any(map(kind.is_value, row))] or rows[-1:]
    width = Counter(map(len, reversed(late))).most_common(1)[0][0]
    valued = {i for row in late for i, cell in enumerate(row) if kind.is_value(cell)}

    def is_data(row: list[str]) -> bool:
        cells = [cell for i, cell in enumerate(row) if i in valued]
        if any(map(kind.is_value, cells)):
            return not (row is rows[0] and len(row) > 1 and _are_years(cells, rows[1:], valued))
        return any(cells) and all(cell.casefold() in MISSING for cell in cells)

    data = [i for i, row in enumerate(rows) if is_data(row)] or [0]
    first = data[0]
    for i in range(first, data[-1]):
        # Notes such as "Samples: 12" may stand above a header that is named or set apart.
        set_apart = i and places[i] > places[i - 1] + 1 and len(rows[i]) == width and i not in data
        worded = all(
            re.search(r"[^\W\d]{4}|[\u2e80-\u9fff]", " ".join(above)) for above in rows[:i]
        )
        if set_apart or _holds(rows[i], column) or (i and width == 1 and worded and i not in data):
            if (worded and width == 1) or not any(
                kind.fills(above[:1]) for above in rows[:i] if len(above) == width
            ):
                first = next(j for j in data if j > i)
            break
    if not first:
        return [], None, 0

    def fitness(i: int) -> tuple[bool, bool, int]:
        names = [cell for cell in rows[i] if cell and cell[0] not in "(["]  # units are bracketed
        return _holds(rows[i], column), min(len(names), width) == width, i

    header = max(range(first), key=fitness)
    names = rows[header]
    if width == 1:
        return [" ".join(filter(None, names))], header, first
    if (
        delimiter == " " and len(names) == width - 1 and (width > 2 or _holds(names, column))
    ):  # R leaves its row names unnamed
        return ["", *names], header, first
    if len(names) == width or (delimiter != " " and len(names) > 1):
        return names, header, first
    return [], None, first


def _are_years(cells: list[str], below: list[list[str]], valued: set[int]) -> bool:
    """Whether these cells are years that name columns of something else."""
    others = [row[i] for row in below for i in valued if i < len(row)]
    four_digits = any(re.match(r"\d{4}", cell) for cell in others)
    return bool(others) and not four_digits and all(re.fullmatch(r"(19|20)\d\d", c) for c in cells)


def _holds(row: list[str], column: str | None) -> bool:
    return column is not None and not column.isdigit() and name_key(column) in map(name_key, row)
