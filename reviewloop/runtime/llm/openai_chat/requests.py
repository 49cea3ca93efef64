"""Reading a caller's request, and asking for its reply again."""

from reviewloop.engine.conversation import Document, Message, Part, Text
from reviewloop.runtime.llm.dialect import Correction, Json, Refusal, SortedRequest
from reviewloop.runtime.llm.openai_chat.replies import STATE, tool_use_in
from reviewloop.runtime.llm.tool_results import result_of, texts_in

_ROLES = {"developer": "system", "function": "tool"}
_HOSTS_WAYS_TO_JSON = ("guided_json", "json_schema", "structured_outputs", "format")


def read_request(request: Json) -> SortedRequest:
    tools = _names(request.get("tools"))
    shape = (request.get("response_format") or {}).get("type", "text")
    return SortedRequest(
        list(map(_message, request["messages"])),
        begun=list(map(Text, texts_in(request["messages"][-1]["content"]))) if _has_prefill(request) else [],
        tools=tools,
        forced_tool=_forced(request.get("tool_choice"), tools),
        asks_for_json=shape != "text" or any(map(request.get, _HOSTS_WAYS_TO_JSON)),
        unreviewable=_why_unreviewable(request),
    )


def corrected(request: Json, correction: Correction) -> Json:
    """Only turns are added, so that the provider's cache holds."""
    earlier = list(request["messages"])
    prefill = [earlier.pop()] if correction.prefill else []
    draft = [{"role": "assistant", "content": correction.draft}] if correction.draft.strip() else []
    return request | {
        "messages": [*earlier, *draft, {"role": "user", "content": correction.findings}, *prefill]
    }


def with_calls_refused(request: Json, refusal: Refusal) -> Json:
    earlier = list(request["messages"])
    prefill = [earlier.pop()] if refusal.prefill else []
    reply = refusal.reply["choices"][0]["message"]
    calls = [call for call in reply["tool_calls"] if tool_use_in(call, [])]
    said = {name: reply[name] for name in ("content", *STATE) if reply.get(name)}
    results = [
        {"role": "tool", "tool_call_id": call.get("id"), "content": refusal.reasons[position]}
        for position, call in enumerate(calls)
    ]
    turn = {"role": "assistant", "content": None, **said, "tool_calls": calls}
    return request | {"messages": [*earlier, turn, *results, *prefill]}


def _message(message: Json) -> Message:
    role = _ROLES.get(message["role"]) or message["role"]
    content = message.get("content")
    if role == "tool":
        return Message(role, [result_of(message.get("tool_call_id"), texts_in(content))])
    parts: list[Part] = list(map(Text, texts_in(content)))
    if isinstance(content, list):
        parts += (Document(part["file"].get("filename"), "") for part in content if "file" in part)
    older_form = [{"function": message["function_call"]}] if message.get("function_call") else []
    parts += filter(None, (tool_use_in(call, []) for call in message.get("tool_calls") or older_form))
    return Message(role, parts)


def _has_prefill(request: Json) -> bool:
    """Some hosts go on from a last turn of the assistant's without being told to, and OpenAI never does.

    So one counts as a prefill if the request says so, or if it stops in the middle of a sentence.
    """
    last = request["messages"][-1] if request["messages"] else {}
    text = "".join(texts_in(last.get("content"))).rstrip()
    if last.get("role") != "assistant" or last.get("tool_calls") or not text:
        return False
    is_marked = last.get("prefix") or last.get("partial") or request.get("continue_final_message")
    return bool(is_marked) or not text.endswith((".", "!", "?", "。"))


def _names(tools: list[Json] | None) -> list[str]:
    described = (tool.get("function") or tool.get("custom") or {} for tool in tools or ())
    return [tool["name"] for tool in described if "name" in tool]


def _forced(choice: Json | str | None, tools: list[str]) -> str | None:
    """The one tool that the model has to call, if there is one."""
    if isinstance(choice, dict):
        allowed = choice.get("allowed_tools") or {"mode": "required", "tools": [choice]}
        choice, tools = allowed["mode"], _names(allowed["tools"])
    return tools[0] if choice in ("required", "any") and len(tools) == 1 else None


def _why_unreviewable(request: Json) -> str:
    if request.get("n") not in (None, 1):
        return "n: the gateway reviews one choice. Send a request for each."
    if "audio" in (request.get("modalities") or ()):
        return "modalities: the gateway cannot review audio."
    if request.get("functions"):
        return "functions: the gateway does not take this older form. Use tools."
    return ""
