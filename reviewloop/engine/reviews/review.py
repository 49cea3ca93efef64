"""Runs the quick checks on a draft."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from json import JSONDecodeError
from time import monotonic, thread_time

from reviewloop.engine.checks.base import reports_of
from reviewloop.engine.checks.json_schema import Json
from reviewloop.engine.checks.running_total import RunningTotal
from reviewloop.engine.errors import CheckError
from reviewloop.engine.judge.judged_claims import hearings
from reviewloop.engine.requests.item import LARGE_BYTES, MAX_DRAFT_CHARACTERS, storable
from reviewloop.engine.requests.ledger import Share
from reviewloop.engine.reviews.conditions import DraftLacks, is_true
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import (
    INCOMPLETE,
    SCHEMA,
    UNCHECKED,
    Evidence,
    Examined,
    Finding,
    Outcome,
    Report,
    Result,
    Review,
)
from reviewloop.engine.rubrics.rubric import Criterion, held_to

MAX_FINDINGS = 200  # for one criterion on one draft
MAX_FINDINGS_IN_ALL = 1_000  # after which a criterion keeps only its first
MAX_EVIDENCE = 500  # for one criterion
MAX_SECONDS = 3  # of processor time, so that a busy machine changes no verdict
# A review gets one more second for so much input. A text of nothing but numbers takes a third of that.
BYTES_A_SECOND = 10_000

# Set by a process that serves requests, for its large reviews. It may raise CheckError.
check_elsewhere: Callable[[Facts, str], Review] | None = None


def check_draft(facts: Facts, text: str, *, cut_off: bool = False) -> Review:
    """The slow criteria come back as not reached."""
    if cut_off or len(text) > MAX_DRAFT_CHARACTERS:
        return _incomplete(facts, "was cut off before its end", "Write the whole text, more briefly.")
    if check_elsewhere and facts.is_larger_than(LARGE_BYTES - len(text)):
        try:
            return _with_totals(facts, text, check_elsewhere(facts, text))
        except CheckError as error:
            return Review(tuple(errored(criterion, str(error)) for criterion in facts.rubric.criteria))
    draft = Draft(text, facts)
    if not text.strip() or not (draft.seen.text.strip() or draft.is_data):
        return _incomplete(facts, "is empty", "Write the text.")
    results = list(_within_limits(draft, facts))
    if draft.is_data:
        results = at_their_fields(results, draft)
    if facts.subject.is_interim:
        return Review(tuple(results))
    if facts.rubric.format == "json" or facts.subject.needs_json:
        results = _held_to_its_shape(draft, results)
    if all(result.outcome == Outcome.SKIPPED for result in results if result.severity == "blocker"):
        note = "every blocking criterion was skipped, so nothing was checked"
        results.append(Result(UNCHECKED, "blocker", Outcome.ERRORED, note=note))
    return Review(tuple(results))


def check_totals(facts: Facts, text: str) -> list[Result]:
    """Its running totals alone, as they stand now."""
    draft = Draft(text, facts)
    results = [_check(criterion, draft, facts) for criterion in facts.rubric.totals]
    return at_their_fields(results, draft) if results and draft.is_data else results


def _with_totals(facts: Facts, text: str, review: Review) -> Review:
    """A side process has no ledger."""
    decided = {result.criterion for result in review.results if result.has_verdict}
    return review.updated([result for result in check_totals(facts, text) if result.criterion in decided])


def shares_of(facts: Facts, text: str) -> Iterator[Share]:
    """What a text adds to the running totals that apply to it, if it is released."""
    draft = Draft(text, facts)
    for criterion in facts.rubric.totals:
        assert isinstance(criterion.check, RunningTotal)
        if criterion.is_interim or not facts.subject.is_interim:
            with suppress(CheckError, JSONDecodeError, DraftLacks):  # there is no amount to count
                if criterion.when is None or is_true(criterion.when, draft):
                    yield criterion.check.share_of(draft)


def at_their_fields(results: list[Result], draft: Draft) -> list[Result]:
    return [replace(one, findings=tuple(map(draft.at_its_field, one.findings))) for one in results]


def _held_to_its_shape(draft: Draft, results: list[Result]) -> list[Result]:
    rubric, failed = draft.facts.rubric, {one.criterion for one in results if one.outcome == Outcome.FAILED}
    if SCHEMA in failed:
        # A check that tripped over the wrong shape must not stop the loop, since the writer can mend that.
        waits = {criterion.id for criterion in rubric.criteria if not criterion.slow_check}
        tripped = [one for one in results if one.outcome == Outcome.ERRORED and one.criterion in waits]
        return [replace(one, outcome=Outcome.NOT_REACHED) if one in tripped else one for one in results]
    if rubric.shape is None and not any(one.blocks and one.outcome != Outcome.NOT_REACHED for one in results):
        any_json = decide(held_to(None), partial(Json().find, draft, draft.facts))
        return [*results, *at_their_fields([any_json], draft)] if any_json.blocks else results
    return results


def decide(criterion: Criterion, find: Callable[[], Iterable[Report]], note: str = "") -> Result:
    """A criterion's result from what its check reports. Whatever goes wrong on the way is an error."""
    findings: list[Finding] = []
    evidence: list[Evidence] = []
    examined = None
    try:
        for report in enough_of(find()):
            if isinstance(report, Examined):
                examined = (examined or 0) + report.count
            elif isinstance(report, Evidence):
                evidence.append(report)
            else:
                findings.append(_under(criterion, report))
    except CheckError as error:
        return errored(criterion, str(error))
    except Exception as error:  # a plug-in's bug must neither pass the draft nor stop the worker
        return errored(criterion, f"the check crashed: {type(error).__name__}: {error}")
    return Result(
        criterion.id,
        criterion.severity,
        Outcome.FAILED if findings else Outcome.PASSED,
        tuple(findings),
        note,
        examined=examined,
        evidence=tuple(evidence[:MAX_EVIDENCE]),
    )


