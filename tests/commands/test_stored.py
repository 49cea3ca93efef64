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
        return {key: cut_to(then[key], now[key]) for key in then.keys() & now.keys()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(cut_to, then, now))
    return now


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
def test_runs_decisions_and_rubrics_are_whole(dump, installation, model):
    then = json.loads(dump.with_suffix(".json").read_text())
    (installation.folder / "data").mkdir()
    with closing(sqlite3.connect(installation.folder / "data/reviewloop.sqlite3")) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
    model.writer = [RIGHT]
    installation.env |= model.env
    installation.start()
    api = httpx2.Client(
        base_url=f"{installation.url}/api/v1", headers={"Authorization": f"Bearer {then['token']}"}
    )
    for route, answer in then["answers"].items():
        assert cut_to(answer, api.get(route).json()) == answer, route
    assert installation.cli("export_rubric", "invoice").stdout == then["rubric"]
    for command, printed in then.get("exports", {}).items():
        assert installation.cli(*command.split()).stdout == printed
    assert eventually(lambda: api.get(f"/runs/{then['unfinished']}").json()["output"]) == RIGHT
