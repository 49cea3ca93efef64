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
_EFFORTS = ("low", "medium", "high", "xhigh", "max")
_NAME = r"[a-zA-Z0-9_-]{1,64}"


@dataclass
class Refusal(Exception):
    message: str
    status: int = 400
    param: str | None = None
    code: str | None = None


def _need(condition, message, **more):
    if not condition:
        raise Refusal(message, **more)


def check_workspace(given, needed):
    if needed:
        _need(given, "anthropic-workspace-id is required when authenticating with an identity-linked API key")
        _need(given == needed, f"Workspace `{given}` not found.", status=404)
    _need(given != "", "anthropic-workspace-id header must be a valid workspace ID.")


def check_message(body):
    _check_keys(body, _MESSAGE_KEYS, "model", "max_tokens", "messages")
    _need(1 <= body["max_tokens"] <= 128_000, "max_tokens: out of range")
    _need(body.get("stream") or body["max_tokens"] <= 21_333, "Streaming is required for long requests")
    output = body.get("output_config", {})
    _check_keys(output, "effort format")
    _need(output.get("effort", "low") in _EFFORTS, "output_config.effort: not a level")
    if "format" in output:
        _check_keys(output["format"], "type schema", "type", "schema")
        for fault in schema_rules.anthropic_faults(output["format"]["schema"]):
            raise Refusal(f"output_config.format.schema: {fault}")
    for tool in body.get("tools", ()):
        _check_keys(tool, "name description input_schema strict cache_control", "name", "input_schema")
        _check_tool(tool["name"], tool["input_schema"], ("oneOf", "allOf", "anyOf"))
        for key in tool["input_schema"].get("properties", ()):
            _need(re.fullmatch(r"[a-zA-Z0-9_.-]{1,64}", key), "input_schema.properties: a key is not allowed")
    _need(body.get("tool_choice", {"type": "auto"})["type"] in ("auto", "none"), "tool_choice: not supported")
    _check_blocks(body["messages"])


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
            _need(valid, "The `thinking` block is bound to a different conversation.")


def _check_blocks(messages):
    _need(messages and messages[-1]["role"] == "user", "The conversation must end with a user message.")
    awaited = []
    for message in messages:
        _need(message["role"] in ("user", "assistant"), "messages: unexpected role")
        content = message["content"]
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        _need(blocks, "messages: content must be non-empty")
        for block in blocks:
            _need(block["type"] != "text" or block["text"].strip(), "text content blocks must be non-empty")
            _need(
                block["type"] != "thinking" or block.get("signature"),
                "Invalid `signature` in `thinking` block",
            )
        results = [block["tool_use_id"] for block in blocks if block["type"] == "tool_result"]
        come_first = all(block["type"] == "tool_result" for block in blocks[: len(results)])
        _need(
            come_first and sorted(results) == sorted(awaited), "each `tool_use` needs its `tool_result` next"
        )
        awaited = [block["id"] for block in blocks if block["type"] == "tool_use"]


def check_completion(body):
    _check_keys(body, _COMPLETION_KEYS, "model", "messages")
    _need(body.get("stream") or "stream_options" not in body, "'stream_options' needs 'stream'")
    _need(body.get("tools") or "tool_choice" not in body, "'tool_choice' needs 'tools'")
    _need(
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
            _need(message["tool_call_id"] in awaited, "a 'tool' message must answer earlier 'tool_calls'")
            awaited.remove(message["tool_call_id"])
        else:
            _need(not awaited, "'tool_calls' must be followed by 'tool' messages")
            _need(message.get("tool_calls") != [], "'tool_calls': empty array")
            awaited = {call["id"] for call in message.get("tool_calls", ())}
    _need(not awaited, "'tool_calls' must be followed by 'tool' messages")


def _check_reasoning_model(body):
    model, effort = body["model"], body.get("reasoning_effort")
    version = float(named[1]) if (named := re.match(r"gpt-(\d+(\.\d+)?)", model)) else 0
    _need(not {"max_tokens", "max_completion_tokens"} <= body.keys(), "Set only one of the limits on tokens")
    _need(
        "max_tokens" not in body or not (version >= 5 or re.match(r"o\d", model)),
        "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
        param="max_tokens",
        code="unsupported_parameter",
    )
    if body.get("tools") and version >= 5.4:
        refused = (
            f"Function tools with reasoning_effort are not supported for {model} in /v1/chat/completions."
        )
        _need(version < 5.6 or effort == "none", f"{refused} To use them, set reasoning_effort to 'none'.")
        _need(effort in (None, "none"), refused, param="reasoning_effort")


def _check_tool(name, schema, not_at_the_top):
    _need(re.fullmatch(_NAME, name), f"tools: the name should match {_NAME}")
    _need(Draft202012Validator(Draft202012Validator.META_SCHEMA).is_valid(schema), "JSON schema is invalid")
    _need(schema.get("type") == "object", "tools: the schema's type must be 'object'")
    _need(
        not schema.keys() & not_at_the_top, "input_schema does not support oneOf, allOf, or anyOf at the top"
    )


def _check_keys(given, known, *required):
    for key in given:
        _need(key in known.split(), f"{key}: Extra inputs are not permitted", param=key)
    for key in required:
        _need(key in given, f"{key}: Field required", param=key)
