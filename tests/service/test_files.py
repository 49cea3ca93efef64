"""Attachments, and data by the API."""

import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from reviewloop.core.models import Event
from reviewloop.operations.erasure import erase
from reviewloop.operations.finding import Whose
from reviewloop.operations.retention import tidy_up
from reviewloop.rubrics import actions as rubrics
from reviewloop.runs.models import File, FileContent, FilePage, Run
from reviewloop.runtime.files.limits import MAX_FILE_BYTES
from tests.support.documents import EXTRACTION, MISREAD, READ_RIGHT, REFUNDS, SAMPLE_PDF, pdf, picture
from tests.support.invoice import ORDER, RIGHT, TONE
from tests.support.people import Person, publish, skip_waits, work


def upload(person, content, name="a.pdf"):
    bearer = {"Authorization": f"Bearer {person.token}"}
    return Client().post("/api/v1/files", {"file": SimpleUploadedFile(name, content)}, headers=bearer)


def extract(person, draft, file=None, **more):
    rubrics.publish(EXTRACTION.replace("writer:\n  instructions: >", "context: >"), actor=None)
    file = file or upload(person, SAMPLE_PDF.read_bytes()).json()["id"]
    body = {"rubric": "invoice-extraction", "input": {}, "draft": draft, "files": [file], **more}
    run = person.post("/runs", body).json()
    work()
    return person.get(f"/runs/{run['id']}").json(), file


def test_a_file_is_judged_by_its_content(program):
    given = {"scan.txt": picture("WEBP"), "notes.pdf": "Grüße".encode(), "two.png": pdf("One", "Two")}
    answers = [upload(program, content, name) for name, content in given.items()]
    assert [(one.status_code, one.json()["name"], one.json()["pages"]) for one in answers] == [
        (201, "scan.txt", 1),
        (201, "notes.pdf", 1),
        (201, "two.png", 2),
    ]
    assert list(File.objects.order_by("pk").values_list("media_type", "text")) == [
        ("image/webp", None),
        ("text/plain", "Grüße"),
        ("application/pdf", "One\n\nTwo"),
    ]


