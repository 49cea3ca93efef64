"""A throw-away database, for benchmarks that call the product within their own process."""

import os
import tempfile
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from typing import Any

from django.conf import settings

from reviewloop.commands.database import opened


@contextmanager
def scratch_database() -> Iterator[None]:
    """SQLite, or the empty database in DATABASE_URL."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(REVIEWLOOP_DATA_DIR=folder, REVIEWLOOP_LOG_LEVEL="ERROR")
        os.environ.update(
            DJANGO_SETTINGS_MODULE="reviewloop.settings", REVIEWLOOP_REQUESTS_PER_MINUTE="999999"
        )
        with opened():
            settings.ALLOWED_HOSTS.append("testserver")
            yield


def copy_of(row: Any, **changes: Any) -> Any:
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    values.pop("id", None)
    return type(row)(**values | ({"uid": uuid.uuid4()} if "uid" in values else {}) | changes)


def median_ms(
    work: Callable[[], object], times: int = 40, before: Callable[[], object] = lambda: None
) -> float:
    taken = []
    for _ in range(times):
        before()
        started = time.perf_counter()
        work()
        taken.append(time.perf_counter() - started)
    return 1000 * median(taken)
