from dataclasses import replace
from typing import Any

from django.utils import timezone

from escalations.actions.auditing import end_audit, sample_for_audit
from escalations.actions.claiming import locked
from escalations.actions.opening import close_escalation, lock_queue_of, open_escalation
from escalations.models import Escalation, Kind, State
from escalations.queries import may_review, unclosed
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict, Forbidden, OutOfDate
from reviewloop.core.models import User
from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.history import StopReason
from reviewloop.engine.loop.ranking import needs_human
from reviewloop.engine.loop.rules import why_two_approvals
from reviewloop.engine.loop.steps import Stop
from reviewloop.lifecycle.callers import repeated_by, twins_of
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import actions as runs
from reviewloop.runs import totals
from reviewloop.runs.envelope import why_undeliverable
from reviewloop.runs.history import save_round
from reviewloop.runs.models import RELEASED, UNSETTLED, Run, Status

HUNG_UP = "The caller hung up."
LAPSED = "Nobody had decided it by its due time, so it was rejected."


def finish(run: Run, stop: Stop, *, agent_goes_on: bool = False) -> None:
    """Releases or escalates a run whose loop has stopped. The caller holds the run's lock.

    If the agent goes on, a tool call that merely failed is for the agent to correct, and for no person.
    """
    stop = _with_totals_decided_again(run, stop)
    if not run.releases:
        runs.settle(run, Status.OBSERVED, **_how_it_stopped(stop))
        if stop.output is not None:
            totals.count(run, stop.output)
        if stop.best:
            sample_for_audit(run)
        return
    held_by_rule, kind = stop.held, Kind.REVIEW
    if stop.reason == StopReason.PASSED:
        if not run.is_first_attempt and run.exclusions.exists():
            kind, stop = Kind.SECOND_LOOK, replace(stop, held=True, detail=stop.detail or "`four_eyes` is on")
        elif why := _why_kept_back(run, stop):
            stop = replace(stop, held=True, detail=why)
    if stop.output is None and run.request_key:
        lock_queue_of(run)  # two repeats at once must not both open an item
        if earlier := repeated_by(run):  # its caller waits on that one
            why = f"It repeats the request of run {earlier.uid}, which a person already had."
            stop = replace(stop, reason=StopReason.CANCELLED, detail=why)
            runs.settle(run, Status.CANCELLED, **_how_it_stopped(stop))
            return
    if agent_goes_on and stop.reason in (StopReason.MAX_ROUNDS, StopReason.NO_PROGRESS):
        runs.settle(run, Status.REJECTED, **_how_it_stopped(replace(stop, reason=StopReason.AGENT_TOLD)))
        return
    status = Status.ESCALATED if stop.output is None else Status.PASSED
    runs.settle(run, status, output=stop.output, **_how_it_stopped(stop))
    run.texts.output = stop.output
    if stop.output is None:
        open_escalation(run, kind, held_by_rule=held_by_rule)
    else:
        sample_for_audit(run)


def _why_kept_back(run: Run, stop: Stop) -> str:
    """Of a draft that passed. Or one person could get round two approvals, by mending the input."""
    if run.version.rules.deliver and (why := why_undeliverable(run.facts())):
        return why
    if run.is_first_attempt or stop.output is None:
        return ""
    return why_two_approvals(run.facts(), stop.output)


def _with_totals_decided_again(run: Run, stop: Stop) -> Stop:
    """Another run may have taken the last of a limit since this one was checked."""
    if stop.best is None or stop.output is None:
        return stop
    over = [result for result in totals.decided_again(run, stop.output) if result.blocks]
    if not over:
        return stop
    best = replace(stop.best, review=stop.best.review.updated(over))
    save_round(run.pk, best, new=False)
    reason = StopReason.NEEDS_HUMAN if needs_human(run.version.rules, best.review) else StopReason.MAX_ROUNDS
    return Stop(
        reason, best, "checks", "Another run took the rest of a running total just before its release."
    )


def _how_it_stopped(stop: Stop) -> dict[str, Any]:
    return {
        "stop_reason": stop.reason,
        "stop_detail": stop.detail,
        "stuck_at": stop.stuck_at or "",
        "best_round": stop.best.number if stop.best else None,
        "held": stop.held,
        "finished_at": timezone.now(),
    }


def may_cancel(run: Run, user: User) -> bool:
    return run.submitter_id == user.pk or may_review(user, run.rubric_id)


def cancel(run: Run, *, actor: User) -> None:
    if not may_cancel(run, actor):
        raise Forbidden("Only whoever submitted a run, or may review it, can cancel it.")
    with writing():
        run = runs.locked(run.pk)
        if run.status == Status.CANCELLED:
            return
        if not run.can_be_cancelled:
            raise OutOfDate(f"This run is already {run.status}, so it cannot be cancelled.")
        withdraw(run, actor=actor)


