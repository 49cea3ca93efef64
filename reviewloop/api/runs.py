from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Literal

from django.utils import timezone
from ninja import Query, Router, Status
from ninja.errors import HttpError
from pydantic import BaseModel, Field, field_validator

from reviewloop.api import schemas
from reviewloop.api.access import Request, Token
from reviewloop.api.idempotency import IdempotencyKey, once
from reviewloop.api.schemas import PROBLEMS, Body, Page, Problem
from reviewloop.api.waiting import Waiting, run_answer
from reviewloop.core.models import DECIDERS, EVERYONE, User
from reviewloop.core.paging import page_of
from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop.history import Offered
from reviewloop.engine.loop.report import evaluation_json
from reviewloop.engine.requests.item import Item
from reviewloop.engine.requests.request import CALLER_REVISES, WRITER_REVISES, Subject, Terms
from reviewloop.lifecycle import actions as lifecycle
from reviewloop.lifecycle.report import run_json, summary_json
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import actions, files, intake, models, queries
from reviewloop.runs.billing.brakes import CallContext, Meter
from reviewloop.runs.models import Spend
from reviewloop.runs.search.index import search
from reviewloop.runtime.reviewing import Reviewer, facts_for, promptly
from reviewloop.runtime.slow_checks import run_slow_check

MAX_BATCH = 1_000

router = Router(auth=Token(EVERYONE), tags=["runs"])


class NewItem(Body):
    input: dict[str, Any]
    draft: schemas.Draft | None = None
    reference: str | None = None
    priority: int | None = Field(None, ge=-actions.MAX_PRIORITY, le=actions.MAX_PRIORITY)
    tags: list[str] | None = None
    metadata: dict[str, Any] | None = None
    supersede: bool = False
    # Left out of a dump, so that the digest of a body without it is the one that a stored key has.
    revise: Literal["caller"] | None = Field(None, exclude_if=lambda value: value is None)
    files: list[str] | None = Field(None, exclude_if=lambda value: value is None, description="From /files.")
    conversation: str | None = Field(None, exclude_if=lambda value: value is None)

    @property
    def terms(self) -> Terms:
        return CALLER_REVISES if self.revise else WRITER_REVISES

    def submission(self, user: User, place: str = "") -> actions.Submission:
        try:
            if self.supersede and not self.reference:
                raise BadInput("supersede needs a reference")
            item = Item(self.input, self.draft, self.reference, files.named(self.files or (), user))
            return actions.Submission.new(
                item,
                self.priority or 0,
                self.tags or [],
                self.metadata or {},
                place,
                terms=self.terms,
                conversation=(self.conversation or "").strip() or None,
            )
        except BadInput as error:
            raise error.at(place) if place else error from None


class NewRun(NewItem):
    rubric: str


class NewBatch(Body):
    rubric: str
    items: list[NewItem] = Field(min_length=1)

    @field_validator("items", mode="before")
    @classmethod
    def _few_enough(cls, items: Any) -> Any:
        """Before any is looked at."""
        if isinstance(items, list) and len(items) > MAX_BATCH:
            raise HttpError(413, f"items: there are {len(items):,}; the limit is {MAX_BATCH:,}")
        return items


class NextDraft(Body):
    draft: schemas.Draft
    after_round: int = Field(ge=0, le=10**6)


class Queued(BaseModel):
    id: str


class Batch(BaseModel):
    items: list[Queued]
    url: str


class DraftToEvaluate(Body):
    rubric: str
    input: dict[str, Any]
    draft: schemas.Draft
    files: list[str] | None = None
    judge: bool = Field(False, description="Run the slow criteria too. Their cost counts toward the limit.")


class RunFilters(schemas.Paging):
    rubric: str | None = None
    status: models.Status | None = None
    reference: str | None = None
    conversation: str | None = None
    q: str = schemas.Search
    updated_since: datetime | None = None

    @field_validator("status", "updated_since", mode="before")
    @classmethod
    def _blank_means_any(cls, value: Any) -> Any:
        return value or None


@router.post("/runs", response={202: schemas.Run, PROBLEMS: Problem})
def submit_run(
    request: Request, body: NewRun, asked: Query[Waiting], key: str | None = IdempotencyKey
) -> Any:
    rubric, submission = Rubric.named(body.rubric, request.auth), body.submission(request.auth)

    def submit() -> dict[str, Any]:
        actions.require_models(rubric, body.terms)
        if body.supersede and body.reference:
            lifecycle.supersede(rubric, body.reference, actor=request.auth)
        return {"run": actions.submit(rubric, [submission], actor=request.auth)[0]}

    return run_answer(request, once(request, key, body, submit)["run"], 202, asked)


