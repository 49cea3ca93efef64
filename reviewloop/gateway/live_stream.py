"""A stream that carries words before its outcome is known. Its reader gets one reply all the same."""

from dataclasses import replace
from itertools import count

from reviewloop.engine.conversation import as_read
from reviewloop.gateway.caller import Caller
from reviewloop.gateway.reply import ProviderReply
from reviewloop.gateway.request import GatewayRequest
from reviewloop.gateway.responses import GatewayResponse
from reviewloop.runs import actions
from reviewloop.runs.models import Run
from reviewloop.runtime.llm.dialect import Json, TextDelta, as_stream


class LiveStream:
    def __init__(self, request: GatewayRequest, caller: Caller) -> None:
        self.sent = ""  # of the draft
        self.shown = ""  # that, and the gateway's own sentences
        self.run: Run | None = None  # of the draft, once that is stored
        self._request = request
        self._dialect = request.dialect
        self._caller = caller
        self._writer = caller.writer
        self._opening: Json | None = None  # the reply that the stream began as
        self._numbers = count()

    @property
    def has_begun(self) -> bool:
        return self._opening is not None

    async def begin(self, opening: Json) -> None:
        """With all that stands before the text in this reply, none of which may need a review."""
        self._opening = opening
        before, self._delta, _ = self._around_text(self._dialect.spliced(opening, "", opening))
        await self._writer.write(as_stream(self._dialect, before, self._numbers))

    async def send(self, text: str) -> None:
        """More of the draft."""
        self.sent += text
        await self._show(text)

    async def say_holding(self, reply: ProviderReply) -> None:
        """Once, and only to a reader. A program would fail to parse it, and a thread would lack it."""
        request, holding = self._request, self._request.settings.holding
        has_said_it = self.shown != self.sent
        if not (holding and request.is_streamed) or has_said_it or reply.would_be_parsed:
            return
        if request.sorted.is_thread or request.sorted.begun:
            return
        if not self.has_begun:
            await self.begin(opening_of(reply))
        await self._show(f"\n\n{holding}" if self.shown else holding)

    async def record(self) -> None:
        """Whoever decides must know what the reader has already seen."""
        if self.run and self.sent and self.run.texts.streamed != self.shown:
            await self._caller.in_thread(actions.note_streamed, self.run, self.shown)

    def completed(self, response: GatewayResponse) -> GatewayResponse:
        """The response, less what has gone out already."""
        if self._opening is None or response.message is None:
            return response
        message = response.message
        is_as_begun = response.is_as_it_came and self.shown == self.sent
        if not (is_as_begun and self._around_text(message)[1].text.startswith(self.sent)):
            message = self._dialect.spliced(self._opening, self.shown + self._rest_of(message), message)
        _, delta, after = self._around_text(message)
        rest = delta._replace(text=delta.text.removeprefix(self.shown))
        body = as_stream(self._dialect, [rest, *after] if rest.text else after, self._numbers)
        self.shown = as_read(self._dialect.read_reply(message).parts)
        return replace(
            response,
            body=body + self._dialect.closing,
            message=message,
            is_changed=response.is_changed or message != response.message,
        )

    def _rest_of(self, message: Json) -> str:
        text = as_read(self._dialect.read_reply(message).parts)
        if self.shown == self.sent and text.startswith(self.sent):
            return text.removeprefix(self.sent)
        rest = text.removeprefix(self.sent).lstrip()
        return rest and f"\n\n{rest}"

    async def _show(self, text: str) -> None:
        self.shown += text
        await self.record()  # first, in case the process dies
        await self._writer.write(as_stream(self._dialect, [self._delta.as_event(text)], self._numbers))

    def _around_text(self, message: Json) -> tuple[list[Json | TextDelta], TextDelta, list[Json | TextDelta]]:
        """Its events before its first text, that text's, and those after it."""
        events = list(self._dialect.events(message, self._request.json))
        at, delta = next((at, one) for at, one in enumerate(events) if isinstance(one, TextDelta))
        return events[:at], delta, events[at + 1 :]


def opening_of(reply: ProviderReply) -> Json:
    """For a reply that is kept back. Its thinking stays only if a provider would want it with a call."""
    dialect = reply.request.dialect
    bare = dialect.changed(reply.message, reply.without_other_words())
    return bare if reply.calls else dialect.saying("", bare)
