"""A provider's reply, parted by what reviews it: its draft, its listed calls, and the words beside them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

from reviewloop.core.errors import NotFound
from reviewloop.engine.conversation import Document, Text, ToolResult, ToolUse, Unsorted, as_read, only
from reviewloop.engine.exact_json import as_draft, data_in, read_plain_json
from reviewloop.engine.loop.replies import after_tagged_reasoning
from reviewloop.engine.loop.rounds import Ending, Reply
from reviewloop.engine.requests.item import storable
from reviewloop.engine.requests.request import Subject, Terms
from reviewloop.gateway.request import GatewayRequest
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import Submission
from reviewloop.runtime.llm.dialect import Changes, Json
from reviewloop.runtime.llm.relayed import UpstreamResponse


class ProviderReply:
    def __init__(self, request: GatewayRequest, response: UpstreamResponse, paid: Reply) -> None:
        self.request = request
        self.response = response
        self.paid = paid
        # The demo's stand-in for a model gives only a text.
        self.message: Json = response.message or request.dialect.saying(paid.text, {"model": paid.model})
        if request.for_provider and request.dialect.storage:
            self.message = request.dialect.storage.as_answer_to(request.json, self.message)
            response.is_regular &= self.message == response.message
        reply = response.reply or request.dialect.read_reply(self.message)
        self.parts = reply.parts
        self.stop = reply.stop

        self.calls = only(ToolUse, self.parts)
        self.listed = [call for call in self.calls if request.settings.rubric_for(call.name)]
        self.answers = [call for call in self.calls if request.is_answer(call.name)]
        self.unsorted = only(Unsorted, self.parts)
        self.is_interim = not self.answers and (bool(self.calls) or self.stop == "paused")

        self._whole_text = as_read(self.parts)
        self.text = after_tagged_reasoning(self._whole_text)
        self.opening = self._opening()
        self.draft = storable(self._draft())

    @property
    def has_draft(self) -> bool:
        """The opening alone is one only when the reply ends, since it has yet to meet the final criteria."""
        if self.is_interim:
            return bool(self.text.strip()) and self.request.rubric.version.rules.reviews_interim_text
        return bool(self.draft.strip()) and bool(self.text or self.answers or self.stop == "finished")

    @property
    def ending(self) -> Ending:
        """A reply that the caller's own limit cut is what the caller asked for."""
        if self.stop == "refused":
            return "refused"
        by_the_providers_limit = self.stop == "at_limit" and self.request.max_tokens is None
        return "cut_off" if self.stop == "cut_off" or by_the_providers_limit else "finished"

    @property
    def is_json(self) -> bool:
        return data_in(self.draft) is not None

    @property
    def would_be_parsed(self) -> bool:
        """By a program, which could make nothing of a sentence in its place."""
        return self.request.expects_json or bool(self.answers) or self.is_json

    @property
    def other_words(self) -> str:
        """All that would go out, and is neither the draft, a call, a source nor the provider's state."""
        beside = self._whole_text if self.answers else self._whole_text.removesuffix(self.text)
        return storable("\n\n".join(filter(str.strip, [beside, *(part.words for part in self.unsorted)])))

    @property
    def hides_a_listed_call(self) -> bool:
        """In a part that is no call in any shape that is known, and so cannot be approved."""
        return any(self.request.settings.rubric_for(name) for part in self.unsorted for name in part.names)

    def subject(self, **more_input: Any) -> Subject:
        sources = [part for part in self.parts if isinstance(part, ToolResult | Document)]
        return self.request.subject(sources, **more_input)

    def submission(self, draft: str | None, terms: Terms) -> Submission:
        needs_json = (bool(self.answers) or self.request.expects_json) and self.is_json
        subject = replace(self.subject(), is_interim=self.is_interim, needs_json=needs_json)
        return self.request.submission(subject, draft, terms)

    def submissions_of_calls(self, terms: Terms) -> Iterator[Submission]:
        """The arguments are the draft. The input is the conversation, and the reply's other listed calls."""
        earlier: Counter[str] = Counter()
        for call in self.listed:
            others = [
                {"tool": one.name, "arguments": _as_data(one)} for one in self.listed if one is not call
            ]
            subject = replace(self.subject(tool=call.name, other_calls=others), needs_json=call.takes_json)
            yield self.request.submission(
                subject, storable(call.arguments), terms, call.name, earlier[call.name]
            )
            earlier[call.name] += 1

    def rubric_of(self, call: ToolUse) -> Rubric:
        try:
            own = Rubric.of_team(
                self.request.settings.rubric_for(call.name) or "", self.request.rubric.team_id
            )
            return Rubric.named(own.slug, self.request.user)  # the token may be limited
        except NotFound as error:
            raise NotFound(f"The model called {call.name}, which cannot be reviewed: {error}") from None

    def with_draft(self, draft: str) -> Changes | None:
        """None if the application could not be given that draft in this reply's place."""
        if not self.answers:
            begun = self.opening.removesuffix("\n\n")  # the application has this already
            rest = draft.removeprefix(begun).removeprefix(self.opening[len(begun) :])
            return Changes(text=rest) if draft.startswith(begun) else None
        data = data_in(draft)
        each = list(map(as_draft, data)) if len(self.answers) > 1 and isinstance(data, list) else [draft]
        arguments = list(map(as_arguments, self.answers, each))
        if len(each) != len(self.answers) or None in arguments:
            return None
        return Changes(
            "", [(call.place, text or "") for call, text in zip(self.answers, arguments, strict=True)]
        )

    def without_other_words(self) -> Changes:
        places = [part.place for part in self.unsorted if part.place is not None]
        text = "" if self.answers else self.text
        return Changes(None if text == self._whole_text else text, dropped=places, stops_like=self.message)

    def _draft(self) -> str:
        """What its reader would get. Several structured answers are a list."""
        if len(self.answers) > 1:
            return f"[{', '.join(answer.arguments for answer in self.answers)}]"
        return self.answers[0].arguments if self.answers else self.opening + self.text

    def _opening(self) -> str:
        """The start of the draft that the application already has: a prefill, or a turn that was paused."""
        begun = self.request.sorted.begun
        text = as_read(begun)
        if not text or self.answers:
            return ""
        if self.text.startswith(text) and data_in(text + self.text) is None:  # some hosts repeat a prefill
            return ""
        leading = takewhile(lambda part: not isinstance(part, Text), self.parts)
        is_apart = not isinstance(begun[-1], Text) or bool(only(ToolResult, leading))
        return text + "\n\n" if is_apart else text


def as_arguments(call: ToolUse, text: str) -> str | None:
    """A released text as this call's arguments, if it can be."""
    if not call.takes_json:
        return text
    data = data_in(text)
    return as_draft(data) if isinstance(data, dict) else None


def _as_data(call: ToolUse) -> Any:
    with suppress(ValueError):
        return read_plain_json(call.arguments)
    return call.arguments
