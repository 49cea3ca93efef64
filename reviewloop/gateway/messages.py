"""Anthropic's Messages API."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any
from uuid import uuid4

from reviewloop.engine.exact_json import as_draft, write_json
from reviewloop.gateway.dialect import Conversation, Dialect, Json, ToolUse, event, text_of

_THINKING = ("thinking", "redacted_thinking")
_ERROR_TYPES = {
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
}


class Messages(Dialect):
    VENDOR, PATH = "ANTHROPIC", "/v1/messages"
    PASSED_ON = ("anthropic-version", "anthropic-beta")
    KEEP_ALIVE = event({"type": "ping"}, "ping")

    def conversation(self, request: Json) -> Conversation:
        said = Conversation([text_of(request["system"])] if request.get("system") else [])
        for message in request["messages"]:
            said.say(message["role"], text_of(message["content"]))
            for block in _blocks(message["content"]):
                inner = _blocks(block.get("content")) if block["type"] == "tool_result" else []
                if block["type"] == "tool_result":
                    said.add_result(text_of(block.get("content")))
                said.documents += filter(None, map(_document, [block, *inner]))
        return said

    def goes_on(self, reply: Json) -> bool:
        return reply.get("stop_reason") in ("tool_use", "pause_turn")

    def saying(self, text: str, reply: Json, *, with_tools: bool) -> Json:
        """A thinking block is signed together with all that precedes it. So none of a revision's is valid in
        the application's history, and of the first reply's only those before its text."""
        block = {"type": "text", "text": text}
        blank = {"id": f"msg_{uuid4().hex}", "type": "message", "role": "assistant"}
        reply = blank | reply | {"usage": reply.get("usage") or {"input_tokens": 0, "output_tokens": 0}}
        if not with_tools:
            ending = {"stop_reason": "end_turn", "stop_sequence": None}
            return (
                {name: part for name, part in reply.items() if name != "stop_details"}
                | ending
                | {"content": [block]}
            )
        blocks = reply["content"]
        at = [one["type"] for one in blocks].index("text")
        later = [one for one in blocks[at:] if one["type"] not in ("text", *_THINKING)]
        return reply | {"content": [*blocks[:at], block, *later]}

    def tool_uses(self, reply: Json) -> dict[int, ToolUse]:
        calls = ((at, block) for at, block in enumerate(reply["content"]) if block["type"] == "tool_use")
        return {at: ToolUse(block["name"], as_draft(block["input"])) for at, block in calls}

    def calling_with(self, arguments: dict[int, Json], reply: Json) -> Json:
        blocks = [
            one | {"input": arguments[at]} if at in arguments else one
            for at, one in enumerate(reply["content"])
        ]
        signed = list(takewhile(lambda block: block["type"] in _THINKING, blocks))
        return reply | {
            "content": [*signed, *(one for one in blocks if one["type"] not in ("text", *_THINKING))]
        }

    def events(self, reply: Json, request: Json) -> Iterator[bytes]:
        def of_type(type: str, **fields: Any) -> bytes:
            return event({"type": type, **fields}, type)

        ending = {name: reply.get(name) for name in ("stop_reason", "stop_sequence")}
        yield of_type("message_start", message=reply | dict.fromkeys(ending) | {"content": []})
        for index, block in enumerate(reply["content"]):
            emptied, deltas = _in_pieces(block)
            yield of_type("content_block_start", index=index, content_block=block | emptied)
            yield from (of_type("content_block_delta", index=index, delta=delta) for delta in deltas)
            yield of_type("content_block_stop", index=index)
        yield of_type(
            "message_delta", delta=ending, usage={"output_tokens": reply["usage"].get("output_tokens", 0)}
        )
        yield of_type("message_stop")

    def error(self, status: int, message: str) -> Json:
        type = _ERROR_TYPES.get(status, "api_error" if status >= 500 else "invalid_request_error")
        return {"type": "error", "error": {"type": type, "message": message}}

    def error_event(self, error: Json) -> bytes:
        return event(error, "error")


def _blocks(content: Any) -> list[Json]:
    return content if isinstance(content, list) else []


def _document(block: Json) -> Json | None:
    """A PDF's text is not read, so it grounds nothing."""
    if block["type"] == "search_result":
        return {"title": block.get("title"), "source": block.get("source"), "text": text_of(block["content"])}
    if block["type"] == "document":
        source = block["source"]
        text = source["data"] if source["type"] == "text" else text_of(source.get("content"))
        return {"title": block.get("title"), "text": text}
    return None


def _in_pieces(block: Json) -> tuple[Json, list[Json]]:
    """What a block's first event leaves empty, and the deltas that fill it in."""
    if "input" in block:
        return {"input": {}}, [{"type": "input_json_delta", "partial_json": write_json(block["input"])}]
    names = [name for name in ("text", "thinking", "signature") if name in block]
    names = names if block["type"] in ("text", "thinking") else []
    return dict.fromkeys(names, ""), [{"type": f"{name}_delta", name: block[name]} for name in names]
