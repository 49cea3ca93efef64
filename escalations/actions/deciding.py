"""Decisions: vetted, recorded, and carried out at once or when the time to undo is over."""

import logging
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from escalations.actions.holding import DESK_HOLD, hold, require_workable
from escalations.actions.opening import close_escalation, open_escalation
from escalations.candidate import Candidate, candidate, objections, words_changed
from escalations.models import Action, Decision, Escalation, Kind, State
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict
from reviewloop.core.models import User
from reviewloop.engine.errors import BadInput
from reviewloop.engine.facts import Facts
from reviewloop.engine.history import SentBack
from reviewloop.engine.item import require_object, require_text
from reviewloop.engine.results import Finding
from reviewloop.runs import actions as runs
from reviewloop.runs.history import load_rounds
from reviewloop.runs.models import Run, Status

MAX_REASON_CHARACTERS = 5_000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Choice:
    action: Action
    version: int
    text: str | None = None
    reason: str = ""
    override: bool = False
    input_patch: dict[str, Any] | None = None
    round: int | None = None


class StillFailing(BadInput):
    def __init__(self, findings: list[Finding]) -> None:
        super().__init__("The text does not pass its checks. Mend it, or override them and give a reason.")
        self.findings = findings


def decide(item: Escalation, choice: Choice, *, undoable: bool = False, actor: User) -> Decision:
    with writing():  # a stale request is told so, rather than what is wrong with its text
        _require_current(item, choice, actor)
    facts = item.run.facts()
    _vet_request(item, facts, choice)
    # The checks may take a while, so they run outside the transaction. The version guards the gap.
    text = candidate(item, facts, load_rounds(item.run), choice.round, choice.text)
    overridden = _vet_text(item, facts, choice, text)
    edited = words_changed(text.round.draft if text.round else "", text.text) if text else 0
    listed = [one for one in facts.rubric.review.reject_reasons if f"{choice.reason}:".startswith(f"{one}:")]
    with writing():
        runs.locked(item.run_id)
        _require_current(item, choice, actor)
        decision = Decision.objects.create(
            escalation=item,
            run=item.run,
            action=choice.action,
            by=actor,
            commit_at=timezone.now() + timedelta(seconds=settings.UNDO_SECONDS),
            override=overridden,
            round=text.round.number if text and text.round else None,
            unchanged=text is None or text.as_written,
            four_eyes=facts.rubric.review.four_eyes
            and choice.text is not None
            and choice.action != Action.APPROVE,
            words_changed=edited,
            listed_reason=listed[0] if listed else "",
            reason=choice.reason.strip(),
            text=text.text if text else None,
            input_patch=choice.input_patch or None,
        )
        _move(item, State.DECIDING)
        audit.record(f"item.{choice.action}", actor=actor, run_id=item.run_id, decision_id=decision.pk)
        if not undoable:
            carry_out(decision)
    return decision


def undo(item: Escalation, *, actor: User) -> None:
    with writing():
        runs.locked(item.run_id)
        if not Decision.objects.filter(escalation=item, by=actor, commit_at__isnull=False).delete()[0]:
            raise Conflict("It is too late to undo that decision.")
        _move(item, State.OPEN)
        audit.record("item.undone", actor=actor, run_id=item.run_id)
        hold(item, DESK_HOLD, actor=actor)


def carry_out_due() -> None:
    for decision in Decision.objects.filter(commit_at__lte=timezone.now()).order_by("commit_at"):
        try:
            carry_out(decision)
        except BadInput:  # this worker cannot read the rubric, which must not hold up the others
            log.exception("a decision cannot be carried out", extra={"run": decision.run.uid})


def carry_out(decision: Decision) -> None:
    with writing():
        run = runs.locked(decision.run_id)
        if not Decision.objects.filter(pk=decision.pk, commit_at__isnull=False).update(commit_at=None):
            return  # undone, or carried out by another worker
        close_escalation(run)
        if decision.escalation.kind == Kind.AUDIT:  # the text has gone out; only the verdict on it is new
            runs.touch(run)
        elif decision.action == Action.REJECT:
            runs.settle(run, Status.REJECTED)
        elif decision.action == Action.SEND_BACK:
            mended = decision.input_patch and _patched(run, decision.input_patch)
            runs.restart(run, SentBack(decision.text, decision.reason, decision.round), mended)
        elif decision.action == Action.EDIT and decision.four_eyes:
            open_escalation(run, Kind.SECOND_LOOK, edit=decision)
            runs.touch(run)
        else:
            runs.settle(run, Status.APPROVED, output=decision.text)


def _require_current(item: Escalation, choice: Choice, actor: User) -> None:
    if require_workable(item, actor).version != choice.version:
        raise Conflict("This item has changed since you opened it. Look at it again.")


def _move(item: Escalation, state: State) -> None:
    Escalation.objects.filter(pk=item.pk).update(
        state=state, version=F("version") + 1, holder=None, held_until=None
    )


def _vet_request(item: Escalation, facts: Facts, choice: Choice) -> None:
    require_text("reason", choice.reason, MAX_REASON_CHARACTERS)
    if choice.text is not None:
        require_text("text", choice.text)
    if choice.action in (Action.REJECT, Action.SEND_BACK) and not choice.reason.strip():
        raise BadInput("Give a reason.")
    if choice.action == Action.EDIT and choice.text is None:
        raise BadInput("An edit needs the text.")
    if choice.action == Action.SEND_BACK and item.kind == Kind.AUDIT:
        raise BadInput("This text has already been released, so it cannot be sent back.")
    if choice.action == Action.SEND_BACK and not facts.rubric.writer:
        raise BadInput("This rubric has no writer to send it back to.")
    if choice.input_patch:
        if choice.action != Action.SEND_BACK:
            raise BadInput("The input can be mended only when sending back.")
        require_object("input_patch", choice.input_patch)
        require_object("input", _patched(item.run, choice.input_patch))


def _vet_text(item: Escalation, facts: Facts, choice: Choice, text: Candidate | None) -> bool:
    """Refuses what may not be released. Returns whether the release overrides a check."""
    if choice.action not in (Action.APPROVE, Action.EDIT):
        return False
    if text is None:
        raise BadInput("There is no draft to approve. Write one, send it back or reject it.")
    if choice.action == Action.APPROVE and not text.unchanged:
        raise BadInput("Approving releases the draft as it is. To change the text, use edit.")
    if not text.text.strip():
        raise BadInput("An empty text is never released.")
    against = [] if item.kind == Kind.AUDIT else objections(facts, text.review)
    if against and not (choice.override and choice.reason.strip()):
        raise StillFailing(against)
    return bool(against)


def _patched(run: Run, patch: dict[str, Any]) -> dict[str, Any]:
    return _merged(run.texts.input, patch)


def _merged(target: Any, patch: dict[str, Any]) -> dict[str, Any]:
    """JSON Merge Patch: objects merge, null removes a key, and anything else replaces."""
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = _merged(merged.get(key), value) if isinstance(value, dict) else value
    return merged
