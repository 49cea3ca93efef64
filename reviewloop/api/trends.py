from collections import Counter
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any, Literal

from ninja import Query, Router
from pydantic import BaseModel, Field

from reviewloop.api import schemas
from reviewloop.api.access import Request, Token
from reviewloop.api.schemas import PROBLEMS, Page, Problem
from reviewloop.core.models import ANALYSTS
from reviewloop.core.paging import page_of
from reviewloop.lifecycle.report import moment, summary_json
from reviewloop.runs.billing.spend import NANO
from reviewloop.trends import alerts, explaining, models
from reviewloop.trends.advice import advise
from reviewloop.trends.counting import CRITERION_MEASURES, Counts
from reviewloop.trends.drilldown import runs_behind_from
from reviewloop.trends.figures import spent
from reviewloop.trends.forms import PERIODS, scope_from
from reviewloop.trends.scope import TRAITS, Scope, totals, totals_by_rubric
from reviewloop.trends.tables import Report, criteria_in

router = Router(auth=Token(ANALYSTS), tags=["trends"])


class Range(BaseModel):
    """For the OpenAPI page. The query is read by the form that the trends page uses."""

    rubric: str = ""
    team: str = Field("", description="All of one team's rubrics, if no rubric is named.")
    first: str = Field("", alias="from", description="A day, as 2027-03-14. By default, 29 days before `to`.")
    to: str = Field("", description="The last day that counts. By default, today.")
    period: str = Field("", description=f"In place of `from` and `to`: {', '.join(PERIODS)}.")
    tz: str = ""
    tag: str = ""
    tool: str = ""
    model: str = ""
    version: str = ""


class Behind(Range, schemas.Paging):
    measure: str = Field("runs", max_length=1000)
    alert: str = Field(
        "", description="An alert's id, for the failures of its rise in place of all the rest."
    )


class RubricTotals(BaseModel):
    rubric: str
    runs: int = Field(description="Those whose loop stopped in these days.")
    released: int
    escalated: int = Field(description="Of those runs, the ones that went to a person.")
    open: int = Field(description="Items in the queue, at the end of the last day or now.")
    cost_usd: str | None = Field(
        description="Of every call that has a price. Null if there were only others."
    )
    unpriced_calls: int


class Overview(Page[RubricTotals]):
    cost_usd: str | None = Field(description="Of all rubrics, and of the calls that belong to none.")
    unpriced_calls: int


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
    low: float | None = Field(description="The 95% interval of a rate or a kappa.")
    high: float | None
    remark: str = Field(description="Why the value is missing, or says less than it seems to.")
    before: float | None = Field(description="The value in the period before.")
    before_count: int | None
    before_of: int | None


class DatedFigure(Figure):
    first: str = Field(alias="from")
    to: str
    before_from: str | None
    before_to: str | None
    tz: str


class Alert(BaseModel):
    id: int
    rubric: str
    kind: Literal["criterion", "escalations", "refused_calls", "spend"]
    criterion: str | None
    tag: str | None = Field(description="If it is about the runs with this tag alone. So too the next three.")
    tool: str | None
    model: str | None
    version: int | None
    summary: str
    baseline: float = Field(description="A share of the runs, or for spend dollars a day. So is `rate`.")
    baseline_from: date | None = Field(description="The days for which the tables show that baseline.")
    baseline_to: date | None
    rate: float
    began_at: str
    closed_at: str | None
    closed_as: models.Alert.Closing | None
    shared: list[str]
    examples: list[dict[str, str]]


class Advice(BaseModel):
    rubric: str
    kind: str
    title: str
    remedy: str
    evidence: list[Figure]


@router.get("/trends/overview", response={200: Overview, PROBLEMS: Problem})
def overview(request: Request, asked: Query[Range]) -> Any:
    scope = scope_from(request.GET, request.auth)
    totals = totals_by_rubric(scope)
    items = [
        {name: totals[rubric.pk][name] for name in ("runs", "released", "escalated")}
        | {"rubric": rubric.slug, "open": totals[rubric.pk]["backlog"], **_cost(scope, totals[rubric.pk])}
        for rubric in scope.rubrics
    ]
    return {"items": items, **_cost(scope, sum(totals.values(), Counter()))}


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


@router.get("/trends/tables/{key}", response={200: Page[DatedFigure], PROBLEMS: Problem}, by_alias=True)
def table(request: Request, key: str, asked: Query[Range]) -> Any:
    """Any table of the trends page, by the name of its CSV file."""
    scope = scope_from(request.GET, request.auth)
    return {"items": Report(scope).table(key).records(scope)}


@router.get("/trends/runs", response={200: Page[schemas.RunSummary], PROBLEMS: Problem})
def runs_behind(request: Request, asked: Query[Behind]) -> Any:
    entries = runs_behind_from(request.GET, request.auth).entries.select_related(
        "run__rubric", "run__version"
    )
    page = page_of(entries, ("-at", "-id"), asked.cursor, asked.limit)
    return {"items": [summary_json(entry.run) for entry in page.items], "next": page.next}


@router.get("/trends/alerts", response={200: Page[Alert], PROBLEMS: Problem})
def list_alerts(request: Request) -> Any:
    """The open ones, and those closed within the last week."""
    return {"items": [_alert(explaining.explain(alert)) for alert in alerts.current(request.auth)]}


@router.post("/trends/alerts/{int:id}/acknowledge", response={200: Alert, PROBLEMS: Problem})
def acknowledge(request: Request, id: int) -> Any:
    alerts.acknowledge(models.Alert.find(request.auth, "rubric", pk=id), actor=request.auth)
    return _alert(explaining.explain(models.Alert.find(request.auth, "rubric", pk=id)))


@router.get("/trends/advice", response={200: Page[Advice], PROBLEMS: Problem})
def list_advice(request: Request, asked: Query[Range]) -> Any:
    scope = scope_from(request.GET, request.auth)
    items = []
    for rubric in scope.rubrics:
        own = replace(scope, rubric=rubric)
        for piece in advise(own, totals(own)):
            evidence = [{"row": label, **figure.as_json()} for label, figure in piece.evidence.items()]
            items.append(vars(piece) | {"rubric": rubric.slug, "evidence": evidence})
    return {"items": items}


def _cost(scope: Scope, counts: Counts) -> dict[str, Any]:
    """Only a run has a tag, a model or a version to be narrowed by."""
    nano = counts["nano_usd"]
    known = spent(counts).value is not None
    if scope.narrowed:
        nano = counts["cost"]
        known = bool(counts["priced"] or not counts["unpriced"])
    usd = f"{(Decimal(nano) / NANO).normalize():f}"
    return {"cost_usd": usd if known else None, "unpriced_calls": counts["unpriced_calls"]}


def _alert(explained: explaining.Explained) -> dict[str, Any]:
    alert = explained.alert
    return {
        "id": alert.pk,
        "rubric": alert.rubric.slug,
        "kind": alert.kind,
        **{name: getattr(explained.scope, name) or None for name in TRAITS},
        "summary": explained.summary,
        "closed_as": alert.closed_as or None,
        "criterion": alert.criterion or None,
        "baseline": alert.baseline,
        "baseline_from": alert.baseline_from,
        "baseline_to": alert.baseline_to,
        "rate": explained.rate,
        "began_at": moment(alert.began_at),
        "closed_at": alert.closed_at and moment(alert.closed_at),
        "shared": explained.shared,
        "examples": [
            {"run_id": str(finding.run.uid), "detail": finding.detail} for finding in explained.examples
        ],
    }
