"""Reading OpenAI's chat completions, whole or streamed. It needs no SDK."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from typing import Any

from reviewloop.engine.loop.prompts import ToolCall, Turn
from reviewloop.runtime.llm import wire
from reviewloop.runtime.llm.exchange import Exchange, ModelAnswer
from reviewloop.runtime.llm.prices import Tokens

_REASONING = ("reasoning_content", "reasoning", "reasoning_details")  # wanted back with a tool's answer


def read(completion: Any, exchange: Exchange) -> ModelAnswer:
    exchange.reported = _tokens(completion.get("usage"))
    [choice] = completion["choices"]
    message, stop = choice["message"], choice.get("finish_reason")
    text = _text(message.get("content"))
    if message.get("refusal") or stop == "content_filter":
        return ModelAnswer(text, "refused")
    if message.get("tool_calls"):
        return ModelAnswer(text, "cut_off", None if stop == "length" else _turn(message))
    return ModelAnswer(text, "finished" if stop == "stop" else "cut_off")


def _tokens(usage: Any) -> Tokens:
    prompt, output = wire.counts(usage, "prompt_tokens", "completion_tokens")
    read, written = wire.counts(
        (usage or {}).get("prompt_tokens_details"), "cached_tokens", "cache_write_tokens"
    )
    return Tokens(max(prompt - read - written, 0), output, read, written)


def _text(content: Any) -> str:
    """Some servers give a list of parts, with the model's thinking among them."""
    if isinstance(content, str):
        return content
    return "".join(part["text"] for part in content or () if part["type"] == "text")


def _turn(message: Any) -> Turn:
    calls = []
    for asked in message["tool_calls"]:
        arguments: Any = asked["function"].get("arguments") or {}
        with suppress(TypeError, ValueError):  # if they are no object, the model is told so
            arguments = json.loads(arguments)
        calls.append(ToolCall(asked["id"], asked["function"]["name"], arguments))
    kept = {name: message[name] for name in ("tool_calls", *_REASONING) if message.get(name) is not None}
    return Turn({"role": "assistant", "content": message.get("content"), **kept}, calls)


def assembled(events: Iterator[Any], exchange: Exchange) -> Any:
    texts: dict[str, StringIO] = defaultdict(StringIO)
    calls: list[tuple[Any, StringIO]] = []
    latest: dict[int | None, tuple[Any, StringIO]] = {}
    rest: dict[str, Any] = {}  # whatever else the completion says of itself
    usage = stop = None
    for event in events:
        rest |= {name: value for name, value in event.items() if value}
        if event.get("usage"):
            exchange.reported = _tokens(usage := event["usage"])
        for choice in event.get("choices") or ():
            delta, stop = choice.get("delta") or {}, choice.get("finish_reason") or stop
            for name in ("content", "refusal", "reasoning_content", "reasoning"):
                if delta.get(name) is not None:
                    exchange.count(texts[name].write(_text(delta[name])))
            for part in delta.get("tool_calls") or ():
                index = part.pop("index", None)  # some servers number every call alike
                if index not in latest or part.get("id") not in (None, "", latest[index][0]["id"]):
                    exchange.count(len(str(part)))
                    latest[index] = part, StringIO()
                    calls.append(latest[index])
                exchange.count(latest[index][1].write(part.get("function", {}).get("arguments") or ""))
    if stop is None:
        raise ConnectionError("the stream ended before the reply did")
    for whole, arguments in calls:
        whole["function"]["arguments"] = arguments.getvalue()
    message = {name: text.getvalue() for name, text in texts.items()} | {
        "tool_calls": [one for one, _ in calls]
    }
    return rest | {"choices": [{"message": message, "finish_reason": stop}], "usage": usage}
