"""What is printed on a page and where, in the order that PDFium gives, which keeps columns apart."""

import math
import unicodedata
from collections.abc import Iterator
from ctypes import addressof, c_double, c_float
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pypdfium2 import raw

Box = tuple[float, float, float, float]  # left, bottom, right and top, in the page's own space

_LINE_END_HYPHENS = (0x02, 0xFFFE)
_WIDEST_SYLLABLE = 2  # ems
_MOST_LETTERS = 12  # of one glyph


@dataclass(slots=True)
class Glyph:
    """A letter, a ligature, a syllable or a space. Its lengths go along and across its own line."""

    text: str
    box: Box
    start: float
    end: float
    baseline: float
    size: float
    angle: int
    guess: str  # what PDFium would put before it: nothing, a space or a line break
    middles: tuple[float, ...] = ()  # of its letters, if it has several

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    @property
    def is_mark(self) -> bool:
        """Such as a vowel sign, which stands over or under a letter."""
        return not self.text.isascii() and all(unicodedata.category(each) == "Mn" for each in self.text)

    def add(self, part: "Glyph") -> None:
        self.middles = (*(self.middles or [_across(self.box)]), *[_across(part.box)] * len(part.text))
        self.text += part.text
        self.box = around([self.box, part.box])
        self.end = max(self.end, part.end)


@dataclass(slots=True)
class Word:
    before: str  # the space or line break that parts it from the last
    text: str
    box: Box


class _Setting(NamedTuple):
    size: float
    angle: int
    cos: float
    sin: float


def glyphs_of(page: Any, text: Any) -> list[Glyph]:
    glyphs: list[Glyph] = []
    settings: dict[int, _Setting] = {}
    last_of: dict[int, int] = {}  # by text object, the index of the glyph that stands last
    previous_owner = None
    for index, letter, owner, guess, x, y, box in _letters(text.raw):
        if owner not in settings:
            settings[owner] = _setting(text.raw, index)
        size, angle, cos, sin = settings[owner]
        start = x * cos + y * sin
        baseline = y * cos - x * sin
        end = (box[0] + box[2]) * cos + (box[1] + box[3]) * sin - start if angle else box[2]
        glyph = Glyph(letter, box, start, end, baseline, size, angle, guess)
        if owner == previous_owner and _share_a_place(glyphs[-1], glyph):
            glyphs[-1].add(glyph)
            continue
        if owner not in last_of or glyphs[last_of[owner]].start <= start:
            last_of[owner] = len(glyphs)
        glyphs.append(glyph)
        previous_owner = owner
    return list(_completed(page, glyphs, last_of))


def around(boxes: list[Box]) -> Box:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def _letters(text: Any) -> Iterator[tuple[int, str, int, str, float, float, Box]]:
    x, y, box = c_double(), c_double(), raw.FS_RECTF()
    guess = ""
    for index in range(raw.FPDFText_CountChars(text)):
        code = raw.FPDFText_GetUnicode(text, index)
        owner = raw.FPDFText_GetTextObject(text, index)
        if code in (10, 13):
            guess = "\n"
        elif not owner or (code == 32 and raw.FPDFText_IsGenerated(text, index)):
            guess = guess or " "
        else:
            raw.FPDFText_GetCharOrigin(text, index, x, y)
            raw.FPDFText_GetLooseCharBox(text, index, box)
            letter = "-" if code in _LINE_END_HYPHENS else chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
            sides = box.left, box.bottom, box.right, box.top
            yield index, letter, addressof(owner.contents), guess, x.value, y.value, sides
            guess = ""


def _setting(text: Any, index: int) -> _Setting:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text, index, matrix)
    size = raw.FPDFText_GetFontSize(text, index)
    turn = math.atan2(matrix.b * size, matrix.a * size)
    height = abs(size) * math.hypot(matrix.c, matrix.d)
    return _Setting(height or 1, round(math.degrees(turn)) % 360, math.cos(turn), math.sin(turn))


def _share_a_place(one: Glyph, other: Glyph) -> bool:
    same = one.start == other.start and one.baseline == other.baseline
    return same and len(one.text) < _MOST_LETTERS and " " not in (one.text, other.text)


def _across(box: Box) -> float:
    return (box[0] + box[2]) / 2


def _completed(page: Any, glyphs: list[Glyph], last_of: dict[int, int]) -> Iterator[Glyph]:
    """PDFium gives no letter for an object that is only a space, or for the later parts of a syllable."""
    spaced = set()
    owner = None
    for each in _text_objects(page.raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject):
        if addressof(each.contents) in last_of:
            owner = each
        elif owner:
            index = last_of[addressof(owner.contents)]
            glyph = glyphs[index]
            (owner_left, owner_right), (left, right) = _sides(owner), _sides(each)
            if left == right >= owner_left:
                spaced.add(index)
            elif not glyph.angle and 0 < right - owner_right < _WIDEST_SYLLABLE * glyph.size:
                glyph.end += right - owner_right
                glyph.box = (*glyph.box[:2], glyph.end, glyph.box[3])
                last_of[addressof(each.contents)] = index
                owner = each
    for index, glyph in enumerate(glyphs):
        yield glyph
        if index in spaced:
            yield replace(glyph, text=" ", start=glyph.end, guess="", middles=())


def _text_objects(holder: Any, count: Any, get: Any) -> Iterator[Any]:
    for index in range(count(holder)):
        each = get(holder, index)
        kind = raw.FPDFPageObj_GetType(each)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            yield each
        elif kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _text_objects(each, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject)


def _sides(page_object: Any) -> tuple[float, float]:
    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    raw.FPDFPageObj_GetBounds(page_object, left, bottom, right, top)
    return left.value, right.value
