"""The columns and the rows of a table that are wanted."""

import re
from collections.abc import Callable, Iterable
from itertools import compress

from bayes_py.errors import BayesError, shorten
from bayes_py.limits import MAX_COUNT
from bayes_py.reading.digits import Cells, to_numbers
from bayes_py.reading.kinds import NUMBER, are_counts
from bayes_py.reading.options import ALL, Options, Unread
from bayes_py.reading.table import Table
from bayes_py.reading.text import level_key, missing_among, name_key
from bayes_py.work import Work

MOST_LEVELS = 200
_COUNT = re.compile(
    r"n|counts?|freq\.?|frequency|number|votes|lkm|(luku)?määrä|frekvenssi|ääniä|[度人件回個票]数"
)


def assign_roles(table: Table, options: Options, suits: Callable[[str], bool]) -> None:
    """`suits` says whether a column could hold the observations."""
    if table.is_list:
        for name in [*options.roles.values(), *(options.where or ())]:
            if str(name) not in (ALL, "1"):
                raise BayesError(
                    "There is no column “{name}”: the data is one list.", name=shorten(name)
                )
        return
    table.roles = {role: find_column(table, name) for role, name in options.roles.items()}
    if "column" not in table.roles:
        taken = [*table.roles.values(), *(find_column(table, x) for x in options.where or ())]
        free = [x for x in table.filled if x not in taken]
        choices = [label for label in free if suits(label)] or free or table.labels[-1:]
        if choices[1:]:
            question = Unread(
                "The data has several columns: {names}. Choose one.", names=listed(choices)
            )
            raise question.offering(
                "column", choices if table.header and not table.doubtful else [*choices, ALL]
            )
        table.roles["column"] = choices[0]


def find_column(table: Table, name: object) -> str:
    """The label for a name in any letter case, or for a number from 1."""
    by_number = {str(i): label for i, label in enumerate(table.labels, 1)}
    by_key = {name_key(label): label for label in reversed(table.labels)}
    if (
        label := str(name)
        if str(name) in table.labels
        else (by_number | by_key).get(name_key(name))
    ):
        return label
    raise Unread(
        "There is no column “{name}”. The columns are: {names}.",
        name=shorten(name),
        names=listed(table.labels),
    ).offering("column", table.labels)


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(shorten, list(names)[:12]))


def count_columns(table: Table, label: str) -> list[str]:
    """Those that may say how often each row happened, by their name or by the table's shape."""
    others = [x for x in table.variables if x != label and x not in table.roles.values()]
    numeric = [x for x in others if table.kind(x) == NUMBER and set(table.sample(x)) - {"0", "1"}]
    whole = [x for x in numeric if are_counts(table.sample(x))]
    return [
        x for x in numeric if is_count_name(x) or (x in whole and _each_case_once(table, label, x))
    ]


def is_count_name(label: str) -> bool:
    return bool(_COUNT.fullmatch(name_key(label)))


def _each_case_once(table: Table, label: str, count: str) -> bool:
    """Whether the other columns are categories, and no two rows have them all alike."""
    columns = [list(map(level_key, table.sample(x))) for x in {label, *table.variables} - {count}]
    rows = len(columns[0])
    are_categories = len(columns) == 1 or all(len(set(cells)) < rows for cells in columns)
    return rows > 1 and are_categories and len(set(zip(*columns, strict=True))) == rows


def ask_about_counts(candidates: list[str]) -> None:
    if candidates:
        raise Unread(
            "Does “{name}” say how many times each row happened? Choose.",
            name=shorten(candidates[0]),
        ).offering("count", [*candidates, False])


def select(table: Table, options: Options, in_words: bool = False) -> Work[dict[str, Cells]]:
    """The cells of each role."""
    roles = dict(table.roles) or {"column": ALL}
    taken = yield from take_rows(table, list(roles.values()), options, in_words)
    return dict(zip(roles, taken, strict=True))


def take_rows(
    table: Table, labels: list[str], options: Options, in_words: bool
) -> Work[list[Cells]]:
    """These columns, in the rows that pass the filters, with a code for missing made empty."""
    filters = [(find_column(table, name), level) for name, level in (options.where or {}).items()]
    if table.is_list:
        columns = [(yield from table.take_all(in_words))]
    else:
        columns = yield from table.take([*labels, *(label for label, _level in filters)])
    if filters and not table.is_list:
        tested = zip(columns[len(labels) :], filters, strict=True)
        tests = [_passing(table, cells, *wanted) for cells, wanted in tested]
        passed = list(map(all, zip(*tests, strict=True)))
        lines = list(compress(columns[0].lines, passed))
        columns = [Cells(list(compress(x.texts, passed)), lines) for x in columns[: len(labels)]]
    codes = (
        options.missing if isinstance(options.missing, list | tuple | set) else [options.missing]
    )
    for cells in columns if options.missing is not None else ():
        coded = {text for code in codes for text in spellings(cells.texts, code)}
        cells.texts[:] = ["" if text in coded else text for text in cells.texts]
    return columns


def _passing(table: Table, cells: Cells, label: str, level: object) -> list[bool]:
    table.roles["where"], table.levels["where"] = label, levels_of(cells.texts)
    loosely = spellings(cells.texts, level)
    key = level_key(str(level))  # which tells Aa from aa
    wanted = {
        text for text in loosely if level_key(text.strip().removesuffix(".")) == key
    } or loosely
    if not wanted or level is None:
        names = listed(table.levels["where"])
        raise Unread(
            "Choose one of the levels of “{name}”: {names}.", name=shorten(label), names=names
        ).offering("level", table.levels["where"])
    return list(map(wanted.__contains__, cells.texts))


def levels_of(texts: Iterable[str]) -> list[str]:
    """The first few different ones, each under its first spelling."""
    found: dict[str, str] = {}
    missing = missing_among(different := dict.fromkeys(texts))
    for text in different:
        if text not in missing and len(found) <= MOST_LEVELS:
            found.setdefault(level_key(text), text.strip(" \t\"'"))
    return list(found.values())


def spellings(texts: Iterable[str], level: object) -> set[str]:
    """Those that stand for this level, such as -99.0 for -99, or TRUE for True."""
    wanted = _plainly(str(level).replace("−", "-"))
    return {text for text in set(texts) if _plainly(text) == wanted}


def _plainly(text: str) -> str:
    plain = text.strip(" \t\"'").casefold().removesuffix(".")
    return plain.rstrip("0")[:-1] if plain.rstrip("0").endswith((".", ",")) else plain


def to_counts(cells: Cells, comma: str | None) -> Work[list[int | None]]:
    """A comma before three digits marks thousands, since a count has no decimals."""
    numbers = yield from to_numbers(cells, comma if comma == "decimal" else "thousands")
    for index, x in enumerate(numbers.values):
        if x is not None and (x % 1 or not 0 <= x <= MAX_COUNT):
            cause = BayesError(
                "A count must be a whole number, not {value}.", value=shorten(cells.texts[index])
            )
            raise cells.refuse(index, cause)
    return [None if x is None else int(x) for x in numbers.values]


def numeric_columns(table: Table) -> list[str]:
    """Those that have no role yet."""
    return [x for x in table.variables if x not in table.roles.values() and table.kind(x) == NUMBER]
