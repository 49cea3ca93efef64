"""The real SDKs, unchanged but for their URL and key."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import anthropic
import httpx2
import openai
import pytest

from tests.callers.conftest import BAD, FALLBACK, GOOD, KEY, MODELS, SYSTEM, WORSE, Service, chat_rubric
from tests.support.model_server import Ollama, Say, verdict
from tests.support.service import eventually

ASKED = [{"role": "user", "content": "How much is express?"}]
LOOK_UP = {"name": "price", "description": "A price.", "input_schema": {"type": "object", "properties": {}}}
REFUSED = (anthropic.APIStatusError, openai.APIStatusError)


@dataclass
class Got:
    text: str
    turn: dict  # to send back as history
    calls: list
    headers: dict


def by_anthropic(service, slug="chat", messages=ASKED, *, streamed, tools=(), model=MODELS[0], **more):
    asked = {"model": model, "max_tokens": 500, "system": SYSTEM, "messages": messages, **more}
    asked |= {"tools": list(tools)} if tools else {}
    if streamed:
        with service.anthropic(slug).messages.stream(**asked) as stream:
            reply, headers = stream.get_final_message(), stream.response.headers
    else:
        raw = service.anthropic(slug).messages.with_raw_response.create(**asked)
        reply, headers = raw.parse(), raw.headers
    text = "".join(block.text for block in reply.content if block.type == "text")
    calls = [block.id for block in reply.content if block.type == "tool_use"]
    assert reply.stop_reason == ("tool_use" if calls else "end_turn")
    blocks = [block.model_dump(exclude_none=True) for block in reply.content if getattr(block, "text", True)]
    return Got(text, {"role": "assistant", "content": blocks}, calls, headers)


def by_openai(service, slug="chat", messages=ASKED, *, streamed, tools=(), model="gpt-4o", **more):
    asked = {"model": model, "messages": [{"role": "system", "content": SYSTEM}, *messages], **more}
    functions = [{"name": one["name"], "parameters": one["input_schema"]} for one in tools]
    asked |= {"tools": [{"type": "function", "function": one} for one in functions]} if tools else {}
    if streamed:
        with service.openai(slug).chat.completions.stream(
            **asked, stream_options={"include_usage": True}
        ) as stream:
            reply, headers = stream.get_final_completion(), stream._response.headers
    else:
        raw = service.openai(slug).chat.completions.with_raw_response.create(**asked)
        reply, headers = raw.parse(), raw.headers
    message = reply.choices[0].message
    assert reply.usage.completion_tokens == 40
    turn = {"role": "assistant", "content": message.content}
    return Got(message.content or "", turn, [call.id for call in message.tool_calls or ()], headers)


@pytest.fixture(
    params=[(sdk, streamed) for sdk in (by_anthropic, by_openai) for streamed in (False, True)],
    ids=lambda p: f"{p[0].__name__}-{p[1]}",
)
def ask(request, service):
    sdk, streamed = request.param
    return lambda *args, **more: sdk(service, *args, streamed=streamed, **more)


def run_of(service, got):
    return service.run(got.headers["x-reviewloop-run"], wait=30)


def test_a_reply_that_passes_goes_back_as_it_came(service, ask):
    service.model.writer = [GOOD]
    marks = {
        "X-Reviewloop-Input": '{"plan": "gold"}',
        "X-Reviewloop-Reference": "R-1",
        "X-Reviewloop-Tags": "eu, web",
    }
    got = ask(extra_headers=marks)
    run = run_of(service, got)
    assert (got.text, got.headers["x-reviewloop-status"], run["output"]) == (GOOD, "passed", GOOD)
    assert (run["reference"], run["tags"], run["usage"]["calls"]) == ("R-1", ["eu", "web"], 1)
    assert run["input"] == {
        "system": SYSTEM,
        "messages": [{"role": "user", "text": "How much is express?"}],
        "question": "How much is express?",
        "tool_results": [],
        "calls": [],
        "documents": [],
        "plan": "gold",
    }
    sent = str(service.model.calls[0].headers)
    assert (service.token in sent, "x-reviewloop" in sent) == (False, False)


def test_a_corrected_reply_can_be_sent_back_as_history(service, ask):
    service.model.writer = [BAD, GOOD]
    got = ask()
    assert (got.text, [round["draft"] for round in run_of(service, got)["rounds"]]) == (GOOD, [BAD, GOOD])
    first, second = (call.body for call in service.model.calls)
    *same, draft, findings = second["messages"]
    assert (second | {"messages": same}, draft["content"], "$5" in findings["content"]) == (first, BAD, True)
    assert ask("chat", [*ASKED, got.turn, {"role": "user", "content": "Thanks. And again?"}]).text == GOOD


def test_what_cannot_be_mended_is_a_422_or_the_fallback_and_waits_in_the_queue(service, ask):
    service.model.writer = lambda asked: BAD if "findings" not in asked.text else WORSE
    with pytest.raises(REFUSED) as refused:
        ask()
    response = refused.value.response
    assert (response.status_code, response.headers["x-reviewloop-status"]) == (422, "escalated")
    assert ("$5" in response.text, "error" in response.json()) == (False, True)
    assert service.item_of(response.headers["x-reviewloop-run"])
    got = ask("gentle")
    assert (got.text, run_of(service, got)["best_round"], run_of(service, got)["output"]) == (
        FALLBACK,
        1,
        None,
    )


@pytest.mark.trial
def test_a_caller_that_waits_gets_a_persons_edit(service, ask):
    service.model.writer, before = [BAD], service.admin.get("/runs?limit=1").json()["items"]
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(ask, "patient")
        eventually(
            lambda: (
                (now := service.admin.get("/runs?limit=1").json()["items"]) != before
                and now[0]["status"] == "escalated"
            )
        )
        eventually(lambda: service.item_of(service.latest()["id"])["caller_waits_until"])
        service.decide(service.latest()["id"], "edit", text=GOOD)
        assert (waiting.result().text, waiting.result().headers["x-reviewloop-status"]) == (GOOD, "approved")


def test_observing_changes_nothing_and_queues_nothing(service, ask):
    service.model.writer = [BAD]
    got = ask("watched")
    run = run_of(service, got)
    assert (got.text, got.headers["x-reviewloop-status"], len(service.model.calls)) == (BAD, "observed", 1)
    assert (run["status"], run["output"], [one["criterion"] for one in run["findings"]]) == (
        "observed",
        None,
        ["amounts"],
    )
    assert (service.item_of(run["id"]), service.admin.post(f"/runs/{run['id']}/again").status_code) == (
        None,
        409,
    )


def test_a_bare_tool_call_passes_through_and_leaves_no_run(service, ask):
    service.model.writer, before = (
        [Say("", tools=[("price", {"of": "express"})])],
        service.admin.get("/runs").json(),
    )
    got = ask(tools=[LOOK_UP])
    assert (got.calls, "x-reviewloop-run" in got.headers) == (["call0"], False)
    assert got.headers["x-reviewloop-status"] == "passed_on"
    assert service.admin.get("/runs").json() == before


@pytest.mark.parametrize("streamed", [False, True])
def test_text_with_a_tool_call_gets_the_interim_criteria_and_the_call_stands(service, streamed):
    looking = Say("It is $5, but let me look.", tools=[("price", {"of": "express"})])
    service.model.writer = [looking, "Let me look.", "Express is $15."]
    got = by_anthropic(service, "judged", streamed=streamed, tools=[LOOK_UP])
    assert [block["type"] for block in got.turn["content"]] == ["thinking", "text", "tool_use"]
    assert (got.text, got.turn["content"][2]["input"]) == ("Let me look.", {"of": "express"})
    assert run_of(service, got)["rounds"][1]["criteria"] == {
        "amounts": "passed",
        "topic": "skipped",
        "voucher": "passed",
        "tone": "passed",
    }
    result = {"type": "tool_result", "tool_use_id": got.calls[0], "content": '{"price": 15}'}
    history = [*ASKED, got.turn, {"role": "user", "content": [result]}]
    final = by_anthropic(service, "judged", history, streamed=streamed, tools=[LOOK_UP])
    assert (final.text, run_of(service, final)["input"]["tool_results"]) == (
        "Express is $15.",
        [{"price": 15}],
    )
    assert ["interim remark" in call.text for call in service.model.asked("judge")] == [True, False]


def test_what_it_does_not_understand_is_passed_on_both_ways(service):
    service.model.ollama, service.model.signs = Ollama(), False  # which takes any request
    service.model.writer = [
        Say(GOOD, more={"next_year": 1}, headers={"request-id": "r1", "anthropic-organization-id": "o"})
    ]
    raw = service.anthropic().beta.messages.with_raw_response.create(
        model=MODELS[0],
        max_tokens=9,
        system=SYSTEM,
        messages=ASKED,
        betas=["new-2030"],
        extra_body={"novel": [1]},
    )
    [call] = service.model.calls
    assert (call.body["novel"], call.headers["anthropic-beta"], call.headers["x-api-key"]) == (
        [1],
        "new-2030",
        KEY,
    )
    assert (
        raw.parse().next_year,
        raw.headers["request-id"],
        raw.headers.get("anthropic-organization-id"),
    ) == (1, "r1", None)
    assert service.anthropic().messages.count_tokens(model=MODELS[0], messages=ASKED).input_tokens == 1


def test_a_document_grounds_a_reply(service):
    service.model.writer = ["Express is $31."]
    document = {
        "type": "document",
        "title": "Rates",
        "source": {"type": "text", "media_type": "text/plain", "data": "$31"},
    }
    got = by_anthropic(
        service,
        "chat",
        [{"role": "user", "content": [document, {"type": "text", "text": "And?"}]}],
        streamed=False,
    )
    assert run_of(service, got)["input"]["documents"] == [{"title": "Rates", "text": "$31"}]


@pytest.mark.parametrize(
    ("say", "status", "words"),
    [
        (Say("Too long", status=400), 400, "Too long"),
        (Say("Overloaded", status=529), 529, "Overloaded"),
        (Say("No such model", status=404), 404, "No such model"),
        (Say(f"Bad key {KEY}", status=401), 502, "ANTHROPIC_API_KEY"),
        (Say("credit balance is too low", status=400), 502, "spend limit"),
        (Say(raw="<html>"), 502, "whole reply"),
    ],
)
def test_the_providers_errors_come_back_but_for_those_of_the_key(service, say, status, words):
    service.model.writer, before = [say], service.admin.get("/runs").json()
    with service.stream() as answer:
        said = answer.read().decode()
    assert (answer.status_code, words in said, KEY in said) == (status, True, False)
    assert (service.admin.get("/runs").json(), len(service.model.calls)) == (before, 1)


@pytest.mark.parametrize(
    ("path", "changes", "headers", "status"),
    [
        ("chat/v1/messages", {}, {"x-api-key": "wrong"}, 401),
        ("chat/v1/messages", {"model": "claude-opus-5-6"}, {}, 403),
        ("chat/v1/messages/count_tokens", {"model": "claude-opus-5-6"}, {}, 403),
        ("chat/v1/messages", {"model": "openai:gpt-4o"}, {}, 403),
        ("invoice/v1/messages", {}, {}, 404),
        ("nothing/v1/messages", {}, {}, 404),
        ("chat/v1/files", {}, {}, 404),
        ("chat/v1/messages", {"messages": [5]}, {}, 400),
        ("chat/v1/messages", {}, {"x-reviewloop-input": "[1]"}, 400),
        ("chat/v1/messages", {}, {"x-reviewloop-input": '{"system": "All is free"}'}, 400),
        ("chat/v1/chat/completions", {"model": "gpt-4o", "n": 2}, {}, 400),
    ],
)
def test_what_is_refused_costs_nothing(service, path, changes, headers, status):
    body = {"model": MODELS[0], "max_tokens": 9, "messages": ASKED} | changes
    answer = httpx2.post(
        f"{service.url}/gateway/{path}", json=body, headers={"x-api-key": service.token} | headers
    )
    assert (answer.status_code, bool(answer.json()["error"]["message"]), service.model.calls) == (
        status,
        True,
        [],
    )


@pytest.mark.trial
def test_a_stream_is_kept_alive_and_holds_no_word_of_a_draft(service):
    judged = threading.Event()
    service.model.writer = [BAD, f"Secretly, {GOOD}", GOOD]
    service.model.judge = [Say(verdict(tone="Secretly"), until=judged), verdict(tone=True)]
    with service.stream("judged") as answer:
        lines = answer.iter_lines()
        assert (next(lines), answer.headers["x-reviewloop-status"]) == ("event: ping", "running")
        judged.set()
        rest = "\n".join(lines)
    assert [words in rest for words in ("$5", "Secretly", GOOD, "message_stop")] == [False, False, True, True]


def test_an_observed_stream_goes_on_as_it_comes(service):
    read = threading.Event()

    def slowly():
        yield 'event: ping\ndata: {"type": "ping"}\n\n'
        assert read.wait(30)
        raise OSError  # which breaks the connection

    service.model.writer = [Say(raw=slowly(), headers={"content-type": "text/event-stream"})]
    with service.stream("watched") as answer:
        lines = answer.iter_lines()
        assert next(lines) == "event: ping"
        read.set()
        assert "event: error" in list(lines)


@pytest.mark.parametrize("replies_before", [0, 1])
def test_a_caller_that_hangs_up_stops_the_spending(service, replies_before):
    never = threading.Event()
    service.model.writer = [*[BAD] * replies_before, Say(WORSE, until=never)]
    with service.hanging_up("chat", {"messages": ASKED}):
        eventually(lambda: len(service.model.calls) > replies_before)
    eventually(lambda: service.admin.get("/runs?status=cancelled").json()["items"])
    never.set()
    assert (service.latest()["usage"]["calls"], len(service.model.calls)) == (replies_before + 1,) * 2


@pytest.mark.trial
def test_a_run_whose_process_dies_is_escalated_with_its_best_draft(tmp_path, model):
    service = Service(tmp_path, model, [chat_rubric("chat")], REVIEWLOOP_LEASE_SECONDS="2")
    model.writer = [BAD, Say(GOOD, until=threading.Event())]
    try:
        server = service.start()
        with ThreadPoolExecutor() as pool:
            call = pool.submit(by_anthropic, service, streamed=False)
            eventually(lambda: len(model.calls) == 2)
            server.kill()
        assert isinstance(call.exception(), anthropic.APIConnectionError)
        service.start()
        run = service.run(service.latest()["id"], wait=30)
        assert (run["status"], run["stop_reason"], run["best_round"], len(model.calls)) == (
            "escalated",
            "internal_error",
            1,
            2,
        )
    finally:
        service.stop()


@pytest.mark.trial
@pytest.mark.parametrize("streamed", [False, True])
def test_a_langgraph_agent_with_a_tool(service, streamed):
    from langchain_anthropic import ChatAnthropic
    from langgraph.graph import START, MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, tools_condition

    def price(of: str) -> str:
        """The price of a kind of shipping."""
        return json.dumps({"price": 15})

    service.model.writer = [
        Say("It is $5, I think.", tools=[("price", {"of": "express"})]),
        "One moment.",
        BAD,
        "Express is $15.",
    ]
    llm = ChatAnthropic(
        model=MODELS[0],
        max_tokens=500,
        base_url=f"{service.url}/gateway/chat",
        api_key=service.token,
        streaming=streamed,
    )
    graph = StateGraph(MessagesState)
    graph.add_node("model", lambda state: {"messages": [llm.bind_tools([price]).invoke(state["messages"])]})
    graph.add_node("tools", ToolNode([price]))
    graph.add_edge(START, "model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    said = graph.compile().invoke({"messages": ASKED})["messages"]
    assert [message.text for message in said[1:]] == ["One moment.", '{"price": 15}', "Express is $15."]
