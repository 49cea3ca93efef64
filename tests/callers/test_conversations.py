"""A conversation as one thing: what belongs to it, what is stored of it, its page and its erasure."""

import json
from importlib import import_module

import httpx2
import pytest
from django.apps import apps

from reviewloop.conversations.models import Turn
from reviewloop.core.models import Team, User
from reviewloop.core.teams import add_team
from reviewloop.gateway import admission
from reviewloop.rubrics.actions import publish
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run, RunTexts, TotalShare
from reviewloop.studio.moving import Move
from tests.callers.conftest import BAD, GOOD, MODELS, SYSTEM, chat_rubric
from tests.support.chatting import APIS, ORDER, Chat, every_api, refund
from tests.support.invoice import TONE
from tests.support.model_server import Say
from tests.support.people import Person

LOOK_UP = Say(tools=[("look_up", {"who": "Zelda"})])


def everything_stored():
    return str([list(kind._default_manager.values()) for kind in apps.get_models()])


def conversations():
    """For each run in order, the number of its conversation."""
    ids = list(Run.objects.order_by("pk").values_list("conversation", flat=True))
    return [list(dict.fromkeys(ids)).index(id) for id in ids]


def erase(service, **whose):
    return service.admin.post("/erasures", json=whose).raise_for_status().json()


@pytest.fixture(autouse=True)
def _answers(service):
    service.model.writer = [GOOD]


@every_api
def test_criteria_see_the_earlier_calls_as_the_stored_run_does(service, api):
    rule = {
        "id": "first",
        "check": "expression",
        "that": "calls[0].result.total == 250 and calls[0].turn == 2",
    }
    service.publish(chat_rubric("bot", rule | {"final_only": True}))
    service.model.writer = [Say("One moment.", tools=[("look_up", {"id": 7}), ("mail", {})]), GOOD]
    assert Chat(service, "bot", api).say("Hi") == GOOD
    assert service.latest()["input"]["calls"] == [
        {"tool": "look_up", "arguments": {"id": 7}, "result": ORDER, "failed": False, "turn": 2},
        {"tool": "mail", "arguments": {}, "result": "ok", "failed": False, "turn": 2},
    ]


@pytest.mark.trial
@every_api
def test_two_who_open_alike_part_where_they_differ_and_one_is_erased_alone(service, api):
    service.model.signs = False  # or the system prompt could not change
    zelda, yuri = Chat(service, "chat", api), Chat(service, "chat", api)
    for chat, text in [(zelda, "Hi"), (yuri, "Hi"), (zelda, "Help"), (yuri, "Help")]:
        chat.say(text)
    for chat, text in [(yuri, "I am Yuri"), (zelda, "I am Zelda"), (yuri, "Bye"), (zelda, "Zelda says bye")]:
        chat.system += " It is later now."
        chat.say(text)
    assert (conversations()[4:6] == conversations()[6:], sorted(conversations())) == (True, [0] * 4 + [1] * 4)
    hers = service.latest()
    assert len(service.admin.get("/runs", params={"conversation": hers["conversation"]}).json()["items"]) == 4

    assert erase(service, run=hers["id"])["runs"] == 4
    assert "Zelda" not in everything_stored()
    yuri.say("Still there?")
    said = [one["text"] for one in service.latest()["input"]["messages"] if one["role"] == "user"]
    assert said == ["Hi", "Help", "I am Yuri", "Bye", "Still there?"]
    assert erase(service, conversation=service.latest()["conversation"])["runs"] == 5
    assert not Turn.objects.exists()


def test_the_answer_that_was_given_tells_whose_opening_it_was(service):
    service.model.writer = [GOOD, "Express? Hello.", GOOD]
    first, second = Chat(service, "chat"), Chat(service, "chat")
    for chat, text in [(first, "Hi"), (second, "Hi"), (first, "One"), (second, "Two")]:
        chat.say(text)
    assert conversations() == [0, 1, 0, 1]


