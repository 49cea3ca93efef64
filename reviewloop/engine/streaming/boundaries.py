"""Where a text that is still being written can be cut, so that no later piece changes what came before."""

import re

from reviewloop.engine.loop.replies import after_tagged_reasoning
from reviewloop.engine.reading.prose import sentences
from reviewloop.engine.reading.quotations import read_quotations

# A sentence has ended if it has whichever of these comes next. "$120." has not, since "50" may follow.
_NEXT = ("a", "A", "1")
_NEXT_IN_GERMAN = (*_NEXT, "Mai")
_DATA_OR_CODE = re.compile(r"""\s*(?:\{|```|~~~|\[\s*[\[{"\d])""")
_STOP = re.compile(r"""[.!?…。！？।॥؟۔።։]["'”’»“«」』）)\]*_]*\Z""")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_OPEN_TAG_OR_TARGET = re.compile(r"<[A-Za-z/][^<>]*\Z|\]\([^()]*(?:\([^()]*\)[^()]*)*\Z")
# Those of emphasis and code. A bullet stands alone, and an underscore within a word is no mark.
_MARKS = [re.compile(pattern) for pattern in (r"\*++(?=\S)|(?<=[^\s*])\*+", r"\b_+|_+\b", "~~", "`+")]
_CLOSING_QUOTES = '”“"»«’‘」』'


def is_prose(opening: str) -> bool:
    """JSON, a fenced text and tagged reasoning are read otherwise once they are whole."""
    opening = opening[:200]
    return not _DATA_OR_CODE.match(opening) and after_tagged_reasoning(opening) == opening


def sentence_ends(text: str, language: str) -> list[int]:
    """Those that are certain, whatever follows the text."""
    first, *others = _NEXT_IN_GERMAN if language == "de" else _NEXT
    certain = {end for _, end in sentences(text + first) if end < len(text)}
    for following in others:
        if certain:
            certain &= {end for _, end in sentences(text + following)}
    return sorted(certain)


def ends_with_a_stop(text: str) -> bool:
    """A heading or a list's item has none, and a phrase or a date may run on from it over the line break."""
    return _STOP.search(text[-20:]) is not None


def leaves_something_open(text: str, end: int) -> bool:
    """A link, a tag, a comment, a quotation or emphasis that begins before `end`, and may close after it."""
    if text.rfind("<!--", 0, end) > text.rfind("-->", 0, end):
        return True
    if _BLANK_LINE.match(text[end : end + 80].lstrip(" \t\r")):  # none of the rest outlasts its paragraph
        return False
    paragraph = _BLANK_LINE.split(text[:end])[-1]
    return (
        any(paragraph.count(opening) > paragraph.count(closing) for opening, closing in ("[]", "{}"))
        or _OPEN_TAG_OR_TARGET.search(paragraph) is not None
        or any(len(mark.findall(paragraph)) % 2 for mark in _MARKS)
        or any(_is_closed_by(quote, paragraph) for quote in _CLOSING_QUOTES)
    )


def _is_closed_by(quote: str, paragraph: str) -> bool:
    return any(end == len(paragraph) for _, end in read_quotations(paragraph + quote))
