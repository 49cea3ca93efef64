"""Lines with Arabic or Hebrew in them, which PDFium turns round only in part."""

import re
import unicodedata
from bisect import bisect

from reviewloop.runtime.documents.pdf.glyphs import Glyph

# Unicode's classes of direction, a letter each. Any other is neutral.
_KINDS = {"R": "R", "AL": "R", "L": "L", "EN": "1", "AN": "1", "CS": ",", "ES": "-", "ET": "$"}
_NUMBER = r"[$]?1+(?:[,-]1+)*[$%]?"
# A minus at a number's left is taken for its sign, and numbers after a Latin word go with that word.
_RIGHTWARD = re.compile(rf"L(?>[^RL]*+L)*+(?>[^RL\t1]*+1+)*+|(?:(?<![RL])-)?{_NUMBER}")
_LEFTWARD = re.compile(r"R(?>[^RL]*+R)*+")
_UNTURNED_LIGATURE = re.compile("ل[اأإآ]|الله")


def goes_leftward(line: list[Glyph]) -> bool:
    text = "".join(glyph.text for glyph in line)
    return not text.isascii() and "R" in map(_kind, text)


def left_to_right(line: list[Glyph]) -> list[Glyph]:
    """As the glyphs stand, each with its own letters as they are read, and then its vowel marks."""
    ordered = sorted((glyph for glyph in line if not glyph.is_mark), key=lambda glyph: glyph.middle)
    for glyph in ordered:
        if "R" in map(_kind, glyph.text):
            glyph.text = unicodedata.normalize("NFKC", _letters_as_read(glyph)).strip() or glyph.text
    letters = [glyph for glyph in ordered if not glyph.text.isspace()]
    for mark in (glyph for glyph in line if glyph.is_mark):
        under = bisect(letters, mark.middle, key=lambda glyph: glyph.start) - 1
        letters[max(under, 0)].text += mark.text
    return ordered


def as_read(pieces: list[Glyph | str]) -> list[Glyph | str]:
    """From the order in which they stand. A line is Latin if most of it is, and its right end."""
    kinds = "".join(_kind(piece if isinstance(piece, str) else piece.text[0]) for piece in pieces)
    is_latin = kinds.count("L") > kinds.count("R") and kinds.rfind("L") > kinds.rfind("R")
    spans = [found.span() for found in _LEFTWARD.finditer(kinds)] if is_latin else [(0, len(kinds))]
    read = list(pieces)
    for start, end in spans:
        for found in _RIGHTWARD.finditer(kinds, start, end):
            read[found.start() : found.end()] = reversed(read[found.start() : found.end()])
        read[start:end] = reversed(read[start:end])
    _pair_brackets([piece for piece in read if isinstance(piece, Glyph)])
    return read


def _kind(letter: str) -> str:
    return letter if letter in "\t%" else _KINDS.get(unicodedata.bidirectional(letter), " ")


def _letters_as_read(glyph: Glyph) -> str:
    """PDFium turns a ligature's letters round with the rest, unless it has parted them itself."""
    if not glyph.middles or _UNTURNED_LIGATURE.fullmatch(glyph.text):
        return glyph.text
    placed = sorted(zip(glyph.middles, glyph.text, strict=True), key=lambda pair: pair[0])
    return "".join(letter for _, letter in reversed(placed))


def _pair_brackets(glyphs: list[Glyph]) -> None:
    """Whether a bracket comes mirrored depends on the program that wrote the file."""
    for pair in ("()", "[]"):
        brackets = [glyph for glyph in glyphs if glyph.text in tuple(pair)]
        for opening, closing in zip(brackets[::2], brackets[1::2], strict=False):
            opening.text, closing.text = pair
