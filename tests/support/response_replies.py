"""A scripted reply in the shape of OpenAI's Responses API, whole or as a stream."""

import json
from uuid import uuid4

from tests.support.model_replies import pieces

_ECHOED = {
    "instructions": None,
    "max_output_tokens": None,
    "metadata": {},
    "parallel_tool_calls": True,
    "previous_response_id": None,
    "reasoning": {"effort": "medium", "summary": None},
    "store": True,
    "temperature": 1.0,
    "text": {"format": {"type": "text"}},
    "tool_choice": "auto",
    "tools": [],
    "top_p": 1.0,
    "truncation": "disabled",
    "user": None,
}
_CUT_SHORT = {"max_tokens": "max_output_tokens", "content_filter": "content_filter"}


def response(say, request):
    cut_short = _CUT_SHORT.get(say.stop_reason)
    status = "incomplete" if cut_short else "completed"
    output = [_reasoning(request), *say.hosted]
    if say.text or not say.tools:
        output.append(_message(say, status))
    output += [_call(name, given, status) for name, given in say.tools]
    return {
        "id": _new_id("resp"),
        "object": "response",
        "created_at": 1,
        "model": request["model"],
        "status": status,
        "error": None,
        "incomplete_details": cut_short and {"reason": cut_short},
        "output": output,
        "usage": say.usage and _usage(say.usage),
        **{name: request.get(name, default) for name, default in _ECHOED.items()},
    }


def _new_id(prefix):
    return f"{prefix}_{uuid4().hex}"


def _reasoning(request):
    item = {"id": _new_id("rs"), "type": "reasoning", "summary": [{"type": "summary_text", "text": "Hmm."}]}
    if "reasoning.encrypted_content" in (request.get("include") or ()):
        item["encrypted_content"] = _new_id("sealed")
    return item


def _message(say, status):
    part = {"type": "output_text", "text": say.text, "annotations": [], "logprobs": []}
    if say.stop_reason == "refusal":
        part = {"type": "refusal", "refusal": say.text}
    return {"id": _new_id("msg"), "type": "message", "role": "assistant", "status": status, "content": [part]}


def _call(name, given, status):
    return {
        "id": _new_id("fc"),
        "type": "function_call",
        "status": status,
        "call_id": _new_id("call"),
        "name": name,
        "arguments": json.dumps(given),
    }


def _usage(counts):
    read, written = (counts.get(f"cache_{use}_input_tokens", 0) for use in ("read", "creation"))
    given = counts["input_tokens"] + read + written
    return {
        "input_tokens": given,
        "input_tokens_details": {"cached_tokens": read, "cache_write_tokens": written},
        "output_tokens": counts["output_tokens"],
        "output_tokens_details": {"reasoning_tokens": 0},
        "total_tokens": given + counts["output_tokens"],
    }


def events(whole, cut=pieces):
    """Each event as an object. `cut` makes a text's deltas."""
    opening = whole | {"status": "in_progress", "output": [], "usage": None, "incomplete_details": None}
    made = [_event("created", response=opening), _event("in_progress", response=opening)]
    for index, item in enumerate(whole["output"]):
        made += item_events(index, item, cut)
    made.append(_event(whole["status"], response=whole))
    return numbered(made)


def numbered(events):
    return [event | {"sequence_number": number} for number, event in enumerate(events)]


def stream(whole):
    for event in events(whole):
        yield f"event: {event['type']}\ndata: {json.dumps(event)}\n\n"


def item_events(index, item, cut=pieces):
    where = {"output_index": index, "item_id": item.get("id")}
    empty, filling = {}, []
    match item["type"]:
        case "message":
            empty = {"content": []}
            for at, part in enumerate(item["content"]):
                filling += _part_events(part, where | {"content_index": at}, cut)
        case "reasoning":
            empty = {"summary": []}
            for at, part in enumerate(item["summary"]):
                filling += _summary_events(part, where | {"summary_index": at}, cut)
        case "function_call":
            empty = {"arguments": ""}
            filling = _text_events("function_call_arguments", "arguments", item, where, cut)
        case "custom_tool_call":
            empty = {"input": ""}
            filling = _text_events("custom_tool_call_input", "input", item, where, cut)
    if "status" in item:
        empty["status"] = "in_progress"
    return [
        _event("output_item.added", output_index=index, item=item | empty),
        *filling,
        _event("output_item.done", output_index=index, item=item),
    ]


def _part_events(part, where, cut):
    empty, filling = {}, []
    if part["type"] == "refusal":
        empty, filling = {"refusal": ""}, _text_events("refusal", "refusal", part, where, cut)
    elif part["type"] == "output_text":
        empty = {"text": "", "annotations": []}
        filling = _text_events("output_text", "text", part, where | {"logprobs": []}, cut)
        filling[-1:-1] = [
            _event("output_text.annotation.added", annotation_index=at, annotation=annotation, **where)
            for at, annotation in enumerate(part["annotations"])
        ]
    return [
        _event("content_part.added", part=part | empty, **where),
        *filling,
        _event("content_part.done", part=part, **where),
    ]


def _summary_events(part, where, cut):
    return [
        _event("reasoning_summary_part.added", part=part | {"text": ""}, **where),
        *_text_events("reasoning_summary_text", "text", part, where, cut),
        _event("reasoning_summary_part.done", part=part, **where),
    ]


def _text_events(kind, name, holder, where, cut):
    deltas = [_event(f"{kind}.delta", delta=piece, **where) for piece in cut(holder[name])]
    return [*deltas, _event(f"{kind}.done", **{name: holder[name]}, **where)]


def _event(kind, **fields):
    return {"type": f"response.{kind}", **fields}
