"""What a test case expects, and whether a review meets that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reviewloop.engine.errors import CheckError
from reviewloop.engine.reviews.conditions import is_true
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Outcome
from reviewloop.runtime.reviewing import Reviewed

EXPECTATION_KEYS = ("should_fail", "should_pass", "should_hold")  # in a file of test cases
ANY = "*"  # the draft is flawed, whichever criterion says so


def others_than(should_fail: Sequence[str], known: Iterable[str]) -> list[str]:
    """`known` are the criteria that a case's author could have named, so the rest of them should pass."""
    return [id for id in known if id not in should_fail] if should_fail and ANY not in should_fail else []


@dataclass(frozen=True)
class Expectation:
    """With nothing that should fail, the draft is good and every blocker must pass it.

    On a flawed draft, a criterion in neither list is free: a new one may catch the same flaw.
    """

    should_fail: Sequence[str] = ()
    should_pass: Sequence[str] = ()
    should_hold: bool | None = None

    def __str__(self) -> str:
        failing = ", ".join("any blocker" if id == ANY else id for id in self.should_fail)
        hold = {None: "", True: ", and waits for a person", False: ", and waits for nobody"}
        return (f"it fails {failing}" if failing else "it passes every blocker") + hold[self.should_hold]

    @property
    def named(self) -> list[str]:
        return [*self.should_fail, *self.should_pass]

    def hold_faults(self, facts: Facts, draft: str) -> list[str]:
        """A hold that cannot be worked out keeps every draft, and so shows nothing about this one."""
        if self.should_hold is None:
            return []
        condition = facts.rubric.review.hold_when
        if condition is None:
            return ["it should wait for a person, but the rubric has no hold"] if self.should_hold else []
        try:
            held = is_true(condition, Draft(draft, facts))
        except CheckError as error:
            return [f"the hold could not be checked: {error}"]
        if held == self.should_hold:
            return []
        should = "should" if self.should_hold else "should not"
        return [f"it {should} wait for a person, but `{condition.source}` is {str(held).lower()}"]

    def faults(self, reviewed: Reviewed) -> list[str]:
        """What is wrong so far. While the review is pending, more may follow."""
        results = {result.criterion: result for result in reviewed.review.results}
        faults = [f"{id} could not be checked: {results[id].note}" for id in reviewed.errored]
        alarms = [id for id in reviewed.failed if not self.should_fail or id in self.should_pass]
        faults += [f"{id} should pass, but failed" for id in alarms]
        for id in self.should_fail:
            if id not in results and id != ANY:
                faults.append(f"{id} should fail, but the rubric has no such criterion")
            elif id != ANY and results[id].outcome in (Outcome.PASSED, Outcome.SKIPPED):
                did = "passed" if results[id].outcome == Outcome.PASSED else "was skipped"
                faults.append(f"{id} should fail, but {did}")
        failed = {result.criterion for result in reviewed.review.having(Outcome.FAILED)}
        shown = failed.intersection(self.should_fail) or (ANY in self.should_fail and reviewed.failed)
        if self.should_fail and not (faults or shown or reviewed.pending):
            unreached = f"{', '.join(self.should_fail)} should fail, but a code check kept it from the judge"
            faults.append("it should be held back, but passed" if ANY in self.should_fail else unreached)
        return faults