@router.post("/runs/batch", response={202: Batch, PROBLEMS: Problem})
def submit_batch(request: Request, body: NewBatch, key: str | None = IdempotencyKey) -> Any:
    """Up to 1,000 items, all or nothing."""
    rubric = Rubric.named(body.rubric, request.auth)
    submissions = [item.submission(request.auth, f"items[{index}]") for index, item in enumerate(body.items)]

    def submit() -> dict[str, Any]:
        for terms in {item.terms for item in body.items}:
            actions.require_models(rubric, terms)
        for item in body.items:
            if item.supersede and item.reference:
                lifecycle.supersede(rubric, item.reference, actor=request.auth)
        batch = intake.submit_batch(rubric, submissions, actor=request.auth)
        latest = {item.reference: index for index, item in enumerate(body.items) if item.supersede}
        for index, run in enumerate(batch.runs.order_by("id") if latest else []):
            if index < latest.get(run.reference, 0):  # by a later item of the same batch
                lifecycle.cancel(run, actor=request.auth)
        return {"batch": batch}

    batch = once(request, key, body, submit)["batch"]
    ids = batch.runs.order_by("id").values_list("uid", flat=True)
    return Status(202, {"items": [{"id": str(id)} for id in ids], "url": batch.url})


@router.get("/runs", response={200: Page[schemas.RunSummary], PROBLEMS: Problem})
def list_runs(request: Request, asked: Query[RunFilters]) -> Any:
    """Newest first. With `updated_since`, in the order of their last change."""
    since = asked.updated_since
    wanted = {
        "rubric": asked.rubric and Rubric.named(asked.rubric, request.auth),
        "status": asked.status,
        "reference": (asked.reference or "").strip(),
        "conversation": asked.conversation,
        "updated_at__gte": since and since.replace(tzinfo=since.tzinfo or UTC),
    }
    if since and not 1900 < since.year < 9000:
        raise BadInput("updated_since: the year is out of range")
    runs = queries.listed(models.Run.visible_to(request.auth)).filter(
        **{k: v for k, v in wanted.items() if v}
    )
    if asked.q.strip():
        runs = runs.filter(search(asked.q).at("pk"))
    page = page_of(runs, ("updated_at", "id") if since else ("-id",), asked.cursor, asked.limit)
    return {"items": [summary_json(run) for run in page.items], "next": page.next}


@router.get("/runs/{id}", response={200: schemas.Run, PROBLEMS: Problem})
def get_run(request: Request, id: str, asked: Query[Waiting]) -> Any:
    run = models.Run.find(request.auth, uid=id)
    if run.submitter_id != request.auth.pk:
        actions.note_seen(run, actor=request.auth)
    return run_answer(request, run, 200, asked)


@router.post("/runs/{id}/drafts", response={202: schemas.Run, PROBLEMS: Problem})
def add_draft(request: Request, id: str, body: NextDraft, asked: Query[Waiting]) -> Any:
    """The next round of a run that awaits one. The same request again changes nothing."""
    run = models.Run.find(request.auth, uid=id)
    actions.add_draft(run, Offered(body.draft, body.after_round), actor=request.auth)
    return run_answer(request, models.Run.find(request.auth, uid=id), 202, asked)


@router.post("/runs/{id}/cancel", response={200: schemas.Run, PROBLEMS: Problem})
def cancel_run(request: Request, id: str) -> Any:
    lifecycle.cancel(queries.run_for(request.auth, id), actor=request.auth)
    return run_json(queries.run_for(request.auth, id))


@router.post("/runs/{id}/again", auth=Token(DECIDERS), response={202: schemas.Run, PROBLEMS: Problem})
def run_again(request: Request, id: str) -> Any:
    """A new run of the same item on the current rubric. The old one is cancelled if it is still open."""
    return Status(202, run_json(lifecycle.run_again(queries.run_for(request.auth, id), actor=request.auth)))


@router.post("/evaluate", response={200: schemas.Evaluation, PROBLEMS: Problem})
def evaluate(request: Request, body: DraftToEvaluate) -> Any:
    """One review, at once. Nothing is stored."""
    rubric, item = Rubric.named(body.rubric, request.auth), Item(body.input, body.draft)
    attached = files.named(body.files or (), request.auth)
    subject = Subject.new(item.input, timezone.localdate(), attached)
    facts = facts_for(rubric.version.rules, replace(subject, ledger=models.StoredLedger(rubric.pk)))
    reviewer = (
        Reviewer(promptly(Meter(CallContext(), Spend.Kind.OTHER, rubric.pk)), run_slow_check)
        if body.judge
        else Reviewer()
    )
    return evaluation_json(facts, body.draft, reviewer(facts, body.draft).review)
