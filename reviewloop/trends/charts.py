"""Tables as data for static/charts.js."""

from typing import Any

from reviewloop.trends.figures import Row, Table
from reviewloop.trends.tables import Report


def chart_data(report: Report, table: Table) -> dict[str, Any]:
    over_time = bool(table.earlier)
    # Days before anything happened would only squeeze the rest.
    skipped = next((n for n, period in enumerate(report.earlier) if period.counts), len(report.earlier))
    rows = table.earlier[skipped:] + table.rows
    if table.key == "criteria":
        rows = [row for row in rows if any(row.figures[index].value for index in table.charted)]

    def series(index: int) -> dict[str, Any]:
        figures = [row.figures[index] for row in rows]
        return {
            "name": table.columns[index + 1],
            "values": [figure.value for figure in figures],
            "texts": [figure.text for figure in figures],
            "links": [[(row.scope or report.scope).query, row.figures[index].measure] for row in rows],
            "before": [figure.before.value if figure.before else None for figure in figures],
        }

    return {
        "overTime": over_time,
        "percent": any(row.figures[table.charted[0]].unit == "rate" for row in rows),
        "labels": [f"{row.scope.first:%b} {row.scope.first.day}" if row.scope else row.label for row in rows],
        "series": [series(index) for index in table.charted],
        "earlier": len(table.earlier[skipped:]),
        "marks": _marks(report, rows) if over_time else [],
    }


def _marks(report: Report, rows: list[Row]) -> list[tuple[int, str]]:
    """Where a version was published, or a model first appears."""
    position = {row.scope.first: index for index, row in enumerate(rows) if row.scope}
    published = (
        list(report.scope.rubric.versions.values_list("number", "published_at"))
        if report.scope.rubric
        else []
    )
    marks, known = [], set[str]()
    for period in report.earlier + report.periods:
        news = [
            f"v{number}" for number, at in reversed(published) if period.scope.start <= at < period.scope.end
        ]
        news += sorted(period.models - known) if known else []
        known |= period.models
        if news and period.scope.first in position:
            marks.append((position[period.scope.first], ", ".join(news)))
    return marks
