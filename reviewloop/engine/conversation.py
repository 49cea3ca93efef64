"""A conversation with a model, in no provider's words. A dialect sorts every part into one of these kinds."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from reviewloop.engine.exact_json import read_plain_json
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
    id: str = ""


@dataclass(frozen=True)
class HostedCall:
    """A call that the provider has carried out itself."""

    name: str
    arguments: str
    id: str = ""


@dataclass(frozen=True)
class ToolResult:
    """Of the application's tool, or of one that the provider ran."""

    value: Any
    call_id: str | None = None  # None for a passage that was cited, which answers no call
    failed: bool = False


@dataclass(frozen=True)
class Document:
    """Given to the model, or a passage that it cites."""

    title: str | None
    text: str
    source: str | None = None


@dataclass(frozen=True)
class State:
    """What the provider did or wants back, such as thinking or a compaction."""


@dataclass(frozen=True)
class Unsorted:
    """Anything else that holds words. It counts as text, so what nobody has thought of is reviewed."""

    words: str
    place: Place | None  # None for what a stream carried beside its message
    names: Sequence[str] = ()  # those in it that could be a tool's


Part = Text | ToolUse | HostedCall | ToolResult | Document | State | Unsorted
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

    @property
    def is_users_text(self) -> bool:
        return self.role == "user" and bool(self.text.strip())


def arguments_of(call: ToolUse | HostedCall) -> Any:
    """As data, unless they are free text."""
    with suppress(ValueError):
        return read_plain_json(call.arguments)
    return call.arguments
