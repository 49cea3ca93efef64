"""Turns a file's bytes into text."""

from pathlib import Path

from reviewloop.engine.errors import BadInput
from reviewloop.runtime.files.limits import MAX_FILE_BYTES


def read_bytes(path: Path) -> bytes:
    """Reads one byte past the limit at most, which is enough for the caller to refuse the file."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}") from None


def read_text(path: Path) -> str:
    return decode(str(path), read_bytes(path))


def decode(name: str, content: bytes) -> str:
    """Reads UTF-8, with or without a byte-order mark. A guess at another encoding could garble names."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_utf8(name, error.object[: error.start]) from None
    if "\0" in text:  # UTF-16 without a mark is valid UTF-8, with a NUL beside each letter
        raise _not_utf8(name, content[: content.index(0)])
    return text


def _not_utf8(name: str, before: bytes) -> BadInput:
    line = len((before + b"?").splitlines())
    how = ' ("CSV UTF-8" in Excel)' if name.lower().endswith((".csv", ".tsv")) else ""
    return BadInput(f"{name}, line {line}: this is not UTF-8 text; save it as UTF-8{how}")
