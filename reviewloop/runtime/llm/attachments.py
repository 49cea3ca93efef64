"""Attachments as the blocks that each provider takes."""

import io
from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.prompts import fenced
from reviewloop.engine.requests.attachments import PDF, PLAIN_TEXT, Attachment
from reviewloop.runtime.documents.reading import drawn
from reviewloop.runtime.llm.exchange import Exchange
from reviewloop.runtime.llm.failures import ModelFailure

Block = dict[str, Any]

# Anthropic takes 5 MB of base64, and 8,000 pixels a side.
_LARGEST_IMAGE_BYTES, _LONGEST_SIDE = 3_700_000, 8_000
_ORIENTATION = 0x0112  # EXIF's tag, which models do not read


def for_anthropic(exchange: Exchange) -> str | list[Block]:
    def blocks(file: Attachment) -> Iterator[Block]:
        if file.media_type == PLAIN_TEXT:
            source = {"type": "text", "media_type": PLAIN_TEXT, "data": file.text}
        else:
            media_type, data = _encoded(file)
            source = {"type": "base64", "media_type": media_type, "data": data}
        if file.media_type in (PDF, PLAIN_TEXT):
            yield {"type": "document", "title": file.name, "source": source}
            yield from _text_of(file) if exchange.account.base_url else ()  # a local server drops documents
        else:
            yield {"type": "image", "source": source}

    return _before_the_prompt(exchange, [block for file in exchange.request.files for block in blocks(file)])


def for_openai(exchange: Exchange, *, takes_files: bool) -> str | list[Block]:
    """A server that takes no files gets a PDF's text. A scan it gets all the same, and so refuses."""

    def blocks(file: Attachment) -> Iterator[Block]:
        if file.media_type == PLAIN_TEXT or (file.text and not takes_files):
            yield from _text_of(file)
            return
        url = "data:{};base64,{}".format(*_encoded(file))
        if file.media_type == PDF:
            yield {"type": "file", "file": {"filename": file.name, "file_data": url}}
            yield from _text_of(file) if exchange.account.base_url else ()
        else:
            yield {"type": "image_url", "image_url": {"url": url}}

    return _before_the_prompt(exchange, [block for file in exchange.request.files for block in blocks(file)])


def _before_the_prompt(exchange: Exchange, blocks: list[Block]) -> str | list[Block]:
    prompt = exchange.request.prompt
    if all(block["type"] == "text" for block in blocks):
        return "\n\n".join([*(block["text"] for block in blocks), prompt])
    return [*blocks, {"type": "text", "text": prompt}]


def _text_of(file: Attachment) -> Iterator[Block]:
    if file.text:
        yield {"type": "text", "text": fenced({"file": f"{file.name}\n\n{file.text}"})}


def _encoded(file: Attachment) -> tuple[str, str]:
    try:
        media_type, content = file.media_type, file.content()
        if media_type != PDF and not _fits_as_it_is(content):
            media_type, content = "image/jpeg", drawn(content)
    except BadInput as error:
        raise ModelFailure(f"{file.name} could not be sent: {error}") from None
    return media_type, b64encode(content).decode()


def _fits_as_it_is(content: bytes) -> bool:
    """Only its header is read here, and the whole of it has been decoded once."""
    from PIL import Image

    if len(content) > _LARGEST_IMAGE_BYTES:
        return False
    with Image.open(io.BytesIO(content)) as image:
        turned = image.format == "JPEG" and image.getexif().get(_ORIENTATION, 1) != 1
        return max(image.size) <= _LONGEST_SIDE and not turned
