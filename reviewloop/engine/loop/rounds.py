"""How a round advances, from a fresh draft to a finished review, as each step's answer comes in."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

from reviewloop.engine.errors import CheckError
from reviewloop.engine.judge import verdicts
from reviewloop.engine.loop.history import Author, Call, History, Role, Round, Stage
from reviewloop.engine.loop.prompts import Request, Turn, original_text
from reviewloop.engine.loop.replies import without_reasoning
from reviewloop.engine.requests.item import MAX_DRAFT_CHARACTERS
from reviewloop.engine.requests.request import Reviser
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Outcome, Result, Review
from reviewloop.engine.reviews.review import at_their_fields, check_draft, errored
from reviewloop.engine.rubrics.rubric import Criterion, Rubric

Ending = Literal["finished", "cut_off", "refused"]

JUDGE_TRIES = 3


@dataclass(frozen=True)
class Reply:
    text: str
    ending: Ending
    model: str
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: Decimal | None = None
    recorded: bool = False
    turn: Turn | None = None  # if it ended to call tools, which leaves its text cut off


def open_round(
    facts: Facts, history: History, text: str, by: Author, *, cut_off: bool = False, angle: str | None = None
) -> Round:
    cut_off, text = cut_off or len(text) > MAX_DRAFT_CHARACTERS, text[:MAX_DRAFT_CHARACTERS]
    review = check_draft(facts, text, cut_off=cut_off)
    round = Round(len(history.rounds) + 1, history.attempt, text, review, Stage.DONE, angle, by=by)
    for earlier in history.rounds:
        if earlier.draft == text and earlier.review.complete == review.complete:
            # The same text gets no second roll of the judge's dice.
            decided = earlier.stage == Stage.DONE and not earlier.review.blocked_by(Outcome.ERRORED)
            if decided and earlier.attempt >= history.input_since:
                return replace(round, review=earlier.review, repeats=earlier.number)
            if earlier.attempt == history.attempt:  # two angles gave one text, which is judged once
                return replace(round, repeats=earlier.number)
    return _advance(facts, round, [])


def after_slow_checks(facts: Facts, round: Round, results: list[Result]) -> Round:
    return _advance(facts, round, at_their_fields(results, Draft(round.draft, facts)))


def after_reply(facts: Facts, history: History, request: Request, reply: Reply) -> tuple[Round | None, Call]:
    """The round as the reply leaves it, if the reply changes one, and the call to record."""
    call = call_of(history, request, reply)
    if request.role == Role.WRITER:
        if reply.ending == "refused":
            return None, replace(call, usable=False, refused=True)
        # The gateway has already worked out which text its reader would get.
        text = reply.text if facts.reviser == Reviser.RELAYED_MODEL else without_reasoning(reply.text)
        by = Author.CALLER if facts.caller_writes else Author.WRITER
        round = open_round(facts, history, text, by, cut_off=reply.ending == "cut_off", angle=request.angle)
        return round, replace(call, round=round.number, usable=round.review.complete)
    round = history.rounds[request.round - 1]
    try:
        return _after_verdict(facts, round, reply), call
    except verdicts.Unusable as fault:
        tries = 1 + sum(c.round == round.number and c.role == Role.JUDGE for c in history.calls)
        again = request.role == Role.JUDGE and tries < JUDGE_TRIES
        why = f"its reply was unusable {tries} times: {fault}"
        return None if again else without_verdict(facts, round, why), replace(call, usable=False)


def call_of(history: History, request: Request, reply: Reply) -> Call:
    return Call(
        role=request.role,
        model=reply.model,
        attempt=history.attempt,
        round=request.round,
        input_tokens=reply.input_tokens,
        output_tokens=reply.output_tokens,
        cost_usd=reply.cost_usd,
        recorded=reply.recorded,
    )


def without_verdict(facts: Facts, round: Round, why: str) -> Round:
    """The judge's criteria become errors. If it was the cross-reviewer who failed, the findings stand."""
    errors = [
        replace(errored(criterion, f"the judge gave no verdict: {why}"), judge_failed=True)
        for criterion in unreached(facts.rubric, round.review)
    ]
    return replace(round, review=round.review.updated(errors), stage=Stage.DONE)


def unreached(rubric: Rubric, review: Review) -> list[Criterion]:
    return [rubric.by_id[result.criterion] for result in review.having(Outcome.NOT_REACHED)]


def judged_failures(rubric: Rubric, review: Review) -> list[Result]:
    """Those that a second judge may refute. A claim is cleared only by a quote."""
    judged = {criterion.id for criterion in rubric.criteria if criterion.judge}
    return [result for result in review.having(Outcome.FAILED) if result.criterion in judged]


def _after_verdict(facts: Facts, round: Round, reply: Reply) -> Round:
    rubric, draft = facts.rubric, Draft(round.draft, facts)
    if reply.ending != "finished":
        raise verdicts.Unusable("it refused" if reply.ending == "refused" else "it was cut off")
    if round.stage == Stage.CROSS_REVIEW:
        results = verdicts.read_cross_review(reply.text, judged_failures(rubric, round.review), draft)
        return replace(round, review=round.review.updated(results), stage=Stage.DONE)
    results = verdicts.read_verdicts(reply.text, unreached(rubric, round.review), draft)
    review = round.review.updated(at_their_fields(results, draft))
    disputed = rubric.judge.cross_review and judged_failures(rubric, review)
    return replace(round, review=review, stage=Stage.CROSS_REVIEW if disputed else Stage.DONE)


def _advance(facts: Facts, round: Round, results: list[Result]) -> Round:
    """Adds results of code checks, and finds what the review waits for next."""
    review = round.review.updated(results)
    waiting = unreached(facts.rubric, review) if review.complete else []
    stage = Stage.DONE
    if any(criterion.slow_check for criterion in waiting):
        stage = Stage.SLOW_CHECKS
    elif waiting and not review.blocked_by(Outcome.FAILED) and not review.blocked_by(Outcome.ERRORED):
        try:
            original_text(facts)
            stage = Stage.JUDGE
        except CheckError as error:
            review = review.updated([errored(criterion, f"diff_against: {error}") for criterion in waiting])
    return replace(round, review=review, stage=stage)
