"""What is alike in all calls: the SDKs' clients, and reading a reply within the limits of time and size."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from types import ModuleType
from typing import Any

import httpx2

from reviewloop.engine.exact_json import remembering_digits
from reviewloop.engine.requests.item import storable
from reviewloop.runtime.connections import CONNECT_S, keeping_deadlines, read_up_to, shared_tls
from reviewloop.runtime.deadlines import current_deadline
from reviewloop.runtime.llm.account import Account
from reviewloop.runtime.llm.dialect import Assembly
from reviewloop.runtime.llm.exchange import LARGEST_REPLY, LONGEST_SILENCE_S, Exchange
from reviewloop.runtime.llm.failures import Blocked, Busy, failure_for

LARGEST_REFUSAL = 64_000
_OF_THE_WIRE = (httpx2.HTTPError, httpx2.InvalidURL, OSError)


def client_settings(sdk: ModuleType, account: Account) -> dict[str, Any]:
    return {"api_key": account.key, "base_url": account.base_url, **transport_settings(sdk)}


def transport_settings(sdk: ModuleType) -> dict[str, Any]:
    """Each thread has its own client, since a shared pool scans every connection on every request."""
    http = sdk.DefaultHttpxClient(verify=shared_tls(), event_hooks={"response": [_shorten_refusal]})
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


def receive(response: httpx2.Response, exchange: Exchange, assembly: Callable[[Exchange], Assembly]) -> Any:
    with closing(response):
        if not response.is_success:
            raise failure_for(
                exchange.account, exchange.model, response.status_code, response.headers, response.text
            )
        exchange.begun = True
        if not is_stream(response.headers):
            return read_whole(read_up_to(LARGEST_REPLY + 1, response), exchange)
        reader = EventReader(assembly(exchange), exchange)
        # To the very end, so that the connection can be used again.
        for event in httpx2.EventSource(response, max_event_size=LARGEST_REPLY):
            reader.add(event)
        return reader.whole()


def is_stream(headers: Mapping[str, str]) -> bool:
    return headers.get("content-type", "").lower().startswith("text/event-stream")


def read_whole(body: bytes | bytearray, exchange: Exchange) -> Any:
    if len(body) > LARGEST_REPLY:
        exchange.refuse_as_too_large()
    reply = _parsed(body.decode("utf-8-sig", errors="replace"), exchange)
    exchange.ended = True
    return reply


class EventReader:
    def __init__(self, assembly: Assembly, exchange: Exchange) -> None:
        self._assembly = assembly
        self._exchange = exchange
        self._is_done = False

    def add(self, event: httpx2.ServerSentEvent) -> None:
        if event.data == "[DONE]":
            self._is_done = True
        elif event.data:
            data = _parsed(event.data, self._exchange)
            if data.get("error") or data.get("type") == "error":
                raise Busy(f"the model's server broke off its reply: {storable(event.data[:200])}")
            # Some clients go by an event's name and others by its type, and some stop at [DONE].
            self._exchange.expect(not self._is_done and data.get("type", event.event) == event.event)
            self._assembly.add(data)

    def whole(self) -> Any:
        reply = self._assembly.whole()
        self._exchange.ended = True
        return reply


@contextmanager
def as_model_failures(exchange: Exchange) -> Iterator[None]:
    """Within a `Deadline`."""
    try:
        with unreadable_as_failure(exchange):
            yield
    except httpx2.InvalidURL:
        raise not_a_url(exchange.account) from None
    except (httpx2.HTTPError, OSError) as error:
        deadline = current_deadline()
        exchange.begun |= deadline.request_sent and not isinstance(error, httpx2.ProxyError)
        raise broke_off(deadline.why_over or error) from None


@contextmanager
def unreadable_as_failure(exchange: Exchange) -> Iterator[None]:
    try:
        yield
    except httpx2.SSEError:
        exchange.refuse_as_too_large()
    except OSError:  # a refused certificate is a ValueError too
        raise
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        exchange.begun = bool(exchange.received or exchange.reported.input)  # or it was a proxy's own page
        raise Busy("the model's server answered with something other than a whole reply") from None


def not_a_url(account: Account) -> Blocked:
    return Blocked(f"{account.address_setting} or a proxy's variable is not a URL.")


def broke_off(why: str | Exception) -> Busy:
    return Busy(f"the call to the model's server broke off: {storable(str(why)[:200]) or type(why).__name__}")


def _parsed(text: str, exchange: Exchange) -> Any:
    def as_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        exchange.expect(len(fields) == len(pairs))  # readers disagree on a key that appears twice
        return fields

    return json.loads(text, parse_float=remembering_digits, object_pairs_hook=as_object)


def _shorten_refusal(response: httpx2.Response) -> None:
    """The SDKs read an error's body whole, however large. Its status stands even if the body never comes."""
    if not response.is_success:
        body, unread = b"", httpx2.Response(200, headers=response.headers, stream=response.stream)
        with closing(unread), suppress(httpx2.HTTPError, OSError):
            body = read_up_to(LARGEST_REFUSAL, unread)
        response.stream = httpx2.ByteStream(body)
        response.headers.pop("content-encoding", None)
        current_deadline().request_sent = False
