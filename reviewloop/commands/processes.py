"""`--processes`: further processes that serve as the first one does, on the socket that it listens on."""

import multiprocessing
import socket
import threading
import time
from argparse import Namespace
from multiprocessing.process import BaseProcess
from pkgutil import resolve_name
from typing import Any

from reviewloop.commands.terminal import remark

RESTARTS_EVERY_S = 2


class FurtherProcesses:
    def __init__(self, args: Namespace, listener: socket.socket) -> None:
        self._args = args
        self._listener = listener
        # They stop once this pipe closes, which it also does if the first process is killed.
        self._lifeline, self._our_end = multiprocessing.Pipe(duplex=False)
        self._processes = [self._start() for _ in range(args.processes - 1)]
        self._started_at = time.monotonic()

    def replace_the_dead(self) -> None:
        for position, process in enumerate(self._processes):
            if not process.is_alive() and time.monotonic() > self._started_at + RESTARTS_EVERY_S:
                remark(f"Process {process.pid} ended with {process.exitcode}. Starting another.")
                self._processes[position] = self._start()
                self._started_at = time.monotonic()

    def begin_to_stop(self) -> None:
        self._our_end.close()

    def finish(self) -> None:
        for process in self._processes:
            process.join()

    def kill(self) -> None:
        for process in self._processes:
            process.kill()

    def _start(self) -> BaseProcess:
        given = self._args, self._listener, self._lifeline
        process = multiprocessing.get_context("spawn").Process(target=_serve, args=given)
        process.start()
        return process


def _serve(args: Namespace, listener: socket.socket, lifeline: Any) -> None:
    stopping = threading.Event()

    def follow_the_first() -> None:
        lifeline.poll(None)
        stopping.set()

    threading.Thread(target=follow_the_first, daemon=True).start()
    # By name, since that module needs Django to be set up.
    with resolve_name("reviewloop.commands.database:opened")():
        resolve_name("reviewloop.commands.serving:serve_beside_the_first")(args, listener, stopping)
