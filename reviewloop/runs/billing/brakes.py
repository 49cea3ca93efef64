"""The service's one way to a model. Each call passes every brake first, and is counted afterwards.

The brakes are a worker that is stopping, a pipeline's budget, a rubric's pause switch, the daily limits of
a rubric and of its team, and a model's rate limit.
"""

import asyncio
import hashlib
import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import timedelta
from decimal import Decimal
from typing import TYPE_CHECKING

from django.db.models import Q
from django.utils import timezone

from reviewloop.core.db import release_connection, writing
from reviewloop.core.models import Mark, Team
from reviewloop.core.prices import current_prices, why_unpriced
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.rounds import Reply
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing import limits, spend
from reviewloop.runs.models import Spend
from reviewloop.runtime.deadlines import HangUp
from reviewloop.runtime.llm.calling import call_model, relay
from reviewloop.runtime.llm.failures import Blocked, Busy, ModelFailure, NotYet, OverBudget
from reviewloop.runtime.llm.models import Ask, model_name
from reviewloop.runtime.llm.prices import Prices
from reviewloop.runtime.llm.relayed import Relayed

if TYPE_CHECKING:
    from reviewloop.pipelines.models import PipelineRun

FRESH_FOR_S = 0.25  # how soon all workers follow a change
LONGEST_THROTTLE_S = 60
_THROTTLE = "rate limited: "


class Braked(Blocked):
    """By a rubric's or a team's own settings, rather than by the vendor."""


@dataclass(frozen=True)
class _Reading:
    at: float
    rubrics: dict[int | None, Rubric]  # only those with a brake, their team's included
    teams: dict[str | None, Team]  # only those with a limit
    throttled_until: dict[str, float]  # by the name of each model's mark
    prices: Prices


class Brakes:
    """How the brakes are set. A process's threads share one, so that they seldom ask the database."""

    def __init__(self) -> None:
        self._reading: _Reading | None = None

    @property
    def prices(self) -> Prices:
        return self._current().prices

    def require_unpaused(self, rubric_id: int | None) -> None:
        if (rubric := self._current().rubrics.get(rubric_id)) and rubric.paused:
            raise Braked(f'The rubric "{rubric.slug}" is paused.', limits.paused_code(rubric))

    def require_allowance(self, rubric_id: int | None, team: str | None = None) -> None:
        rubric, limit = self._current().rubrics.get(rubric_id), self.limit_of(rubric_id)
        if rubric and limit is not None and limits.spent_today(rubric.pk) >= limit:
            why = f'The rubric "{rubric.slug}" has reached its spend limit for today.'
            raise Braked(why, limits.limit_code(rubric))
        limited = self._limited_team(rubric_id, team)
        if limited and limits.spent_today_by(limited) >= (limited.daily_limit_usd or 0):
            why = f'The team "{limited}" has reached its spend limit for today.'
            raise Braked(why, limits.limit_code(limited))

    def require_price(self, model: str, rubric_id: int | None, team: str | None) -> None:
        limited = self._limited_team(rubric_id, team)
        if limited and (why := why_unpriced([model], limited.slug, self.prices)):
            raise Braked(why, f"unpriced:{model}")

    def limit_of(self, rubric_id: int | None) -> Decimal | None:
        rubric = self._current().rubrics.get(rubric_id)
        return rubric.daily_limit_usd if rubric else None

    def throttle(self, model: str, seconds: float) -> None:
        """One 429 slows every worker's calls of that model, since they share the account."""
        with writing(durable=False):
            mark = Mark.locked(_mark_of(model))
            mark.at = max(mark.at, timezone.now() + timedelta(seconds=min(seconds, LONGEST_THROTTLE_S)))
            mark.save()
        self._reading = None

    def throttled_for(self, *models: str) -> float:
        until = self._current().throttled_until
        return max([0.0, *(until.get(_mark_of(model), 0) - time.time() for model in models if until)])

    @property
    def throttles_any(self) -> bool:
        return bool(self._current().throttled_until)

    def _limited_team(self, rubric_id: int | None, team: str | None) -> Team | None:
        reading = self._current()
        return reading.teams.get(rubric.team_id if (rubric := reading.rubrics.get(rubric_id)) else team)

    def _current(self) -> _Reading:
        reading = self._reading
        if reading is None or time.monotonic() - reading.at > FRESH_FOR_S:
            if reading:  # other threads go on with the old one, rather than all asking at once
                self._reading = replace(reading, at=time.monotonic())
            limited = Q(daily_limit_usd__isnull=False)
            teams = list(Team.of_all_teams().filter(limited))
            braked = Rubric.of_all_teams().filter(Q(paused=True) | limited | Q(team__in=teams)).order_by()
            marks = Mark.objects.filter(name__startswith=_THROTTLE, at__gt=timezone.now())
            self._reading = reading = _Reading(
                at=time.monotonic(),
                rubrics={rubric.pk: rubric for rubric in braked},
                teams={team.pk: team for team in teams},
                throttled_until={mark.name: mark.at.timestamp() for mark in marks},
                prices=current_prices(),
            )
        return reading


