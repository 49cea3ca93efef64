"""What a decision does, once its slow criteria have cleared it and the time to undo is over."""

import logging
from typing import assert_never

from django.utils import timezone

from escalations import merge_patch
from escalations.actions.auditing import continue_audit
from escalations.actions.opening import close_escalation, hand_back, open_escalation
from escalations.models import Action, Decision, Exclusion, Kind
from reviewloop.core.db import writing
from reviewloop.core.models import JobStatus
from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.history import SentBack
from reviewloop.engine.reviews.results import Result
from reviewloop.runs import actions as runs
from reviewloop.runs import totals
from reviewloop.runs.models import Run, Status
from reviewloop.runtime import tracing

log = logging.getLogger(__name__)


def carry_out_due() -> None:
    for decision in Decision.objects.filter(commit_at__lte=timezone.now()).order_by("commit_at"):
        if decision.status != JobStatus.DONE:  # asked for that, SQLite would read every decision ever made
            continue
        try:
            carry_out(decision)
        except BadInput:  # this worker cannot read the rubric, which must not hold up the others
            log.exception("a decision cannot be carried out", extra={"run": decision.run.uid})


def carry_out(decision: Decision) -> list[Result]:
    """If a running total has filled up meanwhile, the item goes back to that person, and this says which."""
    with writing():
        run = runs.locked(decision.run_id)
        ready = Decision.objects.filter(pk=decision.pk, status=JobStatus.DONE, commit_at__isnull=False)
        if not ready.update(commit_at=None):
            return []  # still being checked, undone, or carried out by another worker
        if over := _totals_in_the_way(decision, run):
            hand_back(decision)
            return over
        close_escalation(run)
        item = decision.escalation
        about = {"reviewloop.decision.action": decision.action, "reviewloop.item.kind": item.kind}
        with tracing.span("decision", about | run.in_a_trace, within=run.trace, since=item.opened_at):
            if item.kind == Kind.AUDIT:  # the text has gone out; only the verdict on it is new
                continue_audit(run)
            else:
                _act(decision, run)
    return []


def _totals_in_the_way(decision: Decision, run: Run) -> list[Result]:
    if not decision.releases or decision.needs_second_look or decision.escalation.kind == Kind.AUDIT:
        return []
    results = totals.decided_again(run, decision.text or "")
    return [result for result in results if result.blocks and result.criterion not in decision.overridden]


def _act(decision: Decision, run: Run) -> None:
    if decision.four_eyes:
        run.exclusions.create(user=decision.by, mended_input=bool(decision.input_patch))
    elif decision.first_of_two:
        run.exclusions.create(user=decision.by, why=Exclusion.Why.APPROVED)
    match action := Action(decision.action):
        case Action.APPROVE | Action.EDIT:
            if decision.needs_second_look:
                open_escalation(run, Kind.SECOND_LOOK, edit=decision)
                runs.touch(run)
            else:
                runs.settle(run, Status.APPROVED, output=decision.text)
        case Action.REJECT:
            runs.settle(run, Status.REJECTED)
        case Action.SEND_BACK:
            mended = decision.input_patch and merge_patch.applied(run.texts.input, decision.input_patch)
            runs.restart(run, SentBack(decision.text, decision.reason, decision.round), mended)
        case _:
            assert_never(action)
