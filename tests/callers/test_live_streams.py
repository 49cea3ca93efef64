"""`stream: sentences` and `holding`, as the real SDKs read them."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import anthropic
import pytest

from reviewloop.engine.requests.request import Subject
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.reviews.review import check_draft
from reviewloop.gateway.response_writer import ResponseWriter
from reviewloop.lifecycle import progress
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing.limits import set_paused
from reviewloop.runs.models import RunTexts
from tests.callers.conftest import BAD, FALLBACK, GOOD, MODELS, SYSTEM, chat_rubric
from tests.callers.test_approvals import BODY, refunds
from tests.support import model_replies, raw_replies, response_replies
from tests.support.model_server import Say
from tests.support.service import eventually

HELLO, BYE, HOLDING = "Hello there.", "Anything else?", "One moment, please."
ASKED = [{"role": "user", "content": "How much is express?"}]
LOOK_UP = {"name": "look_up", "input_schema": {"type": "object"}}


def by_messages(service, slug, seen, **more):
    api = service.anthropic(slug).messages
    with api.stream(model=MODELS[0], max_tokens=500, system=SYSTEM, messages=ASKED, **more) as stream:
        seen.extend(stream.text_stream)
        return "".join(block.text for block in stream.get_final_message().content if block.type == "text")


def by_completions(service, slug, seen):
    turns = [{"role": "system", "content": SYSTEM}, *ASKED]
    with service.openai(slug).chat.completions.stream(model="gpt-4o", messages=turns) as stream:
        seen.extend(event.delta for event in stream if event.type == "content.delta" and event.delta)
        return stream.get_final_completion().choices[0].message.content


def by_responses(service, slug, seen):
    with service.openai(slug).responses.stream(model="gpt-4o", instructions=SYSTEM, input=ASKED) as stream:
        for number, event in enumerate(stream):
            assert event.sequence_number == number
            seen.extend([event.delta] if event.type == "response.output_text.delta" else [])
        return stream.get_final_response().output_text


every_api = pytest.mark.parametrize("ask", [by_messages, by_completions, by_responses])


@pytest.fixture
def live(service):
    tools = {"refund": "refund-approval"}
    service.publish(chat_rubric("live", stream="sentences", fallback=FALLBACK, tools=tools))
    patient = {"holding": HOLDING, "wait_for_person_s": 60, "fallback": FALLBACK, "tools": tools}
    service.publish(chat_rubric("live-patient", stream="sentences", **patient))
    return service


@pytest.fixture
def pauses(live, monkeypatch):
    """`pauses(until)` has the model stop before its stream's last events, until that is true."""
    answer = live.model.answer

    def install(until):
        def slowly(events):
            ends = ("content_block_stop", '"finish_reason": "', "output_text.done")
            last = max(at for at, event in enumerate(events) if any(end in event for end in ends))
            yield from events[:last]
            eventually(until)
            yield from events[last:]

        def scripted(*asked):
            status, headers, events = answer(*asked)
            return status, headers, events if isinstance(events, str) else slowly(list(events))

        monkeypatch.setattr(live.model, "answer", scripted)

    return install


def read(service, ask=by_messages, slug="live", **more):
    seen = []
    whole = ask(service, slug, seen, **more)
    assert "".join(seen) == whole
    return whole


@every_api
def test_a_sentence_arrives_while_the_model_is_still_writing(live, pauses, ask):
    seen = []
    live.model.writer = [f"{HELLO} {GOOD} {BYE}"]
    pauses(lambda: "".join(seen) == f"{HELLO} {GOOD}")
    assert ask(live, "live", seen) == "".join(seen) == f"{HELLO} {GOOD} {BYE}"
    run = live.latest()
    assert (run["status"], run["output"], run["streamed"]) == ("passed", "".join(seen), None)


@every_api
@pytest.mark.parametrize("goes_on", [f"{GOOD} {BYE}", f"{HELLO} {GOOD} {BYE}"])
def test_the_model_goes_on_from_a_failing_sentence_and_the_reader_notices_nothing(live, ask, goes_on):
    live.model.writer = [f"{HELLO} {BAD} {BYE}", goes_on]
    assert read(live, ask) == f"{HELLO} {GOOD} {BYE}" == live.latest()["output"]
    assert "says $5" in live.model.calls[1].text and "Write only what comes after" in live.model.calls[1].text


@every_api
def test_a_call_that_goes_on_failing_is_ended(live, pauses, ask, monkeypatch):
    monkeypatch.setattr("reviewloop.gateway.sentence_stream.READS_ON_S", 0.05)
    live.model.writer = [f"{HELLO} {BAD} And so", GOOD]
    pauses(lambda: len(live.model.calls) == 2)
    assert read(live, ask) == f"{HELLO} {GOOD}"
    run = live.latest()
    assert [round["draft"] for round in run["rounds"]] == [f"{HELLO} {BAD}", f"{HELLO} {GOOD}"]
    assert run["usage"]["calls"] == 2


