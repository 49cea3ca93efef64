"""A page's examples run in order, and each `text` block is part of what they print."""

import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from ninja.openapi.schema import OpenAPISchema

from reviewloop.engine.checks.reference import reference
from reviewloop.library import load_rubric
from reviewloop.runtime.config import current_config
from tests.support.invoice import RIGHT

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
SLOW = [
    *("api", "gateway", "conversations", "mending", "client", "data"),
    *("studio", "pipelines", "teams", "rubrics-as-code"),
]
RUN = [
    *("first-steps", "python", "examples", "delivery", "grounding", "live-streams", "replay", "suggesting"),
    *(pytest.param(name, marks=pytest.mark.audit) for name in SLOW),
]


def blocks(page):
    """Each block's language, the file that it is to be saved as, and its text."""
    return re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```$", page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    prose = re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))
    headings = re.findall(r"(?m)^#+ (.+)$", prose.lower())
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


@pytest.mark.trial
@pytest.mark.parametrize("name", RUN)
def test_examples_run(name, installation, model):
    model.writer = [RIGHT]
    path = f"{Path(sys.executable).parent}:{installation.env['PATH']}"
    installation.env |= model.env | {
        "URL": installation.url,
        "PATH": path,
        "PYTHONPATH": f"{ROOT}:{ROOT}/client",
    }
    (installation.folder / "examples").symlink_to(ROOT / "examples")
    if name in ("first-steps", "api", "gateway", "client", "data", "rubrics-as-code"):
        installation.start()
    script, expected = ["set -e"], []
    for language, file, text in blocks(ROOT / f"docs/{name}.md"):
        if file:
            installation.file(file, text)
        elif language == "text":
            expected += text.splitlines()
        elif language in ("sh", "python"):
            script.append(text if language == "sh" else f"python - <<'END'\n{text}END")
    command = ["bash", "-c", "\n".join(script)]
    done = subprocess.run(
        command, env=installation.env, cwd=installation.folder, capture_output=True, text=True, timeout=180
    )
    assert (done.returncode, [line for line in expected if line not in done.stdout]) == (0, []), done


@pytest.mark.parametrize("name", ["rubrics", "models", "teams", "sign-on", "providers", "second-opinions"])
def test_files_shown_are_valid(name, tmp_path, configure):
    for language, file, text in blocks(ROOT / f"docs/{name}.md"):
        if language == "yaml":
            (path := tmp_path / (file or "rubric.yaml")).write_text(text)
            assert load_rubric(path).criteria
        elif language == "toml":
            configure(text)
            assert current_config().model_fields_set - {"folder"}


def test_the_checks_page_is_current():
    assert (ROOT / "docs/checks.md").read_text(encoding="utf-8") == reference()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"))
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\(([^)#]+\.md)\)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert {ROOT / file for file in listed} == set(PAGES) - {ROOT / "README.md"}


def test_the_api_page_has_every_route_and_no_other(client):
    routes = {path.removeprefix("/api/v1") for path in client.get("/api/v1/openapi.json").json()["paths"]}
    rows = re.findall(
        r"(?m)^\| (`(?:GET|POST|PUT).*?) \|", (ROOT / "docs/api.md").read_text(encoding="utf-8")
    )
    assert set(re.findall(r"/[^`?]+", " ".join(rows))) == routes


def test_no_two_schemas_of_the_api_share_a_name(client, db, monkeypatch):
    """The later would take the place of the earlier."""
    seen = defaultdict(set)
    add = OpenAPISchema.add_schema_definitions

    def note(schema, definitions):
        for name, definition in definitions.items():
            seen[name].add(frozenset(definition.get("enum") or definition.get("properties", ())))
        add(schema, definitions)

    monkeypatch.setattr(OpenAPISchema, "add_schema_definitions", note)
    client.get("/api/v1/openapi.json")
    assert len(seen) > 20
    assert [name for name, definitions in seen.items() if len(definitions) > 1] == []
