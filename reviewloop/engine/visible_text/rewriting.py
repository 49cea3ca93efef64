"""A text that is made from another, and knows where each of its parts came from."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

Span = tuple[int, int]


@dataclass(frozen=True)
class Rewritten:
    """Without an `earlier` one, it is the text as written."""

    text: str
    earlier: "Rewritten | None" = None
    starts: list[int] = field(default_factory=list)  # of its pieces
    origins: list[Span] = field(default_factory=list)  # of each piece, in the earlier text

    @property
    def written(self) -> str:
        return self.earlier.written if self.earlier else self.text

    def as_written(self, start: int, end: int) -> Span:
        if self.earlier is None:
            return start, end
        if not self.starts:
            return 0, 0
        first = self._origin(start)[0]
        return self.earlier.as_written(first, max(self._origin(end - 1)[1], first) if end > start else first)

    def written_spans(self) -> Iterator[Span]:
        assert self.earlier
        return (self.earlier.as_written(start, end) for start, end in self.origins if end > start)

    def replaced(self, pattern: re.Pattern[str], new: Callable[[re.Match[str]], str]) -> "Rewritten":
        """Itself, if nothing changes."""
        rewriter = Rewriter(self)
        at = 0
        for found in pattern.finditer(self.text):
            if (words := new(found)) != found[0]:
                rewriter.copy(at, found.start())
                rewriter.put(words, *found.span())
                at = found.end()
        if not at:
            return self
        rewriter.copy(at, len(self.text))
        return rewriter.done()

    def _origin(self, offset: int) -> Span:
        """Of one character. A piece that changed its length is only placed as a whole."""
        index = max(bisect_right(self.starts, offset) - 1, 0)
        first, last = self.origins[index]
        start = self.starts[index]
        end = self.starts[index + 1] if index + 1 < len(self.starts) else len(self.text)
        if offset >= end:
            return last, last
        return (
            (first + offset - start, first + offset - start + 1)
            if last - first == end - start
            else (first, last)
        )


class Rewriter:
    def __init__(self, earlier: Rewritten) -> None:
        self._earlier = earlier
        self.length = 0
        self._pieces: list[str] = []
        self._starts: list[int] = []
        self._origins: list[Span] = []

    def put(self, words: str, start: int, end: int) -> None:
        if words:
            self._pieces.append(words)
            self._starts.append(self.length)
            self._origins.append((start, end))
            self.length += len(words)

    def copy(self, start: int, end: int) -> None:
        self.put(self._earlier.text[start:end], start, end)

    def done(self) -> Rewritten:
        return Rewritten("".join(self._pieces), self._earlier, self._starts, self._origins)


@dataclass(frozen=True)
class Parted:
    """A marked-up text, parted into what shows and what does not."""

    shown: Rewritten
    hidden: Rewritten
    concealed: list[Span] = field(default_factory=list)  # as written: comments and elements that do not show
    unshown: list[Span] = field(default_factory=list)  # of those, the text, which some mail programs do show
