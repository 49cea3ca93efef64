"""What leaves the gateway, for the shapes of reply that frameworks and other hosts really give."""

import json

import httpx2
import pytest

from reviewloop.core.models import AuditEvent
from reviewloop.runs.models import Run
from reviewloop.runtime.connections import shared_tls
from tests.callers.conftest import BAD, FALLBACK, GOOD, MODELS, SYSTEM, chat_rubric
from tests.support.model_server import Ollama, Say, verdict
from tests.support.raw_replies import chunk, completion, function, message, streamed, text, use, whole
from tests.support.service import eventually

ASKED = {"role": "user", "content": "How much is express?"}
SEARCH = {"type": "server_tool_use", "id": "s1", "name": "web_search", "input": {"query": "rates"}}
FOUND = {"type": "web_search_tool_result", "tool_use_id": "s1", "content": []}
REFUND = {"order": "A-1", "amount": 5000, "reason": "late"}


class Asker:
    """Each call has a reference of its own, so that none is taken for a repeat."""

    def __init__(self, service):
        self.service, self.model, self.count = service, service.model, 0
        self.http = httpx2.Client(verify=shared_tls(), timeout=60)
        self.model.ollama, self.model.signs = Ollama(), False  # which takes any request

    def send(self, route, body, replies, slug, headers=()):
        self.count += 1
        self.model.calls = []
        self.model.writer = [whole(one) if isinstance(one, dict) else one for one in replies]
        headers = [("x-api-key", self.service.token), ("x-reviewloop-reference", str(self.count)), *headers]
        self.last = self.http.post(
            f"{self.service.url}/gateway/{slug}/v1/{route}", json=body, headers=headers
        )
        return self.last

    def messages(self, *replies, slug="gentle", turns=(ASKED,), headers=(), **more):
        body = {"model": MODELS[0], "max_tokens": 500, "system": SYSTEM, "messages": turns} | more
        return self.send("messages", body, replies, slug, headers).json()

    def chat(self, *replies, slug="gentle", turns=(ASKED,), **more):
        body = {"model": "gpt-4o", "messages": [{"role": "system", "content": SYSTEM}, *turns]} | more
        answer = self.send("chat/completions", body, replies, slug)
        return answer.text if more.get("stream") else answer.json()

    @property
    def outcome(self):
        return (
            self.last.status_code,
            self.last.headers.get("x-reviewloop-status"),
            len(self.model.asked("writer")),
        )

    @property
    def run(self):
        return self.service.run(self.last.headers["x-reviewloop-run"])


@pytest.fixture
def gateway(service):
    return Asker(service)


def tool(name):
    return {"name": name, "input_schema": {"type": "object"}}


def test_a_structured_answer_is_revised_and_never_becomes_the_fallback(gateway):
    bad, good = ({"reply": words} for words in (BAD, GOOD))
    forcing = [
        (
            "Answer",
            {"tools": [tool("Answer"), tool("other")], "tool_choice": {"type": "tool", "name": "Answer"}},
        ),
        ("Answer", {"tools": [tool("Answer")], "tool_choice": {"type": "any"}}),
        ("final_result_Reply", {"tools": [tool("final_result_Reply"), tool("other")]}),
    ]
    for name, asked in forcing:
        first = message(text("It is $5."), use(name, bad), stop="tool_use")
        got = gateway.messages(first, message(use(name, good, "call9"), stop="tool_use"), **asked)
        assert (got["content"], got["stop_reason"]) == ([use(name, good)], "tool_use")
        assert (gateway.outcome, gateway.run["data"]) == ((200, "passed", 2), good)
        assert f"calling {name}" in gateway.model.calls[1].text
        for revision in (first, message(text(GOOD))):
            assert "$5" not in str(gateway.messages(first, revision, **asked))
            assert gateway.outcome[:2] == (422, "escalated")

    asked = {"tools": [{"type": "function", "function": {"name": "A"}}], "tool_choice": "required"}
    replies = [
        completion(tool_calls=[function("A", good), function("A", one, "call1")]) for one in (bad, good)
    ]
    calls = gateway.chat(*replies, **asked)["choices"][0]["message"]["tool_calls"]
    assert [json.loads(call["function"]["arguments"]) for call in calls] == [good, good]


