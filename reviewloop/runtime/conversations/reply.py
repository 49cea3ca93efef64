"""A model's reply, parted by what reviews it: its draft, its listed calls, and the words beside them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from reviewloop.engine.conversation import (
    Document,
    HostedCall,
    Text,
    ToolResult,
    ToolUse,
    Unsorted,
    arguments_of,
    as_read,
    only,
)
from reviewloop.engine.exact_json import data_in
from reviewloop.engine.loop.replies import after_tagged_reasoning
from reviewloop.engine.requests.item import MAX_DRAFT_CHARACTERS, storable
from reviewloop.runtime.conversations.request import ChatRequest, Piece
from reviewloop.runtime.llm.dialect import SortedReply


class ChatReply:
    def __init__(self, request: ChatRequest, reply: SortedReply) -> None:
        self.request = request
        self.parts = reply.parts
        self.stop = reply.stop

        self.calls = only(ToolUse, self.parts)
        self.listed = [call for call in self.calls if request.settings.rubric_for(call.name)]
        self.answers = [call for call in self.calls if request.is_answer(call.name)]
        self.sources = [part for part in self.parts if isinstance(part, HostedCall | ToolResult | Document)]
        self.unsorted = only(Unsorted, self.parts)
        self.is_interim = not self.answers and (bool(self.calls) or self.stop == "paused")

        self.whole_text = as_read(self.parts)
        self.text = after_tagged_reasoning(self.whole_text)
        self.opening = self._opening()
        self.draft = storable(self._draft())

    @property
    def has_draft(self) -> bool:
        """The opening alone is one only when the reply ends, since it has yet to meet the final criteria."""
        if self.is_interim:
            return bool(self.text.strip()) and self.request.rules.reviews_interim_text
        return bool(self.draft.strip()) and bool(self.text or self.answers or self.stop == "finished")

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
        beside = self.whole_text if self.answers else self.whole_text.removesuffix(self.text)
        return storable("\n\n".join(filter(str.strip, [beside, *(part.words for part in self.unsorted)])))

    @property
    def hides_a_listed_call(self) -> bool:
        """In a part that is no call in any shape that is known, and so cannot be approved."""
        return any(self.request.settings.rubric_for(name) for part in self.unsorted for name in part.names)

    def piece_of_draft(self) -> Piece:
        needs_json = (bool(self.answers) or self.request.expects_json) and self.is_json
        return self._piece_of_text(self.draft, is_interim=self.is_interim, needs_json=needs_json)

    def piece_of_other_words(self) -> Piece:
        return self._piece_of_text(self.other_words, is_interim=True, needs_json=False)

    def pieces_of_calls(self) -> Iterator[Piece]:
        """The arguments are the draft. The input is the conversation, and the reply's other listed calls."""
        request = self.request
        earlier: Counter[str] = Counter()
        for call in self.listed:
            others = [
                {"tool": one.name, "arguments": arguments_of(one)} for one in self.listed if one is not call
            ]
            subject = request.subject(self.sources, tool=call.name, other_calls=others)
            yield Piece(
                request.settings.rubric_for(call.name) or "",
                storable(call.arguments),
                replace(subject, needs_json=call.takes_json),
                len(request.conversation),
                self.sources,
                call.name,
                earlier[call.name],
            )
            earlier[call.name] += 1

    def pieces_to_observe(self) -> list[Piece]:
        """All that is reviewed where nothing is revised or kept back. Its own texts come first."""
        texts = [self.piece_of_draft()] if self.has_draft else []
        if self.other_words and self.request.rules.reviews_interim_text:
            texts.append(self.piece_of_other_words())
        shortened = [piece._replace(draft=piece.draft[:MAX_DRAFT_CHARACTERS]) for piece in texts]
        return [*shortened, *self.pieces_of_calls()]

    def _piece_of_text(self, text: str, *, is_interim: bool, needs_json: bool) -> Piece:
        request = self.request
        subject = replace(request.subject(self.sources), is_interim=is_interim, needs_json=needs_json)
        return Piece(request.rules.slug, text, subject, len(request.conversation), self.sources)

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
