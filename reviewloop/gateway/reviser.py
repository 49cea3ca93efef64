"""The caller's own model revises its reply, in the caller's own conversation."""

import json
from dataclasses import replace

from reviewloop.engine.loop import prompts
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.loop.steps import Feedback
from reviewloop.engine.requests.item import storable
from reviewloop.gateway.reply import ProviderReply
from reviewloop.runtime.llm.dialect import Correction, Json
from reviewloop.runtime.llm.relaying import Relayed


class RelayedModel:
    def __init__(self, first: ProviderReply) -> None:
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

    def request_for(self, feedback: Feedback) -> Request:
        asked = self._request.sorted
        draft = feedback.draft or ""
        is_last_turn = not asked.is_thread or draft == self._latest.draft
        findings = prompts.correction(feedback.findings, self._how_to_answer, None if is_last_turn else draft)
        if not asked.prefill:  # what was said before a pause has gone out, and cannot be written again
            draft = draft.removeprefix(self._first.opening)
        correction = Correction(draft, findings, asked.prefill, self._latest.message)
        body = self._request.dialect.corrected(self._request.json, correction)
        return self._request.relayed(feedback.round + 1, json.dumps(body).encode())

    def draft_in(self, request: Relayed, reply: Reply) -> Reply:
        first = self._first
        revision = self._latest = ProviderReply(self._request, request.response, reply)
        draft = (
            revision.draft
            if first.answers
            else storable((revision.opening and first.opening) + revision.text)
        )
        self._came_in[draft] = revision.message
        # One that calls a tool in place of answering is not the whole reply.
        is_other_kind = revision.is_interim != first.is_interim and (
            revision.is_interim or self._request.sorted.is_thread
        )
        is_unusable = is_other_kind or self.reply_to_answer_with.with_draft(draft) is None
        ending = "cut_off" if is_unusable and revision.ending == "finished" else revision.ending
        return replace(reply, text=draft, ending=ending)

    @property
    def _how_to_answer(self) -> str:
        if self._first.answers:
            return f"Answer by calling {self._first.answers[0].name} as before"
        if self._first.calls and self._request.sorted.is_thread:
            return "Make the same tool calls again after it"
        return prompts.REPLY_ALONE
