"""A run's rounds as a page tells them: what each revised, fixed and broke."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from reviewloop.engine.errors import CheckError
from reviewloop.engine.loop.history import Author, History, Round
from reviewloop.engine.loop.prompts import original_text
from reviewloop.engine.loop.ranking import best_round
from reviewloop.engine.loop.rules import to_mend
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Outcome


@dataclass(frozen=True)
class Chapter:
    round: Round
    revised: Round | None
    fixed: list[str]
    broke: list[str]
    recorded: bool


def chapters(facts: Facts, history: History, sent_back: Sequence[int | None] = ()) -> list[Chapter]:
    """`sent_back` has the round that a person ended each attempt on."""
    told = []
    recorded = {call.round for call in history.calls if call.recorded}
    for position, round in enumerate(history.rounds):
        # The writer revises the best draft so far, which need not be the one before.
        earlier = [r for r in history.rounds[:position] if r.attempt == round.attempt and not round.angle]
        seen = dict(enumerate(sent_back, 2)).get(round.attempt)
        revised = best_round(facts.rubric, earlier) or (history.rounds[seen - 1] if seen else None)
        if round.by == Author.CODE:
            revised = to_mend(facts.rubric, earlier)
        fixed = _turned(revised, round, Outcome.FAILED, Outcome.PASSED)
        broke = _turned(revised, round, Outcome.PASSED, Outcome.FAILED)
        told.append(Chapter(round, revised, fixed, broke, round.number in recorded))
    return told


def original_of(facts: Facts) -> str | None:
    with suppress(CheckError):
        return original_text(facts)
    return None


def _turned(before: Round | None, after: Round, was: Outcome, became: Outcome) -> list[str]:
    earlier = {result.criterion for result in before.review.having(was)} if before else set()
    return [result.criterion for result in after.review.having(became) if result.criterion in earlier]
