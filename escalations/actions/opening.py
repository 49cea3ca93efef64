"""Items enter the queue, change their state and leave it. The caller holds the run's lock."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import F
from django.utils import timezone

from escalations.models import Decision, Escalation, Kind, SavedEdit, Skip, State
from reviewloop.core import audit
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run

# The time to undo a decision ends this long before its caller gives up.
TIME_TO_REACH_A_CALLER = timedelta(seconds=2)


def open_escalation(
    run: Run, kind: Kind, edit: Decision | None = None, held_by_rule: bool = False
) -> Escalation:
    if edit:  # the reader has been waiting since the first look
        due_at = edit.escalation.due_at
    else:
        due_at = timezone.now() + timedelta(minutes=run.version.rules.review.due_in_minutes)
    return Escalation.objects.create(
        run=run,
        team_id=lock_queue_of(run),
        rubric_id=run.rubric_id,
        kind=kind,
        priority=edit.escalation.priority if edit else run.priority,
        awaited_until=edit.escalation.awaited_until if edit else None,
        due_at=due_at,
        edit=edit,
        held_by_rule=held_by_rule,
    )


def lock_queue_of(run: Run) -> str:
    """Returns its rubric's team. Without the lock, a move at this moment would miss a new item."""
    return Rubric.lock(run.rubric_id)


def note_waiting_caller(run: Run, until: datetime | None) -> None:
    """While someone waits for it, an item goes ahead of its like."""
    items = Escalation.objects.filter(run=run).exclude(state=State.CLOSED)
    items.update(awaited_until=until, priority=run.priority + (until is not None))
    if until:
        Decision.objects.filter(run=run, commit_at__gt=until - TIME_TO_REACH_A_CALLER).update(
            commit_at=until - TIME_TO_REACH_A_CALLER
        )


def move(item_id: int, state: State, **changes: Any) -> None:
    """Each change of state outdates the pages that show the item, and ends the claim on it."""
    changes = {"claimant": None, "claimed_until": None, "came_back_at": None} | changes
    Escalation.objects.filter(pk=item_id).update(state=state, version=F("version") + 1, **changes)


def hand_back(decision: Decision) -> None:
    """A slow criterion stopped the release. The item is that person's again, as they left it."""
    withdraw(decision)
    move(decision.escalation_id, State.OPEN, assignee=decision.by, came_back_at=timezone.now())
    audit.record("item.came_back", actor=None, run_id=decision.run_id, subject=str(decision.by))


def withdraw(decision: Decision) -> None:
    """What was typed for a decision that does not take effect is that person's unfinished work again."""
    saved, _ = SavedEdit.objects.get_or_create(escalation=decision.escalation, user=decision.by)
    typed = {name: getattr(decision, name) for name in ("text", "round", "action", "reason", "input_patch")}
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
        move(id, State.CLOSED, closed_at=timezone.now())
