"""What the gateway needs to know of a provider's API. All else is passed on unread."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reviewloop.engine.exact_json import write_json

Json = dict[str, Any]


@dataclass
class Conversation:
    """A request, as the input of a run."""

    system: list[str] = field(default_factory=list)
    messages: list[Json] = field(default_factory=list)
    tool_results: list[Any] = field(default_factory=list)
    documents: list[Json] = field(default_factory=list)

    def say(self, role: str, text: str) -> None:
        if text.strip():
            self.messages.append({"role": role, "text": text})

    def add_result(self, text: str) -> None:
        try:
            self.tool_results.append(read_json(text))
        except ValueError:
            self.tool_results.append(text)

    def as_input(self) -> Json:
        asked = [message["text"] for message in self.messages if message["role"] == "user"]
        return {**vars(self), "system": "\n\n".join(self.system), "question": asked[-1] if asked else ""}


class ToolUse(NamedTuple):
    name: str
    arguments: str  # as JSON


class Dialect(ABC):
    VENDOR: str
    MODEL_PREFIX = ""  # as a rubric and the prices name its models
    PATH: str  # after the provider's base URL
    PASSED_ON: tuple[str, ...]  # the caller's headers. None of them may choose an account
    KEEP_ALIVE: bytes

    @abstractmethod
    def conversation(self, request: Json) -> Conversation:
        """May raise TypeError and its like for a request of the wrong shape."""

    def vet(self, request: Json) -> None:  # noqa: B027
        """Raises BadInput for a request whose reply could not be checked whole."""

    @abstractmethod
    def goes_on(self, reply: Json) -> bool:
        """Whether it calls a tool, and so is not the final reply."""

    @abstractmethod
    def saying(self, text: str, reply: Json, *, with_tools: bool) -> Json:
        """The first reply with another text, such that the application can send it back as history."""

    @abstractmethod
    def tool_uses(self, reply: Json) -> dict[int, ToolUse]:
        """The calls that the application would carry out, by their position, whatever the reply's ending."""

    @abstractmethod
    def calling_with(self, arguments: dict[int, Json], reply: Json) -> Json:
        """The reply with other arguments for some calls, less its text, which spoke of the old ones."""

    @abstractmethod
    def events(self, reply: Json, request: Json) -> Iterator[bytes]:
        """The reply as a stream."""

    @abstractmethod
    def error(self, status: int, message: str) -> Json: ...

    @abstractmethod
    def error_event(self, error: Json) -> bytes: ...


def text_of(content: Any, between: str = "\n") -> str:
    """In both APIs, content is a text or a list of parts."""
    if isinstance(content, str):
        return content
    return between.join(part["text"] for part in content or () if part.get("type") == "text")


def read_json(text: str | bytes) -> Any:
    """Raises ValueError."""

    def finite(written: str) -> float:
        if abs(number := float(written)) < float("inf"):
            return number
        raise ValueError(f"{written} is not a number")

    try:
        return json.loads(text, parse_constant=finite, parse_float=finite)
    except RecursionError:
        raise ValueError("it is nested too deep") from None


def event(data: Any, name: str = "") -> bytes:
    return ((f"event: {name}\n" if name else "") + f"data: {write_json(data)}\n\n").encode()
