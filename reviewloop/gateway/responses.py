"""What the caller is told, in the provider's own shape."""

import math
from dataclasses import dataclass, field, replace
from itertools import count

from reviewloop.core.errors import Forbidden, NotFound, TooManyRequests, http_status
from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.engine.exact_json import read_plain_json
from reviewloop.engine.loop.history import StopReason
from reviewloop.gateway.admission import Closed
from reviewloop.gateway.reply import ProviderReply
from reviewloop.gateway.request import GatewayRequest, NotServed, Unreviewable
from reviewloop.runs.billing.brakes import Braked
from reviewloop.runs.models import RELEASED, Run, Status
from reviewloop.runtime.llm.dialect import Changes, Dialect, Json, as_bytes, as_stream
from reviewloop.runtime.llm.failures import Blocked, ModelFailure, NotYet, UnknownModel
from reviewloop.runtime.llm.models import usable_account
from reviewloop.runtime.llm.relayed import Relayed, UpstreamResponse

STREAM = {
    "content-type": "text/event-stream; charset=utf-8",
    "cache-control": "no-cache",
    "x-accel-buffering": "no",
}
JSON = {"content-type": "application/json"}
PASSED_ON = {"x-reviewloop-status": "passed_on"}
_PASSED_BACK = (
    *("content-type", "request-id", "x-request-id", "retry-after", "x-should-retry"),
    *("anthropic-ratelimit-", "x-ratelimit-"),
)
_FOR_GOOD = {"x-should-retry": "false"}  # both SDKs obey it

_WHY_NOT = {
    Status.REJECTED: "The {} was rejected in the review queue.",
    Status.CANCELLED: "The review of the {} was cancelled.",
    **dict.fromkeys(RELEASED, "The {} was released, but cannot be given in answer to this request."),
}
# The first that fits. An error's own message may quote the caller, so it is never stored.
_CAUSES: dict[type[Exception], str] = {
    Closed: "The rubric was not open to the gateway",
    NotServed: "The gateway, or the rubric's provider, has no such route. Check the base URL",
    Unreviewable: "The rubric for a tool or the screen is missing, or the token may not use it",
    NotFound: "The request named an id that is unknown, or another team's",
    Forbidden: "The model is not among those that the rubric allows",
    TooLarge: "The request was too large",
    TooManyRequests: "The token made too many requests",
    BadInput: "The request or a header could not be read, or asked for what cannot be reviewed",
    Braked: "The rubric was paused, or a daily spend limit stopped the call",
    NotYet: "The model was busy, so no call was made",
    UnknownModel: "The provider does not know the model",
    Blocked: "This server has no key for the provider, or the provider refused its account",
    ModelFailure: "The provider answered with an error, or not at all",
}


@dataclass(frozen=True)
class GatewayResponse:
    status: int
    headers: dict[str, str] = field(default_factory=dict)
    body: bytes = b""
    message: Json | None = None  # the reply that it gives
    is_changed: bool = False  # from the one that the provider gave
    is_as_it_came: bool = False  # in its very bytes
    cause: str = ""  # of a refusal, for the rubric's admins

    def marked(self, headers: dict[str, str]) -> "GatewayResponse":
        return replace(self, headers=self.headers | headers)

    def caused_by(self, error: Exception) -> "GatewayResponse":
        return replace(self, cause=next(cause for kind, cause in _CAUSES.items() if isinstance(error, kind)))

    def within_a_stream(self, dialect: Dialect) -> bytes:
        """Once a stream has begun, an error can only be one of its events."""
        if self.status == 200:
            return self.body
        try:
            error = read_plain_json(self.body)
            error["error"]
        except (ValueError, LookupError, TypeError):
            error = dialect.error(self.status, f"The model's server answered {self.status}.")
        return dialect.error_event(error)


def about(uid: object, status: str) -> dict[str, str]:
    return {"x-reviewloop-run": str(uid), "x-reviewloop-status": status}


