import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx2
import pytest

from benchmarks.service import free_port
from tests.support.invoice import NO_DATE, ORDER, RIGHT, TONE, source
from tests.support.service import eventually


@pytest.mark.trial
def test_a_backup_of_a_running_service_restores_whole(installation):
    installation.cli("import_rubric", installation.file("r.json", source()))
    api, server = installation.api(), installation.start()
    id = api.post("/runs", json={"rubric": "invoice", "input": ORDER, "draft": RIGHT}).json()["id"]
    eventually(lambda: api.get(f"/runs/{id}").json()["output"])
    before = api.get(f"/runs/{id}").json()
    installation.cli("backup", "copy.sqlite3")
    installation.cli("backup", "data/reviewloop.sqlite3", status=2)
    server.kill()
    server.wait()
    shutil.rmtree(installation.folder / "data")
    (installation.folder / "data").mkdir()
    shutil.copy(installation.folder / "copy.sqlite3", installation.folder / "data/reviewloop.sqlite3")
    installation.start()
    assert api.get(f"/runs/{id}").json() == before


@pytest.mark.trial
def test_erasing_leaves_no_trace_in_the_files(installation):
    installation.cli("import_rubric", installation.file("r.json", source()))
    installation.start()
    item = {"reference": "Zelda-1", "input": ORDER | {"name": "Zelda"}, "draft": f"Zelda, {RIGHT}"}
    installation.cli("submit", "invoice", installation.file("i.jsonl", json.dumps(item)), "--wait")
    assert "1 run" in installation.cli("erase", "Zelda-1").stdout
    assert not any(b"Zelda" in file.read_bytes() for file in (installation.folder / "data").iterdir())
    with closing(sqlite3.connect(installation.folder / "data/reviewloop.sqlite3")) as database:
        assert database.execute("SELECT DISTINCT by_command FROM core_auditevent").fetchall() == [(1,)]


@pytest.mark.trial
def test_doctor_says_how_to_mend(installation):
    assert "import_rubric" in installation.cli("doctor").stdout
    installation.cli("import_rubric", installation.file("r.json", source(TONE)))
    installation.env |= {
        "EMAIL_URL": f"smtp://127.0.0.1:{free_port()}",
        "CELERY_BROKER_URL": f"redis://127.0.0.1:{free_port()}",
    }
    faults = [
        line for line in installation.cli("doctor", status=1).stdout.splitlines() if line.startswith("FAULT")
    ]
    assert len(faults) == 3
    assert all(
        name in line
        for name, line in zip(("CELERY_BROKER_URL", "ANTHROPIC_API_KEY", "EMAIL_URL"), faults, strict=True)
    )


@pytest.mark.trial
def test_behind_an_https_proxy(installation):
    installation.env["REVIEWLOOP_URL"] = "https://review.example"
    assert "no issues" in installation.cli("check", "--deploy", "--fail-level", "WARNING").stdout
    installation.start("web")
    page = httpx2.get(
        f"{installation.url}/sign-in/", headers={"Host": "review.example", "X-Forwarded-Proto": "https"}
    )
    assert (page.status_code, "Secure" in page.headers["set-cookie"]) == (200, True)
    assert httpx2.get(f"{installation.url}/healthz").status_code == 200


@pytest.mark.trial
@pytest.mark.audit
def test_schemathesis_finds_no_server_error(installation):
    installation.cli("import_rubric", installation.file("r.json", source()))
    api = installation.api()
    installation.start()
    api.post("/runs/batch", json={"rubric": "invoice", "items": [{"input": ORDER, "draft": NO_DATE}] * 5})
    options = [
        "--checks",
        "not_a_server_error,response_schema_conformance",
        "--seed",
        "1",
        "--max-examples",
        "8",
    ]
    options += ["--phases", "coverage,fuzzing", "--header", f"Authorization: {api.headers['Authorization']}"]
    command = [
        Path(sys.executable).with_name("schemathesis"),
        "run",
        f"{installation.url}/api/v1/openapi.json",
    ]
    done = subprocess.run([*command, *options], cwd=installation.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:]
