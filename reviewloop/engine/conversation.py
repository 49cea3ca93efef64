"""A conversation with a model, in no provider's words. A dialect sorts every part into one of these kinds."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from reviewloop.engine.requests.provenance import Place


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class ToolUse:
    """A call that the application is to carry out."""

    name: str
    arguments: str
    place: Place  # in the provider's message
    takes_json: bool = True  # a custom tool takes free text


@dataclass(frozen=True)
class ToolResult:
    """Of the application's tool, or of one that the provider ran."""

    value: Any


@dataclass(frozen=True)
class Document:
    """Given to the model, or a passage that it cites."""

    title: str | None
    text: str
    source: str | None = None


@dataclass(frozen=True)
class State:
    """What the provider did or wants back, such as thinking, a compaction or the call of its own tool."""


@dataclass(frozen=True)
class Unsorted:
    """Anything else that holds words. It counts as text, so what nobody has thought of is reviewed."""

    words: str
    place: Place | None  # None for what a stream carried beside its message
    names: Sequence[str] = ()  # those in it that could be a tool's


Part = Text | ToolUse | ToolResult | Document | State | Unsorted
Kind = TypeVar("Kind", bound=Part)


def only(kind: type[Kind], parts: Iterable[Part]) -> list[Kind]:
    return [part for part in parts if isinstance(part, kind)]


def as_read(parts: Iterable[Part]) -> str:
    """The text as its reader gets it. Pieces join, unless something stands between them."""
    pieces: list[str] = []
    apart = False
    for part in parts:
        if not isinstance(part, Text):
            apart = bool(pieces)
        elif part.text:
            pieces += ["\n\n", part.text] if apart else [part.text]
            apart = False
    return "".join(pieces)


@dataclass(frozen=True)
class Message:
    role: str  # system, user, assistant or tool
    parts: Sequence[Part]

    @property
    def text(self) -> str:
        return "\n".join(part.text for part in only(Text, self.parts))


def as_input(messages: Sequence[Message]) -> dict[str, Any]:
    """The fields that a rubric's criteria read."""
    said = [message for message in messages if message.text.strip()]
    questions = [message.text for message in said if message.role == "user"]
    parts = [part for message in messages for part in message.parts]
    return {
        "system": "\n\n".join(message.text for message in said if message.role == "system"),
        "messages": [{"role": one.role, "text": one.text} for one in said if one.role != "system"],
        "question": questions[-1] if questions else "",
        "tool_results": [result.value for result in only(ToolResult, parts)],
        "documents": list(map(_document_json, only(Document, parts))),
    }


def model_written_in(input: dict[str, Any]) -> Iterator[Place]:
    """An amount that the model made up in an earlier turn, or in another call, vouches for nothing."""
    messages = input.get("messages")
    for position, message in enumerate(messages if isinstance(messages, list) else []):
        if isinstance(message, dict) and message.get("role") == "assistant":
            for key in message.keys() - {"role"}:
                yield ["messages", position, key]
    if "other_calls" in input:
        yield ["other_calls"]


def _document_json(document: Document) -> dict[str, Any]:
    source = {} if document.source is None else {"source": document.source}
    return {"title": document.title, **source, "text": document.text}
