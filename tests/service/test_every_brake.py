"""Every kind of job against every brake."""

import json
import time
from argparse import Namespace
from contextlib import suppress
from decimal import Decimal

import pytest

from reviewloop.commands import doctor, rubrics
from reviewloop.core import leases
from reviewloop.core.models import Team
from reviewloop.engine.loop.history import Role
from reviewloop.engine.requests.item import Item
from reviewloop.pipelines import actions as pipelines
from reviewloop.pipelines.models import PipelineRun
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.billing import limits
from reviewloop.runs.billing.brakes import Brakes, CallContext
from reviewloop.runtime.llm.models import model_name
from reviewloop.studio import cases, suggesting
from reviewloop.studio.models import Trial
from reviewloop.worker.workload import KINDS
from tests.support import invoice
from tests.support import pipelines as pipeline
from tests.support.editor import Form, type_yaml
from tests.support.invoice import ORDER, RIGHT, TONE, WRONG_TOTAL
from tests.support.model_server import Say
from tests.support.people import case_of, finished, publish, queue_run, work
from tests.support.shop_logs import as_lines, conversation

REVIEW = {"id": "reply", "review": {"rubric": "invoice", "draft": "draft"}}
ANOTHER_JUDGE = invoice.source(TONE | {"judge": "It is kind."})
CALL = Decimal("0.00104")  # what each of the judge's calls costs


# Each prepares a job that needs a model, and returns what starts it, if a worker does not.


def run(admin, folder):
    queue_run(RIGHT, Rubric.objects.get())


def pipeline_review(admin, folder):
    pipelines.start(pipeline.publish(REVIEW, max_cost_usd=1), Item(ORDER, RIGHT), actor=None)


def pipeline_prompt(admin, folder):
    pipeline.start(pipeline.prompt("summary"), max_cost_usd=1)


def comparison(admin, folder):
    versions = [pipeline.publish(REVIEW, name=name, max_cost_usd=1) for name in ("Old", "New")]
    pipelines.compare(*versions, [Item(ORDER, RIGHT)], actor=admin.user)


def sample_trial(admin, folder):
    Form(admin).post(do="judge", sample_input=json.dumps(ORDER), sample_draft=RIGHT)


def cases_trial(admin, folder):
    cases.add("invoice", [case_of(Item(ORDER, RIGHT), [], [])], actor=None)
    admin.web.post("/rubrics/invoice/trials/", {"kind": "cases"})


def backtest(admin, folder):
    finished(RIGHT, publish())
    type_yaml(admin, ANOTHER_JUDGE)
    admin.web.post("/rubrics/invoice/backtests/", {"judge": ""})


def policy_rules(admin, folder):
    suggesting.start(
        "invoice", suggesting.Given("en-US", "logs"), as_lines([conversation(1)]).encode(), actor=admin.user
    )
    work()
    suggesting.ask_for_rules(Trial.objects.get(), "Be kind.", 1, actor=admin.user)


def desk_release(admin, folder):
    item = finished(WRONG_TOTAL, Rubric.objects.get()).escalations.get()
    admin.web.post(item.get_absolute_url(), {"action": "release", "version": 1, "text": RIGHT})


def api_release(admin, folder):
    finished(WRONG_TOTAL, Rubric.objects.get())
    return lambda: admin.decide(admin.claim(), "edit", text=RIGHT, judge=True)


def evaluate(admin, folder):
    return lambda: admin.post(
        "/evaluate", {"rubric": "invoice", "input": ORDER, "draft": RIGHT, "judge": True}
    )


def import_rubric(admin, folder):
    cases.add("invoice", [case_of(Item(ORDER, RIGHT), ["tone"], [])], actor=None)
    (folder / "rubric.json").write_text(ANOTHER_JUDGE)
    return lambda: rubrics.import_rubric(
        Namespace(file=folder / "rubric.json", note="", reason="", team=None)
    )


def doctor_models(admin, folder):
    return lambda: list(doctor._models())


