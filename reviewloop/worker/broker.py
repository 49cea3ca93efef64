"""Passes jobs through Celery's broker, and goes round it while it passes nothing on."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.conf import settings

from reviewloop.worker.dispatch import OFFER_AGAIN_S

SILENT_AFTER_S = 8
NO_JOB = 0  # the id in a message that only tests the broker

log = logging.getLogger(__name__)


class Broker:
    def __init__(self, publish: Callable[[int, str], object], execute: Callable[[int, str], object]) -> None:
        self.silent = False
        self._publish = publish
        self._execute = execute
        self._own_threads = ThreadPoolExecutor(settings.CONCURRENCY, "without-broker")
        self._heard_at = time.monotonic()
        self._untaken: dict[tuple[int, str], tuple[float, float]] = {}  # when each was first and last sent

    def send(self, id: int, kind: str) -> None:
        if not self.silent and self._is_ignored((id, kind)):
            self._fall_silent("no message has come back")
        if not self.silent:
            try:
                self._publish(id, kind)
            except Exception as error:  # each transport has its own
                self._fall_silent(type(error).__name__)
        if self.silent:
            self._own_threads.submit(self._execute, id, kind)

    def receive(self, id: int, kind: str) -> None:
        self._heard_at = time.monotonic()
        self.silent = False
        if id != NO_JOB:
            self._execute(id, kind)

    def probe(self) -> None:
        if self.silent:
            with suppress(Exception):
                self._publish(NO_JOB, "run")

    def _is_ignored(self, job: tuple[int, str]) -> bool:
        """The job has been offered again and again, and in all that time this worker was sent nothing."""
        now = time.monotonic()
        first, last = self._untaken.get(job, (now, now))
        if now - last > 2 * OFFER_AGAIN_S:
            first = now
        if self._heard_at > first or len(self._untaken) > 100 * settings.CONCURRENCY:
            self._untaken = {}
            first = now
        self._untaken[job] = first, now
        return now - first > SILENT_AFTER_S

    def _fall_silent(self, why: str) -> None:
        self.silent = True
        log.warning("the broker passes nothing on (%s), so jobs come straight from the database", why)
