"""Random jobs of every kind, some cut short. The total is held to the calls that were answered."""

import json
from datetime import timedelta
from decimal import Decimal
from random import Random

import pytest
from django.db.models import Sum
from django.utils import timezone

from reviewloop.core.blocks import DAY, quarter
from reviewloop.engine.requests.item import Item
from reviewloop.pipelines import actions as pipelines
from reviewloop.pipelines.models import StepRun
from reviewloop.runs.billing import spend
from reviewloop.runs.models import ModelCall, Run, Spend
from reviewloop.runtime.llm.calling import call_model
from reviewloop.studio import trials
from reviewloop.studio.models import Trial
from tests.support import pipelines as pipeline
from tests.support.editor import Form
from tests.support.invoice import NO_DATE, ORDER, RIGHT, TONE, WRITER, WRONG_TOTAL
from tests.support.people import publish, queue_run, work

COSTS = {"writer": Decimal("0.00052"), "judge": Decimal("0.00104")}


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.trial
def test_total_spend_is_the_sum_of_the_calls(seed, model, admin, monkeypatch):
    chance, rubric = Random(seed), publish(TONE, writer=WRITER, loop={"max_rounds": 2})
    model.writer = lambda asked: chance.choice([RIGHT, WRONG_TOTAL, NO_DATE, NO_DATE])
    steps = pipeline.publish(pipeline.prompt("note"), {"id": "reply", "review": {"rubric": "invoice"}})

    def interrupted(request, *rest):
        """The reply arrives after its run was cancelled or superseded, or its trial was called off."""
        reply = call_model(request, *rest)
        if chance.random() < 0.25 or len(model.calls) == 1:
            for trial in Trial.of_all_teams().filter(status="running"):
                trials.cancel(trial, actor=admin.user)
            for run in Run.of_all_teams().filter(status="running"):
                chance.choice([lambda run: admin.post(f"/runs/{run.uid}/cancel"), supersede])(run)
        return reply

    def supersede(run):
        admin.post(
            "/runs", {"rubric": "invoice", "input": ORDER, "reference": run.reference, "supersede": True}
        )

    def decide(action, **more):
        if item := admin.get("/escalations").json()["items"]:
            admin.decide(item[0], action, **more)

    monkeypatch.setattr("reviewloop.runs.billing.brakes.call_model", interrupted)
    moves = [
        lambda: queue_run(None, rubric, "R-1"),
        lambda: queue_run(NO_DATE, rubric, "R-2"),
        lambda: decide("send_back", reason="Again"),
        lambda: decide("edit", text=f"{RIGHT} Thanks.", judge=True),
        lambda: Form(admin).post(do="loop", sample_input=json.dumps(ORDER), sample_draft=""),
        lambda: pipelines.start(steps, Item(ORDER), actor=None),
        spend.fold_spend,
    ]
    for move in moves + chance.choices(moves, k=12):
        move()
        work()
    stored = sum(one.objects.aggregate(usd=Sum("cost_usd"))["usd"] for one in (ModelCall, Trial, StepRun))
    total = Decimal(admin.get("/trends/overview").json()["cost_usd"])
    assert total == round(stored, 9) == sum(COSTS[call.role] for call in model.calls)
    assert Run.objects.filter(status="cancelled", calls__isnull=False).exists()
    kinds = [one for one in admin.get("/trends/tables/spend").json()["items"] if one["column"] == "Spend"]
    assert len(kinds) >= 3
    assert sum(one["value"] for one in kinds) == pytest.approx(float(total))


@pytest.mark.django_db
def test_any_stretch_of_time_has_its_own_calls_before_and_after_folding():
    chance, midnight = Random(1), timezone.now().replace(hour=0, minute=0, second=0, microsecond=0)
    offsets = [chance.randrange(40 * DAY) for _ in range(60)]
    for offset in offsets:
        spend.record(Spend.Kind.RUN, None, None, Decimal(1))
        Spend.objects.filter(pk=Spend.objects.latest("pk").pk).update(start=quarter(midnight) + offset)
    for _ in range(2):
        for first, last in (sorted(chance.sample(range(40 * DAY), 2)) for _ in range(20)):
            start, end = (midnight + timedelta(minutes=15 * n) for n in (first, last))
            calls = sum(sums["calls"] for sums in spend.between(start, end, Spend.objects.all()).values())
            assert calls == sum(first <= offset < last for offset in offsets)
        spend.fold_spend()
