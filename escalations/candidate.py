"""A text that a person may release, and what the criteria say of it."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pydantic import TypeAdapter

from escalations.models import Decision, Escalation, Kind
from reviewloop.core.models import User
from reviewloop.engine.data.changes import changes_between
from reviewloop.engine.data.fields import Fields
from reviewloop.engine.data.shapes import Shape
from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.history import Round
from reviewloop.engine.loop.rules import why_two_approvals
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import INCOMPLETE, UNDELIVERABLE, Finding, Outcome, Result, Review
from reviewloop.runs.envelope import why_undeliverable
from reviewloop.runs.history import load_rounds
from reviewloop.runs.models import Run
from reviewloop.runtime.reviewing import Reviewer

_RESULTS = TypeAdapter(list[Result])
_MOST_FIELDS_COUNTED = 50


@dataclass(frozen=True)
class Candidate:
    text: str
    review: Review
    round: Round | None  # the draft that the person started from
    unchanged: bool  # from what the item showed

    @property
    def as_written(self) -> bool:
        return self.round is not None and self.round.draft == self.text

    def address_of(self, fix: Finding) -> str:
        """Names a finding's right value, and where it goes, in a way that outlasts typing elsewhere."""
        field = self._fields.named(fix.field)
        is_whole_value = field and (field.start, field.end) == (fix.start, fix.end)
        wrong = "" if is_whole_value else self.text[fix.start : fix.end].replace("\r", "")
        address = (fix.field if field else fix.criterion, wrong, (fix.replacement or "").replace("\r", ""))
        return hashlib.sha256(ascii(address).encode()).hexdigest()[:16]

    def with_fix(self, address: str) -> str | None:
        """Puts in a right value, wherever the same wrong words were found. None if it no longer applies.

        In data, only in that field: a 2 that is wrong in two rows need not be the same number in both.
        """
        text, findings = self.text, self.review.findings
        chosen = next((f for f in findings if f.replacement and self.address_of(f) == address), None)
        if chosen is None or chosen.replacement is None:
            return None
        wrong, limit = text[chosen.start : chosen.end], len(text)
        alike = [finding for finding in findings if finding.field == chosen.field]
        spans = {(f.start, f.end) for f in alike if f.start is not None and f.end is not None}
        for start, end in sorted(spans, reverse=True):
            if end <= limit and text[start:end] == wrong:
                text, limit = text[:start] + chosen.replacement + text[end:], start
        return text

    @cached_property
    def _fields(self) -> Fields:
        return Fields(self.text)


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
    """Runs the quick checks again, and adds all that is known of the exact text. None if there is no text."""
    round, shown = starting_point(item, rounds, number)
    text = shown if typed is None else typed
    if text is None:
        return None
    in_loop = [r.review.results for r in rounds if r.draft == text and r.attempt >= item.run.input_since]
    known = [result for results in (*in_loop, stored_verdicts(item.run, text)) for result in results]
    # Of two results for one criterion the later counts, and a verdict before an error.
    known = sorted((r for r in known if r.outcome != Outcome.NOT_REACHED), key=lambda r: r.has_verdict)
    review = Reviewer()(facts, text, known=known).review
    results = (*(_cut_off(rounds, text) if review.complete else ()), *review.results, *_undeliverable(facts))
    return Candidate(text, Review(results), round, text == shown)


def is_first_of_two(item: Escalation, facts: Facts, text: Candidate) -> bool:
    """Whether releasing it would only be the first of two approvals. An edit begins the count anew."""
    is_approved_once = item.edit is not None and text.unchanged
    return not is_approved_once and bool(why_two_approvals(facts, text.text))


def findings_on(decision: Decision) -> list[Finding]:
    """Those of the text that a person decided on, which need not be any round's."""
    run = decision.run
    text = candidate(decision.escalation, run.facts(), load_rounds(run), decision.round, decision.text)
    return text.review.findings if text else []


def stored_verdicts(run: Run, text: str, told: User | None = None) -> list[Result]:
    rows = run.verdicts.filter(digest=_digest(run, text)).order_by("pk")
    return [
        result
        for row in (rows.filter(told=told) if told else rows)
        for result in _RESULTS.validate_python(row.results)
    ]


def store_verdicts(run: Run, text: str, results: list[Result], *, told: User) -> None:
    """Each with the text, without which its findings could not be shown on an edit of that."""
    stored = [result | {"text": text} for result in _RESULTS.dump_python(results, mode="json")]
    run.verdicts.create(digest=_digest(run, text), results=stored, told=told)


def earlier_verdicts(run: Run, round: Round | None) -> Iterator[tuple[str, Result]]:
    """On the present input, the latest first, and each with the text that it is about."""
    for row in run.verdicts.order_by("-pk"):
        for stored, result in zip(row.results, _RESULTS.validate_python(row.results), strict=True):
            if "text" in stored and row.digest == _digest(run, stored["text"]):
                yield stored["text"], result
    if round and round.attempt >= run.input_since:
        yield from ((round.draft, result) for result in round.review.results)


def _digest(run: Run, text: str) -> str:
    return hashlib.sha256(f"{run.input_since} {text}".encode()).hexdigest()


def _cut_off(rounds: list[Round], text: str) -> list[Result]:
    """A text that the writer did not finish stays unfinished, whatever blank space is added to it."""
    same = [round.review for round in rounds if round.draft.strip() == text.strip()]
    if not same or any(review.complete for review in same):
        return []
    return [result for result in same[0].results if result.criterion == INCOMPLETE]


def _undeliverable(facts: Facts) -> list[Result]:
    why = why_undeliverable(facts)
    return [Result(UNDELIVERABLE, "blocker", Outcome.ERRORED, note=why)] if why else []


def fields_changed(before: str, after: str, shape: Shape) -> list[str]:
    names = (shape.general_name(change.path) for change in changes_between(before, after) or ())
    return [name for name in dict.fromkeys(names) if name][:_MOST_FIELDS_COUNTED]


def words_changed(before: str, after: str) -> int:
    """In data, a field counts as a word, and the layout as nothing."""
    if (changes := changes_between(before, after)) is not None:
        return len(changes)
    old, new = Counter(before.split()), Counter(after.split())
    return max((old - new).total(), (new - old).total())
