"""An .xlsx file as tab-separated text. Like files.py, it is fetched when it is first needed."""

import csv
import io
import zipfile

import openpyxl

from bayes_py import BayesError
from bayes_py.limits import MAX_TEXT, MAX_VALUES
from bayes_py.reading.text import too_many
from bayes_py.work import Work

_MOST_UNPACKED = 400_000_000


def read_workbook(content: bytes) -> Work[tuple[str, str]]:
    """The name and text of the first visible sheet with data, or else with most text."""
    try:
        if (
            sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).filelist)
            > _MOST_UNPACKED
        ):
            raise too_many()
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        found = []
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
            expected, signs, seen = sheet.max_row or MAX_VALUES, 0, set()
            sheet.reset_dimensions()  # some programs record the wrong size
            for count, row in enumerate(sheet.iter_rows(values_only=True)):
                writer.writerow(row)
                if signs < 2 and any(cell is not None for cell in row):  # unlike a page of notes
                    signs += any(isinstance(cell, (int, float)) for cell in row) + 2 * (row in seen)
                    seen.add(row)
                if not count % 100:
                    if text.tell() > MAX_TEXT:
                        raise too_many()
                    yield count / expected
            found.append((sheet.title, text.getvalue()))
            if signs > 1:
                return found[-1]
        return max(found, key=lambda pair: len(pair[1].split()))
    except BayesError:
        raise
    except Exception:  # a damaged workbook can fail in any of its libraries
        raise BayesError("This workbook cannot be read. Save it again as .xlsx or CSV.") from None
