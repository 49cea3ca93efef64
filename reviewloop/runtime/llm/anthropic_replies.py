"""Reading Anthropic's replies, whole or streamed. It needs no SDK."""

import json
from collections import defaultdict
from collections.abc import Iterator
from io import StringIO
from typing import Any

from reviewloop.engine.loop.prompts import ToolCall, Turn
from reviewloop.engine.loop.rounds import Ending
from reviewloop.runtime.llm import wire
from reviewloop.runtime.llm.exchange import Exchange, ModelAnswer
from reviewloop.runtime.llm.failures import ModelFailure
from reviewloop.runtime.llm.prices import Tokens

_ENDINGS: dict[str | None, Ending] = {
    "end_turn": "finished",
    "stop_sequence": "finished",
    "refusal": "refused",
}
_COUNTS = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


def read(message: Any, exchange: Exchange) -> ModelAnswer:
    exchange.reported = Tokens(*wire.counts(message.get("usage"), *_COUNTS))
    blocks, stop = message["content"], message.get("stop_reason")
    if stop == "schema_enforcement_failed":
        raise ModelFailure("the model's server could not hold the answer to its schema")
    text = "".join(block["text"] for block in blocks if block["type"] == "text")
    calls = [ToolCall(b["id"], b["name"], b["input"]) for b in blocks if b["type"] == "tool_use"]
    turn = Turn(blocks, calls) if stop == "tool_use" and calls else None
    return ModelAnswer(text, _ENDINGS.get(stop, "cut_off"), turn)


def assembled(events: Iterator[Any], exchange: Exchange) -> Any:
    usage: dict[str, Any] = {}
    blocks: dict[int, Any] = {}
    pieces: dict[tuple[int, str], StringIO] = defaultdict(StringIO)
    rest: dict[str, Any] = {}  # whatever else the message says of itself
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
                usage |= {name: value for name, value in given.items() if value is not None}
                exchange.reported = Tokens(*wire.counts(usage, *_COUNTS))
                said = event.get("message") or event.get("delta") or {}
                rest |= {name: value for name, value in said.items() if value is not None or name not in rest}
    if (stop := rest.get("stop_reason")) is None:
        raise ConnectionError("the stream ended before the reply did")
    for (index, name), written in pieces.items():
        if name != "partial_json":
            blocks[index][name] = (blocks[index].get(name) or "") + written.getvalue()
        elif written.tell():
            blocks[index]["input"] = json.loads(written.getvalue()) if stop != "max_tokens" else {}
    return rest | {"content": [*blocks.values()], "usage": usage}
