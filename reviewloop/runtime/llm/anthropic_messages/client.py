"""One call through the Anthropic SDK."""

import threading
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import anthropic
import httpx2
from anthropic._constants import MODEL_NONSTREAMING_TOKENS

from reviewloop.engine.loop.prompts import Request, ToolCall, Turn, as_json
from reviewloop.runtime.llm import attachments, schemas, wire
from reviewloop.runtime.llm.account import Account
from reviewloop.runtime.llm.anthropic_messages.replies import read_reply, report_usage
from reviewloop.runtime.llm.anthropic_messages.stream import MessageAssembly
from reviewloop.runtime.llm.exchange import Exchange, ModelAnswer
from reviewloop.runtime.llm.failures import ModelFailure
from reviewloop.runtime.llm.objections import Objection, Objections, heeding


def call(exchange: Exchange) -> ModelAnswer:
    def post(objections: Objections) -> httpx2.Response:
        client, url = _client(exchange.account, threading.get_ident())
        return wire.post(anthropic, client, url, body_of(exchange, objections))

    with wire.as_model_failures(exchange):
        message = wire.receive(heeding(exchange, post), exchange, MessageAssembly)
        return read(message, exchange)


def read(message: Any, exchange: Exchange) -> ModelAnswer:
    report_usage(message, exchange)
    if message.get("stop_reason") == "schema_enforcement_failed":
        raise ModelFailure("the model's server could not hold the answer to its schema")
    reply = read_reply(message)
    uses = [block for block in message["content"] if block["type"] == "tool_use"]
    if not uses or reply.stop != "finished":
        return reply.as_answer()
    if any("partial_json" in use for use in uses):
        raise ValueError("a call's arguments are not JSON")
    calls = [ToolCall(use["id"], use["name"], use["input"]) for use in uses]
    return reply.as_answer()._replace(turn=Turn(message["content"], calls))


def body_of(exchange: Exchange, objections: Objections) -> dict[str, Any]:
    request, most = exchange.request, exchange.request.use.max_tokens
    body: dict[str, Any] = {
        "model": exchange.model,
        "max_tokens": most,
        "system": [{"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}],
        "messages": [
            {"role": "user", "content": attachments.for_anthropic(exchange)},
            *_earlier_turns(request),
        ],
    }
    if exchange.may_be_long or most > MODEL_NONSTREAMING_TOKENS.get(exchange.model, most):
        body["stream"] = True
    output: dict[str, Any] = {"effort": request.use.effort} if request.use.effort else {}
    schema = schemas.outline(request.schema)
    if schema and schemas.anthropic_enforces(schema) and Objection.SCHEMA not in objections:
        output["format"] = {"type": "json_schema", "schema": anthropic.transform_schema(schema)}
    if output:
        body["output_config"] = output
    if request.tools:
        body["tools"] = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
            for tool in map(schemas.acceptable_tool, request.tools)
        ]
        body["tool_choice"] = {"type": "auto" if request.may_call else "none"}
    return body


def _earlier_turns(request: Request) -> Iterator[Any]:
    for turn in request.turns:
        # The API refuses a blank block of text, even one that the model wrote.
        said = [block for block in turn.message if block["type"] != "text" or block["text"].strip()]
        answers = [
            {
                "type": "tool_result",
                "tool_use_id": call.id,
                "content": as_json(call.answer),
                "is_error": call.outcome == "refused",
            }
            for call in turn.calls
        ]
        yield from ({"role": "assistant", "content": said}, {"role": "user", "content": answers})


@lru_cache(maxsize=1024)
def _client(account: Account, thread: int) -> tuple[anthropic.Anthropic, str]:
    headers = {"anthropic-workspace-id": account.workspace} if account.workspace else None
    client = anthropic.Anthropic(**wire.client_settings(anthropic, account), default_headers=headers)
    return client, str(client.base_url.join("v1/messages"))
