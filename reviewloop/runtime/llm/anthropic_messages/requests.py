"""Reading a caller's request, and asking for its reply again."""

from collections.abc import Iterator
from typing import Any

from reviewloop.engine.conversation import Document, Message, Part, Text, ToolResult
from reviewloop.runtime.llm.anthropic_messages.replies import cited_in, sorted_block
from reviewloop.runtime.llm.dialect import Correction, Json, SortedRequest
from reviewloop.runtime.llm.tool_results import result_in, texts_in

# These go on from one reply, and the provider refuses them with any other turns.
_FOR_ONE_CALL = ("fallback_credit_token", "resumption")


def read_request(request: Json) -> SortedRequest:
    turns: list[Json] = [{"role": "system", "content": request.get("system")}, *request["messages"]]
    messages = [Message(turn["role"], [*_parts(turn.get("content"))]) for turn in turns]
    begun = turns[1 + _start_of_reply(request) :]
    tools = [tool["name"] for tool in request.get("tools") or () if "name" in tool]
    choice = request.get("tool_choice") or {}
    must_call_the_only_one = choice.get("type") == "any" and len(tools) == 1
    return SortedRequest(
        messages,
        begun=[sorted_block(block, []) for turn in begun for block in _blocks(turn["content"])],
        tools=tools,
        forced_tool=tools[0] if must_call_the_only_one else choice.get("name"),
        asks_for_json=bool(
            (request.get("output_config") or {}).get("format") or request.get("output_format")
        ),
        is_thread=bool(request.get("thread")),
    )


def corrected(request: Json, correction: Correction) -> Json:
    """Only turns are added, so that the provider's cache and its signatures on earlier thinking hold."""
    request = {name: value for name, value in request.items() if name not in _FOR_ONE_CALL}
    prefill = _said(correction.prefill)
    if not request.get("thread"):
        earlier = request["messages"][: _start_of_reply(request)]
        added = [*_said(correction.draft), {"role": "user", "content": correction.findings}]
        return request | {"messages": [*earlier, *added, *prefill]}
    not_run = [
        {"type": "tool_result", "tool_use_id": block["id"], "is_error": True, "content": "It was not run."}
        for block in correction.latest["content"]
        if block["type"] == "tool_use"
    ]
    findings = {"role": "user", "content": [*not_run, *_blocks(correction.findings)]}
    thread = {"type": "continue", "previous_message_id": correction.latest["id"]}
    return request | {"thread": thread, "messages": [findings, *prefill]}


def _start_of_reply(request: Json) -> int:
    """The model goes on from the assistant's turns that a request ends with."""
    start = len(request["messages"])
    while start and request["messages"][start - 1]["role"] == "assistant":
        start -= 1
    return start


def _said(text: str) -> list[Json]:
    return [{"role": "assistant", "content": text}] if text.strip() else []


def _blocks(content: Any) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def _parts(content: Any) -> Iterator[Part]:
    for block in _blocks(content):
        match block["type"]:
            case "tool_result":
                yield ToolResult(result_in(texts_in(block.get("content"))))
                yield from (part for part in _parts(block.get("content")) if not isinstance(part, Text))
            case "search_result":
                yield Document(block.get("title"), "\n".join(texts_in(block["content"])), block.get("source"))
            case "document":  # a PDF's text is not read, so it grounds nothing
                source = block["source"]
                texts = texts_in(source["data"] if source["type"] == "text" else source.get("content"))
                yield Document(block.get("title"), "\n".join(texts))
            case _:
                yield sorted_block(block, [])
                yield from cited_in(block)
