"""Finds a run of words in the sources, whatever their case, spacing and punctuation."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from reviewloop.engine.grounding.sources import Source, Sources, Where
from reviewloop.engine.reading.words import Word, keys_of, read_words


class Wording:
    """All the sources' words in a row. A field's value follows the words of its key, which take no room."""

    def __init__(self, sources: Sources) -> None:
        self.words: list[Word] = []
        self.owners: list[Source] = []
        for source in sources.all:
            label = [] if source.is_prose else [Word(0, 0, key) for key in keys_of(source.label)]
            self.words += [*label, *read_words(source.text)]
            self.owners += [source] * (len(self.words) - len(self.owners))
        self.keys = [word.key for word in self.words]
        positions = defaultdict(list)
        for position, key in enumerate(self.keys):
            positions[key].append(position)
        self.positions = dict(positions)

    def find(self, keys: Sequence[str]) -> Iterator[Where]:
        if not keys:
            return
        rarest = min(range(len(keys)), key=lambda at: len(self.positions.get(keys[at], ())))
        for position in self.positions.get(keys[rarest], ()):
            first = position - rarest
            last = first + len(keys) - 1
            if (
                first >= 0
                and self.keys[first : last + 1] == list(keys)
                and self.owners[first] is self.owners[last]
            ):
                yield self.where(first, last)

    def where(self, first: int, last: int) -> Where:
        span = self.words[first].start, self.words[last].end
        return Where(self.owners[first], span if span[1] else None)

    def written(self, position: int) -> str:
        if not 0 <= position < len(self.words):
            return ""
        return self.owners[position].text[self.words[position].start : self.words[position].end]

    def follows_directly(self, position: int) -> bool:
        """Whether only a space parts this word from the one before."""
        if not 0 < position < len(self.words) or self.owners[position] is not self.owners[position - 1]:
            return False
        return self.owners[position].text[self.words[position - 1].end : self.words[position].start] == " "
