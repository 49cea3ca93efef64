import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from reviewloop.api import access
from reviewloop.core.models import Event, Token, User
from reviewloop.operations.retention import tidy_up
from reviewloop.runs.models import Run
from tests.support.invoice import NO_DATE, ORDER, RIGHT, TONE, WRITER
from tests.support.model_server import verdict
from tests.support.people import PASSWORD, finished, fresh, publish, queue_run, work


def whole_database():
    return str(
        [list(model.objects.values()) for model in apps.get_models() if model._meta.app_label != "auth"]
    )


def test_erasure_removes_every_text_and_keeps_the_counts(admin, operator, model):
    model.writer, model.judge = [f"{RIGHT} Zelda"], [verdict(tone="Zelda")]
    rubric = publish(TONE, writer=WRITER)
    for _ in range(2):
        finished(f"Zelda {NO_DATE}", rubric, "Zelda-1", ORDER | {"name": "Zelda"}, metadata={"to": "Zelda"})
    kept = finished(NO_DATE, publish(slug="other"), "other")
    item = operator.claim()
    operator.post(f"/escalations/{item['id']}/labels", {"detail": "Zelda is misspelt"})
    operator.decide(item, "send_back", reason="Zelda called", input_patch={"note": "Zelda"})
    work()
    operator.post(f"/escalations/{operator.claim()['id']}/edit", {"text": "Dear Zelda"}, "put")
    counts = admin.get("/trends/criteria").json()

    assert admin.post("/erasures", {"reference": "Zelda-1"}).json() == {
        "runs": 2,
        "runs_by_team": {"default": 2},
        "cases": 0,
        "samples": 0,
        "undelivered": 0,
    }
    work()
    assert "Zelda" not in whole_database()
    assert admin.get("/trends/criteria").json() == counts
    assert fresh(kept).texts.first_draft == NO_DATE
    for run in Run.objects.exclude(erased_at=None):
        assert "were erased" in admin.web.get(run.get_absolute_url()).text
        assert admin.post(f"/runs/{run.uid}/again").status_code == 409


def test_retention_spares_what_is_recent_or_still_open(db, settings):
    old, waiting, recent = finished(RIGHT), finished(NO_DATE), finished(RIGHT)
    long_ago = timezone.now() - timedelta(31)
    Run.objects.exclude(pk=recent.pk).update(created_at=long_ago, updated_at=long_ago)
    Event.objects.update(addressed=True)
    tidy_up()
    assert fresh(old).erased_at is None
    settings.RETENTION_DAYS = 30
    tidy_up()
    assert [fresh(run).texts.first_draft for run in (old, waiting, recent)] == [None, NO_DATE, RIGHT]


def test_status_and_metrics(admin, operator):
    finished(NO_DATE)
    queue_run(RIGHT)
    assert "No worker is running" in admin.web.get("/admin/").text
    assert Client().get("/metrics", headers={"Authorization": f"Bearer {operator.token}"}).status_code == 403
    text = Client().get("/metrics", headers={"Authorization": f"Bearer {admin.token}"}).text
    values = {
        one.name: one.value for family in text_string_to_metric_families(text) for one in family.samples
    }
    assert [values[f"reviewloop_{name}"] for name in ("workers", "runs_queued", "escalations_open")] == [
        0,
        1,
        1,
    ]


def test_a_token_is_shown_once_and_can_be_revoked(admin):
    page = admin.web.post("/admin/users/", {"name": "shop", "role": "client"}).url
    secret = re.search(r'id="secret">([^<]+)', admin.web.post(page, {"add_token": ""}).text)[1]

    def status():
        return Client().get("/api/v1/runs", headers={"Authorization": f"Bearer {secret}"}).status_code

    assert (status(), secret in admin.web.get(page).text) == (200, False)
    admin.web.agree(f"/admin/tokens/{Token.objects.latest('pk').pk}/revoke/")
    assert status() == 401


def test_deactivating_ends_a_sign_in_but_not_ones_own(admin, operator):
    admin.web.post(f"/admin/users/{operator.user.pk}/", {"role": "operator"})
    assert operator.web.get("/queue/").status_code == 302
    assert (
        "your own access"
        in admin.web.post(f"/admin/users/{admin.user.pk}/", {"role": "manager", "active": "on"}).text
    )
    assert User.objects.get(is_active=True).role == "admin"


@pytest.mark.parametrize(
    "url", ["ftp://example.com", "https://a:b@example.com/", "http://", "http://example.com:x"]
)
def test_a_bad_webhook_url(admin, url):
    assert "errorlist" in admin.web.post("/admin/webhooks/", {"url": url, "events": "run.passed"}).text


def test_changing_a_password_keeps_one_signed_in(operator):
    new = {
        "old_password": PASSWORD,
        "new_password1": "a brand new phrase",
        "new_password2": "a brand new phrase",
    }
    assert "is changed" in operator.web.post("/password/", new, follow=True).text
    assert fresh(operator.user).check_password("a brand new phrase")


def test_guessing_locks_one_name_out(operator, admin):
    def sign_in(name, password):
        return Client().post("/sign-in/", {"username": name, "password": password}).status_code

    for _ in range(10):
        sign_in("operator", "guess")
    assert (sign_in("operator", PASSWORD), sign_in("admin", PASSWORD)) == (429, 302)
    admin.web.post(
        f"/admin/users/{operator.user.pk}/", {"role": "operator", "active": "on", "password": PASSWORD}
    )
    assert sign_in("operator", PASSWORD) == 302


def test_each_token_has_its_own_rate_limit(program, admin, settings, monkeypatch):
    monkeypatch.setattr(access, "_full_at", {})
    settings.REQUESTS_PER_MINUTE = 3
    assert [program.get("/runs").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert (program.get("/runs")["Retry-After"], admin.get("/runs").status_code) == ("20", 200)


def test_the_audit_log_tells_the_service_from_the_command_line(admin):
    run = finished(NO_DATE, publish(review={"when_overdue": "reject"}))
    run.escalations.update(due_at=timezone.now())
    work()
    assert "<td>the service</td>" in admin.web.get("/admin/audit/", {"action": "item.lapsed"}).text
