"""A page's text, and where on the page each word stands."""

from collections.abc import Callable
from typing import Any

from reviewloop.runtime.documents.pdf.glyphs import Box, glyphs_of
from reviewloop.runtime.documents.pdf.labels import with_values
from reviewloop.runtime.documents.pdf.raised import lower_cents
from reviewloop.runtime.documents.pdf.typed import typed_on
from reviewloop.runtime.documents.pdf.words import words_of


def laid_out(page: Any, printed: Any) -> dict[str, Any]:
    as_shown = _showing(page)
    words = list(words_of(glyphs_of(page, printed)))
    lower_cents(words)
    for word in words:
        word.box = as_shown(word.box)
    values = [(text, as_shown(box)) for text, box in typed_on(page)]
    parts: list[str] = []
    places = []
    end = 0
    for word in with_values(words, values):
        parts.append((word.before if parts else "") + word.text)
        end += len(parts[-1])
        places.append([end - len(word.text), end, *word.box])
    width, height = page.get_size()
    return {"width": width, "height": height, "text": "".join(parts), "words": places}


def _showing(page: Any) -> Callable[[Box], Box]:
    """Gives a box's left, top, right and bottom, in fractions of the page as it is cropped and turned."""
    left, bottom, right, top = page.get_bbox()
    turns = page.get_rotation() // 90

    def as_shown(box: Box) -> Box:
        xs = [(x - left) / (right - left or 1) for x in box[::2]]
        ys = [(top - y) / (top - bottom or 1) for y in box[1::2]]
        for _ in range(turns):
            xs, ys = [1 - y for y in ys], xs
        return round(min(xs), 4), round(min(ys), 4), round(max(xs), 4), round(max(ys), 4)

    return as_shown
