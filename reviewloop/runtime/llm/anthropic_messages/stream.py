"""A stream's events as the message that an unstreamed call gives, and the other way round."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from reviewloop.engine.exact_json import read_json, remembering_digits
from reviewloop.runtime.llm.anthropic_messages.replies import report_usage
from reviewloop.runtime.llm.dialect import Json, TextDelta, as_bytes
from reviewloop.runtime.llm.exchange import Exchange

# For each kind of delta, the blocks that take it and its own fields.
_DELTAS = {
    "text_delta": (["text"], ["text"]),
    "citations_delta": (["text"], ["citation"]),
    "thinking_delta": (["thinking"], ["thinking"]),
    "signature_delta": (["thinking"], ["signature"]),
    "compaction_delta": (["compaction"], ["content", "encrypted_content"]),
    "input_json_delta": (["tool_use", "server_tool_use", "mcp_tool_use"], ["partial_json"]),
}
_IN_PIECES = ("text", "thinking", "partial_json")
_ENDING = ("stop_reason", "stop_sequence", "stop_details")


@dataclass(eq=False)
class _Block:
    fields: Json
    pieces: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def whole(self) -> Json:
        block = dict(self.fields)
        for name, pieces in self.pieces.items():
            block[name] = (block.get(name) or "") + "".join(pieces)
        if arguments := block.pop("partial_json", ""):
            try:
                block["input"] = read_json(arguments, parse_float=remembering_digits)
            except ValueError:  # they are cut off or faulty, and are kept as they came
                block["partial_json"] = arguments
        return block


class MessageAssembly:
    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self.message: Json = {}
        self.blocks: list[_Block] = []
        self.by_index: dict[int, _Block] = {}
        self.incomplete: list[_Block] = []

    def add(self, event: Json) -> None:
        """Takes out what it knows. The rest is loose."""
        match event.get("type"):
            case "message_start":
                self.exchange.expect(not self.message and not self.blocks)
                message = event.pop("message")
                for index, block in enumerate(message.pop("content", None) or ()):
                    self._start(index, block)
                self._update(message)
            case "message_delta":
                self._update(
                    event.pop("delta") | {name: event.pop(name) for name in [*event] if name != "type"}
                )
            case "content_block_start":
                self._start(event["index"], event.pop("content_block"))
            case "content_block_delta":
                self._extend(event["index"], event.pop("delta"))
            case "content_block_stop" if event.get("incomplete"):
                self.incomplete.append(self.by_index.pop(event["index"]))
                self.blocks.remove(self.incomplete[-1])
        self.exchange.note_loose(event)

    def whole(self) -> Json:
        if self.message.get("stop_reason") is None:
            raise ConnectionError("the stream ended before the reply did")
        self._update({"content": [block.whole() for block in self.blocks]})
        if self.incomplete:  # a reader has seen each, though the SDK keeps only the last
            blocks = [block.whole() for block in self.incomplete]
            self._update(
                {"incomplete_content": [one | {"type": f"incomplete_{one['type']}"} for one in blocks]}
            )
        return self.message

    def so_far(self) -> Json:
        return self.message | {"content": [block.whole() for block in self.blocks]}

    def first_text(self) -> list[str]:
        texts = (block for block in self.blocks if block.fields["type"] == "text")
        return next((block.pieces["text"] for block in texts), [])

    def _update(self, fields: Json) -> None:
        usage = self.message.setdefault("usage", {})
        self.exchange.overwrite(usage, fields.pop("usage", None) or {})
        self.exchange.overwrite(self.message, fields)
        report_usage(self.message, self.exchange)

    def _start(self, index: int, fields: Json) -> None:
        self.exchange.count(len(str(fields)))
        self.exchange.expect(index == len(self.blocks))
        self.by_index[index] = _Block(fields)
        self.blocks.append(self.by_index[index])

    def _extend(self, index: int, delta: Json) -> None:
        block = self.by_index.get(index)
        kind = delta.get("type", "")
        kinds, names = _DELTAS.get(kind, ([], []))
        if block is None or block.fields["type"] not in kinds:
            self.exchange.expect(not kinds)
            self.exchange.note_loose(delta, run=(index, kind))
            return
        self.exchange.expect(block is self.blocks[-1])
        for name in names:
            value = delta.pop(name, None)
            self.exchange.count(len(str(value)))
            if name in _IN_PIECES:
                # Some readers add a delta to what the block began with, and others replace that.
                self.exchange.expect(not block.fields.get("input" if name == "partial_json" else name))
                block.pieces[name].append(value)
            elif name == "citation":
                block.fields["citations"] = [*(block.fields.get("citations") or ()), value]
            else:
                block.fields[name] = value
        self.exchange.note_loose(delta, run=(index, kind))


def events(reply: Json, request: Json) -> Iterator[Json | TextDelta]:
    ending = {name: reply.get(name) for name in _ENDING}
    opening = {name: value for name, value in reply.items() if name != "incomplete_content"}
    yield _event("message_start", message=opening | dict.fromkeys(ending) | {"content": []})
    for index, block in enumerate(reply["content"]):
        emptied, deltas = _in_pieces(block)
        yield _event("content_block_start", index=index, content_block=emptied)
        if block["type"] == "text":
            yield TextDelta(block["text"], partial(_text_delta, index))
        yield from (_event("content_block_delta", index=index, delta=delta) for delta in deltas)
        yield _event("content_block_stop", index=index)
    yield _event(
        "message_delta", delta=ending, usage={"output_tokens": reply["usage"].get("output_tokens", 0)}
    )
    yield _event("message_stop")


def _event(type: str, **fields: Any) -> Json:
    return {"type": type, **fields}


def _text_delta(index: int, text: str) -> Json:
    return _event("content_block_delta", index=index, delta={"type": "text_delta", "text": text})


def _in_pieces(block: Json) -> tuple[Json, list[Json]]:
    """A block as its first event has it, and the deltas that fill it in, apart from its text."""
    match block["type"]:
        case "text":
            cited = [{"type": "citations_delta", "citation": one} for one in block.get("citations") or ()]
            emptied = {"text": "", "citations": []} if cited else {"text": ""}
            return block | emptied, cited
        case "thinking":
            names = [name for name in ("thinking", "signature") if name in block]
            return block | dict.fromkeys(names, ""), [
                {"type": f"{name}_delta", name: block[name]} for name in names
            ]
        case "compaction":
            fields = {name: block.get(name) for name in _DELTAS["compaction_delta"][1]}
            return block | dict.fromkeys(fields), [{"type": "compaction_delta", **fields}]
        case kind if kind in _DELTAS["input_json_delta"][0]:
            start: Json = block | {"input": {}}
            arguments = start.pop("partial_json", None) or as_bytes(block["input"]).decode()
            return start, [{"type": "input_json_delta", "partial_json": arguments}]
    return block, []