def enough_of(reports: Iterable[Report]) -> Iterator[Report]:
    findings = 0
    for report in reports:
        yield report
        findings += not isinstance(report, (Evidence, Examined))
        if findings == MAX_FINDINGS:
            return


def _under(criterion: Criterion, finding: Finding) -> Finding:
    return replace(
        finding,
        criterion=criterion.id,
        severity=criterion.severity,
        detail=storable(finding.detail),
        fix=storable(criterion.fix or finding.fix),
        field=finding.field and storable(finding.field),
    )


def errored(criterion: Criterion, why: str) -> Result:
    return Result(criterion.id, criterion.severity, Outcome.ERRORED, note=storable(why))


def _within_limits(draft: Draft, facts: Facts) -> Iterator[Result]:
    started, room = thread_time(), MAX_FINDINGS_IN_ALL
    earliest = monotonic() + MAX_SECONDS  # this clock costs far less to read
    for criterion in facts.rubric.criteria:
        if monotonic() > earliest and thread_time() - started > _seconds_for(facts) and not criterion.slow:
            yield errored(criterion, f"the checks before it took the review's {_seconds_for(facts)} seconds")
            continue
        result = _check(criterion, draft, facts)
        if len(result.findings) > room:
            result = replace(result, findings=result.findings[: max(room, 1)])
        room -= len(result.findings)
        yield result


def _seconds_for(facts: Facts) -> int:
    return MAX_SECONDS + facts.size // BYTES_A_SECOND


def _check(criterion: Criterion, draft: Draft, facts: Facts) -> Result:
    check = criterion.check
    if facts.subject.is_interim:
        if not criterion.is_interim:
            return Result(criterion.id, criterion.severity, Outcome.SKIPPED, note="It is for a final reply.")
        check = check and check.interim_part()
    try:
        _ = facts.locale  # an unknown one is an error even for a check that would not have read it
        if criterion.when and not is_true(criterion.when, draft):
            return Result(criterion.id, criterion.severity, Outcome.SKIPPED)
        if criterion.claims:
            hearings([criterion], draft)  # what cannot be weighed is an error before any model is asked
    except CheckError as error:
        return errored(criterion, str(error))
    if check is None or criterion.slow:
        return Result(criterion.id, criterion.severity, Outcome.NOT_REACHED)
    return decide(criterion, partial(reports_of, check, draft))


def _incomplete(facts: Facts, detail: str, fix: str) -> Review:
    finding = Finding(f"the draft {detail}", fix, criterion=INCOMPLETE)
    unread = (Result(c.id, c.severity, Outcome.NOT_REACHED) for c in facts.rubric.criteria)
    return Review((Result(INCOMPLETE, "blocker", Outcome.FAILED, (finding,)), *unread))
