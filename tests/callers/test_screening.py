"""The user's own texts are reviewed before any provider gets them."""

import json
from concurrent.futures import ThreadPoolExecutor

import anthropic
import pytest

from escalations.models import Escalation
from reviewloop.gateway.screening import REMOVED
from reviewloop.runs.models import Run
from tests.callers.conftest import FALLBACK, GOOD, MODELS, chat_rubric
from tests.support.chatting import Chat, whole_or_streamed
from tests.support.invoice import TONE
from tests.support.model_server import Say
from tests.support.service import eventually

NUMBER = "4111 1111 1111 1111"
CARD = f"My card is {NUMBER}."


def publish(service, *criteria, **gateway):
    no_cards = {"id": "cards", "check": "no_pii", "kinds": ["card"]}
    service.publish(json.dumps({"slug": "door", "criteria": [no_cards, *criteria]}))
    service.publish(chat_rubric("bot", *criteria, **{"screen": "door", "fallback": FALLBACK} | gateway))
    service.model.writer = [GOOD]


def screened():
    return list(Run.objects.filter(rubric__slug="door").order_by("pk").values_list("status", flat=True))


def seen_by_models(service):
    return json.dumps([[call.body, call.history] for call in service.model.calls])


@whole_or_streamed
def test_a_refused_text_reaches_neither_the_provider_nor_a_judge_then_or_later(service, api, streams):
    publish(service, TONE)
    chat = Chat(service, "bot", api, streams)
    assert (chat.say(CARD), service.model.calls) == (FALLBACK, [])
    assert [chat.say("How much is express?"), chat.say("Sure?")] == [GOOD, GOOD]
    assert (NUMBER in seen_by_models(service), REMOVED in service.model.asked("writer")[-1].text) == (
        False,
        True,
    )
    assert (screened(), Escalation.objects.count()) == (["escalated", "passed", "passed"], 1)
    assert service.latest()["input"]["messages"][0]["text"] == REMOVED
    assert Run.objects.values("conversation").distinct().count() == 1


def test_a_history_that_the_gateway_has_not_seen_is_screened_but_no_tool_result(service):
    publish(service)
    chat = Chat(service, "bot")
    call = {"type": "tool_use", "id": "t", "name": "look_up", "input": {}}
    result = {"type": "tool_result", "tool_use_id": "t", "content": "5555 5555 5555 4444"}
    chat.history = [
        {"role": "user", "content": "Hi"},
        {"role": "assistant", "content": [call]},
        {
            "role": "user",
            "content": [result, {"type": "text", "text": "Also:"}, {"type": "text", "text": CARD}],
        },
        {"role": "assistant", "content": "Thanks."},
    ]
    assert (chat.say("And express?"), screened()) == (GOOD, ["passed", "escalated", "passed"])
    assert service.model.calls[0].body["messages"][2]["content"] == [
        result,
        {"type": "text", "text": REMOVED},
    ]


def test_a_judge_sees_no_earlier_copy_of_the_newest_text(service):
    publish(service, TONE)
    chat = Chat(service, "bot", "chat")
    chat.history = [{"role": "user", "content": text} for text in (CARD, "Why not?")]
    assert (chat.say(CARD), len(service.model.calls), NUMBER in seen_by_models(service)) == (
        FALLBACK,
        1,
        False,
    )


@pytest.mark.parametrize("has_gone_on", [False, True])
def test_a_late_release_changes_no_history_that_the_model_has_answered(service, has_gone_on):
    publish(service)
    chat = Chat(service, "bot")
    chat.say(CARD)
    if has_gone_on:
        chat.say("Well?")
    service.decide(service.items()[0]["run_id"], "approve", override=True, reason="A test card")
    assert (chat.say("And now?"), NUMBER in seen_by_models(service)) == (GOOD, not has_gone_on)


def test_a_retry_after_the_provider_failed_is_screened_once(service):
    publish(service)
    service.model.writer = [Say(status=400), GOOD]
    chat = Chat(service, "bot")
    with pytest.raises(anthropic.BadRequestError):
        chat.say("I am Zelda")
    assert (chat.go_on(), screened()) == (GOOD, ["passed"])
    assert (Chat(service, "bot").say("I am Zelda"), screened()) == (GOOD, ["passed"] * 2)


def test_a_tool_loop_screens_its_question_once(service):
    publish(service)
    service.model.writer = [Say(tools=[("look_up", {})]), GOOD]
    assert (Chat(service, "bot").say("Hi"), screened()) == (GOOD, ["passed"])


def test_the_provider_gets_the_text_as_a_person_left_it(service):
    publish(service, wait_for_person_s=60)
    chat = Chat(service, "bot")
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(chat.say, CARD)
        service.decide(eventually(service.items)[0]["run_id"], "edit", text="My card ends in 1111.")
        assert (answer.result(), chat.say("Thanks.")) == (GOOD, GOOD)
    assert [call.body["messages"][0]["content"] for call in service.model.calls] == [
        "My card ends in 1111."
    ] * 2


def test_without_a_fallback_it_is_an_error_and_a_retry_opens_no_second_item(service):
    publish(service, fallback=None)
    for _ in range(2):
        with pytest.raises(anthropic.UnprocessableEntityError, match="message did not pass"):
            Chat(service, "bot").say(CARD)
    assert (service.model.calls, Escalation.objects.count()) == ([], 1)


def test_a_count_of_tokens_is_screened_too(service, monkeypatch):
    publish(service)
    bodies, answer = [], service.model.answer
    monkeypatch.setattr(service.model, "answer", lambda *given: bodies.append(given[2]) or answer(*given))
    service.anthropic("bot").messages.count_tokens(
        model=MODELS[0], messages=[{"role": "user", "content": CARD}]
    )
    assert json.loads(bodies[0])["messages"][0]["content"] == REMOVED


def test_observing_records_what_it_would_have_stopped(service):
    publish(service, mode="observe")
    assert Chat(service, "bot").say(CARD) == GOOD
    eventually(lambda: screened() == ["observed"])
    assert Run.objects.get(rubric__slug="door").findings.get().criterion == "cards"


def test_a_missing_screen_refuses_everything(service):
    service.publish(chat_rubric("bot", screen="nowhere"))
    assert "so every request will be refused" in service.root.web.get("/rubrics/bot/").text
    with pytest.raises(anthropic.NotFoundError, match="cannot be reviewed"):
        Chat(service, "bot").say("Hi")
    assert service.model.calls == []
