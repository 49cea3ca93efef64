"""Finds a run of words in the sources, whatever their case, spacing and punctuation."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence

from reviewloop.engine.grounding.source import Source, Where
from reviewloop.engine.grounding.sources import Sources
from reviewloop.engine.reading.locales import Locale
from reviewloop.engine.reading.words import key_of, keys_of, spans_of

_BYTES_OF_A_WORD = 60


class _Words:
    """In columns, since an object for each word would take several times the memory."""

    def __init__(self) -> None:
        self.keys: list[str] = []
        self.owners: list[Source] = []
        self.starts = array("I")
        self.ends = array("I")

    def __len__(self) -> int:
        return len(self.keys)


def _words(sources: list[Source], _: Locale) -> _Words:
    words = _Words()
    labels: dict[str, list[str]] = {}
    shared: dict[str, str] = {}  # one copy of each key
    for source in sources:
        label = "" if source.is_prose else source.label
        if label not in labels:
            labels[label] = keys_of(label)
        for key in labels[label]:
            words.keys.append(key)
            words.starts.append(0)
            words.ends.append(0)
        text = source.text
        for start, end in spans_of(text):
            key = key_of(text[start:end])
            words.keys.append(shared.setdefault(key, key))
            words.starts.append(start)
            words.ends.append(end)
        words.owners += [source] * (len(words.keys) - len(words.owners))
    return words


class Wording(_Words):
    """All the sources' words in a row. A field's value follows the words of its key, which take no room."""

    def __init__(self, sources: Sources) -> None:
        super().__init__()
        for words in sources.read(_words, bytes_each=_BYTES_OF_A_WORD):
            self.keys += words.keys
            self.owners += words.owners
            self.starts += words.starts
            self.ends += words.ends
        positions: dict[str, array[int]] = defaultdict(lambda: array("I"))
        for position, key in enumerate(self.keys):
            positions[key].append(position)
        self.positions: dict[str, Sequence[int]] = dict(positions)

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
        span = self.starts[first], self.ends[last]
        return Where(self.owners[first], span if span[1] else None)

    def written(self, position: int) -> str:
        if not 0 <= position < len(self):
            return ""
        return self.owners[position].text[self.starts[position] : self.ends[position]]

    def follows_directly(self, position: int) -> bool:
        """Whether only a space parts this word from the one before."""
        if not 0 < position < len(self) or self.owners[position] is not self.owners[position - 1]:
            return False
        return self.owners[position].text[self.ends[position - 1] : self.starts[position]] == " "
