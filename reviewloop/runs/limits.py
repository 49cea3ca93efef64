"""A rubric's pause switch and daily spend limit."""

from decimal import Decimal

from django.utils import timezone

from reviewloop.core import audit, sql
from reviewloop.core.db import writing
from reviewloop.core.models import User
from reviewloop.core.prices import current_prices
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import end_stall
from reviewloop.runs.models import DailySpend
from reviewloop.runtime.llm.models import models_of

_ADD_SPEND = """
    INSERT INTO runs_dailyspend (rubric_id, day, usd) VALUES (%s, %s, %s)
    ON CONFLICT (rubric_id, day) DO UPDATE SET usd = runs_dailyspend.usd + excluded.usd RETURNING id
"""


def paused_code(rubric: Rubric) -> str:
    return f"paused:{rubric.pk}"


def limit_code(rubric: Rubric) -> str:
    return f"limit:{rubric.pk}"


def spent_today(rubric_id: int) -> Decimal:
    spend = DailySpend.objects.filter(rubric=rubric_id, day=timezone.localdate()).first()
    return spend.usd if spend else Decimal(0)


def count_spend(rubric_id: int, usd: Decimal) -> None:
    sql.rows(_ADD_SPEND, rubric_id, timezone.localdate().isoformat(), f"{usd:f}")


def set_paused(rubric: Rubric, paused: bool, *, actor: User) -> None:
    with writing():
        if Rubric.objects.filter(pk=rubric.pk, paused=not paused).update(paused=paused):
            audit.record("rubric.paused" if paused else "rubric.resumed", actor=actor, subject=rubric.slug)
            end_stall(paused_code(rubric))


def set_daily_limit(rubric: Rubric, usd: Decimal | None, *, actor: User) -> None:
    if usd == rubric.daily_limit_usd:
        return
    if usd is not None and (
        model := current_prices().first_unknown(models_of(rubric.version.rules).values())
    ):
        raise BadInput(f'The model "{model}" has no known price, so its spending cannot be limited.')
    with writing():
        Rubric.objects.filter(pk=rubric.pk).update(daily_limit_usd=usd)
        audit.record(
            "rubric.limited", actor=actor, subject=f"{rubric.slug}: {'none' if usd is None else f'${usd}'}"
        )
        end_stall(limit_code(rubric))
