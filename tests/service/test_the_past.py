"""A day that has ended keeps its figures, whatever is done to its runs later."""

from decimal import Decimal
from random import Random

import pytest
from django.db.models import Sum
from django.utils import timezone

from escalations.models import Escalation
from reviewloop.core.models import Team
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing.spend import fold_spend
from reviewloop.runs.models import ModelCall, Run
from reviewloop.studio.moving import Move
from reviewloop.trends.models import Entry, Rollup
from reviewloop.trends.tally import tally
from tests.support.invoice import NO_DATE, RIGHT, TONE, WRITER, WRONG_TOTAL
from tests.support.model_server import verdict
from tests.support.people import finished, publish, queue_run, work

TABLES = ("rubrics", "criteria", "outcomes", "rounds", "unreleased", "cost", "spend", "queue", "decisions")


def figures_of(person, day, tables=TABLES):
    days = {"rubric": "invoice", "from": day, "to": day}
    return {
        (key, one["row"], one["column"]): (one["value"], one["count"], one["of"])
        for key in tables
        for one in person.get(f"/trends/tables/{key}", **days).json()["items"]
        if one["value"]
    }


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.trial
def test_sending_back_running_again_erasing_and_moving_change_no_past_day(seed, model, admin, days_pass):
    chance = Random(seed)
    publish(TONE, writer=WRITER, loop={"max_rounds": 2})
    Team.objects.create(slug="other")
    model.writer = lambda asked: chance.choice([RIGHT, WRONG_TOTAL, NO_DATE, NO_DATE])
    model.judge = lambda asked: verdict(tone=chance.choice([True, True, "Pay"]))
    done = []

    def an_item():
        return chance.choice(admin.get("/escalations").json()["items"] or [None])

    def a_run():
        return chance.choice(Run.objects.filter(erased_at=None) or [submit()])

    def submit():
        return queue_run(chance.choice([None, NO_DATE]), Rubric.named("invoice", None), tags=["eu"])

    def send_back():
        return (item := an_item()) and admin.decide(item, "send_back", reason="Again").status_code == 200

    def send_back_and_cancel():
        item = an_item()
        is_sent = item and admin.decide(item, "send_back", reason="Again").status_code == 200
        return is_sent and admin.post(f"/runs/{item['run_id']}/cancel").status_code == 200

    def run_again():
        return (item := an_item()) and admin.post(f"/runs/{item['run_id']}/again").status_code == 202

    def erase():
        return admin.post("/erasures", {"run": str(a_run().uid)}).status_code == 200

    def cancel_at_once():
        return admin.post(f"/runs/{submit().uid}/cancel").status_code == 200

    def move():
        rubric = Rubric.named("invoice", None)
        Move.of(rubric, "other" if rubric.team_id == "default" else "default").make(actor=admin.user)
        return True

    past = {}
    for _ in range(3):
        moves = [send_back, send_back, send_back_and_cancel, run_again, erase, erase, cancel_at_once, move]
        for step in [submit] * 6 + chance.sample(moves, len(moves)):
            if step():
                done.append(step)
            work(count=chance.random() < 0.5)
        tally()
        fold_spend()
        assert {day: figures_of(admin, day) for day in past} == past
        past[timezone.localdate()] = None
        days_pass()
        past = {day: then or figures_of(admin, day) for day, then in past.items()}
    assert set(done) >= set(moves)

    Entry.objects.all().delete()
    Rollup.objects.all().delete()
    Run.objects.update(untallied=True)
    tally()
    assert {day: figures_of(admin, day) for day in past} == past  # so an upgrade may count them again
    total = admin.get("/trends/overview", **{"from": min(past), "to": max(past)}).json()["cost_usd"]
    assert Decimal(total) == round(ModelCall.objects.aggregate(usd=Sum("cost_usd"))["usd"], 9) > 0


def test_a_later_attempt_counts_on_its_own_day(model, operator, manager, days_pass):
    model.writer = [RIGHT]
    finished(WRONG_TOTAL, publish(writer=WRITER, loop={"max_rounds": 1}))
    first_day = timezone.localdate()
    days_pass(20)
    operator.decide(operator.claim(), "send_back", reason="Add it up")
    work()

    def totals(day):
        [row] = manager.get("/trends/overview", **{"from": day, "to": day}).json()["items"]
        return [row[name] for name in ("runs", "escalated", "released", "cost_usd")]

    assert (totals(first_day), totals(timezone.localdate())) == ([1, 1, 0, "0"], [1, 0, 1, "0.00052"])
    days = {"from": first_day, "to": timezone.localdate()}
    unaided = manager.get("/trends/tables/headlines", **days).json()["items"][0]
    assert (unaided["count"], unaided["of"]) == (0, 1)


def test_a_past_day_gains_the_release_of_its_open_run_and_nothing_else(operator, manager, days_pass):
    finished(WRONG_TOTAL)
    day = timezone.localdate()
    days_pass()
    then = figures_of(manager, day)
    operator.decide(operator.claim(), "edit", text=RIGHT)
    work()
    assert Escalation.objects.get().closed_at
    changed = {row for (_, row, _), _ in figures_of(manager, day).items() ^ then.items()}
    assert changed == {"Released texts", "Mean time to release"}
