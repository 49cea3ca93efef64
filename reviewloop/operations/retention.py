"""Removes what has grown old."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from escalations.actions.opening import close_escalation
from escalations.models import Escalation, Rank, State
from reviewloop.conversations.models import ProviderId
from reviewloop.core.db import writing
from reviewloop.core.models import LEASABLE, Event, SentForm, WorkerSeen
from reviewloop.delivery import models as delivery
from reviewloop.delivery.actions import address_events
from reviewloop.lifecycle.actions import withdraw
from reviewloop.operations.erasure import clear_traces, erase_pipeline_runs, erase_provider_ids, erase_runs
from reviewloop.operations.personal_data import erase_texts
from reviewloop.pipelines import models as pipelines
from reviewloop.runs.actions import locked, touch
from reviewloop.runs.files import left_untaken
from reviewloop.runs.models import GATEWAYS, UNSETTLED, File, Run
from reviewloop.studio import trials
from reviewloop.studio.models import RubricDraft, Trial

_AT_ONCE = 200


def tidy_up() -> None:
    now = timezone.now()
    with writing():
        Session.objects.filter(expire_date__lt=now).delete()
        SentForm.objects.filter(at__lt=now - timedelta(days=14)).delete()
        WorkerSeen.objects.filter(at__lt=now - timedelta(hours=1)).delete()
    trials.remove_old()
    erased = _in_chunks(_erase_untaken, left_untaken())
    if settings.RETENTION_DAYS is not None:
        cutoff = now - timedelta(settings.RETENTION_DAYS)
        _give_up_items_without_a_caller(cutoff)
        address_events()  # or their runs would wait for the next time
        erased += _erase_samples(cutoff) + _erase_traffic(cutoff)
    if erased:
        clear_traces()


def _erase_traffic(cutoff: datetime) -> int:
    erased = _in_chunks(erase_provider_ids, ProviderId.objects.filter(is_erased=False, created_at__lt=cutoff))
    old = Q(erased_at=None, created_at__lt=cutoff, updated_at__lt=cutoff)
    # Work that is still to be done keeps its texts, however old it is.
    undelivered = Event.objects.filter(Q(addressed=False) | Q(delivery__state=delivery.State.PENDING))
    settled = pipelines.PipelineRun.objects.filter(old).exclude(status__in=pipelines.UNSETTLED)
    erased += _in_chunks(
        erase_pipeline_runs, settled.exclude(Exists(undelivered.filter(pipeline_run_id=OuterRef("pk"))))
    )
    runs = Run.objects.filter(old).exclude(status__in=UNSETTLED)
    runs = runs.exclude(Exists(Escalation.objects.filter(run=OuterRef("pk")).exclude(state=State.CLOSED)))
    runs = runs.exclude(
        Exists(delivery.Delivery.objects.filter(run=OuterRef("pk"), state=delivery.State.PENDING))
    )
    return erased + _in_chunks(
        erase_runs,
        runs.exclude(pk__in=Event.objects.filter(addressed=False, run_id__isnull=False).values("run_id")),
    )


def _give_up_items_without_a_caller(cutoff: datetime) -> None:
    """A gateway's caller has long gone by then. The run keeps its age, so that it is erased next."""
    items = Escalation.objects.filter(state=State.OPEN, run__updated_at__lt=cutoff, run__reviser__in=GATEWAYS)
    unattended = items.exclude(rank=Rank.AWAITED).exclude(claimed_until__gt=timezone.now())
    for run_id in list(unattended.values_list("run", flat=True)):
        with writing():
            run = locked(run_id)
            if unattended.filter(run=run).exists():
                withdraw(run, "Nobody decided it while its texts were kept.")
                close_escalation(run)
                touch(run, updated_at=run.updated_at)


def _erase_samples(cutoff: datetime) -> int:
    """An admin may have pasted a customer's text into the editor. Trials keep copies, and uploaded logs."""
    drafts = RubricDraft.objects.filter(updated_at__lt=cutoff).exclude(sample_input="", sample_draft="")
    erased = _in_chunks(partial(erase_texts, RubricDraft), drafts)
    with_texts = [Trial.Kind.JUDGE, Trial.Kind.LOOP, Trial.Kind.SUGGEST]
    tried = Trial.objects.filter(kind__in=with_texts, created_at__lt=cutoff)
    return erased + _in_chunks(partial(erase_texts, Trial), tried.exclude(status__in=LEASABLE))


def _erase_untaken(ids: list[int]) -> None:
    still = left_untaken().filter(pk__in=ids).select_for_update()
    erase_texts(File, list(still.values_list("pk", flat=True)))


def _in_chunks(erase: Callable[[list[int]], None], rows: QuerySet[Any]) -> int:
    """Returns how many there were."""
    count = 0
    while ids := list(rows.values_list("pk", flat=True)[:_AT_ONCE]):
        with writing():
            erase(ids)
        count += len(ids)
    return count
