"""survey.xlsx was saved by LibreOffice Calc. Its row 4 is hidden, and its row 7 has =SUM()."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from bayes_py import BayesError
from bayes_py.work import finish
from bayes_site.state.workbooks import read_workbook

SURVEY = Path(__file__).with_name("survey.xlsx")


def saved(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_a_workbook_as_it_is_shown():
    sheets = finish(read_workbook(SURVEY.read_bytes()))
    assert list(sheets) == ["Cover", "Data"]
    data = sheets["Data"]
    assert data.text.split("\n")[:2] == ["mass\tshare\tdouble", "3.1\t41%\t6.2"]
    assert (data.hidden, data.sums, data.has_unsaved) == ([4], [7], False)


def test_a_formula_with_no_saved_value_is_not_an_empty_cell():
    [sheet] = finish(read_workbook(saved(["x"], [1], ["=A2*2"]))).values()
    assert (sheet.text, sheet.remarks) == ("x\n1\n#UNSAVED\n", ["unsaved"])


def test_too_many_cells_are_refused_before_any_is_read(monkeypatch):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b"<c><v>1</v></c>" * 4_000_000)
    monkeypatch.delattr(openpyxl, "load_workbook")
    with pytest.raises(BayesError, match="3,000,000 cells"):
        finish(read_workbook(content.getvalue()))