def call_off(run: Run, why: str = "", *, actor: User | None) -> None:
    """Cancels a locked, unsettled run."""
    close_escalation(run)
    runs.settle(run, Status.CANCELLED, stop_reason=StopReason.CANCELLED, stop_detail=why)
    audit.record("run.cancelled", actor=actor, run_id=run.pk)


def withdraw(run: Run, why: str = "", *, actor: User | None = None) -> None:
    """Cancels a locked run that is unsettled, or is a released call that nobody was handed or told of."""
    if run.awaits_handover and run.withheld:
        runs.take_back_release(run)
    elif not run.unsettled:
        return
    call_off(run, why, actor=actor)


def lapse_late_approvals() -> None:
    """The sweeper's."""
    lapsed = Run.objects.filter(awaits_handover=True, withheld=True, resumable_until__lte=timezone.now())
    for id in lapsed.values_list("pk", flat=True):
        with writing():
            withdraw(
                runs.locked(id), "It was approved, but its caller did not ask for it again within a day."
            )


def lapse_overdue_items() -> None:
    """The sweeper's. An item that someone has in hand gets that much longer. An audit is only closed."""
    for listed in Escalation.objects.filter(lapses=True, due_at__lte=timezone.now()).order_by("due_at"):
        if not _lies_open(listed):
            continue
        with writing():
            run = runs.locked(listed.run_id)
            if not _lies_open(locked(listed)):
                continue
            close_escalation(run)
            audit.record("item.lapsed", actor=None, run_id=run.pk)
            if listed.kind == Kind.AUDIT:
                end_audit(run)
            else:
                runs.settle(run, Status.REJECTED, stop_detail=LAPSED)


def _lies_open(item: Escalation) -> bool:
    return item.state == State.OPEN and not item.claimed_by


def supersede(rubric: Rubric, reference: str, *, actor: User) -> None:
    """Cancels the caller's unreleased runs with this rubric and reference."""
    with writing():
        User.lock(actor.pk)  # two at once must not both survive
        earlier = Run.objects.filter(
            rubric=rubric, reference=reference.strip(), submitter=actor, status__in=UNSETTLED
        )
        for run in earlier.select_for_update(no_key=True).order_by("pk"):
            cancel(run, actor=actor)


def why_not_again(run: Run, user: User) -> BadInput | None:
    if not may_review(user, run.rubric_id):
        return Forbidden("Only this rubric's reviewers can run its items again.")
    if run.erased_at:
        return Conflict("This run's texts have been erased.")
    if run.reruns.exists():
        return OutOfDate("This has already been run again.")
    if run.status in RELEASED or not run.releases:
        return Conflict("This text has been released. Running it again would release a second one.")
    if run.tool and run.conversation and not run.request_key:
        return Conflict("Its agent was told of this, and has gone on. The call may have been made since.")
    if run.request_key and twins_of(run).filter(status__in=UNSETTLED + RELEASED).exists():
        return Conflict("Its caller sent the same request again, and that run is open or has been released.")
    if run.pipeline_run and run.pipeline_run.cancelled:
        return Conflict("This is the review of a cancelled pipeline run. Start the pipeline anew.")
    item = unclosed([run]).first()
    if item and (item.state == State.DECIDING or item.claimed_by not in (None, user)):
        return Conflict(f"{item.claimed_by or item.decision.by} is working on this item.")
    return None


def run_again(run: Run, *, actor: User) -> Run:
    """A new run of the same item on the current rubric. The old one is cancelled if it was still open."""
    with writing():
        if run.pipeline_run:
            run.pipeline_run.locked()
        run = runs.locked(run.pk)
        if run.request_key:
            lock_queue_of(run)
        if refusal := why_not_again(run, actor):
            raise refusal
        request = run.request
        runs.require_models(run.rubric, request.terms.once_the_caller_has_gone())
        if run.unsettled:
            call_off(run, actor=actor)
        again = runs.Submission(
            request,
            run.texts.first_draft,
            run.reference,
            run.priority,
            list(run.tags.values_list("name", flat=True)),
            run.texts.metadata,
            origin=runs.Origin(run.request_key, run.tool, run.call_number, run.resumes),
            conversation=run.conversation,
            rerun_of=run,
            pipeline_run_id=run.pipeline_run_id,
        )
        [new] = runs.submit(run.rubric, [again], actor=actor)
        # It stays the first submitter's, so that a client can read its result.
        Run.objects.filter(pk=new.pk).update(submitter=run.submitter_id, sample=run.sample)
        for exclusion in run.exclusions.filter(mended_input=True):
            new.exclusions.create(user_id=exclusion.user_id, mended_input=True)
    return new
