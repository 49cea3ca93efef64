"""Streams, tool turns, and the ways in which OpenAI-style servers differ."""

import json

import pytest

from reviewloop.engine.judge.verdicts import closed_object
from reviewloop.engine.loop.prompts import Tool
from reviewloop.engine.loop.replies import without_reasoning
from tests.support.asking import LONG, ask, both_routes, whole_and_streamed
from tests.support.model_server import Ollama, Say

TOOLS = (Tool("order", "Looks up an order.", {"type": "object"}),)
CALLS = Say(tools=[("order", {"id": "Ä-1"}), ("order", {})])


@both_routes
@pytest.mark.parametrize(("max_tokens", "streamed"), [(21_333, False), (21_334, True), (128_000, True)])
def test_a_call_that_may_be_long_is_streamed(model, name, max_tokens, streamed):
    ask(name, max_tokens=max_tokens)
    assert model.calls[0].body.get("stream", False) == streamed


def test_a_model_with_a_lower_limit_of_its_own_is_streamed_sooner(model):
    ask("claude-opus-4-0")
    assert model.calls[0].body["stream"]


@both_routes
@pytest.mark.parametrize(
    "say",
    [Say("Grüße 🙂\n\ndata: x"), Say("Hal", stop_reason="max_tokens"), Say(stop_reason="refusal"), CALLS],
)
def test_a_streamed_reply_is_the_same_reply(model, name, say):
    model.writer = [say]
    assert ask(name, max_tokens=LONG, tools=TOOLS) == ask(name, tools=TOOLS)


@both_routes
def test_plain_json_will_do_where_a_stream_was_asked_for(model, name):
    choices = [{"message": {"content": "Hi"}, "finish_reason": "stop"}]
    either = {"content": [{"type": "text", "text": "Hi"}], "stop_reason": "end_turn", "choices": choices}
    model.writer = [Say(raw=json.dumps(either))]
    reply = ask(name, max_tokens=LONG)
    assert (reply.text, reply.ending) == ("Hi", "finished")


@both_routes
@whole_and_streamed
def test_a_tool_turn_goes_back_with_its_reasoning(model, name, max_tokens):
    model.writer = [CALLS, "Done"]
    turn = ask(name, max_tokens=max_tokens, tools=TOOLS).turn
    assert [call.arguments for call in turn.calls] == [{"id": "Ä-1"}, {}]
    assert ask(name, max_tokens=max_tokens, tools=TOOLS, turns=(turn,)).text == "Done"
    assert "Hmm." in json.dumps(model.calls[1].body["messages"])


def test_calls_that_a_stream_numbers_alike_stay_apart(model):
    calls = [{"index": 0, "id": id, "function": {"name": "order", "arguments": "{}"}} for id in "ab"]
    chunks = [
        {"choices": [{"delta": {"tool_calls": [call]}, "finish_reason": "tool_calls"}]} for call in calls
    ]
    raw = [f"data: {json.dumps(chunk)}\n\n" for chunk in chunks]
    model.writer = [Say(raw=raw, headers={"content-type": "text/event-stream"})]
    assert [call.id for call in ask("openai:local", tools=TOOLS).turn.calls] == ["a", "b"]


@pytest.mark.parametrize(
    ("reason", "ending"), [("eos", "finished"), ("length", "cut_off"), ("odd", "cut_off")]
)
def test_only_a_finish_reason_that_is_known_makes_a_reply_whole(model, reason, ending):
    model.writer = [
        Say(raw=json.dumps({"choices": [{"message": {"content": "Hi"}, "finish_reason": reason}]}))
    ]
    assert ask("openai:local").ending == ending


@pytest.mark.parametrize("text", ["Use the </think> tag.", "It ends with `</think>`.", "```\n</think>\n```"])
def test_a_reply_that_mentions_the_end_of_reasoning_is_whole(text):
    assert without_reasoning(text) == text


def test_content_in_parts_is_read_without_the_thinking(model):
    parts = [
        {"type": "thinking", "thinking": [{"type": "text", "text": "Hmm."}]},
        {"type": "text", "text": "Hi"},
    ]
    model.writer = [
        Say(raw=json.dumps({"choices": [{"message": {"content": parts}, "finish_reason": "stop"}]}))
    ]
    assert ask("openai:local").text == "Hi"


def test_the_limit_goes_by_the_name_that_the_server_takes(model):
    for name in ("openai:local", "openai:gpt-5", "openai:gpt-5"):
        ask(name)
    limits = [[key for key in call.body if key.startswith("max_")] for call in model.calls]
    assert limits == [["max_tokens"], ["max_completion_tokens"], ["max_completion_tokens"]]
    assert len(model.refusals) == 1


@pytest.mark.parametrize(
    ("name", "effort", "sent"),
    [
        ("gpt-5", "high", "high"),
        ("gpt-5.4", "high", None),
        ("gpt-5.6", "high", "none"),
        ("gpt-5.6", None, "none"),
    ],
)
def test_effort_gives_way_to_tools_only_where_it_must(model, caplog, name, effort, sent):
    ask(f"openai:{name}", effort=effort, tools=TOOLS)
    ask(f"openai:{name}", effort=effort)
    assert [call.body.get("reasoning_effort") for call in model.calls] == [sent, effort]
    assert ("takes no effort" in caplog.text) == (sent != "high")


def test_a_schema_does_not_keep_ollama_from_calling_a_tool(model):
    model.ollama, model.writer = Ollama(), [CALLS]
    schema = closed_object(total={"type": "number"})
    assert ask("openai:local", schema=schema, tools=TOOLS).turn
    ask("openai:local", schema=schema, tools=TOOLS, may_call=False)
    assert "response_format" in model.calls[1].body
