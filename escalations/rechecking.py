"""Runs the slow criteria on a person's release: in a worker for the desk, and at once for the API."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from escalations.actions.opening import hand_back
from escalations.candidate import Candidate, candidate, store_verdicts
from escalations.clearance import Clearance
from escalations.models import Decision
from reviewloop.core import leases
from reviewloop.core.db import release_connection, writing
from reviewloop.core.models import JobStatus
from reviewloop.engine.loop.history import Role
from reviewloop.engine.reviews.results import Result
from reviewloop.runs import actions as runs
from reviewloop.runs.billing.brakes import CallContext, Meter
from reviewloop.runs.history import load_rounds, save_call
from reviewloop.runs.models import Run, Spend
from reviewloop.runtime import tracing
from reviewloop.runtime.llm.models import model_name
from reviewloop.runtime.reviewing import Reviewer, facts_for, promptly
from reviewloop.runtime.slow_checks import run_slow_check

WAITS_OUT_THROTTLES_FOR = timedelta(minutes=5)


def slow_verdicts(run: Run, text: Candidate, clearance: Clearance, context: CallContext) -> list[Result]:
    """The judge is asked whatever the checks find, so that the person hears everything at once."""
    facts = facts_for(clearance.rubric, run.request.subject)
    reviewer = Reviewer(promptly(Meter(context, Spend.Kind.DESK, run.rubric_id)), run_slow_check)
    checks, judged = ([c for c in clearance.to_run if c.slow_check == flag] for flag in (True, False))
    verdicts: list[Result] = []
    for criteria in filter(None, [checks, judged]):
        release_connection()
        with tracing.span("check a release", run.in_a_trace, within=run.trace):
            reviewed = reviewer(facts, text.text, only=criteria)
        verdicts += reviewed.review.results
        with writing():
            for call in reviewed.calls:
                save_call(
                    run.pk, replace(call, attempt=run.attempt, round=text.round.number if text.round else 0)
                )
    return verdicts


def execute_recheck(decision: Decision, context: CallContext) -> None:
    """Clears the decision to take effect, or else hands its item back."""
    if decision.kills_its_workers:
        return _conclude(decision, [], None)
    run, facts = decision.run, decision.run.facts()
    text = candidate(decision.escalation, facts, load_rounds(run), decision.round, decision.text)
    assert text
    clearance = Clearance.of(facts.rubric, text.review, decision.overridden + decision.unjudged)
    verdicts = slow_verdicts(run, text, clearance, context)
    judge = model_name(Role.JUDGE, facts.rubric.judge.model)
    is_recent = timezone.now() - decision.at < WAITS_OUT_THROTTLES_FOR
    throttled_s = context.brakes.throttled_for(judge) if is_recent else 0
    if (context.stopping.is_set() or throttled_s) and not all(verdict.has_verdict for verdict in verdicts):
        return leases.give_back(decision, throttled_s)
    return _conclude(decision, verdicts, clearance.after(verdicts))


def _conclude(decision: Decision, verdicts: list[Result], clearance: Clearance | None) -> None:
    with writing():
        run = runs.locked(decision.run_id)
        leases.save(decision, status=JobStatus.DONE, **clearance.record if clearance else {})
        store_verdicts(run, decision.text or "", verdicts, told=decision.by)
        if clearance is None or clearance.objections:
            hand_back(decision)
