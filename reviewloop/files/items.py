"""Reads an items file of any format: all of it, or none."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import PurePath

from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.files.from_csv import read_csv
from reviewloop.files.from_json import read_json
from reviewloop.files.from_xlsx import read_xlsx
from reviewloop.files.limits import MAX_FILE_BYTES, MAX_ROWS, MEGABYTE
from reviewloop.files.row import Row

__all__ = ["MAX_FILE_BYTES", "Row", "read_items"]

READERS: dict[str, Callable[[str, bytes], Iterator[Row]]] = {
    "": read_json,  # a pipe, such as /dev/stdin
    ".json": read_json,
    ".jsonl": read_json,
    ".ndjson": read_json,
    ".csv": read_csv,
    ".tsv": read_csv,
    ".txt": read_csv,
    ".xlsx": read_xlsx,
}


def read_items(name: str, content: bytes) -> list[Row]:
    """The file's items, in order. Any fault raises `BadInput` with the place and the cause."""
    extension = PurePath(name).suffix.lower()
    if extension not in READERS:
        raise BadInput(
            f"{name}: {extension} files cannot be read; save it as an Excel Workbook (.xlsx), "
            "CSV UTF-8 (.csv), JSON (.json) or JSON Lines (.jsonl)"
        )
    if len(content) > MAX_FILE_BYTES:
        raise TooLarge(f"{name}: the file is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB; split it")
    rows = list(islice(READERS[extension](name, content), MAX_ROWS + 1)) if content else []
    if not rows:
        raise BadInput(f"{name}: the file is empty; it holds no items")
    if len(rows) > MAX_ROWS:
        raise TooLarge(f"{rows[-1].place}: the file is over the limit of {MAX_ROWS:,} items; split it")
    return rows
