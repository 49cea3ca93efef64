"""The gateway's routes."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.db import OperationalError
from django.utils import timezone

from reviewloop.api.access import spend_allowance
from reviewloop.core import asgi
from reviewloop.core.asgi import Receive, Scope, Send
from reviewloop.core.db import patience_s
from reviewloop.core.guard import reach, start_guard
from reviewloop.engine.errors import BadInput
from reviewloop.gateway import responses
from reviewloop.gateway.admission import Admissions
from reviewloop.gateway.caller import Caller
from reviewloop.gateway.counting import count_tokens
from reviewloop.gateway.enforcing import Enforcement
from reviewloop.gateway.notes import Notes
from reviewloop.gateway.observing import Observer
from reviewloop.gateway.request import GatewayRequest
from reviewloop.gateway.response_writer import ResponseWriter
from reviewloop.gateway.responses import GatewayResponse
from reviewloop.lifecycle import callers
from reviewloop.runtime import tracing
from reviewloop.runtime.llm.anthropic_messages.dialect import MESSAGES
from reviewloop.runtime.llm.dialect import Dialect
from reviewloop.runtime.llm.openai_chat.dialect import CHAT
from reviewloop.worker.workload import Workload

COUNT_TOKENS = "/v1/messages/count_tokens"
ROUTES = {"/v1/messages": MESSAGES, COUNT_TOKENS: MESSAGES, "/v1/chat/completions": CHAT}
WRITES_WAIT_S = 30  # longer than for a page, since the reply has been paid for

log = logging.getLogger(__name__)


class Gateway:
    def __init__(self, workload: Workload) -> None:
        self.workload = workload
        self.admissions = Admissions(workload.brakes)
        self.notes = Notes()
        self.observer = Observer(self.notes)
        self._threads = ThreadPoolExecutor(settings.GATEWAY_CALLS, "gateway")
        self._callers: set[Caller] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        patience_s.set(WRITES_WAIT_S)
        start_guard()
        slug, _, rest = scope["path"].removeprefix("/gateway/").partition("/")
        route = f"/{rest}"
        headers = asgi.headers_of(scope)
        dialect = ROUTES.get(route) or (MESSAGES if "anthropic-version" in headers else CHAT)
        writer = ResponseWriter(send, dialect)
        if route not in ROUTES or scope["method"] != "POST":
            served = ", ".join(f"POST /gateway/SLUG{route}" for route in ROUTES)
            return await writer.finish(responses.error(dialect, 404, f"The gateway serves only {served}."))
        try:
            body = await asgi.whole_body(scope, receive, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        except BadInput as error:
            return await writer.finish(responses.refusal(dialect, error))
        query = f"?{scope['query_string'].decode('latin-1')}".removesuffix("?")
        path = (route if route == COUNT_TOKENS else dialect.path) + query
        arrived_at = timezone.now()

        def admit() -> GatewayRequest:
            return GatewayRequest(
                dialect, self.admissions.admit(headers, slug), path, headers, body, arrived_at
            )

        hung_up = asyncio.ensure_future(asgi.hang_up(receive))
        caller = Caller(writer, hung_up, self.workload, self._threads)
        self._callers.add(caller)
        try:
            with tracing.span("gateway"):  # the first model call comes before any run
                await caller.answer(await self._response(dialect, admit, caller))
        finally:
            self._callers.remove(caller)
            hung_up.cancel()

    def renew_callers(self) -> None:
        callers.renew([caller.id for caller in self._callers.copy() if caller.is_recorded])

    def end_calls(self) -> None:
        """The process is stopping, and the calls that are still under way have had their grace."""
        for caller in self._callers.copy():
            caller.end_calls()

    async def _response(
        self, dialect: Dialect, admit: Callable[[], GatewayRequest], caller: Caller
    ) -> GatewayResponse:
        try:
            begun = await caller.in_thread(lambda: self._begin(admit(), caller))
            return await begun.go_on(admit) if isinstance(begun, Enforcement) else begun
        except BadInput as error:
            return responses.refusal(dialect, error)
        except OperationalError:
            log.exception("the database failed in the gateway")
            return responses.error(dialect, 503, "reviewloop's database is not available.")
        except Exception:  # a run is left as a dead process would leave it
            log.exception("the gateway failed")
            return responses.error(
                dialect, 500, "Something went wrong in reviewloop. The cause is in its log."
            )

    def _begin(self, request: GatewayRequest, caller: Caller) -> GatewayResponse | Enforcement:
        reach(request.admission.token, request.rubric)
        request.require_allowed_models()
        if not request.admission.observes:
            spend_allowance(request.admission.token.pk)
        if request.path.startswith(COUNT_TOKENS):
            return count_tokens(request, caller.context(request.admission.brakes))
        if request.admission.observes:
            return self.observer.observe(request, caller)
        enforcement = Enforcement(request, caller, self.notes)
        return enforcement.begin() or enforcement
