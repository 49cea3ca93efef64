"""A caller's own request, sent on as it came under the service's key. The reply is kept as it came too."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import httpx2

from reviewloop.engine.loop.prompts import Request
from reviewloop.runtime.connections import CONNECT_S, keeping_deadlines, read_up_to, shared_tls
from reviewloop.runtime.llm import anthropic_replies, openai_replies, wire
from reviewloop.runtime.llm.account import Account
from reviewloop.runtime.llm.exchange import LARGEST_REPLY, LONGEST_SILENCE_S, Exchange, ModelAnswer

LARGEST_STREAM = 8 * LARGEST_REPLY  # most of a stream is its events' framing
_HOSTED = {"ANTHROPIC": "https://api.anthropic.com", "OPENAI": "https://api.openai.com/v1"}


@dataclass
class UpstreamResponse:
    status: int = 0  # until the server has answered
    headers: httpx2.Headers = field(default_factory=httpx2.Headers)
    body: bytearray = field(default_factory=bytearray)
    message: Any = None  # the reply as an unstreamed call gives it


@dataclass(frozen=True, kw_only=True)
class Relayed(Request):
    path: str  # after the provider's base URL, with any query
    body: bytes
    headers: dict[str, str]
    heard: UpstreamResponse = field(default_factory=UpstreamResponse)
    on_chunk: Callable[[UpstreamResponse, bytes], object] | None = None


def call(exchange: Exchange) -> ModelAnswer:
    request = exchange.request
    assert isinstance(request, Relayed)
    replies = anthropic_replies if exchange.account.vendor == "ANTHROPIC" else openai_replies
    with wire.as_model_failures(exchange), closing(post(exchange.account, request)) as response:
        if not response.is_success:
            return wire.receive(response, exchange, replies.assembled)  # type: ignore[no-any-return]  # it raises
        kind = {"content-type": response.headers.get("content-type", "")}
        copied = httpx2.Response(
            200, headers=kind, content=_copied(response, request, exchange), request=response.request
        )
        request.heard.message = wire.receive(copied, exchange, replies.assembled)
        answer: ModelAnswer = replies.read(request.heard.message, exchange)
        return answer


def post(account: Account, request: Relayed) -> httpx2.Response:
    """Within a `Deadline`. A refusal's body is read, and a reply's is still to be."""
    client, heard = _client(account, threading.get_ident()), request.heard
    url = (account.base_url or _HOSTED[account.vendor]).rstrip("/") + request.path
    heard.status, heard.body = 0, bytearray()
    response = client.send(
        client.build_request("POST", url, content=request.body, headers=request.headers), stream=True
    )
    heard.status, heard.headers = response.status_code, response.headers
    if not response.is_success:
        heard.body += response.read()
    return response


def fetch(account: Account, request: Relayed) -> UpstreamResponse:
    """For what costs nothing, such as counting tokens. Within a `Deadline`."""
    with closing(post(account, request)) as response:
        if response.is_success:
            request.heard.body += read_up_to(LARGEST_REPLY, response)
    return request.heard


def _copied(response: httpx2.Response, request: Relayed, exchange: Exchange) -> Iterator[bytes]:
    for chunk in response.iter_bytes():
        request.heard.body += chunk
        if len(request.heard.body) > LARGEST_STREAM:
            exchange.refuse_as_too_large()
        if request.on_chunk:
            request.on_chunk(request.heard, chunk)
        yield chunk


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
