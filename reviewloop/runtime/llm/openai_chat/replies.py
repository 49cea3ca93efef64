"""Sorting a completion's parts, counting its tokens, and changing it."""

import time
from collections.abc import Iterator
from copy import deepcopy
from typing import Any
from uuid import uuid4

from reviewloop.engine.conversation import Part, State, Text, ToolUse
from reviewloop.engine.exact_json import as_draft
from reviewloop.engine.requests.provenance import Place
from reviewloop.runtime.llm.dialect import Changes, Json, SortedReply, Stop
from reviewloop.runtime.llm.exchange import Exchange
from reviewloop.runtime.llm.prices import openai_tokens
from reviewloop.runtime.llm.unsorted import drop, unsorted, unsorted_fields, unsorted_tokens, value_at

# Other hosts have words of their own.
_STOPS: dict[str, Stop] = {
    **dict.fromkeys(
        ["stop", "tool_calls", "eos", "eos_token", "end", "end_turn", "stop_sequence"], "finished"
    ),
    **dict.fromkeys(["length", "max_tokens"], "at_limit"),
    **dict.fromkeys(["model_length", "error", "abort"], "cut_off"),
    "content_filter": "refused",
}
# What a provider wants back with a tool's answer.
STATE = ("reasoning_content", "reasoning", "reasoning_details", "thinking_blocks", "thought_signature")
_FRAME = ("id", "object", "created", "model", "usage")
_MESSAGE: Place = ["choices", 0, "message"]


def read_reply(completion: Json) -> SortedReply:
    choice, *others = completion["choices"]
    message = choice["message"]
    parts = [*_content(message.get("content"))]
    for position, call in enumerate(message.get("tool_calls") or ()):
        parts += _call([*_MESSAGE, "tool_calls", position], call)
    parts += unsorted_fields(_MESSAGE, message, ["content", "tool_calls", *STATE])
    parts += unsorted_fields(["choices", 0], choice, ["message", "logprobs", "matched_stop"])
    logprobs = (choice.get("logprobs") or {}).values()
    parts += unsorted_tokens(["choices", 0, "logprobs"], logprobs, message.get("content"))
    for position, other in enumerate(others, 1):
        parts += unsorted(["choices", position], other)
    parts += unsorted_fields([], completion, ["choices", *_FRAME])
    parts += unsorted_fields(["usage"], completion.get("usage") or {}, [])
    is_refusal = message.get("refusal") and not message.get("tool_calls")
    return SortedReply(parts, "refused" if is_refusal else _stop(choice))


def report_usage(completion: Json, exchange: Exchange) -> None:
    exchange.reported = openai_tokens(completion, "prompt_tokens", "completion_tokens")


def changed(completion: Json, changes: Changes) -> Json:
    reply = deepcopy(completion)
    for place, arguments in changes.arguments:
        call = value_at(place, reply)
        kind, field = _kind_of(call)
        call[kind][field] = arguments
    drop(changes.dropped, reply)
    if changes.text is None and not changes.arguments:
        return reply
    message = value_at(_MESSAGE, reply)
    if changes.text is not None:
        message["content"] = changes.text or None
    if message.get("tool_calls"):
        stop = "tool_calls"
    else:  # the provider does not want that thinking back, and it tells of the old text
        message = {name: value for name, value in message.items() if name not in STATE}
        stop = changes.stops_like["choices"][0].get("finish_reason") if changes.stops_like else "stop"
    return reply | {"choices": [{"index": 0, "message": message, "finish_reason": stop}]}


def saying(text: str, completion: Json) -> Json:
    blank = {"id": f"chatcmpl-{uuid4().hex}", "created": int(time.time())}
    frame = blank | {name: completion[name] for name in _FRAME if name in completion}
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
    return frame | {"object": "chat.completion", "choices": [choice]}


def spliced(opening: Json, text: str, ending: Json) -> Json:
    begun = value_at(_MESSAGE, opening)
    message = {name: value for name, value in value_at(_MESSAGE, ending).items() if name not in STATE}
    message |= {name: begun[name] for name in STATE if name in begun} | {"content": text}
    return ending | {"choices": [ending["choices"][0] | {"message": message, "logprobs": None}]}


def _stop(choice: Json) -> Stop:
    return _STOPS.get(str(choice.get("finish_reason")).lower(), "other")


def _content(content: Any) -> Iterator[Part]:
    """Some hosts give a list of parts, with the model's thinking among them."""
    if not isinstance(content, list):
        yield Text("" + (content or ""))
        return
    beside: list[Part] = []
    for position, part in enumerate(content):
        place: Place = [*_MESSAGE, "content", position]
        if part["type"] in ("text", "thinking"):
            yield Text(part["text"]) if part["type"] == "text" else State()
            beside += unsorted_fields(place, part, [part["type"]])
        else:
            yield next(unsorted(place, part), State())
    yield from beside


def _kind_of(call: Json) -> tuple[str, str]:
    """Its kind, and the field that has its arguments."""
    return (
        ("custom", "input") if call.get("custom") and not call.get("function") else ("function", "arguments")
    )


def tool_use_in(call: Json, place: Place) -> ToolUse | None:
    """None for a kind that is not known."""
    kind, field = _kind_of(call)
    if not call.get(kind):
        return None
    arguments = call[kind].get(field) or ("{}" if kind == "function" else "")
    if not isinstance(arguments, str):  # as some local servers give them
        arguments = as_draft(arguments)
    return ToolUse(
        call[kind].get("name") or "", arguments, place, kind == "function", str(call.get("id") or "")
    )


def _call(place: Place, call: Json) -> Iterator[Part]:
    kind, field = _kind_of(call)
    if not (use := tool_use_in(call, place)):
        yield from unsorted(place, call)
        return
    yield use
    yield from unsorted_fields(place, call, [kind])
    yield from unsorted_fields([*place, kind], call[kind], ["name", field])
