"""`stream: sentences`. Each sentence goes out once it has passed, and a model goes on from one that fails."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from reviewloop.engine.conversation import Unsorted, only
from reviewloop.engine.loop import prompts
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.loop.steps import Feedback
from reviewloop.engine.requests.item import storable
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.streaming.boundaries import is_prose
from reviewloop.engine.streaming.continuation import Continuation
from reviewloop.engine.streaming.gate import SentenceGate
from reviewloop.gateway.caller import Caller
from reviewloop.gateway.live_stream import LiveStream, opening_of
from reviewloop.gateway.reply import ProviderReply
from reviewloop.gateway.request import GatewayRequest
from reviewloop.gateway.reviser import RelayedModel
from reviewloop.runs.billing.brakes import Braked, Meter
from reviewloop.runtime.driver import Answered, Driver
from reviewloop.runtime.llm.dialect import Assembly, Correction, Json
from reviewloop.runtime.llm.failures import ModelFailure
from reviewloop.runtime.llm.relayed import Relayed, UpstreamResponse

# After a sentence fails, the reply may go on for so long. It may yet show its working, or come to its end.
READS_ON_S = 1.0


def goes_by_sentences(request: GatewayRequest) -> bool:
    """Not if its words may announce a call that is then refused, or must fit what the provider has."""
    if request.settings.stream != "sentences" or not request.is_streamed or request.expects_json:
        return False
    asked = request.sorted
    return not (any(map(request.settings.rubric_for, asked.tools)) or asked.begun or asked.is_thread)


class SentenceStream:
    def __init__(self, request: GatewayRequest, caller: Caller, live: LiveStream) -> None:
        self.live = live
        self._request = request
        self._caller = caller
        self._subject = request.subject()
        self._opening: Json | None = None  # the reply that the stream is to begin as
        self._continuation = Continuation("")
        self._cut_at: str | None = None  # the text that failed, if the latest call was ended there

    async def relay(self, meter: Meter, call: Relayed, timeout: float) -> Reply:
        """Makes the call, and meanwhile sends what passes of its reply."""
        grew = asyncio.Event()
        asking = asyncio.ensure_future(meter.relay(replace(call, on_event=grew.set), timeout))
        asking.add_done_callback(lambda _: grew.set())
        try:
            failing = await self._follow(call.response, asking, grew)
            if failing:
                call.response.cut_short()
            paid = await asking
        finally:
            asking.cancel()
        self._cut_at = failing if call.response.was_cut_short else None
        if self._cut_at and call.response.message:  # nothing that came later may make a part of a reply pass
            call.response.message = call.dialect.saying(self._cut_at, call.response.message)
            call.response.reply = None
        return paid

    def draft_of(self, reply: ProviderReply) -> str:
        """All that its reader would have, from the stream's first word."""
        text = storable(reply.text)
        draft = self._cut_at or self._continuation.joined(text, is_whole=True)
        if draft.startswith(self.live.sent):
            return draft
        return Continuation(self.live.sent).joined(text, is_whole=True)  # it is not what its stream said

    async def go_on_from(self, draft: str, subject: Subject, first: ProviderReply) -> None:
        """Sends what passes of a whole draft that failed. The next call continues that."""
        self._subject = subject
        self._opening = opening_of(first)
        if is_prose(draft) and draft.startswith(self.live.sent):
            await self._send(self._new_gate(), draft + "\n\n")
        self._continuation = Continuation(self.live.sent, draft)

    async def _follow(
        self, response: UpstreamResponse, asking: asyncio.Future[Reply], grew: asyncio.Event
    ) -> str | None:
        """Until the reply has ended, or cannot be followed. Gives its text if that has long failed."""
        gate = self._new_gate()
        written = _Written(response)
        read_at = passed_at = time.monotonic()
        wake_at: float | None = None
        while True:
            await _until(grew, wake_at)
            if asking.done() or not is_prose(written.update()):
                return None
            text = self._continuation.joined(written.text)
            wake_at = read_at + gate.rest_s(len(text))
            if time.monotonic() < wake_at:
                continue
            if not gate.failing:
                passed_at = time.monotonic()
            if response.assembly and gate.has_new_sentence(text):
                if prompts.copies_a_fence(text[len(gate.sent) :]) or not self._can_begin(response.assembly):
                    return None
                await self._send(gate, text)
            read_at = time.monotonic()
            # Where there are tools, a call may still follow, and would be lost.
            wake_at = passed_at + READS_ON_S if gate.failing and not self._request.sorted.tools else None
            if wake_at and read_at >= wake_at:
                return gate.failing

    def _new_gate(self) -> SentenceGate:
        return SentenceGate(Facts.to_check(self._request.rubric.version.rules, self._subject), self.live.sent)

    def _can_begin(self, assembly: Assembly) -> bool:
        """Not if anything that came before the text needs a review."""
        with suppress(AttributeError, LookupError, TypeError):  # the call will fail for that
            if self._opening is None:
                so_far = assembly.so_far()
                if not only(Unsorted, self._request.dialect.read_reply(so_far).parts):
                    self._opening = so_far
        return self._opening is not None

    async def _send(self, gate: SentenceGate, text: str) -> None:
        if passed := await self._caller.in_thread(self._release, gate, text):
            assert self._opening
            if not self.live.has_begun:
                await self.live.begin(self._opening)
            await self.live.send(passed)

    def _release(self, gate: SentenceGate, text: str) -> str:
        try:
            self._caller.brakes.require_unpaused(self._request.rubric.pk)
        except Braked:
            return ""
        return gate.release(text)


