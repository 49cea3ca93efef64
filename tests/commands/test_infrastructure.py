"""Behind a real PgBouncer and a real HTTPS proxy, and with a broker whose connections are dropped."""

import json
import ssl
import threading
from contextlib import ExitStack

import anthropic
import httpx2
import pytest

from tests.support import model_replies
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER, source
from tests.support.model_server import Say
from tests.support.people import PASSWORD
from tests.support.servers import Firewall, HttpsProxy, PgBouncer, Postgres, Redis
from tests.support.service import eventually

pytestmark = pytest.mark.trial

ASKED = {"model": "claude-sonnet-5-6", "max_tokens": 99, "messages": [{"role": "user", "content": "Hi"}]}


def chat(slug, mode):
    whole = {"id": "whole", "check": "no_placeholders"}
    return json.dumps({"slug": slug, "criteria": [whole], "gateway": {"models": ["*"], "mode": mode}})


@pytest.mark.audit
def test_behind_pgbouncer_and_an_https_proxy(installation, model):
    with ExitStack() as running:
        bouncer = running.enter_context(PgBouncer(running.enter_context(Postgres(migrated=False))))
        proxy = running.enter_context(HttpsProxy(installation.url))
        running.callback(installation.stop)
        installation.env |= model.env | {"DATABASE_URL": bouncer.url, "REVIEWLOOP_URL": proxy.url}
        # Both find an empty database.
        for process in [installation.start(part, wait=False) for part in ("web", "worker")]:
            eventually(
                lambda process=process: "is running" in process.said() or process.poll() is not None, 120
            )
            assert process.poll() is None, process.said()
        for text in (source(writer=WRITER), chat("guarded", "enforce"), chat("watched", "observe")):
            installation.cli("import_rubric", installation.file("r.json", text))
        bearer = installation.api().headers["Authorization"]
        trust = {"verify": ssl.create_default_context(cafile=proxy.certificate), "trust_env": False}
        web = running.enter_context(httpx2.Client(base_url=proxy.url, timeout=60, **trust))
        api = running.enter_context(httpx2.Client(base_url=f"{proxy.url}/api/v1", timeout=60, **trust))
        api.headers["Authorization"] = bearer

        model.writer = [RIGHT]
        batch = api.post(
            "/runs/batch", json={"rubric": "invoice", "items": [{"input": ORDER, "draft": NO_DATE}] * 20}
        )
        runs = [api.get(f"/runs/{run['id']}?wait=50").json() for run in batch.json()["items"]]
        assert {(run["output"], run["url"].startswith(proxy.url)) for run in runs} == {(RIGHT, True)}

        form = {"csrfmiddlewaretoken": web.get("/sign-in/").cookies["csrftoken"], "username": "root"}
        signed_in = web.post("/sign-in/", data=form | {"password": PASSWORD}, headers={"Origin": proxy.url})
        assert "Secure" in signed_in.headers["set-cookie"]
        assert [web.get(page).status_code for page in ("/runs/", "/runs/new/", "/queue/", "/trends/")] == [
            200
        ] * 4

        for probe in ("healthz", "readyz", "metrics"):
            by_name = {"Host": "reviewloop.svc:8000", "Authorization": bearer}
            assert httpx2.get(f"{installation.url}/{probe}", headers=by_name).status_code == 200
        assert httpx2.get(f"{installation.url}/sign-in/", headers=by_name).status_code == 400

        def sdk(slug):
            http = anthropic.DefaultHttpxClient(**trust)
            address = f"{proxy.url}/gateway/{slug}"
            return anthropic.Anthropic(
                base_url=address, api_key=bearer.split()[1], http_client=http, timeout=20
            )

        model.writer = lambda asked: "Hello, Sam." if len(asked.body["messages"]) > 1 else "Hello, [Name]."
        with sdk("guarded").messages.stream(**ASKED) as stream:
            assert stream.get_final_text() == "Hello, Sam."

        # The model goes on only once the caller has its first event, so a proxy that buffered would hang.
        heard, reply = threading.Event(), model_replies.message(Say("Hello."), "") | {"id": "1", "model": "m"}

        def events():
            first, *rest = model_replies.events(reply)
            yield first
            yield from rest if heard.wait(15) else ()

        model.writer = [Say(raw=events(), headers={"content-type": "text/event-stream"})]
        with sdk("watched").messages.stream(**ASKED) as stream:
            next(stream)
            heard.set()
            assert stream.get_final_text() == "Hello."
        assert [
            line
            for process in installation.processes
            for line in process.said().splitlines()
            if "ERROR" in line
        ] == []


@pytest.mark.audit
def test_work_goes_on_while_the_brokers_connections_are_dropped(installation):
    with Redis() as redis, Firewall(redis.port) as firewall:
        installation.env["CELERY_BROKER_URL"] = f"redis://127.0.0.1:{firewall.port}/0"
        installation.cli("import_rubric", installation.file("r.json", source()))
        api, _ = installation.api(), installation.start()

        def status():
            return api.post(
                "/runs?wait=40", json={"rubric": "invoice", "input": ORDER, "draft": RIGHT}
            ).json()["status"]

        def without_broker():
            return "without_broker 1.0" in api.get(f"{installation.url}/metrics").text

        assert (status(), without_broker()) == ("passed", False)
        firewall.drop()
        assert status() == "passed"
        eventually(without_broker)
        assert "passes no messages" in installation.cli("doctor", status=1).stdout
        installation.stop()
