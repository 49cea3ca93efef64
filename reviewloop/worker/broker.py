"""Passes jobs through Celery's broker, and goes round it while it passes nothing on."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from django.conf import settings

from reviewloop.worker.dispatch import OFFER_AGAIN_S

SILENT_AFTER_S = 8
NO_JOB = 0  # the id in a message that only tests the broker

log = logging.getLogger(__name__)


@dataclass
class _Offers:
    """An unbroken series of messages for one job."""

    first_at: float
    last_at: float


class Broker:
    def __init__(self, publish: Callable[[int, str], object], execute: Callable[[int, str], object]) -> None:
        self.silent = False
        self._publish = publish
        self._execute = execute
        self._own_threads = ThreadPoolExecutor(settings.CONCURRENCY, "without-broker")
        self._received_at = time.monotonic()
        self._offers: dict[tuple[int, str], _Offers] = {}

    def send(self, id: int, kind: str) -> None:
        if not self.silent:
            self._try_to_publish(id, kind)
        if self.silent:  # perhaps only since that try
            self._own_threads.submit(self._execute, id, kind)

    def receive(self, id: int, kind: str) -> None:
        self._received_at = time.monotonic()
        self.silent = False
        if id != NO_JOB:
            self._execute(id, kind)

    def probe(self) -> None:
        """If this message comes back, the broker works again."""
        if self.silent:
            with suppress(Exception):
                self._publish(NO_JOB, "run")

    def _try_to_publish(self, id: int, kind: str) -> None:
        offers = self._note_offer((id, kind))
        if offers.last_at - offers.first_at > SILENT_AFTER_S:
            self._fall_silent("no message has come back")
            return
        try:
            self._publish(id, kind)
        except Exception as error:  # each transport has its own
            self._fall_silent(type(error).__name__)

    def _note_offer(self, job: tuple[int, str]) -> _Offers:
        """Gives the job's series of offers, during which this worker has received nothing."""
        now = time.monotonic()
        offers = self._offers.get(job)
        # After a pause, the job has been taken and is due anew.
        if offers is None or now - offers.last_at > 2 * OFFER_AGAIN_S:
            offers = _Offers(now, now)
        broker_works = self._received_at > offers.first_at
        too_many = len(self._offers) > 100 * settings.CONCURRENCY
        if broker_works or too_many:
            self._offers.clear()
            offers = _Offers(now, now)
        offers.last_at = now
        self._offers[job] = offers
        return offers

    def _fall_silent(self, why: str) -> None:
        self.silent = True
        log.warning("the broker passes nothing on (%s), so jobs come straight from the database", why)
