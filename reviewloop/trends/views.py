from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl

from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone

from reviewloop.core import audit
from reviewloop.core.access import Request, allow
from reviewloop.core.downloads import csv_download, in_chunks
from reviewloop.core.errors import NotFound
from reviewloop.core.models import ANALYSTS
from reviewloop.core.paging import page_of
from reviewloop.engine.errors import suggest
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Finding
from reviewloop.trends import alerts
from reviewloop.trends.advice import advise
from reviewloop.trends.blocks import DAY
from reviewloop.trends.charts import chart_data
from reviewloop.trends.figures import Table
from reviewloop.trends.forms import ScopeForm, scope_from, zones
from reviewloop.trends.models import Rollup
from reviewloop.trends.scope import Scope, totals
from reviewloop.trends.tables import Report

_MOST_LISTED = 200


@allow(ANALYSTS)
def trends(request: Request) -> HttpResponse:
    """With no rubric chosen, alerts and advice are about all of them, and charts about the busiest."""
    form, rubrics = ScopeForm(request.GET), list(Rubric.visible_to(request.user).select_related("current"))
    if not (rubrics and form.is_valid()):
        context: dict[str, Any] = {
            "form": form,
            "rubrics": rubrics,
            "shown": request.GET.dict(),
            "models": list(filter(None, [request.GET.get("model")])),
            "zones": zones(),
        }
        return render(request, "trends/trends.html", context, status=422 if form.errors else 200)
    asked = scope_from(request.GET, request.user)
    scopes = [replace(asked, rubric=rubric) for rubric in ([asked.rubric] if asked.rubric else rubrics)]
    counted = sorted(((scope, totals(scope)) for scope in scopes), key=lambda pair: -pair[1]["runs"])
    report = Report(counted[0][0])
    charts = {
        key: chart_data(report, table) for key, table in report.tables.items() if table.charted and table.rows
    }
    tags = (
        Rollup.visible_to(request.user)
        .filter(rubric=report.scope.rubric, tag__gt="", span=DAY)
        .order_by("tag")
    )
    context = {
        "scope": report.scope,
        "report": report,
        "tables": report.tables,
        "charts": charts,
        "alerts": [
            alerts.explain(a)
            for a in alerts.current(request.user).filter(rubric__in=[s.rubric for s in scopes])
        ],
        "advice": [piece for scope, counts in counted for piece in advise(scope, counts)],
        "rubrics": rubrics,
        "tags": tags.values_list("tag", flat=True).distinct()[:_MOST_LISTED],
        "models": sorted(
            {report.scope.model, *(m for period in report.periods for m in period.models)} - {""}
        ),
        "zones": zones(),
        "shown": _as_filters(report.scope),
    }
    with timezone.override(report.scope.zone):
        return render(request, "trends/trends.html", context)


@allow(ANALYSTS)
def runs_behind(request: Request) -> HttpResponse:
    scope, measure = scope_from(request.GET, request.user), _measure(request)
    entries = scope.entries(measure)
    page = page_of(entries.select_related("run"), ("-at", "-id"), request.GET.get("cursor"))
    kind, _, criterion = measure.partition(":")
    findings = Finding.visible_to(request.user).filter(
        run__in=[entry.run_id for entry in page.items], criterion=criterion.split(":")[0]
    )
    first = {finding.run_id: finding for finding in findings.order_by("-pk")}
    context = {
        "scope": scope,
        "measure": measure,
        "title": " or ".join(part.replace("_", " ", 1).replace(":", ": ", 1) for part in measure.split("|")),
        "count": entries.count(),
        "page": page,
        "rows": [(entry, first.get(entry.run_id) if kind != "verdict" else None) for entry in page.items],
    }
    with timezone.override(scope.zone):
        return render(request, "trends/runs.html", context)


@allow(ANALYSTS)
def table_csv(request: Request, key: str) -> StreamingHttpResponse:
    records = table_named(scope_from(request.GET, request.user), key).records()
    header = ["row", "column", "value", "unit", "count", "of", "low", "high", "before"]
    return csv_download(f"{key}.csv", header, ([record[name] for name in header] for record in records))


@allow(ANALYSTS)
def findings_csv(request: Request) -> StreamingHttpResponse:
    scope = scope_from(request.GET, request.user)
    audit.record("findings.exported", actor=request.user, subject=scope.query[:250])
    header = ["day", "run", "reference", "round", "criterion", "severity", "detail", "fix"]
    return csv_download("findings.csv", header, _findings(request, scope, _measure(request)))


def table_named(scope: Scope, key: str) -> Table:
    tables = Report(scope).tables
    if key not in tables:
        raise NotFound(f"There is no such table{suggest(key, tables)}")
    return tables[key]


def _measure(request: Request) -> str:
    return request.GET.get("measure", "")[:1000] or "runs"


def _findings(request: Request, scope: Scope, measure: str) -> Iterator[list[object]]:
    for entries in in_chunks(scope.entries(measure), 100):
        days = {entry.run_id: entry.at.astimezone(scope.zone).date() for entry in entries}
        findings = Finding.visible_to(request.user).filter(run__in=days, refuted=False).order_by("run", "pk")
        columns = ("run", "run__uid", "run__reference", "round", "criterion", "severity", "detail", "fix")
        yield from ([days[run], *rest] for run, *rest in findings.values_list(*columns))


def _as_filters(scope: Scope) -> dict[str, str]:
    return dict(parse_qsl(scope.query))
