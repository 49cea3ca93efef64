"""A logged conversation, and what the gateway would have reviewed of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, NamedTuple

from reviewloop.engine.rubrics.rubric import Rubric
from reviewloop.runtime.conversations.reply import ChatReply
from reviewloop.runtime.conversations.request import ChatRequest, Piece
from reviewloop.runtime.llm.dialect import SortedReply, SortedRequest


@dataclass(frozen=True)
class Logged:
    """One line: a whole conversation, or one request with its response."""

    place: str  # such as "logs.jsonl, line 7"
    id: Any  # as the line gives it, if it does
    conversation: str | None  # what the lines of one conversation share
    request: SortedRequest
    response: SortedReply | None
    added: int  # how many messages stand before the line's own: one, if it has a `system`

    def pieces(self, rules: Rubric, today: date, *, of_history: bool = False) -> Iterator["LoggedPiece"]:
        """What the gateway would have reviewed. A request's history has lines of its own, so it is apart."""
        is_request = self.response is not None
        if of_history == is_request:
            yield from self._pieces_of_turns(rules, today)
        if not of_history:
            yield from self._pieces_of(LoggedRequest(rules, self.request, today), self.response)

    def _pieces_of_turns(self, rules: Rubric, today: date) -> Iterator["LoggedPiece"]:
        messages = self.request.messages
        for position, message in enumerate(messages):
            if message.role == "assistant":
                asked = replace(self.request, messages=messages[:position], begun=[], forced_tool=None)
                reply = SortedReply([*message.parts], "finished")
                yield from self._pieces_of(LoggedRequest(rules, asked, today), reply)

    def _pieces_of(self, request: "LoggedRequest", reply: SortedReply | None) -> Iterator["LoggedPiece"]:
        for piece in request.new_user_texts():
            yield LoggedPiece(piece.seen - 1 - self.added, piece)
        for piece in ChatReply(request, reply).pieces_to_observe() if reply else []:
            yield LoggedPiece(piece.seen - self.added, piece)


class LoggedPiece(NamedTuple):
    turn: int  # its index in the line's messages
    piece: Piece


class LoggedRequest(ChatRequest):
    def __init__(self, rules: Rubric, request: SortedRequest, today: date) -> None:
        self._rules = rules
        self._request = request
        self._today = today

    @property
    def rules(self) -> Rubric:
        return self._rules

    @property
    def sorted(self) -> SortedRequest:
        return self._request

    @property
    def today(self) -> date:
        return self._today
