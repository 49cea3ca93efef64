"""OpenAI's Chat Completions API."""

import time
from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from reviewloop.engine.errors import BadInput
from reviewloop.engine.exact_json import as_draft, write_json
from reviewloop.gateway.dialect import Conversation, Dialect, Json, ToolUse, event, text_of

_WITH_TOOLS = (
    "tool_calls",
    "reasoning_content",
    "reasoning",
    "reasoning_details",
)  # wanted back with their answers


class Completions(Dialect):
    VENDOR, PATH, MODEL_PREFIX = "OPENAI", "/chat/completions", "openai:"
    PASSED_ON = ("openai-beta",)
    KEEP_ALIVE = b": waiting\n\n"

    def conversation(self, request: Json) -> Conversation:
        said = Conversation()
        for message in request["messages"]:
            content = message.get("content")
            if message["role"] in ("system", "developer"):
                said.system.append(text_of(content))
            elif message["role"] in ("tool", "function"):
                said.add_result(text_of(content))
            else:
                said.say(message["role"], text_of(content))
                files = (
                    (part["file"] for part in content if "file" in part) if isinstance(content, list) else ()
                )
                said.documents += ({"title": file.get("filename"), "text": ""} for file in files)
        return said

    def vet(self, request: Json) -> None:
        if request.get("n") not in (None, 1):
            raise BadInput("n: the gateway reviews one choice. Send a request for each.")
        if "audio" in (request.get("modalities") or ()):
            raise BadInput("modalities: the gateway cannot review audio.")
        if request.get("functions"):
            raise BadInput("functions: the gateway does not take this older form. Use tools.")

    def goes_on(self, reply: Json) -> bool:
        choice = reply["choices"][0]
        return bool(choice["message"].get("tool_calls")) and choice.get("finish_reason") != "length"

    def saying(self, text: str, reply: Json, *, with_tools: bool) -> Json:
        first = reply["choices"][0]["message"] if with_tools else {}
        message = {"role": "assistant", "content": text} | {
            name: first[name] for name in _WITH_TOOLS if name in first
        }
        choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if with_tools else "stop"}
        blank = {"id": f"chatcmpl-{uuid4().hex}", "created": int(time.time())}
        return blank | reply | {"object": "chat.completion", "choices": [choice]}

    def tool_uses(self, reply: Json) -> dict[int, ToolUse]:
        functions = (call["function"] for call in reply["choices"][0]["message"].get("tool_calls") or ())
        given = ((function["name"], function.get("arguments") or "{}") for function in functions)
        # Some local servers give the arguments as an object.
        return dict(
            enumerate(ToolUse(name, one if isinstance(one, str) else as_draft(one)) for name, one in given)
        )

    def calling_with(self, arguments: dict[int, Json], reply: Json) -> Json:
        [choice] = reply["choices"]
        calls = [
            call | {"function": call["function"] | {"arguments": write_json(arguments[at])}}
            if at in arguments
            else call
            for at, call in enumerate(choice["message"]["tool_calls"])
        ]
        return reply | {
            "choices": [choice | {"message": choice["message"] | {"content": None, "tool_calls": calls}}]
        }

    def events(self, reply: Json, request: Json) -> Iterator[bytes]:
        def chunk(*choices: Json, **more: Any) -> bytes:
            frame = {name: part for name, part in reply.items() if name != "usage"}
            return event(frame | {"object": "chat.completion.chunk", "choices": choices, **more})

        [choice] = reply["choices"]
        delta = {"role": "assistant"} | choice["message"]
        if calls := delta.get("tool_calls"):
            delta["tool_calls"] = [call | {"index": index} for index, call in enumerate(calls)]
        yield chunk({"index": 0, "delta": delta, "finish_reason": None})
        yield chunk({"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]})
        if reply.get("usage") and (request.get("stream_options") or {}).get("include_usage"):
            yield chunk(usage=reply["usage"])
        yield b"data: [DONE]\n\n"

    def error(self, status: int, message: str) -> Json:
        type = "server_error" if status >= 500 else "invalid_request_error"
        return {"error": {"message": message, "type": type, "param": None, "code": None}}

    def error_event(self, error: Json) -> bytes:
        return event(error)
