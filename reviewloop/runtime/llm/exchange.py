"""One request to a model, and what has come back of the reply so far."""

import math
import time
from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, NoReturn

from reviewloop.engine.loop.prompts import Request, Turn, as_json
from reviewloop.engine.loop.rounds import Ending
from reviewloop.runtime.llm.account import Account
from reviewloop.runtime.llm.failures import ModelFailure
from reviewloop.runtime.llm.prices import CHARACTERS_PER_TOKEN, Tokens
from reviewloop.runtime.llm.unsorted import words_in

LONGEST_SILENCE_S = 600
LARGEST_REPLY = 8_000_000
_TOKENS_A_SECOND = 128_000 / 3600  # the pace by which Anthropic's SDK reckons how long a call may take


class ModelAnswer(NamedTuple):
    text: str
    ending: Ending
    turn: Turn | None = None


@dataclass
class Exchange:
    account: Account
    model: str  # as the server knows it
    request: Request
    begun: bool = False  # the model has set to work, or probably has
    ended: bool = False  # its reply came whole
    answer: ModelAnswer | None = None
    reported: Tokens = field(default_factory=Tokens)
    by_model: list[tuple[str | None, Tokens]] = field(default_factory=list)  # if other models took part
    received: int = 0  # characters
    is_regular: bool = True  # every client would read the same reply from these bytes
    loose: dict[Any, list[str]] = field(default_factory=lambda: defaultdict(list))
    started: float = field(default_factory=time.monotonic)

    @property
    def may_be_long(self) -> bool:
        """Then it is streamed, or a reply that is well on its way could be taken for silence."""
        return self.request.use.max_tokens / _TOKENS_A_SECOND > LONGEST_SILENCE_S

    @property
    def sent(self) -> str:
        """About what the model has to read."""
        request = self.request
        tools = (as_json(vars(tool)) for tool in request.tools)
        turns = (as_json([call.arguments, call.answer]) for turn in request.turns for call in turn.calls)
        files = (file.text or "" for file in request.files)
        return "".join([request.system, *files, request.prompt, *tools, *turns])

    def expect(self, is_regular: bool) -> None:
        self.is_regular &= is_regular

    def note_loose(self, fields: dict[str, Any], run: Any = None) -> None:
        """Keeps words that came but are no part of the assembled reply. The pieces of a `run` join."""
        for name, value in fields.items():
            if run and isinstance(value, str) and name != "type":
                self.count(len(value))
                self.loose[run, name].append(value)
            elif name != "type" and (words := words_in({name: value})):
                self.count(len(words))
                self.loose[words] = [words]

    def overwrite(self, fields: dict[str, Any], newer: dict[str, Any]) -> None:
        """A null or an empty text erases nothing. A value that is replaced has come all the same."""
        for name, value in newer.items():
            if name not in fields or value not in (None, "", fields[name]):
                self.note_loose({name: fields.get(name)})
                fields[name] = value

    def count(self, characters: int) -> None:
        self.received += characters
        if self.received > LARGEST_REPLY:
            self.refuse_as_too_large()

    def refuse_as_too_large(self) -> NoReturn:
        self.received = LARGEST_REPLY
        raise ModelFailure(f"the model's reply is larger than {LARGEST_REPLY // 10**6} MB")

    def tokens(self) -> Tokens:
        """As reported, or else estimated."""
        tokens = self.reported
        if not tokens.input:
            tokens = replace(tokens, fresh_input=math.ceil(len(self.sent) / CHARACTERS_PER_TOKEN))
        if self.ended and tokens.output:
            return tokens
        written = (len(self.answer.text) if self.answer else self.received) / CHARACTERS_PER_TOKEN
        if not self.ended:  # its thinking is not shown, and unstreamed nothing is
            written = max(written, (time.monotonic() - self.started) * _TOKENS_A_SECOND)
        estimate = min(math.ceil(written), self.request.use.max_tokens)
        return replace(tokens, output=max(tokens.output, estimate))
