import pytest
from django.test import Client

from reviewloop.core.models import Token
from reviewloop.runs.models import Run
from tests.support.invoice import NO_DATE, ORDER, RIGHT, TONE, WRITER, WRONG_TOTAL
from tests.support.people import Person, publish, work

BODY = {"rubric": "invoice", "input": ORDER, "draft": RIGHT}


@pytest.fixture(autouse=True)
def rubric(db):
    return publish()


def test_a_run_from_submission_to_release(program, model):
    publish(writer=WRITER)
    model.writer = [RIGHT]
    metadata = {"z": "secret-route", "a": [1.5, None]}
    accepted = program.post(
        "/runs", BODY | {"draft": WRONG_TOTAL, "reference": "INV-1", "metadata": metadata}
    )
    assert (accepted.status_code, accepted.json()["status"], accepted.json()["output"]) == (
        202,
        "queued",
        None,
    )
    work()
    run = program.get(f"/runs/{accepted.json()['id']}").json()
    assert (run["status"], run["best_round"], run["output"], run["rubric_version"]) == ("passed", 2, RIGHT, 2)
    assert run["rounds"][0]["findings"][0]["detail"] == "says $140; the total is $120"
    assert run["usage"] == {
        "calls": 1,
        "input_tokens": 60,
        "output_tokens": 40,
        "cost_usd": "0.00052",
        "recorded": False,
    }
    assert list(run["metadata"].items()) == list(metadata.items())
    assert "secret-route" not in model.calls[0].text


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"rubric": "invoce"}, 404, 'did you mean "invoice"'),
        ({"draf": "x"}, 422, "draf"),
        ({"input": []}, 422, "input"),
        ({"draft": None}, 422, "no writer"),
        ({"draft": "x" * 200_001}, 413, "200,000"),
        ({"input": {"a": "x" * 2_100_000}}, 413, "2 MB"),
        ({"input": nested(51)}, 422, "50 deep"),
        ({"input": {"a": float("nan")}}, 422, "not a number"),
        ({"draft": "a\0"}, 422, "U+0000"),
        ({"input": {"a": "\ud800"}}, 422, "U+D800"),
        ({"priority": 10**20}, 422, "priority"),
        ({"supersede": True}, 422, "reference"),
    ],
    ids=range(12),
)
def test_bad_input_is_named_and_nothing_is_stored(program, change, status, cause):
    answer = program.post("/runs", BODY | change)
    assert (answer.status_code, Run.objects.count()) == (status, 0)
    assert cause in answer.json()["detail"]


@pytest.mark.parametrize(
    "body", [b"{", b"\xff", b"[" * 100_000, b"[]", b'{"input": ' + b"9" * 5000 + b"}"], ids=range(5)
)
def test_a_body_that_is_not_a_json_object(program, body):
    answer = program.post("/runs", body)
    assert (answer.status_code, type(answer.json()["detail"])) == (422, str)


def test_a_run_that_needs_a_model_where_none_is_set(program):
    publish(TONE)
    answer = program.post("/runs", BODY)
    assert (answer.status_code, "ANTHROPIC_API_KEY" in answer.json()["detail"]) == (422, True)


def test_tokens(program):
    assert Client().get("/api/v1/runs").status_code == 401
    assert Client().get("/healthz").status_code == program.get("/runs").status_code == 200
    assert program.token not in str(Token.objects.values())
    program.user.is_active = False
    program.user.save()
    assert program.get("/runs").status_code == 401


def test_a_client_reads_only_its_own(program, manager):
    id, other = program.post("/runs", BODY).json()["id"], Person("other", "client")
    assert other.get(f"/runs/{id}").status_code == other.post(f"/runs/{id}/cancel").status_code == 404
    assert (other.get("/runs").json()["items"], len(manager.get("/runs").json()["items"])) == ([], 1)
    assert manager.post(f"/runs/{id}/cancel").status_code == 403
    assert program.get("/runs/nonsense").status_code == program.get("/nonsense").status_code == 404


