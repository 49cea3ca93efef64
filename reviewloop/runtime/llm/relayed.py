"""A caller's own request on its way to the provider, and the response as it comes back."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from reviewloop.engine.loop.prompts import Request
from reviewloop.runtime.llm.dialect import Assembly, Dialect, Json, SortedReply


@dataclass
class UpstreamResponse:
    status: int = 0  # until the server has answered
    headers: Mapping[str, str] = field(default_factory=dict)  # by their names in small letters
    body: bytearray = field(default_factory=bytearray)
    is_complete: bool = False  # all of its body has come
    # While a stream comes:
    assembly: Assembly | None = None
    cut_short: Callable[[], None] = lambda: None  # ends the call, with what has come as its reply
    # Once it has been read:
    was_cut_short: bool = False
    message: Json | None = None  # as an unstreamed call gives it
    reply: SortedReply | None = None
    is_regular: bool = False  # so its bytes can stand for the message


@dataclass(frozen=True, kw_only=True)
class Relayed(Request):
    dialect: Dialect
    provider: str | None  # in the configuration file
    path: str  # after the provider's base URL, with any query
    body: bytes  # empty for a GET
    headers: dict[str, str]
    is_opaque: bool = False  # its answer is no reply, and is read only for its usage
    response: UpstreamResponse = field(default_factory=UpstreamResponse)
    # It gets each piece as it comes, and so gets all of them even if the reply cannot be read.
    on_chunk: Callable[[UpstreamResponse, bytes], Awaitable[object]] | None = None
    on_event: Callable[[], object] = lambda: None  # once the assembly has it
