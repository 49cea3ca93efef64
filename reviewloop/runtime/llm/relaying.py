"""Sends a caller's request on under the service's key. The reply is read, and also kept as it came."""

import asyncio
import re
import ssl
import sys
from collections.abc import AsyncIterator
from functools import lru_cache, partial
from urllib.request import getproxies, proxy_bypass
from weakref import WeakKeyDictionary

import aiohttp
import httpx2
from yarl import URL

from reviewloop.engine.conversation import Unsorted
from reviewloop.runtime.connections import CONNECT_S, shared_tls
from reviewloop.runtime.deadlines import HangUp
from reviewloop.runtime.llm import wire
from reviewloop.runtime.llm.account import Account
from reviewloop.runtime.llm.dialect import Json
from reviewloop.runtime.llm.exchange import LARGEST_REPLY, LONGEST_SILENCE_S, Exchange, ModelAnswer
from reviewloop.runtime.llm.failures import failure_for
from reviewloop.runtime.llm.prices import Tokens
from reviewloop.runtime.llm.relayed import Relayed
from reviewloop.runtime.llm.unsorted import words_in

LARGEST_STREAM = 8 * LARGEST_REPLY  # most of a stream is its events' framing
_PROMPT_TOKENS = re.compile(rb'"prompt_tokens"\s*:\s*(\d{1,9})')
_NOT_SENT = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.ClientHttpProxyError)

_sessions: WeakKeyDictionary[asyncio.AbstractEventLoop, aiohttp.ClientSession] = WeakKeyDictionary()


async def call(exchange: Exchange, seconds: float, hang_up: HangUp) -> ModelAnswer:
    """Raises ModelFailure."""
    request = exchange.request
    assert isinstance(request, Relayed)
    relay = _Relay(exchange, request)
    listener = partial(asyncio.get_running_loop().call_soon_threadsafe, relay.end)
    hang_up.listeners.add(listener)
    try:
        if hang_up.is_set():
            raise wire.broke_off("the call was hung up")
        return await relay.answer(seconds)
    except TimeoutError as error:
        exchange.begun &= not isinstance(error, _NOT_SENT)
        why = "the call was hung up" if hang_up.is_set() else f"no answer within {seconds:g} seconds"
        raise wire.broke_off(str(error) or why) from None
    except aiohttp.ClientPayloadError:
        raise wire.broke_off("its connection closed before the reply had ended") from None
    except (aiohttp.InvalidURL, aiohttp.NonHttpUrlClientError):
        exchange.begun = False
        raise wire.not_a_url(exchange.account) from None
    except (aiohttp.ClientError, OSError) as error:
        exchange.begun &= not isinstance(error, _NOT_SENT)
        # The words of such an error hold the URL, which may hold a proxy's password.
        raise wire.broke_off(
            error.message if isinstance(error, aiohttp.ClientResponseError) else error
        ) from None
    finally:
        hang_up.listeners.discard(listener)
        request.response.assembly = None
        request.response.cut_short = lambda: None


