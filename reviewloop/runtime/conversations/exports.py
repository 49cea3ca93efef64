"""What Langfuse, LangSmith and LiteLLM export, as the plain lines that logs.py reads."""

import re
from contextlib import suppress
from typing import Any

from reviewloop.engine.errors import BadInput
from reviewloop.engine.exact_json import as_draft, read_plain_json
from reviewloop.runtime.llm.dialect import Json

_NOT_A_CHAT = re.compile("embed|image|video|speech|transcri|moderation|rerank|search|ocr|mcp|file|batch")
_OTHER_OBSERVATIONS = (
    "SPAN",
    "EVENT",
    "AGENT",
    "TOOL",
    "CHAIN",
    "RETRIEVER",
    "EVALUATOR",
    "EMBEDDING",
    "GUARDRAIL",
)
_THREADS = ("session_id", "thread_id", "conversation_id")
_ROLES = {"human": "user", "ai": "assistant", "system": "system", "tool": "tool", "function": "function"}
_MEDIA = ("image", "image_url", "audio", "file")
_CALL_BLOCKS = ("tool_call", "invalid_tool_call", "tool_use", "function_call", "custom_tool_call")


def records_in(record: Any) -> list[Any]:
    """A page of an API, a session or a trace holds several."""
    if not isinstance(record, dict) or record.keys() & {"messages", "request", "response"}:
        return [record]
    if record.get("run_type") == "llm":  # a run inside it would be the same call again
        return [record]
    for key in ("data", "runs", "child_runs", "traces", "observations"):
        inner = record.get(key)
        if not isinstance(inner, list) or not inner or not all(isinstance(one, dict) for one in inner):
            continue
        trace = record["trace"] if isinstance(record.get("trace"), dict) else record
        if key == "observations" and all(one.get("type") != "GENERATION" for one in inner):
            return [trace]  # its own input and output are all that there is
        session = {"sessionId": trace["sessionId"]} if trace.get("sessionId") else {}
        return [found for one in inner for found in records_in(one | session)]
    return [record]


def as_plain_line(line: Json) -> Json | None:
    """None for a record that holds no call of a model. A line that is no export comes back as it is."""
    if "call_type" in line and "response" in line:
        return _from_litellm(line)
    if "messages" in line or "request" in line:
        return line
    if "run_type" in line or line.keys() >= {"inputs", "outputs"}:
        return _from_langsmith(line)
    is_score = line.keys() & {"dataType", "data_type"}
    if is_score or str(line.get("type")).upper() in _OTHER_OBSERVATIONS:
        return None
    if line.get("type") == "GENERATION" or line.keys() >= {"input", "output"}:
        return _from_langfuse(line)
    return line


def _from_litellm(record: Json) -> Json | None:
    if record.get("status") == "failure" or _NOT_A_CHAT.search(record["call_type"] or ""):
        return None
    if not decoded(record["response"]):
        raise BadInput("LiteLLM did not store its reply; set store_prompts_in_spend_logs")
    request = decoded(record.get("proxy_server_request")) or _request(record.get("messages"))
    if "redacted-by-litellm" in str([request, record["response"]]):
        raise BadInput("LiteLLM has redacted its messages, as turn_off_message_logging asks")
    if "litellm_truncated" in str(record["response"]):
        raise BadInput("LiteLLM has shortened its reply; raise MAX_STRING_LENGTH_PROMPT_IN_DB")
    request = (record.get("model_parameters") or {}) | request
    return _line(record, _first(record, "session_id", "trace_id"), request, record["response"])


def _from_langsmith(run: Json) -> Json | None:
    """A dataset's example has no run_type. A run's own session_id names its project, not a thread."""
    if run.get("run_type", "llm") != "llm" or not decoded(run.get("outputs")):
        return None
    extra = decoded(run.get("extra")) or {}
    metadata = decoded(extra.get("metadata") or run.get("metadata")) or {}
    thread = _first(metadata, *_THREADS) or _first(run, "thread_id", "trace_id")
    request = (extra.get("invocation_params") or {}) | _request(run.get("inputs"))
    return _line(run, thread, request, run["outputs"])


def _from_langfuse(record: Json) -> Json | None:
    """A generation or a trace."""
    if "output" not in record and record.get("level") != "ERROR":
        raise BadInput('this generation has no "output"; export it with its input and output')
    output = record.get("output")
    error = _first(record, "statusMessage", "status_message")
    if output in (None, "", error):
        return None
    session = _first(record, "sessionId", "session_id", "traceId", "trace_id", "id")
    return _line(record, session, _request(record.get("input")), output)


def _line(record: Json, conversation: Any, request: Json, response: Any) -> Json:
    whole = decoded(response)
    choices = whole.get("choices") if isinstance(whole, dict) else None
    # The tools add fields of their own, such as a copy of the thinking, which would count as its words.
    if isinstance(choices, list) and len(choices) == 1 and "message" in choices[0]:
        response = {"role": "assistant"} | choices[0]["message"]
    return {
        "id": _first(record, "id", "request_id"),
        "conversation": None if conversation is None else str(conversation),
        "request": request,
        "response": response,
    }


