"""What was read in large sources, kept for the next turn of a conversation, which brings them again."""

import pickle
import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

from cachetools import TTLCache

from reviewloop.engine.expressions.values import Lasting, exact

MAX_BYTES = 400_000_000  # as estimated
# These are customers' words. The two times together stay under ten minutes.
KEPT_SECONDS = 540
SWEEP_SECONDS = 30
_WORTH_KEEPING = 1000  # bytes
_BYTES_FOR_EACH_PICKLED = 45  # with the paths and the sources that are worked out from it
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


class _LastingObject(Lasting, dict[str, Any]):
    pass


class _LastingList(Lasting, list[Any]):
    pass


def exact_input(input: dict[str, Any]) -> Any:
    """As `exact`. A tool's result that is a large table is converted once, and not again with each turn."""
    made = {}
    results = input.get("tool_results")
    for result in results if isinstance(results, list) else ():
        if type(result) in (dict, list) and len(pickled := pickle.dumps(result)) > _WORTH_KEEPING:
            made[id(result)] = _lasting(
                result, sha256(pickled).digest(), _BYTES_FOR_EACH_PICKLED * len(pickled)
            )
    return exact(input, made)


def _lasting(result: Any, digest: bytes, size: int) -> Lasting:
    def convert() -> Lasting:
        part = (_LastingObject if isinstance(result, dict) else _LastingList)(exact(result))
        part.digest = digest
        return part

    return kept(digest, convert, lambda _: size)


def _sweep() -> None:
    """By itself the cache drops what has expired only when it is written to, so never in an idle process."""
    while True:
        threading.Event().wait(SWEEP_SECONDS)
        with _lock:
            _entries.expire()
