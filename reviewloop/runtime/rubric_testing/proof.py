"""What the test cases, and the errors planted in the good ones, say about a rubric."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Outcome
from reviewloop.engine.rubrics.rubric import ErrorKind, Rubric
from reviewloop.engine.rubrics.safeguards import Change, changes_to_safeguards
from reviewloop.runtime.llm.models import can_ask, why_no_judge
from reviewloop.runtime.reviewing import Reviewed, Reviewer, facts_for
from reviewloop.runtime.rubric_testing import calibration
from reviewloop.runtime.rubric_testing.agreement import Agreement
from reviewloop.runtime.rubric_testing.calibration import Copy, Probe
from reviewloop.runtime.rubric_testing.expectations import Expectation
from reviewloop.runtime.rubric_testing.memory import Memory


class TestCase(Protocol):
    """Stored, or read from a file."""

    @property
    def title(self) -> str: ...
    @property
    def subject(self) -> Subject: ...
    @property
    def draft(self) -> Any: ...  # a text, which mypy does not see in a Django field
    @property
    def expectation(self) -> Expectation: ...


AnyCase = TypeVar("AnyCase", bound=TestCase)


@dataclass(frozen=True)
class Tested(Generic[AnyCase]):
    case: AnyCase
    facts: Facts
    reviewed: Reviewed
    probe: Probe | None = None
    formerly: list[Copy] = field(
        default_factory=list
    )  # the uncaught copies, as the current version sees them
    let_through: bool = False  # a flawed draft that only the current version holds back

    @cached_property
    def faults(self) -> list[str]:
        expected = self.case.expectation
        return expected.faults(self.reviewed) + expected.hold_faults(self.facts, self.case.draft)

    @property
    def needs_the_judge(self) -> bool:
        """It is flawed, and nothing that was asked has shown that."""
        return bool(self.reviewed.pending and self.case.expectation.should_fail and not self.faults)

    @property
    def pending(self) -> Iterator[object]:
        copies = [*(self.probe.copies if self.probe else []), *self.formerly]
        return filter(None, (one.pending for one in [self.reviewed, *(copy.reviewed for copy in copies)]))


@dataclass(frozen=True)
class Examiner(Generic[AnyCase]):
    rules: Rubric
    plants: bool = False
    current: Rubric | None = None  # the version to compare with

    @property
    def kinds(self) -> list[ErrorKind]:
        """Calling a kind irrelevant is no way around the comparison."""
        relevant = calibration.relevant_to(self.rules) + calibration.relevant_to(self.current or self.rules)
        return [kind for kind in calibration.KINDS if kind in relevant]

    def memory_of(self, case: AnyCase, live: Reviewer | None) -> Memory:
        return Memory({}, live)

    def test(self, case: AnyCase, live: Reviewer | None = None) -> Tested[AnyCase]:
        facts = facts_for(self.rules, case.subject)
        then = self.current and facts_for(self.current, case.subject)
        reviewer = self.memory_of(case, live)
        if case.expectation.should_fail or not self.plants:
            reviewed = reviewer(facts, case.draft)
            before = reviewed.review.passed and then and reviewer(then, case.draft)
            return Tested(case, facts, reviewed, let_through=bool(before and not before.review.passed))
        probe = calibration.probe(facts, case.draft, reviewer, self.kinds)
        uncaught = [copy for copy in probe.copies if not copy.caught_by]
        if not (then and uncaught):
            return Tested(case, facts, probe.reviewed, probe)
        good = reviewer(then, case.draft)
        formerly = [calibration.review_copy(then, copy.kind, copy.text, good, reviewer) for copy in uncaught]
        return Tested(case, facts, probe.reviewed, probe, formerly)


@dataclass(frozen=True)
class Proof(Generic[AnyCase]):
    rules: Rubric
    tested: list[Tested[AnyCase]]
    current: Rubric | None = None
    judge_left_out: bool = False  # on purpose

    @cached_property
    def changes(self) -> list[Change]:
        return changes_to_safeguards(self.current, self.rules) if self.current else []

    @property
    def failing(self) -> list[Tested[AnyCase]]:
        return [one for one in self.tested if one.faults]

    @property
    def probes(self) -> list[Probe]:
        return [one.probe for one in self.tested if one.probe]

    @property
    def lost(self) -> list[tuple[AnyCase, Copy]]:
        """Planted errors that the current version catches, and this one is not seen to."""
        return [(one.case, copy) for one in self.tested for copy in one.formerly if copy.caught_by]

    @property
    def formerly(self) -> list[Copy]:
        return [copy for one in self.tested for copy in one.formerly]

    @property
    def judge_errors(self) -> int:
        copies = [*(copy for probe in self.probes for copy in probe.copies), *self.formerly]
        return sum(
            one.judge_erred for one in [*(t.reviewed for t in self.tested), *(c.reviewed for c in copies)]
        )

    @cached_property
    def no_judge(self) -> str | None:
        return why_no_judge(self.rules)

    @cached_property
    def to_ask(self) -> list[object]:
        """The requests and outside checks that a trial could settle."""
        pending = (about for one in self.tested for about in one.pending)
        return [about for about in pending if not isinstance(about, Request) or self._may_ask(about)]

    def _may_ask(self, request: Request) -> bool:
        return not self.judge_left_out and can_ask(request)

    @property
    def missed(self) -> int:
        relevant = calibration.relevant_to(self.rules)
        return sum(copy.missed and copy.kind in relevant for probe in self.probes for copy in probe.copies)

    @cached_property
    def agreement(self) -> Agreement:
        """Draft by draft. One with no verdict, or whose only flaw is a warning, is held back by nothing."""
        counts = Agreement()
        warnings = {one.id for one in self.rules.criteria if one.severity == "warning"}
        for one in self.tested:
            reviewed = one.reviewed
            flaws = one.case.expectation.should_fail
            only_warned = flaws and warnings.issuperset(flaws) and not reviewed.failed
            if not (reviewed.errored or only_warned) and (reviewed.failed or not reviewed.pending):
                counts.count(flawed=bool(flaws), flagged=bool(reviewed.failed))
        return counts

    @cached_property
    def agreement_by_criterion(self) -> dict[str, Agreement]:
        counts: dict[str, Agreement] = defaultdict(Agreement)
        for one in self.tested:
            expected = one.case.expectation
            for result in one.reviewed.review.results:
                known = not expected.should_fail or result.criterion in expected.named
                if known and result.outcome in (Outcome.PASSED, Outcome.FAILED):
                    flawed = result.criterion in expected.should_fail
                    counts[result.criterion].count(flawed=flawed, flagged=result.outcome == Outcome.FAILED)
        return {id: counts[id] for id in self.rules.by_id if id in counts}
