"""Pipelines run by hand, and endpoints for them to call."""

import json

import pytest

from tests.support.invoice import ORDER
from tests.support.model_server import Listener
from tests.support.people import skip_waits, work


def source(*steps, **keys):
    return json.dumps({"slug": "job", "steps": steps, **keys}, indent=1)


def prompt(id, **keys):
    """Its instructions name it, so that a script can tell who asks."""
    own = {key: keys.pop(key) for key in ("schema", "tools", "max_turns", "model") if key in keys}
    return {"id": id, "prompt": {"instructions": f"<{id}>", **own}, **keys}


def publish(*steps, team=None, **keys):
    from reviewloop.pipelines import versions

    return versions.save(source(*steps, **keys), team=team, actor=None)[0]


def start(*steps, input=ORDER, reference=None, **keys):
    from reviewloop.engine.requests.item import Item
    from reviewloop.pipelines import actions

    return actions.start(publish(*steps, **keys), Item(input, None, reference), actor=None)


def rested(run):
    """Its JSON, once every step and retry has been done."""
    for _ in range(5):
        skip_waits()
        work()
    return shown(run)


def shown(run):
    from reviewloop.pipelines.report import run_json

    run.refresh_from_db()
    report = run_json(run)
    return report | {"states": {step["path"]: step["status"] for step in report["steps"]}}


class Endpoints(Listener):
    """`lookup` is read-only and `refund` is not. A script is a list whose last repeats, or a function."""

    def __init__(self):
        super().__init__(self._answer)
        self.script, self.calls = {"lookup": [{"paid": 120}], "refund": [{"ok": True}]}, []
        self.toml = (
            f'[endpoints.lookup]\nurl = "{self.url}/lookup"\nread_only = true\n'
            'description = "Finds an order"\n'
            f'[endpoints.refund]\nurl = "{self.url}/refund"\n'
        )

    def _answer(self, path, headers, body):
        name = path.strip("/")
        self.calls.append((name, json.loads(body), headers.get("idempotency-key")))
        script, count = self.script[name], sum(call[0] == name for call in self.calls)
        answer = script(json.loads(body)) if callable(script) else script[min(count, len(script)) - 1]
        return (answer, {}, "no") if isinstance(answer, int) else (200, {}, json.dumps(answer))


@pytest.fixture
def endpoints(configure, settings):
    settings.PRIVATE_HOSTS = {"127.0.0.1"}
    with Endpoints() as server:
        configure(server.toml)
        yield server
