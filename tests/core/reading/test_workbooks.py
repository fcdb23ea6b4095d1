"""The three kinds of workbook give the same table."""

import io

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

from optprec_core.reading import read_dataset, read_table


def write_xlsx(file, sheets, merges):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for top, bottom, left, right in merges:
        sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(file)


def write_xls(file, sheets, merges):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name, cell_overwrite_ok=True)
        for i, row in enumerate(rows):
            for j, value in enumerate(row):
                sheet.write(i, j, value)
    for top, bottom, left, right in merges:
        sheet.write_merge(top, bottom, left, right, rows[top][left])
    book.save(file)


def write_ods(file, sheets, merges):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        cells = {}
        for i, row in enumerate(rows):
            sheet.addElement(line := table.TableRow())
            for j, value in enumerate(row or [None]):
                cells[i, j] = ods_cell(value)
                line.addElement(cells[i, j])
    for top, bottom, left, right in merges:
        cells[top, left].setAttribute("numberrowsspanned", bottom - top + 1)
        cells[top, left].setAttribute("numbercolumnsspanned", right - left + 1)
    book.write(file)


def ods_cell(value):
    if value is None:
        return table.TableCell()
    if not isinstance(value, str):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string")
    cell.addElement(text.P(text=value))
    return cell


@pytest.fixture(params=[write_xlsx, write_xls, write_ods])
def workbook(request):
    def make(sheets, merges=()):
        """`merges` are in the last sheet: first and last row, first and last column, from 0."""
        request.param(file := io.BytesIO(), sheets, merges)
        return file.getvalue()

    return make


def test_sheets_titles_and_typed_numbers(workbook):
    rows = [["Trial"], [], ["a", "b", "ok"], [1.234, "1,5", "yes"], [], [2.345, "2,5", "no"]]
    content = workbook({"About": [["Collected in May"]], "Data": rows})
    assert read_table(content).sheets == ("About", "Data")
    data = read_dataset(content)
    assert data.X.tolist() == [[1.234, 1.5], [2.345, 2.5]]
    assert (data.y.tolist(), data.row_ids.tolist()) == ([True, False], [4, 6])


def test_a_merged_cell_holds_for_each_of_its_rows(workbook):
    labels = {0: "healthy", 20: "ill"}
    rows = [[], [None, "Clinic A"], [None, "group", "dose", "level"]]
    rows += [[None, labels.get(i), {0: 2.5, 9: 7.5}.get(i), i % 7 + 0.5] for i in range(30)]
    merges = [(1, 1, 1, 3), (3, 22, 1, 1), (23, 32, 1, 1), (3, 11, 2, 2), (12, 32, 2, 2)]
    data = read_dataset(workbook({"About": [["Notes"]], "Data": rows}, merges))
    assert data.feature_names == ("dose", "level")
    assert data.y.tolist() == [False] * 20 + [True] * 10
    assert data.X[:, 0].tolist() == [2.5] * 9 + [7.5] * 21


def test_an_empty_cell_that_is_not_merged_stays_a_gap(workbook):
    rows = [["x", "class"], [1.5, "a"], [2.5, None], [3.5, "b"], [4.5, None]]
    assert read_dataset(workbook({"Data": rows}, [(1, 2, 1, 1)])).row_ids.tolist() == [2, 3, 4]


def test_a_workbook_cut_short_is_refused(workbook):
    content = workbook({"Data": [["x", "class"], [1.5, "a"], [3.5, "b"]]})
    with pytest.raises(ValueError, match="damaged"):
        read_table(content[: len(content) // 4])


def test_open_document_cells_are_read_as_they_are_shown():
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Data")
    book.spreadsheet.addElement(sheet)
    for value, shown in (0.25, "25%"), (0.07, "7%"):
        sheet.addElement(line := table.TableRow())
        for cell, words in (
            (table.TableCell(valuetype="float", value=7), "0007"),
            (table.TableCell(valuetype="percentage", value=value), shown),
        ):
            cell.addElement(text.P(text=words))
            line.addElement(cell)
    book.write(file := io.BytesIO())
    ids, rates = read_table(file, header=False).columns
    assert (ids.written(), rates.numbers.tolist()) == (["0007"] * 2, [25, 7])
