"""Whose item comes first, who hears of it, and what becomes of one that nobody decides."""

from datetime import timedelta

from django.utils import timezone

from escalations.models import Escalation
from reviewloop.core.models import Event
from reviewloop.delivery.models import Delivery
from reviewloop.delivery.notices import MOST_AT_ONCE, give_notice, give_notice_at_once
from reviewloop.engine.requests.request import TOOL_CALL, USER_TEXT
from reviewloop.lifecycle.callers import leave
from reviewloop.operations.retention import tidy_up
from reviewloop.runs.actions import Origin
from reviewloop.runs.models import Run
from tests.service.test_queue import references
from tests.support.invoice import NO_DATE, RIGHT
from tests.support.people import finished, fresh, many_finished, publish, wait_for, work

CALL = {"terms": TOOL_CALL, "origin": Origin(tool="refund")}


def test_a_caller_who_waits_is_first_and_one_who_has_had_an_answer_is_last(operator):
    chat = finished(NO_DATE, reference="chat", priority=1000, terms=USER_TEXT)
    call = finished(NO_DATE, reference="call", **CALL)
    finished(NO_DATE, reference="invoice", priority=-5)
    finished(NO_DATE, reference="urgent", priority=5)
    usual = ["urgent", "call", "invoice", "chat"]
    assert references(operator) == usual
    for run in (chat, call):
        caller = wait_for(run)
        assert references(operator)[0] == run.reference
        leave(caller, hung_up=False)
        assert references(operator) == usual


def test_a_caller_who_starts_to_wait_comes_before_the_item_that_is_held(operator, colleague):
    held = finished(NO_DATE).escalations.get()
    assert operator.web.post("/queue/next/").url == held.get_absolute_url()
    assert "A caller is waiting" not in operator.web.get("/queue/news/").text
    refund = finished(NO_DATE, **CALL)
    wait_for(refund)
    url = refund.escalations.get().get_absolute_url()
    assert f'href="{url}" data-key="w"' in operator.web.get("/queue/news/").text
    assert operator.claim()["id"] == held.pk  # a program renews its hold so
    assert operator.web.post("/queue/next/").url == url
    assert "A caller is waiting" not in colleague.web.get("/queue/news/").text


def test_the_count_and_the_list_are_updated_together(operator):
    finished(NO_DATE, reference="Refund-7")
    update = operator.web.get("/queue/", {"reference": "Refund"}, headers={"HX-Request": "true"}).text
    assert ("1 open" in update, "Refund-7" in update, "No item matches" in update) == (True, True, False)


def test_a_waiting_callers_notice_goes_at_once_with_a_link_and_no_text(operator, settings):
    settings.SENDS_EMAIL = True
    run = finished(NO_DATE, reference="Zelda-1", **CALL)
    give_notice_at_once()
    assert not Delivery.objects.exists()
    wait_for(run)
    give_notice_at_once()
    give_notice_at_once()
    Escalation.objects.update(opened_at=timezone.now() - timedelta(minutes=1))
    give_notice()
    assert Delivery.objects.get().notice == {
        "to": "operator@example.com",
        "subject": "A caller is waiting for a decision: Invoice",
        "body": run.escalations.get().url,
    }


def test_a_second_approval_is_asked_of_those_who_can_give_it(operator, colleague, settings):
    settings.SENDS_EMAIL = True
    wait_for(finished(RIGHT, publish(review={"hold_when": "true", "two_approvals_when": "true"}), **CALL))
    operator.decide(operator.claim(), "approve")
    give_notice_at_once()
    assert Delivery.objects.get().notice["to"] == "colleague@example.com"


def test_a_flood_of_waiting_callers_is_no_flood_of_notices(operator, settings):
    settings.SENDS_EMAIL = True
    for run in many_finished(MOST_AT_ONCE + 2, NO_DATE, publish(), **CALL):
        wait_for(run)
        give_notice_at_once()
    Escalation.objects.update(opened_at=timezone.now() - timedelta(minutes=1))
    give_notice()
    subjects = [one.notice["subject"] for one in Delivery.objects.order_by("pk")]
    assert (len(subjects), subjects[-1]) == (MOST_AT_ONCE + 1, "Drafts to review: 2 new")


def test_an_overdue_item_lapses_only_if_the_rubric_says_so_and_nobody_has_it(operator):
    waits = finished(NO_DATE)
    rubric = publish(review={"when_overdue": "reject", "audit_rate": 1})
    lapsing, held, audited = (finished(draft, rubric) for draft in (NO_DATE, NO_DATE, RIGHT))
    operator.post(f"/escalations/{held.escalations.get().pk}/hold")
    Escalation.objects.update(due_at=timezone.now())
    not_due = finished(NO_DATE, rubric)
    statuses = [fresh(run).status for run in (waits, lapsing, held, audited, not_due)]
    assert statuses == ["escalated", "rejected", "escalated", "passed", "escalated"]
    assert audited.escalations.get().state == "closed"
    assert Event.objects.get(type="run.rejected").run_id == lapsing.pk
    assert "by its due time" in operator.get(f"/runs/{lapsing.uid}").json()["stop_detail"]
    Escalation.objects.update(claimed_until=timezone.now())
    work()
    assert fresh(held).status == "rejected"


def test_retention_reaches_the_items_whose_caller_has_gone(db, settings):
    settings.RETENTION_DAYS = 30
    gone = [finished(NO_DATE, terms=USER_TEXT), finished(NO_DATE, **CALL)]
    gone.append(finished(RIGHT, publish(review={"audit_rate": 1}), terms=USER_TEXT))
    kept = [finished(NO_DATE), finished(NO_DATE, **CALL)]
    wait_for(kept[1])
    long_ago = timezone.now() - timedelta(31)
    Run.objects.update(created_at=long_ago, updated_at=long_ago)
    kept.append(finished(NO_DATE, terms=USER_TEXT))
    tidy_up()
    assert [fresh(run).status for run in gone] == ["cancelled", "cancelled", "passed"]
    assert set(Run.objects.filter(erased_at=None)) == set(kept)
    assert {item.run for item in Escalation.objects.filter(state="open")} == set(kept)
