"""Making a decision, and undoing it. The desk, the API and bulk actions all come through `decide`."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from escalations import merge_patch
from escalations.actions.claiming import DESK_CLAIM, claim, locked, require_workable
from escalations.actions.effects import carry_out
from escalations.actions.opening import just, move, note_waiting_caller, withdraw
from escalations.candidate import (
    Candidate,
    candidate,
    fields_changed,
    is_first_of_two,
    starting_point,
    store_verdicts,
    stored_verdicts,
    words_changed,
)
from escalations.clearance import Clearance
from escalations.models import Action, Decision, Escalation, Kind, State
from escalations.rechecking import slow_verdicts
from reviewloop.core import audit
from reviewloop.core.db import assign, wake_sweeper, writing
from reviewloop.core.errors import Conflict
from reviewloop.core.models import JobStatus, User
from reviewloop.engine.errors import BadInput, suggest
from reviewloop.engine.requests.item import require_object, require_text
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import PSEUDO_CRITERIA, Outcome, Result, Review
from reviewloop.runs import actions as runs
from reviewloop.runs.billing.brakes import CallContext
from reviewloop.runs.history import load_rounds

MAX_REASON_CHARACTERS = 5_000


@dataclass(frozen=True)
class Choice:
    action: Action
    version: int
    _: KW_ONLY
    text: str | None = None
    reason: str = ""
    round: int | None = None
    input_patch: dict[str, Any] | None = None
    overrides: list[str] | None = None  # if given, nothing else is overridden
    override_all: bool = False
    ask_judge: bool = True
    verdicts: dict[str, bool] = field(default_factory=dict)  # an auditor's, by criterion
    together_at: datetime | None = None  # decisions of one moment are undone as one


def decide(
    item: Escalation,
    choice: Choice,
    *,
    undoable: bool = False,
    context: CallContext | None = None,
    actor: User,
) -> Decision:
    """With a `context`, it waits for the slow criteria. Without one, a worker runs them."""
    # A stale request is told so, rather than what is wrong with its text.
    require_workable(Escalation.objects.get(pk=item.pk), actor, choice.version)
    facts = item.run.facts()
    _vet_request(item, facts, choice)
    # The checks may take a while, so they run outside the transaction. The version guards the gap.
    text = _text_of(item, facts, choice)
    decision = _written_down(item, facts, choice, text, actor)
    if choice.action not in (Action.REJECT, Action.SEND_BACK):
        text = _vetted_text(choice, text)
        if item.kind != Kind.AUDIT:  # that text has gone out already
            clearance = _cleared(item, choice, text, context, actor)
            assign(decision, **clearance.record)
            decision.override = bool(decision.overridden)
            decision.first_of_two = is_first_of_two(item, facts, text)
            decision.status = JobStatus.QUEUED if clearance.to_run else JobStatus.DONE
    with writing():
        runs.locked(item.run_id)
        _record(decision, _require_current(item, choice, actor), choice, undoable=undoable)
        if not undoable and (over := carry_out(decision)):
            Clearance.of(facts.rubric, Review(tuple(over))).require_no_objection()
    return decision


def _text_of(item: Escalation, facts: Facts, choice: Choice) -> Candidate | None:
    """What is rejected is not checked, since a flood is rejected within transactions."""
    rounds = load_rounds(item.run)
    if choice.action != Action.REJECT:
        return candidate(item, facts, rounds, choice.round, choice.text)
    round, shown = starting_point(item, rounds, choice.round)
    text = shown if choice.text is None else choice.text
    return None if text is None else Candidate(text, Review(()), round, text == shown)


def _record(decision: Decision, item: Escalation, choice: Choice, *, undoable: bool) -> None:
    """The item and its run are locked."""
    decision.at = choice.together_at or timezone.now()
    if item.claimed_by == decision.by and item.claimed_at and not decision.in_bulk:
        decision.handling_s = (decision.at - item.claimed_at).total_seconds()
    decision.commit_at = decision.at + timedelta(seconds=settings.UNDO_SECONDS if undoable else 0)
    decision.save()
    move(just(item.pk), State.DECIDING)
    if item.awaited:
        note_waiting_caller(decision.run, item.awaited_until)  # which may shorten the time to undo
    is_blind = item.kind == Kind.AUDIT and decision.run.version.rules.review.audit_reviewers > 1
    audit.record(
        "item.audited" if is_blind else f"item.{choice.action}",
        actor=decision.by,
        run_id=item.run_id,
        decision_id=decision.pk,
        subject=decision.waivers,
    )
    wake_sweeper()


def undo(item: Escalation, *, actor: User) -> None:
    with writing():
        User.lock(actor.pk)
        runs.locked(item.run_id)
        pending = Decision.objects.filter(escalation=item, by=actor, commit_at__isnull=False).first()
        if pending is None:
            raise Conflict("It is too late to undo that decision.")
        withdraw(pending)
        move(just(item.pk), State.OPEN)
        audit.record("item.undone", actor=actor, run_id=item.run_id)
        claim(item, DESK_CLAIM, actor=actor)


def _require_current(item: Escalation, choice: Choice, actor: User) -> Escalation:
    return require_workable(locked(item), actor, choice.version)


def _written_down(
    item: Escalation, facts: Facts, choice: Choice, text: Candidate | None, actor: User
) -> Decision:
    rules = facts.rubric.review
    patch = choice.input_patch or None
    may_change = choice.action in (Action.EDIT, Action.SEND_BACK)
    changes_something = may_change and (choice.text is not None or patch is not None)
    listed_reasons = [one for one in rules.reject_reasons if f"{choice.reason}:".startswith(f"{one}:")]
    round = text.round if text else None
    before = round.draft if round else ""
    after = text.text if text else ""
    return Decision(
        escalation=item,
        run=item.run,
        action=choice.action,
        by=actor,
        status=JobStatus.DONE,
        round=round.number if round else None,
        unchanged=text is None or text.as_written,
        four_eyes=rules.four_eyes and changes_something and item.kind != Kind.AUDIT,
        in_bulk=choice.together_at is not None,
        verdicts=choice.verdicts,
        words_changed=words_changed(before, after),
        fields_changed=fields_changed(before, after, facts.rubric.data_shape),
        listed_reason=listed_reasons[0] if listed_reasons else "",
        reason=choice.reason.strip(),
        text=text.text if text else None,
        input_patch=patch,
        input_replaced=patch and merge_patch.between(merge_patch.applied(facts.input, patch), facts.input),
    )


def _cleared(
    item: Escalation, choice: Choice, text: Candidate, context: CallContext | None, actor: User
) -> Clearance:
    """Raises StillFailing."""
    told = {result.criterion: result for result in stored_verdicts(item.run, text.text, told=actor)}
    unseen = _objections_not_in(told, item, text)
    clearance = Clearance.of(
        item.run.version.rules,
        text.review,
        _named(choice, text),
        ask_judge=choice.ask_judge,
        unseen=[result.criterion for result in unseen],
    )
    news = unseen
    if context and clearance.to_run and not clearance.objections:
        verdicts = slow_verdicts(item.run, text, clearance, context)
        # A reason alone excuses what has twice given this person no verdict.
        excused = told.keys() if choice.reason.strip() and choice.overrides is None else ()
        clearance = clearance.after(verdicts, excused)
        news = unseen + verdicts
    if news:
        with writing(apart=True):  # they have been told, though the release is refused
            runs.locked(item.run_id)
            _require_current(item, choice, actor)
            store_verdicts(item.run, text.text, news, told=actor)
    clearance.require_no_objection()
    return clearance


def _objections_not_in(told: dict[str, Result], item: Escalation, text: Candidate) -> list[Result]:
    """Nobody overrules an objection that only someone else has heard."""
    if item.edit and text.unchanged:  # a second look shows them from the start
        return []
    objections = [
        result for result in stored_verdicts(item.run, text.text) if result.outcome == Outcome.FAILED
    ]
    return [result for result in objections if told.get(result.criterion) != result]


def _named(choice: Choice, text: Candidate) -> Collection[str]:
    """What the person overrides. That always takes a reason."""
    if not choice.reason.strip():
        return ()
    if choice.overrides is not None:
        return choice.overrides
    return [result.criterion for result in text.review.results if choice.override_all]


def _vet_request(item: Escalation, facts: Facts, choice: Choice) -> None:
    require_text("reason", choice.reason, MAX_REASON_CHARACTERS)
    if choice.text is not None:
        require_text("text", choice.text)
    if choice.verdicts and item.kind != Kind.AUDIT:
        raise BadInput("verdicts: only an audit takes them")
    says_why = choice.reason.strip() or False in choice.verdicts.values()
    if choice.action in (Action.REJECT, Action.SEND_BACK) and not says_why:
        raise BadInput("Give a reason.")
    if choice.action == Action.EDIT and choice.text is None:
        raise BadInput("An edit needs the text.")
    if choice.action == Action.SEND_BACK and item.kind == Kind.AUDIT:
        raise BadInput("This text has already been released, so it cannot be sent back.")
    if choice.action == Action.SEND_BACK and not (facts.has_writer or choice.input_patch):
        if item.run.tool:
            raise BadInput("Only the agent or a person changes a tool call, so it cannot be sent back.")
        raise BadInput("This rubric has no writer to send it back to. Only its input can be mended.")
    known = [*facts.rubric.by_id, *PSEUDO_CRITERIA]
    for key, ids in (("overrides", choice.overrides or ()), ("verdicts", choice.verdicts)):
        if stray := [id for id in ids if id not in known]:
            raise BadInput(f"{key}: the rubric has no such criterion{suggest(stray[0][:64], known)}")
    if choice.input_patch:
        if item.run.input_is_fixed:
            raise BadInput("A tool call's input is the conversation as it happened, so it cannot be mended.")
        if choice.action != Action.SEND_BACK:
            raise BadInput("The input can be mended only when sending back.")
        require_object("input_patch", choice.input_patch)
        require_object("input", merge_patch.applied(item.run.texts.input, choice.input_patch))


def _vetted_text(choice: Choice, text: Candidate | None) -> Candidate:
    if text is None:
        raise BadInput("There is no draft to approve. Write one, send it back or reject it.")
    if choice.action == Action.APPROVE and not text.unchanged:
        raise BadInput("Approving releases the draft as it is. To change the text, use edit.")
    if not text.text.strip():
        raise BadInput("An empty text is never released.")
    return text
