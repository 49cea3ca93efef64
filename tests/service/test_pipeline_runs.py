"""A pipeline as a whole: its reviews, bounds, API, events, versions and comparisons."""

import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from escalations.models import Escalation
from reviewloop.core.errors import Conflict
from reviewloop.core.models import Event
from reviewloop.delivery.actions import add_webhook, address_events
from reviewloop.delivery.courier import attempt
from reviewloop.delivery.models import Delivery
from reviewloop.engine.errors import BadInput
from reviewloop.engine.requests.item import Item
from reviewloop.operations.erasure import erase
from reviewloop.operations.finding import Whose
from reviewloop.operations.retention import tidy_up
from reviewloop.pipelines import actions
from reviewloop.pipelines.comparing import sides_of
from reviewloop.pipelines.models import Pipeline, PipelineRun, StepRun
from reviewloop.runs.models import Run
from reviewloop.runtime.llm.calling import call_model
from reviewloop.worker.workload import Workload
from tests.support import people
from tests.support.editor import Form
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER, WRONG_TOTAL
from tests.support.model_server import Listener, Say
from tests.support.people import Person, work
from tests.support.pipelines import prompt, publish, rested, shown, source, start

pytestmark = pytest.mark.django_db

REVIEW = {"id": "reply", "review": {"rubric": "invoice"}}


@pytest.fixture(autouse=True)
def _rubric(db):
    people.publish(writer=WRITER)


def run_out_of_time():
    PipelineRun.objects.exclude(deadline=None).update(deadline=timezone.now())
    actions.enforce_deadlines()


def test_it_waits_for_a_person_and_goes_on_with_their_text(model, operator, program):
    model.writer = ["Be kind", NO_DATE, NO_DATE, "Filed"]
    publish(prompt("brief"), REVIEW, prompt("filed"), output="reply", timeout_s=60)
    started = program.post("/pipelines/job/runs", {"input": ORDER, "reference": "T-1"})
    assert started.status_code == 202
    waiting = rested(run := PipelineRun.objects.get())
    assert waiting["states"] == {"brief": "done", "reply": "waiting", "filed": "pending"}
    assert (waiting["status"], waiting["output"]) == ("waiting", None)
    assert program.get(f"/runs/{waiting['steps'][1]['run']}").json()["input"]["brief"] == "Be kind"
    run_out_of_time()  # its clock stands still
    operator.decide(operator.claim(), "edit", text=RIGHT)
    work()
    done = program.get(f"/pipeline-runs/{run.uid}").json()
    assert (done["status"], done["output"], done["checked"], done["usage"]["calls"]) == (
        "done",
        RIGHT,
        True,
        4,
    )
    assert RIGHT in model.calls[-1].text


def test_a_rejected_review_is_never_retried_but_may_be_run_again(model, operator):
    model.writer = [NO_DATE, NO_DATE, RIGHT]
    rested(run := start(REVIEW | {"retries": 3}))
    operator.decide(operator.claim(), "reject", reason="Wrong")
    assert (rested(run)["error"], Run.objects.count()) == ("reply: its review was rejected", 1)
    with pytest.raises(Conflict, match="never retried"):
        actions.resume(run, actor=operator.user)
    operator.post(f"/runs/{Run.objects.get().uid}/again")
    actions.resume(run, actor=operator.user)
    assert rested(run)["output"] == RIGHT


def test_it_follows_a_review_that_is_sent_back(model, operator):
    model.writer = [NO_DATE, NO_DATE, RIGHT]
    rested(run := start(REVIEW))
    operator.decide(operator.claim(), "send_back", reason="Add the date")
    actions.follow_reviews()
    assert shown(run)["status"] == "running"
    assert rested(run)["output"] == RIGHT


