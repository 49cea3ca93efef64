"""Items from text whose cells are set apart by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Iterator

from reviewloop.engine.errors import BadInput
from reviewloop.files.header import FIELDS, Record, column_name
from reviewloop.files.limits import MAX_FILE_BYTES
from reviewloop.files.row import Row
from reviewloop.files.table import read_table
from reviewloop.files.text import decode

# A tie goes to the earliest: commas also turn up in prose and numbers, tabs hardly ever.
SEPARATORS = "\t;,|"
SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[\t;,]*(?=[\r\n]|\Z)', re.IGNORECASE)
QUOTED_CELL = re.compile(r'(?<![^\t;,|\r\n])"(?:[^"]++|"")*+"')
JSON_START = re.compile(r'[\s\[]*+\{\s*"')
SAMPLE_LINES = 100


def read_csv(name: str, content: bytes) -> Iterator[Row]:
    text = decode(name, content)
    if JSON_START.match(text):
        raise BadInput(f"{name}, line 1: this is JSON, not a table; end the file's name in .json or .jsonl")
    if declared := SEPARATOR_LINE.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator(text, usual="\t" if name.lower().endswith(".tsv") else ",")
    return read_table(_records(name, text, separator))


def _separator(text: str, usual: str) -> str:
    """The separator that most lines hold outside quotes. A decimal comma loses, as the header lacks it."""
    unquoted = QUOTED_CELL.sub(lambda cell: re.sub(r"\W", " ", cell[0][:40]), text)
    lines = re.split(r"[\r\n]+", unquoted.lstrip("\r\n"), maxsplit=SAMPLE_LINES)[:SAMPLE_LINES]
    if column_name(lines[0]) in FIELDS and not any(mark in lines[0] for mark in SEPARATORS):
        return usual  # a single column, whose marks are all prose
    counts = {mark: sum(mark in line for line in lines) for mark in SEPARATORS}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else usual


def _records(name: str, text: str, separator: str) -> Iterator[Record]:
    # The limit is shared by the whole process, and its default is shorter than a long draft.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Record(name, "line", line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise BadInput(
            f"{name}, line {line}: a value in quotes is not closed, or text follows its closing quote; "
            'write a quote inside a value twice, as in "a 6"" candle"'
        ) from None
