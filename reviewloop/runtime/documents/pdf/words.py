"""Glyphs, gathered into lines and words."""

from collections.abc import Iterator

import regex

from reviewloop.runtime.documents.pdf.direction import as_read, goes_leftward, left_to_right
from reviewloop.runtime.documents.pdf.glyphs import Glyph, Word, around
from reviewloop.runtime.documents.pdf.raised import mark_raised
from reviewloop.runtime.documents.pdf.spacing import Spacing

_MAY_RUN_DOWNWARD = regex.compile(r"[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}]{2}")


def words_of(glyphs: list[Glyph]) -> Iterator[Word]:
    last = None
    starts: list[float] = []  # of the last line's words
    for line in _lines(glyphs):
        leftward = goes_leftward(line)
        opening = _between_lines(last, line[0]) if last and not leftward else "\n"
        last = line[-1]
        line = left_to_right(line) if leftward else line
        mark_raised(line)
        pieces = list(Spacing(line, starts).pieces(with_guesses=not leftward))
        words = _parted([opening, *(as_read(pieces) if leftward else pieces)])
        starts = sorted(word[0].start for _, word in words)
        yield from (_word(before, word) for before, word in words)


def _parted(pieces: list[Glyph | str]) -> list[tuple[str, list[Glyph]]]:
    words: list[tuple[str, list[Glyph]]] = []
    for piece in pieces:
        if isinstance(piece, str):
            words.append((piece, []))
        else:
            words[-1][1].append(piece)
    return words


def _lines(glyphs: list[Glyph]) -> list[list[Glyph]]:
    """Each begins with a glyph that shows."""
    lines: list[list[Glyph]] = []
    last = None
    for glyph in glyphs:
        if not glyph.text.isspace():
            if not (last and _on_one_line(last, glyph)):
                lines.append([])
            last = last if lines[-1] and glyph.is_mark else glyph
        if lines:
            lines[-1].append(glyph)
    return lines


def _on_one_line(one: Glyph, other: Glyph) -> bool:
    reach = 0.65 * max(one.size, other.size)
    return one.angle == other.angle and abs(one.baseline - other.baseline) < reach


def _between_lines(last: Glyph, first: Glyph) -> str:
    if last.text == "-" and not first.guess:  # a word that is hyphenated
        return ""
    is_just_below = (
        abs(first.start - last.start) < last.size / 2 and last.baseline - first.baseline < 1.1 * last.size
    )
    if is_just_below and _MAY_RUN_DOWNWARD.match(last.text + first.text):
        return ""
    return " " if first.guess != "\n" and first.angle == last.angle and first.start > last.end else "\n"


def _word(before: str, glyphs: list[Glyph]) -> Word:
    halves = "".join(glyph.text for glyph in glyphs).encode("utf-16", "surrogatepass")
    return Word(before, halves.decode("utf-16", "replace"), around([glyph.box for glyph in glyphs]))
