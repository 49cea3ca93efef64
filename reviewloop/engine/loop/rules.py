"""The loop's rules: a function from a rubric and the history so far to the next step."""

from collections.abc import Sequence
from typing import Literal

from reviewloop.engine.errors import CheckError
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.loop import prompts
from reviewloop.engine.loop.history import Author, History, Round, Stage, StopReason
from reviewloop.engine.loop.ranking import best_round, needs_human
from reviewloop.engine.loop.rounds import judged_failures, unreached
from reviewloop.engine.loop.steps import Ask, Feedback, RunSlowChecks, Step, Stop, TakeDraft
from reviewloop.engine.mending.mend import mended
from reviewloop.engine.requests.request import Reviser
from reviewloop.engine.reviews.conditions import is_true
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding, Outcome
from reviewloop.engine.rubrics.rubric import Rubric


def next_step(facts: Facts, history: History, *, out_of_time: bool = False) -> Step:
    rubric, rounds = facts.rubric, history.current_rounds
    bound = _bound_reached(facts, history, out_of_time)

    if any(call.refused for call in history.current_calls):
        return stop(facts, history, StopReason.REFUSED)
    if (given := _given_draft(facts, history)) is not None:
        return TakeDraft(given)
    if not bound and history.sent_back and not rounds:
        return _revise(facts, history, history.sent_back.draft, _findings_sent_back(history))
    if not bound and (requests := _first_drafts(facts, history)):
        return Ask(requests)
    for round in rounds:
        if round.stage == Stage.SLOW_CHECKS:
            return RunSlowChecks(round, tuple(c for c in unreached(rubric, round.review) if c.slow_check))
    if error := _error(facts, history):
        return error
    unjudged = next((round for round in rounds if round.stage != Stage.DONE), None)
    if unjudged and not bound:
        return Ask((_review_request(facts, unjudged),))

    best = best_round(rubric, rounds)
    if best and best.review.passed:
        why = why_held(facts, best.draft)
        return Stop(StopReason.PASSED, best, detail=why, held=bool(why))
    if best and needs_human(rubric, best.review):
        return stop(facts, history, StopReason.NEEDS_HUMAN)
    if best is None or unjudged:
        assert bound
        return stop(facts, history, bound)
    if (text := _mended(facts, history)) is not None:
        return TakeDraft(text, Author.CODE)
    if reason := _exhausted(facts, history, best) or bound:
        return stop(facts, history, reason)
    return _revise(facts, history, best.draft, best.review.findings)


def stop(facts: Facts, history: History, reason: StopReason, detail: str = "") -> Stop:
    """Ends the loop on its best draft. An attempt with no whole draft leaves the one that was sent back."""
    rounds, seen = history.current_rounds, history.sent_back and history.sent_back.round
    if not any(round.review.complete for round in rounds):
        rounds += [round for round in history.rounds if round.number == seen]
    best = best_round(facts.rubric, rounds)
    return Stop(reason, best, _stuck_at(facts, best) if best else None, detail)


def _bound_reached(facts: Facts, history: History, out_of_time: bool) -> StopReason | None:
    if facts.rubric.loop.budget_is_spent(call.cost_usd for call in history.current_calls):
        return StopReason.BUDGET
    return StopReason.TIMEOUT if out_of_time else None


def _given_draft(facts: Facts, history: History) -> str | None:
    """The caller's draft; or, with no writer, the one that was sent back to be reviewed on a mended input."""
    if history.sent_back and not facts.has_writer and not history.current_rounds:
        return history.sent_back.draft or ""
    if history.offered and history.offered.after_round == len(history.rounds):
        return history.offered.draft
    return None if history.rounds else history.first_draft


def _revise(facts: Facts, history: History, draft: str | None, findings: list[Finding]) -> Ask | Feedback:
    latest, note = len(history.rounds), history.sent_back.reason if history.sent_back else None
    if facts.caller_writes:
        return Feedback(latest, draft, findings, note)
    return Ask((prompts.writer_request(facts, latest + 1, draft=draft, findings=findings, note=note),))


