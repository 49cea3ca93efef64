"""What the API's answers hold."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from reviewloop.engine.loop.history import Author, StopReason
from reviewloop.engine.requests.item import draft_of
from reviewloop.engine.reviews.results import Outcome, Severity
from reviewloop.runs.models import Status

Listed = TypeVar("Listed")


class Body(BaseModel):
    """A misspelt key is refused, since ignoring `draf` would have the writer replace the caller's text."""

    model_config = ConfigDict(extra="forbid", strict=True)


# An object becomes its text at once, with each number's digits as they were sent.
Draft = Annotated[str, BeforeValidator(draft_of, json_schema_input_type=str | dict[str, Any])]


Search = Field("", description="Words that its drafts, its released text or its conversation must have.")


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=200)
    cursor: str | None = None


class Page(BaseModel, Generic[Listed]):
    items: list[Listed]
    next: str | None = None


class Finding(BaseModel):
    criterion: str
    severity: Severity
    detail: str
    fix: str
    field: str | None
    start: int | None = Field(description="A code-point offset into the draft.")
    end: int | None
    replacement: str | None = Field(description="The right text for start..end, where the check knows it.")
    quote: str | None
    second_opinion: str | None


class Evidence(BaseModel):
    criterion: str
    start: int
    end: int
    source: str = Field(description="The path to a part of the input, or a value's name.")
    source_start: int
    source_end: int
    quote: str
    supports: bool = Field(description="If not, it is the passage that comes closest, or that contradicts.")


Examined = Annotated[dict[str, int | None], Field(description="How many things each criterion looked at.")]


class Problem(BaseModel):
    detail: str
    findings: list[Finding] = []


class CheckError(BaseModel):
    criterion: str
    detail: str


class Evaluation(BaseModel):
    passed: bool
    findings: list[Finding]
    errors: list[CheckError]
    unjudged: list[str]
    releasable: bool = Field(description="Every blocker passed, and hold_when is false.")
    examined: Examined
    evidence: list[Evidence]


class Round(BaseModel):
    number: int
    attempt: int
    by: Author
    angle: str | None
    draft: str
    findings: list[Finding]
    errors: list[CheckError]
    refuted: list[Finding]
    criteria: dict[str, Outcome]
    examined: Examined


class Usage(BaseModel):
    calls: int
    input_tokens: int
    output_tokens: int
    cost_usd: str | None
    recorded: bool = Field(description="The demo replayed some of the replies.")


class Decision(BaseModel):
    action: Literal["approve", "edit", "reject", "send_back"]
    by: str
    at: str
    reason: str
    override: bool
    overridden: list[str] = Field(description="The checks that the text was released against.")
    unjudged: list[str] = Field(description="The slow blockers that had no verdict on it.")
    overruled: list[str] = Field(description="The judged blockers that it failed.")
    verdicts: dict[str, bool] = Field(description="An auditor's: whether the text meets each criterion.")


class Feedback(BaseModel):
    round: int = Field(description="The latest round's number. Send it back as `after_round`.")
    draft: str | None = Field(description="The best draft so far.")
    findings: list[Finding]
    note: str | None = Field(description="A person's reason for sending it back.")
    text: str = Field(description="All of that, ready to give to a model.")


class File(BaseModel):
    id: str
    name: str
    pages: int


class RunSummary(BaseModel):
    id: str
    rubric: str
    rubric_version: int
    reference: str | None
    conversation: str | None
    status: Status
    stop_reason: StopReason | None
    stuck_at: Literal["checks", "judge"] | None
    best_round: int | None
    priority: int
    waiting_for: str | None
    sample: bool
    erased: bool
    url: str
    created_at: str
    updated_at: str


class Run(RunSummary):
    stop_detail: str
    input: dict[str, Any]
    output: str | None = Field(description="The released text. Null unless the status is passed or approved.")
    data: Any = Field(description="The released text as an object, if it is one.")
    files: list[File]
    streamed: str | None = Field(description="What a live stream showed, unless its reply passed at once.")
    withheld: bool = Field(description="It is a tool call, and has not been handed to a caller.")
    findings: list[Finding]
    evidence: list[Evidence]
    decision: Decision | None
    feedback: Feedback | None = Field(description="Null unless the status is awaiting_draft.")
    metadata: dict[str, Any]
    tags: list[str]
    rerun_of: str | None
    rounds: list[Round]
    usage: Usage


PROBLEMS = frozenset({401, 403, 404, 409, 413, 422, 429})
