"""A form acts once, and wholly or not at all."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import connection

from escalations.models import Decision
from reviewloop.core.models import Token
from reviewloop.delivery.models import Webhook
from reviewloop.runs.models import Run
from tests.support.editor import Form
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER
from tests.support.people import Browser, finished, fresh, publish

RUN = {"rubric": "invoice", "input": json.dumps(ORDER), "draft": RIGHT}


def by_script(person, url, data, key="key", web=None):
    return (web or person.web).post(url, data, headers={"Page-User": str(person.user.pk), "Form-Key": key})


@pytest.mark.django_db(transaction=True)
def test_a_form_sent_many_times_at_once_acts_once(operator):
    publish()

    def send(_):
        browser = Browser()
        browser.cookies.update(operator.web.cookies)
        try:
            return by_script(operator, "/runs/new/", RUN, web=browser)["Location"]
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(send, range(8))) == {Run.objects.get().get_absolute_url()}


def test_a_form_that_was_changed_after_its_answer_was_lost_says_so(operator, colleague):
    publish()
    by_script(operator, "/runs/new/", RUN)
    again = by_script(operator, "/runs/new/", RUN | {"draft": NO_DATE})
    assert ("went through when you first sent it" in again.json()["message"], Run.objects.count()) == (
        True,
        1,
    )
    by_script(colleague, "/runs/new/", RUN)
    by_script(operator, "/runs/new/", RUN, key="another")
    assert Run.objects.count() == 3


def test_without_the_script_a_reload_makes_no_second_webhook_or_token(admin):
    page = Form(admin, "/admin/webhooks/")
    assert 'id="secret"' in page.post(url="https://hooks.example/a", events="run.passed").text
    assert page.post(url="https://hooks.example/a", events="run.passed").url == "/admin/webhooks/"
    assert "cannot be shown again" in admin.web.get("/admin/webhooks/").text
    page = Form(admin, f"/admin/users/{admin.user.pk}/")
    for _ in range(2):
        page.post(add_token="Billing")
    assert (Webhook.objects.count(), Token.objects.filter(name="Billing").count()) == (1, 1)


def test_a_refused_password_changes_no_role(admin, operator):
    answer = Form(admin, f"/admin/users/{operator.user.pk}/").post(role="admin", password="123")
    assert ("too short" in answer.text, fresh(operator.user).role) == (True, "operator")


def test_a_refused_limit_pauses_nothing(admin):
    rubric = publish(writer=WRITER | {"model": "unpriced"})
    answer = Form(admin, "/rubrics/invoice/settings/").post(paused="on", daily_limit_usd="5")
    assert ("no known price" in answer.text, fresh(rubric).paused) == (True, False)


def test_a_page_that_was_made_for_someone_else_does_nothing(operator, colleague):
    publish()
    assert by_script(operator, "/runs/new/", RUN, web=colleague.web)["HX-Refresh"] == "true"
    assert by_script(operator, "/runs/new/", RUN, web=Browser()).json()["signedOut"]
    assert not Run.objects.exists()


def test_an_undone_send_back_gives_back_its_note_and_input(operator):
    item = finished(NO_DATE).escalations.get()
    mended = json.dumps(ORDER | {"due_date": "2031-01-01"})
    url = item.get_absolute_url()
    operator.web.post(url, {"action": "send_back", "version": 1, "reason": "The date moved", "input": mended})
    page = operator.web.post("/queue/undo/", {"item": item.pk}, follow=True).text
    assert all(words in page for words in ("The date moved</textarea>", "2031-01-01", "Undone."))
    assert not Decision.objects.exists()


def test_a_second_word_that_is_refused_leaves_the_first_standing_and_says_so(operator):
    url = finished(NO_DATE).escalations.get().get_absolute_url()
    operator.web.post(url, {"action": "reject", "version": 1, "reason": "No"})
    assert "Your earlier decision stands" in operator.web.post(url, {"action": "approve", "version": 1}).text
    assert Decision.objects.get().action == "reject"


@pytest.mark.parametrize(
    ("query", "field", "words"),
    [
        ("from=2027-02-01&to=2027-01-01", "from", "later than"),
        ("tz=berlin", "tz", "Europe/Berlin"),
        ("to=0002-01-01", "to", "2000"),
    ],
)
def test_a_faulty_filter_is_named_beside_its_field(manager, query, field, words):
    publish()
    page = manager.web.get(f"/trends/?{query}").text
    assert re.search(f'name="{field}"[^>]* value="[^"]+"><ul class="errorlist[^>]*><li>[^<]*{words}', page)


def test_no_page_posts_in_a_way_of_its_own():
    folders = [settings.TEMPLATES[0]["DIRS"][0], settings.STATICFILES_DIRS[0]]
    files = [file for folder in folders for file in folder.rglob("*") if file.suffix in (".html", ".js")]
    own_way = r"hx-(post|put|patch|delete)|fetch\(|XMLHttpRequest|sendBeacon|\.submit\("
    assert [f.name for f in files if "vendor" not in f.parts and re.search(own_way, f.read_text())] == [
        "server.js"
    ]
