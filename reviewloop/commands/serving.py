"""`serve`, `web` and `worker`."""

import gc
import os
import signal
import threading
import time
from argparse import Namespace
from typing import TYPE_CHECKING

from django.conf import settings
from django.urls import reverse

from reviewloop.commands.demo.setup import prepare_demo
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
    server = _listen(args)
    _run_until_stopped(server, Worker(prepare_demo(result) if args.demo else Workload()))


def web(args: Namespace) -> None:
    _run_until_stopped(_listen(args), None)


def worker(args: Namespace) -> None:
    _run_until_stopped(None, Worker(Workload()))


def _listen(args: Namespace) -> "WebServer":
    from reviewloop.serving.server import WebServer  # a worker needs none of it

    try:
        server = WebServer(args.host, args.port)
    except (OSError, ValueError, OverflowError) as error:
        raise BadInput(f"Cannot listen on {args.host}:{args.port}: {error}. Try another --port.") from None
    if not settings.PUBLIC_URL:
        host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(
            args.host, f"[{args.host}]" if ":" in args.host else args.host
        )
        settings.BASE_URL = f"http://{host}:{server.port}"
        if args.host not in ("127.0.0.1", "localhost", "::1"):
            settings.ALLOWED_HOSTS = ["*"]  # no link is ever built from the Host header
    return server


def _run_until_stopped(server: "WebServer | None", worker: Worker | None) -> None:
    def hurry(*_: object) -> None:
        os._exit(1)

    stopping = threading.Event()
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: hurry() if stopping.is_set() else stopping.set())
    gc.set_threshold(20_000)  # or the SDK's many classes are scanned again and again
    if worker:
        worker.start()
    if server:
        server.start(Workload(worker.workload.stand_in_for) if worker else Workload())
        if settings.PASSWORDS and not has_owner():
            link = settings.BASE_URL + reverse("first_admin", args=[setup_code()])
            result(f"Create the first admin at {link}")
    result(f"reviewloop is running at {settings.BASE_URL}" if server else "The worker is running.")
    release_connection()
    while not stopping.is_set():
        time.sleep(0.1)
    remark("Finishing the calls in flight. Stop it again to leave at once.")
    grace_ends = time.monotonic() + settings.GRACE_SECONDS
    if server:
        server.begin_to_stop()
    if worker:
        worker.stop()
    if server:
        server.finish(grace_ends - time.monotonic())
    tracing.stop()
    os._exit(0)  # all is saved, and Celery's threads cannot be joined from here
