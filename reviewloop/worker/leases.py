"""A worker's exclusive, expiring right to a run.

Taking a run raises its fence, and every later write is conditional on that number. So a worker that
was frozen past its lease, or whose run was cancelled, can still finish its call but can save nothing.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import Case, F, Q, When
from django.utils import timezone

from reviewloop.core.db import writing
from reviewloop.runs.models import LOOPING, Run, Status


class LeaseLost(Exception):
    pass


def take(run_id: int) -> Run | None:
    """None if the run is not due, or is someone else's."""
    with writing():
        taken = Run.objects.filter(pk=run_id, status__in=LOOPING, not_before__lte=timezone.now()).update(
            takeovers=F("takeovers") + Case(When(status=Status.RUNNING, then=1), default=0),
            status=Status.RUNNING,
            fence=F("fence") + 1,
            not_before=_expiry(),
            updated_at=timezone.now(),
        )
        if not taken:
            return None
        run = Run.objects.select_related("version", "texts").get(pk=run_id)
        if run.deadline is None:
            run.deadline = timezone.now() + timedelta(seconds=run.seconds_left)
            run.save(update_fields=["deadline"])
    return run


@contextmanager
def fenced(run: Run, **changes: Any) -> Iterator[None]:
    """A transaction that holds the run's lock, entered only while the lease is still ours."""
    with writing():
        if not Run.objects.filter(pk=run.pk, fence=run.fence).update(updated_at=timezone.now(), **changes):
            raise LeaseLost
        yield


def give_back(run: Run, not_before: datetime, **changes: Any) -> None:
    with fenced(run, status=Status.QUEUED, not_before=not_before, fence=F("fence") + 1, **changes):
        pass


def hold(run: Run, why: str) -> None:
    """Gives the run back with its clock stopped."""
    assert run.deadline
    left = (run.deadline - timezone.now()).total_seconds()
    give_back(
        run, timezone.now(), waiting_for=why[:300], held=True, failures=0, deadline=None, seconds_left=left
    )


def renew(runs: Iterable[Run]) -> None:
    runs = list(runs)
    for start in range(0, len(runs), 200):
        ours = Q.create([Q(pk=run.pk, fence=run.fence) for run in runs[start : start + 200]], Q.OR)
        with writing():
            Run.objects.filter(ours).update(not_before=_expiry())


def _expiry() -> datetime:
    return timezone.now() + timedelta(seconds=settings.LEASE_SECONDS)
