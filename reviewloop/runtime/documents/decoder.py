"""A program that reads or draws one document. It is apart so that no file can hang, bloat or crash a server.

The document is its input. It writes JSON or an image, or else exits with REFUSED and says why.
"""

import io
import json
import os
import re
import sys
from contextlib import suppress
from typing import Any

MAX_PAGES = 100
MAX_CHARACTERS = 500_000
MAX_PIXELS = 64_000_000
MAX_MEMORY_BYTES = 1024**3
REFUSED = 3
LONGEST_SIDE = 2_000  # pixels, of a page that is drawn
IMAGE_FORMATS = ("PNG", "JPEG", "WEBP")


class Refused(Exception):
    pass


def read(content: bytes) -> list[dict[str, Any]]:
    """Each page's size, its text, and where on it each word stands."""
    if not is_pdf(content):
        width, height = _image(content).size
        return [{"width": width, "height": height, "text": "", "words": []}]
    from reviewloop.runtime.documents.pdf.page import laid_out

    document = _pdf(content)
    if len(document) > MAX_PAGES:
        raise Refused(f"it has {len(document):,} pages; the limit is {MAX_PAGES}")
    pages = []
    characters = 0
    for page in document:
        printed = page.get_textpage()
        _require_room(characters + printed.count_chars())
        pages.append(laid_out(page, printed))
        _require_room(characters := characters + len(pages[-1]["text"]))  # with what was typed onto it
        page.close()
    return pages


def draw(content: bytes, number: int) -> bytes:
    """As a JPEG, upright."""
    from PIL import Image

    if is_pdf(content):
        page = _pdf(content)[number - 1]
        image = page.render(scale=LONGEST_SIDE / max(page.get_size())).to_pil()
    else:
        image = _image(content)
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    paper = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    paper.convert("RGB").save(written := io.BytesIO(), "JPEG", quality=88)
    return written.getvalue()


def is_pdf(content: bytes) -> bool:
    """Some programs put a few bytes before the mark."""
    return bool(re.match(rb"(?s)[\s\xef\xbb\xbf\0]{0,1024}%PDF-", content)) or (
        b"%PDF-" in content[:1024] and b"%%EOF" in content[-1024:]
    )


def _require_room(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise Refused(f"it has more than {MAX_CHARACTERS:,} characters of text")


def _pdf(content: bytes) -> Any:
    import pypdfium2 as pdfium

    encrypted = Refused("it is encrypted; save a copy without a password")
    try:
        document = pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise encrypted if locked else Refused("it is a broken PDF; save or scan it again") from None
    if pdfium.raw.FPDF_GetSecurityHandlerRevision(document) != -1:  # it opens, but no model's API takes it
        raise encrypted
    document.init_forms()
    return document


def _image(content: bytes) -> Any:
    from PIL import Image, ImageOps

    Image.MAX_IMAGE_PIXELS = None  # the limit here is lower, and is worded
    try:
        image = Image.open(io.BytesIO(content), formats=IMAGE_FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise Refused(f"it has more than {MAX_PIXELS // 10**6} million pixels")
        return ImageOps.exif_transpose(image)
    except (OSError, SyntaxError, ValueError):
        raise Refused("it is a broken image; save or scan it again") from None


def main() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has neither
        import resource

        os.nice(10)  # requests come first
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    content = sys.stdin.buffer.read()
    try:
        answer = draw(content, int(sys.argv[1])) if sys.argv[1:] else json.dumps(read(content)).encode()
    except Refused as why:
        print(why)
        sys.exit(REFUSED)
    sys.stdout.buffer.write(answer)


if __name__ == "__main__":
    main()
