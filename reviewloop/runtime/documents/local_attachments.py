"""An items file on this machine, with the documents that it names beside it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from os.path import isfile
from pathlib import Path
from typing import Any

from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.attachments import Attachment
from reviewloop.engine.requests.item import require_few_files
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.runtime.documents.reading import Document, read_document
from reviewloop.runtime.files.items import JSON_ENDINGS, Row, parted, read_items
from reviewloop.runtime.files.row import located
from reviewloop.runtime.files.text import read_bytes


def document_at(path: Path) -> Document:
    return read_document(path.name, read_bytes(path))


def attachment_at(path: Path) -> Attachment:
    """Its bytes are read again when they are needed, so that a thousand files take little memory."""
    return replace(document_at(path).attachment, content=lambda: read_bytes(path))


def items_with_files(
    path: Path,
    rubric: Rubric | None,
    attach: Callable[[Path], Attachment] = attachment_at,
    case_keys: Sequence[str] = (),
) -> list[Row]:
    is_json = path.suffix.lower() in JSON_ENDINGS
    attach_once = cache(attach)
    rows = read_items(str(path), read_bytes(path), ["files", *case_keys] if is_json else [], rubric=rubric)
    if not is_json:
        _part_the_column(rows, path.parent, surely=bool(rubric and rubric.format == "json"))
        of_cases = any({"should_fail", "should_hold"} & row.item.input.keys() for row in rows)
        if of_cases:  # in any other table, `today` is input
            rows = list(parted(rows, case_keys))

    def with_files(row: Row) -> Row:
        with located(row.place):
            files = [attach_once(path.parent / name) for name in _names(row.extra["files"])]
        return replace(row, item=replace(row.item, files=files))

    return [with_files(row) if row.extra.get("files") is not None else row for row in rows]


def _part_the_column(rows: list[Row], folder: Path, *, surely: bool) -> None:
    """A column named `files` that names no file is input, like any other."""
    cells = (row.item.input.get("files") for row in rows)
    named = [re.split(r"[;\n]", cell) if isinstance(cell, str) else [] for cell in cells]
    # Unlike Path's, this isfile takes a cell of any length.
    exist = (isfile(folder / name.strip()) for names in named for name in names)  # noqa: PTH113
    if any(named) and (surely or any(exist)):
        for row, names in zip(rows, named, strict=True):
            del row.item.input["files"]
            row.extra["files"] = names


def _names(given: Any) -> list[str]:
    names = [given] if isinstance(given, str) else given
    if not isinstance(names, list) or not all(isinstance(name, str) and "\0" not in name for name in names):
        raise BadInput('files must be a list of paths, such as ["invoice.pdf"]')
    require_few_files(names)
    return [name.strip() for name in names if name.strip()]