def test_a_greeting_that_the_application_writes_joins_nobody(service):
    for _ in range(2):
        chat = Chat(service, "chat", "chat")
        chat.history = [{"role": "assistant", "content": "How can I help?"}]
        chat.say("Hi")
    assert conversations() == [0, 1]


def test_a_retry_joins_its_open_item_but_nobody_joins_a_conversation_that_has_gone_on(service):
    service.model.writer = lambda asked: BAD if len(service.model.calls) < 5 else GOOD
    ana, ben = Chat(service, "gentle"), Chat(service, "gentle")
    ana.say("Hi")
    ana.history.pop()
    ana.go_on()
    for chat, text in [(ana, "I am Ana"), (ben, "Hi"), (ben, "I am Ben"), (ana, "Bye")]:
        chat.say(text)
    assert conversations() == [0, 0, 0, 1, 1, 0]


def test_another_user_never_continues_a_conversation_and_a_turn_asked_again_does(service):
    ana = Chat(service, "chat", "chat", user="ana")
    ana.say("Hi")
    ben = Chat(service, "chat", "chat", user="ben")
    ben.history = list(ana.history)
    ben.say("Help")
    ana.say("Help")
    ana.history.pop()
    ana.go_on()
    assert conversations() == [0, 1, 0, 0]


@pytest.mark.parametrize(("api", "name"), list(zip(APIS, ["reference", "conversation"] * 2, strict=True)))
def test_a_name_that_begins_after_a_sign_in_erases_the_turns_before_it(service, api, name):
    service.model.writer = [LOOK_UP, GOOD]
    chat = Chat(service, "chat", api)
    chat.say("I am Zelda")
    chat.say("Zelda again")
    chat.client = chat.client.with_options(default_headers={f"X-Reviewloop-{name}": "Zelda-1"})
    chat.say("Signed in")
    assert (erase(service, **{name: "Zelda-1"})["runs"], "Zelda" in everything_stored()) == (3, False)


def test_a_name_stays_within_its_team_and_an_owner_is_told_of_each(service):
    Team.objects.create(slug="other")
    publish(chat_rubric("theirs"), team="other", actor=None)
    for slug in ("chat", "theirs", "theirs"):
        body = {"rubric": slug, "input": {}, "draft": GOOD, "conversation": "c-1", "reference": "SP-1 "}
        ours = service.admin.post("/runs", json=body).json()
    assert (ours["conversation"], ours["reference"]) == ("c-1", "SP-1")
    page = service.root.web.get("/admin/erasure/", {"reference": "SP-1"}).text
    assert ("Erase in other alone" in page, "Erase in default alone" in page) == (True, True)
    assert erase(service, run=ours["id"])["runs_by_team"] == {"other": 2}
    assert erase(service, conversation="c-1", team="other")["runs"] == 0
    stranger = Person("stranger", "admin", "other")
    assert stranger.post("/erasures", {"run": str(Run.objects.earliest("pk").uid)}).status_code == 404
    assert erase(service, reference="SP-1")["runs_by_team"] == {"default": 1}


def move(slug):
    """With the program, which joins the new team."""
    add_team("other", actor=None)
    User.objects.get(username="program").teams.add("other")
    Move.of(Rubric.named(slug, None), "other").make(actor=None)


@pytest.mark.parametrize("api", ["messages", "stored responses"])
def test_a_conversation_goes_on_after_a_move_and_leaves_no_turn_with_the_old_team(service, monkeypatch, api):
    monkeypatch.setattr(admission, "USABLE_FOR_S", 0)
    service.model.writer = [GOOD, LOOK_UP, GOOD]
    Chat(service, "gentle", api).say("Hi")
    chat = Chat(service, "chat", api)
    for text in ("Hi", "I am Zelda"):
        chat.say(text)
    inputs = [texts.input for texts in RunTexts.objects.order_by("pk")]
    move("chat")
    assert [texts.input for texts in RunTexts.objects.order_by("pk")] == inputs
    assert "Zelda" not in str(Turn.objects.filter(team="default").values())
    chat.say("Still Zelda")
    assert conversations() == [0, 1, 1, 1]
    assert (erase(service, run=service.latest()["id"])["runs"], "Zelda" in everything_stored()) == (3, False)


