"""Removes runs' texts and keeps their counts: on request by reference, and by age."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from escalations.actions.opening import close_escalation
from escalations.models import Decision, Escalation, Label, SavedEdit, State, Verdicts
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.models import Event, User, WorkerSeen
from reviewloop.delivery import models as delivery
from reviewloop.engine.errors import BadInput
from reviewloop.engine.item import MAX_REFERENCE_CHARACTERS, require_text
from reviewloop.pipelines import erasure as pipelines
from reviewloop.runs.lifecycle.actions import call_off
from reviewloop.runs.models import UNSETTLED, Finding, Result, Round, Run, RunTexts
from reviewloop.studio import trials
from reviewloop.studio.models import Case, Change

_AT_ONCE = 200


def erase_reference(reference: str, *, actor: User | None) -> int:
    require_text("reference", reference, MAX_REFERENCE_CHARACTERS)
    if not reference:
        raise BadInput("Give the reference whose runs are to be erased.")
    with writing():
        erased = pipelines.erase_reference(reference, actor=actor)
        runs = list(Run.objects.filter(reference=reference).select_for_update(no_key=True).order_by("pk"))
        for run in runs:
            if run.unsettled:
                call_off(run, actor=actor)
            close_escalation(run)
            audit.record("run.erased", actor=actor, run_id=run.pk)
        Case.objects.filter(Q(run__reference=reference) | Q(reference=reference)).delete()
        _erase([run.pk for run in runs])
    _empty_the_log()
    return erased + len(runs)


def tidy_up() -> None:
    now = timezone.now()
    with writing():
        Session.objects.filter(expire_date__lt=now).delete()
        WorkerSeen.objects.filter(at__lt=now - timedelta(hours=1)).delete()
    trials.remove_old()
    if settings.RETENTION_DAYS is None:
        return
    cutoff = now - timedelta(settings.RETENTION_DAYS)
    undelivered = Event.objects.filter(Q(addressed=False) | Q(delivery__state=delivery.State.PENDING))
    settled = pipelines.settled_before(cutoff).exclude(
        Exists(undelivered.filter(pipeline_run_id=OuterRef("pk")))
    )
    while ids := list(settled.values_list("pk", flat=True)[:_AT_ONCE]):
        with writing():
            pipelines.erase(ids)
        _empty_the_log()
    old = Run.objects.filter(erased_at=None, created_at__lt=cutoff, updated_at__lt=cutoff).exclude(
        status__in=UNSETTLED
    )
    # Work that is still to be done keeps its texts, however old it is.
    old = old.exclude(Exists(Escalation.objects.filter(run=OuterRef("pk")).exclude(state=State.CLOSED)))
    old = old.exclude(
        Exists(delivery.Delivery.objects.filter(run=OuterRef("pk"), state=delivery.State.PENDING))
    )
    old = old.exclude(pk__in=Event.objects.filter(addressed=False, run_id__isnull=False).values("run_id"))
    while ids := list(old.values_list("pk", flat=True)[:_AT_ONCE]):
        with writing():
            _erase(ids)
        _empty_the_log()


def _erase(ids: list[int]) -> None:
    now = timezone.now()
    Run.objects.filter(pk__in=ids).update(
        reference=None, stop_detail="", erased_at=now, updated_at=now, untallied=True
    )
    RunTexts.objects.filter(run__in=ids).update(
        input={}, metadata={}, first_draft=None, sent_back=None, output=None, model_written=None
    )
    Round.objects.filter(run__in=ids).update(draft="")
    Result.objects.filter(run__in=ids).update(note="")
    optional = ("start", "end", "field", "replacement", "quote", "second_opinion")
    Finding.objects.filter(run__in=ids).update(detail="erased", fix="", **dict.fromkeys(optional))
    Decision.objects.filter(run__in=ids).update(reason="", text=None, input_patch=None)
    Label.objects.filter(run__in=ids).update(detail="")
    SavedEdit.objects.filter(escalation__run__in=ids).delete()
    Verdicts.objects.filter(run__in=ids).delete()
    Change.objects.filter(run__in=ids).delete()
    Case.objects.filter(run__in=ids).update(run=None)  # an admin chose to keep it, so age does not remove it
    delivery.Attempt.objects.filter(delivery__run__in=ids, succeeded=False).update(outcome="erased")


def _empty_the_log() -> None:
    """SQLite's write-ahead log would keep the old pages for a while."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