RUBRICS, VENDORS = {"pause", "limit", "team_limit"}, {"throttle"}
WORKERS, PIPELINES = {"stopping"}, {"budget"}
JOBS = {
    run: ("run", RUBRICS | VENDORS | WORKERS),
    pipeline_review: ("run", RUBRICS | VENDORS | WORKERS | PIPELINES),
    pipeline_prompt: ("step", VENDORS | WORKERS | PIPELINES),  # it has no rubric
    comparison: ("step", RUBRICS | VENDORS | WORKERS | PIPELINES),
    sample_trial: ("trial", RUBRICS | VENDORS | WORKERS),
    cases_trial: ("trial", RUBRICS | VENDORS | WORKERS),
    backtest: ("trial", RUBRICS | VENDORS | WORKERS),
    policy_rules: ("trial", RUBRICS | VENDORS | WORKERS),
    desk_release: ("decision", RUBRICS | VENDORS | WORKERS),
    **dict.fromkeys([api_release, evaluate, import_rubric, doctor_models], (None, RUBRICS | VENDORS)),
}
BRAKES = {
    "pause": lambda context: Rubric.objects.update(paused=True),
    "limit": lambda context: (
        Rubric.objects.update(daily_limit_usd=1),
        limits.count_spend(Rubric.objects.get().pk, None, 1),
    ),
    "team_limit": lambda context: (
        Team.objects.update(daily_limit_usd=1),
        limits.count_spend(None, "default", 1),
    ),
    "throttle": lambda context: [Brakes().throttle(model_name(role, None), 50) for role in Role],
    "stopping": lambda context: context.stopping.set(),
    "budget": lambda context: PipelineRun.objects.update(spent_before=-1),
}


def case(job, *more):
    """Another thread sees only what is committed."""
    in_threads = job in (cases_trial, backtest, import_rubric)
    return pytest.param(job, *more, marks=pytest.mark.django_db(transaction=in_threads))


class Waits(BaseException):
    pass


@pytest.fixture
def execute(admin, model, tmp_path, monkeypatch):
    def sleep(seconds, really=time.sleep):
        if seconds > 10:
            raise Waits
        really(seconds)

    def execute(job, brake=lambda context: None):
        publish(TONE)
        start, context, kind = job(admin, tmp_path), CallContext(), KINDS.get(JOBS[job][0])
        assert model.calls == []
        brake(context)
        with suppress(Waits):
            if start:
                return start()
            for id, _ in leases.due(kind.model, 9):
                kind.execute(leases.take(kind.model, id), context)
        return None

    monkeypatch.setattr(time, "sleep", sleep)
    return execute


def test_no_kind_of_job_is_missing_from_the_table():
    assert {kind for kind, _ in JOBS.values()} - {None} == set(KINDS)


@pytest.mark.parametrize(
    ("job", "brake"), [case(job, brake) for job, (_, brakes) in JOBS.items() for brake in sorted(brakes)]
)
def test_a_brake_stops_the_call(execute, model, job, brake):
    execute(job, BRAKES[brake])
    assert model.calls == []


@pytest.mark.parametrize("job", [case(job) for job in JOBS])
def test_with_no_brake_the_call_is_made_and_counted(execute, model, job):
    execute(job)
    assert model.calls
    written = len(model.asked("writer")) if job is policy_rules else 0  # a pipeline's are under no rubric
    assert (
        limits.spent_today(Rubric.objects.get().pk) == CALL * len(model.asked("judge")) + CALL / 2 * written
    )


@pytest.mark.parametrize("job", [case(job) for job in JOBS])
def test_a_429_slows_all_other_calls_of_that_model_alone(execute, model, job):
    model.writer = model.judge = [Say(status=429, headers={"retry-after": "50"})]
    execute(job)
    [call] = model.calls
    throttled = [
        Brakes().throttled_for(name) > 10 for name in (call.body["model"], "claude-other", "openai:gpt-4o")
    ]
    assert throttled == [True, False, False]
