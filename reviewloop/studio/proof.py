"""What the test cases, and the errors planted in the good ones, say about a rubric."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from reviewloop.core.prices import current_prices
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Outcome
from reviewloop.engine.rubrics.rubric import ErrorKind, Rubric
from reviewloop.runtime.llm.models import can_ask, why_no_judge
from reviewloop.runtime.reviewing import Reviewed, Reviewer
from reviewloop.runtime.rubric_testing import calibration
from reviewloop.runtime.rubric_testing.agreement import Agreement
from reviewloop.runtime.rubric_testing.calibration import Copy, Probe
from reviewloop.runtime.rubric_testing.estimates import Estimate, estimate
from reviewloop.studio.memory import Memory
from reviewloop.studio.models import Case


@dataclass(frozen=True)
class Tested:
    case: Case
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
    def pending(self) -> Iterator[object]:
        copies = [*(self.probe.copies if self.probe else []), *self.formerly]
        return filter(None, (one.pending for one in [self.reviewed, *(copy.reviewed for copy in copies)]))


@dataclass(frozen=True)
class Examiner:
    rules: Rubric
    plants: bool = False
    current: Rubric | None = None  # the version to compare with

    @property
    def kinds(self) -> list[ErrorKind]:
        """Calling a kind irrelevant is no way around the comparison."""
        relevant = calibration.relevant_to(self.rules) + calibration.relevant_to(self.current or self.rules)
        return [kind for kind in calibration.KINDS if kind in relevant]

    def test(self, case: Case, live: Reviewer | None = None) -> Tested:
        facts = case.facts(self.rules)
        reviewer = Memory(case, live)
        if case.should_fail or not self.plants:
            reviewed = reviewer(facts, case.draft)
            before = (
                reviewed.review.passed and self.current and reviewer(case.facts(self.current), case.draft)
            )
            return Tested(case, facts, reviewed, let_through=bool(before and not before.review.passed))
        probe = calibration.probe(facts, case.draft, reviewer, self.kinds)
        uncaught = [copy for copy in probe.copies if not copy.caught_by]
        if not (self.current and uncaught):
            return Tested(case, facts, probe.reviewed, probe)
        then = case.facts(self.current)
        good = reviewer(then, case.draft)
        formerly = [calibration.review_copy(then, copy.kind, copy.text, good, reviewer) for copy in uncaught]
        return Tested(case, facts, probe.reviewed, probe, formerly)

    def prove(self, cases: Iterable[Case]) -> "Proof":
        return Proof(self.rules, [self.test(case) for case in cases])


@dataclass(frozen=True)
class Proof:
    rules: Rubric
    tested: list[Tested]

    @property
    def failing(self) -> list[Tested]:
        return [one for one in self.tested if one.faults]

    @property
    def probes(self) -> list[Probe]:
        return [one.probe for one in self.tested if one.probe]

    @property
    def lost(self) -> list[tuple[Case, Copy]]:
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
        return [about for about in pending if not isinstance(about, Request) or can_ask(about)]

    @cached_property
    def estimate(self) -> Estimate:
        return estimate([about for about in self.to_ask if isinstance(about, Request)], current_prices())

    @property
    def undecided(self) -> list[Tested]:
        return [one for one in self.tested if one.reviewed.pending]

    @property
    def missed(self) -> int:
        relevant = calibration.relevant_to(self.rules)
        return sum(copy.missed and copy.kind in relevant for probe in self.probes for copy in probe.copies)

    @property
    def remembers(self) -> bool:
        return any(one.case.answers.all() for one in self.tested)

    @cached_property
    def agreement(self) -> Agreement:
        """Draft by draft. One with no verdict, or whose only flaw is a warning, is held back by nothing."""
        counts = Agreement()
        warnings = {one.id for one in self.rules.criteria if one.severity == "warning"}
        for one in self.tested:
            reviewed = one.reviewed
            flaws = one.case.should_fail
            only_warned = flaws and warnings.issuperset(flaws) and not reviewed.failed
            if not (reviewed.errored or only_warned) and (reviewed.failed or not reviewed.pending):
                counts.count(flawed=bool(flaws), flagged=bool(reviewed.failed))
        return counts

    @cached_property
    def agreement_by_criterion(self) -> dict[str, Agreement]:
        counts: dict[str, Agreement] = defaultdict(Agreement)
        for one in self.tested:
            case = one.case
            for result in one.reviewed.review.results:
                known = not case.should_fail or result.criterion in case.should_fail + case.should_pass
                if known and result.outcome in (Outcome.PASSED, Outcome.FAILED):
                    flawed = result.criterion in case.should_fail
                    counts[result.criterion].count(flawed=flawed, flagged=result.outcome == Outcome.FAILED)
        return {id: counts[id] for id in self.rules.by_id if id in counts}
