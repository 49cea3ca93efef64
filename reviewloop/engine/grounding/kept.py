"""What was read in large sources, kept for the next turn of a conversation, which brings them again."""

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from cachetools import TTLCache

MAX_BYTES = 400_000_000  # as estimated
# These are customers' words. The two times together stay under ten minutes.
KEPT_SECONDS = 540
SWEEP_SECONDS = 30
_SWEEPER = "sweeper of kept readings"

Reading = TypeVar("Reading")


class _Entry(NamedTuple):
    reading: Any
    size: int


_entries: TTLCache[Hashable, _Entry] = TTLCache(MAX_BYTES, KEPT_SECONDS, getsizeof=lambda entry: entry.size)
_lock = threading.Lock()


def kept(key: Hashable, read: Callable[[], Reading], size_of: Callable[[Reading], int]) -> Reading:
    """Threads share the reading, so nobody may change it."""
    with _lock:
        entry = _entries.get(key)
    if entry is not None:
        return entry.reading  # type: ignore[no-any-return]
    reading = read()  # outside the lock, or one large source would hold up every review
    with _lock:
        with suppress(ValueError):  # it is larger than the whole cache
            _entries[key] = _Entry(reading, size_of(reading))
        if not any(thread.name == _SWEEPER for thread in threading.enumerate()):
            threading.Thread(target=_sweep, name=_SWEEPER, daemon=True).start()
    return reading


def _sweep() -> None:
    """By itself the cache drops what has expired only when it is written to, so never in an idle process."""
    while True:
        threading.Event().wait(SWEEP_SECONDS)
        with _lock:
            _entries.expire()
