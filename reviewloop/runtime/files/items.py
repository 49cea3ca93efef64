"""Reads an items file of any format: all of it, or none."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import PurePath

from reviewloop.engine.errors import BadInput, CheckError, TooLarge
from reviewloop.engine.reading.locales import get_locale
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.runtime.files.from_csv import read_csv
from reviewloop.runtime.files.from_json import read_json
from reviewloop.runtime.files.from_xlsx import read_xlsx
from reviewloop.runtime.files.limits import MAX_FILE_BYTES, MAX_ROWS, MEGABYTE
from reviewloop.runtime.files.row import Row
from reviewloop.runtime.files.table import read_table
from reviewloop.runtime.side_processes import aside_if_large

__all__ = ["MAX_FILE_BYTES", "Row", "read_items"]

JSON_ENDINGS = ("", ".json", ".jsonl", ".ndjson")  # a pipe, such as /dev/stdin, has none
TABLES = {".csv": read_csv, ".tsv": read_csv, ".txt": read_csv, ".xlsx": read_xlsx}


def read_items(
    name: str, content: bytes, extra: Sequence[str] = (), *, rubric: Rubric | None = None
) -> list[Row]:
    """The file's items, in order. Any fault raises `BadInput` with the place and the cause.

    `extra` names keys or columns that belong to the row, and not to its input. `rubric` is the one that
    will read the dates.
    """
    try:
        return aside_if_large(len(content), partial(_read_items, name, content, extra, rubric))
    except CheckError as error:
        raise BadInput(f"{name}: {error}") from None


def _read_items(name: str, content: bytes, extra: Sequence[str], rubric: Rubric | None) -> list[Row]:
    extension = PurePath(name).suffix.lower()
    if extension not in (*JSON_ENDINGS, *TABLES):
        raise BadInput(
            f"{name}: {extension} files cannot be read; save it as an Excel Workbook (.xlsx), "
            "CSV UTF-8 (.csv), JSON (.json) or JSON Lines (.jsonl)"
        )
    if len(content) > MAX_FILE_BYTES:
        raise TooLarge(f"{name}: the file is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB; split it")
    if not content:
        raise BadInput(f"{name}: the file is empty; it holds no items")
    if extension in TABLES:
        locale = get_locale(rubric.locale) if rubric and not rubric.locale_from else None
        read = parted(read_table(TABLES[extension](name, content), locale), extra)
    else:
        read = read_json(name, content, extra)
    rows = list(islice(read, MAX_ROWS + 1))
    if not rows:
        raise BadInput(f"{name}: the file is empty; it holds no items")
    if len(rows) > MAX_ROWS:
        raise TooLarge(f"{rows[-1].place}: the file is over the limit of {MAX_ROWS:,} items; split it")
    return rows


def parted(rows: Iterable[Row], extra: Sequence[str]) -> Iterator[Row]:
    """Moves those columns out of the input."""
    for row in rows:
        row.extra.update({key: row.item.input.pop(key) for key in extra if key in row.item.input})
        yield row
