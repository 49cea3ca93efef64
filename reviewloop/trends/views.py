from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from django.contrib import messages
from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from reviewloop.core import audit
from reviewloop.core.access import Request, allow
from reviewloop.core.blocks import SPANS
from reviewloop.core.downloads import csv_download, in_chunks
from reviewloop.core.models import ANALYSTS
from reviewloop.core.paging import page_of
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Finding
from reviewloop.trends import alerts
from reviewloop.trends.advice import advise
from reviewloop.trends.charts import chart_data, findings_chart
from reviewloop.trends.drilldown import Behind, runs_behind_from
from reviewloop.trends.explaining import explain
from reviewloop.trends.forms import PERIODS, ScopeForm, period_of, scope_from, zones
from reviewloop.trends.models import Alert, Rollup
from reviewloop.trends.observing import Worth
from reviewloop.trends.scope import Scope
from reviewloop.trends.tables import Report

_MOST_LISTED = 200
# Each tab's title and its tables, of which some stand side by side.
_OF_ALL = {
    "": ("Rubrics", []),
    "advice": ("Advice", []),
    "observing": ("Observing", [["observing"]]),
    "queue": ("The queue", [["queue_flow"], ["queue", "waiting"]]),
    "operators": ("Operators", [["operators"]]),
    "spend": ("Spend", [["spend", "cost"]]),
}
_OF_ONE = {
    "": ("Criteria", [["criteria"], ["failure_rates"]]),
    "advice": ("Advice", []),
    "observing": _OF_ALL["observing"],
    "loop": ("The loop", [["outcomes", "rounds"], ["unreleased"]]),
    "queue": ("The queue", [["queue_flow"], ["queue", "quality"]]),
    "judge": ("The judge", [["judge_agreement"], ["people_agreement"]]),
    "decisions": ("Decisions", [["decisions", "reject_reasons"], ["edit_sizes", "corrected_fields"]]),
} | {tab: _OF_ALL[tab] for tab in ("operators", "spend")}


@allow(ANALYSTS)
def trends(request: Request) -> HttpResponse:
    """One rubric's page, or else the overview of all."""
    form = ScopeForm(request.GET)
    rubrics = list(Rubric.visible_to(request.user).select_related("current"))
    context: dict[str, Any] = {
        "form": form,
        "rubrics": rubrics,
        "zones": zones(),
        "periods": PERIODS,
        "shown": request.GET.dict(),
    }
    if not (rubrics and form.is_valid()):
        return render(request, "trends/trends.html", context, status=422 if form.errors else 200)
    scope = scope_from(request.GET, request.user)
    report = Report(scope)
    tabs = dict(_OF_ONE if scope.rubric else _OF_ALL)
    if not report.now["observed"]:
        del tabs["observing"]
    tab = request.GET["tab"] if request.GET.get("tab") in tabs else ""
    rubrics = list(scope.rubrics)
    tables = [[report.table(key) for key in keys] for keys in tabs[tab][1]]
    explained = [explain(one) for one in alerts.current(request.user).filter(rubric__in=rubrics)]
    is_overview = not (tab or scope.rubric)
    charts = {one.key: chart_data(report, one) for row in tables for one in row}
    if is_overview:
        charts["findings"] = findings_chart(report)
    context |= {
        "scope": scope,
        "report": report,
        "tab": tab,
        "tabs": {key: title for key, (title, _) in tabs.items()},
        "tables": tables,
        "overview": report.table("rubrics") if is_overview else None,
        "charts": {key: data for key, data in charts.items() if data},
        "alerts": [one for one in explained if not one.alert.closed_at],
        "closed_alerts": [one for one in explained if one.alert.closed_at],
        "advice": [
            piece for r in rubrics for piece in advise(replace(scope, rubric=r), report.by_rubric[r.pk])
        ],
        "shown": dict(parse_qsl(scope.query)),
        "period": period_of(scope),
        "worth": Worth.of_all(report.worths, scope),
        **_choices(request, scope),
    }
    with timezone.override(scope.zone):
        return render(request, "trends/trends.html", context)


@allow(ANALYSTS)
@require_POST
def acknowledge(request: Request, id: int) -> HttpResponse:
    alerts.acknowledge(Alert.find(request.user, "rubric", pk=id), actor=request.user)
    messages.success(request, "Acknowledged. This rise raises no other alert.")
    return redirect(f"{reverse('trends')}?{request.GET.urlencode()}")


@allow(ANALYSTS)
def runs_behind(request: Request) -> HttpResponse:
    behind = runs_behind_from(request.GET, request.user)
    page = page_of(behind.entries.select_related("run__version"), ("-at", "-id"), request.GET.get("cursor"))
    findings = Finding.visible_to(request.user).filter(
        run__in=[entry.run_id for entry in page.items], criterion=behind.criterion
    )
    first = {finding.run_id: finding for finding in findings.order_by("-pk")}
    context = {
        "scope": behind.scope,
        "title": behind.title,
        "count": behind.entries.count(),
        "page": page,
        "rows": [(entry, first.get(entry.run_id)) for entry in page.items],
    }
    with timezone.override(behind.scope.zone):
        return render(request, "trends/runs.html", context)


@allow(ANALYSTS)
def table_csv(request: Request, key: str) -> StreamingHttpResponse:
    scope = scope_from(request.GET, request.user)
    records = Report(scope).table(key).records(scope)
    header = ["row", "column", "value", "unit", "count", "of", "low", "high", "before"]
    header += ["before_count", "before_of", "from", "to", "before_from", "before_to", "tz"]
    return csv_download(f"{key}.csv", header, ([record[name] for name in header] for record in records))


@allow(ANALYSTS)
def findings_csv(request: Request) -> StreamingHttpResponse:
    behind = runs_behind_from(request.GET, request.user)
    slug = behind.scope.rubric.slug if behind.scope.rubric else ""
    team = None if slug else request.user.sole_team
    audit.record("findings.exported", actor=request.user, rubric=slug, team=team, subject=behind.scope.query)
    header = ["day", "run", "reference", "round", "criterion", "severity", "detail", "fix"]
    return csv_download("findings.csv", header, _findings(request, behind))


def _findings(request: Request, behind: Behind) -> Iterator[list[object]]:
    for entries in in_chunks(behind.entries, 100):
        days = {entry.run_id: entry.at.astimezone(behind.scope.zone).date() for entry in entries}
        findings = Finding.visible_to(request.user).filter(run__in=days, refuted=False).order_by("run", "pk")
        columns = ("run", "run__uid", "run__reference", "round", "criterion", "severity", "detail", "fix")
        yield from ([days[run], *rest] for run, *rest in findings.values_list(*columns))


def _choices(request: Request, scope: Scope) -> dict[str, list[str]]:
    """What one rubric's runs can be narrowed by."""
    if not scope.rubric:
        return {}
    rollups = Rollup.visible_to(request.user).filter(rubric=scope.rubric, span=SPANS[0])
    tags = rollups.filter(tag__gt="").order_by("tag").values_list("tag", flat=True).distinct()
    models = {
        model for pair in rollups.filter(tag="").values_list("writer", "judge").distinct() for model in pair
    }
    tools = rollups.filter(tag="", tool__gt="").values_list("tool", flat=True).distinct()
    return {
        "tags": list(tags[:_MOST_LISTED]),
        "models": sorted({scope.model, *models} - {""}),
        "tools": sorted({scope.tool, *tools[:_MOST_LISTED]} - {""}),
    }
