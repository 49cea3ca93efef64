"""Removes all that is stored under one reference, and keeps the counts."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from escalations.actions.opening import close_escalation
from reviewloop.conversations.models import ProviderId, Turn
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.guard import unguarded
from reviewloop.core.models import RELEASES, Event, User
from reviewloop.delivery.models import State
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import MAX_REFERENCE_CHARACTERS, require_text
from reviewloop.lifecycle.actions import call_off
from reviewloop.operations.personal_data import erase_texts
from reviewloop.pipelines.actions import call_off_pipeline, record
from reviewloop.pipelines.models import PipelineRun
from reviewloop.runs import files
from reviewloop.runs.intake import admit_all
from reviewloop.runs.models import Batch, File, Run, RunTexts
from reviewloop.studio.models import Case, RubricDraft, Trial


@dataclass(frozen=True)
class Stored:
    pipeline_runs: list[PipelineRun]
    runs: list[Run]
    cases: list[Case]
    samples: list[RubricDraft]
    trials: list[Trial]
    provider_ids: list[int]  # each stands for turns of a conversation
    undelivered: int  # released texts that have yet to reach a receiver

    @property
    def counts(self) -> dict[str, int]:
        runs = len(self.pipeline_runs) + len(self.runs)
        samples = len(self.samples) + len(self.trials)
        return {"runs": runs, "cases": len(self.cases), "samples": samples, "undelivered": self.undelivered}

    @property
    def unsettled(self) -> int:
        return sum(run.unsettled for run in self.runs) + sum(run.unsettled for run in self.pipeline_runs)

    def __str__(self) -> str:
        return "{runs} run(s), {cases} test case(s) and {samples} sample(s) in the studio".format(
            **self.counts
        )

    @property
    def report(self) -> str:
        lost = f" {self.undelivered} released text(s) had not been delivered, and never will be."
        turns = " The turns that the gateway kept are erased too." if self.provider_ids else ""
        return f"Erased the texts of {self}.{turns}{lost if self.undelivered else ''}"


def stored_under(reference: str, user: User | None, *, lock: bool = False) -> Stored:
    """In the user's teams. Another team may well use the same reference for someone else."""
    require_text("reference", reference, MAX_REFERENCE_CHARACTERS)
    if not reference:
        raise BadInput("Give the reference whose texts are to be erased.")

    def under(model: Any) -> list[Any]:
        rows = model.visible_to(user).filter(reference=reference).order_by("pk")
        return list(rows.select_for_update(no_key=True) if lock else rows)

    pipeline_runs, runs = under(PipelineRun), under(Run)
    cases = list(Case.visible_to(user).filter(Q(run__in=runs) | Q(reference=reference) | Q(about=reference)))
    inputs = [owner.input for owner in (*pipeline_runs, *RunTexts.objects.filter(run__in=runs), *cases)]

    def is_copy(input: Any) -> bool:
        """An input that other runs have too is not this person's."""
        if not (input and input in inputs):
            return False
        alike = Run.visible_to(user).filter(texts__input=inputs[inputs.index(input)])
        return not alike.exclude(reference=reference).exists()

    unmarked = (
        Case.visible_to(user).filter(sample=False, run=None).exclude(pk__in=[case.pk for case in cases])
    )
    on_samples = Trial.visible_to(user).filter(kind__in=[Trial.Kind.JUDGE, Trial.Kind.LOOP]).only("given")
    events = Event.objects.filter(
        Q(type__in=RELEASES, run_id__in=[run.pk for run in runs])
        | Q(type="pipeline.done", pipeline_run_id__in=[run.pk for run in pipeline_runs])
    )
    on_its_way = Q(addressed=False) | Q(
        delivery__state__in=[State.PENDING, State.FAILED], delivery__webhook__removed_at=None
    )
    return Stored(
        pipeline_runs,
        runs,
        cases=cases + [case for case in unmarked.only("input", "reference", "slug") if is_copy(case.input)],
        samples=[
            draft
            for draft in RubricDraft.visible_to(user).defer("source")
            if is_copy(_typed(draft.sample_input))
        ],
        trials=[trial for trial in on_samples if is_copy(trial.given["input"])],
        provider_ids=[row.pk for row in under(ProviderId)],
        undelivered=events.filter(on_its_way).distinct().count(),
    )


def erase_reference(reference: str, *, actor: User | None) -> Stored:
    """Whatever is still open is cancelled first."""
    with unguarded():
        admit_all()  # or an item that is not yet a run would escape
    with writing():
        stored = stored_under(reference, actor, lock=True)
        for pipeline_run in stored.pipeline_runs:
            if pipeline_run.unsettled:
                call_off_pipeline(pipeline_run, actor=actor)
            record("pipeline.erased", pipeline_run, actor)
        for run in Run.objects.filter(pk__in=[run.pk for run in stored.runs]):  # as its pipeline has left it
            if run.unsettled:
                call_off(run, actor=actor)
            close_escalation(run)
            audit.record("run.erased", actor=actor, run_id=run.pk)
        erase_texts(Case, [case.pk for case in stored.cases])
        erase_texts(Trial, [trial.pk for trial in stored.trials])
        erase_texts(RubricDraft, samples := [draft.pk for draft in stored.samples])
        # So that an editor which is still open cannot save its copy back.
        RubricDraft.objects.filter(pk__in=samples).update(revision=F("revision") + 1)
        erase_pipeline_runs([run.pk for run in stored.pipeline_runs])
        erase_runs([run.pk for run in stored.runs])
        erase_provider_ids(stored.provider_ids)
        audit.record(
            "reference.erased", actor=actor, team=actor.sole_team if actor else None, subject=str(stored)
        )
    empty_the_log()
    return stored


def erase_runs(ids: Collection[int]) -> None:
    now = timezone.now()
    Run.objects.filter(pk__in=ids).update(erased_at=now, updated_at=now, untallied=True)
    erase_texts(Run, ids)
    erase_texts(File, files.take_from(ids))
    Case.objects.filter(run__in=ids).update(run=None)  # an admin chose to keep it, so age does not remove it
    with_texts = Run.objects.filter(batch=OuterRef("pk"), erased_at=None)
    emptied = Batch.objects.filter(~Exists(with_texts), runs__in=ids)
    erase_texts(Batch, set(emptied.values_list("pk", flat=True)))


def erase_pipeline_runs(ids: Collection[int]) -> None:
    """Their reviews are ordinary runs, and are erased as such."""
    now = timezone.now()
    PipelineRun.objects.filter(pk__in=ids).update(erased_at=now, updated_at=now)
    erase_texts(PipelineRun, ids)


def erase_provider_ids(ids: Collection[int]) -> None:
    """With their turns, but for those that another id still leads to."""
    turns = set(ProviderId.objects.filter(pk__in=ids).exclude(turn=None).values_list("turn", flat=True))
    erase_texts(ProviderId, ids)
    while turns:
        unneeded = Turn.objects.filter(pk__in=turns, following=None, ids=None)
        previous_of = dict(unneeded.values_list("pk", "previous"))
        erase_texts(Turn, list(previous_of))
        turns = set(filter(None, previous_of.values()))


def empty_the_log() -> None:
    """SQLite's write-ahead log would keep the old pages for a while."""

    def checkpoint() -> None:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    if connection.vendor == "sqlite":
        transaction.on_commit(checkpoint)


def _typed(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None
