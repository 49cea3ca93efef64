"""Submitting runs, and the changes of a run's own state that the parts above build on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.utils import timezone

from reviewloop.core import audit, sql
from reviewloop.core.db import wake_sweeper, writing
from reviewloop.core.models import AuditEvent, Event, User
from reviewloop.engine.errors import BadInput
from reviewloop.engine.grounds import Place
from reviewloop.engine.history import SentBack
from reviewloop.engine.item import Item, require_object, require_text
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Batch, Run, RunTexts, Status, Tag
from reviewloop.runtime.vetting import require_available_models, require_draft_or_writer

MAX_TAGS = 20
MAX_PRIORITY = 1_000_000
_ROWS_PER_INSERT = 500


@dataclass(frozen=True)
class Submission:
    item: Item
    priority: int = 0
    tags: Sequence[str] = ()
    metadata: dict[str, Any] = field(default_factory=dict)
    place: str = ""  # where it stands in its file or request
    rerun_of: Run | None = None
    # A pipeline's review has these.
    pipeline_run_id: int | None = None
    model_written: Sequence[Place] = ()
    timeout_s: float | None = None

    def __post_init__(self) -> None:
        require_object("metadata", self.metadata)
        if abs(self.priority) > MAX_PRIORITY:
            raise BadInput(f"priority must lie within ±{MAX_PRIORITY:,}")
        if len(self.tags) > MAX_TAGS:
            raise BadInput(f"a run may have {MAX_TAGS} tags at most")
        for tag in self.tags:
            require_text("a tag", tag, 100)


def require_models(rubric: Rubric) -> None:
    if not settings.DEMO:
        require_available_models(rubric.version.rules)


def require_runnable(rubric: Rubric, submissions: Sequence[Submission]) -> None:
    for submission in submissions:
        try:
            require_draft_or_writer(rubric.version.rules, submission.item)
        except BadInput as error:
            raise error.at(submission.place) if submission.place else error from None


def submit(
    rubric: Rubric, submissions: Sequence[Submission], *, batch: Batch | None = None, actor: User | None
) -> list[Run]:
    """Queues all of them on the rubric's current version, or none."""
    require_runnable(rubric, submissions)
    runs = [
        Run(
            rubric=rubric,
            version=rubric.version,
            reference=submission.item.reference,
            priority=submission.priority,
            rerun_of=submission.rerun_of,
            pipeline_run_id=submission.pipeline_run_id,
            seconds_left=submission.timeout_s or rubric.version.rules.loop.timeout_s,
            submitter=actor,
            batch=batch,
        )
        for submission in submissions
    ]
    with writing():
        pairs = list(zip(Run.objects.bulk_create(runs, _ROWS_PER_INSERT), submissions, strict=True))
        texts = (
            RunTexts(
                run=run,
                input=s.item.input,
                first_draft=s.item.draft,
                metadata=s.metadata,
                model_written=s.model_written or None,
            )
            for run, s in pairs
        )
        RunTexts.objects.bulk_create(texts, _ROWS_PER_INSERT)
        Tag.objects.bulk_create(Tag(run=run, name=tag) for run, s in pairs for tag in dict.fromkeys(s.tags))
        AuditEvent.objects.bulk_create(
            AuditEvent(actor=actor, action="run.submitted", run_id=run.pk) for run in runs
        )
        wake_sweeper()
    return runs


def submit_batch(
    rubric: Rubric, submissions: Sequence[Submission], name: str = "", *, actor: User | None
) -> Batch:
    with writing():
        batch = Batch.objects.create(rubric=rubric, name=name[-200:], submitter=actor)
        submit(rubric, submissions, batch=batch, actor=actor)
    return batch


def locked(run_id: int) -> Run:
    """The run, kept from other writers until the transaction ends. Lock it before its escalation."""
    return Run.objects.select_for_update(no_key=True).get(pk=run_id)


def settle(run: Run, status: Status, *, output: str | None = None, **changes: Any) -> None:
    """Moves a locked run out of the loop or the queue, and tells the outbox. The only way to a release."""
    assert (output is not None) == (status in (Status.PASSED, Status.APPROVED))
    _change(run, status=status, untallied=True, waiting_for="", stalled_by="", fence=run.fence + 1, **changes)
    if output is not None:
        sql.update(RunTexts, {"output": output}, run_id=run.pk)
    state = {
        name: changes.get(name, getattr(run, name))
        for name in ("attempt", "stop_reason", "stuck_at", "best_round")
    }
    event = {"uid": uuid4(), "type": f"run.{status}", "at": timezone.now(), "addressed": False}
    sql.insert(Event, [{"run_id": run.pk, "state": state, **event}])
    wake_sweeper()


def restart(run: Run, sent_back: SentBack, mended_input: dict[str, Any] | None) -> None:
    """Begins a locked run's next attempt, with fresh bounds."""
    attempt = run.attempt + 1
    RunTexts.objects.filter(run=run).update(sent_back=vars(sent_back))
    if mended_input is not None:
        RunTexts.objects.filter(run=run).update(input=mended_input)
    _change(
        run,
        status=Status.QUEUED,
        untallied=True,
        attempt=attempt,
        input_since=run.input_since if mended_input is None else attempt,
        not_before=timezone.now(),
        **dict.fromkeys(["stop_reason", "stop_detail", "stuck_at"], ""),
        seconds_left=run.version.rules.loop.timeout_s,
        **dict.fromkeys(["best_round", "deadline"]),
        **dict.fromkeys(["takeovers", "failures"], 0),
    )
    wake_sweeper()


def touch(run: Run) -> None:
    """Something about the run is new, though its status is not."""
    _change(run, untallied=True)
    wake_sweeper()


def end_stall(cause: str) -> None:
    Run.objects.filter(status=Status.QUEUED, stalled_by=cause).update(stalled_by="", waiting_for="")
    wake_sweeper()


def note_seen(run: Run, *, actor: User) -> None:
    audit.record_once("run.seen", actor=actor, run_id=run.pk)


def _change(run: Run, **changes: Any) -> None:
    sql.update(Run, {"updated_at": timezone.now(), **changes}, id=run.pk)
