"""Submitting runs, and the changes of a run's own state that the parts above build on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Self
from uuid import uuid4

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from reviewloop.conversations.turns import Thread
from reviewloop.core import audit, sql
from reviewloop.core.db import assign, wake_sweeper, writing
from reviewloop.core.errors import Conflict, Forbidden
from reviewloop.core.models import AuditEvent, Event, User
from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.history import Offered, SentBack
from reviewloop.engine.loop.steps import Feedback
from reviewloop.engine.requests.item import MAX_REFERENCE_CHARACTERS, Item, require_object, require_text
from reviewloop.engine.requests.request import WRITER_REVISES, ReviewRequest, Reviser, Terms
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import totals
from reviewloop.runs.conversations import Belonging
from reviewloop.runs.files import attach
from reviewloop.runs.models import RELEASED, Batch, Run, RunTexts, Status, Tag
from reviewloop.runs.waiting import watcher
from reviewloop.runtime import tracing
from reviewloop.runtime.vetting import require_available_models, require_draft_or_writer

MAX_TAGS = 20
MAX_PRIORITY = 1_000_000


@dataclass(frozen=True)
class Origin:
    """Which request to the gateway a run came from, and which part of the reply it reviews."""

    request_key: str | None = None
    tool: str = ""
    call_number: int = 0
    resumes: bool = False


@dataclass(frozen=True)
class Submission:
    """A request, with its first draft and whatever else its run is to carry."""

    request: ReviewRequest
    draft: str | None
    reference: str | None
    priority: int = 0
    tags: Sequence[str] = ()
    metadata: dict[str, Any] = field(default_factory=dict)
    place: str = ""  # where it stands in its file or request
    origin: Origin = Origin()
    conversation: str | Belonging | None = None
    thread: Thread | None = None  # the turns that its input was made from
    rerun_of: Run | None = None
    # A pipeline's review has these.
    pipeline_run_id: int | None = None
    timeout_s: float | None = None

    def __post_init__(self) -> None:
        require_object("metadata", self.metadata)
        if self.request.terms.reviser == Reviser.CALLER and self.draft is None:
            raise BadInput("a caller that revises sends the first draft too")
        if isinstance(self.conversation, str):
            require_text("conversation", self.conversation, MAX_REFERENCE_CHARACTERS)
        if abs(self.priority) > MAX_PRIORITY:
            raise BadInput(f"priority must lie within ±{MAX_PRIORITY:,}")
        if len(self.tags) > MAX_TAGS:
            raise BadInput(f"a run may have {MAX_TAGS} tags at most")
        for tag in self.tags:
            require_text("a tag", tag, 100)

    @classmethod
    def new(cls, item: Item, *more: Any, terms: Terms = WRITER_REVISES, **named: Any) -> Self:
        """For an item that has just come in."""
        request = ReviewRequest(
            item.subject(timezone.localdate(timezone=timezone.get_default_timezone())), terms
        )
        return cls(request, item.draft, item.reference, *more, **named)

    def as_run(self, rubric: Rubric, actor: User | None) -> Run:
        """Unsaved, on the rubric's current version."""
        run = Run.for_request(
            self.request,
            self.thread,
            **vars(self.origin),
            withheld=bool(self.origin.tool) and self.request.terms.releases,
            rubric=rubric,
            version=rubric.version,
            reference=self.reference,
            priority=self.priority,
            rerun_of=self.rerun_of,
            pipeline_run_id=self.pipeline_run_id,
            seconds_left=self.timeout_s or rubric.version.rules.loop.timeout_s,
            submitter=actor,
        )
        assign(run.texts, first_draft=self.draft, metadata=self.metadata)
        with tracing.span(f"submit {rubric.slug}", run.in_a_trace, kind="PRODUCER"):
            run.trace = tracing.here()
        return run


def tags_in(listed: str) -> list[str]:
    """As a form's field or a header has them, with commas between."""
    return [tag.strip() for tag in listed.split(",") if tag.strip()]


def require_models(rubric: Rubric, terms: Terms = WRITER_REVISES) -> None:
    rules = rubric.version.rules
    if terms.reviser != Reviser.WRITER:
        rules = rules.model_copy(update={"writer": None})
    if not settings.DEMO:
        require_available_models(rules)


def require_runnable(rubric: Rubric, submissions: Sequence[Submission]) -> None:
    for submission in submissions:
        try:
            require_draft_or_writer(rubric.version.rules, submission.draft)
        except BadInput as error:
            raise error.at(submission.place) if submission.place else error from None


def submit(
    rubric: Rubric, submissions: Sequence[Submission], *, batch: Batch | None = None, actor: User | None
) -> list[Run]:
    """Queues all of them on the rubric's current version, or none."""
    require_runnable(rubric, submissions)
    return submit_each([rubric] * len(submissions), submissions, batch=batch, actor=actor)


def submit_each(
    rubrics: Sequence[Rubric], submissions: Sequence[Submission], *, batch: Batch | None, actor: User | None
) -> list[Run]:
    runs = [submission.as_run(rubric, actor) for rubric, submission in zip(rubrics, submissions, strict=True)]
    for run in runs:
        run.batch = batch
    with writing():
        store(runs, submissions)
        wake_sweeper()
    return runs


