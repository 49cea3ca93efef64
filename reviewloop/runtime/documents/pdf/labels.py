"""Puts each value that was typed onto a page after its label. Boxes are as shown, with the top first."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator

from reviewloop.runtime.documents.pdf.glyphs import Box, Word

_REACH = 0.03  # of the page's height, above a field


def with_values(words: list[Word], values: list[tuple[str, Box]]) -> Iterator[Word]:
    """Those without a label follow the page's text, row by row."""
    downward = sorted(range(len(words)), key=lambda at: _level(words[at].box)) if values else []
    levels = [_level(words[at].box) for at in downward]
    following: dict[int | None, list[Word]] = defaultdict(list)
    for row in _rows(values):
        label = None
        edge = 0.0  # of the field before
        for position, (text, box) in enumerate(row):
            left, top, right, bottom = box
            beside = downward[bisect(levels, top) : bisect(levels, bottom)]
            above = downward[bisect(levels, top - _REACH) : bisect(levels, top)]
            leading = [at for at in beside if edge < words[at].box[2] and words[at].box[0] < right]
            heading = [at for at in above if left < words[at].box[2] and words[at].box[0] < right]
            trailing = [at for at in beside if words[at].box[0] >= right and not position]
            label = max(leading or heading or trailing, default=label)
            following[label] += _words(text, box, "\n" if label is None and not position else "\t")
            edge = right
    for at, word in enumerate(words):
        yield word
        yield from following.get(at, ())
    yield from following[None]


def _rows(values: list[tuple[str, Box]]) -> Iterator[list[tuple[str, Box]]]:
    rows: list[list[tuple[str, Box]]] = []
    for text, box in sorted(values, key=lambda value: _level(value[1])):
        if not rows or box[1] > _level(rows[-1][0][1]):
            rows.append([])
        rows[-1].append((text, box))
    return (sorted(row, key=lambda value: value[1]) for row in rows)


def _level(box: Box) -> float:
    return (box[1] + box[3]) / 2


def _words(text: str, box: Box, before: str) -> list[Word]:
    """Each has the whole field as its box."""
    return [
        Word(before if not space else "\n" if "\r" in space or "\n" in space else " ", word, box)
        for space, word in re.findall(r"(\s*)(\S+)", text)
    ]
