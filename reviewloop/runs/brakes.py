"""What keeps a run from its next model call: a paused rubric, a spend limit, or a vendor's rate limit."""

import random
import time
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from django.db.models import F, Q
from django.utils import timezone

from reviewloop.core import sql
from reviewloop.core.db import writing
from reviewloop.core.models import Mark
from reviewloop.engine.history import Call
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import limits
from reviewloop.runs.models import DailySpend, Run
from reviewloop.runtime.driver import Hold, Wait

FRESH_FOR_S = 0.25  # how soon all workers follow a change
LONGEST_THROTTLE_S = 60
_THROTTLE = "rate limited until"


@dataclass(frozen=True)
class _Setting:
    read_at: float
    rubrics: dict[int, tuple[str, bool, Decimal | None]]  # only those with a brake: slug, paused, limit
    throttled_until: float


class Brakes:
    def __init__(self) -> None:
        self._setting: _Setting | None = None

    def pause(self, run: Run) -> Hold | None:
        slug, paused, _ = self._of(run)
        return Hold(limits.why_paused(slug)) if paused else None

    def before_call(self, run: Run) -> Wait | Hold | None:
        slug, _, limit = self._of(run)
        if hold := self.pause(run):
            return hold
        if limit is not None and limits.spent_today(run.rubric_id) >= limit:
            return Hold(limits.why_over_limit(slug))
        if seconds := self.throttled_for():
            return Wait("the model's server is limiting the rate of calls", seconds + random.random() / 2)
        return None

    def count_spend(self, run: Run, call: Call) -> None:
        *_, limit = self._of(run)
        if limit is not None:
            spend, _ = DailySpend.objects.get_or_create(rubric_id=run.rubric_id, day=timezone.localdate())
            cost = limit if call.cost_usd is None else call.cost_usd  # an unknown price may be any price
            DailySpend.objects.filter(pk=spend.pk).update(usd=F("usd") + cost)

    def throttle(self, seconds: float) -> None:
        """One 429 slows every worker, since they share the account."""
        with writing(durable=False):
            mark = Mark.locked(_THROTTLE)
            mark.at = max(mark.at, timezone.now() + timedelta(seconds=min(seconds, LONGEST_THROTTLE_S)))
            mark.save()
        self._setting = None

    def throttled_for(self) -> float:
        return max(self._current().throttled_until - time.time(), 0)

    def _of(self, run: Run) -> tuple[str, bool, Decimal | None]:
        return self._current().rubrics.get(run.rubric_id, ("", False, None))

    def _current(self) -> _Setting:
        setting = self._setting
        if setting is None or time.monotonic() - setting.read_at > FRESH_FOR_S:
            if setting:  # other threads go on with the old one, rather than all asking at once
                self._setting = _Setting(time.monotonic(), setting.rubrics, setting.throttled_until)
            braked = Rubric.objects.filter(Q(paused=True) | Q(daily_limit_usd__isnull=False)).order_by()
            rubrics = {rubric.pk: (rubric.slug, rubric.paused, rubric.daily_limit_usd) for rubric in braked}
            mark = sql.first(Mark, "SELECT {columns} FROM {table} WHERE name = %s", _THROTTLE)
            self._setting = setting = _Setting(time.monotonic(), rubrics, mark.at.timestamp() if mark else 0)
        return setting
