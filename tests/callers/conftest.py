"""One `serve` for all these tests, with a scripted model behind it. Each test has a program of its own."""

import json

import anthropic
import httpx2
import openai
import pytest

from tests.support.documents import REFUNDS
from tests.support.invoice import TONE, source
from tests.support.model_server import ModelServer, verdict
from tests.support.service import Installation

MODELS = ["claude-sonnet-5-6", "gpt-*"]
SYSTEM = "Express shipping costs $12."
GOOD, BAD, WORSE = "Express is $12.", "Express is $5.", "Express is $6, or $7."
FALLBACK = "A colleague will get back to you."
KEY = "sk-the-service-own-key"
CRITERIA = [
    {"id": "amounts", "check": "amounts_grounded", "sources": "[system, tool_results, documents]"},
    {"id": "topic", "check": "contains", "phrases": ["express"]},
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


class Service(Installation):
    def __init__(self, folder, model, rubrics=RUBRICS, **env):
        super().__init__(folder)
        self.model = model
        self.env |= model.env | {"ANTHROPIC_API_KEY": KEY} | env
        self.cli("import_rubric", self.file("rubric.yaml", rubrics[0]))
        for rubric in rubrics[1:]:
            self.cli("import_rubric", self.file("rubric.yaml", rubric))
        self.admin, self.program = self.api(), self.api("program", "client")
        self.token = self.program.headers["authorization"].split()[1]

    def anthropic(self, slug="chat", **options):
        options = {"api_key": self.token, "max_retries": 0} | options
        return anthropic.Anthropic(base_url=f"{self.url}/gateway/{slug}", **options)

    def openai(self, slug="chat", **options):
        return openai.OpenAI(
            base_url=f"{self.url}/gateway/{slug}/v1", api_key=self.token, max_retries=0, **options
        )

    def stream(self, slug="chat", **headers):
        body = {"model": MODELS[0], "max_tokens": 99, "stream": True, "system": SYSTEM}
        body["messages"] = [{"role": "user", "content": "How much is express?"}]
        url = f"{self.url}/gateway/{slug}/v1/messages"
        return httpx2.stream("POST", url, json=body, headers={"x-api-key": self.token} | headers, timeout=60)

    def run(self, id, **query):
        return self.admin.get(f"/runs/{id}", params=query).json()

    def latest(self):
        return self.run(self.admin.get("/runs?limit=1").json()["items"][0]["id"])

    def item_of(self, run_id):
        items = self.admin.get("/escalations?limit=200").json()["items"]
        return next((item for item in items if item["run_id"] == run_id), None)

    def decide(self, run_id, action, **more):
        item = self.item_of(run_id)
        body = {"action": action, "version": item["version"], **more}
        self.admin.post(f"/escalations/{item['id']}/decision", json=body).raise_for_status()


@pytest.fixture(scope="package")
def _shared(tmp_path_factory):
    with ModelServer() as model:
        made = Service(tmp_path_factory.mktemp("callers"), model)
        made.server = made.start()
        yield made
        made.stop()


@pytest.fixture
def service(_shared):
    model, logged = _shared.model, len(_shared.server.said())
    model.calls, model.refusals, model.judge, model.signs, model.ollama = (
        [],
        [],
        [verdict(tone=True)],
        True,
        None,
    )
    yield _shared
    assert (model.refusals, "Traceback" in _shared.server.said()[logged:]) == ([], False), (
        _shared.server.said()
    )
