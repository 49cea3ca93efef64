"""Sorting a reply's parts, counting its tokens, and changing it."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import takewhile
from typing import Any
from uuid import uuid4

from reviewloop.engine.conversation import Document, HostedCall, Part, State, Text, ToolResult, ToolUse
from reviewloop.engine.exact_json import as_draft, read_json
from reviewloop.engine.requests.provenance import Place
from reviewloop.runtime.llm.dialect import Changes, Json, SortedReply, Stop
from reviewloop.runtime.llm.exchange import Exchange
from reviewloop.runtime.llm.prices import Tokens, counts
from reviewloop.runtime.llm.tool_results import result_in, result_of, texts_in
from reviewloop.runtime.llm.unsorted import drop, unsorted, unsorted_fields, value_at

_STOPS: dict[str | None, Stop] = {
    **dict.fromkeys(["end_turn", "stop_sequence", "tool_use"], "finished"),
    **dict.fromkeys(["pause_turn", "server_timeout", "compaction"], "paused"),
    "max_tokens": "at_limit",
    "model_context_window_exceeded": "cut_off",
    "refusal": "refused",
}
_THINKING = ("thinking", "redacted_thinking")
_PROVIDERS_TOOLS = (
    "web_search web_fetch advisor code_execution bash_code_execution text_editor_code_execution"
)
_RESULTS = [f"{tool}_tool_result" for tool in [*_PROVIDERS_TOOLS.split(), "tool_search", "mcp"]]
# The blocks that are known, each with its fields. Any other block or field is unsorted.
_FIELDS = {
    "text": ("text", "citations"),
    "thinking": ("thinking",),
    "redacted_thinking": ("data",),
    "compaction": ("content", "tool_changes"),
    "tool_use": ("name", "input", "partial_json", "toolset_name"),
    "server_tool_use": ("name", "input", "partial_json"),
    "mcp_tool_use": ("name", "input", "partial_json", "server_name"),
    "mcp_tool_listing": ("mcp_server_name", "tools"),
    "container_upload": (),
    "fallback": (),
    **dict.fromkeys(_RESULTS, ("content",)),
}
_FRAME = ("id", "type", "role", "model", "stop_reason", "stop_sequence", "usage")
_BOOKKEEPING = ("container", "context_management", "diagnostics", "input_transformations", "stop_details")
_ITS_CODES = ("category", "expires_at", "inference_geo", "path", "reason", "speed", "version")
_COUNTS = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


def read_reply(message: Json) -> SortedReply:
    blocks = message["content"]
    parts = [sorted_block(block, ["content", position]) for position, block in enumerate(blocks)]
    for position, block in enumerate(blocks):
        if block["type"] in _FIELDS:
            parts += unsorted_fields(["content", position], block, _FIELDS[block["type"]], ["category"])
            parts += cited_in(block)
            for number, citation in enumerate(_citations(block)):  # its title and link are the model's choice
                parts += unsorted(["content", position, "citations", number], citation | {"cited_text": ""})
    parts += unsorted_fields([], message, ["content", *_FRAME, *_BOOKKEEPING])
    parts += unsorted_fields(["usage"], message.get("usage") or {}, [], _ITS_CODES)
    for name in _BOOKKEEPING:
        parts += unsorted([name], message.get(name), _ITS_CODES)
    return SortedReply(parts, _STOPS.get(message.get("stop_reason"), "other"))


def sorted_block(block: Json, place: Place) -> Part:
    kind = block["type"]
    if kind == "text":
        return Text(block["text"])
    if kind in ("tool_use", "server_tool_use", "mcp_tool_use"):
        arguments = block.get("partial_json") or as_draft(block.get("input", {}))
        id = str(block.get("id") or "")
        return (
            ToolUse(block["name"], arguments, place, id=id)
            if kind == "tool_use"
            else HostedCall(block["name"], arguments, id)
        )
    if kind == "mcp_tool_result":
        return answer_in(block)
    if kind in _RESULTS:
        content = _readable(block.get("content"))
        failed = isinstance(content, dict) and str(content.get("type")).endswith("_error")
        return ToolResult(content, block.get("tool_use_id"), failed)
    return State() if kind in _FIELDS or not place else next(unsorted(place, block), State())


def answer_in(block: Json) -> ToolResult:
    return result_of(block.get("tool_use_id"), texts_in(block.get("content")), failed=block.get("is_error"))


def cited_in(block: Json) -> Iterator[Part]:
    """A web search's result is encrypted, so what is cited of it is all that can be read."""
    for citation in _citations(block):
        if passage := citation.get("cited_text"):
            title = citation.get("title") or citation.get("document_title")
            yield ToolResult(passage) if "url" in citation else Document(title, passage)


