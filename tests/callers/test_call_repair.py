"""An agent is told why its call was refused, and gets a late approval when it asks again."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from escalations.models import Escalation
from reviewloop.core.models import Event
from reviewloop.runs.models import Run, TotalShare
from reviewloop.trends.tally import tally
from tests.callers.conftest import FALLBACK, chat_rubric
from tests.support.chatting import Chat, every_api, refund, whole_or_streamed
from tests.support.documents import REFUNDS
from tests.support.model_server import Say
from tests.support.service import eventually

DONE, SORRY = "It is on its way by express.", "I cannot express how sorry I am."
LOOK_UP = Say(tools=[("look_up", {})])


def calling(*calls):
    return Say(tools=list(calls))


def publish(service, keys=None, **gateway):
    gateway = {"tools": {"refund": "refund-approval"}, "fallback": FALLBACK, "revise_calls": True} | gateway
    service.publish(chat_rubric("bot", keys=keys, **gateway))


def calls():
    return list(Run.objects.exclude(tool="").order_by("pk").values_list("status", "stop_reason"))


def events_of(run):
    return list(Event.objects.filter(run_id=run.pk).order_by("pk").values_list("type", flat=True))


def fixed(service):
    tally()
    rows = service.admin.get("/trends/criteria", params={"rubric": "refund-approval"}).json()["items"]
    return next((row["fixed"], row["open"]) for row in rows if row["criterion"] == "within_total")


@pytest.mark.trial
@whole_or_streamed
def test_a_refused_call_is_corrected_with_no_person(service, api, streams):
    publish(service)
    service.model.writer = [calling(refund(40)), LOOK_UP, calling(refund(400)), calling(refund(40)), DONE]
    chat = Chat(service, "bot", api, streams)
    assert (chat.say("My lanterns came broken."), chat.ran) == (DONE, [refund(40)])
    assert calls() == [("rejected", "agent_told")] * 2 + [("passed", "passed")]
    assert "Of 250 in all, 250 is left" in json.dumps(service.model.calls[3].body)
    assert (Escalation.objects.count(), fixed(service)) == (0, (2, 0))
    assert [call["tool"] for call in service.latest()["input"]["calls"]] == ["look_up", "refund"]
    assert Run.objects.values("conversation").distinct().count() == 1


def test_the_agent_may_explain_instead_and_its_words_are_reviewed(service):
    publish(service)
    service.model.writer = [calling(refund(400)), "Have a voucher, by express.", SORRY]
    chat = Chat(service, "bot")
    assert (chat.say("Refund me."), chat.ran, Escalation.objects.count()) == (SORRY, [], 0)
    assert service.model.calls[1].body["messages"][-1]["content"][0]["is_error"] is True


@pytest.mark.parametrize(
    ("amounts", "loop", "asked"),
    [
        ([400, 401, 402, 40], {}, 3),
        ([400, 400, 40], {}, 2),
        ([400, 40], {"max_rounds": 1}, 1),
        ([400, 40], {"max_cost_usd": 0.000001}, 1),
    ],
)
def test_what_it_cannot_settle_within_the_bounds_goes_to_a_person(service, amounts, loop, asked):
    publish(service, keys={"loop": loop})
    service.model.writer = [LOOK_UP, *(calling(refund(amount)) for amount in amounts)]
    chat = Chat(service, "bot")
    assert (chat.say("Refund me."), chat.ran, len(service.model.calls)) == (FALLBACK, [], 1 + asked)
    assert (Escalation.objects.count(), fixed(service)) == (1, (0, asked))


def test_a_criterion_that_escalates_and_a_hold_are_never_told(service):
    publish(service)
    service.model.writer = [LOOK_UP, calling(refund(200)), DONE]
    assert (Chat(service, "bot").say("Refund me."), len(service.model.calls)) == (FALLBACK, 2)
    service.publish(REFUNDS.replace("overridable: false", "on_fail: escalate"))
    service.model.calls, service.model.writer = [], [calling(refund(40)), DONE]
    assert (Chat(service, "bot").say("Refund me now."), len(service.model.calls)) == (FALLBACK, 1)
    assert calls() == [("escalated", "passed"), ("escalated", "needs_human")]


def test_a_sound_call_beside_a_refused_one_is_neither_made_nor_counted_until_it_is_made_again(service):
    publish(service)
    both = calling(("mail", {}), refund(20), refund(5, "B-1"))
    service.model.writer = [LOOK_UP, both, calling(refund(20)), DONE]
    chat = Chat(service, "bot", "chat")
    assert (chat.say("Refund me."), chat.ran) == (DONE, [refund(20)])
    results = [one["content"] for one in service.model.calls[2].body["messages"][-3:]]
    assert ["another call" in one for one in results] == [True, True, False]
    assert [status for status, _ in calls()] == ["cancelled", "rejected", "passed"]
    assert [share.amount for share in TotalShare.objects.all()] == [20]
    assert service.admin.post(f"/runs/{Run.objects.get(status='cancelled').uid}/again").status_code == 409


@pytest.mark.parametrize(
    ("api", "then", "ran"),
    [("messages", calling(refund(30)), [refund(30)]), ("chat", SORRY, []), ("stored responses", SORRY, [])],
)
def test_a_persons_rejection_is_told_without_its_reason(service, api, then, ran):
    publish(service, wait_for_person_s=60, holding="One moment.")
    service.model.writer = [LOOK_UP, calling(refund(200)), then, SORRY]
    chat = Chat(service, "bot", api, streams=True)
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(chat.say, "Refund me.")
        service.decide(eventually(service.items)[0]["run_id"], "reject", reason="A known fraudster")
        assert (answer.result().endswith(SORRY), chat.ran) == (True, ran)
    said = json.dumps(service.model.calls[2].body)
    assert ("a person declined" in said, "fraudster" in said, "> 50" in said) == (True, False, False)
    assert Escalation.objects.count() == 1


def test_a_person_is_not_asked_twice_about_a_call_that_they_rejected(service):
    publish(service, wait_for_person_s=60)
    service.model.writer = [LOOK_UP, calling(refund(200))]
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(Chat(service, "bot").say, "Refund me.")
        service.decide(eventually(service.items)[0]["run_id"], "reject", reason="No")
        assert (answer.result(), Escalation.objects.count(), len(service.model.calls)) == (FALLBACK, 1, 3)


def approved_late(service, chat, action="approve", **more):
    publish(service, late_approval="resume")
    service.model.writer = [LOOK_UP, calling(refund(200))]
    assert chat.say("Refund me.") == FALLBACK
    run = Run.objects.get(tool="refund")
    service.decide(str(run.uid), action, **more)
    eventually(lambda: events_of(run) == ["run.escalated", "run.resumable"])
    service.model.calls = []
    return run


@pytest.mark.trial
@every_api
def test_a_late_approval_is_handed_over_once_as_the_person_left_it(service, api):
    chat = Chat(service, "bot", api)
    run = approved_late(service, chat, "edit", text=refund(150)[1])
    service.model.writer = [LOOK_UP, calling(refund(200))]
    assert Chat(service, "bot", api).say("I am someone else.") == FALLBACK

    service.model.calls, service.model.writer = [], [calling(refund(200)), DONE]
    assert (chat.say("Any news?"), chat.ran) == (DONE, [refund(150)])
    eventually(lambda: events_of(run)[2:] == ["run.approved"])
    assert service.run(run.uid)["withheld"] is False

    service.model.calls, service.model.writer = [], [calling(refund(200)), SORRY]
    assert (chat.say("Again!"), chat.ran) == (SORRY, [refund(150)])


def test_a_repeat_of_the_request_resumes_however_the_call_is_worded(service):
    chat = Chat(service, "bot")
    approved_late(service, chat)
    chat.history.pop()  # the fallback
    service.model.writer = [calling(refund(199)), DONE]
    assert (chat.go_on(), chat.ran, Escalation.objects.count()) == (DONE, [refund(200)], 1)


def test_asking_again_before_the_decision_opens_no_second_item(service):
    publish(service, late_approval="resume")
    service.model.writer = [LOOK_UP, calling(refund(200))]
    chat = Chat(service, "bot")
    assert (chat.say("Refund me."), chat.say("Well?"), Escalation.objects.count()) == (FALLBACK, FALLBACK, 1)


@pytest.mark.parametrize("by", ["a day", "cancelling"])
def test_an_approval_that_lapses_or_is_cancelled_no_longer_counts(service, by):
    chat = Chat(service, "bot")
    run = approved_late(service, chat)
    assert TotalShare.objects.count() == 1
    assert timedelta(hours=23.9) < Run.objects.get(pk=run.pk).resumable_until - timezone.now() < timedelta(1)
    if by == "a day":
        Run.objects.update(resumable_until=timezone.now())
    else:
        service.program.post(f"/runs/{run.uid}/cancel").raise_for_status()
    eventually(lambda: events_of(run)[2:] == ["run.cancelled"])
    assert (service.run(run.uid)["output"], TotalShare.objects.count()) == (None, 0)
    service.model.writer = [calling(refund(200))]
    assert (chat.say("Any news?"), chat.ran) == (FALLBACK, [])
