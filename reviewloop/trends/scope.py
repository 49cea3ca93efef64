"""Which runs a figure is about, and their counts added up."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, Self, TypeVar
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from escalations.models import Escalation
from reviewloop.core.blocks import blocks_between, lookups
from reviewloop.core.models import User
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing import spend
from reviewloop.runs.models import Spend, Tag
from reviewloop.trends.counting import Counts, measures_in
from reviewloop.trends.models import Entry, Rollup

MOST_PERIODS = 62
TRAITS = ("tag", "tool", "model", "version")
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
    team: str = ""
    tool: str = ""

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
        named |= {name: getattr(self, name) for name in ("team", *TRAITS)}
        return urlencode({name: value for name, value in named.items() if value})

    def with_trait(self, trait: str) -> Self:
        """As past.py writes it."""
        kind, _, name = trait.partition(":")
        narrowed: dict[str, Any] = {kind: int(name) if kind == "version" else name} if trait else {}
        return replace(self, **narrowed)

    def periods(self) -> list[Self]:
        """Its days, or whole weeks if there would be too many."""
        length = 1 if self.days <= MOST_PERIODS else 7 * -(-self.days // (7 * MOST_PERIODS))
        firsts = (self.first + timedelta(offset) for offset in range(0, self.days, length))
        return [
            replace(self, first=first, last=min(first + timedelta(length - 1), self.last)) for first in firsts
        ]

    def in_parts(self, most: int) -> list[Self]:
        """Of nearly equal length."""
        return [
            replace(self, first=self.first + timedelta(start), last=self.first + timedelta(end - 1))
            for start, end in _even_parts(self.days, min(most, self.days))
        ]

    @property
    def rubrics(self) -> Iterable[Rubric]:
        if self.rubric:
            return [self.rubric]
        rubrics = Rubric.visible_to(self.viewer).select_related("current")
        return rubrics.filter(team=self.team) if self.team else rubrics

    def narrow(self, rows: QuerySet[Rows]) -> QuerySet[Rows]:
        rows = rows.filter(rubric__in=self.rubrics)
        if self.tool:
            rows = rows.filter(tool=self.tool)
        if self.model:
            rows = rows.filter(Q(writer=self.model) | Q(judge=self.model))
        return rows.filter(version=self.version) if self.version else rows

    @property
    def narrowed(self) -> bool:
        """To some of a rubric's runs."""
        return any(getattr(self, name) for name in TRAITS)

    def entries(self, measure: str) -> QuerySet[Entry]:
        """What a figure was added up from."""
        entries = self.entries_ever.filter(at__lt=self.end)
        if measure in ("backlog", "overdue"):
            items = self._then_open.filter(self._overdue) if measure == "overdue" else self._then_open
            return having(entries, "arrived").filter(
                Exists(items.filter(run=OuterRef("run"), opened_at=OuterRef("at")))
            )
        return having(entries.filter(at__gte=self.start), *measures_in(measure))

    def waiting(self) -> dict[int, Counts]:
        """The backlog at its end, and what of that was overdue, by rubric."""
        items = self._then_open.filter(rubric__in=self.rubrics)
        if self.narrowed:
            items = items.filter(Exists(self.entries_ever.filter(run=OuterRef("run"))))
        counted = items.values_list("rubric").annotate(Count("pk"), late=Count("pk", filter=self._overdue))
        return {id: Counter(backlog=backlog, overdue=overdue) for id, backlog, overdue in counted}

    def spend(self) -> dict[int | None, Counts]:
        """Of every call, by rubric. Many have no run, and so no tag or version to be narrowed by."""
        counts = defaultdict[int | None, Counts](Counter)
        spent = spend.between(self.start, self.end, self.spend_rows)
        for (id, kind), sums in spent.items():
            counts[id].update(sums)
            counts[id].update({f"{name}:{kind}": n for name, n in sums.items()})
        return counts

    @property
    def spend_rows(self) -> QuerySet[Spend]:
        if self.rubric:
            return Spend.objects.filter(rubric=self.rubric)
        rows = Spend.visible_to(self.viewer)
        return rows.filter(Q(rubric__in=self.rubrics) | Q(team=self.team)) if self.team else rows

    @property
    def entries_ever(self) -> QuerySet[Entry]:
        """Whatever their day."""
        entries = self.narrow(Entry.objects.all())
        tagged = Exists(Tag.objects.filter(run=OuterRef("run"), name=self.tag))
        return entries.filter(tagged) if self.tag else entries

    @property
    def _then_open(self) -> QuerySet[Escalation]:
        return Escalation.objects.filter(
            Q(closed_at=None) | Q(closed_at__gte=self.end), opened_at__lt=self.end
        )

    @property
    def _overdue(self) -> Q:
        return Q(due_at__lt=min(self.end, timezone.now()))


@dataclass
class Period:
    scope: Scope
    counts: Counts = field(default_factory=Counter)
    models: set[str] = field(default_factory=set)

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        whole = cls(replace(parts[0].scope, last=parts[-1].scope.last))
        for part in parts:
            whole.counts.update(part.counts)
            whole.models |= part.models
        return whole


def pooled(periods: list[Period], length: int) -> list[Period]:
    """In equal parts of at least that length."""
    parts = max(len(periods) // max(length, 1), 1)
    return [Period.joined(periods[start:end]) for start, end in _even_parts(len(periods), parts)]


def _even_parts(length: int, parts: int) -> Iterator[tuple[int, int]]:
    """Where each begins, and where the next does."""
    return pairwise(length * part // parts for part in range(parts + 1))


def having(entries: QuerySet[Entry], *measures: str) -> QuerySet[Entry]:
    """Those that count toward any of these measures."""
    names = (json.dumps(measure, ensure_ascii=False) for measure in measures)
    return entries.filter(Q.create([("counts__icontains", f"{name}: ") for name in names], Q.OR))


def add_up(scopes: list[Scope]) -> list[Period]:
    """The counts of consecutive scopes that differ only in their days."""
    periods = [Period(scope) for scope in scopes]
    for position, counts, writer, judge in rollups_in(scopes, "writer", "judge"):
        periods[position].counts.update(counts)
        periods[position].models.update(filter(None, (writer, judge)))
    return periods


def rollups_in(scopes: list[Scope], *columns: str) -> Iterator[tuple[Any, ...]]:
    """Each as the position of its scope, its counts and these columns."""
    positions = {block: at for at, one in enumerate(scopes) for block in blocks_between(one.start, one.end)}
    rollups = scopes[0].narrow(Rollup.objects.filter(tag=scopes[0].tag))
    for lookup in lookups(positions):
        for span, start, *own in rollups.filter(lookup).values_list("span", "start", "counts", *columns):
            if (span, start) in positions:
                yield positions[span, start], *own


def spend_of(scopes: list[Scope]) -> list[Counts]:
    """Of consecutive scopes that differ only in their days."""
    blocks = [list(blocks_between(scope.start, scope.end)) for scope in scopes]
    sums = spend.by_block(chain(*blocks), scopes[0].spend_rows)
    return [sum((sums[block] for block in own), Counter()) for own in blocks]


def totals(scope: Scope) -> Counts:
    return add_up([scope])[0].counts


def totals_by_rubric(scope: Scope) -> dict[int | None, Counts]:
    """With the spend and the backlog."""
    sums = scope.spend()
    for id, counts in scope.waiting().items():
        sums[id].update(counts)
    for _, counts, id in rollups_in([scope], "rubric"):
        sums[id].update(counts)
    return sums
