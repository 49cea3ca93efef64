"""Decides how much of a growing text may go out.

Each time, all the text up to the cut is checked, and not its last sentence alone. So what has gone out has
passed as a whole, whatever a check reads. `rest_s` keeps that work linear in the text's length.
"""

from bisect import bisect_left
from dataclasses import replace
from functools import cache

from reviewloop.engine.checks.base import Check
from reviewloop.engine.errors import CheckError
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Outcome, Review
from reviewloop.engine.reviews.review import check_draft
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.engine.streaming.boundaries import ends_with_a_stop, leaves_something_open, sentence_ends
from reviewloop.engine.streaming.eligibility import allows_sentences

# Text is read again once it has grown by this share, or else at this pace, which is 30 times a model's.
GROWTH = 1 / 8
CHARACTERS_A_SECOND = 10_000
_CUTS_TRIED = 3


class SentenceGate:
    def __init__(self, facts: Facts, sent: str = "") -> None:
        self.sent = sent  # each text that it is given begins with this
        self.failing: str | None = None  # the text up to its latest whole sentence, if that fails
        self._facts = Facts.to_check(facts.rubric, replace(facts.subject, is_interim=True))
        self._language = facts.rubric.locale[:2].lower()
        self._interim_checks = _interim_checks(facts.rubric)
        self._checked = len(sent)  # up to where
        self._seen = 0  # the text's length when it was last read
        self._read = 0  # how many characters that took

    def rest_s(self, length: int) -> float:
        """How long after the last reading a text of this length may be read."""
        return 0 if length - self._seen >= self._read * GROWTH else self._read / CHARACTERS_A_SECOND

    def has_new_sentence(self, text: str) -> bool:
        """It reads only what has not been checked, and runs no check."""
        self._seen = len(text)
        self._read = (len(text) - self._checked) // 4  # which is far less work than checking
        return bool(sentence_ends(text[self._checked :], self._language))

    def release(self, text: str) -> str:
        """What more of the text may go out now."""
        start = len(self.sent)
        ends = [start + end for end in sentence_ends(text[start:], self._language)]
        self._seen = self._read = len(text)
        if not ends or not allows_sentences(self._facts):
            return ""
        review_up_to = cache(lambda end: check_draft(self._facts, text[:end]))
        self._checked = ends[-1]
        latest = review_up_to(ends[-1])
        self.failing = text[: ends[-1]] if latest.blocked_by(Outcome.FAILED) else None
        if not latest.passed:
            first_fault = _first_fault(latest, ends[-1])
            ends = [end for end in ends if end <= first_fault]
            ends = ends[: bisect_left(ends, True, key=lambda end: not review_up_to(end).passed)]
        for end in reversed(ends[-_CUTS_TRIED:]):
            if self._is_settled(text, end) and review_up_to(end).passed:
                self.sent = text[:end]
                break
        return self.sent[start:]

    def _is_settled(self, text: str, end: int) -> bool:
        """Whether nothing that follows could make the text up to `end` part of a fault."""
        start = len(self.sent)
        if end == self._checked and not ends_with_a_stop(text[start:end]):
            return False  # until the next sentence has been checked together with it
        if leaves_something_open(text[start:], end - start):
            return False
        return not any(self._may_be_under_way(check, text[:end]) for check in self._interim_checks)

    def _may_be_under_way(self, check: Check, text: str) -> bool:
        try:
            return check.may_be_under_way(text, self._facts)
        except CheckError:
            return True


def _interim_checks(rubric: Rubric) -> list[Check]:
    blockers = (one for one in rubric.criteria if one.severity == "blocker")
    parts = (one.check.interim_part() for one in blockers if one.check and one.is_interim)
    return [part for part in parts if part]


def _first_fault(review: Review, otherwise: int) -> int:
    findings = (finding for result in review.blocked_by(Outcome.FAILED) for finding in result.findings)
    return min((finding.start for finding in findings if finding.start is not None), default=otherwise)
