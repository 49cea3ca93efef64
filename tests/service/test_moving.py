"""What becomes of the copies of a rubric's texts when it moves. test_teams_apart.py crawls for them too."""

import json
from importlib import import_module

import pytest
from django.apps import apps

from reviewloop.core.errors import OutOfDate
from reviewloop.core.models import AuditEvent
from reviewloop.core.teams import add_team
from reviewloop.delivery.actions import add_webhook
from reviewloop.delivery.models import Delivery
from reviewloop.engine.requests.item import Item
from reviewloop.pipelines.models import PipelineRun, StepRun
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.models import Run
from reviewloop.studio import cases, suggesting
from reviewloop.studio.models import Case, Logs
from reviewloop.studio.moving import Move
from tests.support import pipelines
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER
from tests.support.model_server import Say
from tests.support.people import Person, case_of, finished, fresh, publish, work
from tests.support.receivers import deliver

HERS = ORDER | {"customer": "Zelda"}
REVIEW = {"id": "reply", "review": {"rubric": "invoice", "draft": json.dumps(f"{RIGHT} Zelda")}}


@pytest.fixture
def old(db):
    publish()
    return Person("old", "admin", "default")


@pytest.fixture
def new(db):
    add_team("hr", actor=None)
    return Person("new", "admin", "hr")


def move(slug="invoice"):
    """Returns what the dialog said."""
    planned = Move.of(Rubric.named(slug, None), "hr")
    said = " ".join(planned.consequences)
    planned.make(actor=None)
    return said


def move_as_0_3_did():
    Rubric.objects.filter(slug="invoice").update(team="hr")


def heard(receiver):
    return [(headers["path"], json.loads(body)["type"]) for headers, body in receiver.got]


def holds_her():
    return "Zelda" in str([*PipelineRun.objects.values(), *StepRun.objects.values()])


@pytest.fixture
def past(old, new, receiver):
    """Its pipeline has since dropped the rubric. A comparison has copied it, and its deliveries fail."""
    add_webhook(f"{receiver.url}/old", actor=None)
    pipelines.publish(REVIEW)
    started = old.post("/pipelines/job/runs", {"input": HERS, "reference": "T-1"}, **{"Idempotency-Key": "k"})
    work(count=False)
    pipelines.publish({"id": "a", "value": "1"})
    old.web.post("/pipelines/job/versions/", {"first": 1, "second": 2})
    work(count=False)
    receiver.answers = [500, 500]
    deliver()
    receiver.got.clear()
    return PipelineRun.objects.get(uid=started.json()["id"])


@pytest.mark.trial
@pytest.mark.parametrize("moved", [move, move_as_0_3_did])
def test_the_old_team_neither_reads_nor_is_sent_a_past_pipeline_run(past, old, new, admin, receiver, moved):
    add_webhook(f"{receiver.url}/new", team="hr", actor=None)
    moved()
    deliver()
    deliver()
    assert heard(receiver) == [("/new", "run.passed")]
    for run in PipelineRun.objects.all():
        statuses = [one.web.get(run.get_absolute_url()).status_code for one in (old, new, admin)]
        assert statuses == [404, 404, 200]
    for url in ("/pipelines/job/", run.comparison.get_absolute_url(), "/admin/deliveries/"):
        assert "T-1" not in old.web.get(url).text
    again = old.post("/pipelines/job/runs", {"input": HERS, "reference": "T-1"}, **{"Idempotency-Key": "k"})
    assert again.status_code == 404
    assert "at least one item" in admin.web.post("/pipelines/job/versions/", {"first": 1, "second": 2}).text
    assert "its pipeline" not in new.web.get(Run.objects.get().get_absolute_url()).text


@pytest.mark.trial
@pytest.mark.parametrize(("who", "by"), [("new", "run"), ("new", "reference"), ("old", "reference")])
def test_either_team_erases_a_closed_pipeline_run(past, old, new, who, by):
    assert "past runs of the pipeline job" in move()
    whose = {"run": str(Run.objects.get().uid)} if by == "run" else {"reference": "T-1"}
    erased = {"old": old, "new": new}[who].post("/erasures", whose).json()
    assert erased["runs_by_team"] == ({"hr": 4} if who == "new" else {"default": 3})
    assert (holds_her(), bool(Run.objects.get().erased_at)) == (False, who == "new")


def test_an_owner_erases_in_one_team_just_what_was_counted_under_it(past, admin):
    move()
    assert admin.post("/erasures", {"reference": "T-1", "team": "default"}).json()["runs"] == 0
    assert admin.post("/erasures", {"reference": "T-1", "team": "hr"}).json()["runs"] == 4


def test_erasing_again_finds_the_copies_that_0_3_left(past, new):
    PipelineRun.objects.update(copy_of=None)
    move_as_0_3_did()
    Run.objects.update(erased_at=past.created_at, reference=None)
    import_module("reviewloop.pipelines.migrations.0005_originals_of_copies").link(apps, None)
    assert new.post("/erasures", {"run": str(Run.objects.get().uid)}).json()["runs"] == 3
    assert not holds_her()


def test_a_pipeline_that_moves_takes_no_text_of_a_rubric_that_stays(past, old, new):
    publish(slug="letter")
    pipelines.publish(REVIEW | {"review": REVIEW["review"] | {"rubric": "letter"}})
    assert "past runs of the pipeline job" in move("letter")
    assert [one.get(f"/pipeline-runs/{past.uid}").status_code for one in (old, new)] == [404, 404]