@pytest.mark.parametrize(
    ("sources", "draft", "status"),
    [
        ("input", "You get $77.", "waiting"),
        ("[said, copied]", "You get $77.", "waiting"),
        ("tool_results", "You get $88.", "waiting"),
        ("0 if said else 99", "You get $99.", "waiting"),
        ("tool_results", "You get $120.", "done"),
        ("input", "You get $120, and $40.", "done"),
    ],
)
def test_what_a_model_wrote_grounds_nothing_and_its_tools_answers_do(
    model, endpoints, sources, draft, status
):
    people.publish(criteria=[{"id": "amounts", "check": "amounts_grounded", "sources": sources}])
    model.writer = [Say(tools=[("lookup", {"guess": 88})]), "$77"]
    steps = [prompt("said", tools=["lookup"]), {"id": "copied", "value": "amount(said)"}]
    review = {"id": "reply", "review": {"rubric": "invoice", "draft": repr(draft)}}
    assert rested(start(*steps, review))["status"] == status


def test_one_budget_covers_the_steps_and_their_reviews(model, operator):
    model.writer = ["Brief", NO_DATE, "Filed"]
    run = start(prompt("brief"), REVIEW, prompt("filed", optional=True), max_cost_usd=0.001)
    assert (rested(run)["usage"]["calls"], Run.objects.get().stop_reason) == (2, "budget")
    operator.decide(operator.claim(), "edit", text=RIGHT)
    assert rested(run)["error"] == "filed: the pipeline's budget is spent"
    actions.resume(run, actor=operator.user)
    assert rested(run)["output"] == "Filed"
    with pytest.raises(BadInput, match="no known price"):
        publish(prompt("a", model="local"), max_cost_usd=1)


def test_one_deadline_covers_them_too(model, operator):
    model.writer = [RIGHT]
    run = start({"id": "both", "parallel": [prompt("a", optional=True), REVIEW]}, timeout_s=60)
    run_out_of_time()
    assert (rested(run)["error"], Run.objects.get().status) == (
        "its time ran out after 60 seconds",
        "cancelled",
    )
    assert model.calls == []
    actions.resume(run, actor=operator.user)
    assert rested(run)["output"] == {"a": RIGHT, "reply": RIGHT}


def test_cancelling_reaches_the_call_in_flight_the_review_and_the_queue(model, operator, monkeypatch):
    model.writer, ask = [NO_DATE], call_model
    run = start({"id": "both", "parallel": [prompt("a"), REVIEW]}, prompt("later"))
    Workload().execute(Run.objects.get().pk)
    monkeypatch.setattr(
        "reviewloop.runs.billing.brakes.call_model",
        lambda *call: actions.cancel(run, actor=operator.user) or ask(*call),
    )
    cancelled = rested(run)
    assert cancelled["states"] == {
        "both": "cancelled",
        "both.a": "cancelled",
        "both.reply": "cancelled",
        "later": "pending",
    }
    assert (Run.objects.get().status, Escalation.objects.get().state) == ("cancelled", "closed")
    assert (cancelled["usage"]["calls"], StepRun.objects.get(path="both.a").output) == (3, None)


def test_the_api_keeps_clients_apart_and_starts_once_for_a_key(program, operator, admin):
    publish({"id": "a", "value": "n + 1"}, input=["n"])
    key = {"Idempotency-Key": "k"}
    first, again = (program.post("/pipelines/job/runs", {"input": {"n": 1}}, **key).json() for _ in range(2))
    assert (first["id"], first["output"]) == (again["id"], 2)
    assert program.post("/pipelines/job/runs", {"input": {"n": 2}}, **key).status_code == 409
    assert program.post("/pipelines/job/runs", {"input": {}}).json() == {
        "detail": 'input: the pipeline needs "n"'
    }
    assert program.post("/pipelines/nope/runs", {"input": {}}).status_code == 404
    assert program.post(f"/pipeline-runs/{first['id']}/cancel").status_code == 409
    stranger = Person("stranger", "client")
    assert stranger.get(f"/pipeline-runs/{first['id']}").status_code == 404
    assert [
        len(who.get("/pipeline-runs", status="done").json()["items"]) for who in (stranger, operator)
    ] == [0, 1]
    publish(prompt("a"))
    assert "needs a model" in program.post("/pipelines/job/runs", {"input": {}}).json()["detail"]


