"""Reading coin flips: letters, digits, words or counts, in three languages."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bayes_py.data.flips import Flips
from bayes_py.errors import BayesError, shorten
from bayes_py.reading.digits import Cells
from bayes_py.reading.faces import FACES, in_order, read_counts
from bayes_py.reading.kinds import COIN, DATE, NUMBER, WORD, are_counts, kind_of, nearest_face
from bayes_py.reading.options import Column, Options, Unread
from bayes_py.reading.reader import Reading, scan, told
from bayes_py.reading.roles import (
    ask_about_counts,
    assign_roles,
    count_columns,
    levels_of,
    listed,
    numeric_columns,
    select,
    spellings,
    to_counts,
)
from bayes_py.reading.table import Table
from bayes_py.reading.text import is_missing, level_key, missing_among, name_key
from bayes_py.work import Work

_CELLS = FACES | {
    f"{digit}{end}": face for digit, face in ("1H", "0T") for end in ("", ".0", ",0", ".00", ",00")
}
_SYMBOLS = {"表": "h", "裏": "t", "オモテ": "h", "ウラ": "t", "おもて": "h", "うら": "t"}
_AGAINST = {"trials", "failures"}  # the roles that make the values numbers of successes
_TRIALS = re.compile("trials|tries|attempts|shots|tosses|total|yritykset|yhteensä|試行回?数")

Runs = list[tuple[str, int]]  # a face, and how many times it came


def read_flips(text: str, column: Column = None, **options: Any) -> Flips:
    """The flips in typed text, such as `HTT`, `1 0 0` or `2 heads, 8 tails`, or in a table."""
    return told(scan_flips(text, Options(column, **options)))


def scan_flips(text: str, options: Options) -> Work[Reading[Flips]]:
    if options == Options() and (counted := read_counts(text)):
        return Reading(counted)
    return (yield from scan(text, replace(options, comma=options.comma or "separator"), _flips))


def _flips(table: Table, options: Options) -> Work[Reading[Flips]]:
    _assign_roles(table, options)
    cells = yield from select(table, options)
    failures: list[str] = []
    if cells.keys() & _AGAINST:
        rows: Sequence[Any] = yield from _counted(cells, options)
    else:
        letters, failures = _letters_of(table, cells["column"], options.success)
        rows = list(map(letters.__getitem__, cells["column"].texts))
    if "count" in cells:
        counts = yield from to_counts(cells["count"], options.comma)
        rows = [
            n is not None and [(face, k * n) for face, k in _as_runs(row)]
            for row, n in zip(rows, counts, strict=True)
        ]
    members = defaultdict(list)
    if "group" in cells:
        names = {level_key(name): name for name in levels_of(cells["group"].texts)}
        groups = {text: names.get(level_key(text)) for text in set(cells["group"].texts)}
        rows = [groups[text] and row for row, text in zip(rows, cells["group"].texts, strict=True)]
        for row, text in zip(rows, cells["group"].texts, strict=True):
            members[groups[text]].append(row)
    by_group = {name: _joined(rows) for name, rows in members.items() if name}
    missing = len(rows) - sum(map(bool, rows))
    return Reading(_joined(rows), missing, groups=by_group, failures=failures)


def _assign_roles(table: Table, options: Options) -> None:
    def suits(label: str) -> bool:
        cells = [x.casefold() for x in table.sample(label) if not is_missing(x)]
        if options.roles.keys() & _AGAINST:
            return are_counts(cells)
        if options.success is not None:
            return bool(spellings(cells, options.success))
        if table.kind(label) == NUMBER:
            return all(x in _CELLS or (not table.header and not x.strip("01")) for x in cells)
        return table.kind(label) not in (WORD, DATE)

    # Rows of flips with only spaces between them are a list that was wrapped.
    if table.delimiter == " " and not (table.header or options.roles or options.where):
        alike = len(set(map(table.kind, table.labels[:200]))) == 1
        table.is_list |= alike and all(map(suits, table.labels[:200]))
    assign_roles(table, options, suits)
    if options.count is None and table.roles and not table.roles.keys() & _AGAINST:
        sizes = [x for x in numeric_columns(table) if _TRIALS.fullmatch(name_key(x))]
        if sizes and options.trials is None and table.kind(table.roles["column"]) == NUMBER:
            raise _about_trials(sizes).offering("trials", [False])
        candidates = count_columns(table, label := table.roles["column"])
        if candidates and len({label, *table.variables}) == len(table.body) == 2 and suits(label):
            table.roles["count"] = candidates[0]  # each face once, with its count
        elif suits(label):
            ask_about_counts(candidates)


def _counted(cells: dict[str, Cells], options: Options) -> Work[list[Runs]]:
    """Rows with a number of successes, and one of trials or else of failures."""
    hits = yield from to_counts(cells["column"], options.comma)
    others = yield from to_counts(cells.get("trials") or cells["failures"], options.comma)
    rows: list[Runs] = []
    for index, (k, n) in enumerate(zip(hits, others, strict=True)):
        if k is None or n is None:
            rows.append([])
        elif (misses := n - k if "trials" in cells else n) >= 0:
            rows.append([("H", k), ("T", misses)])
        else:
            cause = BayesError("There cannot be more successes than trials.")
            raise cells["column"].refuse(index, cause)
    return rows


def _as_runs(row: str | Runs) -> Runs:
    return [(face, 1) for face in row] if isinstance(row, str) else row


def _joined(rows: Sequence[Any]) -> Flips:
    """Each row is letters, or runs, or nothing."""
    filled = list(filter(None, rows))
    if filled and isinstance(filled[0], list):
        return in_order([run for row in filled for run in row])
    return Flips("".join(filled))


def _letters_of(table: Table, cells: Cells, success: object) -> tuple[dict[str, str], list[str]]:
    """Each different text as H and T, and the levels that are failures by the user's choice."""
    texts = list(dict.fromkeys(cells.texts))
    if not table.is_list or len(cells.texts) > 2:
        table.levels["success"] = levels_of(texts)
    if success is not None:
        return _by_success(table, texts, success)
    if (
        FACES.get(table.roles.get("column", "").casefold()) == "T"
        and table.kind(table.roles["column"]) != COIN
    ):
        raise _asking(table)  # under "tails", a 1 may be either
    letters = {}
    for text in texts:
        try:
            letters[text] = _letters(text, named=bool(table.header))
        except BayesError as cause:
            error = cause if len(cells.texts) == 1 else cells.refuse(cells.texts.index(text), cause)
            raise _asking(table) if _has_levels(table) else error from None
    kinds = {kind_of(text) for text in texts if letters[text]}
    if len(kinds - {WORD}) > 1 and kinds & {NUMBER, COIN}:
        raise BayesError(
            "Digits, letters or words of different kinds are mixed. Write flips as HTT or 100, and "
            "counts as “2 heads, 8 tails”."
        )
    return letters, []


