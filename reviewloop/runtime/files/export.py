"""Writes CSV that a spreadsheet opens correctly and never runs."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from types import SimpleNamespace

BYTE_ORDER_MARK = "\ufeff"  # without it Excel reads UTF-8 as the local code page
FORMULA_START = re.compile(r"\s*[=+\-@\t\r]")


def csv_lines(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Yields the header and then each row, drawing on `rows` only as far as it is read."""
    line = csv.writer(SimpleNamespace(write=str)).writerow  # gives what `write` gives, which is the line
    yield BYTE_ORDER_MARK + line(map(_cell, header))
    for row in rows:
        yield line(map(_cell, row))


def _cell(value: object) -> str:
    if value is None:
        return ""
    text = str(value)
    if isinstance(value, int | float | Decimal) or not FORMULA_START.match(text):
        return text
    return f"'{text}"
