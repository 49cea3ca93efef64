"""Reads logged conversations, one to a line."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from reviewloop.engine.errors import BadInput
from reviewloop.engine.exact_json import read_plain_json
from reviewloop.runtime.conversations.exports import as_plain_line, records_in
from reviewloop.runtime.conversations.logged import Logged
from reviewloop.runtime.conversations.shapes import logged_in

_ONLY_OPENS = re.compile(rb"[\[{\s]+")
_NOT_UTF8 = "this is not UTF-8 text; save it as UTF-8"


def read_logs(name: str, file: Iterable[bytes]) -> Iterator[Logged | BadInput]:
    """A line that cannot be read comes as the error that names it, and the rest follow."""
    for entry in records_of(name, file):
        yield from [entry] if isinstance(entry, BadInput) else read_record(*entry)


def lines_in(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            yield from file
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def records_of(name: str, file: Iterable[bytes]) -> Iterator[tuple[str, Any] | BadInput]:
    """Each with its place."""
    for number, line in _lines_of(file):
        if number == 1 and (line.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) or b"\0" in line[:4]):
            yield BadInput(f"{name}: {_NOT_UTF8}")  # every line would say the same
            return
        place = f"{name}, line {number}"
        try:
            records = _records_on(line)
        except BadInput as error:
            yield error.at(place)
            continue
        for position, record in enumerate(records, 1):
            yield f"{place}, item {position}" if len(records) > 1 else place, record


def _lines_of(file: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Those that are not blank. One indented value, as "export as JSON" writes it, counts as one line."""
    lines = (line.removeprefix(BOM_UTF8) for chunk in file for line in chunk.splitlines())
    is_first = True
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if is_first and _ONLY_OPENS.fullmatch(line):
            line = b"\n" * (number - 1) + b"\n".join([line, *lines])  # so that an error has the file's line
        is_first = False
        yield number, line


def _records_on(line: bytes) -> list[Any]:
    try:
        value = read_plain_json(line.decode())
        return [
            record for one in (value if isinstance(value, list) else [value]) for record in records_in(one)
        ]
    except UnicodeDecodeError:
        raise BadInput(_NOT_UTF8) from None
    except (ValueError, RecursionError) as error:
        raise BadInput(f"not valid JSON: {str(error).replace('line 1 ', '')}") from None


def read_record(place: str, record: Any) -> Iterable[Logged | BadInput]:
    if not isinstance(record, dict):
        return [BadInput(f'{place}: a line must be an object, such as {{"messages": [...]}}')]
    try:
        line = as_plain_line(record)
        return [] if line is None else list(logged_in(place, line))
    except BadInput as error:
        return [error.at(place)]
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
        return [BadInput(f"{place}: it is in neither Anthropic's shape nor OpenAI's ({error!r})")]
