"""Reads a line's messages and its response, in whichever of the APIs' shapes each was logged."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reviewloop.engine.conversation import Message, Text, Unsorted, only
from reviewloop.engine.errors import BadInput
from reviewloop.runtime.conversations.exports import as_plain_message, decoded
from reviewloop.runtime.conversations.logged import Logged
from reviewloop.runtime.llm.anthropic_messages.dialect import MESSAGES
from reviewloop.runtime.llm.dialect import Dialect, Json, SortedReply, SortedRequest
from reviewloop.runtime.llm.openai_chat.dialect import CHAT
from reviewloop.runtime.llm.openai_responses.dialect import RESPONSES
from reviewloop.runtime.llm.openai_responses.requests import input_of

_ROLES = ("system", "developer", "user", "assistant", "tool", "function")
_WRAPPERS = ("body", "message", "messages", "output", "outputs", "response", "answer", "text")
_ITEM = re.compile(r"reasoning|compaction|item_reference|mcp_\w+|\w+_(call|output)")


def logged_in(place: str, line: Json) -> Iterator[Logged]:
    id = line.get("id", line.get("custom_id"))
    conversation = line["conversation"] if isinstance(line.get("conversation"), str) else None
    request = _request_in(line)
    messages = _messages("messages", request["messages"])
    has_response = _has_response(line, messages)
    system = request.get("system") or (has_response and request.get("instructions"))
    leading = _messages("system", [{"role": "system", "content": system}]) if system else []
    messages = [*leading, *messages]

    if not has_response:
        if conversation is None and id is not None:
            conversation = str(id)
        whole = SortedRequest(messages, begun=[], tools=[], forced_tool=None, asks_for_json=False)
        yield Logged(place, id, conversation, whole, None, len(leading))
        return
    response = _unwrapped(line.get("response"))
    asked = replace(_settings_of(request, response), messages=messages, instructions=())
    for request_so_far, reply in _replies(asked, response):
        yield Logged(place, id, conversation, request_so_far, reply, len(leading))


def _request_in(line: Json) -> Json:
    """With a list of `messages`, which may be the items of OpenAI's Responses."""
    request = decoded(line.get("request"))
    if line.get("messages") or not isinstance(request, dict):
        request = line
    elif "response" not in line and not line.get("error"):
        raise BadInput('it has a "request" and no "response"')
    if "body" in request and "messages" not in request:
        request = decoded(request["body"])
    messages = decoded(request.get("messages"))
    if messages is None and "input" in request and "response" in line:
        messages = input_of(request)
    if not isinstance(messages, list):
        raise BadInput('it has no list of "messages", and is no request with its response')
    return {**request, "messages": messages}


def _has_response(line: Json, messages: list[Message]) -> bool:
    """After the assistant's last word, a `response` that is not plainly a reply is a key to ignore."""
    if not line.get("messages"):
        return "response" in line or "request" in line
    if line.get("response") is None:
        return False
    return messages[-1].role != "assistant" or _is_reply(_unwrapped(line["response"]))


def _messages(name: str, given: list[Any]) -> list[Message]:
    messages = []
    for position, message in enumerate(given):
        try:
            messages.append(_message(as_plain_message(message)))
        except BadInput as error:
            raise error.at(f"{name}.{position}") from None
    return messages


def _message(message: Json) -> Message:
    """Each is read by itself, since proxies and tracers mix the APIs' shapes, even in one message."""
    if _is_item(message):
        return RESPONSES.read_request({"input": [message]}).messages[0]
    if message.get("role") not in _ROLES:
        raise BadInput(f'it needs a "role", which is one of {", ".join(_ROLES)}')
    as_chat = CHAT.read_request({"messages": [message]}).messages[0]
    if as_chat.role == "tool":
        return as_chat
    blocks = MESSAGES.read_request({"messages": [message]}).messages[-1].parts
    read = Message(as_chat.role, [*blocks, *(part for part in as_chat.parts if not isinstance(part, Text))])
    if read.role == "assistant":
        _require_known_parts(message["content"], read)
    return read


def _require_known_parts(content: list[Json], read: Message) -> None:
    """A part of an unknown type could be a call, or all that was said, and would pass unreviewed."""
    for part in only(Unsorted, MESSAGES.read_reply({"content": content}).parts):
        match part.place:
            case ["content", int(at)] if not read.text or "name" in " ".join(content[at]).lower():
                raise BadInput(f'a part of the type "{content[at]["type"]}" cannot be read')


