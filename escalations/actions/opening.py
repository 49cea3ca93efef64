"""Items enter and leave the queue. The caller holds the run's lock."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from escalations.models import Decision, Escalation, Kind, SavedEdit, Skip, State
from reviewloop.runs.models import Run


def open_escalation(
    run: Run, kind: Kind, edit: Decision | None = None, held_by_rule: bool = False
) -> Escalation:
    if edit:  # the reader has been waiting since the first look
        due_at = edit.escalation.due_at
    else:
        due_at = timezone.now() + timedelta(minutes=run.version.rules.review.due_in_minutes)
    return Escalation.objects.create(
        run=run,
        rubric_id=run.rubric_id,
        kind=kind,
        priority=run.priority,
        due_at=due_at,
        edit=edit,
        held_by_rule=held_by_rule,
    )


def close_escalation(run: Run) -> None:
    """Closes the run's item, if it has one. A decision that has not taken effect never will."""
    items = Escalation.objects.filter(run=run).exclude(state=State.CLOSED)
    for id in items.values_list("pk", flat=True):
        Decision.objects.filter(escalation=id, commit_at__isnull=False).delete()
        Skip.objects.filter(escalation=id).delete()
        SavedEdit.objects.filter(escalation=id, user=F("escalation__decision__by")).delete()
    items.update(
        state=State.CLOSED, closed_at=timezone.now(), version=F("version") + 1, holder=None, held_until=None
    )
