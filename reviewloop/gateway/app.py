"""The gateway's routes. A call has a thread while a model works, and none while it waits for a person."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context
from functools import partial
from typing import TypeVar

from django.conf import settings
from django.db import OperationalError

from escalations.actions.opening import note_waiting_caller
from reviewloop.core import asgi
from reviewloop.core.asgi import Receive, Scope, Send
from reviewloop.core.db import release_connection
from reviewloop.engine.errors import BadInput
from reviewloop.gateway import answers
from reviewloop.gateway.answers import GatewayResponse
from reviewloop.gateway.calls import Call
from reviewloop.gateway.completions import Completions
from reviewloop.gateway.counting import count_tokens
from reviewloop.gateway.dialect import Dialect
from reviewloop.gateway.execution import CallExecution, Unreleased, begin, released
from reviewloop.gateway.messages import Messages
from reviewloop.gateway.outlet import ResponseWriter
from reviewloop.gateway.tools import HeldCalls, listed_uses
from reviewloop.runs.billing.brakes import Braked, CallContext
from reviewloop.runs.models import AT_WORK, RELEASED, UNSETTLED, Run, Status
from reviewloop.runs.waiting import watcher
from reviewloop.runtime.llm.relaying import UpstreamResponse
from reviewloop.runtime.reviewing import PROMPT_CALL_S
from reviewloop.worker.workload import Workload

COUNT_TOKENS = "/v1/messages/count_tokens"
ROUTES: dict[str, Dialect] = {
    "/v1/messages": Messages(),
    COUNT_TOKENS: Messages(),
    "/v1/chat/completions": Completions(),
}

log = logging.getLogger(__name__)
Result = TypeVar("Result")


class Gateway:
    def __init__(self, workload: Workload) -> None:
        self.workload = workload
        self._threads = ThreadPoolExecutor(settings.GATEWAY_CALLS, "gateway")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        slug, route = re.fullmatch(r"(?s)/gateway/([^/]*)(.*)", scope["path"]).groups()  # type: ignore[union-attr]
        headers = asgi.headers_of(scope)
        dialect = ROUTES.get(route) or (Messages() if "anthropic-version" in headers else Completions())
        outlet = ResponseWriter(send, dialect)
        try:
            if route in ROUTES and scope["method"] == "POST":
                body = await asgi.whole_body(scope, receive, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
                query = f"?{scope['query_string'].decode('latin-1')}".removesuffix("?")
                path = (route if route == COUNT_TOKENS else dialect.PATH) + query
                answer = await self._serve(
                    lambda: Call.admitted(dialect, slug, path, headers, body), receive, outlet
                )
            else:
                served = ", ".join(f"POST /gateway/SLUG{route}" for route in ROUTES)
                answer = answers.error(dialect, 404, f"The gateway serves only {served}.")
        except asgi.HungUp:
            return
        except BadInput as error:
            answer = answers.refusal(dialect, error)
        except Braked as brake:
            answer = answers.failed(dialect, brake, UpstreamResponse())
        except OperationalError:
            log.exception("the database failed in the gateway")
            answer = answers.error(dialect, 503, "reviewloop's database is not available.")
        except Exception:  # a run is left as a dead process would leave it
            log.exception("the gateway failed")
            answer = answers.error(
                dialect, 500, "Something went wrong in reviewloop. The cause is in its log."
            )
        await outlet.finish(answer)

    async def _serve(
        self, admit: Callable[[], Call], receive: Receive, outlet: ResponseWriter
    ) -> GatewayResponse:
        context = CallContext(self.workload.brakes, self.workload.stopping)
        hung_up = asyncio.ensure_future(asgi.hang_up(receive))
        hung_up.add_done_callback(lambda _: context.hang_up.set())
        try:
            call, outcome = await self._in_thread(lambda: self._execute(admit(), context, outlet))
            answer = (
                outcome
                if isinstance(outcome, GatewayResponse)
                else await self._await_text(call, outcome, hung_up)
            )
            if not listed_uses(call, answer):
                return answer
            return await self._hold_tool_calls(call, answer, hung_up)
        finally:
            hung_up.cancel()

    async def _await_text(
        self, call: Call, left: Unreleased, hung_up: asyncio.Future[None]
    ) -> GatewayResponse:
        async with self._awaited([left.run], call.settings.wait_for_person_s):
            await _first_past([left.run], UNSETTLED, call.settings.wait_for_person_s, hung_up)
        return await self._in_thread(lambda: _as_it_now_is(call, left))

    async def _hold_tool_calls(
        self, call: Call, answer: GatewayResponse, hung_up: asyncio.Future[None]
    ) -> GatewayResponse:
        if call.observed:
            with suppress(BadInput, OperationalError):  # observing must not cost the caller its reply
                await self._in_thread(lambda: HeldCalls.submitted(call, answer))
            return answer
        held = await self._in_thread(lambda: HeldCalls.submitted(call, answer))
        for run in held.runs.values():  # here, since a worker may be busy or far away
            await self._in_thread(partial(self.workload.execute, run.pk))
        await self._until_none_is(AT_WORK, held, PROMPT_CALL_S, hung_up)
        async with self._awaited(await self._in_thread(held.look), call.settings.wait_for_person_s):
            await self._until_none_is(UNSETTLED, held, call.settings.wait_for_person_s, hung_up)
        return await self._in_thread(lambda: held.outcome(caller_left=hung_up.done()))

    async def _until_none_is(
        self, statuses: list[Status], held: HeldCalls, seconds: float, hung_up: asyncio.Future[None]
    ) -> None:
        ends = time.monotonic() + seconds
        while (left := ends - time.monotonic()) > 0 and not (hung_up.done() or watcher.closed):
            runs = await self._in_thread(held.look)
            if any(run.stalled_by for run in runs) or not (
                runs := [run for run in runs if run.status in statuses]
            ):
                return
            await _first_past(runs, statuses, left, hung_up)

    @asynccontextmanager
    async def _awaited(self, runs: list[Run], seconds: float) -> AsyncIterator[None]:
        """Meanwhile the desk shows that a caller waits."""
        for run in runs if seconds else ():
            await self._in_thread(partial(note_waiting_caller, run, seconds))
        yield
        for run in runs if seconds else ():
            await self._in_thread(partial(note_waiting_caller, run, 0))

    def _execute(
        self, call: Call, context: CallContext, outlet: ResponseWriter
    ) -> tuple[Call, GatewayResponse | Unreleased]:
        if call.path.startswith(COUNT_TOKENS):
            return call, count_tokens(call, context)
        if context.hang_up.is_set():  # while it waited for a thread
            raise asgi.HungUp
        run = begin(call, context)
        with self.workload.holding(run, context) as context:
            if call.streamed:
                outlet.expect_stream(run, observed=call.observed)
            return call, CallExecution(call, run, context, outlet.pass_on).answer()

    async def _in_thread(self, work: Callable[[], Result]) -> Result:
        def tidily() -> Result:
            try:
                return work()
            finally:
                release_connection()

        return await asyncio.get_running_loop().run_in_executor(self._threads, copy_context().run, tidily)


async def _first_past(
    runs: list[Run], statuses: list[Status], seconds: float, hung_up: asyncio.Future[None]
) -> None:
    if seconds:
        await asgi.wait_for([watcher.once_past(run.pk, statuses) for run in runs], seconds, hung_up)


def _as_it_now_is(call: Call, left: Unreleased) -> GatewayResponse:
    run = Run.find(call.user, "texts", pk=left.run.pk)
    if run.status in RELEASED and run.texts.output is not None:
        return released(call, run, run.texts.output, left.first, left.first_text)
    return answers.unreleased(call, run, left.first).about(run, run.status)
