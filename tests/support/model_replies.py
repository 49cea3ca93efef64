"""A scripted reply in each provider's shape, whole or as a stream."""

import base64
import json
import struct

EMBEDDING = [0.5, -0.25, 0.125]
_ERROR_TYPES = {
    401: "authentication_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    500: "api_error",
    529: "overloaded_error",
}
_FINISHES = {"end_turn": "stop", "refusal": "content_filter"}


def error(is_openai, refusal):
    if is_openai:
        fields = {"type": "invalid_request_error", "param": refusal.param, "code": refusal.code}
        return json.dumps({"error": {"message": refusal.message, **fields}})
    kind = _ERROR_TYPES.get(refusal.status, "invalid_request_error")
    return json.dumps({"type": "error", "error": {"type": kind, "message": refusal.message}})


def message(say, call_id):
    content = [{"type": "thinking", "thinking": "Hmm.", "signature": "s"}, {"type": "text", "text": say.text}]
    content += [
        {"type": "tool_use", "id": call_id.format(n), "name": name, "input": given}
        for n, (name, given) in enumerate(say.tools)
    ]
    stop = "tool_use" if say.tools else say.stop_reason
    return {
        "type": "message",
        "role": "assistant",
        "content": content,
        "stop_reason": stop,
        "usage": say.usage,
    }


def completion(say, call_id):
    said, finish = {"role": "assistant", "content": say.text}, _FINISHES.get(say.stop_reason, "length")
    if say.tools:
        functions = [{"name": name, "arguments": json.dumps(given)} for name, given in say.tools]
        calls = [
            {"id": call_id.format(n), "type": "function", "function": f} for n, f in enumerate(functions)
        ]
        said, finish = (
            said | {"content": say.text or None, "reasoning_content": "Hmm.", "tool_calls": calls},
            "tool_calls",
        )
    choice = {"index": 0, "message": said, "finish_reason": finish}
    reply = {"object": "chat.completion", "created": 1, "choices": [choice]}
    if say.usage:
        read, written = (say.usage.get(f"cache_{use}_input_tokens", 0) for use in ("read", "creation"))
        given = say.usage["input_tokens"] + read + written
        reply["usage"] = {
            "prompt_tokens": given,
            "total_tokens": given + say.usage["output_tokens"],
            "completion_tokens": say.usage["output_tokens"],
            "prompt_tokens_details": {"cached_tokens": read, "cache_write_tokens": written},
        }
    return reply


def embeddings(say, request):
    given, vector = request["input"], EMBEDDING
    is_one = isinstance(given, str) or isinstance(given[0], int)  # a text, or its tokens
    if request.get("encoding_format") == "base64":
        vector = base64.b64encode(struct.pack(f"<{len(vector)}f", *vector)).decode()
    count = 1 if is_one else len(given)
    data = [{"object": "embedding", "index": index, "embedding": vector} for index in range(count)]
    usage = say.usage and dict.fromkeys(["prompt_tokens", "total_tokens"], say.usage["input_tokens"])
    return {"object": "list", "model": request["model"], "data": data, "usage": usage}


def events(whole):
    def event(kind, **fields):
        return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"

    usage = whole["usage"]
    late = {name: usage[name] for name in ("server_tool_use", "iterations") if name in (usage or {})}
    early = usage and {name: usage[name] for name in usage if name not in late} | {"output_tokens": 1}
    opening = {"content": [], "stop_reason": None, "usage": early}
    yield event("message_start", message=whole | opening)
    yield event("ping")
    for index, block in enumerate(whole["content"]):
        if block["type"] == "tool_use":
            empty, texts = {"input": {}}, [("input_json", "partial_json", json.dumps(block["input"]))]
        else:
            texts = [(name, name, text) for name, text in block.items() if name != "type"]
            empty = {name: "" for name, _, _ in texts}
        yield event("content_block_start", index=index, content_block=block | empty)
        for kind, name, text in texts:
            for piece in [text] if kind == "signature" else pieces(text):  # a signature comes whole
                yield event("content_block_delta", index=index, delta={"type": f"{kind}_delta", name: piece})
        yield event("content_block_stop", index=index)
    closing = usage and {"input_tokens": None, "output_tokens": usage["output_tokens"], **late}
    yield event("message_delta", delta={"stop_reason": whole["stop_reason"]}, usage=closing)
    yield event("message_stop")


def chunks(whole, request):
    def chunk(finish=None, **delta):
        choices = [{"index": 0, "delta": delta, "finish_reason": finish}]
        return f"data: {json.dumps(frame | {'choices': choices})}\n\n"

    frame = {
        "id": whole.get("id"),
        "model": whole.get("model"),
        "object": "chat.completion.chunk",
        "created": 1,
        **{name: whole[name] for name in whole.keys() & {"service_tier"}},
    }

    [choice] = whole["choices"]
    yield chunk(role="assistant")
    for name in ("reasoning_content", "content"):
        yield from (chunk(**{name: piece}) for piece in pieces(choice["message"].get(name) or ""))
    for index, call in enumerate(choice["message"].get("tool_calls", ())):
        yield chunk(tool_calls=[call | {"index": index, "function": call["function"] | {"arguments": ""}}])
        for piece in pieces(call["function"]["arguments"]):
            yield chunk(tool_calls=[{"index": index, "function": {"arguments": piece}}])
    yield chunk(choice["finish_reason"])
    if request.get("stream_options", {}).get("include_usage"):
        yield f"data: {json.dumps(frame | {'choices': [], 'usage': whole.get('usage')})}\n\n"
    yield "data: [DONE]\n\n"


def pieces(text):
    size = max(len(text) // 20, 3)
    return [text[start : start + size] for start in range(0, len(text), size)]
