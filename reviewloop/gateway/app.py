"""The gateway's routes."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import cache, partial
from typing import NamedTuple

from django.conf import settings
from django.db import OperationalError
from django.utils import timezone

from reviewloop.api.access import spend_allowance
from reviewloop.core import asgi
from reviewloop.core.asgi import Receive, Scope, Send
from reviewloop.core.db import patience_s
from reviewloop.core.guard import reach, start_guard
from reviewloop.engine.errors import BadInput
from reviewloop.gateway import passing_on, responses
from reviewloop.gateway.admission import Admissions
from reviewloop.gateway.caller import Caller
from reviewloop.gateway.enforcing import Enforcement
from reviewloop.gateway.notes import Notes
from reviewloop.gateway.observing import Observer
from reviewloop.gateway.request import GatewayRequest, NotServed
from reviewloop.gateway.response_writer import ResponseWriter
from reviewloop.gateway.responses import GatewayResponse
from reviewloop.lifecycle import callers
from reviewloop.runtime import tracing
from reviewloop.runtime.llm.anthropic_messages.dialect import MESSAGES
from reviewloop.runtime.llm.dialect import Dialect
from reviewloop.runtime.llm.openai_chat.dialect import CHAT
from reviewloop.runtime.llm.openai_responses.dialect import RESPONSES
from reviewloop.runtime.turn_taking import working_for
from reviewloop.worker.workload import Workload

WRITES_WAIT_S = 30  # longer than for a page, since the reply has been paid for
# More would only take turns at the interpreter, so that every call of a burst was answered last.
QUICK_THREADS = 16
# Some SDKs add the version to their base URL, and others expect it there.
_PATH = re.compile(r"(?s)/gateway/([^/]*)(?:/v1(?=/))*(.*?)/?")

log = logging.getLogger(__name__)


class Route(NamedTuple):
    dialect: Dialect | None  # None for one that each API has
    # For what has no reply to review.
    passed_on_by: Callable[[GatewayRequest, Caller, Notes], Awaitable[GatewayResponse]] | None = None


ROUTES = {
    ("POST", "/messages"): Route(MESSAGES),
    ("POST", "/messages/count_tokens"): Route(MESSAGES, passing_on.count_tokens),
    ("POST", "/chat/completions"): Route(CHAT),
    ("POST", "/responses"): Route(RESPONSES),
    ("POST", "/embeddings"): Route(CHAT, passing_on.embed),
    ("GET", "/models"): Route(None, passing_on.list_models),
}


class Gateway:
    def __init__(self, workload: Workload) -> None:
        self.workload = workload
        self.admissions = Admissions(workload.brakes)
        self.notes = Notes()
        self.observer = Observer(self.notes)
        self._threads = cache(_threads_for)
        self._callers: set[Caller] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        patience_s.set(WRITES_WAIT_S)
        start_guard()
        headers = asgi.headers_of(scope)
        path = _PATH.fullmatch(scope["path"])
        assert path
        route = ROUTES.get((scope["method"], path[2]))
        dialect = (route and route.dialect) or (MESSAGES if "anthropic-version" in headers else CHAT)
        writer = ResponseWriter(send, dialect)
        caller = Caller(writer, self.workload, self._threads)
        self._callers.add(caller)
        try:
            with tracing.span("gateway"):  # the first model call comes before any run
                try:
                    if route is None:
                        served = ", ".join(f"{method} /v1{path}" for method, path in ROUTES)
                        raise NotServed(f"Under /gateway/SLUG, the gateway serves only {served}.")
                    request = await self._request(scope, receive, headers, dialect, *path.groups())
                    caller.listen(asyncio.ensure_future(asgi.hang_up(receive)))
                    response = await self._response(route, request, caller)
                except asgi.HungUp:
                    raise
                except Exception as error:  # a run is left as a dead process would leave it
                    response = _failure(dialect, error)
                await caller.answer(response)
        finally:
            self._callers.remove(caller)
            caller.stop_listening()
        if response.cause and response.status != 401:
            await self._note_refusal(headers, path[1], response.cause)

    def renew_callers(self) -> None:
        callers.renew([caller.id for caller in self._callers.copy() if caller.is_recorded])

    def end_calls(self) -> None:
        """The process is stopping, and the calls that are still under way have had their grace."""
        for caller in self._callers.copy():
            caller.end_calls()

    async def _note_refusal(self, headers: dict[str, str], slug: str, cause: str) -> None:
        """Once it is answered. Some are refused before their token is looked at."""
        if rubric_id := await self.admissions.rubric_id_for(headers, slug):
            self.notes.refused(rubric_id, cause)

    async def _request(
        self, scope: Scope, receive: Receive, headers: dict[str, str], dialect: Dialect, slug: str, route: str
    ) -> GatewayRequest:
        body = await asgi.whole_body(scope, receive, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        arrived_at = timezone.now()
        admission = await self.admissions.admit(headers, slug)
        reach(admission.token, admission.rubric)
        working_for.set(admission.rubric.team_id)
        if not admission.observes:
            spend_allowance(admission.token.pk)
        query = f"?{scope['query_string'].decode('latin-1')}".removesuffix("?")
        return GatewayRequest(dialect, admission, dialect.root + route + query, headers, body, arrived_at)

    async def _response(self, route: Route, request: GatewayRequest, caller: Caller) -> GatewayResponse:
        caller.may_take_long = request.is_large or any(
            one.slow for one in request.rubric.version.rules.criteria
        )
        request.require_its_providers_api()
        if route.dialect:
            await caller.reading(request, request.require_allowed_models)
        if route.passed_on_by:
            return await route.passed_on_by(request, caller, self.notes)
        if request.admission.observes:
            return await self.observer.observe(request, caller)
        admit_again = partial(self.admissions.admit_anew, request.headers, request.rubric.slug)
        return await Enforcement(request, caller, self.notes, admit_again).response()


def _threads_for(team: str, may_take_long: bool) -> Executor:
    """Each team has its own, so that one whose checks or judge are slow holds up no other."""
    return ThreadPoolExecutor(settings.GATEWAY_CALLS if may_take_long else QUICK_THREADS, "gateway")


def _failure(dialect: Dialect, error: Exception) -> GatewayResponse:
    if isinstance(error, BadInput):
        return responses.refusal(dialect, error)
    if isinstance(error, OperationalError):
        log.error("the database failed in the gateway", exc_info=error)
        return responses.error(dialect, 503, "reviewloop's database is not available.")
    log.error("the gateway failed", exc_info=error)
    return responses.error(dialect, 500, "Something went wrong in reviewloop. The cause is in its log.")
