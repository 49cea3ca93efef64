"""A worker: Celery's thread pool, and beside it the sweeper's threads."""

import logging
import os
import socket
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError
from django.utils import timezone

from escalations.actions.effects import carry_out_due
from reviewloop.celery import app, execute_job
from reviewloop.core.db import release_connection, work_arrived, writing
from reviewloop.core.models import WorkerSeen
from reviewloop.delivery.courier import Courier, renew_claims
from reviewloop.delivery.notices import give_notice, give_notice_at_once
from reviewloop.lifecycle.actions import lapse_late_approvals, lapse_overdue_items
from reviewloop.lifecycle.bulk import carry_out_bulks
from reviewloop.lifecycle.callers import follow_lapsed_callers
from reviewloop.operations.retention import tidy_up
from reviewloop.pipelines.actions import enforce_deadlines, follow_reviews
from reviewloop.runs.actions import stop_awaiting_late_drafts
from reviewloop.runs.billing.spend import fold_spend
from reviewloop.runs.intake import admit_all
from reviewloop.runs.search.index import index_changed_runs
from reviewloop.trends.digest import send_digest
from reviewloop.trends.spend_alerts import watch_spend
from reviewloop.trends.tally import tally
from reviewloop.worker.broker import Broker
from reviewloop.worker.dispatch import URGENT_THREADS, Dispatcher
from reviewloop.worker.workload import KINDS, Workload

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, workload: Workload) -> None:
        self.workload = workload
        self.courier, self.broker = Courier(), Broker(execute_job.delay, workload.execute)
        self.urgent = ThreadPoolExecutor(URGENT_THREADS, "urgent")
        self.name = f"{socket.gethostname()[:180]}:{os.getpid()}"

    def start(self) -> None:
        execute_job.broker = self.broker
        consumer = app.WorkController(
            pool="threads",
            concurrency=settings.CONCURRENCY,
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        )
        threading.Thread(target=consumer.start, name="celery", daemon=True).start()
        dispatcher = Dispatcher(self.workload, self._send)
        # A thread each, so that a broker that hangs cannot cost the leases their heartbeat.
        tend_leases(self.workload)
        repeat(dispatcher.dispatch, every=0.25, sooner=work_arrived, rest=0.1)
        repeat(dispatcher.probe_stalls, every=5)
        repeat(carry_out_due, every=0.5)
        repeat(follow_lapsed_callers, every=0.5)
        repeat(lapse_late_approvals, every=5)
        repeat(lapse_overdue_items, every=2)
        repeat(carry_out_bulks, every=1)
        repeat(follow_reviews, every=0.25)
        repeat(enforce_deadlines, every=1)
        repeat(stop_awaiting_late_drafts, every=1)
        repeat(admit_all, every=1)
        repeat(tally, every=2)
        repeat(index_changed_runs, every=2)
        repeat(fold_spend, every=10)
        repeat(self.courier.send_due, every=0.5, sooner=self.courier.has_room)
        repeat(renew_claims, every=settings.LEASE_SECONDS / 4)
        repeat(self.broker.probe, every=5)
        repeat(give_notice_at_once, every=0.5)
        repeat(give_notice, every=5)
        repeat(self._report, every=5)
        repeat(watch_spend, every=120)
        repeat(send_digest, every=600)
        repeat(tidy_up, every=600)

    def stop(self) -> None:
        """Returns once the calls in flight are saved or ended, and their leases given back."""
        grace_ends = time.monotonic() + settings.GRACE_SECONDS
        self.workload.stopping.set()
        self.courier.begin_to_stop()
        self.workload.drain(settings.GRACE_SECONDS)
        self.courier.finish(grace_ends - time.monotonic())
        with suppress(DatabaseError), writing():
            WorkerSeen.objects.filter(name=self.name).delete()

    def _send(self, id: int, kind: str) -> None:
        if KINDS[kind].urgent:
            self.urgent.submit(self.workload.execute, id, kind)
        else:
            self.broker.send(id, kind)

    def _report(self) -> None:
        seen = {"at": timezone.now(), "busy": len(self.workload.leased), "threads": settings.CONCURRENCY}
        seen["without_broker"] = self.broker.silent
        with writing(durable=False):
            WorkerSeen.objects.update_or_create(name=self.name, defaults=seen)


def tend_leases(workload: Workload) -> None:
    repeat(workload.renew_leases, every=settings.LEASE_SECONDS / 4)
    repeat(workload.hang_up_on_lost_jobs, every=1)


def repeat(
    chore: Callable[[], object], every: float, sooner: threading.Event | None = None, rest: float = 0
) -> None:
    """`sooner` cuts the wait short, but not below `rest`, so that a busy worker does chores in batches."""
    wake = sooner or threading.Event()

    def forever() -> None:
        while True:
            wake.clear()
            try:
                chore()
            except Exception:  # the database or the broker may be restarting
                log.exception("%s failed", chore.__name__)
                time.sleep(1)
            finally:
                release_connection()
            time.sleep(rest)
            wake.wait(every - rest)

    threading.Thread(target=forever, name=chore.__name__, daemon=True).start()
