"""Databases of released schemas open whole.

Each `.sql` in tests/stored is a dump of made-up runs, and its `.json` is what the API then said of them.
They are never edited: a new schema adds a new pair.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx2
import pytest

from tests.support.invoice import RIGHT
from tests.support.service import eventually

DUMPS = sorted(Path(__file__).parents[1].glob("stored/*.sql"))


def cut_to(then, now):
    """Today's answer, less the keys that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        if then.get("field") and then.get("start") is None:  # such a finding has gained its place in the text
            now = now | {key: then[key] for key in then.keys() & {"start", "end", "quote"}}
        return {key: cut_to(then[key], now[key]) for key in then.keys() & now.keys()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(cut_to, then, now))
    return now


pytestmark = pytest.mark.trial  # each runs the real migrations, in a process of its own


def restore(dump, installation):
    (installation.folder / "data/reviewloop.sqlite3").unlink()
    with closing(sqlite3.connect(installation.folder / "data/reviewloop.sqlite3")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_runs_decisions_and_rubrics_are_whole(dump, installation, model):
    then = json.loads(dump.with_suffix(".json").read_text())
    restore(dump, installation)
    with closing(sqlite3.connect(installation.folder / "data/reviewloop.sqlite3")) as database:
        [spent] = database.execute("SELECT round(sum(cost_usd), 9) FROM runs_modelcall").fetchone()
    model.writer = [RIGHT]
    installation.env |= model.env
    installation.start()
    api = httpx2.Client(
        base_url=f"{installation.url}/api/v1", headers={"Authorization": f"Bearer {then['token']}"}
    )
    for route, answer in then["answers"].items():
        for finding in answer.get("findings", ()) if route.startswith("/escalations/") else ():
            del finding["detail"], finding["fix"]  # an item is checked anew, in today's words
        assert cut_to(answer, api.get(route).json()) == answer, route
    for token, routes in then.get("others", {}).items():  # tokens of other teams, and limited ones
        for route, status in routes.items():
            assert api.get(route, headers={"Authorization": f"Bearer {token}"}).status_code == status, route
    for item in api.get("/escalations").json()["items"]:
        assert item in api.get("/escalations", params={"cause": item["cause"]}).json()["items"]
    assert api.get("/runs", params={"q": "candle"}).json()["items"]
    ever = {"from": "2020-01-01", "to": "2100-01-01"}
    assert float(api.get("/trends/overview", params=ever).json()["cost_usd"]) >= spent > 0
    another = {"rubric": "invoice", "input": {}, "draft": "Not what this key was first sent with"}
    assert api.post("/runs", json=another, headers={"Idempotency-Key": "mended"}).status_code == 409
    assert installation.cli("export_rubric", "invoice").stdout == then["rubric"]
    for command, printed in then.get("exports", {}).items():
        assert installation.cli(*command.split()).stdout == printed
    assert eventually(lambda: api.get(f"/runs/{then['unfinished']}").json()["output"]) == RIGHT
    due = "SELECT 1 FROM runs_run WHERE untallied UNION SELECT 1 FROM trends_entry WHERE unwatched"
    with closing(sqlite3.connect(installation.folder / "data/reviewloop.sqlite3")) as database:
        eventually(lambda: not database.execute(due).fetchall())  # so the stored detectors could be read


@pytest.mark.audit
@pytest.mark.parametrize("name", ["0.1", "0.2"])
def test_what_was_stored_before_teams_is_the_default_teams(name, installation):
    dump = DUMPS[0].with_name(f"{name}.sql")
    restore(dump, installation)
    with closing(sqlite3.connect(installation.folder / "data/reviewloop.sqlite3")) as database, database:
        for role in ("operator", "manager", "client"):  # as that version stored its users
            database.execute(
                "INSERT INTO core_user (username, role, password, is_superuser, first_name, last_name,"
                " email, is_staff, is_active, date_joined)"
                " VALUES (?, ?, '!', 0, '', '', '', 0, 1, '2026-01-01')",
                [role, role],
            )
        [submitter] = database.execute("SELECT id FROM core_user WHERE username = 'client'").fetchone()
        database.execute("UPDATE runs_run SET submitter_id = ?", [submitter])
    installation.cli("add_team", "new")
    for team in ("default", "new"):
        installation.cli("add_user", f"{team}-admin", "--role", "admin", "--team", team)
    names = ("root", "default-admin", "new-admin", "operator", "manager", "client")
    tokens = {name: installation.cli("add_token", name).stdout.strip() for name in names}
    installation.start("web")

    def listed(name, route):
        bearer = {"Authorization": f"Bearer {tokens[name]}"}
        items = httpx2.get(f"{installation.url}/api/v1{route}", params={"limit": 200}, headers=bearer).json()[
            "items"
        ]
        return [item for item in items if not item.get("action", "").startswith(("team.", "token.", "user."))]

    for route, readers in {
        "/runs": ("operator", "manager", "client"),
        "/rubrics": ("operator", "manager", "client"),
        "/escalations": ("operator",),
        "/audit": (),
    }.items():
        assert (everything := listed("root", route)) and listed("new-admin", route) == []
        assert all(listed(name, route) == everything for name in ("default-admin", *readers)), route


def test_decisions_that_were_under_way_are_held_to_todays_rules(installation, model):
    """In this dump, "operator" has just released one text, rejected one, and edited one under four eyes."""
    restore(DUMPS[0].parent / "under_way/0.2.sql", installation)
    installation.env |= model.env
    bearer = {"Authorization": f"Bearer {installation.cli('add_token', 'operator').stdout.strip()}"}
    api = httpx2.Client(base_url=f"{installation.url}/api/v1", headers=bearer)
    installation.start()

    def statuses():
        return {run["reference"]: run["status"] for run in api.get("/runs").json()["items"]}

    eventually(
        lambda: (statuses()["being-released"], statuses()["being-rejected"]) == ("approved", "rejected")
    )
    assert [RIGHT in call.text for call in model.asked("judge")] == [True]
    assert statuses()["second-look"] == "escalated"
    assert [item["reference"] for item in api.get("/escalations").json()["items"]] == ["judge-error"]


@pytest.mark.audit
def test_each_webhook_keeps_the_events_that_it_got(installation):
    restore(DUMPS[0].with_name("0.2-callers.sql"), installation)
    file = installation.folder / "data/reviewloop.sqlite3"
    with closing(sqlite3.connect(file)) as database, database:
        database.executemany(
            "INSERT INTO delivery_webhook (url, secret, created_at, gets_pipelines, gets_awaiting_draft)"
            " VALUES ('https://hooks.example/old', 's', '2026-01-01', ?, ?)",
            [(0, 0), (0, 1), (1, 0), (1, 1)],
        )
    installation.cli("add_webhook", "https://hooks.example/new", "--events", "run.passed,pipeline.done")
    with closing(sqlite3.connect(file)) as database:
        stored = database.execute("SELECT events FROM delivery_webhook ORDER BY id").fetchall()
    runs = ["run.passed", "run.escalated", "run.approved", "run.rejected", "run.cancelled"]
    pipelines = ["pipeline.done", "pipeline.failed", "pipeline.cancelled"]
    assert [json.loads(events) for (events,) in stored[-5:]] == [
        runs,
        [*runs, "run.awaiting_draft"],
        [*runs, *pipelines],
        [*runs, "run.awaiting_draft", *pipelines],
        ["run.passed", "pipeline.done"],
    ]


def test_tool_calls_that_were_waiting_can_be_decided_and_keep_their_terms(installation, model):
    """In this dump, the process died while a caller waited, and "run-again" is the copy of a refused call."""
    restore(DUMPS[0].parent / "under_way/0.3.sql", installation)
    bearer = {"Authorization": f"Bearer {installation.cli('add_token', 'root').stdout.strip()}"}
    api = httpx2.Client(base_url=f"{installation.url}/api/v1", headers=bearer)
    installation.start()
    items = {item["reference"]: item for item in api.get("/escalations").json()["items"]}
    withheld = {name: item["withheld"] for name, item in items.items()}
    assert withheld == {"waiting": True, "withheld": True, "run-again": True, "reply": False}

    def decide(name, action, **more):
        body = {"action": action, "version": items[name]["version"], **more}
        return api.post(f"/escalations/{items[name]['id']}/decision", json=body)

    for name, amount in (("waiting", 250), ("withheld", 100)):
        run = decide(name, "approve").json()
        assert (run["status"], run["data"]["amount"], run["withheld"]) == ("approved", amount, True)
    raised = {"tool_results": [{"order": "A-1", "total": 4000}]}
    assert decide("run-again", "send_back", reason="So", input_patch=raised).status_code == 422
    again = api.post(f"/runs/{items['reply']['run_id']}/again").json()["id"]
    assert api.get(f"/runs/{again}?wait=30").json()["rounds"][0]["draft"] == "Express is $5."
    runs = {
        run["reference"]: api.get(f"/runs/{run['id']}").json() for run in api.get("/runs").json()["items"]
    }
    assert [(runs[name]["status"], runs[name]["withheld"]) for name in ("made", "interim", "observed")] == [
        ("passed", False),
        ("passed", False),
        ("observed", False),
    ]
