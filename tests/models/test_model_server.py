"""The scripted server refuses what a provider would, or the other tests prove little."""

import anthropic
import httpx2
import openai
import pytest

from tests.support.model_server import ModelServer, Say

TEXT = {"type": "string"}
USER = {"role": "user", "content": "Hi"}
USE = {"role": "assistant", "content": [{"type": "tool_use", "id": "a", "name": "t", "input": {}}]}
RESULT = {"type": "tool_result", "tool_use_id": "a", "content": "1"}
CALL = {"role": "assistant", "content": None, "tool_calls": [{"id": "a"}]}


def closed(field=TEXT, **more):
    return {
        "type": "object",
        "properties": {"x": field},
        "required": ["x"],
        "additionalProperties": False,
    } | more


def output(schema):
    return {"output_config": {"format": {"type": "json_schema", "schema": schema}}}


def response(schema, strict=True):
    return {"response_format": {"json_schema": {"name": "a", "schema": schema, "strict": strict}}}


def tool(schema, name="t"):
    return {"tools": [{"name": name, "input_schema": schema}]}


def function(schema):
    return {"tools": [{"type": "function", "function": {"name": "t", "parameters": schema}}]}


MESSAGES = [
    ({"temperature": 0}, "Extra inputs"),
    ({"max_tokens": 64_000}, "Streaming is required"),
    ({"output_config": {"effort": "none"}}, "effort"),
    (output(closed({"type": "object"})), "additionalProperties"),
    (output(closed({"$ref": "#"})), "recursive"),
    (output(closed({"$ref": "#/definitions/gone"})), "leads nowhere"),
    (output(closed(anyOf=[closed()])), "beside"),
    (output(closed({"oneOf": [TEXT]})), "oneOf"),
    (output(closed(TEXT | {"maxLength": 1})), "maxLength"),
    (output(closed(TEXT | {"pattern": "(?=a)"})), "pattern"),
    (output(closed({"type": "array", "items": TEXT, "minItems": 2})), "minItems"),
    (output(closed({"enum": [[]]})), "complex"),
    (output(closed(properties={str(n): TEXT for n in range(25)})), "optional"),
    (tool({"properties": {}}), "type must be"),
    (tool(closed(oneOf=[closed()])), "at the top"),
    (tool(closed(required=True)), "invalid"),
    (tool(closed(), "a b"), "name"),
    ({"messages": [USER, USE, USER]}, "tool_result"),
    ({"messages": [{"role": "user", "content": [RESULT]}]}, "tool_result"),
    (
        {"messages": [USER, USE, {"role": "user", "content": [{"type": "text", "text": "x"}, RESULT]}]},
        "tool_result",
    ),
    ({"messages": [USER | {"content": " "}]}, "non-empty"),
    ({"messages": [USER, USE]}, "must end"),
]
COMPLETIONS = [
    ({"system": "Hi"}, "Extra inputs"),
    ({"stream_options": {}}, "needs 'stream'"),
    ({"model": "o3", "max_tokens": 9}, "max_completion_tokens"),
    ({"model": "gpt-5.4", "reasoning_effort": "low"} | function(closed()), "reasoning_effort"),
    ({"model": "gpt-5.6"} | function(closed()), "'none'"),
    (response(closed(closed(required=[]))), "required"),
    (response(closed(closed(additionalProperties=True))), "additionalProperties"),
    (response(closed({"anyOf": [closed(), closed({"type": "null"})]})), "first key"),
    (response(closed({"allOf": [TEXT]})), "allOf"),
    (response(closed({"enum": ["a"]})), "'type' key"),
    (response(TEXT, strict=False), "top level"),
    (function(closed({"type": "array"})), "missing items"),
    (function(closed(anyOf=[closed()])), "top level"),
    ({"messages": [USER, CALL, USER]}, "must be followed"),
    ({"messages": [USER, {"role": "tool", "tool_call_id": "a", "content": ""}]}, "must answer"),
]


@pytest.fixture(scope="module")
def client():
    with ModelServer() as server, httpx2.Client(base_url=server.url, trust_env=False) as client:
        yield client


@pytest.mark.parametrize(("change", "words"), MESSAGES)
def test_it_refuses_a_message_as_anthropic_would(client, change, words):
    answer = client.post("/v1/messages", json={"model": "m", "max_tokens": 9, "messages": [USER]} | change)
    body = answer.json()
    assert (answer.status_code, body["type"], body["error"]["type"]) == (
        400,
        "error",
        "invalid_request_error",
    )
    assert words in body["error"]["message"]


@pytest.mark.parametrize(("change", "words"), COMPLETIONS)
def test_it_refuses_a_completion_as_openai_would(client, change, words):
    answer = client.post("/chat/completions", json={"model": "m", "messages": [USER]} | change)
    error = answer.json()["error"]
    assert (answer.status_code, error.keys()) == (400, {"message", "type", "param", "code"})
    assert words in error["message"]


def test_the_sdks_own_readers_understand_its_streams(model):
    model.writer = [Say("Looking.", tools=[("t", {"id": 12345})])]
    with anthropic.Anthropic().messages.stream(model="m", max_tokens=9, messages=[USER]) as stream:
        message = stream.get_final_message()
    assert (message.content[1].text, message.content[2].input) == ("Looking.", {"id": 12345})
    assert (message.usage.input_tokens, message.usage.output_tokens) == (60, 40)
    chunks = openai.OpenAI(api_key="test").chat.completions.create(model="m", messages=[USER], stream=True)
    calls = [call for chunk in chunks for call in chunk.choices[0].delta.tool_calls or ()]
    assert "".join(call.function.arguments for call in calls) == '{"id": 12345}'
