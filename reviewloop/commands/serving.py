"""`serve`, `web` and `worker`."""

import os
import signal
import threading
import time
from argparse import Namespace
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from waitress.server import create_server

from reviewloop.commands.demo.setup import prepare_demo
from reviewloop.commands.terminal import remark, result
from reviewloop.core.actions import has_admin, setup_code
from reviewloop.core.db import release_connection
from reviewloop.engine.errors import BadInput
from reviewloop.worker.process import Worker
from reviewloop.worker.workload import Workload


def serve(args: Namespace) -> None:
    server = _listen(args)
    _run_until_stopped(server, Worker(prepare_demo(result) if args.demo else Workload()))


def web(args: Namespace) -> None:
    _run_until_stopped(_listen(args), None)


def worker(args: Namespace) -> None:
    _run_until_stopped(None, Worker(Workload()))


def _listen(args: Namespace) -> Any:
    try:
        server = create_server(
            get_wsgi_application(),
            host=args.host,
            port=args.port,
            threads=8,
            connection_limit=500,
            asyncore_use_poll=True,
            max_request_body_size=4 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE,  # Django's own refusal is clearer
            clear_untrusted_proxy_headers=False,  # Django reads one, and only if REVIEWLOOP_URL is https
        )
    except (OSError, ValueError, OverflowError) as error:
        raise BadInput(f"Cannot listen on {args.host}:{args.port}: {error}. Try another --port.") from None
    if not settings.PUBLIC_URL:
        host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(
            args.host, f"[{args.host}]" if ":" in args.host else args.host
        )
        settings.BASE_URL = f"http://{host}:{getattr(server, 'effective_port', args.port)}"
        if args.host not in ("127.0.0.1", "localhost", "::1"):
            settings.ALLOWED_HOSTS = ["*"]  # no link is ever built from the Host header
    return server


def _run_until_stopped(server: Any, worker: Worker | None) -> None:
    def hurry(*_: object) -> None:
        os._exit(1)

    stopping = threading.Event()
    for stop in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop, lambda *_: hurry() if stopping.is_set() else stopping.set())
    if worker:
        worker.start()
    if server:
        threading.Thread(target=server.run, name="web", daemon=True).start()
        if not has_admin():
            link = settings.BASE_URL + reverse("first_admin", args=[setup_code()])
            result(f"Create the first admin at {link}")
    result(f"reviewloop is running at {settings.BASE_URL}" if server else "The worker is running.")
    release_connection()
    while not stopping.is_set():
        time.sleep(0.1)
    if worker:
        remark("Finishing the calls in flight. Stop it again to leave at once.")
        worker.stop()
    if server:
        server.task_dispatcher.shutdown()
    os._exit(0)  # all is saved, and Celery's threads cannot be joined from here
