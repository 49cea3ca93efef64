"""Reading a caller's request, and asking for its reply again."""

from reviewloop.engine.exact_json import as_draft
from reviewloop.runtime.llm.dialect import Correction, Json, Refusal, SortedRequest
from reviewloop.runtime.llm.openai_responses.items import CALLS, as_given_again, as_message, kind_of


def read_request(request: Json) -> SortedRequest:
    items = input_of(request)
    added = [tool for item in items if kind_of(item) == "additional_tools" for tool in item["tools"]]
    tools = _names([*(request.get("tools") or ()), *added])
    shape = ((request.get("text") or {}).get("format") or {}).get("type", "text")
    return SortedRequest(
        list(map(as_message, items)),
        begun=[],
        tools=tools,
        forced_tool=_forced(request.get("tool_choice"), tools),
        asks_for_json=shape != "text",
        unreviewable=_why_unreviewable(request),
        instructions=[as_message({"role": "system", "content": request.get("instructions")})],
        previous=request.get("previous_response_id") or None,
        references={at: item["id"] for at, item in enumerate(items) if kind_of(item) == "item_reference"},
        is_stored=request.get("store") is not False,
    )


def corrected(request: Json, correction: Correction) -> Json:
    """Only items are added, so that the provider's cache holds. No caller learns this response's id."""
    draft = [{"role": "assistant", "content": correction.draft}] if correction.draft.strip() else []
    findings = {"role": "user", "content": correction.findings}
    return request | {"input": [*input_of(request), *draft, findings]}


def with_calls_refused(request: Json, refusal: Refusal) -> Json:
    output = refusal.reply["output"]
    said = [one for item in output if kind_of(item) not in CALLS for one in as_given_again(item)]
    calls = enumerate(item for item in output if kind_of(item) in CALLS)
    pairs = [_failed(call, refusal.reasons[position]) for position, call in calls]
    return request | {"input": [*input_of(request), *said, *(item for pair in pairs for item in pair)]}


def _failed(call: Json, reason: str) -> list[Json]:
    """A built-in tool's output has no room for words, so its call is told of instead."""
    if call["type"] in ("function_call", "custom_tool_call"):
        output = {"type": f"{call['type']}_output", "call_id": call["call_id"], "output": reason}
        return [*as_given_again(call), output]
    return [{"role": "assistant", "content": as_draft(call)}, {"role": "user", "content": reason}]


def input_of(request: Json) -> list[Json]:
    given = request.get("input")
    return [{"role": "user", "content": given}] if isinstance(given, str) else list(given or ())


def _names(tools: list[Json]) -> list[str]:
    """A namespace holds tools of its own, and a built-in tool goes by its type."""
    names: list[str] = []
    for tool in tools:
        names += (
            _names(tool["tools"]) if tool.get("type") == "namespace" else [tool.get("name") or tool["type"]]
        )
    return names


def _forced(choice: Json | str | None, tools: list[str]) -> str | None:
    """The one function that the model has to call, if there is one."""
    if isinstance(choice, dict) and choice.get("type") == "allowed_tools":
        choice, tools = choice["mode"], _names(choice["tools"])
    if isinstance(choice, dict):
        return choice.get("name") if choice.get("type") in ("function", "custom") else None
    return tools[0] if choice == "required" and len(tools) == 1 else None


def _why_unreviewable(request: Json) -> str:
    if request.get("background"):
        return "background: the gateway reviews a reply as it comes. Leave this out, or stream."
    if request.get("conversation"):
        return "conversation: the provider would keep unreleased drafts. Use previous_response_id."
    return ""
