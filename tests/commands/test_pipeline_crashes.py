"""kill -9 in the middle of each kind of step."""

import json
import re
import threading
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace

import pytest

from tests.support import invoice
from tests.support.invoice import NO_DATE, ORDER, RIGHT, WRITER
from tests.support.model_server import Say
from tests.support.pipelines import Endpoints, prompt, source
from tests.support.servers import Postgres, Redis
from tests.support.service import eventually

STEPS = [
    {"id": "kind", "route": {"instructions": "<route>", "choices": ["simple", "complex"]}},
    {"id": "doubled", "value": "number * 2"},
    prompt("talk", tools=["lookup"]),
    {"id": "found", "http": {"name": "lookup", "body": {"number": "number", "place": "'http'"}}},
    {"id": "both", "at_once": 1, "parallel": [prompt("left"), {"id": "lane", "chain": [prompt("right")]}]},
    {"id": "each", "at_once": 1, "for_each": {"in": "['a', 'b']", "steps": [prompt("one")]}},
    {"id": "team", "at_once": 1, "orchestrate": {"instructions": "Research it."}},
    {"id": "paid", "http": {"name": "refund", "body": {"number": "number", "place": "'refund'"}}},
    {"id": "reply", "review": {"rubric": "invoice"}},
]
# Every call that one pipeline makes. The pipeline of each one's number is killed in the middle of it.
PLACES = ["route", "talk", "tool", "talk again", "http", "left", "right", "one a", "one b"]
PLACES += ["plan", "subtask x", "subtask y", "merge", "refund", "draft", "revision"]


class World:
    def __init__(self):
        self.calls, self.stuck, self.killed = Counter(), set(), threading.Event()

    def stalls(self, number, place):
        self.calls[number, place] += 1
        if PLACES[number] == place:
            self.stuck.add(place)
        return PLACES[number] == place

    def endpoint(self, body):
        if self.stalls(body["number"], body["place"]):
            self.killed.wait(60)
        return {"ok": True}

    def model(self, asked):
        text, number = asked.text, int(re.search(r'"number": (\d+)', asked.text)[1])
        place, answer = next(
            (place, answer)
            for sign, place, answer in [
                (NO_DATE, "revision", RIGHT),
                (WRITER["instructions"], "draft", NO_DATE),
                ("<route>", "route", "simple"),
                ('"tool_result"', "talk again", "Said"),
                ("<talk>", "talk", Say(tools=[("lookup", {"number": number, "place": "tool"})])),
                *((f"<{side}>", side, side) for side in ("left", "right")),
                *((f'"item": "{item}"', f"one {item}", item) for item in "ab"),
                ("Split this task", "plan", json.dumps({"subtasks": ["x", "y"]})),
                ("Merge the", "merge", "Merged"),
                *((f'"subtask": "{part}"', f"subtask {part}", part) for part in "xy"),
            ]
            if sign in text
        )
        say = Say(answer) if isinstance(answer, str) else answer
        return replace(say, until=self.killed if self.stalls(number, place) else None)


@pytest.mark.trial
@pytest.mark.audit
@pytest.mark.parametrize("stack", ["embedded", "postgres and redis"])
def test_every_pipeline_finishes_and_only_the_call_in_flight_is_repeated(installation, model, stack):
    world = World()
    with ExitStack() as running:
        servers = [] if stack == "embedded" else [running.enter_context(kind()) for kind in (Postgres, Redis)]
        endpoints = running.enter_context(Endpoints())
        running.callback(installation.stop)
        model.writer, endpoints.script = world.model, dict.fromkeys(["lookup", "refund"], world.endpoint)
        installation.env |= model.env | dict(
            zip(["DATABASE_URL", "CELERY_BROKER_URL"], (s.url for s in servers), strict=False)
        )
        installation.env |= {"REVIEWLOOP_CONFIG": installation.file("config.toml", endpoints.toml)}
        installation.env |= {
            "REVIEWLOOP_LEASE_SECONDS": "4",
            "REVIEWLOOP_CONCURRENCY": "20",
            "REVIEWLOOP_PRIVATE_HOSTS": "127.0.0.1",
        }
        installation.cli("import_rubric", installation.file("r.json", invoice.source(writer=WRITER)))
        installation.cli("import_pipeline", installation.file("p.json", source(*STEPS)))
        api = installation.api()
        installation.start("web")
        worker = installation.start("worker")
        inputs = ({"input": ORDER | {"number": number}} for number in range(len(PLACES)))
        ids = [api.post("/pipelines/job/runs", json=input).json()["id"] for input in inputs]

        def count(status):
            return len(api.get("/pipeline-runs", params={"status": status}).json()["items"])

        eventually(lambda: world.stuck == set(PLACES))
        worker.kill()
        worker.wait()
        world.killed.set()
        installation.start("worker")
        eventually(lambda: count("running") == 0)

        # Nobody knows whether that write was carried out, so it waits for a person's word.
        write = PLACES.index("refund")
        assert (count("done"), world.calls[write, "refund"]) == (len(PLACES) - 1, 1)
        assert "no answer was stored" in api.get(f"/pipeline-runs/{ids[write]}").json()["error"]
        api.post(f"/pipeline-runs/{ids[write]}/resume")
        eventually(lambda: count("done") == len(PLACES))
        assert {api.get(f"/pipeline-runs/{id}").json()["output"] for id in ids} == {RIGHT}

    assert world.calls == {
        (n, place): 1 + (PLACES[n] == place) for n in range(len(PLACES)) for place in PLACES
    }
    assert len({key for name, _, key in endpoints.calls if name == "refund"}) == len(PLACES)
