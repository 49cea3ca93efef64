"""Who is working on which item. A person claims one at a time, and a claim lapses unless it is renewed."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from escalations import queries
from escalations.models import QUEUE_ORDER, Escalation, Rank, Skip, State
from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import Conflict, Forbidden, OutOfDate
from reviewloop.core.models import User
from reviewloop.core.paging import beyond
from reviewloop.engine.errors import BadInput

DESK_CLAIM = timedelta(minutes=2)  # the page renews it while the person is there
API_CLAIM = timedelta(minutes=10)
DECIDED = "This item has already been decided."
IN_BULK = "Someone is dealing with this item in bulk, together with others like it."


def claim_next(
    filters: queries.Filters, lasting: timedelta, cursor: str | None = None, *, renews: bool, actor: User
) -> Escalation | None:
    """With a cursor, it goes on from that place in the queue for as long as anything is free there.

    Whoever `renews` gets the item that they hold, even if a caller has begun to wait for another.
    """
    with writing():
        User.lock(actor.pk)
        mine = queries.claimed_now().filter(claimant=actor).values_list("pk", flat=True).first()
        here = beyond(queries.queue_for(actor, filters), QUEUE_ORDER, cursor)
        held = here.filter(pk=mine).first() if mine else None
        free = queries.free_for(actor, filters).select_for_update(skip_locked=True, of=["self"], no_key=True)
        stays = held and (renews or held.rank == Rank.AWAITED)
        item = (
            (None if stays else free.filter(rank=Rank.AWAITED).order_by(*QUEUE_ORDER).first())
            or held
            or free.filter(pk__in=queries.came_back_to(actor)).first()
            or (beyond(free, QUEUE_ORDER, cursor).first() if cursor else None)
            or free.order_by(*QUEUE_ORDER).first()
        )
        if item:
            claim(item, lasting, actor=actor)
        return item


def claim(item: Escalation, lasting: timedelta, *, actor: User) -> None:
    """Takes the item, or renews the claim on it."""
    with writing():
        User.lock(actor.pk)
        current = require_workable(locked(item), actor)
        item.claimed_at = current.claimed_at
        if current.claimed_by != actor:
            item.claimed_at = timezone.now()
            Escalation.objects.filter(claimant=actor).update(claimant=None, claimed_until=None)
            audit.record("item.held", actor=actor, run_id=item.run_id)
        item.claimant, item.claimed_until = actor, timezone.now() + lasting
        item.save(update_fields=["claimant", "claimed_at", "claimed_until"])


def put_back(item: Escalation, *, actor: User) -> None:
    """Gives up one's own claim. An admin may end anyone's."""
    with writing():
        whose = Q(claimant__isnull=False) if actor.is_admin else Q(claimant=actor)
        if Escalation.objects.filter(whose, pk=item.pk).update(claimant=None, claimed_until=None):
            audit.record("item.released", actor=actor, run_id=item.run_id)


def skip(item: Escalation, *, actor: User) -> None:
    with writing():
        Escalation.objects.filter(pk=item.pk, claimant=actor).update(claimant=None, claimed_until=None)
        Skip.objects.create(escalation=item, user=actor)
        audit.record("item.skipped", actor=actor, run_id=item.run_id)


def forget_skips(*, actor: User) -> None:
    with writing():
        Skip.objects.filter(user=actor).delete()


def assign(item: Escalation, assignee: User | None, *, actor: User) -> None:
    if assignee and (
        not queries.may_review(assignee, item.rubric_id) or queries.why_excluded(assignee, item)
    ):
        raise BadInput(f"{assignee} may not review this item.")
    with writing():
        if not Escalation.objects.filter(pk=item.pk, state=State.OPEN).update(
            assignee=assignee, came_back_at=None
        ):
            raise OutOfDate(DECIDED)
        if assignee and assignee != actor:
            Escalation.objects.filter(pk=item.pk, claimant=actor).update(claimant=None, claimed_until=None)
        audit.record("item.assigned", actor=actor, run_id=item.run_id, subject=str(assignee or "nobody"))


def locked(item: Escalation) -> Escalation:
    return Escalation.objects.select_for_update(no_key=True).get(pk=item.pk)


def require_workable(current: Escalation, actor: User, version: int | None = None) -> Escalation:
    """Returns the item, if this person may work on it. `version` is the one that they saw."""
    if current.state != State.OPEN:
        raise OutOfDate(IN_BULK if current.state == State.IN_BULK else DECIDED)
    if why := queries.why_excluded(actor, current):
        raise Forbidden(why)
    if current.claimed_by not in (None, actor):
        raise Conflict(f"{current.claimed_by} is working on this item.")
    if version not in (None, current.version):
        raise OutOfDate("This item has changed since you opened it. Look at it again.")
    return current
