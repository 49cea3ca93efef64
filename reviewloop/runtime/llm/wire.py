"""What is alike in both SDKs' calls: the client, and reading a reply within the limits of time and size."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from types import ModuleType
from typing import Any

import httpx2

from reviewloop.engine.exact_json import remembering_digits
from reviewloop.engine.requests.item import storable
from reviewloop.runtime.connections import CONNECT_S, keeping_deadlines, read_up_to, shared_tls
from reviewloop.runtime.deadlines import current_deadline
from reviewloop.runtime.llm.account import VENDORS, Account
from reviewloop.runtime.llm.exchange import LARGEST_REPLY, LONGEST_SILENCE_S, Exchange
from reviewloop.runtime.llm.failures import Blocked, Busy, failure_for

_LARGEST_REFUSAL = 64_000
_OF_THE_WIRE = (httpx2.HTTPError, httpx2.InvalidURL, OSError)

# Puts a stream's events together as the JSON that an unstreamed call gives.
Assembler = Callable[[Iterator[Any], Exchange], Any]


def client_settings(sdk: ModuleType, account: Account) -> dict[str, Any]:
    return {"api_key": account.key, "base_url": account.base_url, **transport_settings(sdk)}


def transport_settings(sdk: ModuleType) -> dict[str, Any]:
    """Each thread has its own client, since a shared pool scans every connection on every request."""
    http = sdk.DefaultHttpxClient(verify=shared_tls(), event_hooks={"response": [shorten_refusal]})
    return {
        "http_client": keeping_deadlines(http),
        "max_retries": 0,  # they would sleep in a worker's thread
    }


def post(sdk: ModuleType, client: Any, url: str, body: dict[str, Any]) -> httpx2.Response:
    """As the SDK's own method posts it, whose typed answer would be a third of the call's work."""
    options = {"timeout": httpx2.Timeout(LONGEST_SILENCE_S, connect=CONNECT_S)}
    try:
        response = client.post(url, body=body, cast_to=httpx2.Response, options=options, stream=True)
    except sdk.APIStatusError as refusal:
        response = refusal.response
    except sdk.APIConnectionError as error:
        cause = error.__cause__
        raise (cause if isinstance(cause, _OF_THE_WIRE) else OSError(error.message)) from None
    assert isinstance(response, httpx2.Response)
    return response


def require_success(response: httpx2.Response, exchange: Exchange) -> None:
    if not response.is_success:
        vendor = exchange.account.vendor
        raise failure_for(vendor, exchange.model, response.status_code, response.headers, response.text)


def receive(response: httpx2.Response, exchange: Exchange, assemble: Assembler) -> Any:
    with closing(response):
        require_success(response, exchange)
        exchange.begun = True
        if response.headers.get("content-type", "").lower().startswith("text/event-stream"):
            reply = assemble(_events(response, exchange), exchange)
        elif len(body := read_up_to(LARGEST_REPLY + 1, response)) > LARGEST_REPLY:
            exchange.refuse_as_too_large()
        else:
            reply = _parsed(body.decode("utf-8-sig", errors="replace"), exchange)
        exchange.ended = True
        return reply


@contextmanager
def as_model_failures(exchange: Exchange) -> Iterator[None]:
    try:
        yield
    except httpx2.InvalidURL:
        raise Blocked(
            f"{VENDORS[exchange.account.vendor].address} or a proxy's variable is not a URL."
        ) from None
    except (httpx2.HTTPError, OSError) as error:
        deadline = current_deadline()
        exchange.begun |= deadline.request_sent and not isinstance(error, httpx2.ProxyError)
        why = deadline.why_over or storable(str(error)[:200]) or type(error).__name__
        raise Busy(f"the call to the model's server broke off: {why}") from None
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        exchange.begun = bool(exchange.received or exchange.reported.input)  # or it was a proxy's own page
        raise Busy("the model's server answered with something other than a whole reply") from None


def _parsed(text: str, exchange: Exchange) -> Any:
    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        exchange.expect(len(fields) == len(pairs))  # readers disagree on a key that appears twice
        return fields

    return json.loads(text, parse_float=remembering_digits, object_pairs_hook=as_object)


def _events(response: httpx2.Response, exchange: Exchange) -> Iterator[Any]:
    """Read to the very end, so that the connection can be used again."""
    is_done = False
    try:
        for event in httpx2.EventSource(response, max_event_size=LARGEST_REPLY):
            if event.data == "[DONE]":
                is_done = True
            elif event.data:
                data = _parsed(event.data, exchange)
                if data.get("error"):
                    raise Busy(f"the model's server broke off its reply: {storable(event.data[:200])}")
                # Some clients go by an event's name and others by its type, and some stop at [DONE].
                exchange.expect(not is_done and data.get("type", event.event) == event.event)
                yield data
    except httpx2.SSEError:
        exchange.refuse_as_too_large()


def shorten_refusal(response: httpx2.Response) -> None:
    """The SDKs read an error's body whole, however large. Its status stands even if the body never comes."""
    if not response.is_success:
        body, unread = b"", httpx2.Response(200, headers=response.headers, stream=response.stream)
        with closing(unread), suppress(httpx2.HTTPError, OSError):
            body = read_up_to(_LARGEST_REFUSAL, unread)
        response.stream = httpx2.ByteStream(body)
        response.headers.pop("content-encoding", None)
        current_deadline().request_sent = False
