"""A conversation as the input that a rubric's criteria read."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from reviewloop.engine.conversation import (
    Document,
    HostedCall,
    Message,
    ToolResult,
    ToolUse,
    arguments_of,
    only,
)
from reviewloop.engine.requests.provenance import Place

FIELDS = {
    "system": "The system prompt",
    "messages": "Each turn, with its role and text",
    "question": "The user's last text",
    "tool_results": "What the tools have returned",
    "calls": "Each earlier call, with its tool, arguments and result",
    "documents": "Documents and search results, each with its title and text",
}
FIELDS_OF_A_CALL = {
    "tool": "The name of the tool that is called",
    "other_calls": "The same reply's other reviewed calls, each with its tool and arguments",
}
# A call's arguments are the model's words, and its turn is no fact about anything.
GROUND_ONLY_IF_NAMED = frozenset(["arguments", "turn"])
_LONGEST_ARGUMENTS = 4000  # characters. An agent that writes files has far longer ones


def as_input(messages: Sequence[Message]) -> dict[str, Any]:
    said = [message for message in messages if message.text.strip()]
    questions = [message.text for message in said if message.role == "user"]
    parts = [part for message in messages for part in message.parts]
    return {
        "system": "\n\n".join(message.text for message in said if message.role == "system"),
        "messages": [{"role": one.role, "text": one.text} for one in said if one.role != "system"],
        "question": questions[-1] if questions else "",
        "tool_results": [result.value for result in only(ToolResult, parts)],
        "calls": _calls_in(messages),
        "documents": list(map(_document_json, only(Document, parts))),
    }


def abridged(input: dict[str, Any]) -> dict[str, Any]:
    """For where size counts. A call points to its result in `tool_results`, and long arguments are cut."""
    results = input.get("tool_results")
    positions = {id(result): at for at, result in enumerate(results if isinstance(results, list) else ())}
    calls = {}
    for at, call in _entries(input, "calls") if isinstance(results, list) else ():
        calls[at] = dict(call)
        if call.get("result") is not None and id(call["result"]) in positions:
            calls[at]["result"] = f"see tool_results[{positions[id(call['result'])]}]"
        if len(written := repr(call.get("arguments"))) > _LONGEST_ARGUMENTS:
            calls[at]["arguments"] = f"{written[:_LONGEST_ARGUMENTS]} (cut short)"
    if not calls:
        return input
    return input | {"calls": [calls.get(at, call) for at, call in enumerate(input["calls"])]}


def model_written_in(input: dict[str, Any], named: Collection[str] = ()) -> Iterator[Place]:
    """An amount that the model made up in an earlier turn, or in another call, vouches for nothing."""
    for position, message in _entries(input, "messages"):
        if message.get("role") == "assistant":
            for key in message.keys() - {"role"}:
                yield ["messages", position, key]
    for position, _ in _entries(input, "calls"):
        for key in GROUND_ONLY_IF_NAMED.difference(named):
            yield ["calls", position, key]
    if "other_calls" in input:
        yield ["other_calls"]


def _entries(input: dict[str, Any], field: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """An input that did not come through the gateway may have anything under these names."""
    entries = input[field] if isinstance(input.get(field), list) else []
    return ((position, entry) for position, entry in enumerate(entries) if isinstance(entry, dict))


def _calls_in(messages: Sequence[Message]) -> list[dict[str, Any]]:
    """Some hosts use an id again, so a result answers the first open call of the latest turn that has it."""
    calls = []
    unanswered: dict[str | None, list[dict[str, Any]]] = {}
    turn = 0
    for message in messages:
        turn += message.role != "system" and bool(message.text.strip())
        made: dict[str | None, list[dict[str, Any]]] = defaultdict(list)
        for part in message.parts:
            if isinstance(part, ToolUse | HostedCall):
                calls.append(
                    {
                        "tool": part.name,
                        "arguments": arguments_of(part),
                        "result": None,
                        "failed": False,
                        "turn": turn,
                    }
                )
                made[part.id].append(calls[-1])
                unanswered[part.id] = made[part.id]
            elif isinstance(part, ToolResult) and unanswered.get(part.call_id):
                unanswered[part.call_id].pop(0).update(result=part.value, failed=part.failed)
    return calls


def _document_json(document: Document) -> dict[str, Any]:
    source = {} if document.source is None else {"source": document.source}
    return {"title": document.title, **source, "text": document.text}
