"""Many items with one cause are one row, and one action deals with them."""

import pytest

from escalations import grouping
from escalations.corrections import decided
from escalations.grouping import FLOOD, Group
from escalations.models import Bulk, Decision, Escalation
from reviewloop.core.models import Event
from reviewloop.engine.requests.request import USER_TEXT
from reviewloop.lifecycle import bulk
from reviewloop.runs.models import Run
from tests.support.invoice import NO_DATE, RIGHT, WRONG_TOTAL
from tests.support.people import Person, finished, fresh, many_finished, publish, skip_waits, wait_for, work

REJECT = {"action": "reject", "reason": "A bad deploy", "filter": {}}


@pytest.fixture
def flood(db):
    return many_finished(FLOOD + 1, NO_DATE, publish(), terms=USER_TEXT)


def rows(person, **filters):
    listed = person.web.get("/queue/", filters).context["rows"]
    return [row.size if isinstance(row, Group) else row.run.reference for row, _ in listed]


def begin(person, action="reject", **form):
    """As from the group's row."""
    url = f"/queue/all/?cause={Escalation.objects.first().cause_id}&action={action}"
    newest = person.web.get(url).context["counts"]["newest"]
    return lambda: person.web.post(url, {"action": action, "newest": newest, **form})


def statuses():
    return sorted(Run.objects.values_list("status", flat=True))


def test_a_flood_is_one_row_behind_the_invoice_even_with_the_same_fault(flood, operator, monkeypatch):
    finished(WRONG_TOTAL, reference="another cause", terms=USER_TEXT)
    finished(NO_DATE, reference="invoice")
    wait_for(finished(NO_DATE, reference="waits", terms=USER_TEXT))
    assert rows(operator) == ["waits", "invoice", "11", "another cause"]
    page = operator.web.get("/queue/").text
    assert ("14 open" in page, page.count("Your 3 candle sets")) == (True, 3)
    assert len(rows(operator, cause=flood[0].escalations.get().cause_id)) == 12
    assert [rows(operator, q=q) for q in ("140", "nowhere")] == [["another cause"], []]
    monkeypatch.setattr(grouping, "MOST_COUNTED", FLOOD)
    assert rows(operator)[2] == "10+"


def test_it_takes_what_was_counted_and_can_be_undone_until_it_starts(flood, operator, colleague):
    send = begin(operator, listed_reason="Duplicate", reason="A bad deploy")
    late = finished(NO_DATE, reference="late", terms=USER_TEXT)
    assert send().status_code == 302
    work()
    assert (rows(colleague), set(statuses())) == (["late"], {"escalated"})
    assert "11 items, in 30 s" in operator.web.get("/queue/news/").text
    assert colleague.post(f"/escalations/{flood[0].escalations.get().pk}/hold").status_code == 409
    assert send().status_code == 409  # from a second tab

    operator.web.post(f"/queue/all/{Bulk.objects.get().pk}/undo/")
    skip_waits()
    work()
    assert (rows(colleague), Decision.objects.count()) == (["12"], 0)

    send()
    skip_waits()
    work()
    assert statuses() == ["escalated"] + ["rejected"] * 11 and fresh(late).status == "escalated"
    assert set(Decision.objects.values_list("by__username", "listed_reason")) == {("operator", "Duplicate")}
    assert not decided(late.rubric, None).exists()  # Corrections learns nothing from texts that nobody read
    assert Event.objects.filter(type="run.rejected").count() == 11
    assert "11 items were rejected" in operator.web.get("/queue/news/").text
    assert operator.web.post(f"/queue/all/{Bulk.objects.last().pk}/undo/").status_code == 409
    assert set(Bulk.objects.values_list("reason", flat=True)) == {""}


def test_one_that_is_stopped_puts_the_rest_back(flood, operator):
    id = operator.post("/escalations/bulk", REJECT | {"undoable": True}).json()["id"]
    bulk.carry_out(Bulk.objects.get(), 0)
    assert operator.get(f"/escalations/bulk/{id}").json()["status"] == "running"
    stopped = operator.post(f"/escalations/bulk/{id}/undo").json()
    assert (stopped["status"], stopped["done"], rows(operator)) == ("undone", 1, ["10"])


def test_it_leaves_out_audits_held_items_and_waiting_callers(flood, operator, colleague):
    finished(RIGHT, publish(review={"audit_rate": 1}))
    colleague.post(f"/escalations/{flood[0].escalations.get().pk}/hold")
    wait_for(flood[1])
    answer = operator.post("/escalations/bulk", REJECT)
    assert (answer.status_code, answer.json()["count"], answer.json()["done"]) == (200, 9, 9)
    assert answer.json()["left_out"] == {"audits": 1, "held": 1, "caller_waits": 1}
    assert Escalation.objects.filter(state="open").count() == 3


def test_many_are_done_in_the_background_and_a_caller_who_comes_back_gets_its_item(
    flood, operator, monkeypatch
):
    monkeypatch.setattr(bulk, "FEW", 3)
    answer = operator.post("/escalations/bulk", REJECT)
    assert (answer.status_code, answer.json()["done"]) == (202, 0)
    wait_for(flood[5])
    work()
    assert operator.get(f"/escalations/bulk/{answer.json()['id']}").json()["done"] == 10
    assert operator.claim()["run_id"] == str(flood[5].uid)


def test_assigning_and_running_again(flood, operator, colleague):
    assert (
        operator.post(
            "/escalations/bulk", {"action": "assign", "assignee": "colleague", "filter": {}}
        ).json()["done"]
        == 11
    )
    assert set(Escalation.objects.values_list("assignee__username", "state")) == {("colleague", "open")}
    publish(criteria=[{"id": "total", "check": "states_amount", "value": "total"}])
    begin(operator, "run_again")()
    skip_waits()
    work()
    assert statuses() == ["cancelled"] * 11 + ["passed"] * 11


def test_what_cannot_be_done_is_back_in_the_queue_with_the_cause(flood, operator, colleague):
    operator.post("/escalations/bulk", REJECT | {"undoable": True})
    flood[0].rubric.reviewers.add(colleague.user)
    skip_waits()
    work()
    assert rows(colleague) == ["11"]
    assert "11 were left out. operator may no longer review it." in operator.web.get("/queue/news/").text


def test_a_bad_order_does_nothing(flood, operator):
    Person("boss", "manager")
    for change in (
        {"action": "approve"},
        {"reason": " "},
        {"filter": {"rubrik": "other"}},
        {"filter": {"q": "?!"}},
        {"filter": {"tag": "\0"}},
        {"filter": None},
        {"filter": {"rubric": ""}},
        {"filter": {"q": " "}},
        {"filter": {"cause": None}},
        {"action": "assign"},
        {"action": "assign", "assignee": "boss"},
    ):
        assert operator.post("/escalations/bulk", REJECT | change).status_code == 422, change
    assert operator.web.post("/queue/all/", {"action": "approve", "newest": 99}).status_code == 422
    assert (rows(operator), Bulk.objects.count()) == (["11"], 0)