def _findings_sent_back(history: History) -> list[Finding]:
    """Findings on an old input would send the writer back to the facts that were just mended."""
    sent = history.sent_back
    assert sent
    seen = (r for r in history.rounds if r.number == sent.round and r.attempt >= history.input_since)
    return [finding for round in seen if round.draft == sent.draft for finding in round.review.findings]


def _first_drafts(facts: Facts, history: History) -> tuple[prompts.Request, ...]:
    """Those that the writer begins with, less those already written."""
    rounds, number = history.current_rounds, len(history.rounds) + 1
    if history.sent_back or history.first_draft is not None:
        return ()
    if facts.reviser != Reviser.WRITER or not facts.rubric.writer:
        return ()
    written = [round.angle for round in rounds]
    if None in written:
        return ()
    angles: list[str | None] = [*facts.rubric.writer.angles] or [None]
    return tuple(
        prompts.writer_request(facts, number, angle=angle) for angle in angles if angle not in written
    )


def _review_request(facts: Facts, round: Round) -> prompts.Request:
    if round.stage == Stage.JUDGE:
        return prompts.judge_request(facts, round.number, round.draft, unreached(facts.rubric, round.review))
    findings = [
        finding for result in judged_failures(facts.rubric, round.review) for finding in result.findings
    ]
    return prompts.cross_review_request(facts, round.number, round.draft, findings)


def _error(facts: Facts, history: History) -> Stop | None:
    for round in history.current_rounds:
        if errors := round.review.blocked_by(Outcome.ERRORED):
            by_judge = all(error.judge_failed for error in errors)
            reason = StopReason.JUDGE_ERROR if by_judge else StopReason.CHECK_ERROR
            return stop(facts, history, reason, f"{errors[0].criterion}: {errors[0].note}")
    return None


def why_held(facts: Facts, draft: str) -> str:
    """Why a draft that passed would still wait for a person, if it would."""
    return _why_true("hold_when", facts.rubric.review.hold_when, Draft(draft, facts))


def why_two_approvals(facts: Facts, text: str) -> str:
    """Why one person could not release this text alone, if they could not."""
    return _why_true("two_approvals_when", facts.rubric.review.two_approvals_when, Draft(text, facts))


def _why_true(key: str, condition: Expression | None, draft: Draft) -> str:
    """An error counts as true."""
    try:
        return f"`{condition.source}` is true" if condition and is_true(condition, draft) else ""
    except CheckError as error:
        return f"{key}: {error}"


def to_mend(rubric: Rubric, rounds: Sequence[Round]) -> Round:
    """The latest draft, or the best of the first ones that were written side by side."""
    return (rounds[-1].angle and best_round(rubric, rounds)) or rounds[-1]


def _mended(facts: Facts, history: History) -> str | None:
    rounds = history.current_rounds
    if not facts.rubric.loop.mend or facts.reviser == Reviser.NOBODY or rounds[-1].by == Author.CODE:
        return None
    latest = to_mend(facts.rubric, rounds)
    text = mended(facts, latest.draft) if latest.review.complete else None
    seen = [round.draft for round in history.rounds if round.attempt >= history.input_since]
    return None if text in seen else text


def _exhausted(facts: Facts, history: History, best: Round) -> StopReason | None:
    bounds, rounds = facts.rubric.loop, [round for round in history.current_rounds if round.by != Author.CODE]
    revisions = [round for round in rounds[1:] if round.angle is None]  # all first drafts count as one round
    repeated = rounds[-1].repeats is not None and rounds[-1].angle is None
    if repeated or sum(round.number > best.number for round in revisions) >= bounds.patience:
        return StopReason.NO_PROGRESS
    if 1 + len(revisions) >= (bounds.max_rounds if facts.has_writer else 1):
        return StopReason.MAX_ROUNDS
    return None


def _stuck_at(facts: Facts, best: Round) -> Literal["checks", "judge"] | None:
    failed = [facts.rubric.by_id.get(result.criterion) for result in best.review.blocked_by(Outcome.FAILED)]
    if not failed or not best.review.complete:
        return None
    return "judge" if all(criterion and criterion.asks_judge for criterion in failed) else "checks"
