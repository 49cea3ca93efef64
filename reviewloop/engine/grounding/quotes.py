"""Finds a quotation in the sources, as long as what it leaves out does not change what it says."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice

from reviewloop.engine.grounding.source import Where
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.grounding.wording import Wording
from reviewloop.engine.reading.words import keys_of

# Between two sentences, a "she said" may be left out with no mark.
_LEFT_OUT = re.compile(r"(\.\.\.|\. \. \.|…|\[[^\[\]]{0,80}\]|(?<=[a-z]{4}[.!?]) (?=[A-Z]))")
_NEGATION = re.compile(
    r"(?i)\b(?:not?|never|cannot|neither|nor|nicht|nie|kein\w*|pas|jamais|nunca|non|niet|geen|não)\b|n['’]t\b"
)
_NEXT_SENTENCE = re.compile(r"[.!?]\W*\s")
_SMALL_WORDS = {"a", "an", "the", "and"}
_MOST_PLACES = 20


class Quotes:
    def __init__(self, sources: Sources) -> None:
        self._wording = sources.index(Wording)

    def places_of(self, quotation: str) -> list[list[Where]] | None:
        """For each of its pieces. None if one is missing."""
        pieces: list[list[Where]] = []
        marks = ""
        for at, part in enumerate(_LEFT_OUT.split(quotation)):
            if at % 2 or not (keys := keys_of(part)):
                marks += part
                continue
            places = list(islice(self._wording.find(keys), _MOST_PLACES)) or list(self._loosely(keys))
            if pieces:
                places = _following(pieces[-1], marks, places)
            if not places:
                return None
            pieces.append(places)
            marks = ""
        return pieces

    def _loosely(self, keys: list[str]) -> Iterator[Where]:
        """Whatever its articles, and wherever its words are divided, as at a line's end."""
        positions, starts, row = self._row
        letters = "".join(_spelled(key) for key in keys if key not in _SMALL_WORDS)
        for found in islice(re.finditer(re.escape(letters), row), _MOST_PLACES if letters else 0):
            first, after = bisect_left(starts, found.start()), bisect_left(starts, found.end())
            if (starts[first], starts[after]) == found.span():
                first, last = positions[first], positions[after - 1]
                if self._wording.owners[first] is self._wording.owners[last]:
                    yield self._wording.where(first, last)

    @cached_property
    def _row(self) -> tuple[list[int], list[int], str]:
        """The words that count, where each starts in the row of all their letters, and that row."""
        positions = [at for at, key in enumerate(self._wording.keys) if key not in _SMALL_WORDS]
        words = [_spelled(self._wording.keys[at]) for at in positions]
        return positions, [0, *accumulate(map(len, words))], "".join(words)


def _spelled(key: str) -> str:
    return f"({key})" if key.isdigit() else key  # or 1.5 would be 15


def _following(earlier: list[Where], marks: str, places: list[Where]) -> list[Where]:
    """Within a sentence, a "not" may be neither left out nor put in."""
    adds_a_negation = bool(_NEGATION.search(marks))
    gaps = [(place, gap) for place in places if (gap := _gap(earlier, place)) is not None]
    if not gaps:  # the pieces are from different sentences
        return [] if adds_a_negation else places
    return [place for place, gap in gaps if bool(_NEGATION.search(gap)) == adds_a_negation]


def _gap(earlier: list[Where], place: Where) -> str | None:
    """What stands between it and the piece before, if they are in one sentence."""
    start = place.span[0] if place.span else 0
    ends = [
        one.span[1] for one in earlier if one.source is place.source and one.span and one.span[1] <= start
    ]
    gap = place.source.text[max(ends) : start] if ends else None
    return None if gap is None or _NEXT_SENTENCE.search(gap) else gap
