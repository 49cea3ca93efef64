"""The queue, as each person may see it."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from escalations.candidate import findings_on
from escalations.models import QUEUE_ORDER, Action, Decision, Escalation, Exclusion, Kind, Rank, Skip, State
from reviewloop.core.errors import Forbidden, NotFound
from reviewloop.core.models import DECIDERS, Role, User
from reviewloop.engine.reviews.results import Outcome
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Result, Run, Status, Tag
from reviewloop.runs.search.index import search

SKIP_LASTS = timedelta(hours=1)
KEPT_AFTER_COMING_BACK = timedelta(minutes=30)  # then that person has probably gone
_MOST_AUDITS_LOOKED_AT = 50  # for stranded ones. Thousands may wait for a slower colleague


@dataclass(frozen=True)
class Filters:
    rubric: str = ""
    criterion: str = ""
    stop_reason: str = ""
    tag: str = ""
    assignee: str = ""  # a user's name, or "-" for nobody
    reference: str = ""
    kind: str = ""
    q: str = ""
    cause: int | None = None


def queue_for(user: User, filters: Filters = Filters()) -> QuerySet[Escalation]:
    items = Escalation.visible_to(user).filter(_open_with(filters.q))
    items = items.exclude(Exists(Exclusion.objects.filter(user=user, run=OuterRef("run"))))
    if filters.rubric:
        items = items.filter(rubric__slug=filters.rubric)
    if filters.criterion:
        failed = Result.objects.filter(
            run=OuterRef("run"), round=OuterRef("run__best_round"), outcome=Outcome.FAILED
        )
        quoted = json.dumps(filters.criterion, ensure_ascii=False)
        waived = Q(edit__overridden__contains=quoted) | Q(edit__overruled__contains=quoted)
        items = items.filter(Q(Exists(failed.filter(criterion=filters.criterion)), edit=None) | waived)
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
    if filters.cause:
        items = items.filter(cause=filters.cause)
    return items


def _open_with(words: str) -> Q:
    if not words.strip():
        return Q(state=State.OPEN)
    matches = search(words)
    if matches.are_everywhere:
        return Q(state=State.OPEN) & matches.at("run")
    # Said in this way, or SQLite would walk the whole queue by its index to find those few.
    return ~Q(state__in=[state for state in State if state != State.OPEN]) & matches.at("run")


def with_names(items: QuerySet[Escalation]) -> QuerySet[Escalation]:
    # Fetched apart rather than joined, so that the database walks the queue's index and stops early.
    return items.prefetch_related("run", "rubric", "claimant", "assignee")


def free_for(user: User, filters: Filters) -> QuerySet[Escalation]:
    """What "next" may hand to this person."""
    items = queue_for(user, filters).filter(Q(claimed_until=None) | Q(claimed_until__lte=timezone.now()))
    left_lying = Q(came_back_at__lt=timezone.now() - KEPT_AFTER_COMING_BACK)
    items = items.filter(Q(assignee=None) | Q(assignee=user) | left_lying)
    return items.exclude(Exists(recent_skips(user).filter(escalation=OuterRef("pk"))))


def waiting_for_anyone(user: User) -> QuerySet[Escalation]:
    """The items whose callers wait, and that this person could take."""
    return free_for(user, Filters()).filter(rank=Rank.AWAITED).order_by(*QUEUE_ORDER)


def claimed_now() -> QuerySet[Escalation]:
    # Closing an item clears its claimant, so that this reads a handful of rows by the claimant's index.
    return Escalation.of_all_teams().filter(claimant__isnull=False, claimed_until__gt=timezone.now())


def came_back_to(user: User) -> list[int]:
    returned = Escalation.objects.filter(came_back_at__isnull=False, assignee=user)
    return list(returned.values_list("pk", flat=True))


def recent_skips(user: User) -> QuerySet[Skip]:
    return Skip.objects.filter(user=user, at__gt=timezone.now() - SKIP_LASTS)


def escalation_for(user: User, id: int | str) -> Escalation:
    """An item that is kept for other reviewers is no secret, since its run can be seen."""
    if str(id).isdecimal() and len(str(id)) < 18:
        related = ("run__texts", "run__version", "rubric", "claimant", "assignee", "edit")
        with suppress(NotFound):
            return Escalation.find(user, *related, pk=int(id))
        if Run.visible_to(user).filter(escalations=int(id)).exists():
            raise Forbidden("Only this rubric's named reviewers may open its items.")
    raise NotFound("There is no such item in the queue.")


def may_review(user: User, rubric_id: int) -> bool:
    return Rubric.reviewed_by(user).filter(pk=rubric_id).exists()


def why_excluded(user: User, item: Escalation) -> str:
    """Why the item is for other people, if it is."""
    exclusion = Exclusion.objects.filter(user=user, run=item.run_id).first()
    return exclusion.get_why_display() if exclusion else ""


def reviewers_of(rubric: Rubric) -> list[User]:
    """Those who are expected to work its queue. An admin may, but is expected to only if nobody else is."""
    deciders = User.active_in(DECIDERS, rubric.team_id)
    return list(deciders.filter(reviews=rubric) or deciders.filter(role=Role.OPERATOR) or deciders)


def stranded(user: User | None) -> list[Escalation]:
    """Items that are kept from every one of their reviewers, since each has had their say."""
    # Asked apart and in this direction, or the database would walk the whole queue to find them.
    waiting = Exists(Run.objects.filter(pk=OuterRef("run"), status=Status.ESCALATED))
    excluded = Exclusion.of_all_teams().values_list("run", flat=True)
    audited = excluded.filter(why=Exclusion.Why.AUDITED).order_by("pk")[:_MOST_AUDITS_LOOKED_AT]
    if not (runs := {*excluded.filter(waiting), *audited}):
        return []
    ids = list(Escalation.of_all_teams().filter(run__in=runs).values_list("pk", flat=True))
    items = Escalation.visible_to(user).filter(pk__in=ids, state=State.OPEN).select_related("run", "rubric")
    reviewers = cache(reviewers_of)
    return [
        item
        for item in items.prefetch_related("run__exclusions").order_by("pk")
        if {one.pk for one in reviewers(item.rubric)} <= {one.user_id for one in item.run.exclusions.all()}
    ]


def in_whose_hands(items: Iterable[Escalation], user: User) -> list[str]:
    """A sentence for each item that someone else is busy with, for a question that this user is asked."""
    said = []
    for item in items:
        if item.state == State.DECIDING and item.decision.by != user:
            said.append(f"{item.decision.by} has just decided {item.run.title}, and that would be dropped.")
        elif item.claimed_by not in (None, user):
            said.append(f"{item.claimed_by} is working on {item.run.title} right now.")
        elif item.assignee not in (None, user):
            said.append(f"{item.run.title} is assigned to {item.assignee}.")
        else:
            edits = item.saved_edits.exclude(text=None).exclude(user=user).select_related("user")
            said += [f"{edit.user} has begun to edit {item.run.title}." for edit in edits]
    return said


def unclosed(runs: Iterable[Run]) -> QuerySet[Escalation]:
    return Escalation.objects.filter(run__in=runs).exclude(state=State.CLOSED)


def open_criteria(items: list[Escalation]) -> dict[int, list[str]]:
    """For each run, the criteria that its item's text fails: the edit at a second look, or the best draft."""
    unaudited = [item.run_id for item in items if item.kind != Kind.AUDIT]  # an auditor is not told
    failed = Result.objects.filter(run__in=unaudited, outcome=Outcome.FAILED)
    criteria: dict[int, list[str]] = {item.run_id: [] for item in items}
    for run_id, criterion in failed.filter(round=F("run__best_round")).values_list("run", "criterion"):
        criteria[run_id].append(criterion)
    for item in items:
        if item.edit:
            criteria[item.run_id] = list(dict.fromkeys(one.criterion for one in findings_on(item.edit)))
    return criteria


def decisions_on(run: Run, reader: User | None = None) -> QuerySet[Decision]:
    decisions = Decision.objects.filter(run=run, commit_at=None)
    if run.status in (Status.PASSED, Status.OBSERVED):  # no other run is audited
        decisions = decisions.exclude(Decision.kept_from(reader))
    return decisions.select_related("by", "escalation").order_by("id")


def rounds_sent_back(run: Run) -> list[int | None]:
    sent = decisions_on(run).filter(action=Action.SEND_BACK).values_list("round", flat=True)
    return list(sent) if run.attempt > 1 else []
