"""uvicorn, in a thread of its own."""

import ctypes
import socket
import sys
import threading
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.db import DatabaseError

from reviewloop.core.db import patience_s
from reviewloop.gateway.app import Gateway
from reviewloop.lifecycle import callers
from reviewloop.runs.waiting import watcher
from reviewloop.runtime import side_processes
from reviewloop.serving.app import Application
from reviewloop.serving.protocol import LimitedHead
from reviewloop.worker.process import repeat, tend_leases
from reviewloop.worker.workload import Workload

# A call needs the interpreter a dozen times, and beside a busy thread would wait 5 ms for each.
# But every waiting thread wakes this often, and at 1 ms that took a tenth of a busy worker's time.
SWITCHES_EVERY_S = 0.003
_M_MMAP_THRESHOLD = -3


class WebServer:
    def __init__(self, listener: socket.socket) -> None:
        self._socket = listener

    def start(self, workload: Workload) -> None:
        """The workload is the gateway's own, so that its calls take none of a worker's threads."""
        _allow_many_connections()
        _give_large_blocks_back()
        sys.setswitchinterval(SWITCHES_EVERY_S)
        side_processes.start_using()
        tend_leases(workload)
        gateway = self._gateway = Gateway(workload)
        repeat(gateway.renew_callers, every=callers.RENEW_EVERY_S)
        repeat(gateway.notes.store, every=0.5)
        repeat(gateway.admissions.learn_observed, every=30)
        config = uvicorn.Config(
            Application(gateway),
            interface="asgi3",
            http=LimitedHead,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,  # Django reads one, and only if REVIEWLOOP_URL is https
            timeout_keep_alive=75,  # longer than a client's or a proxy's, so that theirs ends first
            timeout_graceful_shutdown=int(settings.GRACE_SECONDS) + 2,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(
            target=self._server.run, args=[[self._socket]], name="web", daemon=True
        )
        self._thread.start()

    def begin_to_stop(self) -> None:
        """It takes no more connections. Whoever waits for a person is answered with the run as it is."""
        self._server.should_exit = True
        watcher.close()

    def finish(self, grace_s: float) -> None:
        """Calls under way have the grace to finish in, with their reviews and revisions."""
        self._thread.join(max(grace_s, 0))
        self._gateway.end_calls()
        self._gateway.workload.drain(0)
        self._thread.join(3)
        self._gateway.observer.finish(1)
        with suppress(DatabaseError):
            patience_s.set(1)
            self._gateway.notes.store()


def _allow_many_connections() -> None:
    """Each waiting caller is an open file, and the usual allowance is 1,024."""
    with suppress(ImportError, ValueError, OSError):
        import resource  # not on Windows

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 65_536)), hard))


def _give_large_blocks_back() -> None:
    """By default glibc keeps their memory once it has seen a few, as after a burst of large requests."""
    with suppress(AttributeError, OSError, TypeError):  # other C libraries have no such call
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**20)
