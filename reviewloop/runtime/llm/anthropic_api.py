"""One call through the Anthropic SDK."""

import json
import threading
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from io import StringIO
from typing import Any

import anthropic
from anthropic._constants import MODEL_NONSTREAMING_TOKENS

from reviewloop.engine.prompts import Request, ToolCall, Turn, as_json
from reviewloop.engine.rounds import Ending
from reviewloop.runtime.llm import schemas, wire
from reviewloop.runtime.llm.account import Account
from reviewloop.runtime.llm.exchange import Answer, Exchange
from reviewloop.runtime.llm.failures import ModelFailure
from reviewloop.runtime.llm.prices import Tokens

_ENDINGS: dict[str | None, Ending] = {
    "end_turn": "finished",
    "stop_sequence": "finished",
    "refusal": "refused",
}
_COUNTS = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


def call(exchange: Exchange) -> Answer:
    with wire.as_model_failures(exchange):
        response = wire.post(anthropic, *_client(exchange.account, threading.get_ident()), _body(exchange))
        message = wire.receive(response, exchange, _assembled)
        exchange.reported = Tokens(*wire.counts(message.get("usage"), *_COUNTS))
        blocks, stop = message["content"], message.get("stop_reason")
        if stop == "schema_enforcement_failed":
            raise ModelFailure("the model's server could not hold the answer to its schema")
        text = "".join(block["text"] for block in blocks if block["type"] == "text")
        calls = [ToolCall(b["id"], b["name"], b["input"]) for b in blocks if b["type"] == "tool_use"]
        turn = Turn(blocks, calls) if stop == "tool_use" and calls else None
        return Answer(text, _ENDINGS.get(stop, "cut_off"), turn)


def _body(exchange: Exchange) -> dict[str, Any]:
    request, most = exchange.request, exchange.request.use.max_tokens
    body: dict[str, Any] = {
        "model": exchange.model,
        "max_tokens": most,
        "system": [{"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}],
        "messages": [{"role": "user", "content": request.prompt}, *_earlier_turns(request)],
    }
    if exchange.may_be_long or most > MODEL_NONSTREAMING_TOKENS.get(exchange.model, most):
        body["stream"] = True
    output: dict[str, Any] = {"effort": request.use.effort} if request.use.effort else {}
    if (schema := schemas.outline(request.schema)) and schemas.anthropic_enforces(schema):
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


def _assembled(events: Iterator[Any], exchange: Exchange) -> Any:
    usage: dict[str, Any] = {}
    blocks: dict[int, Any] = {}
    pieces: dict[tuple[int, str], StringIO] = defaultdict(StringIO)
    stop = None
    for event in events:
        match event.get("type"):
            case "content_block_start":
                exchange.count(len(str(event["content_block"])))
                blocks[event["index"]] = event["content_block"]
            case "content_block_delta" if event["index"] in blocks:
                for name in event["delta"].keys() & {"text", "thinking", "signature", "partial_json"}:
                    exchange.count(pieces[event["index"], name].write(event["delta"][name]))
            case "message_start" | "message_delta":
                given = event.get("message", event).get("usage") or {}
                usage |= {name: given[name] for name in _COUNTS if given.get(name) is not None}
                exchange.reported = Tokens(*wire.counts(usage, *_COUNTS))
                stop = event.get("delta", {}).get("stop_reason") or stop
    if stop is None:
        raise ConnectionError("the stream ended before the reply did")
    for (index, name), written in pieces.items():
        if name != "partial_json":
            blocks[index][name] = (blocks[index].get(name) or "") + written.getvalue()
        elif written.tell():
            blocks[index]["input"] = json.loads(written.getvalue()) if stop == "tool_use" else {}
    return {"content": [*blocks.values()], "stop_reason": stop, "usage": usage}


@lru_cache(maxsize=1024)
def _client(account: Account, thread: int) -> tuple[anthropic.Anthropic, str]:
    headers = {"anthropic-workspace-id": account.workspace} if account.workspace else None
    client = anthropic.Anthropic(**wire.client_settings(anthropic, account), default_headers=headers)
    return client, str(client.base_url.join("v1/messages"))
