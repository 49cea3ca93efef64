"""The service with a scripted model behind it: in the test's own process, or as `serve` for the trials."""

import json
import socket
import threading
from contextlib import contextmanager, suppress

import anthropic
import httpx2
import openai
import pytest
import uvicorn
import uvloop
from django.db import DatabaseError
from django.db.models import OuterRef

from reviewloop.core.db import release_connection, work_arrived, writing
from reviewloop.core.models import DEFAULT_TEAM
from reviewloop.gateway.app import Gateway
from reviewloop.rubrics.actions import publish
from reviewloop.rubrics.models import Rubric, RubricVersion
from reviewloop.runs.actions import stop_awaiting_late_drafts
from reviewloop.runtime.connections import shared_tls
from reviewloop.runtime.llm import relaying
from reviewloop.serving.app import Application
from reviewloop.worker.workload import Workload
from tests.support.documents import REFUNDS
from tests.support.invoice import TONE, source
from tests.support.people import Person, work
from tests.support.service import Installation, eventually

MODELS = ["claude-sonnet-5-6", "gpt-*"]
SYSTEM = "Express shipping costs $12."
GOOD, BAD, WORSE = "Express is $12.", "Express is $5.", "Express is $6, or $7."
FALLBACK = "A colleague will get back to you."
KEY = "sk-the-service-own-key"
CRITERIA = [
    {"id": "amounts", "check": "amounts_grounded", "sources": "[system, tool_results, documents]"},
    {"id": "topic", "check": "contains", "phrases": ["express"]},
    {"id": "voucher", "check": "forbids", "phrases": ["voucher"]},
]


def chat_rubric(slug, *more_criteria, keys=None, **gateway):
    rubric = {"slug": slug, "criteria": [*CRITERIA, *more_criteria], "gateway": {"models": MODELS} | gateway}
    return json.dumps(rubric | (keys or {}))


RUBRICS = [
    source(),
    source(slug="brief", loop={"timeout_s": 1}),
    chat_rubric("chat"),
    chat_rubric("judged", TONE),
    chat_rubric("gentle", fallback=FALLBACK),
    chat_rubric("patient", wait_for_person_s=60),
    REFUNDS,
    chat_rubric("agent", tools={"refund": "refund-approval"}, wait_for_person_s=60, fallback=FALLBACK),
    chat_rubric("hasty", tools={"refund": "refund-approval"}),
    chat_rubric("watched", mode="observe", keys={"writer": {"instructions": "Never asked."}}),
]


def _http():
    """A client of its own would load the certificates again."""
    return httpx2.Client(verify=shared_tls(), timeout=60)


class Clients:
    """Of a service that has a `url`, a `token`, and the API clients `admin` and `program`."""

    def anthropic(self, slug="chat", **options):
        options = {"api_key": self.token, "max_retries": 0, "http_client": _http()} | options
        return anthropic.Anthropic(base_url=f"{self.url}/gateway/{slug}", **options)

    def openai(self, slug="chat", **options):
        options = {"api_key": self.token, "max_retries": 0, "http_client": _http()} | options
        return openai.OpenAI(base_url=f"{self.url}/gateway/{slug}/v1", **options)

    def stream(self, slug="chat", **headers):
        body = {"model": MODELS[0], "max_tokens": 99, "stream": True, "system": SYSTEM}
        body["messages"] = [{"role": "user", "content": "How much is express?"}]
        url = f"{self.url}/gateway/{slug}/v1/messages"
        return httpx2.stream(
            "POST",
            url,
            json=body,
            headers={"x-api-key": self.token} | headers,
            timeout=60,
            verify=shared_tls(),
        )

    @contextmanager
    def hanging_up(self, slug, body, key=""):
        """Sends a request, and closes the connection at the end of the block."""
        sent = json.dumps({"model": MODELS[0], "max_tokens": 500} | body)
        head = f"POST /gateway/{slug}/v1/messages HTTP/1.1\r\nhost: here\r\nx-api-key: {self.token}\r\n"
        with socket.create_connection(("127.0.0.1", httpx2.URL(self.url).port)) as connection:
            connection.sendall(
                f"{head}idempotency-key: {key}\r\ncontent-length: {len(sent)}\r\n\r\n{sent}".encode()
            )
            yield

    def run(self, id, **query):
        return self.admin.get(f"/runs/{id}", params=query).json()

    def latest(self):
        return self.run(self.admin.get("/runs?limit=1").json()["items"][0]["id"])

    def item_of(self, run_id):
        return next((item for item in self.items() if item["run_id"] == run_id), None)

    def items(self):
        return self.admin.get("/escalations?limit=200").json()["items"]

    def decide(self, run_id, action, **more):
        item = self.item_of(run_id)
        body = {"action": action, "version": item["version"], **more}
        self.admin.post(f"/escalations/{item['id']}/decision", json=body).raise_for_status()


