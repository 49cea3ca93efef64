"""Removes texts for good, and keeps the counts."""

from collections.abc import Collection, Iterable
from functools import partial

from django.db import connection, transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from escalations.actions.opening import close_escalation
from reviewloop.conversations.models import ProviderId, Turn
from reviewloop.conversations.turns import lock_turns_of
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.guard import unguarded
from reviewloop.core.models import User
from reviewloop.lifecycle.actions import withdraw
from reviewloop.operations.finding import Stored, Whose, stored_of, teams_of
from reviewloop.operations.personal_data import erase_texts
from reviewloop.pipelines.actions import call_off_pipeline, record
from reviewloop.pipelines.models import PipelineRun
from reviewloop.runs import files
from reviewloop.runs.intake import admit_all
from reviewloop.runs.models import Batch, File, Run, RunTexts
from reviewloop.runs.search.index import purge_deleted_words
from reviewloop.runs.stored_turns import unneeded_turns
from reviewloop.studio.models import Case, RubricDraft, Trial


def erase(whose: Whose, *, actor: User | None) -> Stored:
    """Whatever is still open is cancelled first."""
    with unguarded():
        admit_all()  # or an item that is not yet a run would escape
    teams = teams_of(whose, actor)
    with writing():
        for team in teams:  # first, as a request to the gateway does
            lock_turns_of(team)
        stored = stored_of(whose, actor, lock=True)
        for pipeline_run in stored.pipeline_runs:
            if pipeline_run.unsettled:
                call_off_pipeline(pipeline_run, actor=actor)
            record("pipeline.erased", pipeline_run, actor)
        for run in Run.objects.filter(pk__in=[run.pk for run in stored.runs]):  # as its pipeline has left it
            if run.can_be_cancelled:
                withdraw(run, actor=actor)
            close_escalation(run)
            audit.record("run.erased", actor=actor, run_id=run.pk)
        erase_texts(Case, [case.pk for case in stored.cases])
        erase_texts(Trial, [trial.pk for trial in stored.trials])
        erase_texts(RubricDraft, [draft.pk for draft in stored.samples])
        erase_pipeline_runs([run.pk for run in stored.pipeline_runs])
        erase_provider_ids(stored.provider_ids)
        erase_runs([run.pk for run in stored.runs])
        filed_under = whose.team or (actor.sole_team if actor else None)
        audit.record("reference.erased", actor=actor, team=filed_under, subject=str(stored))
    clear_traces()
    return stored


def erase_runs(ids: Collection[int]) -> None:
    now = timezone.now()
    Run.objects.filter(pk__in=ids).update(erased_at=now, updated_at=now, untallied=True)
    turns = list(RunTexts.objects.filter(run__in=ids).values_list("turn", "opening"))
    erase_texts(Run, ids)
    _erase_unneeded_turns(turns)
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
    turns = list(ProviderId.objects.filter(pk__in=ids).values_list("turn", "opening"))
    erase_texts(ProviderId, ids)
    _erase_unneeded_turns(turns)


def _erase_unneeded_turns(ends: Iterable[tuple[str | None, ...]]) -> None:
    digests = {digest for pair in ends for digest in pair if digest}
    with unguarded():
        for team in sorted(set(Turn.objects.filter(pk__in=digests).values_list("team", flat=True))):
            lock_turns_of(team)
        for unneeded in unneeded_turns(digests):
            erase_texts(Turn, unneeded)


def clear_traces() -> None:
    """SQLite's search index and its write-ahead log would keep erased words for a while."""

    def clear() -> None:
        purge_deleted_words()
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    if connection.vendor == "sqlite":
        transaction.on_commit(partial(connection.after_turn, clear))  # type: ignore[attr-defined]
