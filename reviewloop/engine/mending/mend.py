"""A draft with its certain repairs made."""

import re

from rapidfuzz.distance import DamerauLevenshtein

from reviewloop.engine.checks.amounts import StatesAmount
from reviewloop.engine.checks.base import Check
from reviewloop.engine.checks.chatter import NoChatter
from reviewloop.engine.checks.dates import StatesDate, StatesTime
from reviewloop.engine.checks.links import Links
from reviewloop.engine.expressions.values import leaves
from reviewloop.engine.mending.slips import amount_slips, date_slips, time_slips
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Finding, Outcome, Result, Review
from reviewloop.engine.reviews.review import check_draft

_MISTYPED = 2  # characters, by which a link may differ and still be the same link
# What stands in such markup is meant to differ from the facts.
_QUOTED_OR_STRUCK = re.compile(r"(?im)~~|^ *>|<(?:del|s|strike|q|blockquote)\b|line-through")


def mended(facts: Facts, text: str) -> str | None:
    """None if no repair is certain. One counts only if a blocker then passes, and none breaks."""
    if Draft(text, facts).is_data:  # a program acts on data, and no words in it say what a figure is
        return None
    original = text
    put_in = set[str | None]()
    review = check_draft(facts, text)
    for criterion in facts.rubric.criteria:
        result = next(one for one in review.results if one.criterion == criterion.id)
        if not (criterion.check and result.outcome in (Outcome.PASSED, Outcome.FAILED)):
            continue
        # One that passed may have found its value in a line's price, while the total below is wrong.
        repairs = _repairs(criterion.check, result, Draft(text, facts))
        if repairs and put_in.isdisjoint(text[one.start : one.end] for one in repairs):
            after = check_draft(facts, changed := _applied(text, repairs))
            if criterion.id not in _held_back_by(after) and _held_back_by(after) < _held_back_by(review):
                text = changed
                review = after
                put_in.update(one.replacement for one in repairs)
    return None if text == original else text


def _repairs(check: Check, result: Result, draft: Draft) -> list[Finding]:
    match check:
        case StatesAmount():
            slips = amount_slips(check.value, draft.seen)
        case StatesDate():
            slips = date_slips(check.value, draft.seen)
        case StatesTime():
            slips = time_slips(check.value, draft.seen)
        case Links():
            return _mistyped_link(result, draft)
        case NoChatter():
            return [one for one in result.findings if one.replacement is not None]  # a fence around it all
        case _:
            return []
    placed = [draft.seen.placed(slip) for slip in slips]
    fits = all(one.replacement is not None for one in placed)
    return (
        placed if fits and not _also_hidden(slips, draft) and not _QUOTED_OR_STRUCK.search(draft.text) else []
    )


def _also_hidden(slips: list[Finding], draft: Draft) -> bool:
    """Such as in a preview line, which would go on saying it."""
    return any(draft.seen.text[one.start : one.end] in draft.hidden.text for one in slips if draft.hidden)


def _mistyped_link(result: Result, draft: Draft) -> list[Finding]:
    guesses = [one for one in result.findings if one.replacement is not None]
    if len(guesses) != 1:
        return []
    wrong, right = draft.text[guesses[0].start : guesses[0].end], str(guesses[0].replacement)
    is_given = any(wrong in str(leaf).replace(right, "") for leaf in leaves(draft.facts.input))
    near = [one for one in draft.links if DamerauLevenshtein.distance(one.text, right) <= _MISTYPED]
    if is_given or {one.text for one in near} != {wrong}:
        return []
    return [Finding("", start=one.start, end=one.end, replacement=right) for one in near]


def _applied(text: str, repairs: list[Finding]) -> str:
    for one in sorted(repairs, key=lambda one: -(one.start or 0)):
        text = f"{text[: one.start]}{one.replacement}{text[one.end :]}"
    return text


def _held_back_by(review: Review) -> set[str]:
    return {one.criterion for one in review.blocked_by(Outcome.FAILED) + review.blocked_by(Outcome.ERRORED)}
