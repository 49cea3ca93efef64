"""The logged replies and tool calls that suggestions are drawn from and tried on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import Any

from reviewloop.engine.conversation import ToolUse, only
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.request import Subject
from reviewloop.engine.rubrics.rubric import Gateway, Rubric, known_locale
from reviewloop.runtime.conversations.logged import Logged
from reviewloop.runtime.conversations.logs import read_logs

REPLIES = ""  # in a tool's place
OTHER_TOOLS = "*"

# A random sample of each, so that large logs take no more memory, and little more time.
MOST_REPLIES = 500
MOST_CALLS = 100
MOST_TOOLS = 100
_SHOWN_FAULTS = 5

_ANY_RUBRIC = Rubric.model_validate({"slug": "any", "criteria": [{"id": "any", "check": "no_secrets"}]})


@dataclass(frozen=True)
class Turn:
    """One reply, or one call's arguments."""

    name: str  # such as "c-7, turn 4"
    conversation: str
    subject: Subject
    draft: str

    @property
    def input(self) -> dict[str, Any]:
        return self.subject.input


class Traffic:
    def __init__(
        self, logs: Iterable[Logged | BadInput], locale: str, gateway: Gateway | None = None
    ) -> None:
        """`gateway` is that of the rubric that the suggestions are for, if it has one already."""
        self._gateway = gateway or Gateway(models=["*"])
        self.locale = known_locale(locale)
        self.turns: dict[str, list[Turn]] = defaultdict(list)  # by tool
        self.counts: Counter[str] = Counter()  # in the whole of the logs
        self.has_structured_answers = False
        self.unread = 0
        self.faults: list[str] = []  # of the first lines that could not be read
        self._chance = Random(0)
        for line in logs:
            try:
                if isinstance(line, BadInput):
                    raise line
                self._add(line)
            except BadInput as error:
                self.unread += 1
                self.faults = [*self.faults, str(error)][:_SHOWN_FAULTS]
        if not self.counts:
            raise BadInput(
                "\n".join(["The logs hold no reply and no tool call that can be read.", *self.faults])
            )

    @classmethod
    def in_file(cls, name: str, content: bytes, locale: str, gateway: Gateway | None) -> "Traffic":
        return cls(read_logs(name, [content]), locale, gateway)

    @property
    def tools(self) -> list[str]:
        return sorted(tool for tool in self.counts if tool != REPLIES)

    def turns_of(self, tool: str) -> list[Turn]:
        """Any tool may be one that no rubric names, so the calls of all stand for those."""
        if tool == OTHER_TOOLS:
            calls = [turn for one in self.tools for turn in self.turns[one]]
            return calls if len(calls) <= MOST_CALLS else Random(0).sample(calls, MOST_CALLS)
        return self.turns.get(tool, [])

    def _add(self, line: Logged) -> None:
        called = set(_tools_called_in(line))
        answers = {
            tool for tool in called if tool == line.request.forced_tool or self._gateway.is_answer_tool(tool)
        }
        self.has_structured_answers |= bool(answers) or line.request.asks_for_json
        # With these listed, each call is a piece of its own. A name with a `*` would be read as a pattern.
        listed = {tool: "call" for tool in called - answers if tool and OTHER_TOOLS not in tool}
        rules = _ANY_RUBRIC.model_copy(
            update={"gateway": self._gateway.model_copy(update={"tools": listed, "screen": None})}
        )
        conversation = _conversation_of(line)
        try:
            pieces = list(line.pieces(rules, date.today()))
        except BadInput as error:
            raise error.at(line.place) from None
        for number, piece in pieces:
            name = f"{line.place if line.id is None else line.id}, turn {number}"
            name += f", call {piece.number + 1}" if piece.number else ""
            self._keep(piece.tool, Turn(name, conversation, piece.subject, piece.draft))

    def _keep(self, tool: str, turn: Turn) -> None:
        if tool != REPLIES and tool not in self.counts and len(self.counts) > MOST_TOOLS:
            return
        self.counts[tool] += 1
        sample = self.turns[tool]
        if len(sample) < (MOST_REPLIES if tool == REPLIES else MOST_CALLS):
            sample.append(turn)
        elif (position := self._chance.randrange(self.counts[tool])) < len(sample):
            sample[position] = turn


def conversations_in(turns: Iterable[Turn]) -> int:
    return len({turn.conversation for turn in turns})


def _tools_called_in(line: Logged) -> Iterator[str]:
    for message in [line.response] if line.response else line.request.messages:
        yield from (call.name for call in only(ToolUse, message.parts))


def _conversation_of(line: Logged) -> str:
    """Requests that open alike may be one person's, and must not count as several."""
    if line.response is None:
        return line.conversation or line.place
    openings = (message.text for message in line.request.messages if message.is_users_text)
    return line.conversation or next(openings, "")
