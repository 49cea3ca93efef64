"""A rubric's pause switch and daily spend limit."""

from datetime import datetime, time
from decimal import Decimal

from django.db.models import Sum
from django.utils import timezone

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.core.models import User
from reviewloop.core.prices import current_prices
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import lift_hold
from reviewloop.runs.models import DailySpend, ModelCall
from reviewloop.runtime.llm.models import models_of


def why_paused(slug: str) -> str:
    return f'The rubric "{slug}" is paused.'


def why_over_limit(slug: str) -> str:
    return f'The rubric "{slug}" has reached its spend limit for today.'


def spent_today(rubric_id: int) -> Decimal:
    spend = DailySpend.objects.filter(rubric=rubric_id, day=timezone.localdate()).first()
    return spend.usd if spend else Decimal(0)


def set_paused(rubric: Rubric, paused: bool, *, actor: User) -> None:
    with writing():
        if Rubric.objects.filter(pk=rubric.pk, paused=not paused).update(paused=paused):
            audit.record("rubric.paused" if paused else "rubric.resumed", actor=actor, subject=rubric.slug)
            lift_hold(why_paused(rubric.slug))


def set_daily_limit(rubric: Rubric, usd: Decimal | None, *, actor: User) -> None:
    if usd == rubric.daily_limit_usd:
        return
    if usd is not None and (
        model := current_prices().first_unknown(models_of(rubric.version.rules).values())
    ):
        raise BadInput(f'The model "{model}" has no known price, so its spending cannot be limited.')
    today = timezone.localdate()
    calls = ModelCall.objects.filter(
        run__rubric=rubric, at__gte=timezone.make_aware(datetime.combine(today, time()))
    )
    so_far = calls.aggregate(usd=Sum("cost_usd", default=0))
    with writing():
        Rubric.objects.filter(pk=rubric.pk).update(daily_limit_usd=usd)
        DailySpend.objects.update_or_create(rubric=rubric, day=today, defaults=so_far)
        audit.record(
            "rubric.limited", actor=actor, subject=f"{rubric.slug}: {'none' if usd is None else f'${usd}'}"
        )
        lift_hold(why_over_limit(rubric.slug))
