"""Submitting runs, and the changes of a run's own state that the parts above build on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from reviewloop.core import audit, leases, sql
from reviewloop.core.db import wake_sweeper, writing
from reviewloop.core.errors import Conflict, Forbidden
from reviewloop.core.models import AuditEvent, Event, User
from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.history import Offered, SentBack
from reviewloop.engine.loop.steps import Feedback
from reviewloop.engine.requests.item import Item, require_object, require_text
from reviewloop.engine.requests.provenance import Place
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.files import attach
from reviewloop.runs.models import Batch, Mode, Run, RunTexts, Status, Tag
from reviewloop.runs.waiting import watcher
from reviewloop.runtime import tracing
from reviewloop.runtime.vetting import require_available_models, require_draft_or_writer

MAX_TAGS = 20
MAX_PRIORITY = 1_000_000


@dataclass(frozen=True)
class Submission:
    item: Item
    priority: int = 0
    tags: Sequence[str] = ()
    metadata: dict[str, Any] = field(default_factory=dict)
    place: str = ""  # where it stands in its file or request
    mode: Mode = Mode.WRITER
    rerun_of: Run | None = None
    # A pipeline's review has these.
    pipeline_run_id: int | None = None
    model_written: Sequence[Place] = ()
    timeout_s: float | None = None

    def __post_init__(self) -> None:
        require_object("metadata", self.metadata)
        if self.mode == Mode.CALLER and self.item.draft is None:
            raise BadInput("a caller that revises sends the first draft too")
        if abs(self.priority) > MAX_PRIORITY:
            raise BadInput(f"priority must lie within ±{MAX_PRIORITY:,}")
        if len(self.tags) > MAX_TAGS:
            raise BadInput(f"a run may have {MAX_TAGS} tags at most")
        for tag in self.tags:
            require_text("a tag", tag, 100)

    def texts_of(self, run: Run) -> RunTexts:
        return RunTexts(
            run=run,
            input=self.item.input,
            first_draft=self.item.draft,
            metadata=self.metadata,
            model_written=self.model_written or None,
        )


def require_models(rubric: Rubric, mode: Mode = Mode.WRITER) -> None:
    rules = rubric.version.rules
    if not settings.DEMO:
        require_available_models(rules if mode == Mode.WRITER else rules.model_copy(update={"writer": None}))


def require_runnable(rubric: Rubric, submissions: Sequence[Submission]) -> None:
    for submission in (one for one in submissions if one.mode == Mode.WRITER):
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
            mode=submission.mode,
            has_files=bool(submission.item.files),
            rerun_of=submission.rerun_of,
            pipeline_run_id=submission.pipeline_run_id,
            seconds_left=submission.timeout_s or rubric.version.rules.loop.timeout_s,
            submitter=actor,
            batch=batch,
        )
        for submission in submissions
    ]
    for run in runs if tracing.is_on() else ():
        with tracing.span(f"submit {rubric.slug}", run.in_a_trace, kind="PRODUCER"):
            run.trace = tracing.here()
    with writing():
        sql.create(runs)
        pairs = list(zip(runs, submissions, strict=True))
        sql.create([submission.texts_of(run) for run, submission in pairs])
        attach([(run, submission.item.files) for run, submission in pairs])
        sql.create([Tag(run=run, name=tag) for run, one in pairs for tag in dict.fromkeys(one.tags)])
        sql.create([AuditEvent(actor=actor, action="run.submitted", run_id=run.pk) for run in runs])
        wake_sweeper()
    return runs


def submit_leased(rubric: Rubric, submission: Submission, *, actor: User) -> Run:
    """For a run that its submitter's process drives. Nobody is told of it yet, so it need not be durable."""
    with writing(durable=False):
        [run] = submit(rubric, [submission], actor=actor)
        leased = leases.take(Run, run.pk)
    assert leased
    return leased


def locked(run_id: int) -> Run:
    """The run, kept from other writers until the transaction ends. Lock it before its escalation."""
    return Run.objects.select_for_update(no_key=True).get(pk=run_id)


