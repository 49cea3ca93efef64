"""Removes pipeline runs' texts. Their reviews are ordinary runs, and are erased as such."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from reviewloop.core import audit
from reviewloop.core.models import User
from reviewloop.pipelines.actions import call_off_pipeline
from reviewloop.pipelines.models import UNSETTLED, PipelineRun, StepRun


def erase_reference(reference: str, *, actor: User | None) -> int:
    """Within a transaction."""
    runs = list(PipelineRun.objects.filter(reference=reference).select_for_update(no_key=True).order_by("pk"))
    for run in runs:
        if run.unsettled:
            call_off_pipeline(run, actor=actor)
        audit.record("pipeline.erased", actor=actor, subject=str(run.uid))
    erase([run.pk for run in runs])
    return len(runs)


def settled_before(cutoff: datetime) -> QuerySet[PipelineRun]:
    return PipelineRun.objects.filter(erased_at=None, updated_at__lt=cutoff).exclude(status__in=UNSETTLED)


def erase(ids: list[int]) -> None:
    now = timezone.now()
    PipelineRun.objects.filter(pk__in=ids).update(
        reference=None, input={}, output=None, metadata={}, error="", erased_at=now, updated_at=now
    )
    StepRun.objects.filter(pipeline_run__in=ids).update(output=None, error="", tool_results=[], progress={})
