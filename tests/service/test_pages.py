import csv
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from reviewloop.core.actions import setup_code
from reviewloop.core.models import User
from reviewloop.engine.requests.item import Item
from reviewloop.runs.actions import Submission
from reviewloop.runs.intake import submit_batch
from reviewloop.runs.models import Run
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER, WRONG_TOTAL
from tests.support.people import PASSWORD, finished, publish, work

HTMX = {"HX-Request": "true", "HX-Current-URL": "http://testserver/queue/1/"}


def test_the_first_admins_link_works_once(db):
    link, form = f"/setup/{setup_code()}/", {"username": "root", "password": PASSWORD}
    assert Client().post("/setup/guess/", form).status_code == 404
    assert b"too short" in Client().post(link, form | {"password": "x"}).content
    assert Client().post(link, form, follow=True).request["PATH_INFO"] == "/rubrics/"
    assert Client().post(link, form | {"username": "second"}).status_code == 404
    assert User.objects.get().role == "admin"


def test_each_role_lands_on_its_own_page(operator, manager, admin, program):
    for name, page in (
        ("operator", "/queue/"),
        ("manager", "/trends/"),
        ("admin", "/rubrics/"),
        ("program", "/sign-in/"),
    ):
        landed = Client().post("/sign-in/", {"username": name, "password": PASSWORD}, follow=True)
        assert landed.request["PATH_INFO"] == page


def test_an_expired_sign_in_never_lands_inside_a_fragment(db):
    answer = Client(enforce_csrf_checks=True).post("/queue/1/edit/", headers=HTMX)
    assert (answer.content, answer["HX-Redirect"]) == (b"", "/sign-in/?next=%2Fqueue%2F1%2F")


def test_submitting_by_form(operator):
    publish()
    form = {"rubric": "invoice", "input": json.dumps(ORDER), "draft": "a\r\nb", "tags": "eu, vip"}
    refused = operator.web.post("/runs/new/", form | {"input": "{oops"})
    assert (b"not JSON" in refused.content, b"{oops" in refused.content) == (True, True)
    assert operator.web.post("/runs/new/", form).url == Run.objects.get().get_absolute_url()
    assert (Run.objects.get().texts.first_draft, Run.objects.get().tags.count()) == ("a\nb", 2)


def test_trying_a_draft_needs_no_model_and_stores_nothing(manager):
    publish(writer=WRITER)
    page = manager.web.post(
        "/try/", {"rubric": "invoice", "input": json.dumps(ORDER), "draft": WRONG_TOTAL}, headers=HTMX
    )
    assert (b">$140</mark>" in page.content, Run.objects.count()) == (True, 0)


def test_a_regression_is_shown(operator, model):
    model.writer = [NO_DATE, "It is due March 14, 2027."]
    page = operator.web.get(finished(rubric=publish(writer=WRITER)).get_absolute_url()).text
    assert all(words in page for words in ("fixed Due date", "broke Total", "broke Pay link"))


def test_an_upload_from_excel_is_previewed_submitted_and_downloaded(operator):
    publish(values={"total": "sum([i.qty * i.unit_price for i in items])", "link": "name"})
    sheet = "\ufeffReference;Name;Due Date;items.qty;items.unit_price;Draft\r\n"
    sheet += '00123;Zoë;2027-03-14;3;40;"Zoë,\n$120 by March 14"\r\n'

    def upload(text, **form):
        file = SimpleUploadedFile("orders.csv", text.encode())
        return operator.web.post("/runs/upload/", {"rubric": "invoice", "file": file, **form})

    assert "Submit 1 run" in upload(sheet).text
    assert "line 4" in upload(sheet + "00124;Bo;2027-03-14;1;1;\r\n", submit="yes").text
    assert not Run.objects.exists()
    batch = upload(sheet, submit="yes").url
    work()
    assert "1 of 1 finished" in operator.web.get(batch).text
    download = b"".join(operator.web.get(batch + "results.csv").streaming_content).decode("utf-8-sig")
    [row] = csv.DictReader(io.StringIO(download, newline=""))
    assert (row["reference"], row["status"], row["output"]) == ("00123", "passed", "Zoë,\n$120 by March 14")


def test_a_held_run_does_not_read_as_passed_in_a_batchs_results(operator):
    rubric = publish(review={"hold_when": "true"})
    batch = submit_batch(rubric, [Submission.new(Item(ORDER, RIGHT))], actor=None)
    work(count=False)
    assert b",escalated,held," in operator.web.get(f"{batch.get_absolute_url()}results.csv").getvalue()


@pytest.mark.parametrize(
    ("filters", "shown"),
    [({"status": "passed"}, "good"), ({"reference": "BA"}, "bad"), ({"tag": "eu"}, "bad")],
)
def test_the_run_lists_filters(manager, filters, shown):
    finished(RIGHT, reference="good-one")
    finished(NO_DATE, reference="bad-one", tags=["eu"])
    page = manager.web.get("/runs/", filters).text
    assert [name for name in ("good", "bad") if f"{name}-one" in page] == [shown]
