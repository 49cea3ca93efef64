from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from escalations.grouping import FLOOD
from escalations.models import Decision, Escalation, SavedEdit
from reviewloop.core.models import AuditEvent
from reviewloop.runs.models import Run
from tests.support.invoice import NO_DATE, RIGHT, WRONG_TOTAL
from tests.support.people import finished, fresh, publish, skip_waits, work


def references(person, **filters):
    return [item["reference"] for item in person.get("/escalations", **filters).json()["items"]]


def at_desk(person, item, action, **form):
    return person.web.post(
        item.get_absolute_url(), {"action": action, "version": item.version, "round": 1, **form}
    )


def test_the_list_and_next_agree_on_a_stable_order(operator):
    for number in range(12):
        finished(NO_DATE, reference=f"{number:02}")
    finished(NO_DATE, reference="urgent", priority=5)
    Escalation.objects.update(opened_at=timezone.now(), due_at=timezone.now())
    Escalation.objects.filter(run__reference="07").update(due_at=timezone.now() - timedelta(hours=1))
    first = operator.get("/escalations", limit=5).json()
    listed = [item["reference"] for item in first["items"]] + references(operator, cursor=first["next"])
    assert listed[:4] == ["urgent", "07", "00", "01"]
    assert [
        operator.decide(operator.claim(), "reject", reason="x").json()["reference"] for _ in listed
    ] == listed


def test_a_held_item_is_not_an_empty_queue_and_a_late_edit_is_kept(operator, colleague):
    item = finished(WRONG_TOTAL).escalations.get()
    operator.web.post("/queue/next/")
    assert b"1 held by someone else" in colleague.web.post("/queue/next/", follow=True).content
    assert colleague.decide({"id": item.pk, "version": 1}, "reject", reason="x").status_code == 409

    Escalation.objects.update(claimed_until=timezone.now())
    assert colleague.web.post("/queue/next/").url == item.get_absolute_url()
    late = at_desk(operator, item, "edit", text=RIGHT + " Typed with care.")
    assert (late.status_code, Decision.objects.count()) == (409, 0)
    assert b"colleague is working on this item" in late.content
    assert b"Typed with care.</textarea>" in operator.web.get(item.get_absolute_url()).content


def test_a_second_click_decides_nothing_more(operator):
    rubric = publish(review={"hold_when": "true"})
    first, second = (finished(RIGHT, rubric).escalations.get() for _ in range(2))
    assert [at_desk(operator, first, "approve").url for _ in range(2)] == [second.get_absolute_url()] * 2
    skip_waits()
    work()
    assert (fresh(first.run).status, fresh(second.run).status) == ("approved", "escalated")


def test_opening_links_claims_and_decides_nothing(operator):
    item = finished(WRONG_TOTAL).escalations.get()
    routes = [
        "",
        "?action=approve&version=1&override=on&reason=x",
        "hold/",
        "skip/",
        "edit/?text=x",
        "assign/",
    ]
    for url in [
        *(item.get_absolute_url() + route for route in routes),
        "/queue/next/",
        f"/runs/{item.run.uid}/cancel/",
    ]:
        assert operator.web.get(url).status_code == operator.web.head(url).status_code
    assert (fresh(item).state, fresh(item).claimant, SavedEdit.objects.count()) == ("open", None, 0)


def test_a_browsers_line_breaks_do_not_make_an_edit(operator):
    run = finished(RIGHT + "\nOne\r\nTwo", publish(review={"hold_when": "true", "four_eyes": True}))
    at_desk(operator, run.escalations.get(), "release", text=RIGHT + "\r\nOne\r\nTwo")
    skip_waits()
    work()
    assert fresh(run).texts.output == RIGHT + "\nOne\r\nTwo"


def test_one_key_mends_every_place_of_the_same_wrong_value(operator):
    grounded = {"id": "amounts", "check": "amounts_grounded", "sources": "[40, total]"}
    item = finished(f"👍 {WRONG_TOTAL} Again: $140", publish(grounded)).escalations.get()
    page = operator.web.get(item.get_absolute_url()).context
    fix = page["candidate"].address_of(page["first_fix"])
    operator.web.post(f"/queue/{item.pk}/edit/", {"fix": fix, "round": 1})
    assert SavedEdit.objects.get().text == f"👍 {RIGHT} Again: $120"