def test_a_webhook_never_gets_an_unchecked_text_as_output(model, settings):
    settings.PRIVATE_HOSTS, model.writer, got = {"127.0.0.1"}, [RIGHT], []
    with Listener(
        lambda path, headers, body: got.append((path, json.loads(body))) or (200, {}, "")
    ) as receiver:
        add_webhook(f"{receiver.url}/all", actor=None)
        add_webhook(f"{receiver.url}/runs", ["run.passed"], actor=None)
        rested(start(prompt("a"))), rested(start(REVIEW))
        address_events()
        for delivery in Delivery.objects.order_by("pk"):
            attempt(delivery.pk)
    assert [(path, e["type"], e["data"]["output"], e["data"].get("unchecked_output")) for path, e in got] == [
        ("/all", "pipeline.done", None, RIGHT),
        ("/all", "run.passed", RIGHT, None),
        ("/runs", "run.passed", RIGHT, None),
        ("/all", "pipeline.done", RIGHT, None),
    ]


@pytest.mark.parametrize("by", ["reference", "age"])
def test_erasure_leaves_no_text(model, admin, settings, by):
    model.writer = ["candle brief", RIGHT]
    rested(run := start(prompt("brief"), REVIEW, reference="T-1"))
    address_events()
    settings.RETENTION_DAYS, long_ago = 1, timezone.now() - timedelta(2)
    for kind in (PipelineRun, Run):
        kind.objects.update(created_at=long_ago, updated_at=long_ago)
    erase(Whose("T-1"), actor=None) if by == "reference" else tidy_up()
    assert "candle" not in str(
        [*PipelineRun.objects.values(), *StepRun.objects.values(), Run.objects.get().texts.input]
    )
    assert (shown(run)["erased"], shown(run)["usage"]["calls"]) == (True, 2)
    assert "were erased" in admin.web.get(run.get_absolute_url()).text


def test_a_run_keeps_its_version_and_two_admins_do_not_overwrite_each_other(model, admin):
    model.writer = ["Old"]
    run = start(prompt("a"))
    page = Form(admin, "/pipelines/job/edit/")
    publish({"id": "b", "value": "2"})
    assert (
        "saved version 2 while you were editing" in page.post(source=source({"id": "c", "value": "3"})).text
    )
    assert (rested(run)["output"], Pipeline.named("job", None).version.number) == ("Old", 2)
    Form(admin, "/pipelines/job/edit/").post(source=source({"id": "c", "value": "3"}), to_compare="")
    assert (Pipeline.named("job", None).version.number, Pipeline.named("job", None).versions.count()) == (
        2,
        3,
    )
    admin.web.post("/pipelines/job/versions/", {"use": 1})
    assert Pipeline.named("job", None).version.number == 1


def test_a_comparison_counts_passes_and_cost_and_touches_nothing_real(model, endpoints, admin):
    model.writer = lambda asked: (
        RIGHT
        if "Mind the total" in asked.text
        else "Mind the total"
        if "<hint>" in asked.text
        else WRONG_TOTAL
    )
    plain, helped = (
        publish(REVIEW),
        publish(prompt("hint"), {"id": "refund", "http": {"name": "refund"}}, REVIEW),
    )
    comparison = actions.compare(plain, helped, [Item(ORDER), Item(ORDER | {"n": 2})], actor=admin.user)
    work()
    before, after = sides_of(comparison, admin.user)
    assert (before.pass_rate, before.counts["escalated"], after.pass_rate) == (0, 2, 1)
    assert float(before.cost_an_item) == float(after.cost_an_item) == 0.00104
    assert (Run.objects.count(), Event.objects.count(), endpoints.calls) == (0, 0, [])
    assert "100%" in admin.web.get(comparison.get_absolute_url()).text
    assert admin.get("/pipeline-runs").json()["items"] == []


def test_a_models_result_cannot_stand_in_for_a_fact(model):
    model.writer = ["https://pay.example.com/invented"]
    assert 'would replace the input\'s "link"' in rested(start(prompt("link"), REVIEW))["error"]


def test_a_rejected_key_shows_in_the_banner_and_uses_none_of_the_time_for_rate_limits(model, operator):
    model.writer = [Say(status=529), Say(status=401), Say(status=529), "Fine"]
    run = start(prompt("a"))
    work()
    StepRun.objects.update(progress={"busy_since": 1}, not_before=timezone.now())
    work()
    assert "rejected the API key" in operator.web.get("/pipelines/").text
    assert rested(run)["output"] == "Fine"
    assert "rejected the API key" not in operator.web.get("/pipelines/").text


