"""One action on all the items that match a filter. There is no bulk approve, since a release needs reading.

The items leave the queue at once. A worker then takes them one by one, so that others can go on deciding.
"""

import logging
import time
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import assert_never

from django.conf import settings
from django.db import OperationalError
from django.db.models import Count, F, Max, Q, QuerySet
from django.utils import timezone

from escalations import queries
from escalations.actions.claiming import assign
from escalations.actions.deciding import MAX_REASON_CHARACTERS, Choice, decide
from escalations.actions.opening import just, move
from escalations.models import Action, Bulk, Escalation, Kind, Rank, State
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict, Forbidden
from reviewloop.core.models import User
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import require_text
from reviewloop.lifecycle.actions import run_again
from reviewloop.runs.actions import locked

FEW = 50  # a program that asks gets these done before its answer
_TURN_S = 1  # for each action, so that a large one does not hold up another's
_PAUSE_S = 0.002  # in which others get their turn to write

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Order:
    """What is to be done to each item."""

    action: Bulk.Verb
    reason: str = ""
    assignee: User | None = None

    def __post_init__(self) -> None:
        require_text("reason", self.reason, MAX_REASON_CHARACTERS)
        if self.action == Bulk.Verb.REJECT and not self.reason.strip():
            raise BadInput("Give a reason.")

    def carry_out(self, item: Escalation, version: int, at: datetime, *, undoable: bool, actor: User) -> None:
        match self.action:
            case Bulk.Verb.ASSIGN:
                assign(item, self.assignee, actor=actor)
            case Bulk.Verb.REJECT:
                if item.kind == Kind.AUDIT:
                    raise BadInput("This is an audit of a released text, so it has to be read.")
                choice = Choice(Action.REJECT, version, reason=self.reason, together_at=at)
                decide(item, choice, undoable=undoable, actor=actor)
            case Bulk.Verb.RUN_AGAIN:
                run_again(item.run, actor=actor)
            case _:
                assert_never(self.action)


def _left_out() -> dict[str, Q]:
    """Each item is in one of these at most."""
    audit = Q(kind=Kind.AUDIT)
    waits = Q(rank=Rank.AWAITED)
    return {
        "audits": audit,
        "caller_waits": waits,
        "held": Q(claimed_until__gt=timezone.now()) & ~audit & ~waits,
    }


def _taken() -> Q:
    return ~Q(*_left_out().values(), _connector=Q.OR)


def survey(items: QuerySet[Escalation]) -> dict[str, int]:
    """How many of them an action would take, and how many it would leave out for each reason."""
    counts = {name: Count("pk", filter=condition) for name, condition in _left_out().items()}
    return items.aggregate(
        count=Count("pk", filter=_taken()),
        assigned=Count("pk", filter=_taken() & Q(assignee__isnull=False)),
        newest=Max("pk", default=0),
        **counts,
    )


def start(order: Order, items: QuerySet[Escalation], *, undoable: bool, actor: User) -> Bulk:
    """`items` are from this person's queue."""
    rubric_ids = items.filter(_taken()).order_by().values_list("rubric", flat=True).distinct()
    if order.assignee and not all(queries.may_review(order.assignee, id) for id in rubric_ids):
        raise BadInput(f"{order.assignee} may not review all of these items.")
    wait = timedelta(seconds=settings.UNDO_BULK_SECONDS if undoable else 0)
    with writing():
        bulk = Bulk.objects.create(**vars(order), by=actor, starts_at=timezone.now() + wait)
        # One that is locked is in someone's hands this very moment.
        free = items.filter(_taken()).select_for_update(skip_locked=True, of=["self"], no_key=True)
        bulk.size = move(Escalation.objects.filter(pk__in=free.values("pk")), State.IN_BULK, bulk=bulk)
        bulk.save(update_fields=["size"])
        if not bulk.size:
            _end(bulk)
        _record("bulk.started", bulk)
    return bulk


def undo(bulk: Bulk) -> None:
    """Puts back the items that it has not reached."""
    with writing():
        if not move(bulk.items.all(), State.OPEN):
            raise Conflict("It is too late to undo that.")
        _end(bulk, undone=True)
        _record("bulk.undone", bulk)


def carry_out_bulks() -> None:
    """The sweeper's."""
    due = Bulk.objects.filter(ended_at=None).select_related("by", "assignee")
    while bulks := [bulk for bulk in due.all() if bulk.starts_at <= timezone.now()]:
        for bulk in bulks:
            carry_out(bulk, _TURN_S)


def carry_out(bulk: Bulk, seconds: float) -> None:
    ends = time.monotonic() + seconds
    order = Order(Bulk.Verb(bulk.action), bulk.reason, bulk.assignee)
    items = bulk.items.select_related("run__texts", "run__version").order_by("pk")
    while item := items.first():
        _carry_out_on(item, order, bulk)
        if time.monotonic() > ends:
            return
        time.sleep(_PAUSE_S)
    with writing():
        _end(bulk)


def _carry_out_on(item: Escalation, order: Order, bulk: Bulk) -> None:
    """If it cannot be done, the item is back in the queue."""
    try:
        with writing():
            if item.run.pipeline_run:
                item.run.pipeline_run.locked()
            locked(item.run_id)
            if not move(just(item.pk).filter(bulk=bulk), State.OPEN):
                return  # it was undone, or another worker was first
            if not (bulk.by.is_active and queries.may_review(bulk.by, item.rubric_id)):
                raise Forbidden(f"{bulk.by} may no longer review it.")
            order.carry_out(item, item.version + 1, timezone.now(), undoable=False, actor=bulk.by)
            Bulk.objects.filter(pk=bulk.pk).update(done=F("done") + 1)
    except OperationalError:
        raise
    except Exception as error:  # one item must not keep the others out of the queue for good
        if not isinstance(error, BadInput):
            log.exception("a bulk action failed on an item", extra={"run": item.run.uid})
        with writing():
            move(just(item.pk).filter(bulk=bulk), State.OPEN)
            why = str(error) if isinstance(error, BadInput) else "The server failed."
            Bulk.objects.filter(pk=bulk.pk).update(refusal=why)


def _end(bulk: Bulk, **changes: bool) -> None:
    Bulk.objects.filter(pk=bulk.pk, ended_at=None).update(ended_at=timezone.now(), reason="", **changes)


def _record(action: str, bulk: Bulk) -> None:
    audit.record(action, actor=bulk.by, team=bulk.by.sole_team, subject=f"{bulk.action}: {bulk.size}")
