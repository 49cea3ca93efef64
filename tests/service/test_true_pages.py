"""A page or a download says what is so, and offers only what can be done."""

import csv
import io
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import load_workbook

from escalations.models import Decision, Escalation
from reviewloop.delivery.actions import add_webhook, address_events, remove_webhook
from reviewloop.engine.requests.item import Item
from reviewloop.lifecycle.actions import run_again
from reviewloop.runs.actions import Submission
from reviewloop.runs.intake import submit_batch
from tests.support import pipelines
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRONG_TOTAL, WRONG_TOTAL_NO_DATE
from tests.support.people import finished, publish, queue_run, skip_waits, work


def batch_of(*items, rubric=None):
    batch = submit_batch(
        rubric or publish(), [Submission.new(item) for item in items], "orders.csv", actor=None
    )
    work()
    return batch


def download(person, batch, kind):
    return b"".join(person.web.get(f"{batch.get_absolute_url()}results.{kind}").streaming_content)


def rows_of(person, batch):
    return list(csv.DictReader(io.StringIO(download(person, batch, "csv").decode("utf-8-sig"), newline="")))


def text_at_desk(person, item):
    return person.web.get(item.get_absolute_url()).context["candidate"].text


def test_a_decided_item_shows_the_text_that_was_decided(operator, colleague):
    item = finished(WRONG_TOTAL).escalations.get()
    colleague.post(f"/escalations/{item.pk}/edit", {"text": "Mine, unused"}, "put")
    operator.decide(operator.claim(), "edit", text=RIGHT)
    assert [text_at_desk(person, item) for person in (operator, colleague)] == [RIGHT, RIGHT]
    assert "Mine, unused" in colleague.web.get(item.get_absolute_url()).text


def test_an_audits_correction_shows_on_its_item_and_its_run(operator):
    run = finished(RIGHT, publish(review={"audit_rate": 1}))
    operator.decide(operator.claim(), "edit", text=f"{RIGHT} Corrected")
    assert text_at_desk(operator, run.escalations.get()) == f"{RIGHT} Corrected"
    assert "Corrected</ins>" in operator.web.get(run.get_absolute_url()).text


def test_a_second_looks_row_has_the_edits_findings(operator, colleague):
    finished(WRONG_TOTAL, publish(review={"four_eyes": True}))
    operator.decide(operator.claim(), "edit", text=NO_DATE, overrides=["due_date"], reason="Agreed")

    def rows(criterion=""):
        return [names for _, names in colleague.web.get("/queue/", {"criterion": criterion}).context["rows"]]

    assert (rows(), rows("due_date"), rows("total")) == ([["Due date"]], [["Due date"]], [])


def test_a_batchs_row_follows_the_new_run(operator):
    batch = batch_of(Item(ORDER, WRONG_TOTAL, "first"), Item(ORDER, RIGHT, "second"))
    run = batch.runs.get(reference="first")
    for _ in range(2):
        run = run_again(run, actor=operator.user)
        work()
    operator.decide(operator.claim(), "edit", text=RIGHT)
    rows = [(row["reference"], row["status"], row["output"]) for row in rows_of(operator, batch)]
    assert rows == [("first", "approved", RIGHT), ("second", "passed", RIGHT)]
    for url in (batch.get_absolute_url(), "/batches/"):
        page = operator.web.get(url).text
        assert ("1 approved" in page, "cancelled" in page) == (True, False)


def test_a_rows_findings_are_of_its_own_text_and_it_says_who_edited(operator):
    batch = batch_of(*[Item(ORDER, WRONG_TOTAL_NO_DATE)] * 3)
    operator.decide(operator.claim(), "edit", text=RIGHT)
    operator.decide(operator.claim(), "edit", text=NO_DATE, overrides=["due_date"], reason="Agreed")
    rows = [(re.findall(r"(?m)^\w+", row["findings"]), row["edited_by"]) for row in rows_of(operator, batch)]
    assert rows == [([], "operator"), (["due_date"], "operator"), (["total", "due_date"], "")]


