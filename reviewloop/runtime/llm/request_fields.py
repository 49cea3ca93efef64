"""Fields that every API has in some form. They are found even in a request that cannot be sorted."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from reviewloop.runtime.llm.dialect import Json

_LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
# Keys whose values name something that the provider stores.
_NAMES_AN_OBJECT = re.compile(
    r"container|conversation|(.*_)?(container|file|message|response|skill|vector_store|video)_ids?"
)
# In a reply, these hold the words of the model or the caller, which give nobody an id.
_NOT_THE_PROVIDERS = ("input", "arguments", "metadata", "tools", "prompt", "text")


def max_tokens_in(request: Json) -> int | None:
    return next((request[name] for name in _LIMITS if isinstance(request.get(name), int)), None)


def models_in(request: Json) -> Iterator[str]:
    """The model that is asked, those to fall back on, and those that a tool such as an advisor would call."""
    yield request["model"]
    if request.get("fallbacks") == "default":  # the provider would choose among all of its own
        yield "claude-*"
    for name in ("fallbacks", "models"):
        yield from (one for one in _list(request.get(name)) if isinstance(one, str))
    added = [
        block["tool"].get("definition")
        for message in _objects(request.get("messages"))
        for block in _objects(message.get("content"))
        if isinstance(block.get("tool"), dict)
    ]
    added += (tool for item in _objects(request.get("input")) for tool in _list(item.get("tools")))
    for entry in _objects([*_list(request.get("fallbacks")), *_list(request.get("tools")), *added]):
        if "model" in entry:
            yield str(entry["model"])


def metadata_in(request: Json) -> Json:
    """What the application says of the request, and of its user."""
    metadata = request["metadata"] if isinstance(request.get("metadata"), dict) else {}
    user = request.get("user") or request.get("safety_identifier")
    return metadata | ({"user": user} if user else {})


def with_user_texts(request: Json, instead: Mapping[str, str]) -> Json:
    """A message's text is its pieces on a line each. Whatever else the message holds stays."""

    def changed(message: Json) -> Json:
        content = message.get("content") if message.get("role") == "user" else None
        if isinstance(content, str):
            return message | {"content": instead.get(content, content)}
        pieces = [
            part for part in _objects(content) if part.get("type") in ("text", "input_text", "output_text")
        ]
        if (text := "\n".join(piece["text"] for piece in pieces)) not in instead:
            return message
        others = [part for part in _list(content) if part not in pieces]
        return message | {"content": [*others, {"type": pieces[0]["type"], "text": instead[text]}]}

    if isinstance(text := request.get("input"), str):
        request = request | {"input": instead.get(text, text)}
    lists = [key for key in ("messages", "input") if isinstance(request.get(key), list)]
    return request | {key: list(map(changed, request[key])) for key in lists}


def ids_named_in(request: Json) -> set[str]:
    """Those of stored objects, and of the items of earlier replies."""
    items = (item["id"] for item in _objects(request.get("input")) if isinstance(item.get("id"), str))
    return {*_object_ids(request, skipped=()), *items}


def ids_given_in(reply: Json) -> set[str]:
    """Those of containers, files and the like."""
    return set(_object_ids(reply, skipped=_NOT_THE_PROVIDERS))


def _object_ids(message: Json, skipped: Collection[str]) -> Iterator[str]:
    unread: list[Any] = [message]
    while unread:
        value = unread.pop()
        if isinstance(value, list):
            unread += (part for part in value if isinstance(part, dict | list))
            continue
        for key, part in value.items():
            if _NAMES_AN_OBJECT.fullmatch(key):
                ids = [part.get("id")] if isinstance(part, dict) else _list(part) or [part]
                yield from (id for id in ids if isinstance(id, str))
            if isinstance(part, dict | list) and key not in skipped:
                unread.append(part)


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _objects(value: Any) -> list[Json]:
    return [one for one in _list(value) if isinstance(one, dict)]