def test_an_owner_erases_both_parts_of_a_conversation_that_a_move_has_parted(service):
    service.model.writer = [LOOK_UP, Say(tools=[refund(20)]), GOOD]
    Chat(service, "hasty").say("I am Zelda")
    for slug in ("agent", "hasty"):
        service.publish(chat_rubric(slug))
    assert "also have runs of other" in str(Move.of(Rubric.named("refund-approval", None), "x").consequences)
    move("refund-approval")
    assert erase(service, run=service.latest()["id"])["runs_by_team"] == {"default": 1, "other": 1}
    assert "Zelda" not in everything_stored()


def test_an_erasure_names_exactly_one_thing(service):
    bodies = [
        {},
        {"reference": " "},
        {"reference": "a", "team": "\0"},
        {"reference": "a", "conversation": "b"},
    ]
    assert [service.admin.post("/erasures", json=body).status_code for body in bodies] == [422] * 4


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_a_reference_is_read_as_its_client_sent_it(service, encoding):
    body = {"model": MODELS[0], "max_tokens": 9, "messages": [{"role": "user", "content": "Hi"}]}
    headers = {"x-api-key": service.token, "x-reviewloop-reference": "Zoë Müller".encode(encoding)}
    service.model.writer = ["By express."]
    httpx2.post(f"{service.url}/gateway/chat/v1/messages", json=body, headers=headers).raise_for_status()
    assert (service.latest()["reference"], erase(service, reference="Zoë Müller")["runs"]) == (
        "Zoë Müller",
        1,
    )


@pytest.mark.parametrize("stored", ["Zoë Müller\n", "Zo\ufffd M\ufffdller"])
def test_a_reference_as_an_earlier_version_stored_it_is_found(service, stored):
    Chat(service, "chat").say("Hi")
    Run.objects.update(reference=stored)
    import_module("reviewloop.studio.migrations.0007_trimmed_references").trim(apps, None)
    assert erase(service, reference="Zoë Müller")["runs"] == 1


@pytest.mark.parametrize(
    ("api", "references"), [("messages", False), ("chat", True), ("stored responses", False)]
)
def test_one_whose_first_reply_had_no_run_continues_nobody_elses(service, api, references):
    service.model.writer = [GOOD, LOOK_UP, GOOD]
    ana, ben = (
        Chat(service, "chat", api, headers={"X-Reviewloop-Reference": name} if references else None)
        for name in ("ana", "ben")
    )
    for chat, text in [(ana, "Hi"), (ben, "Hi"), (ana, "I am Ana"), (ben, "I am Ben")]:
        chat.say(text)
    assert conversations() == [0, 1, 0, 1]


@pytest.mark.parametrize(
    "tail", [{"role": "assistant", "content": "Well,"}, {"role": "system", "content": "Be brief."}]
)
def test_what_ends_each_request_and_is_not_kept_does_not_part_its_turns(service, tail):
    history = []
    for text in ("I am Zelda", "More", "Bye"):
        history.append({"role": "user", "content": text})
        messages = [{"role": "system", "content": SYSTEM}, *history, tail]
        reply = service.openai().chat.completions.create(model="gpt-4o", messages=messages)
        history.append({"role": "assistant", "content": reply.choices[0].message.content})
    assert (conversations(), tail["content"] in json.dumps(service.latest()["input"])) == ([0, 0, 0], True)


