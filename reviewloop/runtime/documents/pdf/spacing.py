"""Where on a line one word ends and the next begins. Gaps are in ems.

PDFium's guess at a space stands between ordinary letters. Elsewhere the gap decides.
"""

from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

from reviewloop.runtime.documents.pdf.glyphs import Glyph

_NARROWEST_SPACE = 0.15
_SLIGHTEST_SPACING = 0.04
_WIDEST_SPACING = 1.3  # as of digits in boxes. Any that are further apart are in columns
_UNEVENNESS = 0.1
_COLUMN_GAP = 2


class Spacing:
    """`headings` are where the words of the line above start."""

    def __init__(self, line: list[Glyph], headings: list[float]) -> None:
        self._headings = headings
        self._shown: list[Glyph] = []
        self._typed: dict[int, str] = {}  # by gap, the space that the file itself has there
        for glyph in line:
            if glyph.text.isspace():
                self._typed[len(self._shown) - 1] = glyph.text[0]
            elif self._shown and glyph.is_mark:
                self._shown[-1].add(glyph)
            else:
                self._shown.append(glyph)
        self._gaps = [(b.start - a.end) / max(a.size, b.size) for a, b in pairwise(self._shown)]

    def pieces(self, *, with_guesses: bool) -> Iterator[Glyph | str]:
        """The glyphs that show, with a space between words."""
        spacings = self._letter_spacings()
        yield self._shown[0]
        for at, (one, other) in enumerate(pairwise(self._shown)):
            guess = other.guess if with_guesses else None
            if at in self._typed or _is_a_space(one, self._gaps[at], spacings.get(at, 0), guess):
                # Or the count and the price in "2   450,00" would read as 2 450,00.
                is_wide = other.start - one.end > 1.3 * (one.end - one.start)
                yield "\t" if is_wide and (one.text + other.text).isdecimal() else self._typed.get(at, " ")
            yield other

    def _letter_spacings(self) -> dict[int, float]:
        """By gap, how far apart the letters there stand. It takes four lone ones in a row to tell."""
        gaps = self._gaps
        word_spaces = self._word_spaces()
        spacings: dict[int, float] = {}
        for at in range(len(gaps) - 2):
            if gaps[at] < _SLIGHTEST_SPACING:
                continue
            least = min(gaps[max(at - 1, 0) : at + 4])
            fits = _SLIGHTEST_SPACING <= least <= _WIDEST_SPACING and round(least, 1) not in word_spaces
            if fits and self._is_spaced_out(at, least):
                spacings |= {each: max(least, spacings.get(each, 0)) for each in range(at, at + 3)}
        return spacings

    def _word_spaces(self) -> set[float]:
        """The gaps after ordinary words. Lone letters that stand as far apart are words too."""
        return {
            round(gap, 1)
            for at, gap in enumerate(self._gaps[2:], 2)
            if gap > _widest_in_word(_SLIGHTEST_SPACING)
            and max(self._gaps[at - 2 : at]) < _SLIGHTEST_SPACING
            and at not in self._typed
        }

    def _is_spaced_out(self, at: int, spacing: float) -> bool:
        glyphs = self._shown[at : at + 4]
        untyped = (self._gaps[each] for each in range(at, at + 3) if each not in self._typed)
        close = [gap for gap in untyped if gap <= _widest_in_word(spacing)]
        if not all(glyph.text.isdecimal() for glyph in glyphs):
            letters = sum(glyph.text[0].isalnum() for glyph in glyphs)
            return len(close) > 1 and letters > 1  # the dots that lead to a figure are no word
        in_columns = len({bisect(self._headings, glyph.end) for glyph in glyphs}) == len(glyphs)
        return len(close) == 3 and max(close) - min(close) < _UNEVENNESS and not in_columns


def _is_a_space(after: Glyph, gap: float, spacing: float, guess: str | None) -> bool:
    if guess == "":
        return gap > _COLUMN_GAP
    if guess == " " and not spacing and len(after.text) == 1:
        return True  # though the gap may be none, as after an italic f
    return gap > _widest_in_word(spacing) or gap < -_COLUMN_GAP


def _widest_in_word(spacing: float) -> float:
    return 1.4 * spacing + _NARROWEST_SPACE
