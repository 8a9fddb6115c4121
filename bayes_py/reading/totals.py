"""Rows that sum up the others. One is left out only if its number bears that out."""

import math
import re
from collections.abc import Callable
from contextlib import suppress

from bayes_py.errors import BayesError, shorten
from bayes_py.reading.digits import Cells, to_numbers
from bayes_py.reading.kinds import NUMBER, WORD, kind_of
from bayes_py.reading.options import Options, Unread
from bayes_py.reading.table import Table, is_row
from bayes_py.work import Work, finish


def _mean(values: list[float]) -> float:
    return math.fsum(values) / len(values)


def _spreads(values: list[float]) -> list[float]:
    """The variance, standard deviation and standard error, over n and over n − 1."""
    mean, n = _mean(values), len(values)
    squares = math.fsum((x - mean) ** 2 for x in values)
    return [x for v in (squares / n, squares / max(n - 1, 1)) for x in (v, v**0.5, (v / n) ** 0.5)]


def _median(values: list[float]) -> float:
    return _mean(sorted(values)[(len(values) - 1) // 2 : len(values) // 2 + 1])


TOTAL = r"(?:grand |sub|kaikki )?(?:totals?|yhteensä)|sum|summa|[合総小]?計"
_MINOR = "min|max|minimum|maximum|count|n|最[大小]値?"  # which are also names, such as Max
_STATISTICS: dict[str, Callable[[list[float]], list[float]]] = {
    TOTAL: lambda values: [math.fsum(values), len(values)],
    "mean|average|avg|keskiarvo|平均値?": lambda values: [_mean(values)],
    "median|mediaani|中央値": lambda values: [_median(values)],
    r"s\.?[de]\.?|std|std?\.? ?dev\.?|standard (?:deviation|error)|var|variance|keskihajonta|"
    "varianssi|標準偏差|分散": _spreads,
    _MINOR: lambda values: [min(values), max(values), len(values)],
}
_NAMES = "|".join(_STATISTICS)
_PLAIN = "total|mean|average|yhteensä"  # which may have a word beside them, as in Class average
_NAME = rf"(?:[^\W\d]+ (?={_PLAIN}))?({_NAMES})(?:(?:(?<=total)|(?<=mean)|(?<=average)) [^\W\d]+)?"
# A name that fills its cell, or that a number follows.
SUMMARY = re.compile(
    rf'(?:^|[\t,;|])[ "*]*{_NAME}[ "*:=]*(?:\(.{{1,20}}\))?"?(?=[\t,;|]| ?[-+$]?\d)', re.I
)


def leave_out_totals(table: Table, options: Options, sums_only: bool) -> Work[None]:
    """With `sums_only`, a name such as Average is just a category."""
    named = _named_rows(table, options, sums_only)
    table.left_out |= dict.fromkeys(named, "total")
    _ask_about_footnotes(table, options)
    if not named:
        return (yield from _ask_about_unnamed(table, options))
    columns = yield from _numeric_columns(table, options)
    unproved = [n for n, name in named.items() if not _is_borne_out(table, n, name, columns)]
    for number in unproved:
        del table.left_out[number]
    # Under a filter, Total may well be a level.
    if unclear := [n for n in unproved if not (options.where or _is(_MINOR, named[n]))]:
        raise _asking(table, unclear, options)


def _ask_about_footnotes(table: Table, options: Options) -> None:
    """After the data's only gap, "Source: FMI, 2021" has the shape of a row."""
    body = list(table.body)
    gaps = [n for n in body[1:] if not is_row(table.lines[n - 2])]
    if len(gaps) == 1 and gaps[0] in body[-3:] and gaps[0] not in options.keep:
        if re.search(r"[^\W\d]{2}(?::| \S+ )", table.shown[gaps[0]][0]) and len(table.names) > 1:
            raise _asking(table, body[body.index(gaps[0]) :], options)


def _is(pattern: str, name: str) -> bool:
    return bool(re.fullmatch(pattern, name, re.I))


def _named_rows(table: Table, options: Options, sums_only: bool) -> dict[int, str]:
    lines = {n: table.lines[n - 1][:2000] for n in table.body if n not in options.keep}
    found = {
        n: m[1] for n, line in lines.items() if (m := SUMMARY.search(line)) and _numbers(table, n)
    }
    names = list(found.values())
    # An Average that comes again is a rating.
    named = {
        n: x for n, x in found.items() if _is(TOTAL, x) or (not sums_only and names.count(x) == 1)
    }
    return {} if len(lines) < 2 or all(_is(_MINOR, name) for name in named.values()) else named


def _numeric_columns(table: Table, options: Options) -> Work[list[list[float]]]:
    """A column of words gives NaNs, so that its rows can still be counted."""
    if table.is_list:
        taken = [(yield from table.take_all(in_words=False))]
    else:
        taken = yield from table.take(table.variables[:50])
    columns = []
    for cells in taken:
        try:
            numbers = yield from to_numbers(cells, options.comma)
            columns.append([float(x) for x in numbers.values if x is not None])
        except BayesError:
            columns.append([math.nan] * len(cells.texts))
    return [column for column in columns if column]


def _numbers(table: Table, number: int) -> list[tuple[float, float]]:
    """Each number that a row could hold, with how far it may have been rounded."""
    found = []
    for cell in table.shown[number][:50]:
        if written := re.search(r"-?\d[\d ,.]*(?:e-?\d+)?", cell, re.I):
            for comma in ("decimal", "thousands"):
                with suppress(BayesError):
                    [value] = finish(to_numbers(Cells([written[0]]), comma)).values
                    decimals = re.search(r"[.,](\d+) *$", written[0])
                    found.append(
                        (
                            float(value or 0),
                            0.51 / 10 ** min(len(decimals[1]), 9) if decimals else 0.51,
                        )
                    )
    return found


def _is_borne_out(table: Table, number: int, name: str, columns: list[list[float]]) -> bool:
    statistic = next(work for pattern, work in _STATISTICS.items() if _is(pattern, name))
    results = [result for column in columns for result in statistic(column)]
    return any(abs(x - result) <= room for x, room in _numbers(table, number) for result in results)


def _ask_about_unnamed(table: Table, options: Options) -> Work[None]:
    """A first or last row that is the sum of the rest may be "All", or a place that holds them."""
    body = list(table.body)
    if table.is_list or len(body) < 4 or len(table.lines) > 1000 or len(table.names) > 50:
        return
    numeric = [label for label in table.variables if table.kind(label) == NUMBER]
    columns = (yield from table.take(numeric)) if numeric else []
    for place in (0, -1):
        is_labelled = any(kind_of(cell) == WORD for cell in table.shown[body[place]])
        has_numbers = any(cells.texts[place].strip() for cells in columns)
        if has_numbers and is_labelled and body[place] not in options.keep:
            if all(
                _is_sum(cells, place, options) for cells in columns if cells.texts[place].strip()
            ):
                raise _asking(table, [body[place]], options)


def _is_sum(cells: Cells, place: int, options: Options) -> bool:
    try:
        values = [float(x or 0) for x in finish(to_numbers(cells, options.comma)).values]
    except BayesError:
        return False
    total = values.pop(place)
    return total >= 10 and total not in values and math.isclose(total, math.fsum(values))


def _asking(table: Table, numbers: list[int], options: Options) -> Unread:
    text = shorten(" ".join(filter(None, table.shown[numbers[0]])))
    question = Unread(
        "Does line {place}, “{text}”, hold a summary or a note, or is it data? Choose.",
        place=numbers[0],
        text=text,
    )
    question.offering("skip", [[*options.skip, *numbers]])
    return question.offering("keep", [[*options.keep, *numbers]])