class _Relay:
    def __init__(self, exchange: Exchange, request: Relayed) -> None:
        self._exchange = exchange
        self._request = request
        self._upstream = request.response
        self._limit: asyncio.Timeout | None = None  # while the call is under way
        self._is_cut_short = False

    def end(self) -> None:
        if self._limit and not self._limit.expired():
            self._limit.reschedule(0)

    async def answer(self, seconds: float) -> ModelAnswer:
        try:
            async with asyncio.timeout(seconds) as self._limit, await self._send() as response:
                with wire.unreadable_as_failure(self._exchange):
                    return await self._receive(response)
        except TimeoutError:
            if not (self._is_cut_short and self._upstream.assembly):
                raise
            with wire.unreadable_as_failure(self._exchange):
                self._exchange.expect(False)
                self._upstream.was_cut_short = True
                return self._sorted(self._upstream.assembly.so_far())
        finally:
            self._limit = None

    async def _send(self) -> aiohttp.ClientResponse:
        account, request = self._exchange.account, self._request
        self._exchange.begun = True  # probably, from now on
        return await _session().request(
            "POST" if request.body else "GET",
            account.address + request.path,
            data=request.body or None,
            headers=_headers_of(account) | request.headers,
            proxy=_proxy_for(account.address),
            allow_redirects=False,
        )

    async def _receive(self, response: aiohttp.ClientResponse) -> ModelAnswer:
        exchange, upstream = self._exchange, self._upstream
        upstream.status = response.status
        upstream.headers = {name.lower(): value for name, value in response.headers.items()}
        if not 200 <= response.status < 300:
            exchange.begun = False
            await self._keep_refusal(response)
            said = upstream.body.decode(errors="replace")
            raise failure_for(exchange.account, exchange.model, response.status, upstream.headers, said)
        if wire.is_stream(upstream.headers):
            return self._sorted(await self._assembled(response))
        await self._keep_the_rest(response)
        if not self._request.is_opaque:
            return self._sorted(wire.read_whole(upstream.body, exchange))
        counted = _PROMPT_TOKENS.search(upstream.body)
        exchange.reported = Tokens(int(counted[1]) if counted else 0)
        exchange.ended = True
        return ModelAnswer("", "finished")

    async def _assembled(self, response: aiohttp.ClientResponse) -> Json:
        upstream = self._upstream
        upstream.assembly = self._request.dialect.assembly(self._exchange)
        upstream.cut_short = self._cut_short
        reader = wire.EventReader(upstream.assembly, self._exchange)
        # httpx2 comes with the SDKs, and only parses the events here.
        stream = httpx2.Response(
            200,
            headers={"content-type": "text/event-stream"},
            content=self._chunks(response),
            request=httpx2.Request("POST", "/"),
        )
        try:
            async for event in httpx2.EventSource(stream, max_event_size=LARGEST_REPLY):
                reader.add(event)
                self._request.on_event()
            message: Json = reader.whole()
            return message
        except Exception:
            if self._request.on_chunk and len(upstream.body) <= LARGEST_STREAM:
                await self._keep_the_rest(response)
            raise

    def _cut_short(self) -> None:
        self._is_cut_short = True
        self.end()

    def _sorted(self, message: Json) -> ModelAnswer:
        exchange, upstream, dialect = self._exchange, self._upstream, self._request.dialect
        dialect.report_usage(message, exchange)
        reply = dialect.read_reply(message)
        if loose := words_in(["".join(pieces) for pieces in exchange.loose.values()]):
            reply.parts.append(Unsorted(loose, None))
        upstream.message = message
        upstream.reply = reply
        upstream.is_regular = exchange.is_regular
        return reply.as_answer()

    async def _chunks(self, response: aiohttp.ClientResponse) -> AsyncIterator[bytes]:
        async for chunk in response.content.iter_any():
            self._upstream.body += chunk
            if len(self._upstream.body) > LARGEST_STREAM:
                self._exchange.refuse_as_too_large()
            if self._request.on_chunk:
                await self._request.on_chunk(self._upstream, chunk)
            yield chunk
        self._upstream.is_complete = True

    async def _keep_the_rest(self, response: aiohttp.ClientResponse) -> None:
        async for _ in self._chunks(response):
            pass

    async def _keep_refusal(self, response: aiohttp.ClientResponse) -> None:
        """Its status stands even if its body never comes."""
        try:
            self._upstream.body += await response.content.readexactly(wire.LARGEST_REFUSAL)
        except asyncio.IncompleteReadError as shorter:
            self._upstream.body += shorter.partial
        except aiohttp.ClientError:
            pass


def _session() -> aiohttp.ClientSession:
    loop = asyncio.get_running_loop()
    if loop not in _sessions:
        # On Linux, the SDKs' context reads the same certificates again for each connection, in this loop.
        tls = ssl.create_default_context() if sys.platform == "linux" else shared_tls()
        _sessions[loop] = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, ssl=tls),
            cookie_jar=aiohttp.DummyCookieJar(),  # or one team's cookies would go with another's calls
            timeout=aiohttp.ClientTimeout(sock_connect=CONNECT_S, sock_read=LONGEST_SILENCE_S),
        )
    return _sessions[loop]


def _headers_of(account: Account) -> dict[str, str]:
    headers = {"content-type": "application/json", "user-agent": "reviewloop"}
    if account.vendor == "OPENAI":
        return headers | {"authorization": f"Bearer {account.key}"}
    workspace = {"anthropic-workspace-id": account.workspace} if account.workspace else {}
    return headers | workspace | {"x-api-key": account.key, "anthropic-version": "2023-06-01"}


@lru_cache(maxsize=256)
def _proxy_for(base_url: str) -> str | None:
    """By the environment. aiohttp would look that up in a thread for each request."""
    url, proxies = URL(base_url), getproxies()
    return None if proxy_bypass(url.host or "") else proxies.get(url.scheme) or proxies.get("all")
