"""What a person notes along the way: an unfinished edit, and labels on the review."""

from escalations.models import Escalation, Label, SavedEdit
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import ChangedElsewhere, OutOfDate
from reviewloop.core.models import User
from reviewloop.engine.errors import BadInput, suggest
from reviewloop.engine.requests.item import require_text
from reviewloop.runs.actions import touch
from reviewloop.runs.history import load_rounds


def save_edit(
    item: Escalation,
    text: str | None,
    round: int | None,
    seen: int | None = None,
    window: str = "",
    *,
    actor: User,
) -> None:
    """None is no edit. It needs no claim: what someone typed is theirs, whoever has the item now."""
    require_text("text", text or "")
    if item.run.erased_at:
        raise OutOfDate("This run's texts have been erased.")
    with writing(apart=True):
        User.lock(actor.pk)
        saved = item.saved_edits.filter(user=actor).first() or SavedEdit(escalation=item, user=actor)
        if (text, round) == (saved.text, saved.round) or (text is None and round != saved.round):
            return
        if saved.text is not None and not saved.follows(seen, window):
            raise ChangedElsewhere(saved.text)
        saved.revise(window, text=text, round=round)


def mark_wrong(item: Escalation, round: int | None, finding: int, wrong: bool = True, *, actor: User) -> None:
    """`finding` is its position among the round's findings, from 0."""
    round, rounds = _round(item, round), load_rounds(item.run)
    findings = rounds[round - 1].review.findings
    if not 0 <= finding < len(findings):
        raise BadInput(f"Round {round} has no finding {finding}.")
    criterion = findings[finding].criterion
    with writing():
        Label.objects.filter(run=item.run, round=round, finding=finding).delete()
        if wrong:
            Label.objects.create(
                run=item.run,
                round=round,
                verdict=Label.Verdict.WRONG,
                criterion=criterion,
                finding=finding,
                by=actor,
            )
        action = "finding.marked_wrong" if wrong else "finding.unmarked"
        touch(item.run)
        audit.record(action, actor=actor, run_id=item.run_id, subject=criterion)


def add_missed(item: Escalation, round: int | None, criterion: str, detail: str, *, actor: User) -> None:
    require_text("detail", detail, 5_000)
    if item.run.erased_at:
        raise BadInput("This run's texts have been erased.")
    known = item.run.version.rules.by_id
    if criterion and criterion not in known:
        raise BadInput(f"The rubric has no such criterion{suggest(criterion, known)}")
    if not detail.strip():
        raise BadInput("Say what was missed.")
    with writing():
        Label.objects.create(
            run=item.run,
            round=_round(item, round),
            verdict=Label.Verdict.MISSED,
            criterion=criterion,
            detail=detail.strip(),
            by=actor,
        )
        touch(item.run)
        audit.record("finding.added", actor=actor, run_id=item.run_id, subject=criterion)


def _round(item: Escalation, number: int | None) -> int:
    number = number or item.run.best_round
    if not number or not 1 <= number <= item.run.rounds.count():
        raise BadInput("There is no such draft to label.")
    return number
