"""Tells people of new, overdue and awaited items, and of mentions. A notice holds links, never a text."""

from collections import defaultdict
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Max, Min, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from escalations.models import QUEUE_ORDER, Escalation, Kind, Mention, Rank, State
from escalations.queries import reviewers_of, stranded, why_excluded
from reviewloop.core.db import writing
from reviewloop.core.models import ADMINS, Mark, User
from reviewloop.delivery.actions import announce, any_notice_urls, notify, tell
from reviewloop.rubrics.models import Rubric

GATHER_FOR = timedelta(seconds=15)  # so that a burst becomes one notice
AT_MOST_EVERY = timedelta(minutes=5)
MOST_AT_ONCE = 10  # notices of waiting callers, for each rubric in that time. More are a flood

Counts = dict[Rubric, tuple[int, int]]  # new, and newly overdue


def give_notice() -> None:
    if not (settings.SENDS_EMAIL or any_notice_urls()):
        return
    with writing():
        last = Mark.locked("queue notice")
        now = timezone.now()
        if last.number and now - last.at < AT_MOST_EVERY:
            return
        waiting = Escalation.objects.filter(state=State.OPEN).exclude(kind=Kind.AUDIT)
        new = Q(pk__gt=last.number, wait_announced=False)
        overdue = Q(due_at__gt=last.at, due_at__lte=now)
        since = [
            waiting.filter(new).aggregate(at=Min("opened_at"))["at"],
            waiting.filter(overdue).aggregate(at=Min("due_at"))["at"],
        ]
        if not any(at and now - at >= GATHER_FOR for at in since):
            return
        rows = waiting.filter(new | overdue).values_list("rubric")
        counted = list(
            rows.annotate(new=Count("pk", filter=new), late=Count("pk", filter=overdue), top=Max("pk"))
        )
        rubrics = Rubric.objects.in_bulk([row[0] for row in counted])
        _send({rubrics[id]: (fresh, late) for id, fresh, late, _ in counted})
        _report_stranded([item for item in stranded(None) if item.pk > last.number])
        last.at = now
        last.number = max(last.number, *(row[3] for row in counted))
        last.save()


def give_notice_at_once() -> None:
    if Mention.objects.filter(unsent=True).exists():
        _report_mentions()
    if settings.SENDS_EMAIL or any_notice_urls():
        awaited = Escalation.objects.filter(state=State.OPEN, rank=Rank.AWAITED, wait_announced=False)
        for rubric in Rubric.objects.filter(pk__in=set(awaited.values_list("rubric", flat=True))):
            _report_waiting(rubric, awaited.filter(rubric=rubric))


def _report_waiting(rubric: Rubric, awaited: QuerySet[Escalation]) -> None:
    with writing():
        sent = Mark.locked(f"waiting notices {rubric.pk}")
        if timezone.now() - sent.at > AT_MOST_EVERY:
            sent.at = timezone.now()
            sent.number = 0
        if sent.number >= MOST_AT_ONCE:
            return
        items = list(awaited.select_for_update(skip_locked=True, no_key=True).order_by(*QUEUE_ORDER))
        if not items:
            return
        Escalation.objects.filter(pk__in=[item.pk for item in items]).update(wait_announced=True)
        who = "A caller is" if len(items) == 1 else f"{len(items)} callers are"
        subject = f"{who} waiting for a decision: {rubric.name}"
        body = "\n".join(item.url for item in items[:MOST_AT_ONCE])
        announce(rubric.team_id, subject, body)
        able = (one for one in reviewers_of(rubric) if not all(why_excluded(one, item) for item in items))
        notify(able, subject, body)
        _report_stranded([item for item in stranded(None) if item in items])
        sent.number += 1
        sent.save()


def _report_mentions() -> None:
    with writing():
        unsent = Mention.objects.filter(unsent=True).select_for_update(skip_locked=True, of=["self"])
        for mention in unsent.select_related("user", "comment__by", "comment__run__rubric"):
            comment = mention.comment
            subject = f"{comment.by} mentioned you in a comment: {comment.run.rubric.name}"
            notify([mention.user], subject, f"{comment.run.url}#comments")
            Mention.objects.filter(pk=mention.pk).update(unsent=False)


def report_failure(team: str) -> None:
    """Tells its admins, once an hour at most, that a result will not arrive unless someone acts."""
    last = Mark.locked(f"failure notice {team}")
    if not last.number or timezone.now() - last.at > timedelta(hours=1):
        link = f"{settings.BASE_URL}{reverse('deliveries')}?state=failing"
        tell(team, ADMINS, "A delivery has failed for good", link)
        last.at = timezone.now()
        last.number = 1
        last.save()


def report_gone(team: str) -> None:
    why = "Its receiver answered 410 Gone. Its events wait until you turn it on again, or remove it."
    tell(team, ADMINS, "A webhook has been turned off", f"{why}\n\n{settings.BASE_URL}{reverse('webhooks')}")


def _report_stranded(items: list[Escalation]) -> None:
    why = "Each of their reviewers has had their say, so none of those can take the next look."
    for team in {item.rubric.team_id for item in items}:
        links = [item.url for item in items if item.rubric.team_id == team]
        tell(team, ADMINS, "Drafts need another reviewer", "\n".join([why, "", *links]))


def _send(counts: Counts) -> None:
    of_team = defaultdict[str, Counts](dict)
    of_person = defaultdict[User, Counts](dict)
    for rubric, pair in counts.items():
        of_team[rubric.team_id][rubric] = pair
        for person in reviewers_of(rubric):
            of_person[person][rubric] = pair
    for team, own in of_team.items():
        announce(team, *_words(own))
    for person, own in of_person.items():
        notify([person], *_words(own))


def _words(counts: Counts) -> tuple[str, str]:
    def phrase(new: int, overdue: int) -> str:
        return ", ".join(f"{count} {word}" for count, word in ((new, "new"), (overdue, "overdue")) if count)

    lines = [f"{rubric.name}: {phrase(*pair)}" for rubric, pair in counts.items()]
    total = phrase(*map(sum, zip(*counts.values(), strict=True)))
    return f"Drafts to review: {total}", "\n".join([*lines, "", settings.BASE_URL + reverse("queue")])
