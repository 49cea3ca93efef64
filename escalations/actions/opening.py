"""Items enter the queue, change their state and leave it. The caller holds the run's lock."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone

from escalations.models import Cause, Decision, Escalation, Exclusion, Kind, Rank, SavedEdit, Skip, State
from reviewloop.core import audit
from reviewloop.engine.reviews.results import Outcome
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Result, Run

# The time to undo a decision ends this long before its caller gives up.
TIME_TO_REACH_A_CALLER = timedelta(seconds=2)


def open_escalation(
    run: Run, kind: Kind, edit: Decision | None = None, held_by_rule: bool = False
) -> Escalation:
    rules = run.version.rules.review
    if edit:  # the reader has been waiting since the first look
        due_at = edit.escalation.due_at
        awaited_until = edit.escalation.awaited_until
    else:
        due_at = timezone.now() + timedelta(minutes=rules.due_in_minutes)
        awaited_until = None
    return Escalation.objects.create(
        run=run,
        team_id=lock_queue_of(run),
        rubric_id=run.rubric_id,
        kind=kind,
        attempt=run.attempt,
        stop_reason=run.stop_reason,
        best_round=run.best_round,
        cause=_cause_of(run, kind),
        rank=Rank.of(run, awaited_until),
        priority=run.priority,
        awaited_until=awaited_until,
        due_at=due_at,
        lapses=rules.when_overdue == "reject",
        edit=edit,
        held_by_rule=held_by_rule,
    )


def _cause_of(run: Run, kind: Kind) -> Cause:
    """The lock on the rubric's queue keeps two alike from being made."""
    criteria = []
    stop_reason = ""
    if kind == Kind.REVIEW:
        results = Result.of_all_teams().filter(run=run, round=run.best_round or 0, severity="blocker")
        criteria = sorted(results.filter(outcome=Outcome.FAILED).values_list("criterion", flat=True))
        stop_reason = "" if criteria else run.stop_reason
    return Cause.of_all_teams().get_or_create(
        rubric_id=run.rubric_id,
        kind=kind,
        criteria=criteria,
        stop_reason=stop_reason,
        answered=Rank.of(run) == Rank.ANSWERED,
    )[0]


def lock_queue_of(run: Run) -> str:
    """Returns its rubric's team. Without the lock, a move at this moment would miss a new item."""
    return Rubric.lock(run.rubric_id)


def note_waiting_caller(run: Run, until: datetime | None) -> None:
    """While someone waits for it, an item goes ahead of all others, and no bulk action takes it."""
    items = Escalation.objects.filter(run=run).exclude(state=State.CLOSED)
    items.update(awaited_until=until, rank=Rank.of(run, until))
    if until:
        move(items.filter(state=State.IN_BULK), State.OPEN)
        Decision.objects.filter(run=run, commit_at__gt=until - TIME_TO_REACH_A_CALLER).update(
            commit_at=until - TIME_TO_REACH_A_CALLER
        )


def move(items: QuerySet[Escalation], state: State, **changes: Any) -> int:
    """Each change of state outdates the pages that show an item, and ends the claim on it."""
    changes = dict.fromkeys(["claimant", "claimed_until", "came_back_at", "bulk"]) | changes
    return items.update(state=state, version=F("version") + 1, **changes)


def just(item_id: int) -> QuerySet[Escalation]:
    return Escalation.objects.filter(pk=item_id)


def hand_back(decision: Decision) -> None:
    """A slow criterion stopped the release. The item is that person's again, as they left it."""
    withdraw(decision)
    move(just(decision.escalation_id), State.OPEN, assignee=decision.by, came_back_at=timezone.now())
    audit.record("item.came_back", actor=None, run_id=decision.run_id, subject=str(decision.by))


def withdraw(decision: Decision) -> None:
    """What was typed for a decision that does not take effect is that person's unfinished work again."""
    saved, _ = SavedEdit.objects.get_or_create(escalation=decision.escalation, user=decision.by)
    names = ("text", "round", "action", "reason", "input_patch", "verdicts")
    typed = {name: getattr(decision, name) for name in names}
    shown = decision.unchanged and decision.round == decision.run.best_round
    if shown or (decision.unchanged and saved.text is not None):  # whatever edit they have stays
        del typed["text"], typed["round"]
    saved.revise(saved.window, **typed)
    decision.delete()


def close_escalation(run: Run) -> None:
    """Closes the run's item, if it has one. A decision that has not taken effect never will."""
    items = Escalation.objects.filter(run=run).exclude(state=State.CLOSED)
    for id in items.values_list("pk", flat=True):
        Decision.objects.filter(escalation=id, commit_at__isnull=False).delete()
        Skip.objects.filter(escalation=id).delete()
        SavedEdit.objects.filter(escalation=id, user=F("escalation__decision__by")).delete()
        Exclusion.objects.filter(run=run).exclude(why=Exclusion.Why.CHANGED).delete()
        move(just(id), State.CLOSED, closed_at=timezone.now(), lapses=False)