def test_skip_assign_and_release(operator, colleague):
    for name in "abc":
        finished(NO_DATE, reference=name)
    operator.post(f"/escalations/{operator.claim()['id']}/skip")
    operator.post(f"/escalations/{operator.claim()['id']}/assign", {"assignee": "colleague"})
    assert operator.claim()["reference"] == "c"
    operator.post(f"/escalations/{operator.claim()['id']}/release")
    assert [item["held_by"] for item in operator.get("/escalations").json()["items"]] == [None] * 3
    assert (references(operator, assignee="colleague"), references(operator, assignee="-")) == (
        ["b"],
        ["a", "c"],
    )
    assert colleague.claim()["reference"] == "a"


def test_filters(operator):
    finished(NO_DATE, reference="INV-1", tags=["eu"])
    finished(WRONG_TOTAL + " A discount.", publish(slug="other"), reference="INV-22")
    for filters in (
        {"rubric": "invoice"},
        {"criterion": "due_date"},
        {"tag": "eu"},
        {"stop_reason": "max_rounds"},
        {"reference": "v-1"},
    ):
        assert references(operator, **filters) == ["INV-1"]
        assert b"INV-22" not in operator.web.get("/queue/", filters).content
    assert operator.post("/escalations/claim?rubric=other").json()["reference"] == "INV-22"


def test_named_reviewers(operator, colleague, admin):
    item = finished(NO_DATE, reference="a").escalations.get()
    admin.web.post("/rubrics/invoice/settings/", {"reviewers": [colleague.user.pk]})
    assert [references(person) for person in (operator, colleague, admin)] == [[], ["a"], ["a"]]
    assert operator.decide({"id": item.pk, "version": 1}, "reject", reason="x").status_code == 403
    assert operator.post(f"/runs/{item.run.uid}/cancel").status_code == 403
    assert admin.post(f"/escalations/{item.pk}/assign", {"assignee": "operator"}).status_code == 422


def test_a_bulk_action_is_done_to_all_or_to_none(operator, colleague):
    held, rejected, again = (finished(NO_DATE).escalations.get() for _ in range(3))
    colleague.claim()
    publish(criteria=[{"id": "any", "check": "no_placeholders"}])

    def bulk(action, *items):
        return "/queue/bulk/", {"action": action, "reason": "Old", "item": [f"{item.pk}:1" for item in items]}

    for action, item in (("reject", rejected), ("run_again", again)):
        assert "colleague is working on this item" in operator.web.post(*bulk(action, held, item)).text
    assert operator.web.post(*bulk("approve", rejected)).status_code == 422
    assert (Decision.objects.count(), Run.objects.count()) == (0, 3)
    operator.web.post(*bulk("reject", rejected))
    operator.web.agree(*bulk("run_again", again))
    skip_waits()
    work()
    assert [run.status for run in Run.objects.order_by("id")] == [
        "escalated",
        "rejected",
        "cancelled",
        "passed",
    ]
    assert Run.objects.latest("id").rerun_of == again.run


@pytest.mark.trial
@pytest.mark.parametrize(
    "url", ["/queue/", "/runs/", "/trends/", "/admin/audit/", "/api/v1/runs", "/api/v1/escalations"]
)
def test_lists_read_no_text_and_cost_the_same_however_long(admin, url):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert admin.web.get(url, headers={"Authorization": f"Bearer {admin.token}"}).status_code == 200
        assert not any("runs_round" in query["sql"] or "runs_runtexts" in query["sql"] for query in captured)
        return len(captured)

    finished(NO_DATE)
    few = queries()
    for _ in range(FLOOD - 2):  # a group shows how its first drafts begin
        finished(NO_DATE)
    assert queries() == few <= (40 if url == "/trends/" else 30)  # its lines and its chart take some
    assert not AuditEvent.objects.filter(action="run.seen").exists()