def test_a_server_that_gives_one_id_again_leaves_no_turn_behind(service):
    said = {
        "type": "message",
        "id": "msg_1",
        "role": "assistant",
        "content": [{"type": "output_text", "text": GOOD}],
    }
    service.model.writer = [Say(GOOD, more={"id": "resp_1", "output": [said]})]
    chat = Chat(service, "chat", "responses")
    chat.say("I am Zelda")
    chat.history[-1] = {"role": "assistant", "content": "As the application put it"}
    chat.say("Again")
    erase(service, run=service.latest()["id"])
    assert not Turn.objects.exists()


def test_a_mended_input_stays_as_the_person_left_it(service):
    service.model.writer = [BAD]
    Chat(service, "gentle").say("Hi")
    run = service.latest()["id"]
    service.decide(run, "send_back", reason="Wrong", input_patch={"calls": None, "question": "Ho"})
    assert ("calls" in service.run(run)["input"], service.run(run)["input"]["question"]) == (False, "Ho")


@pytest.mark.parametrize(
    ("api", "fields", "metadata"),
    [
        ("messages", {"metadata": {"user_id": "u-77"}}, {"user_id": "u-77"}),
        ("chat", {"user": "u-77", "metadata": {"shop": "u-77's"}}, {"user": "u-77", "shop": "u-77's"}),
        ("responses", {"safety_identifier": "u-77"}, {"user": "u-77"}),
    ],
)
def test_the_user_and_the_metadata_reach_the_run_and_no_judge(service, api, fields, metadata):
    Chat(service, "judged", api, **fields).say("Hi")
    [judge] = service.model.asked("judge")
    assert (service.latest()["metadata"], "u-77" in json.dumps(judge.body)) == (metadata, False)


def test_a_long_conversation_is_stored_once_and_a_judge_gets_each_result_once(service):
    service.publish(chat_rubric("bot", TONE | {"when": "len(messages) > 58"}))
    chat = Chat(service, "bot", "chat")
    for number in range(30):
        chat.system = f"Express shipping costs $12. This is call {number}."
        call = {"id": "c", "type": "function", "function": {"name": "look_up", "arguments": "{}"}}
        result = {"role": "tool", "tool_call_id": "c", "content": f"Page {number}: {'words ' * 300}"}
        chat.history += [
            {"role": "user", "content": "More"},
            {"role": "assistant", "tool_calls": [call]},
            result,
        ]
        chat.go_on()
    stored = str(
        [*Turn.objects.values_list("message"), *RunTexts.objects.values_list("own_input", "amended")]
    )
    assert len(stored) < 1.2 * len(json.dumps(chat.history))
    assert len(service.latest()["input"]["tool_results"]) == 30
    assert service.model.asked("judge")[-1].text.count("Page 7:") == 1
    assert set(conversations()) == {0}


def test_the_page_shows_each_turn_once_with_its_verdict_and_erasure_keeps_the_total(service):
    service.publish(chat_rubric("bot", tools={"refund": "refund-approval"}, revise_calls=True))
    calls = [Say(tools=[refund(amount)]) for amount in (400, 40)]
    service.model.writer = [LOOK_UP, *calls, "Refunded, by express.", GOOD]
    chat = Chat(service, "bot")
    chat.say("<b>Broken</b>, says Zelda")
    chat.say("Thanks")
    run = service.latest()["id"]
    page = service.root.web.get(f"/runs/{run}/conversation/").text
    in_order = [
        "&lt;b&gt;Broken",
        "<code>look_up",
        "amount 400",
        "agent told",
        "amount 40,",
        "Refunded,",
        "Thanks",
    ]
    assert ([page.count(one) for one in in_order], sorted(in_order, key=page.index)) == ([1] * 7, in_order)

    assert service.root.web.post("/admin/erasure/", {"run": run}).status_code == 302
    assert ("Zelda" in everything_stored(), "A-5521" in everything_stored()) == (False, False)
    assert [share.amount for share in TotalShare.objects.all()] == [40]
    assert service.root.web.get(f"/runs/{run}/conversation/").url == f"/runs/{run}/"
