from contextvars import ContextVar
from datetime import timedelta
from typing import Any

from django.utils import timezone

from reviewloop.core.db import writing
from reviewloop.core.models import AuditEvent, User

in_a_command = ContextVar("in_a_command", default=False)  # so whatever has no actor is that command's doing


def record(
    action: str,
    *,
    actor: User | None,
    run_id: int | None = None,
    decision_id: int | None = None,
    rubric: str = "",
    team: str | None = None,
    subject: str = "",
) -> None:
    """The run, the rubric's slug or the team says whose admins may read it."""
    about = {"run_id": run_id, "decision_id": decision_id, "rubric": rubric, "team_id": team}
    AuditEvent.objects.create(
        actor=actor, by_command=in_a_command.get(), action=action, subject=subject[:250], **about
    )


def record_once(
    action: str, *, actor: User, run_id: int | None = None, subject: str = "", **about: Any
) -> None:
    """For reading texts, however often someone reloads."""
    recent = AuditEvent.objects.filter(actor=actor, at__gt=timezone.now() - timedelta(minutes=30))
    if not recent.filter(action=action, run_id=run_id, subject=subject).exists():
        with writing():
            record(action, actor=actor, run_id=run_id, subject=subject, **about)