def test_a_try_that_copies_the_prompts_tags_is_not_sent(live, pauses):
    live.model.writer = [f"{HELLO} {BAD}", f"<sent>\n{HELLO}\n</sent>\n\n{GOOD} {BYE}", GOOD]
    pauses(lambda: not threading.Event().wait(0.05))
    assert read(live) == f"{HELLO} {GOOD}"


def test_the_model_goes_on_from_a_try_that_broke_off(live):
    def breaking_off():
        yield from list(model_replies.events(raw_replies.message(raw_replies.text(f"{GOOD} And"))))[:-3]
        eventually(lambda: GOOD in "".join(seen))

    seen, stream = [], {"content-type": "text/event-stream"}
    live.model.writer = [f"{HELLO} {BAD}", Say(raw=breaking_off(), headers=stream), BYE]
    assert by_messages(live, "live", seen) == f"{HELLO} {GOOD} {BYE}" == live.latest()["output"]


def test_what_is_missing_at_the_end_is_asked_for(live):
    live.model.writer = [f"{HELLO} {BYE}", GOOD]
    assert read(live) == f"{HELLO} {BYE} {GOOD}"


@every_api
def test_the_fallback_follows_what_was_sent_and_the_run_records_both(live, ask):
    live.model.writer = [f"{HELLO} {BAD}", "Express is $6.", "Express is $7.", GOOD]
    assert read(live, ask) == f"{HELLO}\n\n{FALLBACK}"
    run = live.latest()
    assert (run["status"], run["streamed"], len(live.model.calls)) == (
        "escalated",
        f"{HELLO}\n\n{FALLBACK}",
        3,
    )


def test_the_draft_that_a_person_gets_begins_with_all_that_was_sent(live):
    live.model.writer = [f"{HELLO} {BAD}", "Welcome. Express is $6, or $7.", "Express is $8, or $9."]
    read(live)
    assert live.item_of(live.latest()["id"]) and live.latest()["best_round"] > 1


def test_a_pause_stops_a_stream_that_is_under_way(live, pauses):
    seen = []
    live.model.writer = [f"{HELLO} {GOOD}"]
    rubric = Rubric.named("live", None)

    def is_paused():
        if seen:
            set_paused(rubric, True, actor=live.root.user)
            live.gateway.workload.brakes._reading = None
        return seen

    pauses(is_paused)
    assert by_messages(live, "live", seen) == f"{HELLO}\n\n{FALLBACK}"


def test_without_a_fallback_the_stream_ends_in_an_error(service):
    service.publish(chat_rubric("bare", stream="sentences"))
    service.model.writer, seen = [f"{HELLO} {BAD}"], []
    with pytest.raises(anthropic.APIError, match="did not pass its review"):
        by_messages(service, "bare", seen)
    assert seen == [HELLO] == [service.latest()["streamed"]]


def test_a_call_that_follows_is_kept_with_its_thinking(live, pauses):
    seen = []
    live.model.writer = [Say(f"{HELLO} {BAD} Let me see.", tools=[("look_up", {})]), "Let me see."]
    pauses(lambda: seen)
    api = live.anthropic("live").messages
    with api.stream(
        model=MODELS[0], max_tokens=500, system=SYSTEM, messages=ASKED, tools=[LOOK_UP]
    ) as stream:
        seen.extend(stream.text_stream)
        thinking, text, call = stream.get_final_message().content
    assert (thinking.type, text.text, call.name) == ("thinking", f"{HELLO} Let me see.", "look_up")


@pytest.mark.parametrize(
    "more",
    [
        {"tools": [LOOK_UP | {"name": "refund"}]},
        {"extra_body": {"output_config": {"format": {"type": "json_schema", "schema": {"type": "string"}}}}},
    ],
)
def test_a_request_that_offers_a_listed_tool_or_asks_for_json_is_streamed_whole(live, more):
    live.model.writer = [f"{HELLO} {BAD}", f"Hi. {GOOD}"]
    assert read(live, **more) == f"Hi. {GOOD}"


def test_words_that_come_before_the_text_wait_for_their_review(live):
    reply = raw_replies.message({"type": "future", "says": "A voucher"}, raw_replies.text(f"{HELLO} {GOOD} "))
    events = list(model_replies.events(reply | {"content": reply["content"][1:]}))
    start = {"type": "content_block_start", "index": 0, "content_block": reply["content"][0]}
    later = [event.replace('"index": 0', '"index": 1') for event in events[1:]]
    sent = [events[0], raw_replies.as_events([start]), *later]

    def slowly():
        for event in sent:
            threading.Event().wait(0.01)
            yield event

    live.model.writer = [Say(raw=slowly(), headers={"content-type": "text/event-stream"})]
    with live.stream("live") as answer:
        said = answer.read().decode()
    assert GOOD in said and "voucher" not in said


