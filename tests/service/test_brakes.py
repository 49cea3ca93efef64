from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing import brakes
from reviewloop.runs.models import DailySpend
from reviewloop.runtime.llm.calling import call_model
from reviewloop.worker.dispatch import Dispatcher, next_runs
from reviewloop.worker.workload import Workload
from tests.support.invoice import RIGHT, WRITER
from tests.support.model_server import Say
from tests.support.people import finished, fresh, publish, queue_run, work

pytestmark = pytest.mark.django_db


def test_a_paused_rubrics_runs_wait_and_say_why(admin):
    publish()
    admin.web.post("/rubrics/invoice/settings/", {"paused": "on"})
    held, other = finished(RIGHT), finished(RIGHT, publish(slug="other"))
    assert (held.status, other.status) == ("queued", "passed")
    assert admin.get(f"/runs/{held.uid}").json()["waiting_for"] == 'The rubric "invoice" is paused.'
    admin.web.post("/rubrics/invoice/settings/", {"paused": ""})
    work()
    assert fresh(held).status == "passed"


def test_a_pause_stops_a_draft_that_was_being_written(model, monkeypatch):

    monkeypatch.setattr(brakes, "FRESH_FOR_S", 0)
    model.writer, run = [RIGHT], queue_run(rubric=publish(writer=WRITER))
    Workload(lambda _: lambda *call: Rubric.objects.update(paused=True) and call_model(*call)).execute(run.pk)
    assert (fresh(run).status, fresh(run).stalled_by[:6], run.rounds.count()) == ("queued", "paused", 1)


def test_a_spend_limit_holds_runs_until_the_next_day(admin, model):
    model.writer, rubric = [RIGHT], publish(writer=WRITER)
    finished(rubric=rubric)  # each call costs $0.00052
    admin.web.post("/rubrics/invoice/settings/", {"daily_limit_usd": "0.001"})
    runs = [finished(rubric=rubric) for _ in range(3)]
    assert ([run.status for run in runs], len(model.calls)) == (["passed", "queued", "queued"], 2)
    assert "spend limit for today" in admin.web.get("/runs/").text
    DailySpend.objects.update(day=timezone.localdate() - timedelta(1))
    Dispatcher(Workload(), Workload().execute).probe_stalls()
    work()
    assert [fresh(run).status for run in runs] == ["passed"] * 3


def test_one_429_slows_every_worker(model):
    model.writer, rubric = [Say(status=429, headers={"retry-after": "30"}), RIGHT], publish(writer=WRITER)
    first, second, third = (queue_run(rubric=rubric) for _ in range(3))
    checks_only = queue_run(RIGHT, publish(slug="other"))
    Workload().execute(first.pk)
    Workload().execute(second.pk)
    assert len(model.calls) == 1
    assert fresh(second).not_before > timezone.now() + timedelta(seconds=25)
    sent = []
    Dispatcher(Workload(), lambda id, kind: sent.append(id)).dispatch()
    assert sent == [checks_only.pk]
    assert third.pk in dict(next_runs(9, Counter()))