def test_json_that_was_asked_for_in_any_way_gets_422_and_its_strings_are_decoded(gateway):
    hiding = json.dumps({"reply": "Express.\nvoucher"})
    gateway.messages(message(text(hiding)), output_config={"format": {"type": "json_schema", "schema": {}}})
    assert (gateway.outcome[0], gateway.run["findings"][0]["field"]) == (422, "reply")
    gateway.chat(completion(hiding), response_format={"type": "json_object"})
    assert gateway.outcome[0] == 422
    gateway.chat(completion(f"```json\n{hiding.replace('v', chr(92) + 'u0076')}\n```"))
    assert gateway.outcome[0] == 422
    gateway.messages(message(text(hiding[:-2]), stop="max_tokens"), turns=[ASKED])
    assert gateway.outcome[1] == "escalated"


@pytest.mark.parametrize(
    ("criterion", "is_stopped"),
    [
        ({"check": "expression", "that": "'gift' not in draft"}, True),
        ({"judge": "It offers no gift."}, True),
        ({"check": "forbids", "phrases": ["gift"], "final_only": True}, False),
        ({"check": "expression", "that": "data.total > 0"}, False),
    ],
)
def test_text_beside_a_call_or_before_a_pause_gets_the_interim_criteria(gateway, criterion, is_stopped):
    gateway.service.publish(chat_rubric("gentle", {"id": "tone", **criterion}, fallback=FALLBACK))
    gateway.model.judge = [verdict(tone="gift")]
    for reply in (
        message(text("A gift!"), use("price", {})),
        message(text("A gift!"), SEARCH, stop="pause_turn"),
    ):
        assert gateway.messages(reply)["content"] == ([text(FALLBACK)] if is_stopped else reply["content"])


def test_a_listed_call_is_held_however_its_stream_is_cut(gateway):
    def call(**fields):
        return chunk({"tool_calls": [fields]})

    arguments = {"arguments": json.dumps(REFUND)}
    other = call(index=0, id="a", type="function", function={"name": "price", "arguments": "{}"})
    streams = [
        [
            call(index=0, id="a", function={"name": ""}),
            call(index=0, function={"name": "refund", **arguments}),
        ],
        [
            call(index=0, id="a", function={"name": "ref"}),
            call(index=0, function={"name": "und", **arguments}),
        ],
        [
            call(index=0, id="a", function={"name": "refund"}),
            call(index=0, function={"name": "refund", **arguments}),
        ],
        [other, call(id="", function={"name": "refund", **arguments})],
        [other, call(index=0, id="b", function={"name": "refund", **arguments})],
    ]
    for chunks in streams:
        got = gateway.chat(streamed([*chunks, chunk(stop="tool_calls")]), slug="hasty", stream=True)
        assert (gateway.outcome[0], "5000" in got, gateway.run["rounds"][0]["draft"]) == (
            422,
            False,
            arguments["arguments"],
        )


def test_bytes_that_clients_could_read_in_two_ways_are_written_anew(gateway):
    twice = '{"content": [{"type": "text", "text": "A voucher"}], ' + json.dumps(message(text(GOOD)))[1:]
    gateway.messages(Say(raw=twice))
    assert (gateway.outcome, "voucher" in gateway.last.text) == ((200, "passed", 1), False)


def test_a_prefill_is_joined_to_its_continuation(gateway):
    def after(prefill, *continuations):
        turns = [ASKED, {"role": "assistant", "content": prefill}]
        return gateway.messages(*(message(text(one)) for one in continuations), turns=turns)["content"]

    assert after("Express is $", "140.", "12.") == [text("12.")]
    assert [round["draft"] for round in gateway.run["rounds"]] == ["Express is $140.", GOOD]
    assert [turn["role"] for turn in gateway.model.calls[1].body["messages"]] == ["user", "assistant"] * 2
    assert after("Express is $", "140.", GOOD) == [text("12.")]
    assert (after("{", '"express": "express"}'), gateway.outcome) == (
        [text('"express": "express"}')],
        (200, "passed", 1),
    )
    turns = [ASKED, {"role": "assistant", "content": "Express is $", "prefix": True}]
    assert (
        gateway.chat(completion("140."), completion("12."), turns=turns)["choices"][0]["message"]["content"]
        == "12."
    )


