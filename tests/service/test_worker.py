import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction
from django.utils import timezone

from escalations.models import Escalation
from reviewloop.celery import app
from reviewloop.core import leases
from reviewloop.core.models import Event
from reviewloop.lifecycle.actions import cancel
from reviewloop.lifecycle.execution import Execution
from reviewloop.runs.billing.brakes import CallContext
from reviewloop.runs.billing.limits import spent_today
from reviewloop.runs.history import load_history
from reviewloop.runs.models import Run
from reviewloop.runtime.llm.calling import call_model
from reviewloop.worker.dispatch import Dispatcher, next_runs
from reviewloop.worker.workload import Workload
from tests.support.invoice import NO_DATE, RIGHT, TONE, WRITER, WRONG_TOTAL
from tests.support.model_server import Say, verdict
from tests.support.people import finished, fresh, publish, queue_run, skip_waits, work
from tests.support.service import eventually

pytestmark = pytest.mark.django_db


def take_run(id):
    return leases.take(Run, id)


def die_when_asked(role):
    def ask(request, timeout):
        if request.role == role:
            raise SystemExit
        return call_model(request, timeout)

    return ask


def test_what_is_stored_reads_back_as_it_was(model):
    model.writer = [WRONG_TOTAL, RIGHT]
    model.judge, model.cross_reviewer = (
        [verdict(tone="Pay")],
        ['{"reviews": [{"finding": 1, "refuted": true}]}'],
    )
    run = queue_run(rubric=publish(TONE, writer=WRITER, judge={"cross_review": True}))
    execution = Execution(take_run(run.pk), CallContext())
    execution.execute()
    assert load_history(fresh(run)) == execution.driver.history
    assert (fresh(run).status, fresh(run).texts.output, run.results.count()) == ("passed", RIGHT, 10)


def test_a_saved_draft_is_not_written_again_after_a_crash(model):
    model.writer = [RIGHT]
    run = queue_run(rubric=publish(TONE, writer=WRITER))
    with pytest.raises(SystemExit):
        Execution(take_run(run.pk), CallContext(stand_in=die_when_asked("judge"))).execute()
    work()
    assert fresh(run).status == "running"  # the lease still stands
    skip_waits()
    work()
    assert fresh(run).status == "passed"
    assert [call.role for call in model.calls] == ["writer", "judge"]


def test_a_run_that_keeps_killing_its_worker_is_escalated(model):
    run = queue_run(WRONG_TOTAL, publish(writer=WRITER))
    for _ in range(3):
        with pytest.raises(SystemExit):
            Execution(take_run(run.pk), CallContext(stand_in=die_when_asked("writer"))).execute()
        skip_waits()
    work()
    run = fresh(run)
    assert (run.status, run.stop_reason, run.best_round, model.calls) == (
        "escalated",
        "internal_error",
        1,
        [],
    )


def test_a_worker_frozen_past_its_lease_saves_nothing(model):
    model.writer = [RIGHT, RIGHT + " Late."]
    run = queue_run(rubric=publish(writer=WRITER))
    frozen = Execution(take_run(run.pk), CallContext())
    skip_waits()
    work()
    with pytest.raises(leases.LeaseLost):
        frozen.execute()
    assert [round.draft for round in run.rounds.all()] == [RIGHT]
    assert Event.objects.count() == 1


def test_a_heartbeat_keeps_only_a_lease_that_is_still_ours():
    stale = take_run(queue_run(RIGHT).pk)
    skip_waits()
    current = take_run(stale.pk)
    skip_waits()
    leases.renew([stale])
    assert fresh(stale).not_before < timezone.now()
    leases.renew([current])
    assert take_run(current.pk) is None


def test_cancelling_fences_the_worker_out(model, operator):
    run = queue_run(rubric=publish(writer=WRITER))
    execution = Execution(take_run(run.pk), CallContext())
    cancel(run, actor=operator.user)
    with pytest.raises(leases.LeaseLost):
        execution.execute()
    assert (fresh(run).status, fresh(run).texts.output, Escalation.objects.count()) == ("cancelled", None, 0)
    assert operator.get(f"/runs/{run.uid}").json()["usage"]["calls"] == 1


@pytest.mark.django_db(transaction=True)
def test_one_id_delivered_to_many_workers_at_once(model):
    model.writer = [Say(WRONG_TOTAL, delay=0.1), RIGHT]
    run, start = queue_run(rubric=publish(writer=WRITER)), threading.Barrier(8)

    def deliver(_):
        start.wait()
        Workload().execute(run.pk)
        connection.close()

    list(ThreadPoolExecutor(8).map(deliver, range(8)))
    assert (fresh(run).status, len(model.calls), run.rounds.count()) == ("passed", 2, 2)


