"""reviewloop from Python, with no database and no Django."""

import time
import uuid
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from reviewloop.engine.checks.base import Check
from reviewloop.engine.draft import Draft
from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.facts import Facts
from reviewloop.engine.history import Call, History, Round, StopReason
from reviewloop.engine.item import Item
from reviewloop.engine.report import round_json, usage_json
from reviewloop.engine.results import Finding, Outcome, finding_json
from reviewloop.engine.review import check_draft
from reviewloop.engine.rubric import Rubric
from reviewloop.engine.steps import Stop
from reviewloop.runtime.driver import Driver
from reviewloop.runtime.files.text import read_text
from reviewloop.runtime.llm.failures import Blocked
from reviewloop.runtime.llm.prices import Prices
from reviewloop.runtime.vetting import require_draft_or_writer, vetted_rubric

__all__ = [
    "BadInput",
    "Blocked",
    "Check",
    "CheckError",
    "Draft",
    "Evaluation",
    "Expression",
    "Facts",
    "Finding",
    "Rubric",
    "Run",
    "evaluate",
    "load_rubric",
    "run",
]


@dataclass(frozen=True)
class Evaluation:
    passed: bool
    findings: list[Finding]
    errors: list[dict[str, str]]
    unjudged: list[str]

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"findings": [finding_json(finding) for finding in self.findings]}


@dataclass(frozen=True)
class Run:
    rubric: Rubric
    reference: str | None
    stop: Stop
    rounds: list[Round]
    calls: list[Call]
    created_at: datetime
    updated_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    id: uuid.UUID = field(default_factory=uuid.uuid4)

    @property
    def output(self) -> str | None:
        """The released text, or None if a person has to look."""
        return self.stop.output

    @property
    def status(self) -> str:
        return "escalated" if self.output is None else "passed"

    @property
    def stop_reason(self) -> StopReason:
        return self.stop.reason

    @property
    def findings(self) -> list[Finding]:
        return self.stop.best.review.findings if self.stop.best else []

    def as_json(self) -> dict[str, Any]:
        return {
            "id": str(self.id),
            "rubric": self.rubric.slug,
            "rubric_version": None,
            "reference": self.reference,
            "status": self.status,
            "stop_reason": self.stop_reason.value,
            "stop_detail": self.stop.detail,
            "stuck_at": self.stop.stuck_at,
            "best_round": self.stop.best and self.stop.best.number,
            "output": self.output,
            "findings": [finding_json(finding) for finding in self.findings],
            "decision": None,
            "metadata": {},
            "url": None,
            "created_at": self.created_at.isoformat(),
            "updated_at": self.updated_at.isoformat(),
            "rounds": [round_json(round) for round in self.rounds],
            "usage": usage_json(self.calls),
        }


def load_rubric(path: str | Path) -> Rubric:
    text = read_text(Path(path))
    try:
        return vetted_rubric(text, Prices())
    except BadInput as error:
        raise error.at(str(path)) from None


def evaluate(rubric: Rubric, input: dict[str, Any], draft: str, *, judge: bool = True) -> Evaluation:
    """Reviews a draft once. With `judge=False` the judged criteria are left out, and listed as unjudged."""
    left_out = [] if judge else _applicable_judged(rubric, Item(input, draft))
    criteria = [criterion for criterion in rubric.criteria if criterion.id not in left_out]
    once = rubric.model_copy(update={"writer": None, "criteria": criteria})
    review = run(once, input, draft).rounds[0].review
    report = review.as_json()
    return Evaluation(review.passed, review.findings, report["errors"], report["unjudged"] + left_out)


def run(
    rubric: Rubric, input: dict[str, Any], draft: str | None = None, *, reference: str | None = None
) -> Run:
    """The whole loop. Raises Blocked for no model, a rejected key or a reached spend limit."""
    require_draft_or_writer(rubric, Item(input, draft, reference))
    started, history = datetime.now(UTC), History(first_draft=draft)
    driver = Driver(Facts(rubric, input, date.today()), history, deadline=time.time() + rubric.loop.timeout_s)
    return Run(rubric, reference, driver.run_to_the_end(), history.rounds, history.calls, started)


def _applicable_judged(rubric: Rubric, item: Item) -> list[str]:
    """A criterion that its `when` skips needs no judge, so it is not left out."""
    only_judged = rubric.model_copy(update={"criteria": rubric.judged})
    review = check_draft(Facts(only_judged, item.input, date.today()), item.draft or "")
    return [result.criterion for result in review.having(Outcome.NOT_REACHED)]
