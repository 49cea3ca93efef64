"""Wakes those who wait for runs. One thread asks the database about all, so any process may move a run."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Collection, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error

from reviewloop.core.db import release_connection
from reviewloop.core.errors import TooManyRequests
from reviewloop.runs.models import Run

LOOKS_EVERY_S = 0.25
RESTS_FOR = 10  # times as long as a look took, which bounds its share of the processor
_IDS_AT_ONCE = 900

log = logging.getLogger(__name__)


class Watcher:
    def __init__(self) -> None:
        self._waits: dict[Future[None], tuple[int, Collection[str]]] = {}
        self._nudged, self._starting = threading.Event(), threading.Lock()
        self._thread: threading.Thread | None = None
        self.closed = False

    def once_past(self, run_id: int, statuses: Collection[str]) -> Future[None]:
        """Done once the run has none of these statuses. Cancel it to stop waiting."""
        wait: Future[None] = Future()
        self._waits[wait] = run_id, statuses
        wait.add_done_callback(self._waits.pop)
        with self._starting:
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._watch, name="watcher", daemon=True)
                self._thread.start()
        self.nudge()
        return wait

    def nudge(self) -> None:
        """A run has changed in this process."""
        if self._waits:
            self._nudged.set()

    def close(self) -> None:
        """The process is stopping, so each wait ends now."""
        self.closed = True
        self.nudge()

    def _watch(self) -> None:
        while True:
            self._nudged.wait(LOOKS_EVERY_S)
            self._nudged.clear()
            started = time.thread_time()
            try:
                self._look()
            except Error:
                log.exception("the runs that callers wait for could not be read")
                time.sleep(1)
            finally:
                release_connection()
            time.sleep(min((time.thread_time() - started) * RESTS_FOR, LOOKS_EVERY_S))

    def _look(self) -> None:
        waits = self._waits.copy()
        ids = [] if self.closed else list({id for id, _ in waits.values()})
        now: dict[int, str] = {}
        for start in range(0, len(ids), _IDS_AT_ONCE):
            now.update(
                Run.objects.filter(pk__in=ids[start : start + _IDS_AT_ONCE]).values_list("pk", "status")
            )
        for wait, (id, statuses) in waits.items():
            if now.get(id, "") not in statuses:
                with suppress(InvalidStateError):  # it has just been cancelled
                    wait.set_result(None)


watcher = Watcher()
_waiting: Counter[int] = Counter()  # by user. Only the server's event loop changes it


class NoRoomToWait(TooManyRequests):
    pass


@contextmanager
def place_to_wait(user_id: int) -> Iterator[None]:
    if _waiting[user_id] >= settings.WAITING_CALLERS:
        raise NoRoomToWait(f"This user already has {settings.WAITING_CALLERS:,} requests waiting.")
    _waiting[user_id] += 1
    try:
        yield
    finally:
        _waiting[user_id] -= 1