def test_the_workbook_has_each_text_exactly_and_as_text(operator):
    texts = ["- a list\n- of two", "=1+1", "007", "#N/A", " <r>x</r> ", "👍 " * 20_000]
    rubric = publish(criteria=[{"id": "any", "check": "forbids", "phrases": ["never"]}])
    batch = batch_of(*(Item(ORDER, text, "+4915112345") for text in texts), rubric=rubric)
    _, *rows = load_workbook(io.BytesIO(download(operator, batch, "xlsx"))).active.rows
    assert ["".join(cell.value or "" for cell in (row[4], *row[8:])) for row in rows] == texts
    assert {(row[0].value, row[0].data_type, row[4].data_type) for row in rows} == {("+4915112345", "s", "s")}
    assert "apostrophe" in operator.web.get(batch.get_absolute_url()).text


@pytest.mark.trial
def test_the_next_item_keeps_its_place_on_the_second_page(operator):
    rubric = publish()
    for number in range(53):
        queue_run(NO_DATE, rubric, str(number))
    work(count=False)
    group = f"?cause={Escalation.objects.first().cause_id}"
    second = f"{group}&cursor=" + operator.web.get(f"/queue/{group}").context["page"].next
    desk = operator.web.post(f"/queue/next/{second}", follow=True)
    shown = [desk.context[name].run.reference for name in ("before", "item", "after")]
    assert (shown, len(desk.context["rail"])) == (["49", "50", "51"], 3)
    reached = []
    for _ in range(3):
        skip = unescape(re.search(r'formaction="([^"]*/skip/[^"]*)', desk.text)[1])
        reached.append((desk := operator.web.post(skip, follow=True)).context["item"].run.reference)
    assert reached == ["51", "52", "0"]
    last_of_first = Escalation.objects.get(run__reference="49").get_absolute_url()
    assert operator.web.get(last_of_first).context["after"].run.reference == "50"


def test_undo_covers_a_whole_bulk_rejection_wherever_one_goes_next(operator):
    first, *items, _ = (finished(NO_DATE).escalations.get() for _ in range(5))
    operator.web.post(first.get_absolute_url(), {"action": "reject", "reason": "Old", "version": 1})
    operator.web.post(
        "/queue/bulk/", {"action": "reject", "reason": "Old", "item": [f"{i.pk}:1" for i in items]}
    )
    undoable = operator.web.post("/queue/next/", follow=True).context["undoable"]
    operator.web.post("/queue/undo/", {"item": [decision.escalation_id for decision in undoable]})
    assert [decision.escalation for decision in Decision.objects.all()] == [first]


def test_an_audit_item_is_not_rejected_in_bulk(operator):
    item = finished(RIGHT, publish(review={"audit_rate": 1})).escalations.get()
    answer = operator.web.post("/queue/bulk/", {"action": "reject", "reason": "Old", "item": f"{item.pk}:1"})
    assert ("has to be read" in answer.text, Decision.objects.count()) == (True, 0)


def test_no_button_is_offered_that_cannot_work(admin):
    webhook = add_webhook("https://hooks.example/never-called", actor=None)
    publish()
    run = pipelines.start(
        {"id": "reply", "review": {"rubric": "invoice", "draft": "text"}}, input=ORDER | {"text": NO_DATE}
    )
    work()
    admin.decide(admin.claim(), "reject", reason="No")
    skip_waits()
    work()
    address_events()
    remove_webhook(webhook, actor=admin.user)
    deliveries, failed = (admin.web.get(url).text for url in ("/admin/deliveries/", run.get_absolute_url()))
    assert ("webhook removed" in deliveries, "Send again" in deliveries) == (True, False)
    assert ("Run that review again first" in failed, "Resume from" in failed) == (True, False)


def test_a_second_look_shows_what_the_input_was_before(operator, colleague):
    run = finished(NO_DATE, publish(review={"four_eyes": True}))
    operator.decide(operator.claim(), "send_back", reason="Moved", input_patch={"due_date": "2031-01-01"})
    work()
    page = colleague.web.get(run.escalations.get(state="open").get_absolute_url()).text
    assert re.search("Before</h3>.*2027-03-14.*After</h3>.*2031-01-01", page)


def test_an_uploads_preview_warns_of_a_misnamed_column(operator):
    publish()
    file = SimpleUploadedFile("orders.csv", b"due_dat,draft\n2027-03-14,Hello\n")
    assert (
        "cannot be checked in full"
        in operator.web.post("/runs/upload/", {"rubric": "invoice", "file": file}).text
    )
