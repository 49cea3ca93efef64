"""Searches the sources for the passages that a sentence is about."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from reviewloop.engine.grounding.source import Source, Where
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.reading.prose import sentences
from reviewloop.engine.reading.words import stems_of

_LONGEST = 600  # characters of one passage
_COMMON = 300  # a word in more passages than this tells nothing, and would make a search slow
_ALREADY_COVERED = 0.15  # what a word is still worth once a chosen passage has it
_PIECE = re.compile(rf"(?s)\S.{{0,{_LONGEST - 1}}}(?=\s|\Z)|\S{{1,{_LONGEST}}}")


@dataclass(frozen=True)
class Passage:
    """A sentence of a text, or a field with its name."""

    number: int
    where: Where
    text: str


class Passages:
    def __init__(self, sources: Sources) -> None:
        split = (pair for source in sources.all for pair in _split(source))
        self.all = [Passage(number, where, text) for number, (where, text) in enumerate(split)]
        self._stems = [stems_of(passage.text) for passage in self.all]
        having = defaultdict(list)
        for number, stems in enumerate(self._stems):
            for stem in stems:
                having[stem].append(number)
        self._having = dict(having)

    def about(self, sentence: str) -> Iterator[Passage]:
        """The best first. Each next one is that which adds most to what the earlier ones cover."""
        found = {stem: self._having[stem] for stem in sorted(stems_of(sentence)) if stem in self._having}
        worth = {stem: math.log(1 + len(self.all) / len(numbers)) for stem, numbers in found.items()}
        scores: Counter[int] = Counter()
        for stem, numbers in found.items():
            scores.update(dict.fromkeys(numbers[:_COMMON], worth[stem]))
        left = [number for number, _ in scores.most_common(50)]
        while left:
            best = max(
                left, key=lambda number: sum(worth[stem] for stem in worth if stem in self._stems[number])
            )
            left.remove(best)
            yield self.all[best]
            worth |= {stem: worth[stem] * _ALREADY_COVERED for stem in worth.keys() & self._stems[best]}


def _split(source: Source) -> Iterator[tuple[Where, str]]:
    text = source.text
    if not source.is_prose:
        yield Where(source), f"{source.label}: {text}"
        return
    for start, end in sentences(text):
        for piece in _PIECE.finditer(text, start, end):
            yield Where(source, piece.span()), piece[0]
