"""Tables as data for static/charts.js."""

from itertools import pairwise
from math import ceil
from typing import Any

from reviewloop.trends.figures import TOO_FEW, Figure, Table
from reviewloop.trends.scope import Period, Scope
from reviewloop.trends.tables import Report

RUNS_FOR_A_POINT = 50  # with fewer, a rate's line is mostly chance


def chart_data(report: Report, table: Table) -> dict[str, Any] | None:
    """None if there is too little to draw."""
    if not (table.charted and table.rows):
        return None
    earlier, periods = report.periods if table.earlier else ([], [])
    if table.key == "failure_rates":
        busy = sum(bool(period.counts["finished"]) for period in periods)
        length = ceil(RUNS_FOR_A_POINT * busy / max(report.now["finished"], 1))
        earlier = _pooled(earlier, length)
        periods = _pooled(periods, length)
        table = report.failure_rates(earlier, periods)
    # Days before much happened would only squeeze the rest.
    enough = RUNS_FOR_A_POINT // 2 if table.key == "failure_rates" else 1
    skipped = next((n for n, one in enumerate(earlier) if one.counts["runs"] >= enough), len(earlier))
    rows = table.earlier[skipped:] + table.rows
    if sum(any(_drawn(row.figures[index]) is not None for index in table.charted) for row in rows) < 2:
        return None

    def series(index: int) -> dict[str, Any]:
        figures = [row.figures[index] for row in rows]
        return {
            "name": table.headings[index + 1],
            "values": [_drawn(figure) for figure in figures],
            "texts": [figure.text for figure in figures],
            "links": [[(row.scope or report.scope).query, row.figures[index].measure] for row in rows],
            "before": [figure.before and _drawn(figure.before) for figure in figures],
        }

    return {
        "overTime": bool(periods),
        "percent": rows[0].figures[table.charted[0]].unit == "rate",
        "labels": [_days(row.scope) if row.scope else row.label for row in rows],
        "series": [series(index) for index in table.charted],
        "earlier": len(earlier) - skipped,
        "marks": _marks(report.scope, earlier[skipped:] + periods),
    }


def _pooled(periods: list[Period], length: int) -> list[Period]:
    """In equal parts of at least that length."""
    parts = max(len(periods) // max(length, 1), 1)
    edges = [len(periods) * part // parts for part in range(parts + 1)]
    return [Period.joined(periods[start:end]) for start, end in pairwise(edges)]


def _drawn(figure: Figure) -> float | None:
    return None if figure.unit == "rate" and (figure.of or 0) < TOO_FEW else figure.value


def _days(scope: Scope) -> str:
    first, last = (f"{day:%b} {day.day}" for day in (scope.first, scope.last))
    return first if first == last else f"{first} – {last}"


def _marks(scope: Scope, periods: list[Period]) -> list[tuple[int, str]]:
    """Where a version was published, or a model first appears."""
    published = list(scope.rubric.versions.values_list("number", "published_at")) if scope.rubric else []
    marks = []
    known = set[str]()
    for position, period in enumerate(periods):
        news = [
            f"v{number}" for number, at in reversed(published) if period.scope.start <= at < period.scope.end
        ]
        news += sorted(period.models - known) if known else []
        known |= period.models
        if news:
            marks.append((position, ", ".join(news)))
    return marks
