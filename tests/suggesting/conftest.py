import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from reviewloop.cli import main
from reviewloop.library import load_rubric
from tests.support.shop_logs import LOGS, as_lines


@dataclass
class Suggested:
    status: int
    out: str
    err: str
    folder: Path

    @property
    def rubrics(self):
        return {file.parent.name: load_rubric(file) for file in self.folder.glob("*/rubric.yaml")}

    @property
    def text(self):
        return "\n".join(file.read_text() for file in self.folder.glob("*/rubric.yaml"))


@pytest.fixture
def command(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as exit:
            main(list(map(str, arguments)))
        return exit.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def suggest(tmp_path, command):
    def run(*options, logs=LOGS):
        (tmp_path / "logs.jsonl").write_text(logs)
        folder = tmp_path / "shop"
        return Suggested(*command("suggest", tmp_path / "logs.jsonl", "--out", folder, *options), folder)

    return run


@pytest.fixture
def stops(tmp_path, command):
    """What the suggested rubrics make of other conversations: each one's blockers, and its holds."""

    def run(*conversations):
        (tmp_path / "new.jsonl").write_text(as_lines(conversations))
        _, out, _ = command("replay", tmp_path / "shop", tmp_path / "new.jsonl", "--json", "--no-judge")
        found = {one["id"]: set() for one in conversations}
        for verdict in map(json.loads, out.splitlines()):
            assert verdict["errors"] == []
            failed = {one["criterion"] for one in verdict["findings"] if one["severity"] == "blocker"}
            is_held = not (failed or verdict["releasable"] or verdict["unjudged"])
            found[verdict["conversation"]] |= failed | ({"held"} if is_held else set())
        return list(found.values())

    return run
