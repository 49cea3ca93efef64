"""The caller's own model revises its reply, in the caller's own conversation."""

import asyncio
import json
from dataclasses import replace
from itertools import count

from reviewloop.engine.loop import prompts
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.loop.steps import Feedback
from reviewloop.engine.requests.item import storable
from reviewloop.gateway.caller import Caller
from reviewloop.gateway.reply import ProviderReply
from reviewloop.runs.billing.brakes import Meter
from reviewloop.runtime.driver import Answered, Driver
from reviewloop.runtime.llm.dialect import Correction, Json
from reviewloop.runtime.llm.failures import ModelFailure
from reviewloop.runtime.llm.relayed import Relayed
from reviewloop.runtime.reviewing import wait_before_next_try


class RelayedModel:
    def __init__(self, first: ProviderReply) -> None:
        self.first_draft = first.draft
        self.rules = first.request.rubric.version.rules  # as the loop is to follow them
        self._first = self._latest = first
        self._request = first.request
        self._came_in = {first.draft: first.message}

    @property
    def reply_to_answer_with(self) -> ProviderReply:
        """The first one, whose calls stand. But a thread can go on only from its latest."""
        return self._latest if self._request.sorted.is_thread else self._first

    def message_of(self, draft: str) -> Json | None:
        """None for a draft that code or a person made."""
        return self._came_in.get(draft)

    async def revise(self, feedback: Feedback, driver: Driver, meter: Meter, caller: Caller) -> Answered:
        request = self._request
        correction = await self._correction(feedback, driver)
        body = await caller.reading(
            request,
            lambda: json.dumps(request.dialect.corrected(request.json_for_provider, correction)).encode(),
        )
        tries = count(1)
        while True:
            call = request.relayed(feedback.round + 1, body)
            try:
                return call, self._revision(call, await self._relay(meter, call, driver.call_timeout_s))
            except ModelFailure as failure:
                try:
                    await asyncio.sleep(wait_before_next_try(failure, next(tries)))
                except ModelFailure as final:
                    return call, final

    async def _correction(self, feedback: Feedback, driver: Driver) -> Correction:
        asked = self._request.sorted
        draft = feedback.draft or ""
        is_last_turn = not asked.is_thread or draft == self._latest.draft
        findings = prompts.correction(feedback.findings, self._how_to_answer, None if is_last_turn else draft)
        if not asked.prefill:  # what was said before a pause has gone out, and cannot be written again
            draft = draft.removeprefix(self._first.opening)
        return Correction(draft, findings, asked.prefill, self._latest.message)

    async def _relay(self, meter: Meter, call: Relayed, timeout: float) -> Reply:
        return await meter.relay(call, timeout)

    def _revision(self, call: Relayed, reply: Reply) -> Reply:
        first = self._first
        revision = self._latest = ProviderReply(self._request, call.response, reply)
        draft = self._draft_of(revision)
        self._came_in[draft] = revision.message
        # One that calls a tool in place of answering is not the whole reply.
        is_other_kind = revision.is_interim != first.is_interim and (
            revision.is_interim or self._request.sorted.is_thread
        )
        tells_of_the_review = prompts.copies_a_fence(draft) and not prompts.copies_a_fence(first.draft)
        is_unusable = (
            is_other_kind or tells_of_the_review or self.reply_to_answer_with.with_draft(draft) is None
        )
        ending = "cut_off" if is_unusable and revision.ending == "finished" else revision.ending
        return replace(reply, text=draft, ending=ending)

    def _draft_of(self, revision: ProviderReply) -> str:
        if self._first.answers:
            return revision.draft
        return storable((revision.opening and self._first.opening) + revision.text)

    @property
    def _how_to_answer(self) -> str:
        if self._first.answers:
            return f"Answer by calling {self._first.answers[0].name} as before"
        if self._first.calls and self._request.sorted.is_thread:
            return "Make the same tool calls again after it"
        return prompts.REPLY_ALONE
