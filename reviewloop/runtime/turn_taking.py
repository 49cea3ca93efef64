"""Sharing something scarce between teams, so that one team's backlog holds up no other."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Whose work this is. It decides only who goes next, and never what anyone may see.
working_for: ContextVar[str] = ContextVar("working_for", default="")


class TurnTaking:
    """Lets so many threads in at once. The teams of those that wait take turns."""

    def __init__(self, places: int) -> None:
        self._free = places
        self._waiting: dict[str, deque[threading.Event]] = {}  # the team that is next comes first
        self._lock = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        admitted = threading.Event()
        with self._lock:
            self._waiting.setdefault(working_for.get(), deque()).append(admitted)
            self._admit_next()
        admitted.wait()
        try:
            yield
        finally:
            with self._lock:
                self._free += 1
                self._go_last(working_for.get())
                self._admit_next()

    def _admit_next(self) -> None:
        if self._free and self._waiting:
            self._free -= 1
            team = next(iter(self._waiting))
            self._waiting[team].popleft().set()
            self._go_last(team)

    def _go_last(self, team: str) -> None:
        if queue := self._waiting.pop(team, None):
            self._waiting[team] = queue
