"""Attachments as the blocks that each provider takes."""

import io
import json
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.prompts import fenced
from reviewloop.engine.requests.attachments import PDF, PLAIN_TEXT, Attachment
from reviewloop.runtime.documents.reading import drawn
from reviewloop.runtime.llm.account import VENDORS
from reviewloop.runtime.llm.exchange import Exchange
from reviewloop.runtime.llm.failures import ModelFailure

Block = dict[str, Any]

# Anthropic takes 5 MB of base64, and 8,000 pixels a side.
_LARGEST_IMAGE_BYTES, _LONGEST_SIDE = 3_700_000, 8_000
_FRAMING_BYTES = 200_000  # of a request, for its schema, its keys and the thinking of earlier turns
_ORIENTATION = 0x0112  # EXIF's tag, which models do not read


def for_anthropic(exchange: Exchange) -> str | list[Block]:
    def blocks(file: Attachment) -> Iterator[Block]:
        if file.media_type == PLAIN_TEXT:
            source = {"type": "text", "media_type": PLAIN_TEXT, "data": file.text}
        else:
            source = {"type": "base64", "media_type": file.media_type, "data": _encoded(file)}
        if file.media_type in (PDF, PLAIN_TEXT):
            yield {"type": "document", "title": file.name, "source": source}
            yield from _text_of(file) if exchange.account.base_url else ()  # a local server drops documents
        else:
            yield {"type": "image", "source": source}

    return _before_the_prompt(exchange, [block for file in _sendable(exchange) for block in blocks(file)])


def for_openai(exchange: Exchange, *, takes_files: bool) -> str | list[Block]:
    """A server that takes no files gets a PDF's text. A scan it gets all the same, and so refuses."""

    def blocks(file: Attachment) -> Iterator[Block]:
        if file.media_type == PLAIN_TEXT or (file.text and not takes_files):
            yield from _text_of(file)
            return
        url = f"data:{file.media_type};base64,{_encoded(file)}"
        if file.media_type == PDF:
            yield {"type": "file", "file": {"filename": file.name, "file_data": url}}
            yield from _text_of(file) if exchange.account.base_url else ()
        else:
            yield {"type": "image_url", "image_url": {"url": url}}

    return _before_the_prompt(exchange, [block for file in _sendable(exchange) for block in blocks(file)])


def _before_the_prompt(exchange: Exchange, blocks: list[Block]) -> str | list[Block]:
    prompt = exchange.request.prompt
    if all(block["type"] == "text" for block in blocks):
        return "\n\n".join([*(block["text"] for block in blocks), prompt])
    return [*blocks, {"type": "text", "text": prompt}]


def _text_of(file: Attachment) -> Iterator[Block]:
    if file.text:
        yield {"type": "text", "text": fenced({"file": f"{file.name}\n\n{file.text}"})}


def _encoded(file: Attachment) -> str:
    return b64encode(file.content()).decode()


def _sendable(exchange: Exchange) -> list[Attachment]:
    """The files within the vendor's limit on a request. The largest are made lighter until they fit."""
    files = exchange.request.files
    if not files:
        return []
    limit_mb = VENDORS[exchange.account.vendor].largest_request_mb
    room = limit_mb * 10**6 - len(json.dumps(exchange.sent)) - _FRAMING_BYTES
    forms = [[_loaded(file)] for file in files]
    for form in sorted(forms, key=_size, reverse=True):
        if sum(map(_size, forms)) > room:
            form[:] = min(form, _lighter(form[0]), key=_size)
    if sum(map(_size, forms)) > room:
        raise ModelFailure(
            f"with its files, the request is more than the {limit_mb} MB that the provider takes"
        )
    return [file for form in forms for file in form]


def _loaded(file: Attachment) -> Attachment:
    if file.media_type == PLAIN_TEXT:
        return file
    with _reading(file):
        content = file.content()
        if file.media_type == PDF or _fits_as_it_is(content):
            return replace(file, content=lambda: content)
        return _as_jpeg(file, drawn(content))


def _lighter(file: Attachment) -> list[Attachment]:
    """Its text, or else a picture of each page."""
    if file.text:
        return [replace(file, media_type=PLAIN_TEXT)]
    with _reading(file):
        return [_as_jpeg(file, drawn(file.content(), page)) for page in range(1, file.pages + 1)]


@contextmanager
def _reading(file: Attachment) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise ModelFailure(f"{file.name} could not be sent: {error}") from None


def _as_jpeg(file: Attachment, content: bytes) -> Attachment:
    return replace(file, media_type="image/jpeg", pages=1, content=lambda: content)


def _size(files: list[Attachment]) -> int:
    """As base64. A file's text is counted with the prompt."""
    return sum(len(file.content()) for file in files if file.media_type != PLAIN_TEXT) * 4 // 3


def _fits_as_it_is(content: bytes) -> bool:
    """Only its header is read here, and the whole of it has been decoded once."""
    from PIL import Image

    if len(content) > _LARGEST_IMAGE_BYTES:
        return False
    with Image.open(io.BytesIO(content)) as image:
        turned = image.format == "JPEG" and image.getexif().get(_ORIENTATION, 1) != 1
        return max(image.size) <= _LONGEST_SIDE and not turned
