"""A stream's events as the response that an unstreamed call gives, and the other way round.

The last event holds the whole response. The earlier ones may go out as they came only if they say the same.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from reviewloop.runtime.llm.dialect import Json, TextDelta
from reviewloop.runtime.llm.exchange import Exchange
from reviewloop.runtime.llm.openai_responses.items import CALLS, kind_of
from reviewloop.runtime.llm.unsorted import strings_in, words_in

_ENDINGS = ("response.completed", "response.incomplete", "response.failed")
_DELTAS_OF_CALLS = {"function_call": "function_call_arguments", "custom_tool_call": "custom_tool_call_input"}
# These differ between an event and the response, and hold no words.
_CODES = ("type", "status", "obfuscation", "encrypted_content", "service_tier")


class ResponseAssembly:
    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self.response: Json = {}
        self.has_ended = False
        self.items: dict[int, Json] = {}  # as they began, or once done as they ended
        self.done: set[int] = set()
        self.pieces: dict[tuple[Any, ...], list[str]] = defaultdict(list)  # by item, event type and part
        self.said: dict[int | None, set[str]] = defaultdict(set)  # the other strings, by item

    def add(self, event: Json) -> None:
        self.exchange.expect(not self.has_ended)
        kind, index = event.get("type"), event.get("output_index")
        if kind in _ENDINGS:
            self.response = event.pop("response")
            self.has_ended = True
        elif "response" in event:
            self.response = self.response or event["response"]
            self.exchange.expect(not event["response"].get("output"))
        elif "item" in event:
            self._note_item(event["output_index"], event["item"], is_done=kind == "response.output_item.done")
        elif isinstance(event.get("delta"), str):
            part = event.get("content_index", event.get("summary_index", event.get("command_index")))
            self.exchange.count(len(event["delta"]))
            self.pieces[index, kind, part or 0].append(event.pop("delta"))
        self.said[index].update(text for key, text in strings_in(event) if text and not _is_code(key, text))

    def whole(self) -> Json:
        if not self.has_ended:
            raise ConnectionError("the stream ended before the reply did")
        if self.items and not self.response.get("output"):  # some hosts do not repeat it
            self.exchange.expect(False)
            return self.so_far()
        self.exchange.expect(self._agrees_with_its_events())
        return self.response

    def so_far(self) -> Json:
        return self.response | {"output": list(map(self._item_so_far, sorted(self.items)))}

    def first_text(self) -> list[str]:
        first = min((index for index, item in self.items.items() if kind_of(item) == "message"), default=None)
        return [] if first is None else self.pieces[first, "response.output_text.delta", 0]

    def _note_item(self, index: int, item: Json, *, is_done: bool) -> None:
        self.exchange.count(len(str(item)))
        earlier = self.items.get(index, item)
        self.exchange.expect(all(earlier.get(name) == item.get(name) for name in ("type", "name")))
        self.exchange.expect(index not in self.done)
        self.items[index] = item
        if is_done:
            self.done.add(index)

    def _item_so_far(self, index: int) -> Json:
        item = self.items[index]
        if index in self.done or kind_of(item) != "message":
            return item
        text = "".join(self.pieces[index, "response.output_text.delta", 0])
        return item | {"content": [{"type": "output_text", "text": text, "annotations": []}]}

    def _agrees_with_its_events(self) -> bool:
        output = dict(enumerate(self.response["output"]))
        for index, item in self.items.items():
            if _without_codes(item) != _without_codes(output.get(index, {})):
                return False
        for (index, kind, part), pieces in self.pieces.items():
            is_text = kind == "response.output_text.delta"
            if pieces and is_text and "".join(pieces) != _text_of(output.get(index, {}), part):
                return False
            self.said[index].add("".join(pieces))
        frame = self.response | {"output": None}
        return all(
            said <= {"", *(text for _, text in strings_in(frame if index is None else output.get(index)))}
            for index, said in self.said.items()
        )


def _is_code(key: str, text: str) -> bool:
    return key in _CODES and not words_in({key: text}, _CODES)


def _without_codes(item: Json) -> Json:
    return {name: value for name, value in item.items() if name == "type" or name not in _CODES}


def _text_of(item: Json, part: int) -> str | None:
    content = item.get("content") if kind_of(item) == "message" else None
    return content[part].get("text") if isinstance(content, list) and 0 <= part < len(content) else None


def events(reply: Json, request: Json) -> Iterator[Json | TextDelta]:
    unfinished = dict.fromkeys(["usage", "incomplete_details", "error"]) | {"status": "in_progress"}
    opening: Json = reply | unfinished | {"output": []}
    yield _event("created", response=opening)
    yield _event("in_progress", response=opening)
    for index, item in enumerate(reply["output"]):
        place = {"item_id": item.get("id"), "output_index": index}
        emptied, deltas = _in_pieces(item, place)
        yield _event("output_item.added", output_index=index, item=emptied)
        yield from deltas
        yield _event("output_item.done", output_index=index, item=item)
    status = reply.get("status")
    yield _event(status if status in ("incomplete", "failed") else "completed", response=reply)


def _event(name: str, **fields: Any) -> Json:
    return {"type": f"response.{name}", **fields}


def _in_pieces(item: Json, place: Json) -> tuple[Json, Iterator[Json | TextDelta]]:
    """An item as its first event has it, and the events that fill it in."""
    kind = kind_of(item)
    if kind == "message" and isinstance(item.get("content"), list):
        return item | {"content": [], "status": "in_progress"}, _content_events(item["content"], place)
    if kind == "reasoning":
        return item | {"summary": []}, _summary_events(item.get("summary") or [], place)
    if kind in _DELTAS_OF_CALLS:
        name, field = _DELTAS_OF_CALLS[kind], CALLS[kind]
        delta = _event(f"{name}.delta", **place, delta=item.get(field))
        done = _event(f"{name}.done", **place, **{field: item.get(field)})
        return item | {field: ""}, iter([delta, done])
    return item, iter(())


def _content_events(parts: list[Json], place: Json) -> Iterator[Json | TextDelta]:
    for index, part in enumerate(parts):
        at = place | {"content_index": index}
        is_text = part["type"] == "output_text"
        emptied = part | {"text": "", "annotations": []} if is_text else part
        yield _event("content_part.added", **at, part=emptied)
        if is_text:
            yield TextDelta(part["text"], partial(_text_delta, at))
            for number, one in enumerate(part.get("annotations") or ()):
                yield _event("output_text.annotation.added", **at, annotation_index=number, annotation=one)
            yield _event("output_text.done", **at, text=part["text"], logprobs=[])
        yield _event("content_part.done", **at, part=part)


def _summary_events(parts: list[Json], place: Json) -> Iterator[Json]:
    for index, part in enumerate(parts):
        at = place | {"summary_index": index}
        yield _event("reasoning_summary_part.added", **at, part=part | {"text": ""})
        yield _event("reasoning_summary_text.delta", **at, delta=part.get("text"))
        yield _event("reasoning_summary_text.done", **at, text=part.get("text"))
        yield _event("reasoning_summary_part.done", **at, part=part)


def _text_delta(place: Json, text: str) -> Json:
    return _event("output_text.delta", **place, delta=text, logprobs=[])
