"""Tables as data for static/charts.js."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from math import ceil
from statistics import median
from typing import Any

from django.db.models import QuerySet

from reviewloop.rubrics.models import Rubric, RubricVersion
from reviewloop.trends.figures import Figure, Table, names_in, rate
from reviewloop.trends.models import Alert
from reviewloop.trends.scope import Period, Scope, add_up, pooled
from reviewloop.trends.tables import Report

RUNS_FOR_A_POINT = 50  # with fewer, a rate's line is mostly chance
_MOST_LINES = 5  # across rubrics
_LEAST_POINTS = 5  # so that one quiet rubric does not flatten the others' lines

Chart = dict[str, Any]


def chart_data(report: Report, table: Table) -> Chart | None:
    """None if there is too little to draw."""
    if not (table.charted and table.rows):
        return None
    earlier, periods = report.periods if table.earlier else ([], [])
    if table.key == "failure_rates":
        length = _days_for_a_point(period.counts["runs"] for period in periods)
        earlier = pooled(earlier, length)
        periods = pooled(periods, length)
        table = report.failure_rates(earlier, periods)
    # Days before much happened would only squeeze the rest.
    enough = RUNS_FOR_A_POINT // 2 if table.key == "failure_rates" else 1
    skipped = next((n for n, one in enumerate(earlier) if one.counts["runs"] >= enough), len(earlier))
    rows = table.earlier[skipped:] + table.rows
    if sum(any(row.figures[index].drawn is not None for index in table.charted) for row in rows) < 2:
        return None
    scopes = [row.scope or report.scope for row in rows]
    rubrics = [report.scope.rubric] if report.scope.rubric else []
    return {
        "overTime": bool(periods),
        "percent": rows[0].figures[table.charted[0]].unit == "rate",
        "labels": [_days(row.scope) if row.scope else row.label for row in rows],
        "series": [
            _series(table.headings[index + 1], [row.figures[index] for row in rows], scopes)
            for index in table.charted
        ],
        "earlier": len(earlier) - skipped,
        "marks": _marks(report.scope, rubrics, earlier[skipped:] + periods),
    }


def findings_chart(report: Report) -> Chart | None:
    """Across rubrics: the criteria that have had an alert in these days, and then those that fail most."""
    scope = report.scope
    rubrics = {rubric.pk: rubric for rubric in scope.rubrics}
    alerted = set(_alerts(scope, rubrics.values()).values_list("rubric", "criterion"))
    failures = {
        (id, name): report.by_rubric[id][f"failed_first:{name}"]
        for id in rubrics
        for name in names_in(+report.by_rubric[id], "failed_first")
    }
    shown = sorted(failures, key=lambda pair: (pair not in alerted, -failures[pair]))[:_MOST_LINES]
    if not shown:
        return None
    days = {id: add_up(replace(scope, rubric=rubrics[id]).periods()) for id in dict(shown)}
    length = max(_days_for_a_point(day.counts["runs"] for day in own) for own in days.values())
    length = min(length, scope.days // _LEAST_POINTS)
    points = {id: pooled(own, length) for id, own in days.items()}
    periods = points[shown[0][0]]
    series = [
        _series(
            f"{rubrics[id].name}: {rubrics[id].name_of(name)}",
            [rate(one.counts, f"failed_first:{name}", f"verdict:{name}") for one in points[id]],
            [one.scope for one in points[id]],
        )
        for id, name in shown
    ]
    series = [one for one in series if any(value is not None for value in one["values"])]
    chart = {
        "overTime": True,
        "percent": True,
        "labels": [_days(period.scope) for period in periods],
        "series": series,
        "earlier": 0,
        "marks": _marks(scope, list(rubrics.values()), periods),
    }
    return chart if series else None


def _series(name: str, figures: list[Figure], scopes: list[Scope]) -> dict[str, Any]:
    return {
        "name": name,
        "values": [figure.drawn for figure in figures],
        "texts": [figure.text for figure in figures],
        "links": [[scope.query, figure.measure] for scope, figure in zip(scopes, figures, strict=True)],
        "before": [figure.before and figure.before.drawn for figure in figures],
    }


def _days_for_a_point(runs_by_day: Iterable[int]) -> int:
    busy = [runs for runs in runs_by_day if runs]
    return min(ceil(RUNS_FOR_A_POINT / median(busy)), len(busy)) if busy else 1


def _days(scope: Scope) -> str:
    first, last = (f"{day:%b} {day.day}" for day in (scope.first, scope.last))
    return first if first == last else f"{first} – {last}"


def _alerts(scope: Scope, rubrics: Iterable[Rubric]) -> QuerySet[Alert]:
    within = {"began_at__gte": scope.before.start, "began_at__lt": scope.end}
    return Alert.objects.filter(rubric__in=list(rubrics), **within).order_by("began_at")


def _marks(scope: Scope, rubrics: list[Rubric], periods: list[Period]) -> list[dict[str, Any]]:
    """Where an alert's rise began, a version was published, or a model first appears."""
    if not periods:
        return []
    by_id = {rubric.pk: rubric for rubric in rubrics}
    events: list[tuple[datetime, str, str]] = []  # each with a short label, and one in full
    for alert in _alerts(scope, rubrics):
        rubric = by_id[alert.rubric_id]
        what = rubric.name_of(alert.criterion) if alert.criterion else alert.get_kind_display()
        events.append((alert.began_at, "⚠ Alert", f"Alert: {rubric.name}, {what}"))
    versions = RubricVersion.objects.filter(rubric__in=rubrics, published_at__gte=periods[0].scope.start)
    for id, number, at in versions.order_by("published_at").values_list("rubric", "number", "published_at"):
        events.append((at, f"v{number}", f"Published: {by_id[id].name}, version {number}"))
    known = set[str]()
    for period in periods if scope.rubric else ():
        if known:
            events += [
                (period.scope.start, one, f"New model: {one}") for one in sorted(period.models - known)
            ]
        known |= period.models
    marks = []
    for position, period in enumerate(periods):
        if own := [event for event in events if period.scope.start <= event[0] < period.scope.end]:
            labels = list(dict.fromkeys(label for _, label, _ in own))
            marks.append(
                {
                    "index": position,
                    "label": ", ".join(labels[:2]) + ("…" if labels[2:] else ""),
                    "isAlert": "⚠ Alert" in labels,
                    "texts": [text for *_, text in own],
                }
            )
    return marks
