"""How the service is doing: for the status page, the metrics and `doctor`."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from django.db import Error, connection
from django.db.models import Count
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from escalations.models import Escalation, State
from reviewloop.core.db import writing
from reviewloop.core.models import Mark, User, WorkerSeen
from reviewloop.core.visibility import ALL
from reviewloop.delivery import models as delivery
from reviewloop.pipelines import queries as pipelines
from reviewloop.pipelines.models import PipelineRun
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import queries as runs
from reviewloop.runs.models import GatewayNote, Run, Status

LEAST_FREE_BYTES = 64 * 2**20  # room for the largest request, and its log
SILENT_AFTER = timedelta(seconds=20)


@dataclass(frozen=True)
class Health:
    workers: list[WorkerSeen]
    queued: int
    running: int
    stalled: int
    oldest_waiting: Run | None
    open_items: int
    overdue_items: int
    pending_deliveries: int
    failing_deliveries: int
    skipped: list[GatewayNote]  # observed replies that were not reviewed

    @property
    def without_broker(self) -> int:
        return sum(worker.without_broker for worker in self.workers)

    @property
    def longest_wait_s(self) -> float:
        return (timezone.now() - self.oldest_waiting.created_at).total_seconds() if self.oldest_waiting else 0


def stall_reasons(user: User | None) -> list[str]:
    return list(dict.fromkeys([*runs.stalls(user).values(), *pipelines.stall_reasons(user)]))


def why_not_ready() -> str:
    """Why work cannot be taken in now, if it cannot. It tries a write."""
    if connection.vendor == "sqlite":
        folder = Path(connection.settings_dict["NAME"]).parent
        if (free := shutil.disk_usage(folder).free) < LEAST_FREE_BYTES:
            return f"The database's disk is full: it has {free // 2**20} MB free."
    try:
        with writing():
            Mark.objects.update_or_create(name="ready", defaults={"at": timezone.now()})
    except Error:
        return "The database takes no writes. It may be locked, full or away."
    return ""


def health(user: User | None) -> Health:
    """Of the user's teams. A manager gets counts of items and deliveries, though not the rows themselves."""
    now = timezone.now()
    queued = Run.visible_to(user).filter(status=Status.QUEUED)
    items = Escalation.objects.filter(rubric__in=Rubric.visible_to(user), state=State.OPEN)
    deliveries = delivery.Delivery.of_all_teams().filter(delivery.Delivery.of_teams_of(user) if user else ALL)
    skipped = GatewayNote.visible_to(user).filter(kind=GatewayNote.Kind.SKIPPED)
    return Health(
        workers=list(WorkerSeen.objects.filter(at__gt=now - SILENT_AFTER).order_by("name")),
        queued=queued.count(),
        running=Run.visible_to(user).filter(status=Status.RUNNING).count(),
        stalled=runs.stalled(user).count(),
        oldest_waiting=queued.order_by("pk").first(),
        open_items=items.count(),
        overdue_items=items.filter(due_at__lt=now).count(),
        pending_deliveries=deliveries.filter(state=delivery.State.PENDING).count(),
        failing_deliveries=deliveries.filter(delivery.FAILING).count(),
        skipped=list(skipped.select_related("rubric").order_by("-last_at")),
    )


class Metrics(Collector):
    """Read from the database, so that any one web process speaks for all workers."""

    def __init__(self, user: User) -> None:
        self.user = user

    def collect(self) -> Iterator[Metric]:
        now = health(self.user)
        for name, meaning, value in (
            ("workers", "Workers heard from lately", len(now.workers)),
            ("workers_without_broker", "Those that the broker does not reach", now.without_broker),
            ("runs_queued", "Runs waiting for a worker, a retry or a hold", now.queued),
            ("runs_running", "Runs that a worker has", now.running),
            ("runs_held", "Runs stalled by a pause, a spend limit or a set-up error", now.stalled),
            ("oldest_waiting_run_seconds", "The age of the oldest queued run", now.longest_wait_s),
            ("escalations_open", "Items in the review queue", now.open_items),
            ("escalations_overdue", "Items past their due time", now.overdue_items),
            ("deliveries_pending", "Deliveries not yet made", now.pending_deliveries),
            ("deliveries_failing", "Deliveries whose last attempt failed", now.failing_deliveries),
            (
                "observed_skipped",
                "Observed replies that were not reviewed",
                sum(one.count for one in now.skipped),
            ),
        ):
            yield GaugeMetricFamily(f"reviewloop_{name}", meaning, value)
        for name, kind, owner in (("runs", Run, "rubric"), ("pipeline_runs", PipelineRun, "pipeline")):
            meaning = f"{name.replace('_', ' ').capitalize()} by {owner} and status"
            by_status = GaugeMetricFamily(f"reviewloop_{name}", meaning, labels=[owner, "status"])
            for slug, status, count in (
                kind.visible_to(self.user)
                .values_list(f"{owner}__slug", "status")
                .annotate(Count("pk"))
                .order_by()
            ):
                by_status.add_metric([slug, status], count)
            yield by_status
