"""A worker's exclusive, expiring right to a run.

Taking a run raises its fence, and every later write is conditional on that number. So a worker that
was frozen past its lease, or whose run was cancelled, can still finish its call but can save nothing.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import connection
from django.db.models import Q
from django.utils import timezone

from reviewloop.core import sql
from reviewloop.core.db import writing
from reviewloop.rubrics.models import RubricVersion
from reviewloop.runs.models import Run, RunTexts, Status

_TAKE = """
    UPDATE runs_run
    SET takeovers = takeovers + CASE WHEN status = 'running' THEN 1 ELSE 0 END,
        status = 'running', fence = fence + 1, not_before = %s, updated_at = %s
    WHERE id = %s AND status IN ('queued', 'running') AND not_before <= %s
    RETURNING {columns}
"""


class LeaseLost(Exception):
    pass


def take(run_id: int) -> Run | None:
    """None if the run is not due, or is someone else's."""
    now, stamp = timezone.now(), connection.ops.adapt_datetimefield_value
    with writing(durable=False):
        run = sql.first(Run, _TAKE, stamp(_expiry()), stamp(now), run_id, stamp(now))
        if run is None:
            return None
        texts = sql.first(RunTexts, "SELECT {columns} FROM runs_runtexts WHERE run_id = %s", run_id)
        version = sql.first(
            RubricVersion, "SELECT {columns} FROM rubrics_rubricversion WHERE id = %s", run.version_id
        )
    assert texts and version
    run.texts, run.version = texts, version
    run.deadline = run.deadline or now + timedelta(seconds=run.seconds_left)
    return run


@contextmanager
def fenced(run: Run, *, durable: bool = True, **changes: Any) -> Iterator[None]:
    """A transaction that holds the run's lock, entered only while the lease is still ours."""
    run.updated_at = timezone.now()
    changes = {"updated_at": run.updated_at, "deadline": run.deadline, **changes}
    with writing(durable=durable):
        if not sql.update(Run, changes, id=run.pk, fence=run.fence):
            raise LeaseLost
        yield


def give_back(run: Run, not_before: datetime, **changes: Any) -> None:
    with fenced(
        run, durable=False, status=Status.QUEUED, not_before=not_before, fence=run.fence + 1, **changes
    ):
        pass


def hold(run: Run, why: str) -> None:
    """Gives the run back with its clock stopped at its last progress, so that refused calls cost no time."""
    assert run.deadline
    left = (run.deadline - run.updated_at).total_seconds()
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
