"""Reading a caller's request, and asking for its reply again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from reviewloop.engine.conversation import Document, Message, Part, Text
from reviewloop.runtime.llm.anthropic_messages.replies import answer_in, cited_in, sorted_block
from reviewloop.runtime.llm.dialect import Correction, Json, Refusal, SortedRequest
from reviewloop.runtime.llm.tool_results import texts_in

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
    not_run = _failed_results(correction.latest, defaultdict(lambda: "It was not run."))
    return _on_its_thread(request, correction.latest, [*not_run, *_blocks(correction.findings)], prefill)


def with_calls_refused(request: Json, refusal: Refusal) -> Json:
    request = {name: value for name, value in request.items() if name not in _FOR_ONE_CALL}
    results = _failed_results(refusal.reply, refusal.reasons)
    prefill = _said(refusal.prefill)
    if request.get("thread"):
        return _on_its_thread(request, refusal.reply, results, prefill)
    blocks = [block for block in refusal.reply["content"] if block["type"] != "text" or block["text"].strip()]
    added = [{"role": "assistant", "content": blocks}, {"role": "user", "content": results}]
    return request | {"messages": [*request["messages"], *added, *prefill]}


def _failed_results(reply: Json, reasons: Mapping[int, str]) -> list[Json]:
    calls = (block for block in reply["content"] if block["type"] == "tool_use")
    return [
        {"type": "tool_result", "tool_use_id": call["id"], "is_error": True, "content": reasons[position]}
        for position, call in enumerate(calls)
    ]


def _on_its_thread(request: Json, latest: Json, content: list[Json], prefill: list[Json]) -> Json:
    thread = {"type": "continue", "previous_message_id": latest["id"]}
    return request | {"thread": thread, "messages": [{"role": "user", "content": content}, *prefill]}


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
                yield answer_in(block)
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