class StandingBrakes(Brakes):
    """One rubric's brakes as they stood, for a relayed call, which has no thread to ask the database in.

    One that only `observes` leaves the rate limit to the provider, which may well answer.
    """

    def __init__(self, brakes: Brakes, rubric_id: int, *, observes: bool) -> None:
        self._shared = None if observes else brakes
        self._stood = replace(brakes._current(), throttled_until={}) if observes else brakes._current()
        self.has_limit = self.limit_of(rubric_id) is not None or bool(self._limited_team(rubric_id, None))
        self._at_limit: tuple[str, str] | None = None
        try:
            brakes.require_allowance(rubric_id)
        except Braked as brake:
            self._at_limit = str(brake), brake.cause

    def require_allowance(self, rubric_id: int | None, team: str | None = None) -> None:
        if self._at_limit:
            raise Braked(*self._at_limit)

    def throttle(self, model: str, seconds: float) -> None:
        if self._shared:
            self._stood.throttled_until[_mark_of(model)] = time.time() + min(seconds, LONGEST_THROTTLE_S)
            self._shared.throttle(model, seconds)

    def _current(self) -> _Reading:
        return self._stood


def _rate_limited_as(request: Request) -> str:
    """Each provider's account has limits of its own."""
    model = model_name(request.role, request.use.model)
    return f"{request.provider} {model}" if isinstance(request, Relayed) and request.provider else model


def _mark_of(model: str) -> str:
    """A model's name says whose it is, and may be longer than a mark's."""
    return _THROTTLE + hashlib.sha256(model.encode()).hexdigest()


@dataclass(frozen=True, eq=False)
class CallContext:
    """What one job, request or command calls models over."""

    brakes: Brakes = field(default_factory=Brakes)
    stopping: threading.Event = field(default_factory=threading.Event)  # no further call may begin
    hang_up: HangUp = field(default_factory=HangUp)  # nor may the one in flight go on
    stand_in: Ask | None = None  # for the model, in the demo


@dataclass(frozen=True)
class Meter:
    """An `Ask`. Only a call that serves no published rubric has None for `rubric_id`."""

    context: CallContext
    kind: Spend.Kind
    rubric_id: int | None
    pipeline: "PipelineRun | None" = None  # whose budget it spends
    book: Callable[[Reply], object] | None = None  # adds the cost to the job's own account
    counted_by_job: bool = False  # it calls `count` as it saves the reply, which spares a transaction
    team: str | None = None  # that pays, if there is no rubric

    def __call__(self, request: Request, timeout: float) -> Reply:
        try:
            self._pass_brakes(request)
            return self._call(request, timeout)
        finally:
            release_connection()

    def under(self, brakes: Brakes) -> "Meter":
        return replace(self, context=replace(self.context, brakes=brakes))

    async def relay(self, request: Relayed, timeout: float) -> Reply:
        """For the gateway, under `StandingBrakes`. Whoever stores the reply counts its cost."""
        context = self.context
        self._pass_brakes(request)
        try:
            if context.stand_in:
                return await asyncio.to_thread(context.stand_in, request, timeout)
            return await relay(request, timeout, context.brakes.prices, context.hang_up)
        except Busy as failure:
            if failure.rate_limited:
                await asyncio.to_thread(self._throttle, request, failure)
            raise

    def _throttle(self, request: Request, failure: Busy) -> None:
        try:
            self.context.brakes.throttle(_rate_limited_as(request), failure.wait_s(1))
        finally:
            release_connection()

    def _pass_brakes(self, request: Request) -> None:
        brakes, model = self.context.brakes, model_name(request.role, request.use.model)
        if self.context.stopping.is_set() or self.context.hang_up.is_set():
            raise NotYet("a worker is to take it over", 0)
        if self.pipeline and self.pipeline.version.rules.max_cost_usd:
            if brakes.prices.first_unknown([model]):
                raise OverBudget(f'the model "{model}" has no known price, which the budget needs')
            if self.pipeline.over_budget():
                raise OverBudget("the pipeline's budget is spent")
        brakes.require_unpaused(self.rubric_id)
        brakes.require_allowance(self.rubric_id, self.team)
        brakes.require_price(model, self.rubric_id, self.team)
        if seconds := brakes.throttled_for(_rate_limited_as(request)):
            raise NotYet("the model's server is limiting the rate of calls", seconds + random.random() / 2)

    def _call(self, request: Request, timeout: float) -> Reply:
        context, prices = self.context, self.context.brakes.prices
        release_connection()
        try:
            if context.stand_in:
                reply = context.stand_in(request, timeout)
            else:
                reply = call_model(request, timeout, prices, context.hang_up)
        except ModelFailure as failure:
            if isinstance(failure, Busy) and failure.rate_limited:
                self._throttle(request, failure)
            if failure.paid:
                self._bill(failure.paid)
            raise
        self._bill(reply)
        return reply

    def _bill(self, reply: Reply) -> None:
        """It has been paid for, whoever has the job's lease by now."""
        if not self.counted_by_job:
            with writing(durable=False):
                if self.book:
                    self.book(reply)
                self.count(reply.cost_usd)

    def count(self, usd: Decimal | None) -> None:
        """Within a transaction. For the daily limit, an unknown price may be any price."""
        team = None if self.rubric_id else self.team
        spend.record(self.kind, self.rubric_id, team, usd)
        usd = self.context.brakes.limit_of(self.rubric_id) if usd is None else usd
        if usd and (self.rubric_id or team):
            limits.count_spend(self.rubric_id, team, usd)
