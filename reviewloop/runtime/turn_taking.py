"""Sharing something scarce between teams, so that one team's backlog holds up no other."""

import threading
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# Whose work this is. It decides only who goes next, and never what anyone may see.
working_for: ContextVar[str] = ContextVar("working_for", default="")


class TurnTaking:
    """Lets so many threads in at once. Teams take turns, and of several places none gets the last."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._inside: Counter[str] = Counter()
        self._waiting: dict[str, deque[threading.Event]] = {}  # the team that is next comes first
        self._lock = threading.Lock()

    @contextmanager
    def turn(self) -> Iterator[None]:
        team, admitted = working_for.get(), threading.Event()
        with self._lock:
            self._waiting.setdefault(team, deque()).append(admitted)
            self._admit_next()
        admitted.wait()
        try:
            yield
        finally:
            with self._lock:
                self._inside[team] -= 1
                self._go_last(team)
                self._admit_next()

    def _admit_next(self) -> None:
        most_for_one = max(self._places - 1, 1)
        team = next((team for team in self._waiting if self._inside[team] < most_for_one), None)
        if team is not None and self._inside.total() < self._places:
            self._inside[team] += 1
            self._waiting[team].popleft().set()
            self._go_last(team)

    def _go_last(self, team: str) -> None:
        if queue := self._waiting.pop(team, None):
            self._waiting[team] = queue
