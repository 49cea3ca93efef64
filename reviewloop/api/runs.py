from datetime import UTC, datetime
from typing import Any

from django.utils import timezone
from ninja import Query, Router, Status
from pydantic import BaseModel, Field, field_validator

from reviewloop.api import schemas
from reviewloop.api.access import Request, Token
from reviewloop.api.idempotency import IdempotencyKey, once
from reviewloop.api.schemas import PROBLEMS, Body, Page, Problem
from reviewloop.core.models import DECIDERS, EVERYONE
from reviewloop.core.paging import page_of
from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.engine.item import Item
from reviewloop.engine.report import evaluation_json
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import actions, models, queries
from reviewloop.runs.brakes import Line, Meter
from reviewloop.runs.lifecycle import actions as lifecycle
from reviewloop.runs.lifecycle.report import run_json, summary_json
from reviewloop.runtime.reviewing import Reviewer, facts_for, promptly
from reviewloop.runtime.slow_checks import run_slow_check

MAX_BATCH = 1_000

router = Router(auth=Token(EVERYONE), tags=["runs"])


class NewItem(Body):
    input: dict[str, Any]
    draft: str | None = None
    reference: str | None = None
    priority: int | None = Field(None, ge=-actions.MAX_PRIORITY, le=actions.MAX_PRIORITY)
    tags: list[str] | None = None
    metadata: dict[str, Any] | None = None
    supersede: bool = False

    def submission(self, place: str = "") -> actions.Submission:
        try:
            if self.supersede and not self.reference:
                raise BadInput("supersede needs a reference")
            item = Item(self.input, self.draft, self.reference)
            return actions.Submission(item, self.priority or 0, self.tags or [], self.metadata or {}, place)
        except BadInput as error:
            raise error.at(place) if place else error from None


class NewRun(NewItem):
    rubric: str


class NewBatch(Body):
    rubric: str
    items: list[NewItem] = Field(min_length=1)


class Queued(BaseModel):
    id: str


class Batch(BaseModel):
    items: list[Queued]
    url: str


class DraftToEvaluate(Body):
    rubric: str
    input: dict[str, Any]
    draft: str
    judge: bool = Field(False, description="Run the slow criteria too. Their cost counts toward the limit.")


class RunFilters(schemas.Paging):
    rubric: str | None = None
    status: models.Status | None = None
    reference: str | None = None
    updated_since: datetime | None = None

    @field_validator("status", "updated_since", mode="before")
    @classmethod
    def _blank_means_any(cls, value: Any) -> Any:
        return value or None


@router.post("/runs", response={202: schemas.Run, PROBLEMS: Problem})
def submit_run(request: Request, body: NewRun, key: str | None = IdempotencyKey) -> Any:
    rubric, submission = Rubric.named(body.rubric, request.auth), body.submission()

    def submit() -> dict[str, Any]:
        actions.require_models(rubric)
        if body.supersede and body.reference:
            lifecycle.supersede(rubric, body.reference, actor=request.auth)
        return {"run": actions.submit(rubric, [submission], actor=request.auth)[0]}

    return Status(202, run_json(once(request, key, body, submit)["run"]))


@router.post("/runs/batch", response={202: Batch, PROBLEMS: Problem})
def submit_batch(request: Request, body: NewBatch, key: str | None = IdempotencyKey) -> Any:
    """Up to 1,000 items, all or nothing."""
    if len(body.items) > MAX_BATCH:
        raise TooLarge(f"items: there are {len(body.items):,}; the limit is {MAX_BATCH:,}")
    rubric = Rubric.named(body.rubric, request.auth)
    submissions = [item.submission(f"items[{index}]") for index, item in enumerate(body.items)]

    def submit() -> dict[str, Any]:
        actions.require_models(rubric)
        for item in body.items:
            if item.supersede and item.reference:
                lifecycle.supersede(rubric, item.reference, actor=request.auth)
        batch = actions.submit_batch(rubric, submissions, actor=request.auth)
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
        "reference": asked.reference,
        "updated_at__gte": since and since.replace(tzinfo=since.tzinfo or UTC),
    }
    if since and not 1900 < since.year < 9000:
        raise BadInput("updated_since: the year is out of range")
    runs = queries.listed(models.Run.visible_to(request.auth)).filter(
        **{k: v for k, v in wanted.items() if v}
    )
    page = page_of(runs, ("updated_at", "id") if since else ("-id",), asked.cursor, asked.limit)
    return {"items": [summary_json(run) for run in page.items], "next": page.next}


@router.get("/runs/{id}", response={200: schemas.Run, PROBLEMS: Problem})
def get_run(request: Request, id: str) -> Any:
    run = queries.run_for(request.auth, id)
    if run.submitter_id != request.auth.pk:
        actions.note_seen(run, actor=request.auth)
    return run_json(run)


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
    facts = facts_for(rubric.version.rules, item.input, timezone.localdate())
    reviewer = Reviewer(promptly(Meter(Line(), rubric.pk)), run_slow_check) if body.judge else Reviewer()
    return evaluation_json(facts, reviewer(facts, body.draft).review)
