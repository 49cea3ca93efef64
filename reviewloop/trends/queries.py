from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import Count, Q, QuerySet

from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.models import Rubric
from reviewloop.trends.models import MEASURES, CriterionOutcome


@dataclass(frozen=True)
class Scope:
    """Whole days in a time zone, both ends included."""

    rubric: Rubric | None
    first: date
    last: date
    zone: ZoneInfo

    @classmethod
    def of(cls, rubric: Rubric | None, first: date | None, last: date | None, tz: str | None) -> Self:
        try:
            zone = ZoneInfo(tz or settings.TIME_ZONE)
        except (KeyError, ValueError, OSError):
            raise BadInput(f'tz: "{tz}" is not a time zone, such as Europe/Berlin') from None
        if any(day and not 2000 <= day.year <= 2200 for day in (first, last)):
            raise BadInput("from and to must lie between the years 2000 and 2200")
        last = last or datetime.now(zone).date()
        first = first or last - timedelta(29)
        if first > last:
            raise BadInput("from is later than to")
        return cls(rubric, first, last, zone)

    def outcomes(self) -> QuerySet[CriterionOutcome]:
        start, end = (
            datetime.combine(day, time(), self.zone) for day in (self.first, self.last + timedelta(1))
        )
        rows = CriterionOutcome.objects.filter(at__gte=start, at__lt=end)
        return rows.filter(rubric=self.rubric) if self.rubric else rows


def by_criterion(scope: Scope) -> list[dict[str, Any]]:
    counts = [Count("id", filter=Q(**{measure: True})) for measure in MEASURES]
    rows = (
        scope.outcomes()
        .values("criterion")
        .annotate(**{f"n{i}": c for i, c in enumerate([Count("id"), *counts])})
    )
    named = [dict(zip(("criterion", "runs", *MEASURES), row.values(), strict=True)) for row in rows]
    return sorted(named, key=lambda row: (-row["failed_first"], row["criterion"]))
