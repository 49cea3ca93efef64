"""A worker's exclusive, expiring right to a job: a run, a pipeline's step, a trial or a decision's checks.

Taking a job raises its fence, and every later write is conditional on that number. So a worker that
was frozen past its lease, or whose job was cancelled, can still finish its call but can save nothing.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from reviewloop.core import sql
from reviewloop.core.db import assign, writing
from reviewloop.core.models import Job, JobStatus

_DUE = "status IN ('queued', 'running') AND not_before <= %s"
_TAKE = f"""
    UPDATE {{table}}
    SET takeovers = takeovers + CASE WHEN status = 'running' THEN 1 ELSE 0 END,
        status = 'running', fence = fence + 1, not_before = %s, updated_at = %s
    WHERE id = %s AND {_DUE}
    RETURNING id
"""

AnyJob = TypeVar("AnyJob", bound=Job)


class LeaseLost(Exception):
    pass


def due(kind: type[Job], count: int) -> list[tuple[int, int]]:
    """The first jobs that may be taken, each with its fence."""
    statement = f"SELECT id, fence FROM {kind._meta.db_table} WHERE {_DUE} ORDER BY {kind.TAKEN_BY} LIMIT %s"
    return sql.rows(statement, timezone.now(), count)


def take(kind: type[AnyJob], id: int) -> AnyJob | None:
    """None if the job is not due, or is someone else's."""
    with writing(durable=False):
        now = timezone.now()
        if not sql.rows(_TAKE.format(table=kind._meta.db_table), _expiry(now), now, id, now):
            return None
        job = sql.get(kind, id)
        job.load_for_work()
    return job


@contextmanager
def fenced(job: Job, *, durable: bool = True, **changes: Any) -> Iterator[None]:
    """A transaction that holds the job's lock, entered only while the lease is still ours."""
    job.updated_at = timezone.now()
    with writing(durable=durable):
        if not sql.update(type(job), {"updated_at": job.updated_at, **changes}, id=job.pk, fence=job.fence):
            raise LeaseLost
        yield


def take_unstored(job: Job) -> None:
    """So that the row which it is about to get is leased already."""
    now = timezone.now()
    assign(job, status=JobStatus.RUNNING, fence=1, not_before=_expiry(now), updated_at=now)


def save(job: Job, *, durable: bool = False, **changes: Any) -> None:
    with fenced(job, durable=durable, **changes):
        assign(job, **changes)


def give_back(job: Job, seconds: float, **changes: Any) -> None:
    until = timezone.now() + timedelta(seconds=seconds)
    save(job, status=JobStatus.QUEUED, not_before=until, fence=job.fence + 1, **changes)


def lost(jobs: Sequence[Job]) -> list[Job]:
    """Those that have been cancelled, or taken over."""
    ours = set()
    for kind in {type(job) for job in jobs}:
        rows = kind._default_manager.filter(pk__in=[job.pk for job in jobs if type(job) is kind])
        ours |= {(kind, *row) for row in rows.values_list("pk", "fence")}
    return [job for job in jobs if (type(job), job.pk, job.fence) not in ours]


def renew(jobs: Iterable[Job]) -> None:
    by_kind: dict[type[Job], list[Any]] = defaultdict(list)
    for job in jobs:
        by_kind[type(job)].append(Q(pk=job.pk, fence=job.fence))
    for kind, ours in by_kind.items():
        for start in range(0, len(ours), 200):
            with writing():
                some = kind._default_manager.filter(Q.create(ours[start : start + 200], Q.OR))
                # Waiting for a row while holding others could deadlock. The next beat renews a skipped one.
                free = some.filter(status=JobStatus.RUNNING).select_for_update(skip_locked=True, no_key=True)
                kind._default_manager.filter(pk__in=list(free.values_list("pk", flat=True))).update(
                    not_before=_expiry(timezone.now())
                )


def _expiry(now: datetime) -> datetime:
    return now + timedelta(seconds=settings.LEASE_SECONDS)
