"""The account of every model call. A call only adds a row, so that no two workers wait for one."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from typing import Any

from django.db.models import Q, QuerySet, Sum
from django.utils import timezone

from reviewloop.core import sql
from reviewloop.core.blocks import Block, blocks_around, blocks_between, lookups, quarter
from reviewloop.core.db import writing
from reviewloop.core.models import Mark
from reviewloop.runs.models import Spend

NANO = 10**9
SUMS = ("calls", "unpriced_calls", "nano_usd")
_AT_ONCE = 900


def record(kind: Spend.Kind, rubric_id: int | None, team: str | None, usd: Decimal | None) -> None:
    """Within a transaction."""
    place = {
        "rubric_id": rubric_id,
        "team_id": team,
        "kind": kind.value,
        "span": 0,
        "start": quarter(timezone.now()),
    }
    sql.insert(
        Spend,
        [place | {"calls": 1, "unpriced_calls": int(usd is None), "nano_usd": round((usd or 0) * NANO)}],
    )


def between(
    start: datetime, end: datetime, rows: QuerySet[Spend]
) -> dict[tuple[int | None, str], Counter[str]]:
    """By rubric and kind. One statement, so that the sweeper cannot move a call out of its sight."""
    unfolded = Q(span=0, start__gte=quarter(start), start__lt=quarter(end))
    within = rows.filter(Q.create([unfolded, *lookups(blocks_between(start, end))], Q.OR))
    sums = within.values_list("rubric", "kind").annotate(*map(Sum, SUMS))
    return {(id, kind): Counter(dict(zip(SUMS, map(int, own), strict=True))) for id, kind, *own in sums}


def by_block(blocks: Iterable[Block], rows: QuerySet[Spend]) -> dict[Block, Counter[str]]:
    """The sums of each of these blocks."""
    sums: dict[Block, Counter[str]] = {block: Counter() for block in sorted(blocks)}
    within = rows.filter(Q.create([Q(span=0), *lookups(sums)], Q.OR))
    for span, start, *own in within.values_list("span", "start").annotate(*map(Sum, SUMS)):
        for block in [(span, start)] if span else blocks_around(start):
            if block in sums:
                sums[block].update(dict(zip(SUMS, map(int, own), strict=True)))
    return sums


def fold_spend() -> None:
    """Moves the single calls into their blocks."""
    while Spend.objects.filter(span=0).exists() and _fold_some():
        pass


def _fold_some() -> bool:
    with writing(durable=False):
        Mark.locked("spend")
        replaced = list(Spend.objects.filter(span=0).order_by("start")[:_AT_ONCE])
        more, sums = len(replaced) == _AT_ONCE, defaultdict[tuple[Any, ...], Counter[str]](Counter)
        for call in replaced:
            for block in blocks_around(call.start):
                sums[call.rubric_id, call.team_id, call.kind, *block].update(_sums_of(call))
        for lookup in lookups(sorted({key[-2:] for key in sums})):
            for row in Spend.objects.filter(lookup):
                if (key := (row.rubric_id, row.team_id, row.kind, row.span, row.start)) in sums:
                    sums[key].update(_sums_of(row))
                    replaced.append(row)
        Spend.objects.filter(pk__in=[row.pk for row in replaced]).delete()
        Spend.objects.bulk_create(
            Spend(rubric_id=id, team_id=team, kind=kind, span=span, start=start, **own)
            for (id, team, kind, span, start), own in sums.items()
        )
    return more


def _sums_of(row: Spend) -> dict[str, int]:
    return {name: getattr(row, name) for name in SUMS}