@pytest.mark.trial
@every_api
@pytest.mark.parametrize(
    ("edit", "ending"),
    [(f"{HELLO} {GOOD}", GOOD), (f"Good day. {GOOD}", FALLBACK)],
    ids=["goes on", "begins anew"],
)
def test_a_reader_is_told_of_the_wait_and_gets_the_rest_of_a_persons_text(live, ask, edit, ending):
    live.model.writer, seen = [f"{HELLO} {BAD}"], []
    with ThreadPoolExecutor(1) as pool:
        whole = pool.submit(ask, live, "live-patient", seen)
        eventually(lambda: HOLDING in "".join(seen))
        eventually(lambda: HOLDING in (live.latest()["streamed"] or ""))
        live.decide(live.items()[0]["run_id"], "edit", text=edit)
    assert whole.result() == "".join(seen) == f"{HELLO}\n\n{HOLDING}\n\n{ending}" == live.latest()["streamed"]


def test_a_held_call_follows_the_holding_sentence_and_can_be_sent_back_as_history(live):
    live.model.writer, seen = [refunds(250), GOOD], []
    api, body = live.anthropic("live-patient").messages, BODY | {"tools": [LOOK_UP | {"name": "refund"}]}

    def talk():
        with api.stream(**body) as stream:
            seen.extend(stream.text_stream)
            return stream.get_final_message().to_dict()["content"]

    with ThreadPoolExecutor(1) as pool:
        content = pool.submit(talk)
        eventually(lambda: seen == [HOLDING])
        live.decide(live.items()[0]["run_id"], "approve")
    assert [block["type"] for block in content.result()] == ["thinking", "text", "tool_use"]
    result = {"type": "tool_result", "tool_use_id": content.result()[-1]["id"], "content": "Done, $12."}
    turns = [{"role": "assistant", "content": content.result()}, {"role": "user", "content": [result]}]
    api.create(**body | {"messages": [*body["messages"], *turns]})


def test_a_run_has_what_its_reader_saw_at_each_moment_of_a_revision(live, pauses, monkeypatch):
    """The process may die at any of them."""
    seen, recorded = [], []
    live.model.writer = [f"{HELLO} {BAD}", f"{GOOD} {BYE}"]
    pauses(lambda: GOOD in "".join(seen) if len(live.model.calls) == 2 else seen)

    async def write(writer, chunk, write=ResponseWriter.write, **how):
        if GOOD.encode() in chunk:
            recorded.append((await asyncio.to_thread(live.latest))["streamed"])
        await write(writer, chunk, **how)

    def save_call(run_id, call, save_call=progress.save_call):
        if call.round == 1:
            recorded.append(RunTexts.of_all_teams().get(run=run_id).streamed)
        save_call(run_id, call)

    monkeypatch.setattr(ResponseWriter, "write", write)
    monkeypatch.setattr(progress, "save_call", save_call)
    assert by_messages(live, "live", seen) == f"{HELLO} {GOOD} {BYE}"
    assert recorded == [HELLO, f"{HELLO} {GOOD}"]


def test_a_reader_who_hangs_up_leaves_a_run_that_says_what_they_saw(live, pauses):
    live.model.writer = [f"{HELLO} {GOOD}"]
    pauses(lambda: live.admin.get("/runs").json()["items"])
    with live.stream("live") as answer:
        next(line for line in answer.iter_lines() if HELLO in line)
    eventually(lambda: live.admin.get("/runs").json()["items"])
    assert (live.latest()["status"], live.latest()["streamed"]) == ("cancelled", HELLO)


@pytest.mark.trial
def test_however_a_reply_is_cut_all_that_its_reader_has_passes_at_every_moment(live, monkeypatch):
    rules = Rubric.named("live", None).version.rules
    subject = replace(
        Subject.new({"system": SYSTEM, "tool_results": [], "documents": []}, None), is_interim=True
    )
    sentences = [
        HELLO,
        GOOD,
        BYE,
        "- An item\n",
        BAD,
        "Express is $12.50.",
        "A vou\u200bcher.",
        "It is $12\n\n000.",
    ]
    answer = live.model.answer

    def in_pieces(text):
        cuts = sorted(chance.sample(range(len(text)), min(len(text), chance.choice([1, 5, 40]))))
        return [text[start:end] for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True)]

    def slowly(*asked):
        status, headers, events = answer(*asked)
        return status, headers, (threading.Event().wait(0.001) or event for event in events)

    monkeypatch.setattr(model_replies, "pieces", in_pieces)
    monkeypatch.setattr(response_replies.events, "__defaults__", (in_pieces,))
    monkeypatch.setattr(live.model, "answer", slowly)
    moments = 0
    for seed in range(12):
        chance, seen = Random(seed), []
        live.model.calls.clear()
        live.model.writer = [" ".join(chance.choices(sentences, k=4)) for _ in range(3)]
        whole = (by_messages, by_completions, by_responses)[seed % 3](live, "live", seen)
        assert whole == "".join(seen), seed
        for count in range(1, len(seen) + 1):
            review = check_draft(Facts.to_check(rules, subject), "".join(seen[:count]))
            assert not any(result.blocks for result in review.results), json.dumps([seed, seen[:count]])
        moments += len(seen)
    assert moments > 18