def report_usage(message: Json, exchange: Exchange) -> None:
    """A fallback or an advisor is another model, with its own price. The totals leave out a compaction."""
    usage = message.get("usage") or {}
    exchange.reported = _tokens_in(usage, usage)
    steps = usage.get("iterations") or []
    if any(step.get("type") != "message" for step in steps):
        exchange.by_model = [(step.get("model"), _tokens_in(step, usage)) for step in steps]
        exchange.by_model.append((None, Tokens(web_searches=exchange.reported.web_searches)))
    elif hops := [block for block in message.get("content") or () if block["type"] == "fallback"]:
        exchange.by_model = [(hops[-1]["to"]["model"], exchange.reported)]


def _tokens_in(step: Json, usage: Json) -> Tokens:
    """Of one step of a call, or of all. Only the whole `usage` tells how the call was served."""
    fresh, output, read, written = counts(step, *_COUNTS)
    [for_an_hour] = counts(step.get("cache_creation"), "ephemeral_1h_input_tokens")
    [searches] = counts(step.get("server_tool_use"), "web_search_requests")
    return Tokens(
        fresh,
        output,
        read,
        written,
        cache_write_1h=min(for_an_hour, written),
        web_searches=searches,
        is_fast=usage.get("speed") == "fast" and step.get("type") != "advisor_message",
        is_us_only=usage.get("inference_geo") == "us",
    )


def changed(message: Json, changes: Changes) -> Json:
    reply = deepcopy(message)
    for place, arguments in changes.arguments:
        call = value_at(place, reply)
        call.pop("partial_json", None)
        call["input"] = read_json(arguments)
    drop(changes.dropped, reply)
    blocks = reply["content"] if changes.text is None else _with_text(changes.text, reply["content"])
    # A thinking block is signed together with all that precedes it, so none is valid after a change.
    same = next(
        (at for at, pair in enumerate(zip(blocks, message["content"], strict=False)) if pair[0] != pair[1]),
        len(blocks),
    )
    if changes.follows_other_turns:
        same = 0
    reply["content"] = [
        block for at, block in enumerate(blocks) if at < same or block["type"] not in _THINKING
    ]
    if changes.text is None and not changes.arguments:
        return reply
    reply.pop("stop_details", None)  # its token would resume the reply as it was
    kinds = {block["type"] for block in blocks}
    if _STOPS.get(reply.get("stop_reason")) == "paused":
        return reply
    if "tool_use" in kinds:
        return reply | {"stop_reason": "tool_use"}
    # The provider does not want that thinking back, and it tells of the old text.
    if kinds <= {"text", *_THINKING}:
        reply["content"] = [block for block in blocks if block["type"] == "text"]
    stop = changes.stops_like or {"stop_reason": "end_turn"}
    return reply | {"stop_reason": stop["stop_reason"], "stop_sequence": stop.get("stop_sequence")}


def saying(text: str, message: Json) -> Json:
    blank = {"id": f"msg_{uuid4().hex}", "type": "message", "role": "assistant"}
    frame = blank | {name: message[name] for name in _FRAME if name in message}
    usage = message.get("usage") or {"input_tokens": 0, "output_tokens": 0}
    content = [{"type": "text", "text": text}]
    return frame | {"content": content, "stop_reason": "end_turn", "stop_sequence": None, "usage": usage}


def spliced(opening: Json, text: str, ending: Json) -> Json:
    leading = list(takewhile(lambda block: block["type"] not in ("text", "tool_use"), opening["content"]))
    trailing = [
        block
        for block in ending["content"]
        if block["type"] not in ("text", *_THINKING) and block not in leading
    ]
    return ending | {"content": [*leading, {"type": "text", "text": text}, *trailing]}


def _with_text(text: str, blocks: list[Json]) -> list[Json]:
    """It stands where the last text stood, or else before the calls."""
    kinds = [block["type"] for block in blocks]
    at = max(
        (at for at, kind in enumerate(kinds) if kind == "text"),
        default=[*kinds, "tool_use"].index("tool_use"),
    )
    before, after = ([one for one in part if one["type"] != "text"] for part in (blocks[:at], blocks[at:]))
    return [*before, *([{"type": "text", "text": text}] if text else []), *after]


def _citations(block: Json) -> list[Json]:
    return (block["type"] == "text" and block.get("citations")) or []


def _readable(result: Any) -> Any:
    """Less what is encrypted or encoded. What a program printed is data, like any tool's result."""
    if isinstance(result, list):
        return list(map(_readable, result))
    if not isinstance(result, dict):
        return result
    if result.get("type") == "base64":
        return None
    return {
        key: result_in([value]) if key == "stdout" else _readable(value)
        for key, value in result.items()
        if not key.startswith("encrypted_")
    }
