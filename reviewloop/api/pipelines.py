from typing import Any, Literal

from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from reviewloop.api import schemas
from reviewloop.api.access import Request, Token
from reviewloop.api.idempotency import IdempotencyKey, once
from reviewloop.api.schemas import PROBLEMS, Body, Page, Problem
from reviewloop.core.models import DECIDERS, EVERYONE
from reviewloop.core.paging import page_of
from reviewloop.engine.requests.item import Item
from reviewloop.pipelines import actions, models, queries
from reviewloop.pipelines.report import run_json, summary_json

router = Router(auth=Token(EVERYONE), tags=["pipelines"])


class NewPipelineRun(Body):
    input: dict[str, Any]
    reference: str | None = None
    metadata: dict[str, Any] | None = None


class _Addressed(NewPipelineRun):
    """What an Idempotency-Key stands for."""

    pipeline: str


class Step(BaseModel):
    id: str
    path: str = Field(description="Its id, after those of the steps that hold it.")
    kind: str
    status: Literal["pending", "running", "waiting", "done", "failed", "skipped", "cancelled"]
    error: str | None = Field(description="Why it failed, or what it waits for.")
    run: str | None = Field(description="A review's run.")


class PipelineRunSummary(BaseModel):
    id: str
    pipeline: str
    pipeline_version: int
    reference: str | None
    status: models.PipelineStatus
    checked: bool = Field(description="The output is nothing but texts that reviews released.")
    erased: bool
    url: str
    created_at: str
    updated_at: str


class PipelineRun(PipelineRunSummary):
    input: dict[str, Any]
    output: Any = Field(description="Null until it is done. Unchecked unless `checked` is true.")
    error: str | None
    metadata: dict[str, Any]
    steps: list[Step]
    usage: schemas.Usage


class PipelineRunFilters(schemas.Paging):
    pipeline: str | None = None
    status: models.PipelineStatus | None = None
    reference: str | None = None


@router.post("/pipelines/{slug}/runs", response={202: PipelineRun, PROBLEMS: Problem})
def start_pipeline(
    request: Request, slug: str, body: NewPipelineRun, key: str | None = IdempotencyKey
) -> Any:
    version = models.Pipeline.named(slug, request.auth).version
    item = Item(body.input, None, body.reference)

    def start() -> dict[str, Any]:
        return {"pipeline_run_id": actions.start(version, item, body.metadata, actor=request.auth).pk}

    made = once(request, key, _Addressed(pipeline=slug, **dict(body)), start)
    return Status(202, run_json(models.PipelineRun.find(request.auth, pk=made["pipeline_run_id"])))


@router.get("/pipeline-runs", response={200: Page[PipelineRunSummary], PROBLEMS: Problem})
def list_pipeline_runs(request: Request, asked: Query[PipelineRunFilters]) -> Any:
    """Newest first."""
    pipeline = asked.pipeline and models.Pipeline.named(asked.pipeline, request.auth)
    wanted = {"pipeline": pipeline, "status": asked.status, "reference": (asked.reference or "").strip()}
    runs = (
        models.PipelineRun.visible_to(request.auth)
        .select_related("pipeline", "version")
        .filter(comparison=None, **{k: v for k, v in wanted.items() if v})
    )
    page = page_of(runs.defer(*queries.TEXTS), ("-id",), asked.cursor, asked.limit)
    return {"items": [summary_json(run) for run in page.items], "next": page.next}


@router.get("/pipeline-runs/{id}", response={200: PipelineRun, PROBLEMS: Problem})
def get_pipeline_run(request: Request, id: str) -> Any:
    run = queries.run_for(request.auth, id)
    if run.submitter_id != request.auth.pk:
        actions.note_seen(run, actor=request.auth)
    return run_json(run)


@router.post("/pipeline-runs/{id}/cancel", response={200: PipelineRun, PROBLEMS: Problem})
def cancel_pipeline_run(request: Request, id: str) -> Any:
    actions.cancel(queries.run_for(request.auth, id), actor=request.auth)
    return run_json(queries.run_for(request.auth, id))


@router.post(
    "/pipeline-runs/{id}/resume", auth=Token(DECIDERS), response={200: PipelineRun, PROBLEMS: Problem}
)
def resume_pipeline_run(request: Request, id: str) -> Any:
    """From its failed steps. An endpoint that is not read-only is called again, with the same key."""
    actions.resume(queries.run_for(request.auth, id), actor=request.auth)
    return run_json(queries.run_for(request.auth, id))
