"""The connection to the caller. A stream's headers wait a while for the outcome, so as to name it."""

import asyncio

from reviewloop.core import asgi
from reviewloop.core.asgi import Send
from reviewloop.gateway import answers
from reviewloop.gateway.answers import GatewayResponse
from reviewloop.gateway.dialect import Dialect
from reviewloop.runs.models import Run, Status
from reviewloop.runtime.llm.relaying import UpstreamResponse

KEEP_ALIVE_S = 5


class ResponseWriter:
    def __init__(self, send: Send, dialect: Dialect) -> None:
        self._send, self._dialect, self._loop = send, dialect, asyncio.get_running_loop()
        self._about: dict[str, str] = {}
        self._begun = self._passed_on = False
        self._keeping_alive: asyncio.Future[None] | None = None

    def expect_stream(self, run: Run, *, observed: bool) -> None:
        """From the run's thread."""
        self._about = answers.about(run, Status.OBSERVED if observed else Status.RUNNING)
        if not observed:
            self._loop.call_soon_threadsafe(self._start_keeping_alive)

    def pass_on(self, heard: UpstreamResponse, chunk: bytes) -> None:
        """From the run's thread: a piece of an observed stream."""
        self._passed_on = True
        writing = self._write(chunk, answers.STREAM | answers.headers_of(heard))
        asyncio.run_coroutine_threadsafe(writing, self._loop).result()

    async def finish(self, answer: GatewayResponse) -> None:
        if self._keeping_alive:
            self._keeping_alive.cancel()
        if self._passed_on:
            last = b"" if answer.status == 200 else b"\n\n" + answer.within_a_stream(self._dialect)
            await asgi.write(self._send, last, more=False)
        elif self._begun:
            await asgi.write(self._send, answer.within_a_stream(self._dialect), more=False)
        else:
            await asgi.respond(self._send, answer.status, answer.headers, answer.body)

    def _start_keeping_alive(self) -> None:
        self._keeping_alive = asyncio.ensure_future(self._keep_alive())

    async def _keep_alive(self) -> None:
        while True:
            await asyncio.sleep(KEEP_ALIVE_S)
            await self._write(self._dialect.KEEP_ALIVE, answers.STREAM)

    async def _write(self, chunk: bytes, headers: dict[str, str]) -> None:
        if not self._begun:
            self._begun = True
            await asgi.begin(self._send, 200, (headers | self._about).items())
        await asgi.write(self._send, chunk)
