import io
import zipfile
from datetime import date, datetime, time, timedelta

import pytest
from openpyxl import Workbook

from reviewloop.engine.errors import TooLarge
from reviewloop.engine.requests.item import Item
from reviewloop.runtime.files import from_xlsx
from tests.files.reading import items, refusal, rows

TABLE = [["Reference", "Total"], ["A", 120]]
EXPECTED = [Item({"total": "120"}, None, "A")]


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        for row in table:
            sheet.append(row)
    return book


def saved(book, old=b"", new=b""):
    """The workbook's bytes, with its first sheet's XML changed to what another program would write."""
    original, changed = io.BytesIO(), io.BytesIO()
    book.save(original)
    with zipfile.ZipFile(original) as source, zipfile.ZipFile(changed, "w") as target:
        for name in source.namelist():
            part = source.read(name)
            if name.endswith("sheet1.xml"):
                assert old in part
                part = part.replace(old, new)
            target.writestr(name, part)
    return changed.getvalue()


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (120.0, "#,##0.00", "120"),
        (0.1 + 0.7, None, "0.8"),
        (1e-7, None, "0.0000001"),
        (1e21, None, "1000000000000000000000"),
        (0.15, "0%", "0.15"),
        (123, "00000", "00123"),
        (1234567, "00000", "1234567"),
        (1234567, r"00000\-0000", "00123-4567"),
        (42, '"INV-"0000', "INV-0042"),
        ("00123", None, "00123"),
        ("Zoë_x000D_\nAdler", None, "Zoë\r\nAdler"),
        (True, None, "TRUE"),
        (date(2027, 3, 14), None, "2027-03-14"),
        (datetime(2027, 3, 14, 9, 30), None, "2027-03-14T09:30"),
        (time(9, 30, 15), None, "09:30:15"),
        (timedelta(hours=26, minutes=5), None, "26:05"),
    ],
)
def test_cells_become_text(value, number_format, text):
    book = workbook(Orders=[["a"], [value]])
    if number_format:
        book.active["A2"].number_format = number_format
    assert items("a.xlsx", saved(book)) == [Item({"a": text})]


def test_a_title_and_empty_rows_and_columns():
    table = [["Orders"], [], [None, "Reference", "Total"], [], [None, "A", 120, " "]]
    [row] = rows("a.xlsx", saved(workbook(Orders=table)))
    assert (row.place, [row.item]) == ("a.xlsx, row 5", EXPECTED)


@pytest.mark.parametrize(
    ("stored", "text"), [(b'r="B2"><f>3*40</f><v>120</v>', "120"), (b'r="B2" t="str"><f>""</f><v></v>', "")]
)
def test_a_formula_gives_its_stored_value(stored, text):
    content = saved(workbook(Orders=TABLE), b'r="B2" t="n"><v>120</v>', stored)
    assert items("a.xlsx", content)[0].input == {"total": text}


@pytest.mark.parametrize(("value", "cause"), [("=3*40", "is a formula"), ("#N/A", "holds the error #N/A")])
def test_a_cell_without_a_value_is_named(value, cause):
    content = saved(workbook(Orders=[["a", "b"], [1, value]]))
    assert refusal("a.xlsx", content).startswith(f"a.xlsx, row 2: cell B2 {cause}")


def test_the_sheet_to_read_must_be_plain():
    other = [["a", "b"], [1, 2]]
    assert items("a.xlsx", saved(workbook(Empty=[], Notes=[["Read"], ["me"]], Orders=TABLE))) == EXPECTED
    assert items("a.xlsx", saved(workbook(Prices=other, Items=TABLE))) == EXPECTED
    assert '("March", "April")' in refusal("a.xlsx", saved(workbook(March=TABLE, April=other)))
    assert "empty" in refusal("a.xlsx", saved(workbook(Empty=[])))


@pytest.mark.parametrize("size", [b"A1:XFD1048576", b"A1:A1"])
def test_the_declared_size_is_ignored(size):
    assert items("a.xlsx", saved(workbook(Orders=TABLE), b"A1:B2", size)) == EXPECTED


@pytest.mark.parametrize("cell", ["A100002", "XFD2"])
def test_a_value_past_the_limits(cell):
    book = workbook(Orders=TABLE)
    book.active[cell] = "x"
    assert f"cell {cell} is past the limit" in refusal("a.xlsx", saved(book), TooLarge)


def test_an_impossible_row_number_is_not_counted_up_to():
    content = saved(workbook(Orders=TABLE), b'<row r="2"', b'<row r="4000000000"')
    assert "too many cells" in refusal("a.xlsx", content, TooLarge)


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(from_xlsx, "MAX_UNPACKED_BYTES", 1000)
    assert "unpacked" in refusal("a.xlsx", saved(workbook(Orders=TABLE)), TooLarge)


def test_a_damaged_workbook():
    book = workbook(Orders=TABLE)
    for content in [b"a,b\n1,2", saved(book)[:-30], saved(book, b"</sheetData>", b"")]:
        assert "damaged" in refusal("a.xlsx", content)
