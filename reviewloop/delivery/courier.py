"""Works through the deliveries that are due.

A delivery is claimed before it is sent, and marked done only afterwards. A crash in between sends it
again, so each arrives at least once.
"""

import logging
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from reviewloop.core.db import release_connection, writing
from reviewloop.delivery import channels
from reviewloop.delivery.actions import address_events
from reviewloop.delivery.models import Attempt, Delivery, State, Webhook
from reviewloop.delivery.notices import report_failure
from reviewloop.engine.item import storable

THREADS = 16
PER_RECEIVER = 4  # so that one that hangs leaves threads for the others
_HOUR = 3600
RETRY_AFTER_S = (2, 10, 60, 300, 1800, 2 * _HOUR, 5 * _HOUR, 10 * _HOUR, 14 * _HOUR, 20 * _HOUR, 24 * _HOUR)

log = logging.getLogger(__name__)


class Courier:
    def __init__(self) -> None:
        self.has_room = threading.Event()
        self._pool = ThreadPoolExecutor(THREADS, "courier")
        self._sending: dict[int, int | None] = {}  # each delivery's webhook; None is the mail server
        self._stopped = False

    def send_due(self) -> None:
        address_events()
        busy = Counter(list(self._sending.values()))
        for receiver in [None, *Webhook.objects.filter(removed_at=None).values_list("pk", flat=True)]:
            room = min(PER_RECEIVER - busy[receiver], THREADS - len(self._sending))
            for id in due(receiver, room, list(self._sending)) if room > 0 and not self._stopped else []:
                self._sending[id] = receiver
                self._pool.submit(self._send, id)

    def stop(self) -> None:
        self._stopped = True
        self._pool.shutdown()

    def _send(self, id: int) -> None:
        try:
            attempt(id)
            self.has_room.set()
        except Exception:  # its claim will lapse
            log.exception("delivery %s interrupted", id)
        finally:
            release_connection()
            del self._sending[id]


def due(webhook: int | None, count: int, but: list[int]) -> list[int]:
    waiting = Delivery.objects.filter(state=State.PENDING, webhook=webhook, not_before__lte=timezone.now())
    return list(waiting.exclude(pk__in=but).order_by("not_before").values_list("pk", flat=True)[:count])


def attempt(id: int) -> None:
    now, started = timezone.now(), time.monotonic()
    with writing():
        mine = Delivery.objects.filter(pk=id, state=State.PENDING, not_before__lte=now)
        claim_for = timedelta(seconds=max(settings.LEASE_SECONDS, 2 * channels.TIMEOUT_S))
        if not mine.update(not_before=now + claim_for, tries=F("tries") + 1):
            return
        related = ("event", "webhook", "run__texts", "run__version", "run__rubric")
        delivery = Delivery.objects.select_related(*related).get(pk=id)
    try:
        outcome, state = channels.send(delivery), State.DONE
    except channels.Undeliverable as error:
        outcome, state = str(error), State.FAILED
    except channels.NotSent as error:
        outcome, state = str(error), State.PENDING
    except Exception as error:
        log.exception("delivery %s crashed", id, extra={"run": delivery.run and delivery.run.uid})
        outcome, state = f"it crashed with {type(error).__name__}; see the log", State.PENDING
    _record(
        delivery, Attempt(at=now, seconds=time.monotonic() - started, outcome=storable(outcome[:300])), state
    )


def _record(delivery: Delivery, attempt: Attempt, state: State) -> None:
    attempt.delivery, attempt.succeeded = delivery, state == State.DONE
    waits = RETRY_AFTER_S[delivery.failures :]
    if state == State.PENDING and not waits:
        state = State.FAILED
    with writing():
        attempt.save()
        if state == State.FAILED and delivery.event:
            report_failure()
        Delivery.objects.filter(pk=delivery.pk, tries=delivery.tries, state=State.PENDING).update(
            state=state,
            failures=0 if attempt.succeeded else delivery.failures + 1,
            not_before=timezone.now() + timedelta(seconds=waits[0] if waits else 0),
        )
