"""A rubric's pause switch, and the daily spend limits of rubrics and teams."""

from collections.abc import Iterable
from decimal import Decimal

from django.db.models import Q, Sum
from django.utils import timezone

from reviewloop.core import audit, sql
from reviewloop.core.db import writing
from reviewloop.core.models import Team, User
from reviewloop.core.prices import current_prices
from reviewloop.engine.errors import BadInput
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import end_stall
from reviewloop.runs.models import DailySpend
from reviewloop.runtime.llm.models import models_of

_ADD_SPEND = """
    INSERT INTO runs_dailyspend ({0}, day, usd) VALUES (%s, %s, %s)
    ON CONFLICT ({0}, day) DO UPDATE SET usd = runs_dailyspend.usd + excluded.usd RETURNING id
"""


def paused_code(rubric: Rubric) -> str:
    return f"paused:{rubric.pk}"


def limit_code(limited: Rubric | Team) -> str:
    return f"limit:{limited.pk}" if isinstance(limited, Rubric) else f"team-limit:{limited.pk}"


def is_limit_code(cause: str) -> bool:
    return cause.startswith(("limit:", "team-limit:"))


def spent_today(rubric_id: int) -> Decimal:
    spend = DailySpend.of_all_teams().filter(rubric=rubric_id, day=timezone.localdate()).first()
    return spend.usd if spend else Decimal(0)


def spent_today_by(team: Team) -> Decimal:
    rows = DailySpend.of_all_teams().filter(
        Q(rubric__in=team.rubrics.all()) | Q(team=team), day=timezone.localdate()
    )
    return Decimal(rows.aggregate(usd=Sum("usd", default=0))["usd"])


def count_spend(rubric_id: int | None, team: str | None, usd: Decimal) -> None:
    statement = _ADD_SPEND.format("rubric_id" if rubric_id else "team_id")
    sql.rows(statement, rubric_id or team, timezone.localdate().isoformat(), f"{usd:f}")


def set_paused(rubric: Rubric, paused: bool, *, actor: User) -> None:
    with writing():
        if Rubric.objects.filter(pk=rubric.pk, paused=not paused).update(paused=paused):
            audit.record(
                "rubric.paused" if paused else "rubric.resumed",
                actor=actor,
                rubric=rubric.slug,
                subject=rubric.slug,
            )
            end_stall(paused_code(rubric))


def set_daily_limit(rubric: Rubric, usd: Decimal | None, *, actor: User) -> None:
    if usd != rubric.daily_limit_usd:
        with writing():
            _set_limit(rubric, usd, [rubric])
            audit.record("rubric.limited", actor=actor, rubric=rubric.slug, subject=_in_words(rubric, usd))


def set_team_limit(team: Team, usd: Decimal | None, *, actor: User) -> None:
    if usd != team.daily_limit_usd:
        with writing():
            _set_limit(team, usd, team.rubrics.select_related("current"))
            audit.record("team.limited", actor=actor, team=team.slug, subject=_in_words(team, usd))


def _set_limit(limited: Rubric | Team, usd: Decimal | None, rubrics: Iterable[Rubric]) -> None:
    models = (model for rubric in rubrics for model in models_of(rubric.version.rules).values())
    if usd is not None and (model := current_prices().first_unknown(models)):
        raise BadInput(f'The model "{model}" has no known price, so its spending cannot be limited.')
    limited.daily_limit_usd = usd
    limited.save(update_fields=["daily_limit_usd"])
    end_stall(limit_code(limited))


def _in_words(limited: Rubric | Team, usd: Decimal | None) -> str:
    return f"{limited.slug}: {'none' if usd is None else f'${usd}'}"
