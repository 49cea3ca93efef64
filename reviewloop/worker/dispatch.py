"""Chooses which jobs go next, and sends their ids to Celery.

Only as many are sent as threads are about to be idle. The backlog stays in the database, where an urgent run
can overtake it and a broker's restart cannot lose it.
"""

import random
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import islice, zip_longest

from django.conf import settings
from django.utils import timezone

from reviewloop.core import leases, sql
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing.brakes import Brakes
from reviewloop.runs.models import Run
from reviewloop.runs.queries import stalled, stalls
from reviewloop.runtime.llm.models import models_of
from reviewloop.worker.workload import KINDS, Workload

URGENT_THREADS = 8
OFFER_AGAIN_S = 2  # the message was lost, or went to a worker that is busy

_QUEUED = "FROM runs_run WHERE status = 'queued' AND stalled_by = '' AND not_before <= %s"
_WAITING_RUBRICS = f"SELECT id FROM rubrics_rubric r WHERE EXISTS (SELECT 1 {_QUEUED} AND rubric_id = r.id)"
_FIRST_OF_RUBRIC = (
    f"SELECT priority, id, fence {_QUEUED} AND rubric_id = %s ORDER BY priority DESC, id LIMIT %s"
)
_ABANDONED = "SELECT id, fence FROM runs_run WHERE status = 'running' AND not_before <= %s LIMIT %s"


class Dispatcher:
    def __init__(self, workload: Workload, send: Callable[[int, str], object]) -> None:
        self.workload = workload
        self.send = send
        self.offered: dict[tuple[str, int, int], float] = {}  # by kind, id and fence

    def dispatch(self) -> None:
        if self.workload.stopping.is_set():
            return
        now = time.monotonic()
        self.offered = {key: at for key, at in self.offered.items() if now - at < OFFER_AGAIN_S}
        urgent = [key for name, kind in KINDS.items() if kind.urgent for key in _due(name, URGENT_THREADS)]
        for kind, id, fence in urgent + self._for_idle_threads():
            if (kind, id, fence) not in self.offered:
                self.offered[kind, id, fence] = now
                self.send(id, kind)

    def _for_idle_threads(self) -> list[tuple[str, int, int]]:
        leased = list(self.workload.leased.values())
        busy = Counter(job.rubric_id for job in leased if isinstance(job, Run))
        # As many again as ended since the last look will probably end before the next.
        soon, self.workload.ended = min(self.workload.ended, settings.CONCURRENCY), 0
        if (idle := settings.CONCURRENCY - len(leased) + soon) <= 0:
            return []
        runs = [("run", *key) for key in next_runs(idle, busy, self.workload.brakes)]
        others = [_due(name, idle) for name, kind in KINDS.items() if name != "run" and not kind.urgent]
        kinds = random.sample([runs, *others], len(others) + 1)  # so that a single idle thread starves none
        return list(islice((key for turn in zip_longest(*kinds) for key in turn if key), idle))

    def probe_stalls(self) -> None:
        """Tries one run for each cause of stalling. If its call is answered, the rest follow."""
        for cause in stalls(None):
            for id in (
                stalled(None).filter(stalled_by=cause).order_by("not_before").values_list("pk", flat=True)[:1]
            ):
                self.send(id, "run")


def _due(kind: str, count: int) -> list[tuple[str, int, int]]:
    return [(kind, *key) for key in leases.due(KINDS[kind].model, count)]


def next_runs(count: int, busy: Counter[int], brakes: Brakes | None = None) -> list[tuple[int, int]]:
    """Abandoned runs first; then by priority, with rubrics taking turns so that no batch starves the rest."""
    now = timezone.now()
    ranked = []
    for rubric in _waiting_rubrics(now, brakes):
        first = enumerate(sql.rows(_FIRST_OF_RUBRIC, now, rubric, count))
        ranked += [(-priority, busy[rubric] + turn, *key) for turn, (priority, *key) in first]
    return (sql.rows(_ABANDONED, now, count) + [(id, fence) for *_, id, fence in sorted(ranked)])[:count]


def _waiting_rubrics(now: datetime, brakes: Brakes | None) -> list[int]:
    """Less those with a model that is throttled. Taking their runs would only start their clocks."""
    ids = [id for (id,) in sql.rows(_WAITING_RUBRICS, now)]
    if not (brakes and brakes.throttles_any):
        return ids
    rubrics = Rubric.objects.filter(pk__in=ids).select_related("current")
    return [rubric.pk for rubric in rubrics if not brakes.throttled_for(*_models_of(rubric))]


def _models_of(rubric: Rubric) -> list[str]:
    with suppress(BadInput):  # this worker cannot read it, which its run will say
        return list(models_of(rubric.version.rules).values())
    return []
