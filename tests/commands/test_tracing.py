"""A web process and a worker, against an OTLP receiver."""

import json
import subprocess
import sys
from contextlib import nullcontext

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from reviewloop.rubrics.models import Rubric
from reviewloop.runtime import tracing
from reviewloop.worker.workload import Workload
from tests.support import pipelines
from tests.support.invoice import NO_DATE, ORDER, RIGHT, TONE, WRITER, WRONG_TOTAL_NO_DATE, source
from tests.support.listener import Listener
from tests.support.model_server import Say
from tests.support.people import fresh, queue_run
from tests.support.service import eventually

CALLERS_SPAN = "b7ad6b7169203331"


class Collector(Listener):
    def __init__(self):
        super().__init__(self._take)
        self.bodies, self.spans = [], []

    def _take(self, path, headers, body):
        assert path == "/v1/traces"
        self.bodies.append(body)
        for resource in ExportTraceServiceRequest.FromString(body).resource_spans:
            self.spans += [span for scope in resource.scope_spans for span in scope.spans]
        return 200, {"content-type": "application/x-protobuf"}, ""

    def paths(self, trace):
        """Each span of a trace, after those that it is under, in the order in which they began."""
        spans = {span.span_id.hex(): span for span in self.spans if span.trace_id.hex() == trace}

        def path(id):
            return [] if id == CALLERS_SPAN else [*path(spans[id].parent_span_id.hex()), spans[id].name]

        return [" > ".join(path(id)) for id in sorted(spans, key=lambda id: spans[id].start_time_unix_nano)]


def attributes(holder):
    return {one.key: getattr(one.value, one.value.WhichOneof("value")) for one in holder.attributes}


@pytest.mark.trial
@pytest.mark.audit
def test_a_callers_trace_goes_through_rounds_calls_workers_and_a_decision(installation, model):
    model.writer = [Say(f"No such word: {NO_DATE}", status=500), WRONG_TOTAL_NO_DATE, NO_DATE, RIGHT]
    run_trace, chat_trace, job_trace = (digit * 32 for digit in "123")
    hooks = []
    with (
        Collector() as collector,
        Listener(lambda _, headers, __: hooks.append(headers) or (200, {}, "")) as hook,
    ):
        installation.env |= model.env | {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url}
        installation.env["REVIEWLOOP_PRIVATE_HOSTS"] = "127.0.0.1"
        rubric = source(TONE, writer=WRITER, loop={"max_rounds": 2})
        chat = {
            "slug": "chat",
            "criteria": [{"id": "whole", "check": "no_placeholders"}],
            "gateway": {"models": ["*"]},
        }
        for text in (rubric, json.dumps(chat)):
            installation.cli("import_rubric", installation.file("r.json", text))
        installation.cli(
            "import_pipeline", installation.file("p.json", pipelines.source(pipelines.prompt("a")))
        )
        installation.cli("add_webhook", hook.url)
        api, processes = installation.api(), [installation.start(part) for part in ("web", "worker")]

        def post(route, body, trace):
            return api.post(route, json=body, headers={"traceparent": f"00-{trace}-{CALLERS_SPAN}-01"}).json()

        run = post("/runs?wait=60", {"rubric": "invoice", "input": ORDER, "reference": "PRIVATE"}, run_trace)
        item = api.post("/escalations/claim").json()
        edit = {"action": "edit", "version": item["version"], "text": RIGHT, "judge": True}
        assert api.post(f"/escalations/{item['id']}/decision", json=edit).status_code == 200
        asked = {
            "model": "claude-sonnet-5-6",
            "max_tokens": 99,
            "messages": [{"role": "user", "content": "PRIVATE"}],
        }
        post(f"{installation.url}/gateway/chat/v1/messages", asked, chat_trace)
        post("/pipelines/job/runs", {"input": ORDER}, job_trace)
        eventually(lambda: len(hooks) == 4)
        for process in processes:
            process.terminate()
        assert [process.wait(30) for process in processes] == [0, 0]

    loop, call = "submit invoice > invoke_workflow invoice", "chat claude-sonnet-5-6"
    first, second = ([f"{loop} > round {n}", f"{loop} > round {n} > {call}"] for n in (1, 2))
    assert sorted(collector.paths(run_trace)) == sorted(
        [
            "submit invoice",
            *(loop, *first),  # the call that failed, after which the run went back to wait
            *(loop, *first, *second),
            "submit invoice > check a release",
            "submit invoice > check a release > round 1",
            "submit invoice > check a release > round 1 > chat claude-opus-5-6",
            "submit invoice > decision",
            *["submit invoice > deliver webhook"] * 2,
        ]
    )
    assert {f"gateway > {call}", "gateway > submit chat > invoke_workflow chat"} <= {
        *collector.paths(chat_trace)
    }
    assert collector.paths(job_trace) == ["start job", "start job > step a", f"start job > step a > {call}"]
    assert sum(run_trace in headers.get("traceparent", "") for headers in hooks) == 2

    ours = [span for span in collector.spans if span.trace_id.hex() == run_trace]
    failed, answered, _ = (attributes(span) for span in ours if span.name == call)
    assert (failed["error.type"], answered["gen_ai.provider.name"]) == ("Busy", "anthropic")
    assert (answered["gen_ai.usage.input_tokens"], answered["gen_ai.operation.name"]) == (60, "chat")
    [decision] = (attributes(span) for span in ours if span.name == "decision")
    assert (decision["reviewloop.run.id"], decision["reviewloop.run.status"]) == (run["id"], "approved")
    [verdicts] = (list(map(attributes, span.events)) for span in ours if span.name == "round 2")
    assert {"gen_ai.evaluation.name": "due_date", "gen_ai.evaluation.score.label": "failed"} in verdicts
    sent = b"".join(collector.bodies).decode(errors="ignore")
    assert [
        text for text in ("PRIVATE", "candle", "No such word", RIGHT[:15], NO_DATE[-15:]) if text in sent
    ] == []


@pytest.mark.django_db
@pytest.mark.trial
def test_a_run_under_a_brake_adds_no_span_each_time_that_it_is_tried(monkeypatch):
    names = []
    run = queue_run(RIGHT)
    monkeypatch.setattr(tracing, "span", lambda name, *_, **__: names.append(name) or nullcontext())
    Rubric.objects.update(paused=True)
    for _ in range(3):
        Workload().execute(run.pk)
    assert (names, fresh(run).fence) == (["invoke_workflow invoice"], 6)


def test_switched_off_it_loads_nothing():
    script = (
        "from reviewloop.runtime import tracing as t; import sys; t.start()\nwith t.span('x'): t.note({})"
    )
    script += "\nprint(repr(t.here()), any('opentelemetry' in name for name in sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "'' False\n"