def store(runs: Sequence[Run], submissions: Sequence[Submission]) -> None:
    """Within a transaction. Each run was made from its submission."""
    pairs = list(zip(runs, submissions, strict=True))
    for run, submission in pairs:
        given = submission.conversation
        run.conversation = given.settle() if isinstance(given, Belonging) else given
        if submission.thread:
            submission.thread.store()
    sql.create(runs)
    for run in runs:
        run.texts.run_id = run.pk
    sql.create([run.texts for run in runs])
    attach([(run, submission.request.subject.files) for run, submission in pairs])
    sql.insert(
        Tag, [{"run_id": run.pk, "name": tag} for run, one in pairs for tag in dict.fromkeys(one.tags)]
    )
    submitted = {"at": timezone.now(), "action": "run.submitted", "subject": "", "rubric": ""}
    submitted["by_command"] = audit.in_a_command.get()
    sql.insert(AuditEvent, [submitted | {"actor_id": run.submitter_id, "run_id": run.pk} for run in runs])


def locked(run_id: int) -> Run:
    """The run, kept from other writers until the transaction ends. Lock it before its escalation."""
    return Run.objects.select_for_update(no_key=True).get(pk=run_id)


def still_unchanged(runs: Sequence[Run], due: QuerySet[Run]) -> dict[int, Run]:
    """Locks those that are still due for a chore, and are as it read them. It gets the others next time."""
    current = due.filter(pk__in=[run.pk for run in runs]).select_for_update(skip_locked=True, no_key=True)
    updated_at = dict(current.values_list("pk", "updated_at"))
    return {run.pk: run for run in runs if updated_at.get(run.pk) == run.updated_at}


def settle(run: Run, status: Status, *, output: str | None = None, **changes: Any) -> None:
    """Moves a locked run out of the loop or the queue, and tells the outbox. The only way to a release."""
    assert (output is not None) == (status in RELEASED)
    changes |= {"status": status, "awaits_handover": run.withheld and output is not None}
    if status == Status.PASSED and not run.withheld:  # no repeat could wait on it
        changes["request_key"] = None
    _change(run, untallied=True, waiting_for="", stalled_by="", fence=run.fence + 1, **changes)
    assign(run, **changes)
    tracing.note({"reviewloop.run.status": status, "reviewloop.run.stop_reason": changes.get("stop_reason")})
    if output is not None:
        sql.update(RunTexts, {"output": output}, run_id=run.pk)
        totals.count(run, output)
    if run.releases and not run.awaits_handover:
        _announce(run)


def note_handover(run: Run, *, made: bool) -> None:
    """Of a locked tool call that is released, and not yet announced."""
    run.withheld = not made
    _change(run, withheld=run.withheld)


def announce_call(run: Run) -> None:
    """A locked tool call is released, and whether it was handed over is now settled."""
    _change(run, awaits_handover=False, request_key=None if run.status == Status.PASSED else run.request_key)
    if run.withheld and run.status == Status.PASSED:  # a person's approval may yet be acted on
        totals.stop_counting(run)
    _announce(run)


def keep_for_its_caller(run: Run, until: datetime) -> None:
    """A locked tool call was released after its caller had left."""
    _change(run, resumable_until=until)
    _announce(run, "resumable")


def take_back_release(run: Run) -> None:
    """Of a locked tool call that nobody has been handed or told of."""
    sql.update(RunTexts, {"output": None}, run_id=run.pk)
    totals.stop_counting(run)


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
    if run.reviser != Reviser.CALLER:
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
        RunTexts.objects.filter(run=run).update(own_input=mended_input, is_mended=True)
    _change(
        run,
        status=Status.QUEUED,
        untallied=True,
        attempt=attempt,
        input_since=run.input_since if mended_input is None else attempt,
        not_before=timezone.now(),
        **dict.fromkeys(["stop_reason", "stop_detail", "stuck_at"], ""),
        seconds_left=run.version.rules.loop.timeout_s,
        **dict.fromkeys(["best_round", "finished_at", "deadline"]),
        **dict.fromkeys(["takeovers", "failures"], 0),
    )
    wake_sweeper()


def note_streamed(run: Run, text: str) -> None:
    run.texts.streamed = text
    with writing():
        if not locked(run.pk).erased_at:
            sql.update(RunTexts, {"streamed": text}, run_id=run.pk)
            _change(run)


def touch(run: Run, **changes: Any) -> None:
    """Something about the run is new, though its status is not."""
    _change(run, untallied=True, **changes)
    wake_sweeper()


def end_stall(cause: str) -> None:
    Run.of_all_teams().filter(status=Status.QUEUED, stalled_by=cause).update(
        stalled_by="", waiting_for="", updated_at=timezone.now()
    )
    wake_sweeper()


def note_seen(run: Run, *, actor: User) -> None:
    audit.record_once("run.seen", actor=actor, run_id=run.pk)


def _announce(run: Run, event: str = "") -> None:
    state = {name: getattr(run, name) for name in ("attempt", "stop_reason", "stuck_at", "best_round")}
    _tell_outbox(run, event or run.status, state | ({"status": run.status} if event else {}))


def _tell_outbox(run: Run, what: str, state: dict[str, Any]) -> None:
    event = {"uid": uuid4(), "type": f"run.{what}", "at": timezone.now(), "addressed": False}
    sql.insert(Event, [{"run_id": run.pk, "state": state, **event}])


def _change(run: Run, **changes: Any) -> None:
    transaction.on_commit(watcher.nudge)
    sql.update(Run, {"updated_at": timezone.now(), "unindexed": True, **changes}, id=run.pk)