class ContinuingModel(RelayedModel):
    """It goes on from what has been sent, rather than write its reply again."""

    def __init__(self, first: ProviderReply, sentences: SentenceStream) -> None:
        super().__init__(first)
        self._sentences = sentences
        self._live = sentences.live
        if self._live.sent:
            self.first_draft = sentences.draft_of(first)
        # Code might mend what has gone out. And drafts that were ended at different points cannot be ranked.
        bounds = self.rules.loop.model_copy(update={"mend": False, "patience": self.rules.loop.max_rounds})
        self.rules = self.rules.model_copy(update={"loop": bounds})

    async def revise(self, feedback: Feedback, driver: Driver, meter: Meter, caller: Caller) -> Answered:
        """If a call breaks off after more has gone out, that is a round, and the model may go on from it."""
        sent = self._live.sent
        call, answer = await super().revise(feedback, driver, meter, caller)
        if isinstance(answer, ModelFailure) and answer.paid and self._live.sent != sent:
            return call, replace(answer.paid, text=self._live.sent, ending="cut_off")
        return call, answer

    async def _correction(self, feedback: Feedback, driver: Driver) -> Correction:
        latest = driver.history.rounds[-1]
        draft = latest.draft if latest.review.complete else self._live.sent
        await self._sentences.go_on_from(draft, driver.facts.subject, self._first)
        if not self._live.sent:
            return await super()._correction(feedback, driver)
        asked = prompts.continuation(latest.review.findings, self._live.sent)
        return Correction(draft, asked, "", self._latest.message)

    async def _relay(self, meter: Meter, call: Relayed, timeout: float) -> Reply:
        return await self._sentences.relay(meter, call, timeout)

    def _draft_of(self, revision: ProviderReply) -> str:
        return self._sentences.draft_of(revision)


class _Written:
    """The reply's first block of text, as far as it has come."""

    def __init__(self, response: UpstreamResponse) -> None:
        self.text = ""
        self._response = response
        self._taken = 0

    def update(self) -> str:
        assembly = self._response.assembly
        pieces = assembly.first_text()[self._taken :] if assembly else []
        self._taken += len(pieces)
        self.text += storable("".join(piece for piece in pieces if isinstance(piece, str)))
        return self.text


async def _until(event: asyncio.Event, at_the_latest: float | None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(at_the_latest and at_the_latest - time.monotonic()):
            await event.wait()
    event.clear()
