"""Sorting one item. A reply's output and a request's input are both lists of these."""

from collections.abc import Iterator
from typing import Any

from reviewloop.engine.conversation import (
    Document,
    HostedCall,
    Message,
    Part,
    State,
    Text,
    ToolResult,
    ToolUse,
)
from reviewloop.engine.exact_json import as_draft
from reviewloop.engine.requests.provenance import Place
from reviewloop.runtime.llm.dialect import Json
from reviewloop.runtime.llm.tool_results import result_of
from reviewloop.runtime.llm.unsorted import unsorted, unsorted_fields, unsorted_tokens

TEXTS = ("input_text", "output_text", "text")
# Calls that the application carries out or approves, each with the field that has its arguments.
CALLS = {
    "function_call": "arguments",
    "custom_tool_call": "input",
    "mcp_approval_request": "arguments",
    "computer_call": "action",
    "local_shell_call": "action",
    "shell_call": "action",
    "apply_patch_call": "operation",
}
_OF_A_CALL = ("name", "namespace", "server_label", "actions", "environment")
# What a tool gave, each with the field that has it, and those that tell how the provider ran the tool.
_RESULTS = {
    **{f"{call}_output": ("output", "name", "namespace") for call in CALLS},
    "clock_call_output": ("output",),
    "program_output": ("result",),
    "web_search_call": ("results", "action"),
    "file_search_call": ("results", "queries"),
    "code_interpreter_call": ("outputs", "code"),
    "mcp_call": ("output", "name", "arguments", "server_label", "error"),
}
# What the provider did or wants back, each with its fields. Any other item or field is unsorted.
_STATE = {
    "reasoning": ("summary", "content"),
    "compaction": (),
    "program": ("code",),
    "tool_search_call": ("arguments",),
    "tool_search_output": ("tools",),
    "mcp_list_tools": ("server_label", "tools"),
    "image_generation_call": ("result",),
}
_OF_AN_IMAGE = ("action", "background", "output_format", "quality", "size", "detail")
CODES = ("status", "phase", "execution", "created_by", "fingerprint", "reason", *_OF_AN_IMAGE)
_ROLES = {"developer": "system"}


def kind_of(item: Json) -> str:
    """A message needs no type, nor does a reference."""
    return str(item.get("type") or ("message" if "role" in item else "item_reference"))


def as_message(item: Json) -> Message:
    if kind_of(item) == "message":
        role = _ROLES.get(item["role"]) or item["role"]
    else:
        role = "tool" if kind_of(item) in _RESULTS else "assistant"
    return Message(role, list(parts_of(item, [])))


def as_given_again(item: Json) -> list[Json]:
    """With no id, by which the provider would find what its model wrote, and want the reasoning before it."""
    if kind_of(item) == "mcp_approval_request":  # its approval names it by id
        return [item]
    if kind_of(item) in ("message", "compaction", *CALLS):
        return [{name: value for name, value in item.items() if name != "id"}]
    return []


def parts_of(item: Json, place: Place) -> Iterator[Part]:
    """Those that are known. `other_words_in` has the rest."""
    kind = kind_of(item)
    if kind == "message":
        yield from _content(item.get("content"))
    elif kind in CALLS:
        arguments = item.get(CALLS[kind]) or item.get("actions")
        takes_json = kind != "custom_tool_call"
        if not isinstance(arguments, str):
            arguments = as_draft(arguments or {}) if takes_json else ""
        yield ToolUse(_tool_of(item), arguments, place, takes_json, _call_id(item))
    elif kind in _RESULTS:
        if kind.endswith("_call"):  # the provider ran it, so one item has both the call and its result
            given = {name: item[name] for name in _RESULTS[kind][1:] if name in item}
            yield HostedCall(_tool_of(item), item.get("arguments") or as_draft(given), _call_id(item))
        yield _result(item)
    else:
        yield State()


def other_words_in(item: Json, place: Place) -> Iterator[Part]:
    kind = kind_of(item)
    if kind == "message":
        yield from unsorted_fields(place, item, ["content"], CODES)
        for position, part in enumerate(_parts(item.get("content"))):
            yield from _beside_text(part, [*place, "content", position])
    elif kind in CALLS:
        yield from unsorted_fields(place, item, [CALLS[kind], *_OF_A_CALL], CODES)
    elif kind in _RESULTS or kind in _STATE:
        yield from unsorted_fields(place, item, _RESULTS.get(kind) or _STATE[kind], CODES)
    else:
        yield from unsorted(place, item, CODES)


def _parts(content: Any) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def _content(content: Any) -> Iterator[Part]:
    for part in _parts(content):
        if part["type"] in TEXTS:
            yield Text(part["text"])
        else:  # a file's text is not read, so it grounds nothing
            yield Document(part.get("filename"), "") if part["type"] == "input_file" else State()


def _tool_of(item: Json) -> str:
    return str(item.get("name") or kind_of(item).removesuffix("_call"))


def _call_id(item: Json) -> str:
    return str(item.get("call_id") or item.get("id") or "")


def _result(item: Json) -> Part:
    output = item.get(_RESULTS[kind_of(item)][0])
    failed = bool(item.get("error")) or item.get("status") == "failed"
    if output is None and not failed:
        return State()
    if isinstance(output, str):
        return result_of(_call_id(item), [output], failed=failed)
    if isinstance(output, list) and any(_is_content(part) for part in output):
        texts = [part["text"] for part in output if part.get("type") in TEXTS]
        return result_of(_call_id(item), texts, failed=failed)
    is_picture = isinstance(output, dict) and "image_url" in output
    return ToolResult(None if is_picture else output, _call_id(item), failed)


def _is_content(part: Any) -> bool:
    return isinstance(part, dict) and part.get("type") in (*TEXTS, "input_image", "input_file")


def _beside_text(part: Json, place: Place) -> Iterator[Part]:
    if part["type"] not in TEXTS:
        yield from unsorted(place, part)
        return
    yield from unsorted_fields(place, part, ["text", "annotations", "logprobs"])
    for position, annotation in enumerate(part.get("annotations") or ()):
        yield from unsorted([*place, "annotations", position], annotation)
    if part.get("logprobs"):
        yield from unsorted_tokens([*place, "logprobs"], [part["logprobs"]], part["text"])