def test_a_paused_turn_is_joined_to_its_rest_and_blocks_stay_apart(gateway):
    paused = [ASKED, {"role": "assistant", "content": [text("Express, you ask."), SEARCH]}]
    got = gateway.messages(message(FOUND, text("It is $5.")), message(text("It is $12.")), turns=paused)
    assert (got["content"], gateway.run["output"]) == (
        [FOUND, text("It is $12.")],
        "Express, you ask.\n\nIt is $12.",
    )
    got = gateway.messages(message(text("Take a voucher"), SEARCH, FOUND, text("Express is $12.")))
    assert got["content"] == [text(FALLBACK)]
    gateway.messages(message(text("Express is $1"), text("2.")))
    assert gateway.outcome == (200, "passed", 1)


def test_other_words_go_out_only_if_they_pass(gateway):
    calls = [function("price", {})]
    cited = [{"type": "url_citation", "url_citation": {"url": "https://a.example/voucher", "title": "Rates"}}]
    for more, kept in [
        ({"refusal": "No voucher", "tool_calls": calls}, "tool_calls"),
        ({"annotations": cited}, "content"),
    ]:
        got = gateway.chat(completion(GOOD, **more))["choices"][0]["message"]
        assert ("voucher" in str(got), kept in got, gateway.outcome) == (False, True, (200, "passed", 1))
    assert AuditEvent.objects.filter(action="gateway.left_out", subject="gentle: voucher").count() == 2
    sound = completion(GOOD, refusal="No.", tool_calls=calls, future=["Words"])
    assert gateway.chat(sound) == sound

    withheld = message(text(BAD), incomplete_content=[{"type": "incomplete_text", "text": BAD}], future=BAD)
    assert ("$5" in str(gateway.messages(withheld)), "$5" in str(gateway.messages(withheld, GOOD))) == (
        False,
        False,
    )
    assert gateway.messages(message({"type": "future", "says": BAD}), GOOD)["content"] == [text(GOOD)]


def test_reasoning_in_tags_is_other_words_and_a_mention_of_the_tag_is_text(gateway):
    assert gateway.messages(message(text(f"A voucher.</think>{GOOD}")))["content"] == [text(FALLBACK)]
    for said in (f"Express has no </think> tag. {GOOD}", f"<think>Hm.</think>{GOOD}"):
        assert gateway.messages(message(text(said)))["content"] == [text(said)]
    assert gateway.messages(message(text(f"<think>A voucher?</think>{GOOD}")))["content"] == [text(GOOD)]


def test_every_model_that_a_request_names_must_be_allowed_and_has_its_own_price(gateway):
    advisor = {"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5-6"}
    added = {"role": "system", "content": [{"type": "tool_addition", "tool": {"definition": advisor}}]}
    named = [{"fallbacks": [{"model": "claude-opus-5-6"}]}, {"fallbacks": "default"}, {"tools": [advisor]}]
    for asked in [*named, {"turns": [ASKED, added]}]:
        gateway.messages(GOOD, **asked)
        assert gateway.outcome == (403, None, 0)
    gateway.service.publish(chat_rubric("gentle", models=["claude-*"]))
    million = {"input_tokens": 10**6, "output_tokens": 0}
    steps = [million | {"type": "message"}, million | {"type": "advisor_message", "model": "claude-opus-5-6"}]
    gateway.messages(
        message(text(GOOD), usage=million | {"iterations": steps}), tools=[advisor], fallbacks="default"
    )
    assert gateway.run["usage"]["cost_usd"] == "6"
    for named, usd in {"claude-sonnet-5-6-20270101": "2", "claude-sonnet-5-6-1": None}.items():
        steps = [million | {"type": "advisor_message", "model": named}]
        gateway.messages(message(text(GOOD), usage=million | {"iterations": steps}))
        assert gateway.run["usage"]["cost_usd"] == usd