def test_each_run_has_its_own_retries(model):
    seen = set()
    model.writer = lambda asked: RIGHT if asked.text in seen or seen.add(asked.text) else Say(status=529)
    rubric = publish(writer=WRITER, values={"total": "120", "due_date": "'2027-03-14'", "link": "'Pay'"})
    runs = [queue_run(rubric=rubric, input={"number": number}) for number in range(10)]
    for run in runs:
        Workload().execute(run.pk)
        assert fresh(run).not_before < timezone.now() + timedelta(seconds=5)
    skip_waits()
    work()
    assert [(fresh(run).status, run.rounds.count()) for run in runs] == [("passed", 1)] * 10


def test_retry_after_is_waited_out_in_the_database(model):
    model.writer = [Say(status=503, headers={"retry-after": "120"})]
    run = finished(rubric=publish(writer=WRITER))
    assert (run.status, len(model.calls)) == ("queued", 1)
    assert run.not_before > timezone.now() + timedelta(seconds=110)


def test_a_wrong_key_holds_the_runs_under_a_banner_until_it_is_mended(model, operator):
    model.writer = [Say(status=401)]
    rubric = publish(writer=WRITER, loop={"timeout_s": 30})
    runs = [finished(rubric=rubric) for _ in range(3)]
    assert {(run.status, run.deadline) for run in runs} == {("queued", None)}
    assert not Escalation.objects.exists()
    assert b"rejected the API key (401)" in operator.web.get("/queue/").content

    probe = Dispatcher(Workload(), Workload().execute).probe_stalls
    probe()
    assert len(model.calls) == 4
    model.writer = [RIGHT]
    probe()
    work()
    assert [fresh(run).status for run in runs] == ["passed"] * 3
    assert b"Runs are waiting" not in operator.web.get("/queue/").content


def test_a_run_keeps_the_version_that_it_started_with():
    run = queue_run(NO_DATE)
    publish(criteria=[{"id": "any", "check": "no_placeholders"}])
    work()
    assert (fresh(run).status, fresh(run).version.number) == ("escalated", 1)


def test_urgent_runs_go_first_and_rubrics_take_turns():
    batch = [queue_run(RIGHT).pk for _ in range(5)]
    other = queue_run(RIGHT, publish(slug="other")).pk
    urgent = queue_run(RIGHT, priority=1).pk
    assert [id for id, _ in next_runs(3, Counter())] == [urgent, other, batch[0]]


def test_a_lost_message_is_sent_again_but_not_at_once(monkeypatch):
    run, sent = queue_run(RIGHT), []
    dispatcher = Dispatcher(Workload(), lambda id, kind: sent.append(id))
    dispatcher.dispatch()
    dispatcher.dispatch()
    assert sent == [run.pk]
    monkeypatch.setattr("reviewloop.worker.dispatch.OFFER_AGAIN_S", 0)
    dispatcher.dispatch()
    assert sent == [run.pk] * 2


def test_the_database_itself_refuses_a_second_release_round_or_open_item():
    passed, escalated = finished(RIGHT), finished(NO_DATE)
    for row in (Event.objects.get(run_id=passed.pk), passed.rounds.get(), escalated.escalations.get()):
        row.pk = None
        with pytest.raises(IntegrityError), transaction.atomic():
            row.save()
    assert Run.objects.count() == 2


def test_refused_probes_do_not_use_up_a_held_runs_time(model):
    model.writer = [Say(status=401, delay=0.2)]
    run = finished(rubric=publish(writer=WRITER))
    Dispatcher(Workload(), Workload().execute).probe_stalls()
    assert (len(model.calls), fresh(run).seconds_left) == (2, pytest.approx(900, abs=0.01))


@pytest.mark.django_db(transaction=True)
def test_a_call_ends_with_its_run_and_is_paid_for(model, operator):
    model.writer, workload = [Say(RIGHT, until=(answer := threading.Event()))], Workload()
    run = queue_run(rubric=publish(writer=WRITER))
    working = ThreadPoolExecutor(1).submit(workload.execute, run.pk)
    eventually(lambda: model.calls)
    workload.hang_up_on_lost_jobs()
    assert not any(context.hang_up.is_set() for context in workload.leased)
    cancel(run, actor=operator.user)
    workload.hang_up_on_lost_jobs()
    working.result(30)
    answer.set()
    assert (workload.leased, run.calls.get().cost_usd == spent_today(run.rubric_id) > 0) == ({}, True)


def test_the_task_is_registered_on_import():
    assert "reviewloop.execute_run" in app.tasks


def test_a_decision_is_sent_although_every_thread_is_busy(operator, settings):
    settings.CONCURRENCY, sent = 0, []
    item = finished(WRONG_TOTAL, publish(TONE)).escalations.get()
    queue_run(RIGHT)
    operator.web.post(item.get_absolute_url(), {"action": "release", "version": 1, "text": RIGHT})
    Dispatcher(Workload(), lambda id, kind: sent.append(kind)).dispatch()
    assert sent == ["decision"]
