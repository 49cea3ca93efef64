"""Rows from text whose cells are set apart by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Iterator

from reviewloop.engine.errors import BadInput
from reviewloop.runtime.files.header import FIELDS, Record
from reviewloop.runtime.files.limits import MAX_FILE_BYTES
from reviewloop.runtime.files.text import decode

# A tie goes to the earliest: commas also turn up in prose and numbers, tabs hardly ever.
SEPARATORS = "\t;,|"
SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[\t;,]*(?=[\r\n]|\Z)', re.IGNORECASE)
QUOTED_CELL = re.compile(r'(?<![^\t;,|\r\n]) ?"(?>[^"]++|"")*+"?')
JSON_START = re.compile(r'[\s\[]*+\{\s*"')
SAMPLE_LINES = 100
SAMPLE_CHARACTERS = 500_000


def read_csv(name: str, content: bytes) -> Iterator[Record]:
    text = decode(name, content)
    if JSON_START.match(text):
        raise BadInput(f"{name}, line 1: this is JSON, not a table; end the file's name in .json or .jsonl")
    if declared := SEPARATOR_LINE.match(text):
        text = text[declared.end() :]
    lines = _sample(text)
    separator = declared[1] if declared else _separator(name, lines)
    return _records(name, text, separator, _is_spaced(lines, separator))


def _sample(text: str) -> list[str]:
    """The first lines, with the marks inside quoted cells blotted out."""
    plain = QUOTED_CELL.sub(lambda cell: re.sub(r"[^\w ]", "_", cell[0][:40]), text[:SAMPLE_CHARACTERS])
    return re.split(r"[\r\n]+", plain.lstrip("\r\n"), maxsplit=SAMPLE_LINES)[:SAMPLE_LINES]


def _separator(name: str, lines: list[str]) -> str:
    """The mark that most lines hold. A decimal comma loses, because the header lacks it."""
    counts = {mark: sum(mark in line for line in lines) for mark in SEPARATORS}
    if lines[0].strip(" _").lower() in FIELDS or not any(counts.values()):  # a single column
        return "\t" if name.lower().endswith(".tsv") else ","
    return max(counts, key=counts.__getitem__)


def _is_spaced(lines: list[str], separator: str) -> bool:
    """Whether the file is typed as `name, total`, so that those spaces are no part of the values."""
    header = next((line for line in lines if separator in line), "")
    return 0 < header.count(f"{separator} ") == header.count(separator)


def _records(name: str, text: str, separator: str, spaced: bool) -> Iterator[Record]:
    # The limit is shared by the whole process, and its default is shorter than a long draft.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=spaced, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Record(name, "line", line, cells, separator)
            line = reader.line_num + 1
    except csv.Error:
        raise BadInput(
            f"{name}, line {line}: a value in quotes is not closed, or text follows its closing quote; "
            'write a quote inside a value twice, as in "a 6"" candle"'
        ) from None
