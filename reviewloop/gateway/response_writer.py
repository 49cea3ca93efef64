"""Writes the response. A stream's headers wait a while for the outcome, so as to name it."""

import asyncio

from reviewloop.core import asgi
from reviewloop.core.asgi import Send
from reviewloop.gateway import responses
from reviewloop.gateway.responses import GatewayResponse
from reviewloop.runtime.llm.dialect import Dialect
from reviewloop.runtime.llm.relayed import UpstreamResponse

KEEP_ALIVE_S = 5


class ResponseWriter:
    def __init__(self, send: Send, dialect: Dialect) -> None:
        self.early_headers: dict[str, str] = {}  # for a stream that begins before the outcome is known
        self._send = send
        self._dialect = dialect
        self._begun = False
        self._unsent: bytes | None = None  # of an observed stream. None unless one is being passed on
        self._keeping_alive: asyncio.Future[None] | None = None

    def keep_alive(self) -> None:
        self._keeping_alive = asyncio.ensure_future(self._keep_alive())

    async def pass_on(self, response: UpstreamResponse, chunk: bytes) -> None:
        """A piece of an observed stream.

        Its last event waits for `finish`, since a caller may then look up the run at once.
        """
        self.early_headers |= responses.headers_of(response)
        due, self._unsent = self._unsent or b"", b""
        if self._dialect.last_event in chunk:
            self._unsent = chunk
        else:
            due += chunk
        if due:
            await self.write(due)

    async def finish(self, response: GatewayResponse) -> None:
        if self._keeping_alive:
            self._keeping_alive.cancel()
        if self._unsent is not None:
            broke_off = b"" if response.status == 200 else b"\n\n" + response.within_a_stream(self._dialect)
            await self.write(self._unsent + broke_off, more=False)
        elif self._begun:
            await self.write(response.within_a_stream(self._dialect), more=False)
        else:
            await asgi.respond(self._send, response.status, response.headers, response.body)

    async def _keep_alive(self) -> None:
        while True:
            await asyncio.sleep(KEEP_ALIVE_S)
            await self.write(self._dialect.keep_alive)

    async def write(self, chunk: bytes, *, more: bool = True) -> None:
        if not self._begun:
            self._begun = True
            await asgi.begin(self._send, 200, (responses.STREAM | self.early_headers).items())
        await asgi.write(self._send, chunk, more=more)