def _settings_of(request: Json, response: Any) -> SortedRequest:
    """Its tools, its demand for JSON and its prefill, on which the APIs differ."""
    tools = [tool for tool in request.get("tools") or () if isinstance(tool, dict)]
    has_chat_tools = any("function" in tool for tool in tools) or isinstance(request.get("tool_choice"), str)
    has_anthropics_keys = any("input_schema" in tool for tool in tools) or "output_config" in request
    if "input" in request or _dialect_of(response) is RESPONSES:
        return RESPONSES.read_request(request | {"input": [], "tools": tools})
    is_anthropics = has_anthropics_keys or _dialect_of(response) is MESSAGES
    dialect = MESSAGES if is_anthropics and not has_chat_tools else CHAT
    messages = [message for message in map(as_plain_message, request["messages"]) if not _is_item(message)]
    return dialect.read_request(request | {"messages": messages, "system": None, "tools": tools})


def _replies(asked: SortedRequest, response: Any) -> Iterator[tuple[SortedRequest, SortedReply]]:
    """One, unless the response is an agent's several turns. A call that failed has none."""
    if dialect := _dialect_of(response):
        yield asked, dialect.read_reply(response)
        return
    turns = _messages("response", _turns_in(response))
    said = [message for message in asked.messages if message.role != "system"]
    if turns[: len(said)] == said:  # an agent's state repeats its input
        turns = turns[len(said) :]
    if turns and all(turn.role != "assistant" for turn in turns):
        raise BadInput("its response has no message of the assistant's")
    for turn in turns:
        if turn.role == "assistant" and turn.parts:
            yield asked, SortedReply([*turn.parts], "finished")
        asked = replace(asked, messages=[*asked.messages, turn], begun=[], forced_tool=None)


def _unwrapped(response: Any) -> Any:
    """A text that is JSON is the model's own answer, unless it has the shape of a reply."""
    if isinstance(response, str):
        value = decoded(response)
        if isinstance(value, str):
            return value
        is_wrapped = isinstance(value, dict) and any(_is_reply(value.get(key)) for key in _WRAPPERS)
        if not is_wrapped and not _is_reply(value):
            return response
        response = value
    items = response if isinstance(response, list) else [response]
    if any(map(_is_item, items)):
        return {"output": items}
    if isinstance(response, dict) and not _is_reply(response):
        for key in _WRAPPERS:
            if key in response and (len(response) == 1 or key == "body" or _is_reply(response[key])):
                return _unwrapped(response[key])
    return response


def _dialect_of(response: Any) -> Dialect | None:
    """If it is whole, as its API gave it. A proxy may log a request in one shape, and this in another."""
    match response:
        case {"choices": [{"message": dict(message)}]} if not message.get("function_call"):
            return CHAT
        case {"output": list()}:
            return RESPONSES
        case {"content": list(), "stop_reason": _} if not response.get("tool_calls"):
            return MESSAGES
    return None


def _turns_in(response: Any) -> list[Any]:
    match response:
        case str() | int() | float():
            return [{"role": "assistant", "content": response}]
        case {"choices": [only_one]} | {"generations": [[only_one]] | [dict() as only_one]}:
            return _turns_in(only_one.get("message") or only_one["text"])
        case {"choices": list(several)} | {"generations": [list(several)] | list(several)}:
            raise BadInput(f"its response has {len(several)} choices, and the gateway reviews one")
        case ["assistant" | "ai", str()]:
            return [response]
        case [{"type": "text" | "thinking" | "tool_use"}, *_]:
            return [{"role": "assistant", "content": response}]
        case list():
            return response
        case {"role": _} | {"lc": _} | {"type": "ai"}:
            return [response]
        case {"content": _} | {"tool_calls": _}:
            return [response | {"role": "assistant"}]
        case None | {"error": dict() | str()}:
            return []
    raise BadInput('its response is no text or message, and has no "choices", "content" or "output"')


def _is_reply(value: Any) -> bool:
    if isinstance(value, list):
        return any(map(_is_reply, value))
    match value:
        case {"role": "assistant"} | {"type": "ai" | "tool_use"} | {"type": "text", "text": _}:
            return True
        case {"choices": [{"message": _} | {"finish_reason": _}, *_]} | {"generations": list()}:
            return True
        case {"lc": _} | {"tool_calls": list()} | {"content": [{"type": _}, *_]}:
            return True
        case {"output": list(items)}:
            return value.get("object") == "response" or any(map(_is_item, items))
    return _is_item(value)


def _is_item(value: Any) -> bool:
    """Of OpenAI's Responses. A message is one only if its parts say so."""
    match value:
        case {"type": "message", "content": [{"type": "output_text"}, *_]}:
            return True
        case {"type": str(kind)} if "role" not in value and value.keys() & {"id", "call_id", "summary"}:
            return kind != "tool_call" and bool(_ITEM.fullmatch(kind))
    return False
