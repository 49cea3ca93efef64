"""Chooses which runs go next, and sends their ids to Celery.

Only as many are sent as threads are about to be idle. The backlog stays in the database, where an urgent run
can overtake it and a broker's restart cannot lose it.
"""

import time
from collections import Counter
from collections.abc import Callable
from datetime import datetime

from django.conf import settings
from django.utils import timezone

from reviewloop.core import sql
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run, Status
from reviewloop.runs.queries import hold_reasons
from reviewloop.worker.workload import Workload

OFFER_AGAIN_S = 2  # the message was lost, or went to a worker that is busy

_QUEUED = "FROM runs_run WHERE status = 'queued' AND held = FALSE AND not_before <= %s"
_WAITING_RUBRICS = f"SELECT id FROM rubrics_rubric r WHERE EXISTS (SELECT 1 {_QUEUED} AND rubric_id = r.id)"
_FIRST_OF_RUBRIC = (
    f"SELECT priority, id, fence {_QUEUED} AND rubric_id = %s ORDER BY priority DESC, id LIMIT %s"
)
_ABANDONED = "SELECT id, fence FROM runs_run WHERE status = 'running' AND not_before <= %s LIMIT %s"


class Dispatcher:
    def __init__(self, workload: Workload, send: Callable[[int], object]) -> None:
        self.workload = workload
        self.send = send
        self.offered: dict[tuple[int, int], float] = {}  # by run and fence

    def dispatch(self) -> None:
        busy = Counter(run.rubric_id for run in list(self.workload.leased.values()))
        # As many again as ended since the last look will probably end before the next.
        soon, self.workload.ended = min(self.workload.ended, settings.CONCURRENCY), 0
        idle = settings.CONCURRENCY - busy.total() + soon
        if idle <= 0 or self.workload.stopping.is_set():
            return
        now = time.monotonic()
        self.offered = {key: at for key, at in self.offered.items() if now - at < OFFER_AGAIN_S}
        for key in next_runs(idle, busy, with_models=not self.workload.brakes.throttled_for()):
            if key not in self.offered:
                self.offered[key] = now
                self.send(key[0])

    def probe_holds(self) -> None:
        """Tries one run for each cause of holding. If its call is answered, the rest follow."""
        for why in hold_reasons():
            held = Run.objects.filter(status=Status.QUEUED, held=True, waiting_for=why)
            for id in held.order_by("not_before").values_list("pk", flat=True)[:1]:
                self.send(id)


def next_runs(count: int, busy: Counter[int], *, with_models: bool = True) -> list[tuple[int, int]]:
    """Abandoned runs first; then by priority, with rubrics taking turns so that no batch starves the rest."""
    now = timezone.now()
    ranked = []
    for rubric in _waiting_rubrics(now, with_models):
        first = enumerate(sql.rows(_FIRST_OF_RUBRIC, now, rubric, count))
        ranked += [(-priority, busy[rubric] + turn, *key) for turn, (priority, *key) in first]
    return (sql.rows(_ABANDONED, now, count) + [(id, fence) for *_, id, fence in sorted(ranked)])[:count]


def _waiting_rubrics(now: datetime, with_models: bool) -> list[int]:
    ids = [id for (id,) in sql.rows(_WAITING_RUBRICS, now)]
    if with_models:
        return ids
    rubrics = Rubric.objects.filter(pk__in=ids).select_related("current")
    return [rubric.pk for rubric in rubrics if not rubric.version.needs_model]