def _request(given: Any) -> Json:
    value = decoded(given)
    if isinstance(value, list):
        value = {"messages": value}
    if not isinstance(value, dict):
        value = {"prompt": value}
    messages = _first(value, "messages", "input", "prompts", "prompt", "question")
    if messages is None:
        raise BadInput("its input has no messages, which its reply would be checked against")
    if not isinstance(messages, list):
        messages = [messages]
    if len(messages) == 1 and isinstance(messages[0], list) and not _is_pair(messages[0]):
        [messages] = messages  # LangChain's batch of one
    messages = [{"role": "user", "content": one} if isinstance(one, str) else one for one in messages]
    return value | {"messages": [one for one in messages if not _defines_a_tool(one)]}


def _defines_a_tool(message: Any) -> bool:
    """Langfuse lists LangChain's tools among the messages, where they would pass for results."""
    if not isinstance(message, dict) or message.get("role") != "tool" or "tool_call_id" in message:
        return False
    return isinstance(message.get("content"), dict)


def as_plain_message(given: Any) -> Json:
    """Any of LangChain's forms too, with a role, a list as its content, and its calls in OpenAI's shape."""
    message = _fields_of(given)
    kind = re.sub("message(chunk)?$", "", str(message.get("type")).lower())
    role = message.get("role") or _ROLES.get(kind)
    if role is None:
        return message  # perhaps an item of OpenAI's Responses
    if role == "assistant" and not message.keys() & {"content", "tool_calls", "function_call", "refusal"}:
        raise BadInput('the assistant\'s message has no "content" and no "tool_calls"')
    content = _content(message.get("refusal") or message.get("content"), role)
    if role == "tool" and message.get("status") == "error":  # OpenAI's shape cannot say that a call failed
        result = {"type": "tool_result", "tool_use_id": message.get("tool_call_id"), "content": content}
        return {"role": "user", "content": [result | {"is_error": True}]}
    calls = [*(message.get("tool_calls") or ()), *(message.get("invalid_tool_calls") or ())]
    calls = calls or (message.get("additional_kwargs") or {}).get("tool_calls") or []
    calls = calls or [block for block in content if block["type"] == "tool_call"]
    if calls:  # LangChain has each call in the content too
        content = [block for block in content if block["type"] not in _CALL_BLOCKS]
    return message | {"role": role, "content": content, "tool_calls": list(map(_call, calls))}


def _fields_of(message: Any) -> Json:
    if _is_pair(message):
        return {"role": _ROLES.get(message[0], message[0]), "content": message[1]}
    if not isinstance(message, dict):
        raise BadInput('a message must be an object, with a "role" and a "content"')
    if "lc" in message:
        return {"type": message["id"][-1], **message["kwargs"]}
    if "role" not in message and isinstance(message.get("data"), dict):
        return {"type": message.get("type"), **message["data"]}
    return message


def _content(content: Any, role: str) -> list[Json]:
    if content is None or isinstance(content, str):
        return [{"type": "text", "text": content}] if content else []
    blocks = content if isinstance(content, list) else [content]
    kinds = [block.get("type") if isinstance(block, dict) else None for block in blocks]
    if "text" not in kinds and (role == "tool" or not isinstance(content, list)):
        is_data = not any(kind in _MEDIA for kind in kinds)
        return [{"type": "text", "text": as_draft(content)}] if is_data else []  # it was logged parsed
    return list(map(_block, blocks))


def _block(block: Any) -> Json:
    if isinstance(block, str):
        return {"type": "text", "text": block}
    if not isinstance(block, dict) or "type" not in block:
        raise BadInput('each part of its content needs a "type"')
    match block["type"]:
        case "reasoning":
            return {"type": "thinking"}
        case "input_text" | "output_text" | "refusal":
            return {"type": "text", "text": block.get("refusal") or block["text"]}
        case "server_tool_call":
            return block | {"type": "server_tool_use", "input": block.get("args")}
        case "server_tool_result":
            result = {"tool_use_id": block.get("tool_call_id"), "is_error": block.get("status") == "error"}
            return result | {"type": "tool_result", "content": as_draft(block.get("output"))}
    return block


def _call(call: Json) -> Json:
    if call.get("function") or call.get("custom"):
        return call
    if "name" not in call or "args" not in call:
        raise BadInput('a tool call needs a "function", or a "name" and "args"')
    return {"id": call.get("id"), "function": {"name": call["name"], "arguments": call["args"]}}


def _is_pair(value: Any) -> bool:
    """Such as ["human", "Hello"]."""
    return isinstance(value, list) and len(value) == 2 and value[0] in (*_ROLES, *_ROLES.values())


def _first(record: Json, *keys: str) -> Any:
    return next((record[key] for key in keys if record.get(key) not in (None, "")), None)


def decoded(value: Any) -> Any:
    """Exports of tables hold JSON as a text, at times encoded twice."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[", '"', "null")):
        with suppress(ValueError):
            return decoded(read_plain_json(value))
    return value
