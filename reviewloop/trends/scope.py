"""Which runs a figure is about, and their counts added up."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import pairwise
from typing import Self, TypeVar
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from django.db.models import Exists, OuterRef, Q, QuerySet

from escalations.models import Escalation
from reviewloop.core.models import User
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Tag
from reviewloop.trends.blocks import DAY, SPANS, Block, blocks_between, quarter
from reviewloop.trends.counting import Counts
from reviewloop.trends.models import Entry, Rollup

MOST_PERIODS = 62
Rows = TypeVar("Rows", Entry, Rollup)


@dataclass(frozen=True)
class Scope:
    """Whole days in a time zone, both ends included."""

    rubric: Rubric | None
    first: date
    last: date
    zone: ZoneInfo
    tag: str = ""
    model: str = ""
    version: int | None = None
    viewer: User | None = None  # whose rubrics count, if none is chosen

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def start(self) -> datetime:
        return datetime.combine(self.first, time(), self.zone)

    @property
    def end(self) -> datetime:
        return datetime.combine(self.last + timedelta(1), time(), self.zone)

    @property
    def before(self) -> Self:
        return replace(self, first=self.first - timedelta(self.days), last=self.first - timedelta(1))

    @cached_property
    def query(self) -> str:
        named: dict[str, object] = {
            "rubric": self.rubric and self.rubric.slug,
            "from": self.first,
            "to": self.last,
            "tz": self.zone.key,
        }
        named |= {"tag": self.tag, "model": self.model, "version": self.version}
        return urlencode({name: value for name, value in named.items() if value})

    def periods(self) -> list[Self]:
        """Its days, or whole weeks if there would be too many."""
        length = 1 if self.days <= MOST_PERIODS else 7 * -(-self.days // (7 * MOST_PERIODS))
        firsts = (self.first + timedelta(offset) for offset in range(0, self.days, length))
        return [
            replace(self, first=first, last=min(first + timedelta(length - 1), self.last)) for first in firsts
        ]

    def narrow(self, rows: QuerySet[Rows]) -> QuerySet[Rows]:
        rows = rows.filter(rubric__in=[self.rubric] if self.rubric else Rubric.visible_to(self.viewer))
        if self.model:
            rows = rows.filter(Q(writer=self.model) | Q(judge=self.model))
        return rows.filter(version=self.version) if self.version else rows

    def entries(self, measure: str) -> QuerySet[Entry]:
        """What a figure was added up from."""
        entries = self.narrow(Entry.objects.filter(at__lt=self.end))
        if self.tag:
            entries = entries.filter(Exists(Tag.objects.filter(run=OuterRef("run"), name=self.tag)))
        if measure == "backlog":
            then_open = Escalation.objects.filter(Q(closed_at=None) | Q(closed_at__gte=self.end))
            return having(entries, "arrived").filter(
                Exists(then_open.filter(run=OuterRef("run"), opened_at=OuterRef("at")))
            )
        return having(entries.filter(at__gte=self.start), *measure.split("|"))


@dataclass
class Period:
    scope: Scope
    counts: Counts = field(default_factory=Counter)
    models: set[str] = field(default_factory=set)


def having(entries: QuerySet[Entry], *measures: str) -> QuerySet[Entry]:
    """Those that count toward any of these measures."""
    names = (json.dumps(measure, ensure_ascii=False) for measure in measures)
    return entries.filter(Q.create([("counts__icontains", f"{name}: ") for name in names], Q.OR))


def add_up(scopes: list[Scope]) -> list[Period]:
    """The counts of consecutive scopes that differ only in their days."""
    periods, owners = [Period(scope) for scope in scopes], dict[Block, Period]()
    starts: dict[int, list[int]] = defaultdict(list)
    for period in periods:
        for span, start in blocks_between(period.scope.start, period.scope.end):
            owners[span, start] = period
            starts[span].append(start)
    rollups = scopes[0].narrow(Rollup.objects.filter(tag=scopes[0].tag))
    for span, wanted in starts.items():
        chosen = Q(start__range=(wanted[0], wanted[-1])) if span == DAY else Q(start__in=wanted)
        for start, writer, judge, counts in rollups.filter(chosen, span=span).values_list(
            "start", "writer", "judge", "counts"
        ):
            if owner := owners.get((span, start)):
                owner.counts.update(counts)
                owner.models.update(filter(None, (writer, judge)))
    return periods


def totals(scope: Scope) -> Counts:
    return add_up([scope])[0].counts


def backlog_before(scope: Scope) -> int:
    rollups, edge = scope.narrow(Rollup.objects.filter(tag=scope.tag)), quarter(scope.start)
    earlier = Q(span=DAY, start__lt=edge // DAY * DAY)
    for larger, span in pairwise(SPANS):
        earlier |= Q(span=span, start__gte=edge // larger * larger, start__lt=edge // span * span)
    rows = rollups.filter(earlier).values_list("counts", flat=True)
    return sum(counts.get("arrived", 0) - counts.get("closed", 0) for counts in rows)
