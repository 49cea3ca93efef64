"""Real threads, each with its own connection. CI runs these on SQLite and on PostgreSQL."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from django.db import connection

from escalations.actions.effects import carry_out_due
from escalations.models import Bulk, Decision
from reviewloop.core.models import Event
from reviewloop.lifecycle.bulk import carry_out_bulks
from reviewloop.runs.models import Run
from tests.support.invoice import NO_DATE, ORDER, RIGHT
from tests.support.people import Person, finished, fresh, many_finished, publish, skip_waits

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*actions):
    start = threading.Barrier(len(actions))

    def act(action):
        start.wait()
        try:
            return action()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(act, actions))


def test_twenty_claims_on_ten_items():
    for _ in range(10):
        finished(NO_DATE)
    answers = at_once(*(partial(Person(f"p{n}", "operator").post, "/escalations/claim") for n in range(20)))
    assert sorted(answer.status_code for answer in answers) == [200] * 10 + [204] * 10
    assert len({answer.json()["id"] for answer in answers if answer.content}) == 10


def test_one_person_claiming_many_times_holds_one(operator):
    for _ in range(4):
        finished(NO_DATE)
    assert len({item["id"] for item in at_once(*[operator.claim] * 8)}) == 1


def test_many_decisions_on_one_item():
    item = {"id": finished(NO_DATE).escalations.get().pk, "version": 1}
    answers = at_once(
        *(partial(Person(f"p{n}", "operator").decide, item, "edit", text=RIGHT) for n in range(8))
    )
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert Decision.objects.count() == Event.objects.filter(type="run.approved").count() == 1


def test_a_decision_against_a_cancel(operator, colleague):
    for _ in range(8):
        run, item = finished(NO_DATE), operator.claim()
        decided, cancelled = at_once(
            partial(operator.decide, item, "edit", text=RIGHT),
            partial(colleague.post, f"/runs/{run.uid}/cancel"),
        )
        assert {decided.status_code, cancelled.status_code} == {200, 409}
        assert (fresh(run).texts.output is not None) == (decided.status_code == 200)


def test_undo_against_the_sweepers(operator):
    for _ in range(8):
        run = finished(NO_DATE)
        item = {"id": run.escalations.get().pk, "version": 1}
        operator.decide(item, "edit", text=RIGHT, undoable=True)
        skip_waits()
        undone, *_ = at_once(
            partial(operator.post, f"/escalations/{item['id']}/undo"), carry_out_due, carry_out_due
        )
        assert (undone.status_code, fresh(run).status) in ((200, "escalated"), (409, "approved"))


def test_one_idempotency_key_sent_many_times(program):
    publish()
    send = partial(
        program.post,
        "/runs",
        {"rubric": "invoice", "input": ORDER, "draft": RIGHT},
        **{"Idempotency-Key": "k"},
    )
    assert len({answer.json()["id"] for answer in at_once(*[send] * 8)}) == Run.objects.count() == 1


def test_two_workers_share_a_bulk_action_while_a_colleague_decides(operator, colleague):
    runs = many_finished(12, NO_DATE, publish())

    def decide_some():
        items = [{"id": run.escalations.get().pk, "version": 1} for run in runs[::3]]
        return sum(colleague.decide(item, "edit", text=RIGHT).status_code == 200 for item in items)

    def reject_all():
        order = {"action": "reject", "reason": "No", "filter": {}, "undoable": True}
        count = operator.post("/escalations/bulk", order).json()["count"]
        skip_waits()
        at_once(carry_out_bulks, carry_out_bulks)
        return count

    edited, rejected = at_once(decide_some, reject_all)
    assert Event.objects.filter(type="run.rejected").count() == Bulk.objects.get().done == rejected
    assert Run.objects.filter(status="approved").count() == edited
    assert Decision.objects.count() == edited + rejected >= 8
