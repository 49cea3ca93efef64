from importlib.metadata import EntryPoint

import pytest

from reviewloop.engine import checks
from reviewloop.engine.checks import patterns
from reviewloop.library import Check, Finding
from tests.support.invoice import marks, result_of


def test_regex_counts():
    assert marks({"check": "regex", "pattern": r"\d+"}, "none") == [None]
    assert marks({"check": "regex", "pattern": r"\d+", "max": 1}, "none") == []
    assert marks({"check": "regex", "pattern": r"\d+", "max": 1}, "1 22 333") == ["22", "333"]


@pytest.mark.parametrize(
    ("check", "draft"),
    [
        ({"check": "regex", "pattern": "(a|aa)+$"}, "a" * 80 + "!"),
        ({"check": "json", "schema": {"pattern": "(a|aa)+$"}}, '"' + "a" * 80 + '!"'),
        ({"check": "json", "schema": {"patternProperties": {"(a|aa)+$": {}}}}, '{"' + "a" * 80 + '!": 1}'),
    ],
)
def test_a_slow_pattern_is_an_error(check, draft, monkeypatch):
    monkeypatch.setattr(patterns, "TIMEOUT_S", 0.05)
    assert "took more than" in result_of(check, draft).note


@pytest.mark.parametrize(("unit", "count"), [("words", 5), ("sentences", 3), ("paragraphs", 2), ("lines", 2)])
def test_length(unit, count):
    draft = "One — two. Three!\n\nFour five."
    assert marks({"check": "length", "unit": unit, "min": count, "max": count}, draft) == []
    assert marks({"check": "length", "unit": unit, "min": count + 1}, draft)
    assert marks({"check": "length", "unit": unit, "max": count - 1}, draft)


def test_each_section_names_the_section():
    check = {"check": "each_section", "starts": r"^## Step", "requires": ["Rollback:", "^Risk:"]}
    assert marks(check, "## Step 1\nRollback: x\nRisk: low\n## Step 2\r\nRisk: low") == ["## Step 2"]
    assert marks(check, "No steps. Rollback: Risk:") == [None]


SCHEMA = {
    "type": "object",
    "required": ["total"],
    "properties": {"total": {"multipleOf": 0.01}, "lines": {"items": {"type": "integer"}}},
    "additionalProperties": False,
}


@pytest.mark.parametrize(
    ("draft", "fields"),
    [
        ('```json\n{"total": 19.99, "lines": [3.0]}\n```', []),
        ('{"lines": [1, "x"]}', ["total", "lines.1"]),
        ('{"total": 1, "other": 2}', [None]),
        ('Here: {"total": 1}', [None]),
        ('{"total": NaN}', [None]),
        ("[" * 100_000, [None]),
    ],
    ids=range(6),
)
def test_json(draft, fields):
    result = result_of({"check": "json", "schema": SCHEMA}, draft)
    assert result.outcome != "errored"
    assert [finding.field for finding in result.findings] == fields


def test_a_schema_fetches_nothing():
    assert "not part of it" in result_of({"check": "json", "schema": {"$ref": "urn:other"}}, "1").note


def test_an_expression_sees_the_draft_and_its_data():
    check = {
        "check": "expression",
        "that": "data.total == total and len(draft) < 30",
        "message": "wrong total",
    }
    assert result_of(check, '{"total": 0.3}', {"total": "0.30"}).outcome == "passed"
    assert result_of(check, '{"total": 1}', {"total": 2}).findings[0].detail == "wrong total"
    assert (
        result_of(check, "{}", {"total": 2}).outcome
        == result_of(check, "no", {"total": 2}).outcome
        == "failed"
    )
    assert result_of(check, '{"total": 1}').outcome == "errored"


def test_when_and_the_admins_own_fix():
    check = {"check": "forbids", "phrases": ["x"], "when": "strict", "fix": "Say y."}
    assert result_of(check, "x", {"strict": False}).outcome == "skipped"
    assert result_of(check, "x", {"strict": True}).findings[0].fix == "Say y."
    assert result_of(check, "x").outcome == "errored"


class Shouting(Check):
    most: int

    def find(self, draft, facts):
        if draft.text.count("!") / self.most > 1:
            yield Finding("shouts", "Calm down.")


def test_a_plug_in_is_found_by_its_entry_point_and_its_crash_is_an_error(monkeypatch, request):
    point = EntryPoint("shouting", f"{__name__}:Shouting", "reviewloop.checks")
    monkeypatch.setattr(checks, "entry_points", lambda group: [point] if group == point.group else [])
    checks.known_checks.cache_clear()
    request.addfinalizer(checks.known_checks.cache_clear)
    assert result_of({"check": "shouting", "most": 1}, "Hi!!").findings[0].criterion == "it"
    assert "ZeroDivisionError" in result_of({"check": "shouting", "most": 0}, "Hi").note


@pytest.mark.parametrize(("format", "draft"), [("text", "Hi！！"), ("json", '{"say": "Hi\\u0021\\u0021"}')])
def test_a_plug_in_reads_what_is_seen_unless_it_asks_for_what_is_written(monkeypatch, format, draft):
    monkeypatch.setitem(checks.known_checks(), "shouting", Shouting)
    assert result_of({"check": "shouting", "most": 1}, draft, format=format).outcome == "failed"
    monkeypatch.setattr(Shouting, "READS", "written")
    assert result_of({"check": "shouting", "most": 1}, draft, format=format).outcome == "passed"
