"""reviewloop from Python, with no database and no Django."""

import time
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from reviewloop.engine.checks.base import Check, SlowCheck
from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.exact_json import data_in, nearest_number
from reviewloop.engine.expressions.syntax import Expression
from reviewloop.engine.loop.history import Call, History, Round, StopReason
from reviewloop.engine.loop.report import evaluation_json, round_json, usage_json
from reviewloop.engine.loop.rounds import unreached
from reviewloop.engine.loop.steps import Feedback, Stop
from reviewloop.engine.requests.attachments import Attachment
from reviewloop.engine.requests.item import Item, draft_of, require_few_files, require_text
from reviewloop.engine.requests.ledger import NOTHING_EARLIER, Ledger
from reviewloop.engine.requests.request import CALLER_REVISES, WRITER_REVISES, ReviewRequest, Subject
from reviewloop.engine.reviews.draft import Draft
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.results import Examined, Finding, finding_json
from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.runtime.documents.local_attachments import attachment_at
from reviewloop.runtime.driver import Driver
from reviewloop.runtime.files.text import read_text
from reviewloop.runtime.llm.calling import call_model
from reviewloop.runtime.llm.failures import Blocked
from reviewloop.runtime.llm.prices import Prices
from reviewloop.runtime.reviewing import Reviewer
from reviewloop.runtime.slow_checks import run_slow_check
from reviewloop.runtime.vetting import require_draft_or_writer, vetted_rubric

__all__ = [
    "BadInput",
    "Blocked",
    "Check",
    "CheckError",
    "Draft",
    "Evaluation",
    "Examined",
    "Expression",
    "Facts",
    "Feedback",
    "Finding",
    "Rubric",
    "Run",
    "SlowCheck",
    "evaluate",
    "load_rubric",
    "run",
]

Written = str | dict[str, Any]  # a draft, as a text or as data
Files = Sequence[str | Path | Attachment]


@dataclass(frozen=True)
class Evaluation:
    passed: bool
    findings: list[Finding]
    errors: list[dict[str, str]]
    unjudged: list[str]
    releasable: bool = False  # every blocker passed, and hold_when is false
    examined: dict[str, int | None] = field(default_factory=dict)  # by criterion
    evidence: list[dict[str, Any]] = field(default_factory=list)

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
    def data(self) -> Any:
        """The released text as an object, if it is one. A number that a float would round is a Decimal."""
        return data_in(self.output, parse_float=nearest_number)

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
            "data": data_in(self.output, parse_float=float),
            "findings": [finding_json(finding) for finding in self.findings],
            "evidence": self.stop.best.review.evidence_json if self.stop.best else [],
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


def evaluate(
    rubric: Rubric, input: dict[str, Any], draft: Written, *, judge: bool = True, files: Files = ()
) -> Evaluation:
    """Reviews a draft once. With `judge=False` the judged criteria are left out, and listed as unjudged."""
    item = Item(input, draft_of(draft), files=_attached(files))
    return evaluate_subject(rubric, item.subject(date.today()), str(item.draft), judge=judge)


def evaluate_subject(rubric: Rubric, subject: Subject, draft: str, *, judge: bool) -> Evaluation:
    facts = Facts.to_check(rubric, subject)
    # A criterion that its `when` skips needs no judge, so it is not left out.
    left_out = [] if judge else unreached(rubric, Reviewer()(facts, draft, only=rubric.judged).review)
    criteria = [criterion for criterion in rubric.criteria if criterion not in left_out]
    review = Reviewer(call_model, run_slow_check, patient=True)(facts, draft, only=criteria).review
    report = evaluation_json(facts, draft, review)
    return Evaluation(
        passed=review.passed,
        findings=review.findings,
        errors=report["errors"],
        unjudged=report["unjudged"] + [criterion.id for criterion in left_out],
        releasable=report["releasable"] and all(criterion.severity == "warning" for criterion in left_out),
        examined=dict.fromkeys(rubric.by_id) | report["examined"],
        evidence=report["evidence"],
    )


def run(
    rubric: Rubric,
    input: dict[str, Any],
    draft: Written | None = None,
    *,
    reference: str | None = None,
    generate: Callable[[Feedback | None], Written] | None = None,
    files: Files = (),
    ledger: Ledger = NOTHING_EARLIER,
) -> Run:
    """The whole loop. Raises Blocked for a missing or unknown model, a rejected key or a spend limit.

    `generate` writes in the writer's place: a first draft from None, and each revision.
    """

    def written(feedback: Feedback | None) -> str:
        assert generate
        require_text("what generate returned", text := draft_of(generate(feedback)))
        return str(text)

    item, started = Item(input, draft_of(draft), reference, _attached(files)), datetime.now(UTC)
    deadline = time.time() + rubric.loop.timeout_s
    if not generate:
        require_draft_or_writer(rubric, item.draft)
    history = History(written(None) if generate and draft is None else item.draft)
    terms = CALLER_REVISES if generate else WRITER_REVISES
    facts = Facts(rubric, ReviewRequest(replace(item.subject(date.today()), ledger=ledger), terms))
    driver = Driver(facts, history, ask=call_model, deadline=deadline, caller=written)
    return Run(rubric, reference, driver.run_to_the_end(), history.rounds, history.calls, started)


def _attached(files: Files) -> list[Attachment]:
    if isinstance(files, str | Path):
        raise BadInput('files must be a list of paths, such as ["invoice.pdf"]')
    require_few_files(files)
    return [file if isinstance(file, Attachment) else attachment_at(Path(file)) for file in files]