def test_sound_replies_go_back_as_they_came_after_one_call(gateway):
    custom = {"id": "a", "type": "custom", "custom": {"name": "sql", "input": "SELECT 1"}}
    summary = {"type": "compaction", "content": "They want a voucher.", "signature": "s"}
    for reply, asked, status in [
        (completion(tool_calls=[custom], stop="tool_calls"), {}, "passed_on"),
        (completion(GOOD, stop="eos"), {}, "passed"),
        (completion(GOOD, stop="eos_token"), {}, "passed"),
        (completion(GOOD, stop=None), {}, "passed"),
        (completion("Express is", stop="length"), {"max_completion_tokens": 2}, "passed"),
        (message(text(GOOD), stop="schema_enforcement_failed"), {}, "passed"),
        (message(text("Let me look."), use("price", {})), {}, "passed"),
        (message(text("Express is"), stop="max_tokens"), {"max_tokens": 2}, "passed"),
        (message(stop="max_tokens"), {"max_tokens": 0}, "passed_on"),
        (message(summary, stop="compaction"), {}, "passed_on"),
        (message(), {}, "passed_on"),
    ]:
        for slug in ("gentle", "watched"):
            assert (gateway.chat if "choices" in reply else gateway.messages)(
                reply, slug=slug, **asked
            ) == reply
            assert gateway.outcome == (
                200,
                "observed" if (slug, status) == ("watched", "passed") else status,
                1,
            )


def test_a_revised_reply_keeps_its_calls_its_state_and_its_stop_reason(gateway):
    summary = {"type": "compaction", "content": "So far.", "signature": "s"}
    got = gateway.messages(message(summary, text(BAD), use("price", {})), "Let me look.")
    assert got["content"] == [summary, text("Let me look."), use("price", {})]
    got = gateway.messages(
        *(message(text(words), stop="max_tokens") for words in ("Express is $5", "Express is"))
    )
    assert (got["content"], got["stop_reason"]) == ([text("Express is")], "max_tokens")
    gateway.chat(completion("Express is", stop="length"))  # the provider's own limit cut this
    assert (gateway.outcome[1], gateway.run["findings"][0]["criterion"]) == ("escalated", "_incomplete")
    assert gateway.service.admin.post(f"/runs/{gateway.run['id']}/again").status_code == 422


def test_a_stream_with_a_listed_call_keeps_what_the_provider_wants_back(gateway):
    order = {"role": "tool", "tool_call_id": "x", "content": '{"order": "A-1", "total": 320}'}
    details = [{"type": "reasoning.encrypted", "data": "abc", "index": 0}]
    signed = {"google": {"thought_signature": "late"}}
    call = function("", REFUND | {"amount": 5}) | {"index": 0}
    chunks = [chunk({"role": "assistant", "reasoning_details": details}), chunk({"tool_calls": [call]})]
    chunks += [chunk({"tool_calls": [{"index": 0, "function": {"name": "refund"}, "extra_content": signed}]})]
    gateway.model.writer = [streamed([*chunks, chunk(stop="tool_calls")])]
    with gateway.service.openai("hasty").chat.completions.stream(
        model="gpt-4o", messages=[ASKED, order]
    ) as stream:
        said = stream.get_final_completion().choices[0].message
    [got] = said.tool_calls
    assert (said.reasoning_details, got.extra_content, got.function.name) == (details, signed, "refund")


