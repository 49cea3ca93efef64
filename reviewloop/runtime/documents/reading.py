"""What a file is, judged by its content, and what it says."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import PureWindowsPath

from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.engine.requests.attachments import PDF, PLAIN_TEXT, Attachment
from reviewloop.engine.requests.item import storable
from reviewloop.runtime.documents import decoder
from reviewloop.runtime.files.limits import MAX_FILE_BYTES, MEGABYTE
from reviewloop.runtime.turn_taking import TurnTaking

MAX_SECONDS = 20
MAX_NAME_CHARACTERS = 200
PAGE_BREAK = "\n\n"

_IMAGES = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/webp": rb"(?s)RIFF.{4}WEBP",
}
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_decoders = TurnTaking(3)  # each may take its whole limit of memory


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    start: int  # of its text, in the document's
    # Each word's start and end in the page's text, and its left, top, right and bottom as fractions.
    words: list[list[float]]


@dataclass(frozen=True)
class Document:
    name: str
    media_type: str
    content: bytes = field(repr=False)
    text: str | None
    pages: list[Page]  # none for plain text

    @property
    def attachment(self) -> Attachment:
        return Attachment(self.name, self.media_type, self.text, len(self.pages) or 1, lambda: self.content)


def read_document(name: str, content: bytes) -> Document:
    """Raises BadInput, with the file's name and the cause."""
    name = (
        "".join(filter(str.isprintable, storable(PureWindowsPath(name).name)))[-MAX_NAME_CHARACTERS:]
        or "file"
    )
    try:
        if len(content) > MAX_FILE_BYTES:
            raise TooLarge(f"it is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB")
        image = next((type for type, mark in _IMAGES.items() if re.match(mark, content)), None)
        if not image and not decoder.is_pdf(content):
            return Document(name, PLAIN_TEXT, content, _plain_text(content), [])
        text = ""
        pages = list[Page]()
        for page in json.loads(_decoded(content)):
            text += PAGE_BREAK if pages else ""
            pages.append(Page(page["width"], page["height"], len(text), page["words"]))
            text += page["text"]
        return Document(name, image or PDF, content, text if text.strip() else None, pages)
    except BadInput as error:
        raise type(error)(f"{name}: {error}") from None


def read_again(file: Attachment) -> Document:
    return read_document(file.name, file.content())


def drawn(content: bytes, page: int = 1) -> bytes:
    """A page of a PDF, or an image, as a JPEG that fits a screen."""
    return _decoded(content, str(page))


def _plain_text(content: bytes) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = None
    if text is None or _NOT_TEXT.search(text):
        raise BadInput("it is not a PDF, a PNG, JPEG or WebP image, or plain text in UTF-8")
    if not text.strip():
        raise BadInput("it is empty")
    if len(text) > decoder.MAX_CHARACTERS:
        raise TooLarge(f"it has more than {decoder.MAX_CHARACTERS:,} characters of text")
    return re.sub(r"\r\n?", "\n", text)


def _decoded(content: bytes, *arguments: str) -> bytes:
    command = [sys.executable, "-P", decoder.__file__, *arguments]
    try:
        with _decoders.turn():
            done = subprocess.run(command, input=content, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise BadInput(f"it could not be read within {MAX_SECONDS} seconds") from None
    if done.returncode == decoder.REFUSED:
        raise BadInput(done.stdout.decode().strip())
    if done.returncode:
        raise BadInput("it is broken, or needs more than 1 GB of memory to read; save or scan it again")
    return done.stdout
