"""What the loop can ask its driver to do next."""

from dataclasses import dataclass
from typing import Any, Literal

from reviewloop.engine.loop.history import Author, Round, StopReason
from reviewloop.engine.loop.prompts import Request, feedback_text
from reviewloop.engine.reviews.results import Finding, finding_json
from reviewloop.engine.rubrics.rubric import Criterion


@dataclass(frozen=True)
class TakeDraft:
    """Review the draft that the caller sent, or that code has mended."""

    text: str
    by: Author = Author.CALLER


@dataclass(frozen=True)
class Ask:
    """Call a model. There are several requests only for first drafts, which are written side by side."""

    requests: tuple[Request, ...]


@dataclass(frozen=True)
class Feedback:
    """Have the caller write the next draft."""

    round: int  # the latest
    draft: str | None  # the best so far
    findings: list[Finding]
    note: str | None  # a person's reason for sending it back

    @property
    def text(self) -> str:
        """Ready to give to a model."""
        return feedback_text(self.draft, self.findings, self.note)

    def as_json(self) -> dict[str, Any]:
        return vars(self) | {"findings": [finding_json(one) for one in self.findings], "text": self.text}


@dataclass(frozen=True)
class RunSlowChecks:
    round: Round
    criteria: tuple[Criterion, ...]


@dataclass(frozen=True)
class Stop:
    reason: StopReason
    best: Round | None
    stuck_at: Literal["checks", "judge"] | None = None
    detail: str = ""
    held: bool = False  # it passed, but hold_when wants a person

    @property
    def output(self) -> str | None:
        """The text that may be released without a person."""
        return self.best.draft if self.best and self.reason == StopReason.PASSED and not self.held else None


Step = TakeDraft | Ask | Feedback | RunSlowChecks | Stop
