"""How a person reworded a text, as its reader sees it. One rewritten sentence is one rewording."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from rapidfuzz.distance import Indel, Postfix, Prefix

from reviewloop.engine.reading.words import keys_of
from reviewloop.engine.reviews.draft import Draft

WORD = r"\w(?:[^\s\"“”]*\w)?"  # an address or a link is one word
MOST = 6  # in one text; more are a new text

_PIECE = re.compile(rf"{WORD}|\S")
_EDITED = 0.4  # the share of words that a sentence keeps, if it is the same one edited
_BARELY_EDITED = 0.8


@dataclass(frozen=True)
class Rewording:
    start: int  # in the first draft, as it is written
    end: int
    removed: str
    added: str
    was: str  # the sentences that those words stand in
    now: str


class _Sentence(NamedTuple):
    start: int
    end: int
    text: str
    paragraph: int


Sentences = list[_Sentence]


def rewordings(before: Draft, after: Draft) -> list[Rewording]:
    old = _sentences(before.seen)
    new = _sentences(after.seen)
    pairs = [pair for gone, come in _differing(old, new) for pair in _paired(gone, come)]
    if len(pairs) > MOST:
        pairs = [(old, new)]
    return [_rewording(before.seen, gone, come) for gone, come in pairs]


def _sentences(seen: Draft) -> Sentences:
    return [
        _Sentence(start, end, " ".join(seen.text[start:end].split()), seen.text.count("\n\n", 0, start))
        for start, end in seen.sentences
    ]


def _differing(old: Sentences, new: Sentences) -> Iterator[tuple[Sentences, Sentences]]:
    was = now = 0
    for same in Indel.editops([one.text for one in old], [one.text for one in new]).as_matching_blocks():
        yield old[was : same.a], new[now : same.b]
        was = same.a + same.size
        now = same.b + same.size


def _paired(gone: Sentences, come: Sentences) -> Iterator[tuple[Sentences, Sentences]]:
    """Parts a run of changed sentences at each one that is an edit of another."""
    if 1 < len(gone) * len(come) <= (2 * MOST) ** 2:
        likeness, was, now = max(
            (Indel.normalized_similarity(keys_of(gone[was].text), keys_of(come[now].text)), was, now)
            for was, now in product(range(len(gone)), range(len(come)))
        )
        # A lone sentence is somewhat like each of the two that it was split into.
        lone, several = sorted([gone, come], key=len)
        may_be_split = len(lone) == 1 and several[0].paragraph == several[-1].paragraph
        if likeness >= (_BARELY_EDITED if may_be_split else _EDITED):
            yield from _paired(gone[:was], come[:now])
            if gone[was].text != come[now].text:
                yield [gone[was]], [come[now]]
            yield from _paired(gone[was + 1 :], come[now + 1 :])
            return
    if gone or come:
        yield gone, come


def _rewording(before: Draft, gone: Sentences, come: Sentences) -> Rewording:
    """From the first word that differs to the last."""
    now = " ".join(one.text for one in come)
    old = list(_PIECE.finditer(before.text, gone[0].start, gone[-1].end)) if gone else []
    new = list(_PIECE.finditer(now))
    old_words = [piece[0] for piece in old]
    new_words = [piece[0] for piece in new]
    lead = Prefix.similarity(old_words, new_words)
    tail = Postfix.similarity(old_words[lead:], new_words[lead:])
    if not any(map(keys_of, old_words[lead : len(old) - tail] + new_words[lead : len(new) - tail])):
        lead = max(lead - 1, 0)  # punctuation says little without its word
    old = old[lead : len(old) - tail]
    new = new[lead : len(new) - tail]
    start, end = before.as_written(old[0].start(), old[-1].end()) if old else (0, 0)
    return Rewording(start, end, _text_of(old), _text_of(new), " ".join(one.text for one in gone), now)


def _text_of(pieces: list[re.Match[str]]) -> str:
    text = pieces[0].string[pieces[0].start() : pieces[-1].end()] if pieces else ""
    return " ".join(text.split()).lstrip(",;:. ") or text
