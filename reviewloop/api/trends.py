from dataclasses import replace
from typing import Any

from ninja import Query, Router
from pydantic import BaseModel, Field

from reviewloop.api import schemas
from reviewloop.api.access import Request, Token
from reviewloop.api.schemas import PROBLEMS, Page, Problem
from reviewloop.core.models import ANALYSTS
from reviewloop.core.paging import page_of
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.lifecycle.report import moment, summary_json
from reviewloop.trends import alerts
from reviewloop.trends.advice import advise
from reviewloop.trends.counting import CRITERION_MEASURES
from reviewloop.trends.forms import scope_from
from reviewloop.trends.scope import totals
from reviewloop.trends.tables import criteria_in
from reviewloop.trends.views import table_named

router = Router(auth=Token(ANALYSTS), tags=["trends"])


class Range(BaseModel):
    """For the OpenAPI page. The query is read by the form that the trends page uses."""

    rubric: str = ""
    first: str = Field("", alias="from", description="A day, as 2027-03-14. By default, 29 days before `to`.")
    to: str = Field("", description="The last day that counts. By default, today.")
    tz: str = ""
    tag: str = ""
    model: str = ""
    version: str = ""


class Behind(Range, schemas.Paging):
    measure: str = Field("runs", max_length=1000)


class CriterionCounts(BaseModel):
    criterion: str
    runs: int
    failed_first: int
    fixed: int
    broken: int
    open: int
    overruled: int


class Figure(BaseModel):
    row: str
    column: str = ""
    measure: str = Field(description="Give it to /trends/runs for the runs behind the figure.")
    unit: str
    value: float | None
    count: int | None
    of: int | None
    low: float | None = Field(description="A rate's 95% interval.")
    high: float | None
    before: float | None = Field(description="The value in the period before.")


class Alert(BaseModel):
    rubric: str
    criterion: str
    baseline: float
    rate: float
    began_at: str
    closed_at: str | None
    shared: list[str]
    examples: list[dict[str, str]]


class Advice(BaseModel):
    rubric: str
    kind: str
    title: str
    remedy: str
    evidence: list[Figure]


@router.get("/trends/criteria", response={200: Page[CriterionCounts], PROBLEMS: Problem})
def criteria(request: Request, asked: Query[Range]) -> Any:
    counts = totals(scope_from(request.GET, request.auth))
    return {
        "items": [
            {"criterion": name, "runs": counts[f"verdict:{name}"]}
            | {m: counts[f"{m}:{name}"] for m in CRITERION_MEASURES}
            for name in criteria_in(counts)
        ]
    }


@router.get("/trends/tables/{key}", response={200: Page[Figure], PROBLEMS: Problem})
def table(request: Request, key: str, asked: Query[Range]) -> Any:
    """Any table of the trends page, by the name of its CSV file."""
    return {"items": table_named(scope_from(request.GET, request.auth), key).records()}


@router.get("/trends/runs", response={200: Page[schemas.RunSummary], PROBLEMS: Problem})
def runs_behind(request: Request, asked: Query[Behind]) -> Any:
    entries = (
        scope_from(request.GET, request.auth)
        .entries(asked.measure)
        .select_related("run__rubric", "run__version")
    )
    page = page_of(entries, ("-at", "-id"), asked.cursor, asked.limit)
    return {"items": [summary_json(entry.run) for entry in page.items], "next": page.next}


@router.get("/trends/alerts", response={200: Page[Alert], PROBLEMS: Problem})
def list_alerts(request: Request) -> Any:
    """The open ones, and those closed within the last week."""
    return {"items": [_alert(alerts.explain(alert)) for alert in alerts.current(request.auth)]}


@router.get("/trends/advice", response={200: Page[Advice], PROBLEMS: Problem})
def list_advice(request: Request, asked: Query[Range]) -> Any:
    scope, items = scope_from(request.GET, request.auth), []
    for rubric in [scope.rubric] if scope.rubric else Rubric.visible_to(request.auth):
        own = replace(scope, rubric=rubric)
        for piece in advise(own, totals(own)):
            evidence = [{"row": label, **figure.as_json()} for label, figure in piece.evidence.items()]
            items.append(vars(piece) | {"rubric": rubric.slug, "evidence": evidence})
    return {"items": items}


def _alert(explained: alerts.Explained) -> dict[str, Any]:
    alert = explained.alert
    return {
        "rubric": alert.rubric.slug,
        "criterion": alert.criterion,
        "baseline": alert.baseline,
        "rate": explained.rate,
        "began_at": moment(alert.began_at),
        "closed_at": alert.closed_at and moment(alert.closed_at),
        "shared": explained.shared,
        "examples": [
            {"run_id": str(finding.run.uid), "detail": finding.detail} for finding in explained.examples
        ],
    }
