"""The queue's list, in which a flood of items with one cause takes one row."""

from dataclasses import dataclass
from typing import Any

from django.db.models import F, IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import Left

from escalations.models import QUEUE_ORDER, Cause, Escalation, Rank
from reviewloop.core.models import User
from reviewloop.runs.models import Round

FLOOD = 10  # items with one cause, from which they are a group
MOST_COUNTED = 9_999  # of one cause, or the list would be as slow as a flood is large
_EXAMPLES = 3
_OPENING = 160  # characters of an example's draft


@dataclass(frozen=True)
class Group:
    cause: Cause
    count: int
    examples: list[tuple[Escalation, str]]  # its first items, each with how its draft begins

    @property
    def size(self) -> str:
        return _capped(self.count, self.count)


@dataclass(frozen=True)
class Grouped:
    groups: list[Group]
    singles: QuerySet[Escalation]  # an item whose caller waits is always among them
    count: str


class _Count(Subquery):
    template = "(SELECT COUNT(*) FROM (%(subquery)s) counted)"
    output_field = IntegerField()
    empty_result_set_value = 0


def grouped(items: QuerySet[Escalation], user: User) -> Grouped:
    """Each query follows the index by cause, so that none has to walk past a flood."""
    unawaited = items.filter(rank__lt=Rank.AWAITED).order_by(*QUEUE_ORDER)
    of_a_cause = unawaited.filter(cause=OuterRef("pk")).values("pk")[: MOST_COUNTED + 1]
    counts = dict(Cause.visible_to(user).annotate(count=_Count(of_a_cause)).values_list("pk", "count"))
    awaited = list(items.filter(rank=Rank.AWAITED).values_list("pk", flat=True))
    count = _capped(len(awaited) + sum(counts.values()), max(counts.values(), default=0))
    floods = [id for id, size in counts.items() if size >= FLOOD]
    if not floods:
        return Grouped([], items, count)
    causes = Cause.objects.filter(pk__in=floods).select_related("rubric__current")
    examples = {id: examples_of(unawaited.filter(cause=id)) for id in floods}
    groups = [Group(cause, counts[cause.pk], examples[cause.pk]) for cause in causes if examples[cause.pk]]
    few = [id for id, size in counts.items() if 0 < size < FLOOD]
    singles = [*awaited, *unawaited.filter(cause__in=few).order_by("cause").values_list("pk", flat=True)]
    return Grouped(groups, Escalation.objects.filter(pk__in=singles), count)


def examples_of(items: QuerySet[Escalation]) -> list[tuple[Escalation, str]]:
    first = list(items.order_by(*QUEUE_ORDER).prefetch_related("run")[:_EXAMPLES])
    openings = openings_of([item.run_id for item in first])
    return [(item, openings.get(item.run_id, "")) for item in first]


def openings_of(run_ids: list[int]) -> dict[int, str]:
    """How each one's best draft begins."""
    best = Round.objects.filter(run__in=run_ids, number=F("run__best_round"))
    return dict(best.values_list("run", Left("draft", _OPENING)))


def in_order(singles: list[Escalation], groups: list[Group]) -> list[Escalation | Group]:
    """A group stands where its first item would."""

    def place(row: Escalation | Group) -> tuple[Any, ...]:
        item = row.examples[0][0] if isinstance(row, Group) else row
        return -item.rank, -item.priority, item.due_at, item.pk

    return sorted([*singles, *groups], key=place)


def _capped(count: int, largest: int) -> str:
    return f"{count - 1:,}+" if largest > MOST_COUNTED else f"{count:,}"
