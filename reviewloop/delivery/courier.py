"""Works through the deliveries that are due.

A delivery is claimed before it is sent, and marked done only afterwards. A crash in between sends it
again, so each arrives at least once.
"""

import logging
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from reviewloop.core.db import release_connection, writing
from reviewloop.delivery import channels
from reviewloop.delivery.actions import address_events, follow_their_texts
from reviewloop.delivery.models import Attempt, Delivery, State, Webhook
from reviewloop.delivery.notices import report_failure, report_gone
from reviewloop.engine.requests.item import storable
from reviewloop.runtime import tracing

PER_RECEIVER = 4
# Past the shared threads a receiver gets only one, so that those which hang leave some for the rest.
SHARED_THREADS = 32
THREADS = 256
_HOUR = 3600
RETRY_AFTER_S = (2, 10, 60, 300, 1800, 2 * _HOUR, 5 * _HOUR, 10 * _HOUR, 14 * _HOUR, 20 * _HOUR, 24 * _HOUR)

log = logging.getLogger(__name__)

# What this process is sending: each delivery's id and its count of tries.
_claimed: dict[int, int] = {}


class Courier:
    def __init__(self) -> None:
        self.has_room = threading.Event()
        self._pool = ThreadPoolExecutor(THREADS, "courier")
        self._sending: dict[int, int | None] = {}  # each delivery's webhook; None is the mail server
        self._stopped = False

    def send_due(self) -> None:
        address_events()
        busy = Counter(list(self._sending.values()))
        receivers = [None, *webhooks_with_work()]
        random.shuffle(receivers)
        for receiver in receivers:
            room = min(PER_RECEIVER - busy[receiver], SHARED_THREADS - len(self._sending))
            room = max(room, not busy[receiver] and len(self._sending) < THREADS)
            if room <= 0 or self._stopped:
                continue
            for id in due(receiver, room, list(self._sending)):
                self._sending[id] = receiver
                self._pool.submit(self._send, id)

    def begin_to_stop(self) -> None:
        self._stopped = True

    def finish(self, grace_s: float) -> None:
        """What is still on its way after the grace is sent again by another worker."""
        ends = time.monotonic() + grace_s
        while self._sending and time.monotonic() < ends:
            time.sleep(0.05)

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
    waiting = _due().filter(webhook=webhook).exclude(pk__in=but)
    return list(waiting.order_by("not_before").values_list("pk", flat=True)[:count])


def renew_claims() -> None:
    """A mail server may take minutes to acknowledge, and nobody else must send the mail meanwhile."""
    for id, tries in _claimed.copy().items():
        with writing(durable=False):
            unanswered = Delivery.objects.filter(pk=id, tries=tries, state=State.PENDING)
            if unanswered.select_for_update(no_key=True).first() and id in _claimed:
                unanswered.update(not_before=_lease_end())


def attempt(id: int) -> None:
    now = timezone.now()
    started = time.monotonic()
    with writing():
        if not _due().filter(pk=id).update(not_before=_lease_end(), tries=F("tries") + 1):
            return
        related = ("event", "webhook", "run__texts", "run__version", "run__rubric")
        delivery = Delivery.objects.select_related(*related).get(pk=id)
        if delivery.is_astray:  # it was made out during a move, or the move was under 0.3
            follow_their_texts([delivery])
            return
    _claimed[id] = delivery.tries
    failure = None
    try:
        with tracing.span(f"deliver {delivery.channel}", within=delivery.run.trace if delivery.run else None):
            outcome = channels.send(delivery)
    except channels.NotSent as error:
        outcome = str(error)
        failure = error
    except Exception as error:
        log.exception("delivery %s crashed", id, extra={"run": delivery.run and delivery.run.uid})
        outcome = f"it crashed with {type(error).__name__}; see the log"
        failure = channels.NotSent(outcome)
    finally:
        _claimed.pop(id, None)
    made = Attempt(at=now, seconds=time.monotonic() - started, outcome=storable(outcome[:300]))
    _record(delivery, made, failure)


def _record(delivery: Delivery, attempt: Attempt, failure: channels.NotSent | None) -> None:
    attempt.delivery = delivery
    attempt.succeeded = failure is None
    state = State.DONE
    wait_s = 0.0
    if failure:
        waits = () if isinstance(failure, channels.Undeliverable) else RETRY_AFTER_S[delivery.failures :]
        # Spread out, so that a receiver which comes back does not get them all at once.
        state, wait_s = (State.PENDING, waits[0] * random.uniform(1, 1.2)) if waits else (State.FAILED, 0)
    with writing():
        attempt.save()
        if failure and delivery.webhook:
            _heed(delivery.webhook, failure)
        if state == State.FAILED and delivery.event:
            report_failure(delivery.run.rubric.team_id if delivery.run else delivery.team_id or "")
        Delivery.objects.filter(pk=delivery.pk, tries=delivery.tries, state=State.PENDING).update(
            state=state,
            failures=delivery.failures + 1 if failure else 0,
            not_before=timezone.now() + timedelta(seconds=wait_s),
        )


def _heed(webhook: Webhook, failure: channels.NotSent) -> None:
    """What a receiver asks for holds for all its deliveries."""
    row = Webhook.objects.filter(pk=webhook.pk)
    now = timezone.now()
    if isinstance(failure, channels.Gone) and row.filter(gone_at=None).update(gone_at=now):
        report_gone(webhook.team_id)
    if failure.retry_after:
        row.update(resting_until=now + timedelta(seconds=min(failure.retry_after, RETRY_AFTER_S[-1])))


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(state=State.PENDING, not_before__lte=timezone.now())


def webhooks_with_work() -> list[int]:
    rested = Q(resting_until=None) | Q(resting_until__lte=timezone.now())
    listening = Webhook.objects.filter(rested, removed_at=None, gone_at=None)
    return list(listening.filter(Exists(_due().filter(webhook=OuterRef("pk")))).values_list("pk", flat=True))


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)
