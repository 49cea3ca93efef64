"""The weekly email to managers and admins."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from reviewloop.core.db import writing
from reviewloop.core.models import ANALYSTS, Mark, User
from reviewloop.delivery.actions import notify
from reviewloop.rubrics.models import Rubric
from reviewloop.trends import alerts
from reviewloop.trends.advice import advise
from reviewloop.trends.explaining import explain
from reviewloop.trends.figures import rate
from reviewloop.trends.scope import Scope, totals
from reviewloop.trends.tables import criteria_in


def send_digest() -> None:
    """Once for each Monday-to-Sunday week, as soon as it is over."""
    today = timezone.localdate()
    monday = today - timedelta(today.weekday() + 7)
    if not settings.SENDS_EMAIL or Mark.objects.filter(name="digest", number=monday.toordinal()).exists():
        return
    zone = ZoneInfo(settings.TIME_ZONE)
    parts = [(one, _about(Scope(one, monday, monday + timedelta(6), zone))) for one in Rubric.objects.all()]
    open_alerts = alerts.current(None).filter(closed_at=None)
    warnings = [(alert.rubric, f"Alert: {explain(alert).summary}") for alert in open_alerts]
    subject = f"reviewloop: the week of {monday:%B} {monday.day}"
    with writing():
        sent = Mark.locked("digest")
        if sent.number == monday.toordinal():
            return
        for reader in User.objects.filter(is_active=True, role__in=ANALYSTS):
            theirs = set(Rubric.visible_to(reader))
            if news := [part for rubric, part in parts if part and rubric in theirs]:
                first = [warning for rubric, warning in warnings if rubric in theirs]
                notify([reader], subject, "\n\n".join(first + news))
        sent.number = monday.toordinal()
        sent.save()


def _about(week: Scope) -> str:
    assert week.rubric
    now, before = totals(week), totals(week.before)
    if not now["runs"]:
        return ""
    lines = [
        f"{week.rubric.name}: {now['runs']:,} runs, {now['released']:,} released, {now['arrived']:,} queued"
    ]
    for name in [name for name in criteria_in(now) if now[f"failed_first:{name}"]][:3]:
        this, last = (rate(counts, f"failed_first:{name}", f"verdict:{name}") for counts in (now, before))
        lines.append(
            f"- {week.rubric.name_of(name)} failed {this.text} of first drafts; the week before, {last.text}"
        )
    lines += [f"- {piece.title}. {piece.remedy}" for piece in advise(week, now)]
    return "\n".join([*lines, f"{settings.BASE_URL}{reverse('trends')}?{week.query}"])
