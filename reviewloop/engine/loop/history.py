"""Everything that has happened in a run. The next step follows from this alone."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from reviewloop.engine.reviews.results import Review


class Role(StrEnum):
    WRITER = "writer"
    JUDGE = "judge"
    CROSS_REVIEWER = "cross_reviewer"


class Author(StrEnum):
    WRITER = "writer"
    CALLER = "caller"
    CODE = "code"


class Stage(StrEnum):
    """What a round's review still waits for."""

    SLOW_CHECKS = "outside_checks"
    JUDGE = "judge"
    CROSS_REVIEW = "cross_review"
    DONE = "done"


class StopReason(StrEnum):
    """In order of precedence."""

    CANCELLED = "cancelled"
    INTERNAL_ERROR = "internal_error"
    REFUSED = "refused"
    MODEL_ERROR = "model_error"
    CHECK_ERROR = "check_error"
    JUDGE_ERROR = "judge_error"
    PASSED = "passed"
    NEEDS_HUMAN = "needs_human"
    AGENT_TOLD = "agent_told"  # why its tool call was refused
    NO_PROGRESS = "no_progress"
    MAX_ROUNDS = "max_rounds"
    BUDGET = "budget"
    TIMEOUT = "timeout"


@dataclass(frozen=True)
class Round:
    number: int
    attempt: int
    draft: str
    review: Review
    stage: Stage
    angle: str | None = None
    repeats: int | None = None  # the earlier round with the same draft
    by: Author = Author.WRITER


@dataclass(frozen=True)
class Call:
    """A model call that was paid for, whether or not its answer could be used."""

    role: Role
    model: str
    attempt: int
    round: int
    input_tokens: int
    output_tokens: int
    cost_usd: Decimal | None
    usable: bool = True
    refused: bool = False
    recorded: bool = False  # replayed by the demo


@dataclass(frozen=True)
class SentBack:
    draft: str | None
    reason: str
    round: int | None = None


@dataclass(frozen=True)
class Offered:
    """The latest draft from a caller that revises."""

    draft: str
    after_round: int


@dataclass
class History:
    first_draft: str | None = None
    rounds: list[Round] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    attempt: int = 1
    sent_back: SentBack | None = None
    input_since: int = 1  # the attempt in which the input was last mended; older verdicts no longer hold
    offered: Offered | None = None

    @property
    def current_rounds(self) -> list[Round]:
        return [round for round in self.rounds if round.attempt == self.attempt]

    @property
    def current_calls(self) -> list[Call]:
        return [call for call in self.calls if call.attempt == self.attempt]
