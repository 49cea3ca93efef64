"""Random replies made from the SDKs' own types, so that a field which an SDK gains is tried too."""

import json
import types
from datetime import datetime
from typing import Annotated, Literal, Union, get_args, get_origin

from anthropic.types.beta import BetaMessage
from openai.types.chat import ChatCompletion
from openai.types.responses import Response, ResponseOutputMessage, ResponseOutputText
from pydantic import BaseModel

from tests.support import response_replies

WORDS = ("Express", "post", "is", "quick,", "and", "we", "pack", "it", "well.", "Ünï", "“so”", "\n")
CODES = ("id", "signature", "token", "fingerprint", "geo", "version", "path", "model")
HELD_BACK = ("refusal", "model_context_window_exceeded", "content_filter")  # whatever their words


def made_up(kind, chance, key="", depth=0):
    origin, options = get_origin(kind), get_args(kind)
    if hasattr(kind, "__value__") or origin is Annotated:
        return made_up(options[0] if origin is Annotated else kind.__value__, chance, key, depth)
    if origin is Literal:
        return chance.choice([one for one in options if not (key.endswith("_reason") and one in HELD_BACK)])
    if origin in (Union, types.UnionType):
        return made_up(chance.choice([one for one in options if one is not type(None)]), chance, key, depth)
    if origin is list:
        return [
            made_up(options[0], chance, key, depth) for _ in range(chance.randint(1, 4 if depth < 2 else 1))
        ]
    if origin is dict:
        return {"note": made_up(options[1], chance, "note", depth)}
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        kind.model_rebuild()
        return {
            field.alias or name: made_up(field.annotation, chance, name, depth + 1)
            for name, field in kind.model_fields.items()
            if field.is_required() or name == "stop_reason" or chance.random() < 0.5 / (1 + depth // 4)
        }
    if kind in (int, float, bool, datetime):
        return {int: chance.randrange(90), float: -0.5, bool: False, datetime: "2027-03-14T00:00:00Z"}[kind]
    if key.endswith(CODES) or key.startswith("encrypted"):
        return f"x{chance.randrange(10**6)}"
    return "look_up" if key == "name" else prose(chance)


def prose(chance):
    return " ".join([*chance.choices(WORDS, k=chance.randint(1, 6)), "so. "])


def a_message(chance):
    message = made_up(BetaMessage, chance)
    for _ in range(chance.randrange(3)):  # it is one kind of block among eighteen, and the usual one
        message["content"].insert(
            chance.randint(0, len(message["content"])), {"type": "text", "text": prose(chance)}
        )
    return message


def a_completion(chance):
    completion = made_up(ChatCompletion, chance)
    choice = completion["choices"][0] | {"index": 0}
    message = choice["message"]
    if not message.get("tool_calls"):
        message.pop("refusal", None)  # which is held back whatever its words
    for call in message.get("tool_calls", ()):
        if "function" in call:
            call["function"]["arguments"] = json.dumps({"of": prose(chance)})
    return completion | {"choices": [choice]}


def a_response(chance):
    response = made_up(Response, chance) | {"status": "completed", "error": None, "incomplete_details": None}
    if chance.random() < 0.2:
        response |= {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    output = response["output"]
    for item in output:
        if item["type"] == "message":  # a refusal is held back whatever its words
            item["content"] = [part for part in item["content"] if part["type"] != "refusal"]
        if item["type"] == "function_call":
            item["arguments"] = json.dumps({"of": prose(chance)})
    for _ in range(chance.randrange(3)):  # it is one kind of item among dozens, and the usual one
        message = made_up(ResponseOutputMessage, chance)
        message["content"] = made_up(list[ResponseOutputText], chance, depth=2)
        output.insert(chance.randint(0, len(output)), message)
    return response


def response_events(response, chance):
    """No two events share an object, so that one can be changed alone."""
    events = response_replies.events(response, lambda text: pieces(text, chance))
    return json.loads(json.dumps(events))


def pieces(text, chance):
    cuts = sorted(chance.sample(range(len(text) + 1), min(chance.randint(0, 6), len(text))))
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def message_events(message, chance):
    late = {name: message.get(name) for name in ("stop_reason", "stop_sequence", "stop_details")}
    opening = message | dict.fromkeys(late) | {"content": [], "incomplete_content": []}
    events = [{"type": "message_start", "message": opening}]
    for index, block in enumerate(message["content"]):
        events += block_events(index, block, chance)
    for block in message.get("incomplete_content", [])[:1]:
        events += block_events(len(message["content"]), as_begun(block), chance, incomplete=True)
    usage = {"output_tokens": message["usage"]["output_tokens"]}
    return [*events, {"type": "message_delta", "delta": late, "usage": usage}, {"type": "message_stop"}]


def as_begun(incomplete):
    block = incomplete | {"type": incomplete["type"].removeprefix("incomplete_")}
    if "partial_json" in block:
        block |= {"id": block.pop("tool_use_id"), "input": {"so_far": block.pop("partial_json")}}
    return block


def block_events(index, block, chance, **stop):
    start, deltas = dict(block), []
    if block["type"] in ("text", "thinking"):
        name = block["type"]
        start[name] = ""
        deltas = [{"type": f"{name}_delta", name: piece} for piece in pieces(block[name], chance)]
        deltas += [{"type": "citations_delta", "citation": one} for one in start.pop("citations", ())]
        if "signature" in block:
            start["signature"] = ""
            deltas.append({"type": "signature_delta", "signature": block["signature"]})
    elif block["type"] == "compaction":
        fields = {name: start.pop(name, None) for name in ("content", "encrypted_content")}
        deltas = [{"type": "compaction_delta", **fields}]
    elif block["type"].endswith("tool_use"):
        start["input"] = {}
        cut = pieces(json.dumps(block["input"]), chance)
        deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in cut]
    return [
        {"type": "content_block_start", "index": index, "content_block": start},
        *({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas),
        {"type": "content_block_stop", "index": index, **stop},
    ]


def completion_chunks(completion, chance):
    choice = dict(completion["choices"][0])
    message, stop = dict(choice.pop("message")), choice.pop("finish_reason")
    deltas = [{"role": message.pop("role")}]
    for index, call in enumerate(message.pop("tool_calls", ())):
        kind, field = ("function", "arguments") if "function" in call else ("custom", "input")
        first, *rest = pieces(call[kind]["name"], chance) if chance.random() < 0.5 else [call[kind]["name"]]
        fragments = [call | {kind: call[kind] | {"name": first, field: ""}}]
        fragments += [{kind: {"name": piece}} for piece in rest]
        fragments += [{kind: {field: piece}} for piece in pieces(call[kind][field], chance)]
        deltas += [{"tool_calls": [fragment | {"index": index}]} for fragment in fragments]
    for name, value in message.items():
        deltas += [{name: piece} for piece in (pieces(value, chance) if isinstance(value, str) else [value])]
    frame = completion | {"object": "chat.completion.chunk"}
    choices = [choice | {"delta": deltas[0]}, *({"index": 0, "delta": delta} for delta in deltas[1:])]
    choices.append({"index": 0, "delta": {}, "finish_reason": stop})
    return [frame | {"choices": [one]} for one in choices]
