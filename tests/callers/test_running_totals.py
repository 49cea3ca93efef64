"""A limit that holds across turns, conversations, people and processes."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from datetime import timedelta

import httpx2
import pytest
from django.utils import timezone

from escalations.models import Escalation
from reviewloop.runs.models import Run, TotalShare
from tests.callers.conftest import FALLBACK, Service, chat_rubric
from tests.support import servers
from tests.support.chatting import ORDER, Chat, refund
from tests.support.documents import REFUNDS
from tests.support.invoice import TONE
from tests.support.model_server import Say, verdict
from tests.support.people import skip_waits
from tests.support.service import eventually

DONE = "It is on its way by express."
BOT = chat_rubric("bot", tools={"refund": "refund-approval"}, fallback=FALLBACK)


def refunding(*amounts):
    def model(asked):
        last = json.dumps(asked.body["messages"][-1])
        if "tool_result" not in last:
            return Say(tools=[("look_up", {})])
        return Say(tools=list(map(refund, amounts))) if "total" in last else DONE

    return model


def limited(*more, **keys):
    total = {
        "id": "total",
        "check": "running_total",
        "amount": "data.amount",
        "per": "data.order",
        "limit": 0.3,
    }
    return json.dumps({"slug": "limited", "format": "json", "criteria": [total | keys, *more]})


def submit(service, amount, order="A-1", slug="limited", wait=20):
    body = {"rubric": slug, "input": {"tool_results": [ORDER]}, "draft": refund(amount, order)[1]}
    return service.admin.post(f"/runs?wait={wait}", json=body).json()


def test_six_refunds_of_50_on_an_order_of_250_in_any_conversations(service):
    service.publish(BOT)
    service.model.writer = refunding(50)
    chats = [Chat(service, "bot"), Chat(service, "bot")]
    assert [chats[turn % 2].say(f"Refund {turn}") for turn in range(6)] == [DONE] * 5 + [FALLBACK]
    [item] = service.items()
    desk = service.root.web.get(f"/queue/{item['id']}/").text
    assert (desk.count('"number">50<'), desk.count('"number">250<')) == (5, 1)
    assert service.latest()["findings"][0]["field"] == "amount"


def test_an_odd_tool_result_does_not_break_the_example(service):
    odd = [255.0, None, "Error: no total for that order", [1], {"total": "n/a"}]
    body = {"rubric": "refund-approval", "input": {"tool_results": [*odd, ORDER]}, "draft": refund(5)[1]}
    assert service.admin.post("/evaluate", json=body).json()["releasable"]


def test_amounts_add_up_exactly_for_each_per_and_within_their_hours(service):
    service.publish(limited(within_hours=24))
    runs = [submit(service, *one) for one in [(0.1,), (0.2,), (0.01,), (0.3, 7), (0.01, "7"), (-1,)]]
    reasons = ["passed", "passed", "max_rounds", "passed", "max_rounds", "max_rounds"]
    assert [run["stop_reason"] for run in runs] == reasons
    TotalShare.objects.update(at=timezone.now() - timedelta(hours=25))
    assert submit(service, 0.3)["status"] == "passed"


def test_it_is_decided_again_when_the_judge_has_taken_its_time(service):
    service.publish(limited(TONE))
    service.publish(chat_rubric("bot", tools={"refund": "limited"}, fallback=FALLBACK))
    judged = threading.Event()
    service.model.writer, service.model.judge = refunding(0.2), [Say(verdict(tone=True), until=judged)]
    with ThreadPoolExecutor(2) as pool:
        answers = [pool.submit(Chat(service, "bot").say, text) for text in ("One", "Two")]
        eventually(lambda: len(service.model.asked("judge")) == 2)
        judged.set()
        assert {answer.result() for answer in answers} == {DONE, FALLBACK}
    assert service.run(service.items()[0]["run_id"])["findings"][0]["criterion"] == "total"


def test_a_passed_call_that_nobody_gets_stops_counting_and_an_approved_one_does_not(service):
    service.publish(BOT)
    service.model.writer = refunding(0.5, 60)
    service.publish(REFUNDS.replace(" + sum([other.amount for other in others]) > 50", " > 50"))
    assert Chat(service, "bot").say("Refund me") == FALLBACK
    eventually(lambda: not TotalShare.objects.exists())
    service.decide(service.items()[0]["run_id"], "approve")
    eventually(lambda: not Run.objects.filter(awaits_handover=True).exists())
    assert [share.amount for share in TotalShare.objects.all()] == [60]


def test_a_decision_that_waited_to_be_undone_comes_back_if_the_total_filled_up(service):
    first, second = (submit(service, 200, ORDER["order"], "refund-approval")["id"] for _ in range(2))
    item = service.item_of(first)
    sent = service.root.web.post(f"/queue/{item['id']}/", {"action": "approve", "version": item["version"]})
    assert sent.status_code == 302
    service.decide(second, "approve")
    skip_waits()
    eventually(Escalation.objects.filter(came_back_at__isnull=False).exists)
    assert (service.run(first)["status"], TotalShare.objects.count()) == ("escalated", 1)


def test_an_override_is_counted_and_an_audit_is_held_only_against_what_came_before(service):
    service.publish(json.dumps(json.loads(limited()) | {"review": {"audit_rate": 1}}))
    audited, over = submit(service, 0.3)["id"], submit(service, 5)["id"]
    service.decide(over, "approve", override=True, reason="Agreed")
    assert sum(share.amount for share in TotalShare.objects.all()) * 10 == 53
    assert service.admin.get(f"/escalations/{service.item_of(audited)['id']}").json()["findings"] == []


def test_observed_calls_add_up_among_themselves(service):
    service.publish(chat_rubric("bot", tools={"refund": "refund-approval"}, mode="observe"))
    service.model.writer = refunding(50)
    chat = Chat(service, "bot")
    for turn in range(6):
        chat.say(f"Refund {turn}")
    calls = Run.objects.filter(tool="refund", status="observed")
    eventually(lambda: calls.count() == 6)
    assert calls.filter(stop_reason="passed").count() == 5
    assert submit(service, 50, ORDER["order"], "refund-approval")["status"] == "passed"


@pytest.mark.trial
def test_twenty_at_once_from_two_processes_on_postgresql_and_then_people(tmp_path, model):
    with servers.Postgres() as postgres:
        service = Service(tmp_path, model, [REFUNDS, BOT], DATABASE_URL=postgres.url)
        try:
            service.start("web")
            other = copy(service)
            other.port = servers.free_port()
            other.url = f"http://127.0.0.1:{other.port}"
            other.start("web")
            other.admin = httpx2.Client(base_url=f"{other.url}/api/v1", headers=service.admin.headers)
            together, agent, calls = threading.Event(), refunding(40), []

            def all_at_once(asked):
                if "refund" in str(answer := agent(asked)):
                    calls.append(answer)
                    answer.until = together
                if len(calls) == 20:
                    together.set()
                return answer

            def edit(number, item):
                body = {"action": "edit", "version": item["version"], "text": refund(4)[1]}
                body |= {"override": True, "reason": "A good customer"}
                together_too.wait(60)
                answer = (service, other)[number % 2].admin.post(
                    f"/escalations/{item['id']}/decision", json=body
                )
                return answer.status_code

            model.writer = all_at_once
            chats = [Chat((service, other)[number % 2], "bot") for number in range(20)]
            with ThreadPoolExecutor(20) as pool:
                list(pool.map(Chat.say, chats, (f"Refund {number}" for number in range(20))))
                assert sum(len(chat.ran) for chat in chats) == 6  # $240
                together_too = threading.Barrier(len(items := service.items()))
                assert sorted(pool.map(edit, range(14), items)) == [200] * 2 + [422] * 12  # $248
        finally:
            service.stop()
