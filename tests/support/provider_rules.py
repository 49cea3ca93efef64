"""What the hosted APIs refuse, by their docs and their users' reports. It uses no product code."""

import hashlib
import json
import re
from dataclasses import dataclass

from jsonschema import Draft202012Validator

from tests.support import schema_rules

_MESSAGE_KEYS = """model max_tokens messages system stream tools tool_choice output_config thinking metadata
    stop_sequences service_tier cache_control container inference_geo"""
_COMPLETION_KEYS = """model messages max_tokens max_completion_tokens stream stream_options tools tool_choice
    response_format reasoning_effort temperature top_p n seed stop store user metadata parallel_tool_calls"""
_RESPONSE_KEYS = """model input instructions previous_response_id conversation store include stream
    stream_options background tools tool_choice parallel_tool_calls max_tool_calls max_output_tokens text
    reasoning temperature top_p top_logprobs truncation context_management metadata user safety_identifier
    service_tier prompt prompt_cache_key prompt_cache_options prompt_cache_retention"""
_EFFORTS = ("low", "medium", "high", "xhigh", "max")
_NAME = r"[a-zA-Z0-9_-]{1,64}"


@dataclass
class Refusal(Exception):
    message: str
    status: int = 400
    param: str | None = None
    code: str | None = None


def need(condition, message, **more):
    if not condition:
        raise Refusal(message, **more)


def check_workspace(given, needed):
    if needed:
        need(given, "anthropic-workspace-id is required when authenticating with an identity-linked API key")
        need(given == needed, f"Workspace `{given}` not found.", status=404)
    need(given != "", "anthropic-workspace-id header must be a valid workspace ID.")


def check_message(body):
    _check_keys(body, _MESSAGE_KEYS, "model", "max_tokens", "messages")
    need(1 <= body["max_tokens"] <= 128_000, "max_tokens: out of range")
    need(body.get("stream") or body["max_tokens"] <= 21_333, "Streaming is required for long requests")
    output = body.get("output_config", {})
    _check_keys(output, "effort format")
    need(output.get("effort", "low") in _EFFORTS, "output_config.effort: not a level")
    if "format" in output:
        _check_keys(output["format"], "type schema", "type", "schema")
        for fault in schema_rules.anthropic_faults(output["format"]["schema"]):
            raise Refusal(f"output_config.format.schema: {fault}")
    for tool in body.get("tools", ()):
        _check_keys(tool, "name description input_schema strict cache_control", "name", "input_schema")
        _check_tool(tool["name"], tool["input_schema"], ("oneOf", "allOf", "anyOf"))
        for key in tool["input_schema"].get("properties", ()):
            need(re.fullmatch(r"[a-zA-Z0-9_.-]{1,64}", key), "input_schema.properties: a key is not allowed")
    need(body.get("tool_choice", {"type": "auto"})["type"] in ("auto", "none"), "tool_choice: not supported")
    _check_blocks(body["messages"])


def check_bedrock(model, body, size):
    named = re.search(r"claude-[a-z]+-(\d)(?:-(\d)\b)?", model)
    is_recent = (int(named[1]), int(named[2] or 0)) >= (4, 7)
    need(size <= 20_000_000, "Input is too long.")
    need(is_recent or body["anthropic_version"] == "bedrock-2023-05-31", "Invalid API version")
    need(
        "format" not in body.get("output_config", {}) or not re.search("opus-4-[78]", model),
        "output_config.format: Extra inputs are not permitted",
    )


def check_azure(body):
    for message in body["messages"]:
        for part in message["content"] if isinstance(message["content"], list) else ():
            refusal = "Invalid Value: 'file'. This model does not support file content types."
            need(part["type"] != "file", refusal, code="invalid_value")


def signature(body, turns):
    return hashlib.sha256(
        json.dumps([body.get("system"), body.get("tools"), turns, _said(body, turns)]).encode()
    ).hexdigest()


def _said(body, turns):
    contents = (message["content"] for message in body["messages"][:turns])
    return [one if isinstance(one, str) else "".join(b.get("text", "") for b in one) for one in contents]


def check_signatures(body):
    for turn, message in enumerate(body["messages"]):
        for block in message["content"] if isinstance(message["content"], list) else ():
            valid = block["type"] != "thinking" or block["signature"] == signature(body, turn)
            need(valid, "The `thinking` block is bound to a different conversation.")


def _check_blocks(messages):
    need(messages and messages[-1]["role"] == "user", "The conversation must end with a user message.")
    awaited = []
    for message in messages:
        need(message["role"] in ("user", "assistant"), "messages: unexpected role")
        content = message["content"]
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        need(blocks, "messages: content must be non-empty")
        for block in blocks:
            need(block["type"] != "text" or block["text"].strip(), "text content blocks must be non-empty")
            need(
                block["type"] != "thinking" or block.get("signature"),
                "Invalid `signature` in `thinking` block",
            )
        results = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        come_first = all(block["type"] == "tool_result" for block in blocks[: len(results)])
        need(
            come_first and sorted(results) == sorted(awaited), "each `tool_use` needs its `tool_result` next"
        )
        awaited = [block["id"] for block in blocks if block["type"] == "tool_use"]


