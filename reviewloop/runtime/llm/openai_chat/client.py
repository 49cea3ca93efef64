"""One call through the OpenAI SDK, for another vendor's judge or a local server that enforces a schema."""

import json
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import httpx2
import openai

from reviewloop.engine.loop.prompts import Request, ToolCall, Turn, as_json
from reviewloop.runtime.llm import attachments, schemas, wire
from reviewloop.runtime.llm.account import Account
from reviewloop.runtime.llm.exchange import Exchange, ModelAnswer
from reviewloop.runtime.llm.objections import Objection, Objections, heeding
from reviewloop.runtime.llm.openai_chat.replies import STATE, read_reply, report_usage
from reviewloop.runtime.llm.openai_chat.stream import CompletionAssembly


def call(exchange: Exchange) -> ModelAnswer:
    def post(objections: Objections) -> httpx2.Response:
        client = _client(exchange.account, threading.get_ident())
        return wire.post(openai, client, "/chat/completions", _body(exchange, objections))

    with wire.as_model_failures(exchange):
        completion = wire.receive(heeding(exchange, post), exchange, CompletionAssembly)
        report_usage(completion, exchange)
        reply = read_reply(completion)
        message = completion["choices"][0]["message"]
        calls_tools = message.get("tool_calls") and reply.stop in ("finished", "other")
        return reply.as_answer()._replace(turn=_turn(message) if calls_tools else None)


def _turn(message: Any) -> Turn:
    calls = []
    for asked in message["tool_calls"]:
        arguments: Any = asked["function"].get("arguments") or {}
        with suppress(TypeError, ValueError):  # if they are no object, the model is told so
            arguments = json.loads(arguments)
        calls.append(ToolCall(asked["id"], asked["function"]["name"], arguments))
    kept = {name: message[name] for name in ("tool_calls", *STATE) if message.get(name) is not None}
    return Turn({"role": "assistant", "content": message.get("content"), **kept}, calls)


def _body(exchange: Exchange, objections: Objections) -> dict[str, Any]:
    request = exchange.request
    # Ollama ignores the limit's newer name, and would write without end.
    old_name = exchange.account.base_url and Objection.OLD_LIMIT not in objections
    body: dict[str, Any] = {
        "model": exchange.model,
        "max_tokens" if old_name else "max_completion_tokens": request.use.max_tokens,
        "messages": [
            {"role": "system", "content": request.system},
            {
                "role": "user",
                "content": attachments.for_openai(exchange, takes_files=Objection.FILES not in objections),
            },
            *_earlier_turns(request),
        ],
    }
    if exchange.may_be_long:
        body |= {"stream": True, "stream_options": {"include_usage": True}}
    # Held to a schema, a local model has no way to call a tool.
    if not (request.tools and request.may_call) and (shape := _shape(exchange)):
        body["response_format"] = {"type": "json_schema", "json_schema": shape}
    if request.tools:
        tools = map(schemas.acceptable_tool, request.tools)
        body["tools"] = [{"type": "function", "function": vars(tool)} for tool in tools]
        body["tool_choice"] = "auto" if request.may_call else "none"
    if request.tools and Objection.REASONING_WITH_TOOLS in objections:
        body["reasoning_effort"] = "none"
    elif request.use.effort and not (request.tools and Objection.EFFORT_WITH_TOOLS in objections):
        body["reasoning_effort"] = request.use.effort
    return body


def _shape(exchange: Exchange) -> dict[str, Any] | None:
    fine_tuned = exchange.model.startswith("ft:")
    bounds = () if fine_tuned else ("minItems", "maxItems", "minimum", "maximum")
    schema = schemas.outline(exchange.request.schema, bounds)
    return schema and {"name": "answer", "schema": schema, "strict": schemas.openai_enforces(schema)}


def _earlier_turns(request: Request) -> Iterator[Any]:
    for turn in request.turns:
        yield turn.message
        yield from (
            {"role": "tool", "tool_call_id": call.id, "content": as_json(call.answer)} for call in turn.calls
        )


@lru_cache(maxsize=1024)
def _client(account: Account, thread: int) -> openai.OpenAI:
    return openai.OpenAI(**wire.client_settings(openai, account))
