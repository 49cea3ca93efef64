"""The loop's rules: a function from a rubric and the history so far to the next step."""

from typing import Literal

from reviewloop.engine import prompts
from reviewloop.engine.errors import CheckError
from reviewloop.engine.facts import Facts
from reviewloop.engine.history import History, Round, Stage, StopReason
from reviewloop.engine.ranking import best_round, needs_human
from reviewloop.engine.results import Outcome
from reviewloop.engine.rounds import judged_failures, unreached
from reviewloop.engine.steps import Ask, RunSlowChecks, Step, Stop, TakeDraft


def next_step(facts: Facts, history: History, *, out_of_time: bool = False) -> Step:
    rubric, rounds = facts.rubric, history.current_rounds
    bound = _bound_reached(facts, history, out_of_time)

    if any(call.refused for call in history.current_calls):
        return stop(facts, history, StopReason.REFUSED)
    if (given := _given_draft(facts, history)) is not None:
        return TakeDraft(given)
    if not bound and (requests := _opening_requests(facts, history)):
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
        why = why_held(facts)
        return Stop(StopReason.PASSED, best, detail=why, held=bool(why))
    if best and needs_human(rubric, best.review):
        return stop(facts, history, StopReason.NEEDS_HUMAN)
    if best is None or unjudged:
        assert bound
        return stop(facts, history, bound)
    if reason := _exhausted(facts, rounds, best) or bound:
        return stop(facts, history, reason)
    note = history.sent_back.reason if history.sent_back else None
    number = len(history.rounds) + 1
    return Ask(
        (prompts.writer_request(facts, number, draft=best.draft, findings=best.review.findings, note=note),)
    )


def stop(facts: Facts, history: History, reason: StopReason, detail: str = "") -> Stop:
    """Ends the loop on its best draft. An attempt with no whole draft leaves the one that was sent back."""
    rounds, seen = history.current_rounds, history.sent_back and history.sent_back.round
    if not any(round.review.complete for round in rounds):
        rounds += [round for round in history.rounds if round.number == seen]
    best = best_round(facts.rubric, rounds)
    return Stop(reason, best, _stuck_at(facts, best) if best else None, detail)


def _bound_reached(facts: Facts, history: History, out_of_time: bool) -> StopReason | None:
    if budget := facts.rubric.loop.max_cost_usd:
        # A call of unknown price may have cost anything.
        costs = [budget if call.cost_usd is None else call.cost_usd for call in history.current_calls]
        if sum(costs) >= budget:
            return StopReason.BUDGET
    return StopReason.TIMEOUT if out_of_time else None


def _given_draft(facts: Facts, history: History) -> str | None:
    """The caller's draft; or, with no writer, the one that was sent back to be reviewed on a mended input."""
    if history.sent_back and not facts.rubric.writer and not history.current_rounds:
        return history.sent_back.draft or ""
    return None if history.rounds else history.first_draft


def _opening_requests(facts: Facts, history: History) -> tuple[prompts.Request, ...]:
    """The drafts that this attempt begins with, less those already written."""
    rounds, number = history.current_rounds, len(history.rounds) + 1
    if sent_back := history.sent_back:
        if rounds:
            return ()
        # Findings on the old input would send the writer back to the facts that were just mended.
        seen = (r for r in history.rounds if r.number == sent_back.round and r.attempt >= history.input_since)
        findings = [f for r in seen if r.draft == sent_back.draft for f in r.review.findings]
        return (
            prompts.writer_request(
                facts, number, draft=sent_back.draft, findings=findings, note=sent_back.reason
            ),
        )
    if history.first_draft is not None or not facts.rubric.writer:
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


def why_held(facts: Facts) -> str:
    """Why a draft that passed would still wait for a person, if it would."""
    condition = facts.rubric.review.hold_when
    try:
        return f"`{condition.source}` is true" if condition and facts.holds(condition) else ""
    except CheckError as error:
        return f"hold_when: {error}"


def _exhausted(facts: Facts, rounds: list[Round], best: Round) -> StopReason | None:
    bounds = facts.rubric.loop
    revisions = [round for round in rounds[1:] if round.angle is None]  # all first drafts count as one round
    repeated = rounds[-1].repeats is not None and rounds[-1].angle is None
    if repeated or sum(round.number > best.number for round in revisions) >= bounds.patience:
        return StopReason.NO_PROGRESS
    if 1 + len(revisions) >= (bounds.max_rounds if facts.rubric.writer else 1):
        return StopReason.MAX_ROUNDS
    return None


def _stuck_at(facts: Facts, best: Round) -> Literal["checks", "judge"] | None:
    failed = [facts.rubric.by_id.get(result.criterion) for result in best.review.blocked_by(Outcome.FAILED)]
    if not failed or not best.review.complete:
        return None
    return "judge" if all(criterion and criterion.judge for criterion in failed) else "checks"
