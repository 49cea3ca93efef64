"""Whoever is on the line. A caller has a thread only while its reply is checked, judged or stored."""

import asyncio
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from contextvars import copy_context
from datetime import datetime, timedelta
from typing import TypeVar, TypeVarTuple
from uuid import uuid4

from django.utils import timezone

from reviewloop.core import asgi, leases
from reviewloop.core.db import assign, release_connection
from reviewloop.core.errors import NotFound
from reviewloop.core.models import User
from reviewloop.engine.requests.request import USER_TEXT, Terms
from reviewloop.engine.rubrics import rubric as engine
from reviewloop.gateway.request import GatewayRequest
from reviewloop.gateway.response_writer import ResponseWriter
from reviewloop.gateway.responses import GatewayResponse
from reviewloop.lifecycle import callers
from reviewloop.lifecycle.execution import Execution, LiveCall
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import actions
from reviewloop.runs.actions import Submission
from reviewloop.runs.billing.brakes import Brakes, CallContext
from reviewloop.runs.models import RELEASED, UNSETTLED, Run, Status
from reviewloop.runs.waiting import NoRoomToWait, place_to_wait, watcher
from reviewloop.runtime.conversations.request import Piece
from reviewloop.runtime.deadlines import HangUp
from reviewloop.runtime.turn_taking import TurnTaking, working_for
from reviewloop.worker.workload import Workload

_OWN_TIMEOUT = ("x-stainless-read-timeout", "x-stainless-timeout")  # as the providers' SDKs tell it

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

_large_requests = TurnTaking(1)  # more at once would only crowd the small ones out of the interpreter