def settle(run: Run, status: Status, *, output: str | None = None, **changes: Any) -> None:
    """Moves a locked run out of the loop or the queue, and tells the outbox. The only way to a release."""
    assert (output is not None) == (status in (Status.PASSED, Status.APPROVED))
    _change(run, status=status, untallied=True, waiting_for="", stalled_by="", fence=run.fence + 1, **changes)
    run.status = status
    tracing.note({"reviewloop.run.status": status, "reviewloop.run.stop_reason": changes.get("stop_reason")})
    if output is not None:
        sql.update(RunTexts, {"output": output}, run_id=run.pk)
    state = {
        name: changes.get(name, getattr(run, name))
        for name in ("attempt", "stop_reason", "stuck_at", "best_round")
    }
    if run.mode != Mode.OBSERVE:
        _tell_outbox(run, status, state)
    wake_sweeper()


def await_draft(run: Run, feedback: Feedback) -> None:
    """A locked run waits for its caller, and its clock runs on."""
    _change(run, status=Status.AWAITING_DRAFT, fence=run.fence + 1)
    sql.update(RunTexts, {"feedback": feedback.as_json()}, run_id=run.pk)
    unstopped = {"stop_reason": "", "stuck_at": "", "best_round": None}
    _tell_outbox(run, Status.AWAITING_DRAFT, {"attempt": run.attempt, "round": feedback.round, **unstopped})


def add_draft(run: Run, offered: Offered, *, actor: User) -> None:
    """The caller's next round. The same again changes nothing."""
    require_text("draft", offered.draft)
    if run.submitter_id != actor.pk:
        raise Forbidden("Only whoever submitted a run can send its drafts.")
    if run.mode != Mode.CALLER:
        raise Conflict('This run takes no drafts: it was not submitted with revise: "caller".')
    with writing():
        run = locked(run.pk)
        taken = run.rounds.filter(number=offered.after_round + 1, draft=offered.draft)
        if run.texts.offered == vars(offered) or (offered.after_round and taken.exists()):
            return
        if run.status != Status.AWAITING_DRAFT:
            raise Conflict(f"This run is {run.status}, so it awaits no draft.")
        if offered.after_round != (latest := run.texts.feedback["round"]):
            raise Conflict(f"after_round: the latest round is {latest}")
        RunTexts.objects.filter(run=run).update(offered=vars(offered))
        _change(run, status=Status.QUEUED, not_before=timezone.now())
        audit.record("run.draft_sent", actor=actor, run_id=run.pk)
        wake_sweeper()


def stop_awaiting_late_drafts() -> None:
    """The sweeper's. A worker then finds that the time is up, and escalates the best draft."""
    now = timezone.now()
    if (late := Run.objects.filter(status=Status.AWAITING_DRAFT, deadline__lte=now)).exists():
        with writing():
            late.update(status=Status.QUEUED, not_before=now, updated_at=now)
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


def note_withheld(runs: Sequence[Run]) -> None:
    """The gateway has answered without these tool calls, so no decision can carry them out any more."""
    with writing():
        for run in sorted(runs, key=lambda run: run.pk):
            _change(run, withheld=True)
            audit.record("gateway.withheld", actor=None, run_id=run.pk)


def end_stall(cause: str) -> None:
    Run.of_all_teams().filter(status=Status.QUEUED, stalled_by=cause).update(
        stalled_by="", waiting_for="", updated_at=timezone.now()
    )
    wake_sweeper()


def note_seen(run: Run, *, actor: User) -> None:
    audit.record_once("run.seen", actor=actor, run_id=run.pk)


def _tell_outbox(run: Run, status: Status, state: dict[str, Any]) -> None:
    event = {"uid": uuid4(), "type": f"run.{status}", "at": timezone.now(), "addressed": False}
    sql.insert(Event, [{"run_id": run.pk, "state": state, **event}])


def _change(run: Run, **changes: Any) -> None:
    transaction.on_commit(watcher.nudge)
    sql.update(Run, {"updated_at": timezone.now(), **changes}, id=run.pk)