def test_a_closed_run_is_not_resumed_and_its_open_review_is_the_new_teams(old, new, admin, model):
    model.writer = [Say(status=400)]
    review = REVIEW | {"review": {"rubric": "invoice", "draft": json.dumps(NO_DATE)}}
    run = pipelines.start({"id": "both", "parallel": [review, pipelines.prompt("a")]}, reference="T-1")
    pipelines.rested(run)
    assert old.web.get("/pipelines/").context["pipelines"][0].failed == 1
    pipelines.publish(pipelines.prompt("a"))
    move()
    assert old.web.get("/pipelines/").context["pipelines"][0].failed == 0
    assert "has moved" in admin.post(f"/pipeline-runs/{run.uid}/resume").json()["detail"]
    old.post("/erasures", {"reference": "T-1"})
    assert new.decide(new.claim(), "edit", text=f"{RIGHT} Zelda").status_code == 200
    assert (pipelines.rested(run)["erased"], holds_her()) == (True, False)


def test_waiting_deliveries_go_to_the_new_team_and_each_admin_sees_their_own(old, new, admin, receiver):
    add_webhook(f"{receiver.url}/old", actor=None)
    for draft, reference in [
        (RIGHT, "arrived"),
        (RIGHT, "retried"),
        (RIGHT, "given-up"),
        (NO_DATE, "unwanted"),
    ]:
        finished(draft, reference=reference)
    receiver.answers = [200, 500, 500, 500]
    deliver()
    Delivery.objects.filter(run__reference="given-up").update(state="failed")
    add_webhook(f"{receiver.url}/new", ["run.passed"], "hr", actor=None)
    receiver.got.clear()

    said = move()
    assert "those of hr instead: run.passed." in said and "takes them: run.escalated." in said
    assert [(one.run.reference, one.state) for one in Delivery.visible_to(new.user).order_by("pk")] == [
        ("retried", "pending"),
        ("given-up", "failed"),
    ]
    page = old.web.get("/admin/deliveries/").text
    assert (page.count("has moved to another team"), "retried" in page, "Send again" in page) == (
        3,
        False,
        False,
    )
    for delivery in Delivery.objects.filter(webhook__team="default"):
        assert admin.web.post(f"/admin/deliveries/{delivery.pk}/again/").status_code == 409
    deliver()
    assert heard(receiver) == [("/new", "run.passed")]


def test_the_dialog_says_if_the_new_team_has_no_operator(old, new):
    planned = Move.of(Rubric.named("invoice", None), "hr")
    assert "hr has no operator" in str(planned.consequences)
    Person("theirs", "operator", "hr")
    assert "no operator" not in str(planned.consequences)


def test_conversations_with_one_id_stay_apart(old, new):
    ours = [finished(RIGHT, conversation=name, reference="SP-1") for name in ("c-1", "c-1", "c-2", "c-3")]
    letter = publish(slug="letter", team="hr")
    theirs = [finished(RIGHT, letter, "SP-1", conversation=name) for name in ("c-1", "c-3", "invoice/c-3")]
    said = move()
    assert "get a new one" in said and "hr uses some of the same references" in said
    assert [fresh(run).conversation[:11] for run in ours[:3]] == ["invoice/c-1", "invoice/c-1", "c-2"]
    assert [new.post("/erasures", {"run": str(run.uid)}).json()["runs"] for run in theirs] == [1, 1, 1]


def test_a_run_that_the_old_teams_limit_stalled_goes_on(old, new, admin, model):
    model.writer = [RIGHT]
    admin.web.post("/admin/teams/default/", {"daily_limit_usd": "0"})
    run = finished(None, publish(writer=WRITER))
    assert "default" in run.waiting_for
    move()
    work(count=False)
    assert fresh(run).status == "passed"


def test_of_two_moves_at_once_the_second_is_refused(old, new):
    add_team("sales", actor=None)
    second = Move.of(Rubric.named("invoice", None), "sales")
    move()
    with pytest.raises(OutOfDate):
        second.make(actor=None)
    assert AuditEvent.objects.filter(action="rubric.moved").count() == 1


def test_an_owner_is_shown_each_team_that_has_anything_of_a_reference_and_erases_in_one(old, new, admin):
    finished(RIGHT, reference="SP-1")
    assert 'name="team" value="default"' in admin.web.get("/admin/erasure/", {"reference": "SP-1"}).text
    publish(slug="letter", team="hr")
    cases.add("letter", [case_of(Item(ORDER, RIGHT, "SP-1"), [], [])], actor=None)
    logs = json.dumps({"id": "SP-1", "messages": [{"role": "assistant", "content": "Hello"}]})
    suggesting.start("letter", suggesting.Given("en-US", ""), logs.encode(), actor=new.user)
    assert "Erase in hr alone" in admin.web.get("/admin/erasure/", {"reference": "SP-1"}).text
    admin.web.post("/admin/erasure/", {"reference": "SP-1", "team": "default"})
    assert (Run.objects.get().reference, Case.objects.count(), Logs.objects.count()) == (None, 1, 1)
    assert old.get("/audit", action="reference.erased").json()["items"]
