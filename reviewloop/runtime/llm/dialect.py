"""What there is to know of a provider's API. Each has a folder beside this file, and the rest knows none."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol

from reviewloop.engine.conversation import Message, Part, Text, ToolUse, as_read, only
from reviewloop.engine.exact_json import with_digits, write_json
from reviewloop.engine.loop.rounds import Ending
from reviewloop.engine.requests.provenance import Place
from reviewloop.runtime.llm.exchange import Exchange, ModelAnswer

Json = dict[str, Any]
# A reply is `at_limit` if it used all the tokens that it was allowed, and `cut_off` if anything else cut it.
Stop = Literal["finished", "paused", "at_limit", "cut_off", "refused", "other"]


@dataclass(frozen=True)
class SortedRequest:
    messages: list[Message]
    begun: Sequence[Part]  # of the reply, which the application already has: a prefill or a paused turn
    tools: list[str]
    forced_tool: str | None
    asks_for_json: bool
    is_thread: bool = False  # the provider keeps the earlier turns, and each reply can be continued once
    unreviewable: str = ""  # why its reply could not be reviewed whole
    # For an API with a `Storage`:
    instructions: Sequence[Message] = ()  # they come first, and hold for this request alone
    previous: str | None = None  # the id of the reply that it goes on from
    references: Mapping[int, str] = field(default_factory=dict)  # the messages that it gives only by id
    is_stored: bool = False  # so a later request may go on from it

    @property
    def prefill(self) -> str:
        return as_read(self.begun) if all(isinstance(part, Text) for part in self.begun) else ""


@dataclass(frozen=True)
class SortedReply:
    parts: list[Part]
    stop: Stop

    def as_answer(self) -> ModelAnswer:
        """For reviewloop's own calls, where only a reply that is known to be whole counts as finished."""
        is_whole = self.stop == "finished" and not only(ToolUse, self.parts)
        ending: Ending = "finished" if is_whole else "refused" if self.stop == "refused" else "cut_off"
        return ModelAnswer(as_read(self.parts), ending)


@dataclass(frozen=True)
class Correction:
    """The turns that ask for a reply again."""

    draft: str
    findings: str
    prefill: str
    latest: Json  # the reply that came last


@dataclass(frozen=True)
class Refusal:
    """The turns that tell a model why the calls of its reply were not carried out."""

    reply: Json
    reasons: Mapping[int, str]  # for each of its calls, by their order
    prefill: str


@dataclass(frozen=True)
class Changes:
    """To a reply, such that the application can still send it back as history."""

    text: str | None = None  # in place of all its text
    arguments: Sequence[tuple[Place, str]] = ()
    dropped: Sequence[Place] = ()
    stops_like: Json | None = None  # the revision that the text came from
    follows_other_turns: bool = False  # its model was shown turns that the application does not have


class TextDelta(NamedTuple):
    """A stream's event that carries text, so that the text can also go out in several."""

    text: str
    as_event: Callable[[str], Json]


class Assembly(Protocol):
    """Puts a stream's events together, as the message that an unstreamed call gives."""

    def add(self, event: Json) -> None: ...

    def whole(self) -> Json:
        """Raises ConnectionError if the stream ended before the reply did."""

    def so_far(self) -> Json: ...

    def first_text(self) -> list[str]:
        """The pieces that have come of the reply's first block of text."""


@dataclass(frozen=True)
class Storage:
    """For an API whose provider stores replies, which later requests name by id.

    The provider has a reply as its model wrote it. If that was changed, stand-ins take the place of its ids.
    """

    items_of: Callable[[Json], Sequence[tuple[str | None, Message]]]  # a reply's messages, with their ids
    stand_ins: Callable[[Json, Json], dict[str, Json]]  # for a request and its changed reply, by id
    with_stand_ins: Callable[[Json, Mapping[str, Json]], Json]  # a request, as the provider is to get it
    as_answer_to: Callable[[Json, Json], Json]  # a reply, as if its provider had got the request unchanged


@dataclass(frozen=True)
class Dialect:
    """A function may raise TypeError and its like for what is not in the API's shape."""

    vendor: str
    root: str  # of its routes, after the provider's base URL
    all_models: str  # the path that lists them
    passed_on: tuple[str, ...]  # the caller's headers. None of them may choose an account
    keep_alive: bytes
    last_event: bytes  # by which a stream's end is known

    read_request: Callable[[Json], SortedRequest]
    corrected: Callable[[Json, Correction], Json]
    with_calls_refused: Callable[[Json, Refusal], Json]
    read_reply: Callable[[Json], SortedReply]
    report_usage: Callable[[Json, Exchange], None]
    changed: Callable[[Json, Changes], Json]
    saying: Callable[[str, Json], Json]  # plain words that end the turn, in the frame of a reply
    # What comes before the text of one reply, then a text, and then the calls and the ending of another.
    spliced: Callable[[Json, str, Json], Json]
    assembly: Callable[[Exchange], Assembly]
    events: Callable[[Json, Json], Iterator[Json | TextDelta]]  # of a reply, for a request
    encoded: Callable[[Json, int], bytes]  # an event, given its number
    error: Callable[[int, str], Json]
    error_event: Callable[[Json], bytes]
    list_of_models: Callable[[list[Json]], Json]

    model_prefix: str = ""  # as a rubric and the prices name its models
    closing: bytes = b""  # after a stream's events
    storage: Storage | None = None


def as_bytes(data: Any) -> bytes:
    return write_json(with_digits(data), allow_nan=True).encode()


def as_stream(dialect: Dialect, events: Iterable[Json | TextDelta], numbers: Iterator[int]) -> bytes:
    plain = (one.as_event(one.text) if isinstance(one, TextDelta) else one for one in events)
    return b"".join(map(dialect.encoded, plain, numbers))


def event(data: Any, name: str = "") -> bytes:
    return (f"event: {name}\n" if name else "").encode() + b"data: " + as_bytes(data) + b"\n\n"
