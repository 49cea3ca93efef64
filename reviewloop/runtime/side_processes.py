"""Long work for the processor, done beside a process that serves requests.

Python runs one thread at a time, so such work in that process would slow every other request.
"""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from reviewloop.engine.errors import CheckError
from reviewloop.engine.requests.item import LARGE_BYTES
from reviewloop.engine.requests.ledger import NOTHING_EARLIER
from reviewloop.engine.reviews import review
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Review
from reviewloop.runtime.turn_taking import TurnTaking

PROCESSES = min(max(os.cpu_count() or 1, 2), 4)
IDLE_S = 600  # then one ends, which gives its memory back

Result = TypeVar("Result")


class SideProcesses:
    """Each is started when it is first needed."""

    def __init__(self) -> None:
        self._turns = TurnTaking(PROCESSES)
        self._idle: dict[int, Connection | None] = dict.fromkeys(range(PROCESSES))
        self._lock = threading.Lock()

    def run(self, work: Callable[[], Result], affinity: str = "") -> Result:
        """Work with one `affinity` goes to one process if that is idle, where what it reads may be kept."""
        with self._turns.turn():
            with self._lock:
                number = min(self._idle, key=lambda number: (number - hash(affinity)) % PROCESSES)
                connection = self._idle.pop(number)
            try:
                if connection is None or connection.poll():  # it has ended
                    connection = _start()
                connection.send(work)
                result, error = connection.recv()
            except (EOFError, OSError):
                connection = None
                raise CheckError("the process that read it ended, perhaps for lack of memory") from None
            finally:
                with self._lock:
                    self._idle[number] = connection
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def check(self, facts: Facts, text: str) -> Review:
        files = [replace(file, content=bytes) for file in facts.files]  # only a model gets their content
        request = replace(facts.request, subject=replace(facts.subject, files=files, ledger=NOTHING_EARLIER))
        messages = facts.input.get("messages")
        conversation = str(messages[:1] if isinstance(messages, list) else "")
        return self.run(partial(review.check_draft, Facts(facts.rubric, request), text), conversation)


_in_use: SideProcesses | None = None


def start_using() -> None:
    global _in_use
    _in_use = SideProcesses()
    review.check_elsewhere = _in_use.check


def aside_if_large(size: int, work: Callable[[], Result]) -> Result:
    """`work` and its result must be such as pickle takes."""
    return _in_use.run(work) if _in_use and size > LARGE_BYTES else work()


def apart_if_large(size: int, work: Callable[[], Result]) -> Result:
    """As `aside_if_large`, for work so long that reviews must not queue behind it. Its process then ends."""
    return SideProcesses().run(work) if _in_use and size > LARGE_BYTES else work()


def _start() -> Any:
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.get_context("spawn").Process(target=_serve, args=[theirs], daemon=True).start()
    theirs.close()
    return ours


def _serve(connection: Connection) -> None:
    """It outlasts a signal to stop, since its parent still has calls to finish, and ends with that."""
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, signal.SIG_IGN)
    gc.set_threshold(100_000)  # or what is kept of large sources is scanned again and again
    with suppress(AttributeError):  # Windows has no such call
        os.nice(10)
    with suppress(EOFError, OSError):
        while connection.poll(IDLE_S):
            connection.send(_outcome_of(connection.recv()))


def _outcome_of(work: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return work(), None
    except Exception as error:
        return None, error
