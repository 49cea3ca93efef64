"""`serve`, `web` and `worker`."""

import gc
import os
import signal
import socket
import threading
import time
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from django.conf import settings
from django.urls import reverse

from reviewloop.commands.demo.setup import prepare_demo
from reviewloop.commands.processes import FurtherProcesses
from reviewloop.commands.terminal import remark, result
from reviewloop.core.actions import has_owner, setup_code
from reviewloop.core.db import release_connection
from reviewloop.engine.errors import BadInput
from reviewloop.runtime import tracing
from reviewloop.worker.process import Worker
from reviewloop.worker.workload import Workload

if TYPE_CHECKING:
    from reviewloop.serving.server import WebServer


def serve(args: Namespace) -> None:
    if args.processes < 1 or (args.demo and args.processes > 1):
        raise BadInput("--processes must be 1 for the demo, and otherwise at least that.")
    listener = _listen(args)
    server = _server_on(listener, args)
    workload = prepare_demo(result) if args.demo else Workload()
    further = FurtherProcesses(args, listener)
    _run_until_stopped(server, Worker(workload) if args.works else None, further)


def worker(args: Namespace) -> None:
    _run_until_stopped(None, Worker(Workload()), None)


def serve_beside_the_first(args: Namespace, listener: socket.socket, stopping: threading.Event) -> None:
    server, worker = _server_on(listener, args), Worker(Workload()) if args.works else None
    _on_stop_signal(stopping.set)
    _start(server, worker)
    while not stopping.is_set():
        time.sleep(0.1)
    _stop(server, worker)
    _leave()


def _listen(args: Namespace) -> socket.socket:
    try:
        family = socket.getaddrinfo(args.host, args.port, type=socket.SOCK_STREAM)[0][0]
        listener = socket.create_server((args.host, args.port), family=family, backlog=2048)
    except (OSError, ValueError, OverflowError) as error:
        raise BadInput(f"Cannot listen on {args.host}:{args.port}: {error}. Try another --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _server_on(listener: socket.socket, args: Namespace) -> "WebServer":
    from reviewloop.serving.server import WebServer  # a worker needs none of it

    if not settings.PUBLIC_URL:
        host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(
            args.host, f"[{args.host}]" if ":" in args.host else args.host
        )
        settings.BASE_URL = f"http://{host}:{listener.getsockname()[1]}"
        if args.host not in ("127.0.0.1", "localhost", "::1"):
            settings.ALLOWED_HOSTS = ["*"]  # no link is ever built from the Host header
    return WebServer(listener)


def _run_until_stopped(
    server: "WebServer | None", worker: Worker | None, further: FurtherProcesses | None
) -> None:
    def hurry() -> None:
        if further:
            further.kill()
        os._exit(1)

    stopping = threading.Event()
    _on_stop_signal(lambda: hurry() if stopping.is_set() else stopping.set())
    _start(server, worker)
    if server and settings.PASSWORDS and not has_owner():
        link = settings.BASE_URL + reverse("first_admin", args=[setup_code()])
        result(f"Create the first admin at {link}")
    result(f"reviewloop is running at {settings.BASE_URL}" if server else "The worker is running.")
    release_connection()
    while not stopping.is_set():
        if further:
            further.replace_the_dead()
        time.sleep(0.1)
    remark("Finishing the calls in flight. Stop it again to leave at once.")
    if further:
        further.begin_to_stop()
    _stop(server, worker)
    if further:
        further.finish()
    _leave()


def _on_stop_signal(handle: Callable[[], object]) -> None:
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: handle())


def _start(server: "WebServer | None", worker: Worker | None) -> None:
    gc.set_threshold(20_000)  # or the SDK's many classes are scanned again and again
    gc.freeze()
    if worker:
        worker.start()
    if server:
        server.start(Workload(worker.workload.stand_in_for) if worker else Workload())


def _stop(server: "WebServer | None", worker: Worker | None) -> None:
    grace_ends = time.monotonic() + settings.GRACE_SECONDS
    if server:
        server.begin_to_stop()
    if worker:
        worker.stop()
    if server:
        server.finish(grace_ends - time.monotonic())


def _leave() -> NoReturn:
    tracing.stop()
    os._exit(0)  # all is saved, and Celery's threads cannot be joined from here
