"""Patterns that an admin wrote, which must not be able to hang a worker."""

from collections.abc import Iterator
from math import prod
from typing import Annotated

import regex
from pydantic import AfterValidator

from reviewloop.engine.errors import BadInput, CheckError

TIMEOUT_S = 2
MAX_REPEATS = 100_000


def compilable(pattern: str) -> str:
    # Compiling writes counted repeats out, and nested ones multiply.
    counts = [(before in ")}", int(n)) for before, n in regex.findall(r"(?<=(.))\{(\d{1,12})", pattern)]
    longest = max((n for grouped, n in counts if not grouped), default=1)
    if longest * prod(n or 1 for grouped, n in counts if grouped) > MAX_REPEATS:
        raise BadInput(f"the pattern's counted repeats multiply to more than {MAX_REPEATS:,}")
    try:
        regex.compile(pattern)
    except Exception as error:  # odd patterns raise several types besides regex.error
        raise BadInput(f"not a valid pattern: {error}") from None
    return pattern


Pattern = Annotated[str, AfterValidator(compilable)]


def matches(pattern: str, text: str, flags: int = 0, *, partial: bool = False) -> Iterator[regex.Match[str]]:
    """With `partial`, also one that more text could complete."""
    try:
        yield from regex.finditer(pattern, text, flags, partial=partial, timeout=TIMEOUT_S)
    except (TimeoutError, MemoryError):
        raise CheckError(f"the pattern `{pattern}` took more than {TIMEOUT_S} seconds") from None


def occurs(pattern: str, text: str, flags: int = 0) -> bool:
    return next(matches(pattern, text, flags), None) is not None
