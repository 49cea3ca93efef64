"""`reviewloop test`."""

import json
from pathlib import Path

import pytest
from junitparser import JUnitXml

from reviewloop import cli
from tests.support import invoice
from tests.support.invoice import CHECKS, ORDER, RIGHT, TONE, WRONG_TOTAL
from tests.support.model_server import verdict

GOOD = {"draft": RIGHT}
RUDE = {"draft": f"{RIGHT} Now!", "should_fail": ["tone"]}
HOLD = {"review": {"hold_when": "total > 50"}}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(line, status):
        with pytest.raises(SystemExit) as exit:
            cli.main(line.split())
        said = "".join(capsys.readouterr())
        assert exit.value.code == status, said
        return said

    return command


def folder(name, source, *cases):
    Path(name).mkdir(parents=True, exist_ok=True)
    Path(name, "rubric.yaml").write_text(source)
    if cases:
        Path(name, "cases.jsonl").write_text("".join(json.dumps({"input": ORDER} | c) + "\n" for c in cases))


def test_a_failure_has_its_place_its_expectation_and_its_findings(run):
    folder("a/deep", invoice.source(), GOOD, {"draft": WRONG_TOTAL, "reference": "x\x1b\uffff<"})
    said = run("test a a/deep --junit out/junit.xml", 1)
    [suite] = JUnitXml.fromfile("out/junit.xml")
    [failed] = [case for case in suite if not case.is_passed]
    assert (suite.tests, suite.failures) == (3, 1)
    assert failed.name == r"a/deep/cases.jsonl, line 2 (x\x1b\uffff<)"
    for text in (said, failed.result[0].text):
        assert "expected: it passes every blocker\n" in text
        assert "x total (line 1): says" in text


def test_a_miss_fails_only_if_the_older_copy_catches_it(run):
    folder("old/elsewhere", invoice.source())
    folder("new", invoice.source(criteria=CHECKS[:3]), GOOD)
    assert "This catches it: {id: no_discount, check: forbids" in run("test new", 0)
    assert "as it was by no_discount\n      planted: added" in run("test new --against old", 1)


def test_a_looser_safeguard_fails_even_without_cases(run):
    folder("old", invoice.source(**HOLD))
    folder("new", invoice.source())
    assert "There are none in new/cases.jsonl" in run("test new", 0)
    assert "1 rubric(s): 1 failed" in run("test . --against old", 1)
    assert "No looser: A draft that passes will wait" in run("test old --against new", 0)


def test_deleting_a_rubric_that_a_gateway_names_fails(run):
    for copy in ("old", "new"):
        folder(
            f"{copy}/chat", invoice.source(slug="chat", gateway={"models": ["*"], "tools": {"pay": "pay"}})
        )
    folder("old/pay", invoice.source(slug="pay", **HOLD))
    assert 'It names "pay", which only the older copy has' in run("test new --against old", 1)
    folder("new/moved", invoice.source(slug="pay", **HOLD))
    run("test new --against old", 0)


@pytest.mark.parametrize("case", [{"should_hold": True}, {"should_fail": ["gone"]}])
def test_a_case_fails_once_what_it_names_is_gone(run, case):
    folder("a", invoice.source(), GOOD | case)
    assert "but the rubric has no" in run("test a", 1)


def test_without_a_model_only_a_case_that_needs_the_judge_fails(run):
    folder("a", invoice.source(TONE), GOOD)
    assert "Not tested: tone. No model is set" in run("test a", 0)
    folder("a", invoice.source(TONE), GOOD, RUDE)
    assert "line 2: failed\n    the judge cannot be asked" in run("test a", 1)
    assert "line 2: skipped" in run("test a --no-judge", 0)


def test_the_judge_is_asked_unless_it_is_left_out(run, model):
    folder("a", invoice.source(TONE), RUDE)
    run("test a --no-judge", 0)
    assert not model.calls
    for model.judge, status in (([verdict(tone="Now!")], 0), ([verdict(tone=True)], 1), (["{}"], 1)):
        run("test a", status)


def test_what_cannot_be_read_is_an_error_and_the_rest_still_runs(run):
    folder("a/.venv/b", invoice.source())
    assert "there is no rubric.yaml" in run("test a", 2)
    assert "there is no such folder" in run("test b", 2)
    folder("a/broken", "slug: [")
    folder("a/misspelt", invoice.source(), GOOD | {"should_hodl": True})
    folder("a/sound", invoice.source(), GOOD)
    assert "2 passed, 2 unreadable" in run("test a --junit junit.xml", 2)
    assert JUnitXml.fromfile("junit.xml").errors == 2
    assert "Is a directory" in run("test a/sound --junit a", 2)


def test_evaluate_reads_a_file_of_cases(run):
    flawed = {"draft": WRONG_TOTAL, "should_fail": ["total"], "should_pass": [], "today": "2027-03-01"}
    folder("a", invoice.source(), GOOD | {"should_hold": False}, flawed)
    assert "1 of 2 passed" in run("evaluate a/rubric.yaml a/cases.jsonl", 1)
