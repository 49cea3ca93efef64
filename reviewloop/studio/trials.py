"""Starting and cancelling trials."""

from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from reviewloop.core import audit
from reviewloop.core.db import wake_sweeper, writing
from reviewloop.core.models import LEASABLE, JobStatus, User
from reviewloop.studio.models import Answer, Trial

KEPT_FOR = timedelta(days=30)  # a model behind one name drifts, so its answers are not trusted for ever


def start(slug: str, kind: str, source: str, given: Any = None, total: int = 1, *, actor: User) -> Trial:
    """It takes the place of the admin's own trial of that kind, if one is under way."""
    with writing():
        _call_off(Trial.objects.filter(slug=slug, kind=kind, by=actor))
        audit.record("trial.started", actor=actor, rubric=slug, subject=f"{slug}: {kind}")
        wake_sweeper()
        return Trial.objects.create(
            slug=slug, kind=kind, source=source, given=given or {}, total=total, by=actor
        )


def cancel(trial: Trial, *, actor: User) -> None:
    with writing():
        if _call_off(Trial.objects.filter(pk=trial.pk)):
            audit.record(
                "trial.cancelled", actor=actor, rubric=trial.slug, subject=f"{trial.slug}: {trial.kind}"
            )


def latest(slug: str, *kinds: str, by: User) -> Trial | None:
    return Trial.objects.filter(slug=slug, kind__in=kinds, by=by).order_by("id").last()


def remove_old() -> None:
    cutoff = timezone.now() - KEPT_FOR
    with writing():
        Trial.objects.filter(updated_at__lt=cutoff).delete()
        Answer.objects.filter(at__lt=cutoff).delete()


def _call_off(trials: QuerySet[Trial]) -> int:
    return trials.filter(status__in=LEASABLE).update(status=JobStatus.CANCELLED, fence=F("fence") + 1)
