"""Replies written out by hand, for what the scripted model has no shorthand for."""

import json

from tests.support.model_server import Say

USAGE = {"input_tokens": 60, "output_tokens": 40}


def text(words):
    return {"type": "text", "text": words}


def use(name, arguments, id="call0"):
    return {"type": "tool_use", "id": id, "name": name, "input": arguments}


def function(name, arguments, id="call0"):
    return {"id": id, "type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}


def message(*blocks, stop="end_turn", **more):
    frame = {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": "claude-sonnet-5-6",
        "usage": USAGE,
    }
    return frame | {"content": list(blocks), "stop_reason": stop, "stop_sequence": None} | more


def completion(content=None, stop="stop", **more):
    choice = {"index": 0, "message": {"role": "assistant", "content": content, **more}, "finish_reason": stop}
    return {"id": "c1", "object": "chat.completion", "created": 1, "model": "gpt-4o", "choices": [choice]}


def output_message(words, id="msg_1"):
    part = {"type": "output_text", "text": words, "annotations": []}
    return {"id": id, "type": "message", "role": "assistant", "status": "completed", "content": [part]}


def function_call(name, arguments, id="fc_1"):
    call = {"id": id, "type": "function_call", "call_id": f"call_{id}"}
    return call | {"name": name, "arguments": json.dumps(arguments)}


def chunk(delta=None, stop=None, **more):
    choice = {"index": 0, "delta": delta or {}, "finish_reason": stop, **more}
    return {
        "id": "c1",
        "object": "chat.completion.chunk",
        "created": 1,
        "model": "gpt-4o",
        "choices": [choice],
    }


def whole(reply):
    return Say(raw=json.dumps(reply))


def as_events(events):
    """Chat completions' events have no names, and end with a marker."""
    if "type" in events[0]:
        return "".join(f"event: {one['type']}\ndata: {json.dumps(one)}\n\n" for one in events)
    return "".join(f"data: {json.dumps(one)}\n\n" for one in events) + "data: [DONE]\n\n"


def streamed(events):
    return Say(raw=as_events(events), headers={"content-type": "text/event-stream"})
