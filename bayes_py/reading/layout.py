"""Finding the wanted cells in text that may be a list or a table."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice

from bayes_py.errors import BayesError, shorten
from bayes_py.limits import MAX_VALUES
from bayes_py.reading.rows import REMARK, Kind, find_delimiter, find_header, split_rows
from bayes_py.reading.text import ALL, SPACED_GROUP, Ambiguous, clean, name_key, too_many
from bayes_py.work import Work

CHUNK = 10_000
_SAMPLE = 60
_PADDING = ' \t,;"'
_WRAPPER = re.compile(r"\s*(?:[^\W\d][\w.]{0,40} *(?:=|<-|:)\s*)?(?:[a-z.]{0,12}\()?[(\[{]?", re.I)
_R_INDEX = re.compile(r"^ *\[\d+\] ", re.M)
_SPACED = re.compile(r"^ *[+-]?\d{1,3}(?: \d{3})+([.,]\d+)? *$", re.M)
_MIXED = re.compile(r"(?<![\d./,])[1-9]\d* ([1-9]\d?)/(\d\d?)(?![\d./])")
_NUMBERED = re.compile(r"\s*1\. \S+ 2\. \S+(?: 3\. |\s*$)")
TOTAL = re.compile(
    r"\W{0,3}(?:(?:grand |sub|kaikki )?(?:totals?|yhteensä)|sum|mean|average|median|sd|stdev|summa|"
    r"keskiarvo|keskihajonta|[合総小]計|平均値?|標準偏差)\b",
    re.I,
)


@dataclass
class Cells:
    """The cells to read, and where they stood."""

    texts: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # of each cell, in a table
    column: str | None = None
    columns: Sequence[str] = ()
    skipped: Sequence[str] = ()

    def refuse(self, index: int, cause: BayesError) -> BayesError:
        if self.lines:
            return BayesError("Line {place}: {cause}", place=self.lines[index], cause=cause)
        return BayesError("Value {place}: {cause}", place=index + 1, cause=cause)


def find_cells(text: str, kind: Kind, column: str | None, comma: str | None) -> Work[Cells]:
    """Judge the layout from the first rows, then take one column or every cell."""
    whole = clean(text)
    if numbered := _NUMBERED.match(whole):
        raise BayesError(
            "“{text}” looks like a numbered list. Leave the numbering out.",
            text=shorten(numbered[0].strip()),
        )
    text = unwrap(_R_INDEX.sub("", whole) if whole.lstrip().startswith("[1] ") else whole)
    if (
        len(text) < len(whole.strip())
        and whole.rstrip()[-1] in ")]"
        and not re.search(r"[\s;]", text)
    ):
        comma = comma or "separator"  # [1,2] is code, whose commas are never decimal
    if text.count("\n") > MAX_VALUES + _SAMPLE:
        raise too_many()
    yield 0.0
    lines = text.rstrip("\n ").split("\n")
    filled = (i for i, line in enumerate(lines) if line.strip(_PADDING) and not REMARK.match(line))
    places = list(islice(filled, _SAMPLE))
    totals: list[str] = []
    while len(places) > 1 and len(lines) > places[1] and len(totals) < 8:
        if TOTAL.match(lines[-1]):
            totals.insert(0, lines[-1])
        elif lines[-1].strip(_PADDING):
            break
        lines.pop()
    places = [i for i in places if i < len(lines)]
    if not places:
        return Cells()
    sample = [lines[i][:20_000] for i in places]
    delimiter = find_delimiter(sample, kind, comma)
    rows = [[cell.strip() for cell in row] for row in split_rows(sample, delimiter)]
    names, header, first = find_header(rows, places, kind, column, delimiter)
    if len(names) == 1 and re.search(r"[=:] ?[-+]?\d", names[0]):
        raise BayesError(
            "“{text}” could be a title or a value. Remove it, or its words.", text=shorten(names[0])
        )
    titles = [line for i, line in enumerate(sample[:first]) if i != header]
    cells = Cells(skipped=[line.strip(_PADDING) for line in titles + totals])

    body, start = rows[first:], places[first]
    widths = {len(row) for row in body}
    run_on = delimiter == "," and all(line.rstrip().endswith(",") for line in sample[first:-1])
    rectangular = len(widths) == 1 and not run_on
    if len(names) > 1 or widths == {1} or (len(body) > 1 and (rectangular or delimiter == "\t")):
        names = names or [""] * max(widths)
        index = choose_column(cells, names, body, kind, column)
        # Under no header, one value to a line is only a list that may have more further on.
        if index is not None and names != [""]:
            yield from take_column(cells, lines, start, delimiter, index, len(names))
            return cells
    elif column is not None and name_key(column) not in map(name_key, [*names, ALL, "1"]):
        raise BayesError("There is no column “{name}”: the data is one list.", name=shorten(column))
    yield from _take_all(cells, lines[start:], delimiter)
    return cells


def unwrap(text: str) -> str:
    """The inside of `x = [1, 2]`, `c(1, 2)`, `Data: 1, 2` and their like."""
    opening = (_WRAPPER.match(text) or [""])[0]
    if not opening.strip() or opening.startswith("sep="):
        return text
    inner = text[len(opening) :].rstrip().removesuffix(";")
    if brackets := sum(map(opening.count, "([{")):
        inner = re.sub(r",\s*dtype=\w+\)$", ")", inner) if "dtype=" in inner[-30:] else inner
        inner = re.sub(r"(?<=\d)L\b", "", inner) if opening.endswith("c(") else inner  # R's 1L
        return text if inner[-brackets:].strip(")]}") else inner[:-brackets]
    # "Samples: 12" above a column is a note, and "red: 3, blue: 5" has more than one name.
    first = inner.partition("\n")[0]
    is_list = first == inner or re.search(r"\d[ ,;]+[-+]?\d", first)
    return inner if is_list and not re.search("[:=]", inner) else text


def choose_column(
    cells: Cells, names: list[str], body: list[list[str]], kind: Kind, column: str | None
) -> int | None:
    """The index of the column to read, or None for all of them."""
    uses = Counter(names)
    labels = [name if name and uses[name] == 1 else str(i + 1) for i, name in enumerate(names)]
    columns = [[row[i] for row in body if i < len(row)] for i in range(len(names))]
    usable = [label for label, texts in zip(labels, columns, strict=True) if kind.fills(texts)]
    if len(usable) > 1:
        cells.columns = usable if any(names) else [*usable, ALL]
    if column == ALL:
        cells.column = ALL
        return None
    listed = ", ".join(map(shorten, (usable or labels)[:12]))
    if column is None:
        if len(usable) > 1:
            raise Ambiguous(
                "The data has several columns: {names}. Choose one.", names=listed
            ).offering("column", cells.columns)
        index = labels.index(usable[0]) if usable else len(labels) - 1
    elif column in labels:
        index = labels.index(column)
    else:
        keys = [*map(name_key, labels), *(str(i + 1) for i in range(len(labels)))]
        if name_key(column) not in keys:
            raise Ambiguous(
                "There is no column “{name}”. The columns are: {names}.",
                name=shorten(column),
                names=listed,
            ).offering("column", cells.columns or usable)
        index = keys.index(name_key(column)) % len(labels)
    cells.column = labels[index] if len(names) > 1 or names[0] else None
    return index


def take_column(
    cells: Cells, lines: list[str], start: int, delimiter: str, index: int, width: int
) -> Work[None]:
    # Spaces cannot show which cell is empty, so there a short row is an error too.
    least = width if delimiter == " " else 1
    for at in range(start, len(lines), CHUNK):
        for number, row in enumerate(split_rows(lines[at : at + CHUNK], delimiter), at + 1):
            if len(row) != width or not row[index]:
                blank = not "".join(row).strip() and lines[number - 1] != '""'  # a lone empty cell
                if blank or REMARK.match(lines[number - 1]):
                    continue
                if len(row) < least or "".join(row[width:]).strip():
                    raise BayesError(
                        "Line {place} has {count} cells, but the table has {width} columns.",
                        place=number,
                        count=len(row),
                        width=width,
                    )
                row += [""] * width
            elif row[0][:1] in "#-=_*`" and REMARK.match(lines[number - 1]):
                continue
            cells.texts.append(row[index])
            cells.lines.append(number)
        yield 0.7 * at / len(lines)


def _take_all(cells: Cells, lines: list[str], delimiter: str) -> Work[None]:
    for at in range(0, len(lines), CHUNK):
        text = "\n".join(line for line in lines[at : at + CHUNK] if not REMARK.match(line))
        if delimiter == " " and len(lines) > 1 and (spaced := _SPACED.search(text)):
            if spaced[1] or text.count(" ") <= text.count("\n"):  # unlike a list that is wrapped
                raise BayesError(
                    "“{text}” could be one number or several. Remove its spaces, or use new lines.",
                    text=shorten(spaced[0].strip()),
                )
        for mixed in _MIXED.finditer(text) if "/" in text else ():
            if int(mixed[1]) < int(mixed[2]):
                raise BayesError(
                    "“{text}” could be one number or two. Use decimals, or put “;” between them.",
                    text=mixed[0],
                )
        # A list may mix its separators; only commas need the delimiter's verdict.
        if delimiter == "," and '"' in text:
            text = " ".join(cell for row in split_rows(text.split("\n"), ",") for cell in row)
        elif delimiter == ",":
            text = text.replace(",", " ")
        elif delimiter != " ":
            text = SPACED_GROUP.sub("", text)
        for mark in (", ", ",\n", " and ", ";", "|", '"', "'"):
            text = text.replace(mark, " ")
        cells.texts += text.removesuffix(",").split(maxsplit=MAX_VALUES)
        if len(cells.texts) > MAX_VALUES:
            raise too_many()
        yield 0.7 * at / len(lines)
