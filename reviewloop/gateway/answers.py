"""What the caller is told, in the provider's own shape."""

import json
import math
from dataclasses import dataclass, field, replace

from reviewloop.core.errors import TooManyRequests, http_status
from reviewloop.engine.errors import BadInput
from reviewloop.engine.exact_json import write_json
from reviewloop.gateway.calls import Call
from reviewloop.gateway.dialect import Dialect, Json, read_json
from reviewloop.runs.billing.brakes import Braked
from reviewloop.runs.models import UNSETTLED, Mode, Run, Status
from reviewloop.runtime.llm.account import account_for
from reviewloop.runtime.llm.failures import Blocked, ModelFailure, NotYet, UnknownModel
from reviewloop.runtime.llm.relaying import UpstreamResponse

STREAM = {
    "content-type": "text/event-stream; charset=utf-8",
    "cache-control": "no-cache",
    "x-accel-buffering": "no",
}
JSON = {"content-type": "application/json"}
_PASSED_BACK = ("content-type", "request-id", "x-request-id", "retry-after", "x-should-retry")
_PASSED_BACK += ("anthropic-ratelimit-", "x-ratelimit-")  # type: ignore[assignment]
_FOR_GOOD = {"x-should-retry": "false"}  # both SDKs obey it

_WHY_NOT = {
    Status.REJECTED: "A person rejected the {}.",
    Status.CANCELLED: "The review of the {} was cancelled.",
}


@dataclass(frozen=True)
class GatewayResponse:
    status: int
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    reply: Json | None = None  # what the body says, if it is a model's reply

    def about(self, run: Run, status: str) -> "GatewayResponse":
        return replace(self, headers=self.headers | about(run, status))

    def within_a_stream(self, dialect: Dialect) -> bytes:
        """Once a stream has begun, an error can only be one of its events."""
        if self.status == 200:
            return self.body
        try:
            error = read_json(self.body)
            error["error"]
        except (ValueError, LookupError, TypeError):
            error = dialect.error(self.status, f"The model's server answered {self.status}.")
        return dialect.error_event(error)


def about(run: Run, status: str) -> dict[str, str]:
    return {"x-reviewloop-run": str(run.uid), "x-reviewloop-status": status}


def headers_of(heard: UpstreamResponse) -> dict[str, str]:
    return {name: value for name, value in heard.headers.items() if name.startswith(_PASSED_BACK)}


def as_heard(heard: UpstreamResponse) -> GatewayResponse:
    return GatewayResponse(heard.status, headers_of(heard), bytes(heard.body), heard.message)


def saying(call: Call, text: str, first: UpstreamResponse, *, with_tools: bool = False) -> GatewayResponse:
    reply: Json = {"model": call.request["model"]} | (first.message or {})
    return replying(call, call.dialect.saying(text, reply, with_tools=with_tools), headers_of(first))


def replying(call: Call, reply: Json, headers: dict[str, str]) -> GatewayResponse:
    if call.streamed:
        return GatewayResponse(
            200, headers | STREAM, b"".join(call.dialect.events(reply, call.request)), reply
        )
    return GatewayResponse(200, headers | JSON, write_json(reply).encode(), reply)


def unreleased(call: Call, run: Run, first: UpstreamResponse) -> GatewayResponse:
    """It quotes no finding, since an application may show an error to its reader."""
    if call.settings.fallback:
        return saying(call, call.settings.fallback, first)
    why = _WHY_NOT.get(Status(run.status), "The {} did not pass its review, and waits for a person.")
    if run.mode == Mode.TOOL and run.status in UNSETTLED:
        why = "The {} was not approved in time."
    return error(
        call.dialect, 422, f"{why.format('tool call' if run.mode == Mode.TOOL else 'reply')} See {run.url}"
    )


def error(
    dialect: Dialect, status: int, message: str, headers: dict[str, str] | None = None
) -> GatewayResponse:
    return GatewayResponse(
        status, JSON | (headers or {}), json.dumps(dialect.error(status, message)).encode()
    )


def refusal(dialect: Dialect, why: BadInput) -> GatewayResponse:
    """A bad request gets the providers' 400, which leaves 422 to mean that nothing was released."""
    status = http_status(why)
    headers = {"retry-after": "1"} if isinstance(why, TooManyRequests) else {}
    return error(dialect, 400 if status == 422 else status, str(why), headers)


def failed(dialect: Dialect, failure: ModelFailure, heard: UpstreamResponse) -> GatewayResponse:
    """For a first call that gave no reply."""
    if isinstance(failure, Braked):
        return error(dialect, 503, str(failure), _FOR_GOOD)
    if isinstance(failure, NotYet):
        wait = {"retry-after": str(math.ceil(failure.retry_after or 1))}
        return error(dialect, 429 if failure.retry_after else 503, f"No call was made: {failure}.", wait)
    if isinstance(failure, Blocked) and not isinstance(failure, UnknownModel):
        return error(dialect, 502, f"reviewloop's own account failed. {failure}", _FOR_GOOD)
    if heard.status >= 400:
        account = account_for(dialect.VENDOR)
        body = (
            heard.body.replace(account.key.encode(), b"[key]")
            if account and len(account.key) > 8
            else heard.body
        )
        return replace(as_heard(heard), body=bytes(body))
    return error(dialect, 502, str(failure).capitalize())
