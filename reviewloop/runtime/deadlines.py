"""A limit on an exchange as a whole, which a socket's own timeout is not: each byte starts that anew."""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Self

_PATROL_S = 0.1


class HangUp(threading.Event):
    """Set once a call is to end. A call that has no thread of its own listens for that."""

    def __init__(self) -> None:
        super().__init__()
        self.listeners: set[Callable[[], object]] = set()

    def set(self) -> None:
        super().set()
        for listener in self.listeners.copy():
            listener()


class Deadline:
    """Ends the waits on sockets within its `with` block after `seconds`, or once `hang_up` is set."""

    def __init__(self, seconds: float, hang_up: threading.Event | None = None) -> None:
        self._seconds = seconds
        self._ends = time.monotonic() + seconds
        self._hang_up = hang_up
        self.request_sent = False  # so the other side may have begun on it

    def __enter__(self) -> Self:
        self._outer = _current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._outer)

    @property
    def why_over(self) -> str | None:
        if self._hang_up and self._hang_up.is_set():
            return "the call was hung up"
        return f"no answer within {self._seconds:g} seconds" if time.monotonic() >= self._ends else None

    @contextmanager
    def waiting_on(self, connection: socket.socket) -> Iterator[None]:
        """Raises TimeoutError, also where being cut off would look like the end of the data."""
        if self.why_over:
            raise TimeoutError(self.why_over)
        _watchdog.watch(connection, self)
        try:
            yield
        finally:
            if not _watchdog.release(connection):
                raise TimeoutError(self.why_over)


class _Watchdog:
    """One thread for the process, which shuts down the sockets that are waited on past their deadline."""

    def __init__(self) -> None:
        self._watched: dict[socket.socket, Deadline] = {}
        self._lock = threading.Lock()  # or a socket might be closed, and its number reused, as it is cut
        self._thread: threading.Thread | None = None

    def watch(self, connection: socket.socket, deadline: Deadline) -> None:
        with self._lock:
            self._watched[connection] = deadline
            if not (self._thread and self._thread.is_alive()):  # a fork leaves it behind
                self._thread = threading.Thread(target=self._patrol, name="deadlines", daemon=True)
                self._thread.start()

    def release(self, connection: socket.socket) -> bool:
        """False if it was cut."""
        with self._lock:
            return self._watched.pop(connection, None) is not None

    def _patrol(self) -> None:
        while True:
            time.sleep(_PATROL_S)
            with self._lock:
                for connection in [one for one, deadline in self._watched.items() if deadline.why_over]:
                    with suppress(OSError):  # not connecting yet, so it is cut next time
                        # The TLS socket's own method would also take the encryption off.
                        socket.socket.shutdown(connection, socket.SHUT_RDWR)
                        del self._watched[connection]


_current: ContextVar[Deadline] = ContextVar("deadline")
_watchdog = _Watchdog()
current_deadline = _current.get
