"""A caller's own request, sent on as it came under the service's key. The reply is kept as it came too."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache

import httpx2

from reviewloop.engine.conversation import Unsorted
from reviewloop.engine.loop.prompts import Request
from reviewloop.runtime.connections import CONNECT_S, keeping_deadlines, read_up_to, shared_tls
from reviewloop.runtime.llm import wire
from reviewloop.runtime.llm.account import Account
from reviewloop.runtime.llm.dialect import Dialect, Json, SortedReply
from reviewloop.runtime.llm.exchange import LARGEST_REPLY, LONGEST_SILENCE_S, Exchange, ModelAnswer
from reviewloop.runtime.llm.unsorted import words_in

LARGEST_STREAM = 8 * LARGEST_REPLY  # most of a stream is its events' framing
_HOSTED = {"ANTHROPIC": "https://api.anthropic.com", "OPENAI": "https://api.openai.com/v1"}


@dataclass
class UpstreamResponse:
    status: int = 0  # until the server has answered
    headers: httpx2.Headers = field(default_factory=httpx2.Headers)
    body: bytearray = field(default_factory=bytearray)
    is_complete: bool = False  # all of its body has come
    # Once it has been read:
    message: Json | None = None  # as an unstreamed call gives it
    reply: SortedReply | None = None
    is_regular: bool = False  # so its bytes can stand for the message


@dataclass(frozen=True, kw_only=True)
class Relayed(Request):
    dialect: Dialect
    path: str  # after the provider's base URL, with any query
    body: bytes
    headers: dict[str, str]
    response: UpstreamResponse = field(default_factory=UpstreamResponse)
    on_chunk: Callable[[UpstreamResponse, bytes], object] | None = None


def call(exchange: Exchange) -> ModelAnswer:
    request = exchange.request
    assert isinstance(request, Relayed)
    dialect, upstream = request.dialect, request.response
    with wire.as_model_failures(exchange), closing(post(exchange.account, request)) as response:
        wire.require_success(response, exchange)
        chunks = _copied(response, request, exchange)
        kind = {"content-type": response.headers.get("content-type", "")}
        copied = httpx2.Response(200, headers=kind, content=chunks, request=response.request)
        try:
            message = wire.receive(copied, exchange, dialect.assembled)
        finally:
            if request.on_chunk:  # an observed reply goes on, even if it cannot be read
                deque(chunks, maxlen=0)
        dialect.report_usage(message, exchange)
        reply = dialect.read_reply(message)
        if loose := words_in(["".join(pieces) for pieces in exchange.loose.values()]):
            reply.parts.append(Unsorted(loose, None))
        upstream.message, upstream.reply, upstream.is_regular = message, reply, exchange.is_regular
        return reply.as_answer()


def post(account: Account, request: Relayed) -> httpx2.Response:
    """Within a `Deadline`. A refusal's body is read, and a reply's is still to be."""
    client, upstream = _client(account, threading.get_ident()), request.response
    url = (account.base_url or _HOSTED[account.vendor]).rstrip("/") + request.path
    upstream.status, upstream.body = 0, bytearray()
    response = client.send(
        client.build_request("POST", url, content=request.body, headers=request.headers), stream=True
    )
    upstream.status, upstream.headers = response.status_code, response.headers
    if not response.is_success:
        upstream.body += response.read()
    return response


def fetch(exchange: Exchange, request: Relayed) -> None:
    """For what costs nothing, such as counting tokens. Within a `Deadline`."""
    with closing(post(exchange.account, request)) as response:
        wire.require_success(response, exchange)
        request.response.body += read_up_to(LARGEST_REPLY, response)


def _copied(response: httpx2.Response, request: Relayed, exchange: Exchange) -> Iterator[bytes]:
    for chunk in response.iter_bytes():
        request.response.body += chunk
        if len(request.response.body) > LARGEST_STREAM:
            exchange.refuse_as_too_large()
        if request.on_chunk:
            request.on_chunk(request.response, chunk)
        yield chunk
    request.response.is_complete = True


@lru_cache(maxsize=1024)
def _client(account: Account, thread: int) -> httpx2.Client:
    headers = {"content-type": "application/json", "user-agent": "reviewloop"}
    if account.vendor == "ANTHROPIC":
        headers |= {"x-api-key": account.key, "anthropic-version": "2023-06-01"}
        headers |= {"anthropic-workspace-id": account.workspace} if account.workspace else {}
    else:
        headers["authorization"] = f"Bearer {account.key}"
    client = httpx2.Client(
        headers=headers,
        verify=shared_tls(),
        timeout=httpx2.Timeout(LONGEST_SILENCE_S, connect=CONNECT_S),
        event_hooks={"response": [wire.shorten_refusal]},
    )
    return keeping_deadlines(client)
