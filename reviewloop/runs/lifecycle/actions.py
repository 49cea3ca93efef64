import random

from django.utils import timezone

from escalations.actions.opening import close_escalation, open_escalation
from escalations.models import Escalation, Kind, State
from escalations.queries import may_review
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict, Forbidden
from reviewloop.core.models import User
from reviewloop.engine.history import StopReason
from reviewloop.engine.item import Item
from reviewloop.engine.steps import Stop
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import actions as runs
from reviewloop.runs.models import UNSETTLED, Run, Status


def finish(run: Run, stop: Stop) -> None:
    """Releases or escalates a run whose loop has stopped. The caller holds the run's lock."""
    runs.settle(
        run,
        Status.ESCALATED if stop.output is None else Status.PASSED,
        output=stop.output,
        stop_reason=stop.reason,
        stop_detail=stop.detail,
        stuck_at=stop.stuck_at or "",
        best_round=stop.best.number if stop.best else None,
        finished_at=timezone.now(),
    )
    if stop.output is None:
        open_escalation(run, Kind.REVIEW, held_by_rule=stop.held)
    elif random.random() < run.version.rules.review.audit_rate:
        open_escalation(run, Kind.AUDIT)


def may_cancel(run: Run, user: User) -> bool:
    return run.submitter_id == user.pk or may_review(user, run.rubric_id)


def cancel(run: Run, *, actor: User) -> None:
    if not may_cancel(run, actor):
        raise Forbidden("Only whoever submitted a run, or may review it, can cancel it.")
    with writing():
        run = runs.locked(run.pk)
        if run.status == Status.CANCELLED:
            return
        if not run.unsettled:
            raise Conflict(f"This run is already {run.status}, so it cannot be cancelled.")
        call_off(run, actor=actor)


def call_off(run: Run, *, actor: User | None) -> None:
    """Cancels a locked, unsettled run."""
    close_escalation(run)
    runs.settle(run, Status.CANCELLED, stop_reason=StopReason.CANCELLED, stop_detail="")
    audit.record("run.cancelled", actor=actor, run_id=run.pk)


def supersede(rubric: Rubric, reference: str, *, actor: User) -> None:
    """Cancels the caller's unreleased runs with this rubric and reference."""
    with writing():
        User.objects.select_for_update(no_key=True).get(pk=actor.pk)  # two at once must not both survive
        earlier = Run.objects.filter(
            rubric=rubric, reference=reference, submitter=actor, status__in=UNSETTLED
        )
        for run in earlier.select_for_update(no_key=True).order_by("pk"):
            cancel(run, actor=actor)


def run_again(run: Run, *, actor: User) -> Run:
    """A new run of the same item on the current rubric. The old one is cancelled if it was still open."""
    if not may_review(actor, run.rubric_id):
        raise Forbidden("Only this rubric's reviewers can run its items again.")
    if run.erased_at:
        raise Conflict("This run's texts have been erased.")
    runs.require_models(run.rubric)
    item = Item(run.texts.input, run.texts.first_draft, run.reference)
    tags = list(run.tags.values_list("name", flat=True))
    with writing():
        current = runs.locked(run.pk)
        if current.reruns.exists():
            raise Conflict("This has already been run again.")
        if current.status in (Status.PASSED, Status.APPROVED):
            raise Conflict("This text has been released. Running it again would release a second one.")
        for waiting in Escalation.objects.filter(run=run).exclude(state=State.CLOSED):
            if waiting.state == State.DECIDING or waiting.held_by not in (None, actor):
                raise Conflict("Someone is working on this item.")
        if current.unsettled:
            cancel(current, actor=actor)
        again = runs.Submission(
            item,
            run.priority,
            tags,
            run.texts.metadata,
            rerun_of=run,
            pipeline_run_id=run.pipeline_run_id,
            model_written=run.texts.model_written or (),
        )
        [new] = runs.submit(run.rubric, [again], actor=actor)
        # It stays the first submitter's, so that a client can read its result.
        Run.objects.filter(pk=new.pk).update(submitter=run.submitter_id, sample=run.sample)
    return new