def test_an_idempotency_key(program, admin):
    key = {"Idempotency-Key": "k"}
    first, again = (program.post("/runs", BODY, **key).json()["id"] for _ in range(2))
    assert first == again != admin.post("/runs", BODY, **key).json()["id"]
    assert program.post("/runs", BODY | {"draft": "x"}, **key).status_code == 409
    assert Run.objects.count() == 2


def test_a_batch_is_all_or_nothing(program):
    item = {"input": ORDER, "draft": RIGHT}
    refused = program.post("/runs/batch", {"rubric": "invoice", "items": [item, {"input": {}}]})
    assert (refused.status_code, refused.json()["detail"][:8]) == (422, "items[1]")
    assert program.post("/runs/batch", {"rubric": "invoice", "items": [item] * 1001}).status_code == 413
    assert not Run.objects.exists()
    ids = program.post(
        "/runs/batch", {"rubric": "invoice", "items": [item | {"reference": r} for r in "ab"]}
    ).json()
    assert [program.get(f"/runs/{run['id']}").json()["reference"] for run in ids["items"]] == ["a", "b"]


def test_lists_filter_and_page(program):
    for number in range(5):
        program.post("/runs", BODY | {"reference": str(number), "draft": NO_DATE if number % 2 else RIGHT})
    work()
    first = program.get("/runs", limit=3).json()
    second = program.get("/runs", limit=3, cursor=first["next"]).json()
    assert ("".join(run["reference"] for run in first["items"] + second["items"]), second["next"]) == (
        "43210",
        None,
    )
    assert not {"output", "rounds", "input"} & first["items"][0].keys()
    assert len(program.get("/runs", status="escalated", rubric="invoice").json()["items"]) == 2
    assert len(program.get("/runs", updated_since=first["items"][1]["updated_at"]).json()["items"]) == 2
    for bad in (
        {"limit": 201},
        {"cursor": "x"},
        {"cursor": "WyJ4Il0="},
        {"status": "x"},
        {"reference": "\0"},
    ):
        assert program.get("/runs", **bad).status_code == 422


def test_cancelling(program, operator):
    passed, escalated = (
        program.post("/runs", BODY | {"draft": draft}).json()["id"] for draft in (RIGHT, NO_DATE)
    )
    work()
    assert program.post(f"/runs/{passed}/cancel").status_code == 409
    assert program.post(f"/runs/{escalated}/cancel").json()["stop_reason"] == "cancelled"
    assert operator.get("/escalations").json()["items"] == []


def test_supersede_cancels_only_the_callers_unreleased_runs(program, admin):
    body = BODY | {"reference": "INV-1"}
    for caller, draft in ((program, RIGHT), (program, NO_DATE), (admin, NO_DATE)):
        caller.post("/runs", body | {"draft": draft})
    work()
    program.post("/runs", body | {"supersede": True})
    assert [run.status for run in Run.objects.order_by("id")] == [
        "passed",
        "cancelled",
        "escalated",
        "queued",
    ]


def test_evaluate_runs_only_the_built_in_checks(program):
    answer = program.post("/evaluate", BODY).json()
    assert answer == {
        "examined": {"total": 2, "due_date": 1, "pay_link": None, "no_discount": None},
        "evidence": [],
        "passed": True,
        "findings": [],
        "errors": [],
        "unjudged": [],
        "releasable": True,
    }
    publish(TONE, {"id": "own", "check": "command", "name": "x"})
    answer = program.post("/evaluate", BODY).json()
    assert (answer["passed"], answer["unjudged"], answer["errors"]) == (False, ["tone", "own"], [])
    assert program.post("/evaluate", BODY | {"input": {}}).json()["errors"][0]["criterion"] == "total"


def test_a_later_item_of_a_batch_supersedes_an_earlier_one(program):
    item = {"input": ORDER, "draft": RIGHT, "reference": "INV-1", "supersede": True}
    program.post("/runs/batch", {"rubric": "invoice", "items": [item, item]})
    listed = program.get("/runs", rubric="", status="", updated_since="").json()["items"]
    assert [run["status"] for run in listed] == ["queued", "cancelled"]
