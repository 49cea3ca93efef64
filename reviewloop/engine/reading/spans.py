"""Things that were found in one text, by several readers."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar


class Placed(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


Some = TypeVar("Some", bound=Placed)


def overlapping(ordered: Sequence[Some], start: int, end: int) -> Some | None:
    """The first that shares a character with the span. They must not overlap each other."""
    index = bisect_right(ordered, start, key=lambda one: one.end)
    return ordered[index] if index < len(ordered) and ordered[index].start < end else None


def without_overlaps(preferred: Sequence[Some], others: Iterable[Some]) -> list[Some]:
    apart = (one for one in others if not overlapping(preferred, one.start, one.end))
    return sorted([*preferred, *apart], key=lambda one: one.start)


def blanked(text: str, spans: Iterable[tuple[int, int]], fill: str = "\0") -> str:
    """The same offsets."""
    letters = list(text)
    for start, end in spans:
        letters[start:end] = fill * (end - start)
    return "".join(letters)
