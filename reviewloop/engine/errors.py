"""The two ways in which the engine refuses."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Self


class BadInput(ValueError):
    """A rubric, file or request that cannot be used. The message names the place and the cause."""

    def at(self, place: str) -> Self:
        """The same error, with a wider place before each of its lines."""
        return type(self)("\n".join(f"{place}: {line}" for line in str(self).splitlines()))


class TooLarge(BadInput):
    """Input past a stated limit."""


class CheckError(Exception):
    """A criterion could not be decided. That is never a pass, and never the writer's fault."""


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: the nearest valid one, or else the valid ones."""
    names = sorted(known)
    if nearest := get_close_matches(name.lower(), names, n=1):
        return f'; did you mean "{nearest[0]}"?'
    return f"; choose from {', '.join(names[:30])}" if names else ""
