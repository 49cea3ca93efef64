"""Writes tables that a spreadsheet opens correctly and never runs."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain
from types import SimpleNamespace
from typing import IO, Any

BYTE_ORDER_MARK = "\ufeff"  # without it Excel reads UTF-8 as the local code page
FORMULA_START = re.compile(r"\s*[=+\-@\t\r]")
MOST_IN_A_CELL = 32_767
NOT_AS_XML = re.compile(
    r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"
)  # a workbook writes these as _x000D_


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Yields the header and then each row, drawing on `rows` only as far as it is read."""
    line = csv.writer(SimpleNamespace(write=str)).writerow  # gives what `write` gives, which is the line
    yield BYTE_ORDER_MARK + line(map(_cell, header))
    for row in rows:
        yield line(map(_cell, row))


def write_xlsx(file: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Texts stay exactly as they are. One too long for a cell goes on in the cells after the last column."""
    from openpyxl import Workbook  # few runs of the program need it
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def cell(value: Any) -> Any:
        made = WriteOnlyCell(sheet, value)
        if isinstance(value, str):
            made.data_type = "s"  # or one that begins with = would be a formula
        return made

    for row in chain([header], rows):
        values = [_pieces(value) if isinstance(value, str) else [value] for value in row]
        firsts = [pieces[0] for pieces in values]
        rest = [piece for pieces in values for piece in pieces[1:]]
        sheet.append(list(map(cell, firsts + rest)))
    book.save(file)


def _pieces(text: str) -> Sequence[object]:
    escaped = NOT_AS_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
    if len(escaped.encode("utf-16-le")) // 2 <= MOST_IN_A_CELL:
        return [escaped or None]
    return [*_pieces(text[: len(text) // 2]), *_pieces(text[len(text) // 2 :])]


def _cell(value: object) -> str:
    if value is None:
        return ""
    text = str(value)
    if isinstance(value, int | float | Decimal) or not FORMULA_START.match(text):
        return text
    return f"'{text}"