@pytest.mark.trial
@pytest.mark.parametrize(
    ("content", "status", "why"),
    [
        (lambda: pdf("Secret", encrypt="a password"), 422, "password"),
        (lambda: pdf("Cut off")[:300], 422, "broken PDF"),
        (lambda: picture()[:60], 422, "broken image"),
        (lambda: pdf(*["Page"] * 101), 422, "the limit is 100"),
        (lambda: b"a" * (MAX_FILE_BYTES + 1), 413, "20 MB"),
        (lambda: b"PK\3\4\0\0 a workbook", 422, "PDF"),
        (lambda: b"", 422, "empty"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(program, content, status, why):
    refusal = upload(program, content())
    assert (refusal.status_code, why in refusal.text, File.objects.exists()) == (status, True, False), (
        refusal.text
    )


FILE_PART = '--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\nText\r\n'


@pytest.mark.parametrize(
    ("content_type", "body", "why"),
    [
        ("multipart/form-data", "Text", "boundary"),
        ("multipart/form-data; boundary=b", FILE_PART * 1001 + "--b--", "number of files"),
        ("application/x-www-form-urlencoded; charset=latin-1", "file=a", "UTF-8"),
        ("application/x-www-form-urlencoded", "a=1&" * 100_000, "number of GET/POST parameters"),
    ],
    ids=["no boundary", "too many files", "another encoding", "too many fields"],
)
def test_a_form_that_cannot_be_read_is_refused_with_the_cause(program, content_type, body, why):
    bearer = {"Authorization": f"Bearer {program.token}"}
    answer = Client().generic("POST", "/api/v1/files", body, content_type, headers=bearer)
    assert (answer.status_code, why in answer.json()["detail"]) == (422, True)


def test_an_object_goes_in_is_corrected_and_comes_out(program, operator, manager):
    run, file = extract(program, MISREAD)
    assert (run["status"], run["data"], [one["id"] for one in run["files"]]) == ("escalated", None, [file])
    item = operator.claim()
    assert {finding["field"] for finding in item["findings"]} == {"total"}
    assert operator.decide(item, "edit", text=MISREAD | {"total": 1}).status_code == 422
    assert operator.decide(item, "edit", text=READ_RIGHT).status_code == 200
    skip_waits()
    work()
    assert program.get(f"/runs/{run['id']}").json()["data"] == READ_RIGHT
    [counted] = manager.get("/trends/tables/corrected_fields", rubric="invoice-extraction").json()["items"]
    assert (counted["row"], counted["value"]) == ("total", 1)
    assert "<del>8136.32</del>" in manager.web.get(f"/runs/{run['id']}/").text


def test_the_api_keeps_a_numbers_digits(program):
    rubrics.publish(REFUNDS, actor=None)
    draft = '{"order": "A", "amount": 0.10000000000000000001, "reason": "late"}'
    input = json.dumps({"tool_results": [{"order": "A", "total": 9}]})
    run = program.post("/runs", f'{{"rubric": "refund-approval", "input": {input}, "draft": {draft}}}').json()
    work()
    assert '"amount":0.10000000000000000001,' in program.get(f"/runs/{run['id']}").text.replace(" ", "")


def test_a_file_is_only_for_those_who_may_see_its_run(program, operator):
    other = Person("other", "client")
    _, file = extract(program, READ_RIGHT)
    assert other.get(f"/files/{file}").status_code == 404
    theirs = {"rubric": "invoice-extraction", "input": {}, "draft": "{}", "files": [file]}
    assert other.post("/runs", theirs).status_code == 404
    download = program.get(f"/files/{file}")
    assert (b"".join(download), download["Content-Disposition"][:10]) == (
        SAMPLE_PDF.read_bytes(),
        "attachment",
    )
    assert [operator.web.get(f"/files/{file}/{n}/").status_code for n in (1, 2)] == [200, 404]


def test_erasure_takes_a_file_once_no_run_has_it(program):
    _, file = extract(program, READ_RIGHT, reference="first")
    extract(program, READ_RIGHT, file, reference="second")
    erase(Whose("first"), actor=None)
    assert program.get(f"/files/{file}").status_code == 200
    erase(Whose("second"), actor=None)
    assert [kind.objects.count() for kind in (File, FileContent, FilePage)] == [0, 0, 0]


def test_an_upload_that_no_run_takes_goes_after_a_day_and_the_others_with_their_runs(program, settings):
    _, taken = extract(program, READ_RIGHT)
    upload(program, b"Never used")
    File.objects.update(created_at=timezone.now() - timedelta(hours=25))
    fresh = upload(program, b"Just now").json()["id"]
    tidy_up()
    assert {str(file.uid) for file in File.objects.all()} == {taken, fresh}
    long_ago = timezone.now() - timedelta(days=400)
    Run.objects.update(created_at=long_ago, updated_at=long_ago, finished_at=long_ago)
    Event.objects.update(addressed=True)
    settings.RETENTION_DAYS = 30
    tidy_up()
    assert [str(file.uid) for file in File.objects.all()] == [fresh]


def test_the_submit_form_takes_files_and_the_judge_sees_them(operator, model):
    publish(TONE)
    documents = [SimpleUploadedFile("photo.jpg", picture("JPEG")), SimpleUploadedFile("a.txt", b"A note")]
    form = {"rubric": "invoice", "input": json.dumps(ORDER), "draft": RIGHT, "documents": documents}
    page = operator.web.post("/runs/new/", form, follow=True)
    work()
    [asked] = model.asked("judge")
    assert [block["type"] for block in asked.body["messages"][0]["content"]][:2] == ["image", "document"]
    assert ("photo.jpg" in page.text, model.refusals) == (True, [])


@pytest.mark.trial
@pytest.mark.parametrize(
    ("changed", "files"),
    [
        ({}, ["B-49755.pdf"]),
        ({"rubric": "invoice"}, []),
        ({"input": '{"order": 1}'}, []),
        ({"rubric": "invoice", "input": json.dumps(ORDER)}, []),
    ],
)
def test_a_samples_file_goes_only_with_its_rubric_and_input(operator, model, changed, files):
    publish()
    rubrics.publish(EXTRACTION, actor=None)
    form = {"rubric": "invoice-extraction", "input": "{}", "draft": RIGHT} | changed
    assert operator.web.post("/runs/new/?sample=B-49755", form).status_code == 302
    assert [file.name for file in Run.objects.get().facts().subject.files] == files
