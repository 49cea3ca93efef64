"""Observing costs the application nothing, whatever has happened to the database.

Nothing here is timed: each answer has to come while the database is still in its trouble.
"""

import json
import sqlite3
import threading
from contextlib import closing, contextmanager

import pytest
from django.db import connection
from django.urls import reverse

from reviewloop.core.db import writing
from reviewloop.gateway import admission
from reviewloop.runs.models import GatewayNote, Run, Spend
from tests.callers.conftest import BAD, GOOD, MODELS, Service, chat_rubric
from tests.support import servers
from tests.support.model_server import Ollama, Say
from tests.support.raw_replies import completion, whole
from tests.support.service import eventually

ASKED = [{"role": "user", "content": "How much is express?"}]
IN_TIME_S = 2.5  # less than any of the service's own waits for the database


def observed(service, slug="watched", messages=ASKED, **more):
    api = service.anthropic(slug, timeout=IN_TIME_S).messages
    asked = {"model": MODELS[0], "max_tokens": 99, "messages": messages, **more}
    with api.stream(**asked) as stream:
        return api.create(**asked).content[-1].text, stream.get_final_text()


def skipped(service):
    eventually(GatewayNote.objects.filter(kind="skipped").exists)
    return service.root.web.get(reverse("status")).text


@contextmanager
def locked():
    with closing(sqlite3.connect(connection.settings_dict["NAME"], check_same_thread=False)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


def test_with_the_database_locked_the_reply_comes_and_is_reviewed_later(service):
    service.model.writer = [BAD]
    with locked():
        assert observed(service) == (BAD, BAD)
    eventually(lambda: Run.objects.filter(status="observed").count() == 2)


def test_with_the_database_full_the_reply_comes_and_is_counted_as_skipped(service):
    def limit_pages(most):
        with writing():  # on the one connection that writes
            connection.cursor().execute(f"PRAGMA max_page_count = {most}")

    service.model.writer = [GOOD]
    limit_pages(1)
    try:
        assert observed(service, system="word " * 350_000) == (GOOD, GOOD)
        service.gateway.observer.finish(30)
    finally:
        limit_pages(10**9)
    assert ("locked, full or away" in skipped(service), Run.objects.count()) == (True, 0)
    eventually(lambda: Spend.objects.count() == 2)


def test_a_database_that_never_answers_leaves_the_last_known_token_and_rubric(service, monkeypatch):
    service.model.writer, back = [GOOD], threading.Event()
    service.gateway.admissions.learn_observed()
    monkeypatch.setattr(admission, "FRESH_FOR_S", 0)
    monkeypatch.setattr(admission, "live_token", lambda digest: back.wait(60))
    try:
        assert observed(service) == (GOOD, GOOD)
    finally:
        back.set()


def test_what_cannot_be_reviewed_is_passed_on_and_counted(service):
    service.model.writer, service.model.ollama = [GOOD], Ollama()
    assert observed(service, messages=[{"role": "user", "content": "word " * 220_000}]) == (GOOD, GOOD)
    assert observed(service, extra_headers={"X-Reviewloop-Input": "no JSON"}) == (GOOD, GOOD)
    two = completion(GOOD)
    two["choices"] *= 2
    for reply, asked in ((two, {"n": 2}), ({"novel": "shape"}, {})):
        service.model.writer = [whole(reply)]
        api = service.openai("watched").chat.completions.with_raw_response
        assert json.loads(api.create(model="gpt-4o", messages=ASKED, **asked).text) == reply
    eventually(lambda: GatewayNote.objects.filter(kind="skipped").count() == 3)
    assert "The conversation was too large" in skipped(service)


@pytest.mark.trial
@pytest.mark.audit
def test_with_postgresql_down_or_locked_the_reply_comes(tmp_path, model):
    import psycopg

    model.writer = [GOOD]
    with servers.Postgres() as postgres:
        service = Service(
            tmp_path, model, [chat_rubric("watched", mode="observe")], DATABASE_URL=postgres.url
        )
        try:
            service.start()
            eventually(
                lambda: service.anthropic("watched").messages.count_tokens(model=MODELS[0], messages=ASKED)
            )
            with psycopg.connect(postgres.url) as other:
                other.execute("LOCK TABLE runs_run, core_token, rubrics_rubric IN ACCESS EXCLUSIVE MODE")
                assert [observed(service) for _ in range(3)] == [(GOOD, GOOD)] * 3
            eventually(lambda: len(service.admin.get("/runs?status=observed").json()["items"]) == 6)
            postgres.crash()
            model.writer = [Say(GOOD, delay=0.3)]
            assert [observed(service) for _ in range(3)] == [(GOOD, GOOD)] * 3
            postgres.start()
        finally:
            service.stop()
