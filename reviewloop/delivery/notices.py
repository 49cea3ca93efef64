"""Tells reviewers of new and overdue items. A notice holds counts and a link, never a text."""

from collections import defaultdict
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Max, Min, Q
from django.urls import reverse
from django.utils import timezone

from escalations.models import Escalation, Kind, State
from escalations.queries import reviewers_of, stranded
from reviewloop.core.db import writing
from reviewloop.core.models import ADMINS, Mark, User
from reviewloop.delivery.actions import announce, any_notice_urls, notify, tell
from reviewloop.rubrics.models import Rubric

GATHER_FOR = timedelta(seconds=15)  # so that a burst becomes one notice
AT_MOST_EVERY = timedelta(minutes=5)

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
        new = Q(pk__gt=last.number)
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
    why = "Each of their reviewers has changed them, so none of those can take the second look."
    for team in {item.rubric.team_id for item in items}:
        links = [settings.BASE_URL + item.get_absolute_url() for item in items if item.rubric.team_id == team]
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