class Caller:
    def __init__(
        self, writer: ResponseWriter, workload: Workload, threads: Callable[[str, bool], Executor]
    ) -> None:
        self.id = uuid4()
        self.writer = writer
        self.brakes = workload.brakes
        self.may_take_long = False  # in a thread, as a judge or a large check does
        self.is_recorded = False  # as waiting for some run
        self.waited_s = 0.0  # for people, which no loop's time limit counts
        self._hung_up: asyncio.Future[None] = asyncio.Future()
        self._workload = workload
        self._threads = threads
        self._calls: list[HangUp] = []
        self._is_cut_off = False
        self._has_run = False
        self._handed_over: Sequence[Run] = ()

    def listen(self, hung_up: asyncio.Future[None]) -> None:
        self._hung_up = hung_up
        hung_up.add_done_callback(lambda _: self.end_calls())

    def stop_listening(self) -> None:
        self._hung_up.cancel()

    def has_left(self) -> bool:
        return self._hung_up.done()

    def hang_up(self) -> HangUp:
        """For one piece of work. It is set when the caller goes."""
        hang_up = HangUp()
        self._calls.append(hang_up)
        if self._is_cut_off:
            hang_up.set()
        return hang_up

    def context(self, brakes: Brakes) -> CallContext:
        """It is not told that the process is stopping, so that its work can finish."""
        return CallContext(brakes, hang_up=self.hang_up(), stand_in=self._workload.stand_in_for(None))

    def end_calls(self) -> None:
        self._is_cut_off = True
        for hang_up in self._calls:
            hang_up.set()

    async def in_thread(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        def tidily() -> Result:
            try:
                return work(*arguments)
            finally:
                release_connection()

        threads = self._threads(working_for.get(), self.may_take_long)
        return await asyncio.get_running_loop().run_in_executor(threads, copy_context().run, tidily)

    async def reading(self, request: GatewayRequest, work: Callable[[], Result]) -> Result:
        """For work that grows with the request's size, and asks neither the database nor a model."""

        def in_turn() -> Result:
            with _large_requests.turn():
                return work()

        return await self.in_thread(in_turn) if request.is_large else work()

    def new_run(self, request: GatewayRequest, rubric: Rubric, submission: Submission) -> Run:
        """Unsaved."""
        run = submission.as_run(rubric, request.user)
        assign(run, created_at=request.arrived_at, is_stored=False)
        if not self._has_run and submission.request.terms is not USER_TEXT:
            run.uid = request.run_uid
            self._has_run = True
        return run

    def review(
        self,
        request: GatewayRequest,
        rubric: Rubric,
        piece: Piece,
        terms: Terms,
        *,
        agent_goes_on: bool = False,
    ) -> Run:
        """In a thread, for what no model revises. Returns the run whose outcome counts."""
        submission = request.submission(piece, terms)
        run = self.new_run(request, rubric, submission)
        with self.executing(run, submission, rubric.version.rules, agent_goes_on=agent_goes_on) as execution:
            execution.execute()
        return settling(run)

    @contextmanager
    def executing(
        self,
        run: Run,
        submission: Submission,
        rules: engine.Rubric,
        sent: Callable[[], str] = str,
        *,
        agent_goes_on: bool = False,
    ) -> Iterator[Execution]:
        """Here, since a worker may be busy or far away."""

        def store() -> None:
            actions.store([run], [submission])
            if run.tool:
                self.is_recorded = True
                callers.attend(self.id, [run], None)

        run.deadline = run.created_at + timedelta(seconds=run.seconds_left + self.waited_s)
        with (
            self._workload.holding(run, self.context(self.brakes)) as context,
            suppress(leases.LeaseLost),  # it was cancelled, or a worker took it over
        ):
            yield Execution(run, context, LiveCall(rules, store, self.has_left, sent, agent_goes_on))

    async def wait_for_people(self, request: GatewayRequest, runs: list[Run]) -> list[Run]:
        """Returns them once all are released, one is refused, the time is up or the caller has gone."""
        seconds = request.settings.wait_for_person_s
        if not (seconds and worth_waiting(runs)):
            return runs
        began = time.monotonic()
        ends = began + seconds
        with suppress(NoRoomToWait), place_to_wait(request.user.pk):
            self.is_recorded = True
            await self.in_thread(callers.attend, self.id, runs, _gives_up_at(request))
            await self.in_thread(request.set_aside)
            while worth_waiting(runs) and time.monotonic() < ends and not (self.has_left() or watcher.closed):
                waits = [watcher.once_past(run.pk, UNSETTLED) for run in runs if run.unsettled]
                await asgi.wait_for(waits, ends - time.monotonic(), self._hung_up)
                runs = await self.in_thread(_as_they_are, request.user, runs)
        self.waited_s += time.monotonic() - began
        return runs

    def take_calls(self, runs: Sequence[Run]) -> bool:
        """Commits their hand-over. `answer` must follow at once."""
        if self.has_left() or not callers.hand_over(self.id, runs):
            return False
        self.is_recorded = True
        self._handed_over = runs
        return True

    async def answer(self, response: GatewayResponse) -> None:
        has_left = self.has_left()  # once it is answered, every caller has
        await self.writer.finish(response)
        if self.is_recorded:
            self.is_recorded = False
            not_written = self._handed_over if has_left or response.status != 200 else ()
            await self.in_thread(lambda: callers.leave(self.id, hung_up=has_left, not_written=not_written))


def settling(run: Run) -> Run:
    """After its execution: the run whose outcome counts for it, as that now is."""
    if run.status == Status.PASSED:
        return run
    earlier = callers.repeated_by(run) if run.status == Status.CANCELLED else None
    return with_output(run.submitter, (earlier or run).pk)


def with_output(user: User | None, run_id: int) -> Run:
    """Without its input, which may be large, and would be kept for as long as its caller waits."""
    run = Run.visible_to(user).select_related("texts").defer("texts__own_input").filter(pk=run_id).first()
    if run is None:
        raise NotFound("The rubric has just moved to another team.")
    return run


def worth_waiting(runs: list[Run]) -> bool:
    unreleased = [run for run in runs if run.status not in RELEASED]
    return bool(unreleased) and all(run.unsettled for run in unreleased)


def _as_they_are(user: User | None, runs: list[Run]) -> list[Run]:
    return [with_output(user, run.pk) for run in runs]


def _gives_up_at(request: GatewayRequest) -> datetime:
    """An SDK's own timeout may come first, unless pings keep its stream alive."""
    moments = [timezone.now() + timedelta(seconds=request.settings.wait_for_person_s)]
    if request.is_streamed:
        return moments[0]
    for name in _OWN_TIMEOUT:
        with suppress(KeyError, ValueError, OverflowError):
            moments.append(request.arrived_at + timedelta(seconds=float(request.headers[name])))
    return min(moments)