def _has_levels(table: Table) -> bool:
    """Whether values that are not flips look like other outcomes, and not like a slip."""
    levels = table.levels.get("success", [])
    if len(levels) == 2 and not any(
        (kind_of(x) == COIN and len(x) > 1) or nearest_face(x) for x in levels
    ):
        return True
    return not table.is_list and 2 * sum(x.casefold() in _CELLS for x in levels) < len(levels)


def _asking(table: Table) -> Unread:
    levels = table.levels["success"]
    are_successes = are_counts(levels) and not table.is_list and not set(levels) <= set("012")
    if are_successes and (others := numeric_columns(table)):
        return _about_trials(others)
    question = Unread(
        "Which of these counts as heads, or a success: {names}?", names=listed(levels)
    )
    return question.offering("success", levels[:12])


def _about_trials(labels: list[str]) -> Unread:
    question = Unread("If these are numbers of successes, choose the column of trials or failures.")
    question.offering("trials", [x for x in labels if FACES.get(x.casefold()) != "T" or x in "nN"])
    return question.offering("failures", [x for x in labels if not _TRIALS.fullmatch(name_key(x))])


def _by_success(
    table: Table, texts: list[str], success: object
) -> tuple[dict[str, str], list[str]]:
    if (
        table.is_list
        and len(str(success)) == 1
        and all(len(set(x)) <= 2 for x in texts)
        and len({*"".join(texts)}) == 2
    ):
        is_hit = {symbol: bool(spellings([symbol], success)) for symbol in "".join(texts)}
        if any(is_hit.values()):  # runs such as WWLW
            return {x: "".join("TH"[is_hit[symbol]] for symbol in x) for x in texts}, []
    hits, missing = spellings(texts, success), missing_among(texts) | spellings(texts, None)
    failures = list({x.casefold(): x for x in texts if x not in hits | missing}.values())
    if not hits and failures[1:]:
        table.levels["success"] = failures
        raise _asking(table)
    if len(failures) == 1 and hits and table.header and not spellings(table.names, success):
        table.doubtful = False  # a third word, above two outcomes, is their name
    return {x: "H" if x in hits else "" if x in missing else "T" for x in texts}, failures


def _letters(cell: str, named: bool) -> str:
    """One cell as H and T: a word, a missing value, or a run of symbols."""
    text = cell.strip().casefold()
    if text.removesuffix(".") in _CELLS:
        return _CELLS[text.removesuffix(".")]
    if is_missing(text):
        return ""
    for symbol, letter in _SYMBOLS.items():
        text = text.replace(symbol, letter)
    digits = text[0] in "01"
    stray = re.search("[^01]" if digits else r"[^ht\s.-]", text)
    if stray and stray.start() and len(text) > 2 and not nearest_face(text):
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