def headers_of(response: UpstreamResponse) -> dict[str, str]:
    return {name: value for name, value in response.headers.items() if name.startswith(_PASSED_BACK)}


def as_it_came(response: UpstreamResponse) -> GatewayResponse:
    return GatewayResponse(
        response.status, headers_of(response), bytes(response.body), response.message, is_as_it_came=True
    )


def released(reply: ProviderReply, changes: Changes | None) -> GatewayResponse:
    """Bytes that clients might read otherwise than they were reviewed are written anew, even if unchanged."""
    if changes is None and reply.response.is_regular:
        return as_it_came(reply.response)
    response = _replying(
        reply.request, reply.request.dialect.changed(reply.message, changes or Changes()), reply
    )
    return replace(response, is_changed=changes is not None)


def unreleased(request: GatewayRequest, run: Run, reply: ProviderReply | None) -> GatewayResponse:
    """With no reply, the run is of the user's text. It quotes no finding, since a user may see an error."""
    would_be_parsed = reply.would_be_parsed if reply else request.expects_json
    if request.settings.fallback and not would_be_parsed:
        frame = request.dialect.changed(reply.message, reply.without_other_words()) if reply else request.json
        response = _replying(request, request.dialect.saying(request.settings.fallback, frame), reply)
    else:
        what = "tool call" if run.tool else "reply" if reply else "user's message"
        response = error(request.dialect, 422, f"{_why_not(run).format(what)} See {run.url}")
    return response.marked(about(run.uid, run.status))


def _why_not(run: Run) -> str:
    if run.stop_reason == StopReason.AGENT_TOLD:
        return "The {} did not pass its review."
    waits = (
        "The {} was not approved in time."
        if run.tool
        else "The {} did not pass its review, and waits for a person."
    )
    return _WHY_NOT.get(Status(run.status), waits)


def error(dialect: Dialect, status: int, message: str) -> GatewayResponse:
    return GatewayResponse(status, JSON, as_bytes(dialect.error(status, message)))


def refusal(dialect: Dialect, why: BadInput) -> GatewayResponse:
    """A bad request gets the providers' 400, which leaves 422 to mean that nothing was released."""
    status = http_status(why)
    headers = {"retry-after": "1"} if isinstance(why, TooManyRequests) else {}
    return error(dialect, 400 if status == 422 else status, str(why)).marked(headers).caused_by(why)


def failed(call: Relayed, failure: ModelFailure) -> GatewayResponse:
    """For a first call that gave no reply."""
    return _error_for(call, failure).caused_by(failure)


def _error_for(call: Relayed, failure: ModelFailure) -> GatewayResponse:
    dialect, response = call.dialect, call.response
    if isinstance(failure, Braked):
        return error(dialect, 503, str(failure)).marked(_FOR_GOOD)
    if isinstance(failure, NotYet):
        wait = {"retry-after": str(math.ceil(failure.retry_after or 1))}
        return error(dialect, 429 if failure.retry_after else 503, f"No call was made: {failure}.").marked(
            wait
        )
    if isinstance(failure, Blocked) and not isinstance(failure, UnknownModel):
        return error(dialect, 502, f"reviewloop's own account failed. {failure}").marked(_FOR_GOOD)
    if response.status < 400:
        return error(dialect, 502, str(failure).capitalize())
    own = as_it_came(response)
    key = usable_account(dialect.vendor, call.provider).key
    return replace(own, body=own.body.replace(key.encode(), b"[key]")) if len(key) > 8 else own


def _replying(request: GatewayRequest, message: Json, reply: ProviderReply | None) -> GatewayResponse:
    headers = headers_of(reply.response) if reply else {}
    if not request.is_streamed:
        return GatewayResponse(200, headers | JSON, as_bytes(message), message, is_changed=True)
    events = as_stream(request.dialect, request.dialect.events(message, request.json), count())
    return GatewayResponse(200, headers | STREAM, events + request.dialect.closing, message, is_changed=True)