def check_completion(body):
    _check_keys(body, _COMPLETION_KEYS, "model", "messages")
    need(body.get("stream") or "stream_options" not in body, "'stream_options' needs 'stream'")
    need(body.get("tools") or "tool_choice" not in body, "'tool_choice' needs 'tools'")
    need(
        body.get("reasoning_effort", "none") in ("none", "minimal", *_EFFORTS),
        "reasoning_effort: not a level",
    )
    _check_reasoning_model(body)
    if shape := body.get("response_format", {}).get("json_schema"):
        _check_keys(shape, "name description schema strict", "name", "schema")
        for fault in schema_rules.openai_faults(shape["schema"], shape.get("strict"), body["model"]):
            raise Refusal(f"Invalid schema for response_format: {fault}", param="response_format")
    for function in (tool["function"] for tool in body.get("tools", ())):
        _check_keys(function, "name description parameters strict", "name")
        _check_tool(function["name"], function["parameters"], ())
        for fault in schema_rules.openai_faults(
            function["parameters"], function.get("strict"), body["model"]
        ):
            raise Refusal(f"Invalid schema for function: {fault}", code="invalid_function_parameters")
    awaited = set()
    for message in body["messages"]:
        if message["role"] == "tool":
            need(message["tool_call_id"] in awaited, "a 'tool' message must answer earlier 'tool_calls'")
            awaited.remove(message["tool_call_id"])
        else:
            need(not awaited, "'tool_calls' must be followed by 'tool' messages")
            need(message.get("tool_calls") != [], "'tool_calls': empty array")
            awaited = {call["id"] for call in message.get("tool_calls", ())}
    need(not awaited, "'tool_calls' must be followed by 'tool' messages")


def check_response(body):
    """Its history is checked where responses are stored."""
    _check_keys(body, _RESPONSE_KEYS, "model")
    need(body.get("input") or body.get("previous_response_id") or body.get("prompt"), "input: Field required")
    need(not (body.get("previous_response_id") and body.get("conversation")), "Mutually exclusive parameters")
    need(body.get("stream") or not body.get("stream_options"), "'stream_options' needs 'stream'")
    need((body.get("max_output_tokens") or 16) >= 16, "max_output_tokens: below the minimum of 16")
    for tool in body.get("tools") or ():
        if tool["type"] == "function":
            need("name" in tool, "Missing required parameter: 'tools[0].name'.")
            _check_tool(tool["name"], tool.get("parameters") or {"type": "object"}, ())
    for item in body["input"] if isinstance(body.get("input"), list) else ():
        if "role" in item:
            _check_input_message(item)


def _check_input_message(message):
    role, content = message["role"], message.get("content")
    need(role in ("system", "developer", "user", "assistant"), f"Invalid value: '{role}'.")
    need(isinstance(content, str | list), "Missing required parameter: 'content'.")
    kinds = ("output_text", "refusal") if role == "assistant" else ("input_text", "input_image", "input_file")
    for part in content if isinstance(content, list) else ():
        need(part["type"] in kinds, f"Invalid value: '{part['type']}'. Supported values are: {kinds}.")


def check_embedding(body):
    _check_keys(body, "model input encoding_format dimensions user", "model", "input")
    need(body["input"], "input: cannot be empty", param="input")


def _check_reasoning_model(body):
    model, effort = body["model"], body.get("reasoning_effort")
    version = float(named[1]) if (named := re.match(r"gpt-(\d+(\.\d+)?)", model)) else 0
    need(not {"max_tokens", "max_completion_tokens"} <= body.keys(), "Set only one of the limits on tokens")
    need(
        "max_tokens" not in body or not (version >= 5 or re.match(r"o\d", model)),
        "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
        param="max_tokens",
        code="unsupported_parameter",
    )
    if body.get("tools") and version >= 5.4:
        refused = (
            f"Function tools with reasoning_effort are not supported for {model} in /v1/chat/completions."
        )
        need(version < 5.6 or effort == "none", f"{refused} To use them, set reasoning_effort to 'none'.")
        need(effort in (None, "none"), refused, param="reasoning_effort")


def _check_tool(name, schema, not_at_the_top):
    need(re.fullmatch(_NAME, name), f"tools: the name should match {_NAME}")
    need(Draft202012Validator(Draft202012Validator.META_SCHEMA).is_valid(schema), "JSON schema is invalid")
    need(schema.get("type") == "object", "tools: the schema's type must be 'object'")
    need(
        not schema.keys() & not_at_the_top, "input_schema does not support oneOf, allOf, or anyOf at the top"
    )


def _check_keys(given, known, *required):
    for key in given:
        need(key in known.split(), f"{key}: Extra inputs are not permitted", param=key)
    for key in required:
        need(key in given, f"{key}: Field required", param=key)
