import json
import re

import httpx2
import pytest

from reviewloop.paths import EXAMPLES
from tests.support import invoice
from tests.support.invoice import NO_DATE, ORDER, RIGHT, source
from tests.support.service import eventually


@pytest.mark.trial
def test_set_up_and_submit_from_the_command_line(new_installation):
    installation = new_installation
    cli, rubric = installation.cli, installation.file("r.yaml", source())
    server = installation.start(cold=True)
    assert "Create the first admin" in httpx2.get(re.search(r"http\S+/setup/\S+", server.said())[0]).text
    assert [cli("import_rubric", rubric).stdout.split()[-1] for _ in range(2)] == ["published", "unchanged"]
    assert cli("export_rubric", "invoice").stdout == source()

    items = "".join(json.dumps({"input": ORDER, "draft": draft}) + "\n" for draft in (RIGHT, NO_DATE))
    assert "line 3" in cli("submit", "invoice", installation.file("bad.jsonl", items + "{"), status=2).stderr
    assert 'did you mean "invoice"' in cli("submit", "invoic", "bad.jsonl", status=2).stderr
    done = cli("submit", "invoice", installation.file("i.jsonl", items), "--wait")
    assert [json.loads(line)["status"] for line in done.stdout.splitlines()] == ["passed", "escalated"]

    api = installation.api()
    assert len(api.get("/runs").json()["items"]) == 2
    assert "already a user" in cli("add_user", "Root", "--role", "client", status=2).stderr
    assert "Try another --port" in cli("serve", "--port", installation.port, status=2).stderr
    server.terminate()
    assert server.wait(30) == 0


def test_settings_that_cannot_be_used(installation):
    for name, value in (
        ("REVIEWLOOP_CONCURRENCY", "many"),
        ("DATABASE_URL", "mysql://x/y"),
        ("REVIEWLOOP_CONFIG", "no.toml"),
    ):
        installation.env[name] = value
        assert installation.cli("export_rubric", "x", status=2).stderr.count("\n") == 1
        del installation.env[name]


@pytest.mark.trial
def test_the_demo_keeps_to_itself_and_marks_what_it_replays(installation, first_demo):
    for said in (first_demo, installation.start("serve", "--demo").said()):
        assert re.findall(r"Sign in as (\w+)", said) == ["operator", "manager", "admin"]
    installation.cli("export_rubric", "invoice-email", status=2)

    installation.env["REVIEWLOOP_DATA_DIR"] += "/demo"
    api = installation.api()
    assert all(run["sample"] for run in api.get("/runs").json()["items"])
    item = json.loads((EXAMPLES / "invoice-email/bad.jsonl").read_text().splitlines()[0])
    known, unknown = (
        api.post("/runs", json={"rubric": "invoice-email", **item, **more}).json()["id"]
        for more in ({}, {"draft": "Hi"})
    )
    eventually(lambda: all(api.get(f"/runs/{id}").json()["stop_reason"] for id in (known, unknown)))
    assert api.get(f"/runs/{known}").json()["usage"]["recorded"] is True
    assert "no recorded reply" in api.get(f"/runs/{unknown}").json()["stop_detail"]


@pytest.mark.trial
def test_import_rubric_passes_the_gate(installation, model):
    installation.env |= model.env
    cli, file = installation.cli, installation.file
    cli("import_rubric", file("rubric.json", invoice.source(invoice.TONE)))
    case = {"input": invoice.ORDER, "draft": invoice.RIGHT}
    assert "has 1 test case" in cli("import_cases", "invoice", file("cases.jsonl", json.dumps(case))).stdout
    assert case.items() <= json.loads(cli("export_cases", "invoice").stdout).items()
    weaker = file("rubric.json", invoice.source(criteria=[invoice.TONE]))
    assert "wrong_date is no longer caught" in cli("import_rubric", weaker, status=1).stderr
    calls = len(model.calls)
    forced = cli("import_rubric", weaker, "--reason", "Dates are checked elsewhere", cold=True)
    assert "version 2 published" in forced.stdout
    assert len(model.calls) == calls > 0
