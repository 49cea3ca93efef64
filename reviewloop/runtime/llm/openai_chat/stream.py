"""A stream's chunks as the completion that an unstreamed call gives, and the other way round."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from reviewloop.runtime.llm.dialect import Json, TextDelta
from reviewloop.runtime.llm.exchange import Exchange
from reviewloop.runtime.llm.openai_chat.replies import STATE, report_usage

_NOT_JOINED = ("role", "type", "index", "id")


class _Pieces(list[str]):
    """A string that is still arriving."""


class _Choice:
    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self.fields: Json = {}
        self.joined: Json = {"message": {}}
        self.calls: list[Json] = []
        self.by_index: dict[Any, Json] = {}

    def add(self, choice: Json) -> None:
        delta = choice.pop("delta", None) or {}
        self.exchange.count(sum(len(str(value)) for value in delta.values() if value))
        for fragment in delta.pop("tool_calls", None) or ():
            self._add_to_call(fragment)
        self._join(self.joined, {"message": delta, "logprobs": choice.pop("logprobs", None)})
        self.exchange.overwrite(self.fields, choice)

    def whole(self) -> Json:
        if not self.fields.get("finish_reason"):
            raise ConnectionError("the stream ended before the reply did")
        if self.calls:
            self.joined["message"]["tool_calls"] = self.calls
        self.exchange.overwrite(self.fields, _finished(self.joined))
        return self.fields

    def _add_to_call(self, fragment: Json) -> None:
        """Hosts leave indexes and ids out, or number every call alike, and send a name late or many times."""
        index = fragment.pop("index", None)
        call = self.by_index.get(index) if index is not None else next(reversed(self.calls), None)
        tool = _tool_of(fragment)
        if call is None or _begins_another(call, fragment.get("id"), index is None and tool.get("name")):
            call = self.by_index[index] = {}
            self.calls.append(call)
            self.exchange.expect(index == len(self.calls) - 1)
        elif tool.get("name"):
            self.exchange.expect(False)
            if tool["name"] == "".join(_tool_of(call).get("name") or ()):
                del tool["name"]
        self.exchange.expect(index is not None)
        self._join(call, fragment)

    def _join(self, whole: Json, delta: Json) -> None:
        for key, new in delta.items():
            old = whole.get(key)
            # A host may switch between a text and a list of parts.
            if key == "content" and old and list in (type(old), type(new)):
                old = whole[key] = _as_parts(old)
                new = _as_parts(new)
            if isinstance(new, str) and key not in _NOT_JOINED:
                self._container(whole, key, _Pieces).append(new)
            elif isinstance(new, dict):
                self._join(self._container(whole, key, dict), new)
            elif isinstance(new, list):
                self._join_entries(self._container(whole, key, list), new, by_index=key not in STATE)
            elif new or not old:
                self.exchange.overwrite(whole, {key: new})

    def _join_entries(self, entries: list[Any], new: list[Any], *, by_index: bool) -> None:
        for entry in new:
            if by_index and isinstance(entry, dict) and "index" in entry:
                same = (
                    one for one in entries if isinstance(one, dict) and one.get("index") == entry["index"]
                )
                if (earlier := next(same, None)) is None:
                    entries.append(earlier := {})
                self._join(earlier, entry)
            else:
                entries.append(entry)

    def _container(self, whole: Json, key: str, kind: type) -> Any:
        if type(whole.get(key)) is not kind:
            self.exchange.expect(not whole.get(key))
            whole[key] = kind()
        return whole[key]


class CompletionAssembly:
    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self.completion: Json = {}
        self.choices: dict[int, _Choice] = defaultdict(lambda: _Choice(exchange))

    def add(self, event: Json) -> None:
        for choice in event.pop("choices", None) or ():
            self.choices[choice.get("index") or 0].add(choice)
        self.exchange.overwrite(self.completion, event)
        if event.get("usage"):
            report_usage(self.completion, self.exchange)

    def whole(self) -> Json:
        choices = [self.choices[index].whole() for index in sorted({0, *self.choices})]
        return self.completion | {"choices": choices}

    def so_far(self) -> Json:
        first = self.choices[0]
        return self.completion | {"choices": [first.fields | _finished(first.joined)]}

    def first_text(self) -> list[str]:
        content = self.choices[0].joined["message"].get("content")
        return content if isinstance(content, _Pieces) else []


def events(reply: Json, request: Json) -> Iterator[Json | TextDelta]:
    def chunk(*choices: Json, **more: Any) -> Json:
        frame = {name: part for name, part in reply.items() if name != "usage"}
        return frame | {"object": "chat.completion.chunk", "choices": choices, **more}

    def adding(delta: Json) -> Json:
        return {"index": 0, "delta": delta, "finish_reason": None}

    choice = dict(reply["choices"][0])
    message = dict(choice.pop("message"))
    state = {name: message.pop(name) for name in STATE if name in message}
    yield chunk(adding({"role": message.pop("role", "assistant"), **state}))
    if isinstance(message.get("content"), str):
        yield TextDelta(message.pop("content"), lambda text: chunk(adding({"content": text})))
    if calls := message.get("tool_calls"):
        message["tool_calls"] = [
            {"type": "function"} | call | {"index": index, "id": call.get("id") or f"call_{uuid4().hex}"}
            for index, call in enumerate(calls)
        ]
    yield chunk(choice | adding(message))
    ending = {"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}
    usage = {"usage": reply["usage"]} if reply.get("usage") else {}
    if usage and (request.get("stream_options") or {}).get("include_usage"):
        yield from (chunk(ending), chunk(**usage))
    else:
        yield chunk(ending, **usage)


def _tool_of(call: Json) -> Json:
    return call.get("function") or call.get("custom") or {}


def _begins_another(call: Json, id: str | None, is_named_without_index: object) -> bool:
    if id and call.get("id"):
        return bool(id != call["id"])
    tool = _tool_of(call)
    return bool(is_named_without_index) and any(tool.get("name") or ()) and any(tool.get("arguments") or ())


def _as_parts(content: Any) -> list[Any]:
    if type(content) is list:
        return content
    return [{"type": "text", "text": "".join(content)}] if content else []


def _finished(value: Any) -> Any:
    if isinstance(value, _Pieces):
        return "".join(value)
    if isinstance(value, dict):
        return {key: _finished(part) for key, part in value.items()}
    return list(map(_finished, value)) if isinstance(value, list) else value
