"""Rows from an Excel workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.runtime.files.cell_text import cell_text
from reviewloop.runtime.files.header import Record, names_a_field
from reviewloop.runtime.files.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, MEGABYTE
from reviewloop.runtime.files.row import quoted

EXCEL_LAST_ROW = 1_048_576


def read_xlsx(name: str, content: bytes) -> Iterator[Record]:
    try:
        _require_small(name, content)
        texts = _texts(name, content)
    except BadInput:
        raise
    except Exception as error:  # a damaged workbook fails in zipfile, zlib, XML or openpyxl, in any way
        raise BadInput(
            f"{name}: this is not an xlsx workbook, or it is damaged or has a password; "
            "open it and save it as an Excel Workbook (.xlsx) without one"
        ) from error
    width = max((column for cells in texts.values() for column in cells), default=0)
    if width * len(texts) > MAX_CELLS:
        raise TooLarge(f"{name}: the table is over the limit of {MAX_CELLS:,} cells; split it")
    return (
        Record(name, "row", number, [cells.get(column, "") for column in range(1, width + 1)])
        for number, cells in sorted(texts.items())
        if any(map(str.strip, cells.values()))
    )


def _require_small(name: str, content: bytes) -> None:
    # zipfile never unpacks more than the size that an entry declares.
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // MEGABYTE
            raise TooLarge(f"{name}: unpacked, the workbook is over the limit of {limit} MB; split it")


def _require_few_rows(name: str, sheet: Any) -> None:
    """From the sheet's bytes, since parsing up to the row that is one too many takes most of a minute."""
    with sheet._get_source() as source:
        rows = source.read().split(b"<row ")[1:]
    if sum(b"<v>" in row or b"<is>" in row for row in rows) > MAX_ROWS + 1:
        raise TooLarge(f"{name}: the sheet is past the limit of {MAX_ROWS:,} rows; split it")


def _texts(name: str, content: bytes) -> dict[int, dict[int, str]]:
    """The text of each cell that holds something, by row and column."""
    texts: dict[int, dict[int, str]] = {}
    formulas = set()
    with closing(_open(content, data_only=False)) as workbook:
        sheet = _items_sheet(name, workbook)
        if not sheet:
            return texts
        _require_few_rows(name, sheet)
        for cell in _cells(name, sheet):
            if cell.data_type == "f":
                formulas.add((cell.row, cell.column))
            elif cell.value is not None:
                texts.setdefault(cell.row, {})[cell.column] = _text(name, cell)
    if formulas:  # openpyxl gives either formulas or their stored results, so they take a second pass
        with closing(_open(content, data_only=True)) as workbook:
            for cell in _cells(name, workbook[sheet.title]):
                if (cell.row, cell.column) in formulas:
                    texts.setdefault(cell.row, {})[cell.column] = _text(name, cell)
    return texts


def _open(content: bytes, *, data_only: bool) -> Any:
    import openpyxl  # slow to import, and most commands never need it

    # It warns of styles and extensions that it would lose on saving, which never happens here.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    return openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only, keep_links=False)


def _items_sheet(name: str, workbook: Any) -> Any:
    """The sheet named Items, or else the only one with a table. None if all are empty."""
    visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    named = [sheet for sheet in visible if sheet.title.strip().lower() == "items"]
    used = [sheet for sheet in named or visible if any(c.value is not None for c in _cells(name, sheet))]
    tables = [sheet for sheet in used if _holds_table(name, sheet)] or used
    if len(tables) > 1:
        titles = ", ".join(quoted(sheet.title) for sheet in tables)
        raise BadInput(f'{name}: several sheets hold data ({titles}); rename the one to read to "Items"')
    return tables[0] if tables else None


def _holds_table(name: str, sheet: Any) -> bool:
    """False for a sheet of notes, which has one cell to a row."""
    last_row = None
    for cell in _cells(name, sheet):
        if cell.value is not None:
            if cell.row == last_row or names_a_field([str(cell.value)]):
                return True
            last_row = cell.row
    return False


def _cells(name: str, sheet: Any) -> Iterator[Any]:
    """The cells that the file stores, which include empty ones that have a format."""
    from openpyxl.cell.read_only import EMPTY_CELL

    sheet.reset_dimensions()  # the declared size may be far too large, or too small and hide rows
    spanned = 0
    for number, row in enumerate(sheet.iter_rows(), start=1):
        spanned += len(row)
        if spanned > MAX_CELLS or number > EXCEL_LAST_ROW:
            raise TooLarge(
                f"{name}, row {number}: the sheet spans too many cells, counting empty ones with a format; "
                "copy the table to a new workbook"
            )
        for cell in row:
            if cell is EMPTY_CELL:
                continue
            if cell.value is not None and (number > MAX_ROWS + 1 or cell.column > MAX_COLUMNS):
                raise TooLarge(
                    f"{name}, row {number}: cell {cell.coordinate} is past the limit of "
                    f"{MAX_ROWS:,} rows and {MAX_COLUMNS} columns"
                )
            yield cell


def _text(name: str, cell: Any) -> str:
    if cell.value is None and cell.data_type != "str":  # "str" marks a formula whose result is empty text
        cause = "is a formula with no stored value; open the workbook in a spreadsheet program and save it"
    elif cell.data_type == "e":
        cause = f"holds the error {cell.value}; mend or clear it"
    else:
        return cell_text(cell.value, cell.number_format)
    raise BadInput(f"{name}, row {cell.row}: cell {cell.coordinate} {cause}")
