"""The queue, as each person may see it."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from escalations.models import Action, Decision, Escalation, Skip, State
from reviewloop.core.errors import Forbidden, NotFound
from reviewloop.core.models import User
from reviewloop.engine.results import Outcome
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Result, Run, Tag

SKIP_LASTS = timedelta(hours=1)


@dataclass(frozen=True)
class Filters:
    rubric: str = ""
    criterion: str = ""
    stop_reason: str = ""
    tag: str = ""
    assignee: str = ""  # a user's name, or "-" for nobody
    reference: str = ""
    kind: str = ""


def queue_for(user: User, filters: Filters = Filters()) -> QuerySet[Escalation]:
    items = Escalation.objects.filter(state=State.OPEN).exclude(rubric__in=_closed_to(user))
    items = items.exclude(Exists(_edits_by(user).filter(run=OuterRef("run"))))
    if filters.rubric:
        items = items.filter(rubric__slug=filters.rubric)
    if filters.criterion:
        failed = Result.objects.filter(
            run=OuterRef("run"), round=OuterRef("run__best_round"), outcome=Outcome.FAILED
        )
        items = items.filter(Exists(failed.filter(criterion=filters.criterion)))
    if filters.stop_reason:
        items = items.filter(run__stop_reason=filters.stop_reason)
    if filters.tag:
        items = items.filter(Exists(Tag.objects.filter(run=OuterRef("run"), name=filters.tag)))
    if filters.assignee:
        items = items.filter(assignee__username=None if filters.assignee == "-" else filters.assignee)
    if filters.reference:
        items = items.filter(run__reference__icontains=filters.reference.strip())
    if filters.kind:
        items = items.filter(kind=filters.kind)
    return items


def with_names(items: QuerySet[Escalation]) -> QuerySet[Escalation]:
    # Fetched apart rather than joined, so that the database walks the queue's index and stops early.
    return items.prefetch_related("run", "rubric", "holder", "assignee")


def free_for(user: User, filters: Filters) -> QuerySet[Escalation]:
    """What "next" may hand to this person."""
    items = queue_for(user, filters).filter(Q(held_until=None) | Q(held_until__lte=timezone.now()))
    items = items.filter(Q(assignee=None) | Q(assignee=user))
    return items.exclude(Exists(recent_skips(user).filter(escalation=OuterRef("pk"))))


def held_now() -> QuerySet[Escalation]:
    # Closing an item clears its holder, so that this reads a handful of rows by the holder's index.
    return Escalation.objects.filter(holder__in=User.objects.all(), held_until__gt=timezone.now())


def recent_skips(user: User) -> QuerySet[Skip]:
    return Skip.objects.filter(user=user, at__gt=timezone.now() - SKIP_LASTS)


def escalation_for(user: User, id: int | str) -> Escalation:
    items = Escalation.objects.select_related(
        "run__texts", "run__version", "rubric", "holder", "assignee", "edit"
    )
    item = items.filter(pk=int(id)).first() if str(id).isdecimal() and len(str(id)) < 18 else None
    if item is None:
        raise NotFound("There is no such item in the queue.")
    if not may_review(user, item.rubric_id):
        raise Forbidden("Only this rubric's named reviewers may open its items.")
    return item


def may_review(user: User, rubric_id: int) -> bool:
    return user.decides and rubric_id not in _closed_to(user)


def edited_by(user: User, item: Escalation) -> bool:
    return _edits_by(user).filter(run=item.run_id).exists()


def open_criteria(items: list[Escalation]) -> dict[int, list[str]]:
    """For each run, the criteria that its best draft fails."""
    failed = Result.objects.filter(run__in=[item.run_id for item in items], outcome=Outcome.FAILED)
    criteria: dict[int, list[str]] = {item.run_id: [] for item in items}
    for run_id, criterion in failed.filter(round=F("run__best_round")).values_list("run", "criterion"):
        criteria[run_id].append(criterion)
    return criteria


def decisions_on(run: Run) -> QuerySet[Decision]:
    return Decision.objects.filter(run=run, commit_at=None).select_related("by", "escalation").order_by("id")


def rounds_sent_back(run: Run) -> list[int | None]:
    sent = decisions_on(run).filter(action=Action.SEND_BACK).values_list("round", flat=True)
    return list(sent) if run.attempt > 1 else []


def _edits_by(user: User) -> QuerySet[Decision]:
    return Decision.objects.filter(by=user, four_eyes=True)


def _closed_to(user: User) -> list[int]:
    if user.is_admin:
        return []
    restricted = Rubric.objects.filter(reviewers__isnull=False).exclude(reviewers=user)
    return list(restricted.order_by().values_list("pk", flat=True).distinct())
