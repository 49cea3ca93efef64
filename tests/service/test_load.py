"""Large inputs are refused before the work, or done without holding others up."""

import io
import sqlite3
from itertools import count

import pytest
from django.db import OperationalError, connection
from django.test import Client
from openpyxl import Workbook

from reviewloop.core.db import patience_s
from reviewloop.engine.errors import TooLarge
from reviewloop.engine.requests import item
from reviewloop.engine.requests.item import Item
from reviewloop.engine.reviews import review
from reviewloop.operations import health
from reviewloop.operations.erasure import erase
from reviewloop.operations.finding import Whose
from reviewloop.runs import intake
from reviewloop.runs.actions import Submission
from reviewloop.runs.display.markup import differences
from reviewloop.runs.models import Intake, Run, RunTexts
from reviewloop.runtime.files import from_xlsx
from reviewloop.runtime.files.items import read_items
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER, WRONG_TOTAL
from tests.support.people import finished, publish


@pytest.fixture
def large_batch(db, monkeypatch):
    for name, small in {"MOST_AT_ONCE": 3, "PART": 2, "REST_S": 0}.items():
        monkeypatch.setattr(intake, name, small)
    submissions = [Submission.new(Item(ORDER, RIGHT, f"R-{n}"), 7, ["eu"], {"n": n}) for n in range(5)]
    return intake.submit_batch(publish(), submissions, actor=None)


def test_a_large_batch_is_accepted_whole_and_becomes_runs_in_parts(large_batch, operator):
    assert (Run.objects.count(), Intake.objects.count()) == (0, 3)
    assert "0 of 5 finished" in operator.web.get(large_batch.get_absolute_url()).text
    publish(context="A later version")
    intake.admit_all()
    runs = large_batch.runs.order_by("pk")
    assert [
        (r.reference, r.version.number, r.priority, r.tags.get().name, r.texts.metadata) for r in runs
    ] == [(f"R-{n}", 1, 7, "eu", {"n": n}) for n in range(5)]


def test_erasure_finds_an_item_that_is_not_yet_a_run(large_batch):
    assert erase(Whose("R-4"), actor=None).counts["runs"] == 1
    assert (Intake.objects.count(), RunTexts.objects.filter(first_draft=None).count()) == (0, 1)


@pytest.mark.django_db(transaction=True)
def test_a_request_waits_only_so_long_for_a_locked_database(program, admin):
    publish()
    other = sqlite3.connect(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None
    assert Client().get("/readyz").status_code == 200
    if other is None:  # PostgreSQL locks rows, and never the whole
        return
    other.execute("BEGIN IMMEDIATE")
    patience = patience_s.set(0.01)
    try:
        posted = program.post("/runs", {"rubric": "invoice", "input": ORDER, "draft": RIGHT})
        form = admin.web.post("/admin/webhooks/", {"url": "https://hooks.example/a", "events": "run.passed"})
        probes = [Client().get(route).status_code for route in ("/healthz", "/readyz")]
        assert [posted.status_code, form.status_code, program.get("/runs").status_code, *probes] == [
            503,
            503,
            200,
            200,
            503,
        ]
    finally:
        patience_s.reset(patience)
        other.close()
    assert Client().get("/readyz").status_code == 200


def test_a_full_disk_shows_on_the_probe_and_the_status_page(admin, monkeypatch):
    def full(**_):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(health, "writing", full)
    assert (Client().get("/readyz").status_code, Client().get("/healthz").status_code) == (503, 200)
    assert "Nothing can be stored" in admin.web.get("/admin/").text
    monkeypatch.setattr(health, "LEAST_FREE_BYTES", 2**60)
    assert ("disk is full" in health.why_not_ready()) == (connection.vendor == "sqlite")


def test_differences_are_made_on_demand_and_stay_by_the_word_in_a_long_list(operator, model):
    model.writer = [WRONG_TOTAL]
    url = finished(NO_DATE, publish(writer=WRITER)).escalations.get().get_absolute_url()
    assert ["<ins>" in operator.web.get(url, headers=h).text for h in ({}, {"HX-Request": "true"})] == [
        False,
        True,
    ]
    lines = "- one item of the list\n" * 500
    assert (
        differences(f"{lines}old {lines}", f"{lines}new {lines}")
        == f"{lines}<del>old</del><ins>new</ins> {lines}"
    )


def test_what_is_too_large_is_refused_before_it_is_looked_at(program, monkeypatch):
    answer = program.post("/runs/batch", {"rubric": "invoice", "items": [5] * 1001})
    assert (answer.status_code, answer.json()["detail"]) == (
        413,
        "items: there are 1,001; the limit is 1,000",
    )
    monkeypatch.setattr(item, "_require_json", None)
    with pytest.raises(TooLarge):
        Item({"rows": [[1]] * 600_000})
    monkeypatch.setattr(from_xlsx, "MAX_ROWS", 2)
    book, file = Workbook(), io.BytesIO()
    for row in ("draft", "a", "b", "c"):
        book.active.append([row])
    book.save(file)
    monkeypatch.setattr(from_xlsx, "_items_sheet", lambda name, workbook: workbook.active)
    with pytest.raises(TooLarge, match="the sheet is past the limit of 2 rows"):
        read_items("a.xlsx", file.getvalue())


def test_a_review_has_one_limit_on_time_and_one_on_findings(program, monkeypatch):
    publish(criteria=[{"id": f"c{n}", "check": "amounts_grounded", "sources": "1"} for n in range(20)])
    body = {"rubric": "invoice", "input": {}, "draft": " and ".join(f"${n}" for n in range(2, 300))}
    said = program.post("/evaluate", body).json()
    assert (len(said["findings"]), len({one["criterion"] for one in said["findings"]})) == (1015, 20)
    monkeypatch.setattr(review, "monotonic", count(step=10).__next__)  # on a busy machine
    monkeypatch.setattr(review, "thread_time", count().__next__)  # each criterion takes a second
    said = program.post("/evaluate", body | {"draft": "Nothing"}).json()
    assert (said["passed"], len(said["errors"])) == (False, 17)


def test_reading_a_run_again_takes_one_query_beside_its_tokens_and_is_never_stale(
    program, operator, django_assert_num_queries
):
    run = finished(NO_DATE)
    Run.objects.update(submitter=program.user)
    program.get(f"/runs/{run.uid}")
    with django_assert_num_queries(3):
        assert program.get(f"/runs/{run.uid}").json()["status"] == "escalated"
    operator.decide(operator.claim(), "edit", text=RIGHT)
    assert program.get(f"/runs/{run.uid}").json()["output"] == RIGHT
