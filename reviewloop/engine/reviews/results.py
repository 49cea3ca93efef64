"""What a review produces."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Literal, Self

Severity = Literal["blocker", "warning"]

# Results that belong to no criterion of the rubric.
INCOMPLETE = "_incomplete"
UNCHECKED = "_unchecked"
UNDELIVERABLE = "_undeliverable"
SCHEMA = "_schema"
PSEUDO_CRITERIA = {
    INCOMPLETE: "Incomplete",
    UNCHECKED: "Unchecked",
    UNDELIVERABLE: "Email address and subject",
    SCHEMA: "Has the right shape",
}


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"
    ERRORED = "errored"
    NOT_REACHED = "not_reached"


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong. A check leaves `criterion` and `severity` for the review to fill in."""

    detail: str
    fix: str = ""
    start: int | None = None
    end: int | None = None
    field: str | None = None
    replacement: str | None = None  # the right text for start..end, in the draft's own style
    quote: str | None = None
    second_opinion: str | None = None
    criterion: str = ""
    severity: Severity = "blocker"


@dataclass(unsafe_hash=True)  # a frozen one takes three times as long to make, and a review makes many
class Evidence:
    """For a span of the draft, the place in the sources that supports it, or else that comes closest."""

    start: int
    end: int
    source: str  # the path to a part of the input, such as documents.0.text, or a value's name
    source_start: int
    source_end: int
    quote: str
    supports: bool = True


@dataclass(frozen=True)
class Examined:
    """How many amounts, names, claims and so on a check looked at."""

    count: int


Report = Finding | Evidence | Examined


@dataclass(frozen=True)
class Result:
    """How one criterion fared on one draft."""

    criterion: str
    severity: Severity
    outcome: Outcome
    findings: tuple[Finding, ...] = ()
    note: str = ""  # the error, or the judge's explanation
    refuted: tuple[Finding, ...] = ()
    judge_failed: bool = False  # it errored because the judge gave no verdict
    examined: int | None = None  # None for a check that does not go through things one by one
    evidence: tuple[Evidence, ...] = ()

    @property
    def nothing_to_check(self) -> bool:
        return self.outcome == Outcome.PASSED and self.examined == 0

    @property
    def has_verdict(self) -> bool:
        return self.outcome not in (Outcome.ERRORED, Outcome.NOT_REACHED)

    @property
    def blocks(self) -> bool:
        return self.severity == "blocker" and self.outcome not in (Outcome.PASSED, Outcome.SKIPPED)


@dataclass(frozen=True)
class Review:
    """Every criterion's result on one draft."""

    results: tuple[Result, ...]

    @property
    def passed(self) -> bool:
        return not any(result.blocks for result in self.results)

    @property
    def complete(self) -> bool:
        return all(result.criterion != INCOMPLETE for result in self.results)

    @property
    def findings(self) -> list[Finding]:
        return [finding for result in self.results for finding in result.findings]

    @property
    def examined(self) -> dict[str, int | None]:
        return {result.criterion: result.examined for result in self.results}

    @property
    def evidence_json(self) -> list[dict[str, Any]]:
        return [{"criterion": r.criterion} | vars(one) for r in self.results for one in r.evidence]

    def having(self, outcome: Outcome) -> list[Result]:
        return [result for result in self.results if result.outcome == outcome]

    def blocked_by(self, outcome: Outcome) -> list[Result]:
        return [result for result in self.having(outcome) if result.blocks]

    def updated(self, results: list[Result]) -> Self:
        newer = {result.criterion: result for result in results}
        return replace(self, results=tuple(newer.get(old.criterion, old) for old in self.results))

    def as_json(self) -> dict[str, Any]:
        return {
            "passed": self.passed,
            "findings": [finding_json(finding) for finding in self.findings],
            "errors": [{"criterion": r.criterion, "detail": r.note} for r in self.having(Outcome.ERRORED)],
            "unjudged": [result.criterion for result in self.having(Outcome.NOT_REACHED)],
            "examined": self.examined,
        }


def finding_json(finding: Finding) -> dict[str, Any]:
    return {"criterion": finding.criterion, "severity": finding.severity} | vars(finding)
