"""A text that a person may release, and what stands against it."""

from collections import Counter
from dataclasses import dataclass, replace

from escalations.models import Escalation, Kind
from reviewloop.engine.errors import BadInput
from reviewloop.engine.facts import Facts
from reviewloop.engine.history import Round
from reviewloop.engine.results import INCOMPLETE, Finding, Outcome, Review
from reviewloop.engine.review import check_draft


@dataclass(frozen=True)
class Candidate:
    text: str
    review: Review
    round: Round | None  # the draft that the person started from
    unchanged: bool  # from what the item showed

    @property
    def as_written(self) -> bool:
        return self.round is not None and self.round.draft == self.text


def starting_point(
    item: Escalation, rounds: list[Round], number: int | None
) -> tuple[Round | None, str | None]:
    """The round that a person works from, and the text that they are shown."""
    if item.edit:
        return next((round for round in rounds if round.number == item.edit.round), None), item.edit.text
    if number is None or item.kind == Kind.AUDIT:
        number = item.run.best_round
    elif not 1 <= number <= len(rounds):
        raise BadInput(f"This run has no round {number}.")
    return (rounds[number - 1], rounds[number - 1].draft) if number else (None, None)


def candidate(
    item: Escalation, facts: Facts, rounds: list[Round], number: int | None, typed: str | None
) -> Candidate | None:
    """Runs the built-in checks again, on the exact text. None if there is no text at all."""
    round, shown = starting_point(item, rounds, number)
    text = shown if typed is None else typed
    if text is None:
        return None
    review = check_draft(facts, text)
    # What the judge and the outside checks said of this very text still holds, and so does its being cut off.
    same = [r for r in rounds if r.draft.strip() == text.strip()]
    if same and review.complete and not any(r.review.complete for r in same):
        review = Review(
            tuple(r for r in same[0].review.results if r.criterion == INCOMPLETE) + review.results
        )
    unreached = {result.criterion for result in review.having(Outcome.NOT_REACHED)}
    for earlier in reversed(same):
        if earlier.attempt >= item.run.input_since and earlier.review.complete:
            kept = [result for result in earlier.review.results if result.criterion in unreached]
            if earlier.draft != text:
                kept = [
                    replace(r, findings=tuple(replace(f, start=None, end=None) for f in r.findings))
                    for r in kept
                ]
            review = review.updated(kept)
            break
    return Candidate(text, review, round, unchanged=text == shown)


def objections(facts: Facts, review: Review) -> list[Finding]:
    """What takes an override. The judge's findings do not: the person is the better judge."""
    judged = {criterion.id for criterion in facts.rubric.judged}
    failed = [result for result in review.blocked_by(Outcome.FAILED) if result.criterion not in judged]
    errors = [result for result in review.blocked_by(Outcome.ERRORED) if result.criterion not in judged]
    return [finding for result in failed for finding in result.findings] + [
        Finding(f"could not be checked: {result.note}", criterion=result.criterion) for result in errors
    ]


def with_fix(text: str, findings: list[Finding], chosen: Finding) -> str:
    """Puts in the finding's right value, there and wherever else the same wrong words were found."""
    if chosen.replacement is None:
        return text
    wrong, limit = text[chosen.start : chosen.end], len(text)
    spans = {(f.start, f.end) for f in findings if f.start is not None and f.end is not None}
    for start, end in sorted(spans, reverse=True):
        if end <= limit and text[start:end] == wrong:
            text, limit = text[:start] + chosen.replacement + text[end:], start
    return text


def words_changed(before: str, after: str) -> int:
    old, new = Counter(before.split()), Counter(after.split())
    return max((old - new).total(), (new - old).total())
