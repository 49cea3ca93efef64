"""Whoever is on the line. A caller has a thread while a model works, and none while it waits for a person."""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from contextvars import copy_context
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar
from uuid import uuid4

from django.utils import timezone

from reviewloop.core import asgi, leases
from reviewloop.core.db import assign, release_connection
from reviewloop.core.models import User
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.rounds import Reply
from reviewloop.gateway.request import GatewayRequest
from reviewloop.gateway.response_writer import ResponseWriter
from reviewloop.gateway.responses import GatewayResponse
from reviewloop.lifecycle import callers
from reviewloop.lifecycle.execution import Execution, LiveCall, RevisingModel
from reviewloop.rubrics.models import Rubric
from reviewloop.runs import actions
from reviewloop.runs.actions import Submission
from reviewloop.runs.billing.brakes import Brakes, CallContext
from reviewloop.runs.models import RELEASED, UNSETTLED, Run, Status
from reviewloop.runs.waiting import watcher
from reviewloop.worker.workload import Workload

_OWN_TIMEOUT = ("x-stainless-read-timeout", "x-stainless-timeout")  # as the providers' SDKs tell it

Result = TypeVar("Result")


class Caller:
    def __init__(
        self, writer: ResponseWriter, hung_up: asyncio.Future[None], workload: Workload, threads: Executor
    ) -> None:
        self.id = uuid4()
        self.writer = writer
        self.is_recorded = False  # as waiting for some run
        self._hung_up = hung_up
        self._workload = workload
        self._threads = threads
        self._contexts: list[CallContext] = []
        self._is_cut_off = False
        self._has_run = False
        self._handed_over: Sequence[Run] = ()
        hung_up.add_done_callback(lambda _: self.end_calls())

    def has_left(self) -> bool:
        return self._hung_up.done()

    def context(self, brakes: Brakes) -> CallContext:
        """For one piece of work. It is not told that the process is stopping, so that it can finish."""
        context = CallContext(brakes, stand_in=self._workload.stand_in_for(None))
        self._contexts.append(context)
        if self._is_cut_off:
            context.hang_up.set()
        return context

    def end_calls(self) -> None:
        self._is_cut_off = True
        for context in self._contexts:
            context.hang_up.set()

    async def in_thread(self, work: Callable[[], Result]) -> Result:
        def tidily() -> Result:
            try:
                return work()
            finally:
                release_connection()

        return await asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, tidily)

    def new_run(self, request: GatewayRequest, rubric: Rubric, submission: Submission) -> Run:
        """Unsaved."""
        run = submission.as_run(rubric, request.user)
        assign(run, created_at=request.arrived_at, is_stored=False)
        if not self._has_run:
            run.uid = request.run_uid
        self._has_run = True
        return run

    def execute(
        self,
        run: Run,
        submission: Submission,
        model: RevisingModel | None = None,
        first: tuple[Request, Reply] | None = None,
    ) -> Run:
        """Here, since a worker may be busy or far away. Returns the run that settles it, as it then is."""

        def store() -> None:
            actions.store([run], [submission])
            if run.tool:
                self.is_recorded = True
                callers.attend(self.id, [run], None)

        run.deadline = run.created_at + timedelta(seconds=run.seconds_left)
        with self._workload.holding(run, self.context(self._workload.brakes)) as context:
            execution = Execution(run, context, LiveCall(store, self.has_left, model))
            with suppress(leases.LeaseLost):  # it was cancelled, or a worker took it over
                execution.execute(first)
        if run.status == Status.PASSED:
            return run
        earlier = callers.repeated_by(run) if run.status == Status.CANCELLED else None
        return Run.find(run.submitter, "texts", pk=(earlier or run).pk)

    async def wait_for_people(self, request: GatewayRequest, runs: list[Run]) -> list[Run]:
        """Returns them once all are released, one is refused, the time is up or the caller has gone."""
        seconds = request.settings.wait_for_person_s
        if not (seconds and _worth_waiting(runs)):
            return runs
        ends = time.monotonic() + seconds
        self.is_recorded = True
        await self.in_thread(lambda: callers.attend(self.id, runs, _gives_up_at(request)))
        while _worth_waiting(runs) and time.monotonic() < ends and not (self.has_left() or watcher.closed):
            waits = [watcher.once_past(run.pk, UNSETTLED) for run in runs if run.unsettled]
            await asgi.wait_for(waits, ends - time.monotonic(), self._hung_up)
            runs = await self.in_thread(partial(_as_they_are, request.user, runs))
        return runs

    def take_calls(self, runs: Sequence[Run]) -> bool:
        """Commits their hand-over. The next thing must be `answer`."""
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


def _worth_waiting(runs: list[Run]) -> bool:
    unreleased = [run for run in runs if run.status not in RELEASED]
    return bool(unreleased) and all(run.unsettled for run in unreleased)


def _as_they_are(user: User | None, runs: list[Run]) -> list[Run]:
    return [Run.find(user, "texts", pk=run.pk) for run in runs]


def _gives_up_at(request: GatewayRequest) -> datetime:
    """An SDK's own timeout may come first, unless pings keep its stream alive."""
    moments = [timezone.now() + timedelta(seconds=request.settings.wait_for_person_s)]
    if request.is_streamed:
        return moments[0]
    for name in _OWN_TIMEOUT:
        with suppress(KeyError, ValueError, OverflowError):
            moments.append(request.arrived_at + timedelta(seconds=float(request.headers[name])))
    return min(moments)
