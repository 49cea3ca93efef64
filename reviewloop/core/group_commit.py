"""Commits the writes of many threads together, so that they wait for the disk once."""

import threading
from collections.abc import Callable
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from typing import Any

from reviewloop.core.db import writing

LARGEST_GROUP = 32  # so that others, such as a person's decision, soon get their turn to write


@dataclass
class _Write:
    work: Callable[[], object]
    order: Any
    context: Context = field(default_factory=copy_context)
    woken: threading.Event = field(default_factory=threading.Event)
    is_done: bool = False
    error: BaseException | None = None


_waiting: list[_Write] = []  # the thread of the first one commits for those behind it
_lock = threading.Lock()


def commit_together(work: Callable[[], object], order: Any) -> None:
    """Returns once its writes are on disk. One that fails is taken back alone, and raises here.

    A group is written by `order`, so that two processes lock the rows that they share in the same order.
    """
    write = _Write(work, order)
    with _lock:
        _waiting.append(write)
        is_first = len(_waiting) == 1
    if not is_first:
        write.woken.wait()
    if not write.is_done:
        _commit(_waiting[:LARGEST_GROUP])
    if write.error:
        raise write.error


def _commit(group: list[_Write]) -> None:
    try:
        with writing():
            if len(group) == 1:
                group[0].work()
            else:
                for write in sorted(group, key=lambda write: write.order):
                    write.context.run(_attempt, write)
    except BaseException as error:
        for write in group:
            write.error = write.error or error
    for write in group:
        write.is_done = True
    with _lock:
        del _waiting[: len(group)]
        for write in [*group, *_waiting[:1]]:
            write.woken.set()


def _attempt(write: _Write) -> None:
    try:
        with writing():
            write.work()
    except Exception as error:
        write.error = error
