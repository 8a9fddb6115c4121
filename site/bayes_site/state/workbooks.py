"""An .xlsx file as Excel shows it. Like files.py, it is fetched when it is first needed."""

import csv
import io
import re
import zipfile
from typing import Any

import openpyxl
from openpyxl.utils import coordinate_to_tuple

from bayes_py import BayesError
from bayes_py.limits import MAX_TEXT
from bayes_py.reading.text import too_long
from bayes_py.work import Work
from bayes_site.state.sheets import Sheet

MOST_CELLS = 3_000_000
_MOST_UNPACKED = 400_000_000
_UNSAVED = "#UNSAVED"

# When openpyxl streams a sheet, it tells of neither hidden rows nor formulas beside their values.
_HIDDEN = re.compile(rb'<row (?=[^>]*\bhidden="(?:1|true)")[^>]*?\br="(\d+)"')
_SUM = re.compile(
    rb'<c r="([A-Z]+)(\d+)"[^>]*><f[^>]*>(?:ROUND\(|_xlfn\.)?'
    rb"(?:SUM|AVERAGE|MEDIAN|MIN|MAX|COUNT|STDEV|VAR|SUBTOTAL)[A-Z.]*\((?:\d+,)?"
    rb"\$?\1\$?\d+:\$?\1\$?\d+\)"
)
_NO_VALUE = re.compile(
    rb'<c r="(\w+)"(?![^>]* t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def read_workbook(content: bytes) -> Work[dict[str, Sheet]]:
    """The visible sheets that hold anything, by name."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        _refuse_if_huge(archive)
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        sheets = {}
        for page in book.worksheets:
            if page.sheet_state == "visible":
                sheets[page.title] = yield from _sheet(page, archive.read(page._worksheet_path))
        return {name: sheet for name, sheet in sheets.items() if sheet.text.strip()}
    except BayesError:
        raise
    except Exception:  # a damaged workbook can fail in any of its libraries
        raise BayesError("This workbook cannot be read. Save it again as .xlsx or CSV.") from None


def _refuse_if_huge(archive: zipfile.ZipFile) -> None:
    """Counting the cells takes a moment, where reading them would take minutes."""
    refusal = BayesError("The workbook is over the limit of {limit:,} cells.", limit=MOST_CELLS)
    if sum(part.file_size for part in archive.filelist) > _MOST_UNPACKED:
        raise refusal
    cells = 0
    for name in (name for name in archive.namelist() if "/worksheets/" in name):
        with archive.open(name) as part:
            while block := part.read(1 << 22):
                cells += block.count(b"<c ") + block.count(b"<c>")
                if cells > MOST_CELLS:
                    raise refusal


def _sheet(page: Any, source: bytes) -> Work[Sheet]:
    unsaved: dict[int, list[int]] = {}
    for place in _NO_VALUE.findall(source) if b"<f" in source else ():
        row, column = coordinate_to_tuple(place.decode())
        unsaved.setdefault(row, []).append(column)
    writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
    expected = source.count(b"<row") + 1
    page.reset_dimensions()  # some programs record the wrong size
    for number, row in enumerate(page.iter_rows(), 1):
        cells = list(map(_as_shown, row))
        for column in unsaved.get(number, ()):
            cells[column - 1] = _UNSAVED
        writer.writerow(cells if any(cells) else [])
        if not number % 100:
            if text.tell() > MAX_TEXT:
                raise too_long()
            yield min(number / expected, 1)
    hidden = list(map(int, _HIDDEN.findall(source)))
    sums = sorted({int(row) for _column, row in _SUM.findall(source)}) if b"<f" in source else []
    return Sheet(text.getvalue(), hidden, sums, bool(unsaved))


def _as_shown(cell: Any) -> str:
    """With all its digits, whatever its format rounds away."""
    if type(cell.value) in (int, float):
        if "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format):
            return f"{cell.value * 100:.15g}%"
        return f"{cell.value:.15g}"
    return "" if cell.value is None else " ".join(str(cell.value).removesuffix(" 00:00:00").split())
