"""Raises, lists and closes alerts."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.errors import OutOfDate
from reviewloop.core.models import ANALYSTS, User
from reviewloop.delivery.actions import tell
from reviewloop.trends.explaining import explain
from reviewloop.trends.models import Alert

SHOWN_AFTER_CLOSING = timedelta(days=7)


def raise_alert(alert: Alert) -> None:
    """Within a transaction."""
    alert.save()
    explained = explain(alert)
    link = f"{settings.BASE_URL}{reverse('trends')}?rubric={alert.rubric.slug}"
    subject = f"{alert.rubric.name}: {explained.subject}"
    tell(alert.rubric.team_id, ANALYSTS, subject, f"{explained.summary}\n\n{link}")


def close(id: int, how: Alert.Closing, at: datetime) -> bool:
    return bool(Alert.objects.filter(pk=id, closed_at=None).update(closed_at=at, closed_as=how))


def acknowledge(alert: Alert, *, actor: User) -> None:
    """The same rise raises no other alert. Doing it again changes nothing."""
    with writing():
        if close(alert.pk, Alert.Closing.ACKNOWLEDGED, timezone.now()):
            subject = f"{alert.rubric.slug}: {alert.criterion or alert.kind}"
            audit.record("alert.acknowledged", actor=actor, rubric=alert.rubric.slug, subject=subject)
        closed_as = Alert.objects.get(pk=alert.pk).closed_as
    if closed_as == Alert.Closing.RECOVERED:
        raise OutOfDate("This alert has recovered meanwhile, so there is nothing to acknowledge.")
    if closed_as == Alert.Closing.REMOVED:
        raise OutOfDate("This alert's criterion has been removed, so there is nothing to acknowledge.")


def current(user: User | None) -> QuerySet[Alert]:
    lately = Q(closed_at=None) | Q(closed_at__gt=timezone.now() - SHOWN_AFTER_CLOSING)
    return Alert.visible_to(user).filter(lately).select_related("rubric__current").order_by("-raised_at")