def test_nothing_is_sent_after_the_deadline_however_late_the_sweeper(endpoints):
    start({"id": "refund", "http": {"name": "refund"}}, timeout_s=60)
    PipelineRun.objects.update(deadline=timezone.now())
    work()
    assert endpoints.calls == []


def test_an_optional_review_rejected_after_the_deadline_does_not_bar_resuming(model, operator):
    model.writer = [NO_DATE]
    run = start({"id": "both", "parallel": [REVIEW | {"optional": True}, prompt("a")]}, timeout_s=60)
    Workload().execute(Run.objects.get().pk)
    run_out_of_time()
    operator.decide(operator.claim(), "reject", reason="Wrong")
    actions.resume(run, actor=operator.user)
    assert rested(run)["output"] == {"reply": None, "a": NO_DATE}


def with_a_failed_branch(model, **keys):
    model.writer = lambda asked: Say(status=400) if "<a>" in asked.text else NO_DATE
    return start({"id": "both", "parallel": [REVIEW, prompt("a")], **keys})


def test_a_failed_branch_fails_the_run_at_once_and_what_a_person_then_does_is_kept(model, operator):
    run = with_a_failed_branch(model)
    failed = rested(run)
    assert (failed["status"], failed["error"][:7]) == ("failed", "both.a:")
    assert failed["states"] == {"both": "failed", "both.reply": "waiting", "both.a": "failed"}
    operator.decide(operator.claim(), "edit", text=RIGHT)
    assert rested(run)["status"] == "failed"
    model.writer = ["Mended"]
    actions.resume(run, actor=operator.user)
    assert (rested(run)["output"], Run.objects.count()) == ({"reply": RIGHT, "a": "Mended"}, 1)


def test_an_optional_step_with_a_failed_branch_still_waits_for_its_review(model):
    assert rested(with_a_failed_branch(model, optional=True))["status"] == "waiting"


def test_a_run_that_has_been_erased_takes_no_late_result(model, operator, settings):
    rested(run := with_a_failed_branch(model))
    address_events()
    settings.RETENTION_DAYS, long_ago = 1, timezone.now() - timedelta(2)
    PipelineRun.objects.update(created_at=long_ago, updated_at=long_ago)
    tidy_up()
    operator.decide(operator.claim(), "edit", text=RIGHT)
    assert (rested(run)["erased"], StepRun.objects.exclude(output=None).count()) == (True, 0)


def test_a_run_that_timed_out_can_be_cancelled_with_its_open_review(model, operator):
    model.writer = [NO_DATE]
    run = start({"id": "both", "parallel": [REVIEW, prompt("a")]}, timeout_s=60)
    Workload().execute(Run.objects.get().pk)
    run_out_of_time()
    url = run.get_absolute_url()
    assert "Cancel run" in operator.web.get(url).text
    operator.web.agree(f"{url}cancel/")
    assert (shown(run)["status"], Escalation.objects.get().state) == ("cancelled", "closed")
    assert "Cancel run" not in operator.web.get(url).text


def test_a_comparison_names_the_line_that_it_cannot_use(admin):
    publish(prompt("a"))
    publish(prompt("b"), input=["message"])
    file = SimpleUploadedFile("tickets.jsonl", b'{"input": {"message": "Hi"}}\n{"input": {"note": "Hi"}}')
    page = admin.web.post("/pipelines/job/versions/", {"first": 1, "second": 2, "file": file})
    assert "tickets.jsonl, line 2: input: the pipeline needs" in page.text
    assert not PipelineRun.objects.exists()


def test_erasing_a_run_takes_the_copies_that_a_comparison_made_of_its_input(model, admin):
    model.writer = [RIGHT]
    rested(start(REVIEW))
    publish(prompt("a"))
    admin.web.post("/pipelines/job/versions/", {"first": 1, "second": 2})
    work()
    erase(Whose(run=str(Run.objects.get().uid)), actor=None)
    assert [run.input for run in PipelineRun.objects.all()] == [{}] * 3
