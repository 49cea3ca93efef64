"""A request to a model, as a gateway rubric sees it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

from reviewloop.engine.conversation import Message, Part
from reviewloop.engine.requests.conversation_input import as_input
from reviewloop.engine.requests.item import storable, storable_input
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.rubrics.rubric import Gateway, Rubric
from reviewloop.runtime.llm.dialect import Json, SortedRequest


class Piece(NamedTuple):
    """One text or call that gets a review of its own."""

    rubric: str  # its slug
    draft: str
    subject: Subject
    seen: int  # how many of the conversation's messages its input has
    sources: Sequence[Part] = ()  # those that came with the reply, which its input has too
    tool: str = ""
    number: int = 0  # among the reply's calls of that tool. For a user's text, it is `seen`


class ChatRequest(ABC):
    @property
    @abstractmethod
    def rules(self) -> Rubric: ...

    @property
    @abstractmethod
    def sorted(self) -> SortedRequest: ...

    @property
    @abstractmethod
    def today(self) -> date: ...

    @property
    def conversation(self) -> list[Message]:
        return self.sorted.messages

    @property
    def added_input(self) -> Json:
        return {}

    @property
    def demanded_tool(self) -> str | None:
        return self.sorted.forced_tool

    @property
    def settings(self) -> Gateway:
        assert self.rules.gateway
        return self.rules.gateway

    @property
    def expects_json(self) -> bool:
        """In any way, so that a program parses the reply."""
        asked = self.sorted
        has_json_prefill = asked.prefill.lstrip().startswith(("{", "[", "```json"))
        return asked.asks_for_json or has_json_prefill or any(map(self.is_answer, asked.tools))

    def is_answer(self, tool: str) -> bool:
        """Whether a call of this tool is a structured answer, rather than something to carry out."""
        is_reply = tool == self.demanded_tool or self.settings.is_answer_tool(tool)
        return is_reply and self.settings.rubric_for(tool) is None

    def subject(self, sources: Sequence[Part] = (), **more: Any) -> Subject:
        """`sources` are those that came with the reply, and `more` are further fields of the input."""
        return self._subject_of([*self.conversation, Message("tool", sources)], more)

    def user_text(self, position: int) -> Piece:
        """For the screen, which sees the conversation as far as that message."""
        assert self.settings.screen
        messages = self.conversation[: position + 1]
        text, seen = storable(messages[-1].text), len(messages)
        return Piece(self.settings.screen, text, self._subject_of(messages, {}), seen, number=seen)

    def new_user_texts(self) -> Iterator[Piece]:
        """Those that the model has yet to answer, if there is a screen."""
        messages = self.conversation if self.settings.screen else []
        answered = max((at for at, message in enumerate(messages) if message.role == "assistant"), default=-1)
        return (self.user_text(at) for at in range(answered + 1, len(messages)) if messages[at].is_users_text)

    def _subject_of(self, messages: Sequence[Message], more: Json) -> Subject:
        input = as_input([*self.sorted.instructions, *messages]) | self.added_input | more
        return Subject.new(storable_input(input), self.today)
