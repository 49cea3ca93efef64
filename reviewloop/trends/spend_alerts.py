"""Raises an alert when a rubric's calls cost far more today than on any usual day, and closes it again."""

from datetime import date, timedelta
from statistics import fmean

from django.utils import timezone

from reviewloop.core.db import writing
from reviewloop.core.models import Mark
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing.spend import NANO
from reviewloop.trends import alerts
from reviewloop.trends.explaining import scope_of
from reviewloop.trends.models import Alert
from reviewloop.trends.scope import Scope, spend_of

_BASELINE_DAYS = 35  # so that a monthly batch is among them
_LEAST_DAYS = 7
_LEAST_USD = 1  # more than usual
_TIMES_THE_MEAN = 2
_TIMES_THE_DEAREST = 1.5


def watch_spend() -> None:
    zone = timezone.get_default_timezone()
    today = timezone.localdate(timezone=zone)
    for alert in alerts.current(None).filter(kind=Alert.Kind.SPEND, closed_at=None):
        _follow(alert, today)
    spent = Scope(None, today, today, zone).spend()
    for rubric in Rubric.objects.select_related("current"):
        if (usd := spent[rubric.pk]["nano_usd"] / NANO) >= _LEAST_USD:
            _look_at(Scope(rubric, today, today, zone), usd)


def _look_at(today: Scope, usd: float) -> None:
    assert today.rubric
    alert = Alert(rubric=today.rubric, kind=Alert.Kind.SPEND, began_at=today.start, raised_at=timezone.now())
    days = _by_day(scope_of(alert, today.first - timedelta(_BASELINE_DAYS), today.first - timedelta(1)))
    first = next((day for day, spent in days.items() if spent), today.first)
    days = {day: spent for day, spent in days.items() if day >= first}
    if len(days) < _LEAST_DAYS:
        return
    alert.baseline = fmean(days.values())
    alert.baseline_from = first
    alert.baseline_to = max(days)
    if usd < max(_TIMES_THE_MEAN * alert.baseline, alert.baseline + _LEAST_USD):
        return
    if usd < _TIMES_THE_DEAREST * _dearest_usual_day(alert):
        return
    with writing():
        Mark.locked("tally")
        own = Alert.objects.filter(rubric=today.rubric, kind=Alert.Kind.SPEND)
        if not (own.filter(closed_at=None).exists() or own.filter(closed_at__gte=today.start).exists()):
            alerts.raise_alert(alert)


def _follow(alert: Alert, today: date) -> None:
    """It has recovered once a whole day was no dearer than the days before it were."""
    yesterday = scope_of(alert, today - timedelta(1), today - timedelta(1))
    if yesterday.start > alert.began_at and _by_day(yesterday)[yesterday.first] <= _dearest_usual_day(alert):
        with writing():
            if alerts.close(alert.pk, Alert.Closing.RECOVERED, timezone.now()):
                Alert.objects.filter(pk=alert.pk).update(lasted_until=yesterday.start - timedelta(seconds=1))


def _dearest_usual_day(alert: Alert) -> float:
    """The days of a jump that has passed are not usual. Those of one that was acknowledged are."""
    passed = Alert.objects.filter(rubric=alert.rubric, kind=alert.kind, closed_as=Alert.Closing.RECOVERED)
    unusual = {day.first for one in passed.select_related("rubric") for day in scope_of(one).periods()}
    days = _by_day(scope_of(alert, alert.baseline_from, alert.baseline_to))
    return max((spent for day, spent in days.items() if day not in unusual), default=0)


def _by_day(scope: Scope) -> dict[date, float]:
    days = scope.periods()
    return {day.first: sums["nano_usd"] / NANO for day, sums in zip(days, spend_of(days), strict=True)}