class Service(Clients, Installation):
    def __init__(self, folder, model, rubrics=RUBRICS, **env):
        super().__init__(folder)
        self.model = model
        self.env |= model.env | {"ANTHROPIC_API_KEY": KEY} | env
        for rubric in rubrics:
            self.cli("import_rubric", self.file("rubric.yaml", rubric))
        self.admin, self.program = self.api(), self.api("program", "client")
        self.token = self.program.headers["authorization"].split()[1]


def _store_rubrics():
    """All at once, since publishing them one by one takes longer than most of the tests."""
    versions = [RubricVersion(number=1, source=source) for source in RUBRICS]
    for version in versions:
        version.rubric = Rubric(slug=version.rules.slug, name=version.rules.title, team_id=DEFAULT_TEAM)
    Rubric.objects.bulk_create([version.rubric for version in versions])
    RubricVersion.objects.bulk_create(versions)
    Rubric.objects.update(current=RubricVersion.objects.filter(rubric=OuterRef("pk")).values("pk")[:1])


class InProcess(Clients):
    """The real application on a loopback socket. One thread stands in for the worker."""

    def __init__(self, url, model):
        self.url, self.model = url, model
        self.gateway = Gateway(Workload())
        with writing():
            _store_rubrics()
            self.root = Person("root", "admin")
            self.token = Person("program", "client").token
        self.admin, self.program = (
            httpx2.Client(
                base_url=f"{url}/api/v1",
                headers={"Authorization": f"Bearer {token}"},
                timeout=60,
                verify=shared_tls(),
            )
            for token in (self.root.token, self.token)
        )
        self._stopping = threading.Event()
        self._worker = threading.Thread(target=self._work, daemon=True)
        self._worker.start()

    def publish(self, rubric):
        publish(rubric, actor=None)
        self.gateway.admissions._known.clear()

    def stop(self):
        self.gateway.end_calls()
        eventually(lambda: not self.gateway._callers)
        self.gateway.observer.finish(30)
        self._stopping.set()
        self._worker.join()

    def _work(self):
        while not self._stopping.is_set():
            work_arrived.wait(0.1)
            work_arrived.clear()
            with suppress(DatabaseError):  # a test may take the database away
                self.gateway.renew_callers()
                self.gateway.notes.store()
                stop_awaiting_late_drafts()
                work(count=False)
            release_connection()


@pytest.fixture(scope="package")
def _listening():
    application = Application(None)
    config = uvicorn.Config(application, interface="asgi3", lifespan="off", ws="none", log_config=None)
    server = uvicorn.Server(config)

    async def serve(listener):
        await server.serve([listener])
        await relaying._session().close()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=lambda: uvloop.run(serve(listener)), daemon=True)
        thread.start()
        yield application, f"http://127.0.0.1:{listener.getsockname()[1]}"
        server.should_exit = server.force_exit = True
        thread.join()


@pytest.fixture
def service(_listening, transactional_db, model, monkeypatch, caplog):
    application, url = _listening
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    model.signs = True
    made = InProcess(url, model)
    application.gateway = made.gateway
    yield made
    made.stop()
    assert model.refusals == []
    logged = [record for record in caplog.get_records("call") if record.exc_info]
    assert [record.exc_text for record in logged if not _is_a_skip_for_the_database(record)] == []


def _is_a_skip_for_the_database(record):
    return record.name == "reviewloop.gateway.observing" and isinstance(record.exc_info[1], DatabaseError)
