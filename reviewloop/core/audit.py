from reviewloop.core.models import AuditEvent, User


def record(
    action: str,
    *,
    actor: User | None,
    run_id: int | None = None,
    decision_id: int | None = None,
    subject: str = "",
) -> None:
    AuditEvent.objects.create(
        actor=actor, action=action, run_id=run_id, decision_id=decision_id, subject=subject
    )