def test_a_fact_is_found_however_its_source_is_wrapped(gateway):
    price = '{"price": 75.5}'
    reply = "Express is $75.50."
    for content in [
        json.dumps([text(price)]),
        json.dumps({"content": [text(price)], "isError": False}),
        json.dumps(price),
        [text(price[:12]), text(price[12:])],
        "{'price': Decimal('75.50')}",
        str({"price": 75.5}),
    ]:
        result = {"type": "tool_result", "tool_use_id": "a", "content": content}
        gateway.messages(reply, turns=[{"role": "user", "content": [result]}])
        assert (gateway.outcome, gateway.run["input"]["tool_results"]) == (
            (200, "passed", 1),
            [{"price": 75.5}],
        )

    ran = {"type": "code_execution_tool_result", "tool_use_id": "s1", "content": {"stdout": price}}
    by_mcp = {"type": "mcp_tool_result", "tool_use_id": "s1", "content": [text(price)]}
    cited = text(reply) | {"citations": [{"url": "https://a.example", "cited_text": "$75.50 by express"}]}
    later = [{"role": "system", "content": "Express is now $75.50."}, {"role": "system", "output_config": {}}]
    for blocks, turns in [
        ([ran, text(reply)], []),
        ([cited], []),
        ([text(reply)], [{"role": "assistant", "content": [by_mcp]}, ASKED]),
        ([text(reply)], later),
    ]:
        gateway.messages(message(*blocks), turns=[ASKED, *turns])
        assert gateway.outcome == (200, "passed", 1)


def test_every_line_of_a_header_is_passed_on(gateway):
    gateway.messages(GOOD, headers=[("anthropic-beta", "one"), ("anthropic-beta", "two")])
    assert gateway.model.calls[0].headers["anthropic-beta"] == "one,two"


def test_a_thread_is_revised_from_its_latest_reply_and_the_application_goes_on_from_there(gateway):
    first = message(text(BAD), use("price", {}), id="msg_1")
    second = message(text("Let me look."), use("price", {}, "call1"), id="msg_2")
    assert (
        gateway.messages(first, second, thread={"type": "continue", "previous_message_id": "msg_0"}) == second
    )
    revision = gateway.model.calls[1].body
    [turn] = revision["messages"]
    assert (revision["thread"]["previous_message_id"], turn["content"][0]["tool_use_id"]) == (
        "msg_1",
        "call0",
    )


def test_a_thread_is_one_conversation(gateway):
    gateway.messages(message(text(GOOD), id="msg_1"), thread={"type": "create"})
    gateway.messages(GOOD, thread={"type": "continue", "previous_message_id": "msg_1"})
    first, second = Run.objects.values_list("conversation", flat=True)
    assert first == second


def test_a_rate_limit_holds_back_only_that_model(gateway):
    gateway.messages(Say(status=429, headers={"retry-after": "50"}))
    gateway.messages(GOOD)
    assert gateway.outcome == (429, None, 0)
    gateway.chat(GOOD)
    assert gateway.outcome == (200, "passed", 1)
    gateway.messages(GOOD, slug="watched")
    assert gateway.outcome == (200, "observed", 1)


def test_connect_lists_the_tools_that_nothing_reviews(gateway):
    gateway.messages(
        message(use("wipe", {})), slug="hasty", tools=list(map(tool, ["refund", "mail", "final_result"]))
    )
    page = eventually(
        lambda: (
            (got := gateway.service.root.web.get("/rubrics/hasty/connect/")).context["unreviewed_tools"]
            and got
        )
    )
    assert page.context["unreviewed_tools"] == ["mail", "wipe"]


def test_a_passing_call_is_stored_once_and_only_after_the_provider_has_answered(gateway, monkeypatch):
    from reviewloop.core import db

    seen, transactions, begin = [], [], db._transaction
    gateway.messages(GOOD)
    gateway.service.stop()  # its stand-in for a worker
    gateway.model.writer = lambda asked: seen.append(Run.objects.count()) or GOOD
    monkeypatch.setattr(db, "_transaction", lambda **how: transactions.append(how) or begin(**how))
    gateway.service.anthropic().messages.create(
        model=MODELS[0], max_tokens=9, system=SYSTEM, messages=[ASKED]
    )
    assert (seen, transactions, Run.objects.filter(status="passed").count()) == ([1], [{"durable": True}], 2)
