import json
import sys
import time

import pytest

from reviewloop import library
from reviewloop.engine.checks import known_checks
from tests.support.invoice import ORDER, RIGHT, TONE, result_of, rubric
from tests.support.model_server import Listener


@pytest.fixture
def by_program(configure):
    def evaluate(code, *more, draft=RIGHT, options=""):
        configure(f"[programs.mine]\ncommand = {json.dumps([sys.executable, '-c', code])}\n{options}")
        return library.evaluate(
            rubric({"id": "own", "check": "command", "name": "mine"}, *more), ORDER, draft
        )

    return evaluate


def test_a_program_gets_the_item_and_reports_findings(by_program):
    code = (
        "import json, sys; asked = json.load(sys.stdin); "
        "print(json.dumps({'findings': [{'detail': asked['input']['due_date'] + asked['draft'][-9:], "
        "'start': 0, 'end': 4}]}))"
    )
    [finding] = by_program(code, draft=RIGHT + " $(echo);").findings
    assert (finding.criterion, finding.detail, finding.end) == ("own", "2027-03-14 $(echo);", 4)


def test_a_plain_program_speaks_by_its_exit_status(by_program, model):
    assert (
        by_program("import sys; sys.exit('saw ' + input()[:4])", TONE, options="plain = true")
        .findings[0]
        .detail
        == "saw Your"
    )
    assert model.calls == []
    assert by_program("pass", TONE, options="plain = true").passed


@pytest.mark.parametrize(
    ("code", "options", "cause"),
    [
        ("print('fine')", "", "the answer is not"),
        ("print('{}')", "", "the answer is not"),
        ("print('{\"findings\": []}'); exit(1)", "", "status 1"),
        ("exit(2)", "plain = true", "status 2"),
        ("import time; time.sleep(60)", "timeout_s = 0.3", "took more than 0.3 seconds"),
    ],
)
def test_anything_else_is_an_error(by_program, code, options, cause):
    done = by_program(code, options=options)
    assert (done.passed, done.findings) == (False, [])
    assert cause in done.errors[0]["detail"]


def test_a_program_gets_no_keys(by_program, model):
    assert by_program("import os; exit('ANTHROPIC_API_KEY' in os.environ)", options="plain = true").passed


def test_an_unknown_name_is_an_error():
    done = library.evaluate(rubric({"id": "own", "check": "command", "name": "rm -rf"}), ORDER, RIGHT)
    assert "names no program" in done.errors[0]["detail"]


@pytest.mark.parametrize(
    ("status", "text", "delay", "outcome"),
    [
        (200, '{"findings": []}', 0, "passed"),
        (200, '{"findings": [{"detail": "no", "start": 5, "end": 9999}]}', 0, "failed"),
        (500, '{"findings": []}', 0, "errored"),
        (302, '{"findings": []}', 0, "errored"),
        (200, '{"findings": []}', 3, "errored"),
    ],
)
def test_an_endpoint(configure, status, text, delay, outcome):
    seen = []

    def answer(path, headers, body):
        seen.append((headers["x-key"], json.loads(body)))
        time.sleep(delay)
        return status, {"location": "/"}, text

    with Listener(answer) as service:
        configure(f'[endpoints.mine]\nurl = "{service.url}"\ntimeout_s = 1\nheaders = {{x-key = "k"}}')
        done = library.run(rubric({"id": "own", "check": "http", "name": "mine"}), ORDER, RIGHT)
    assert done.as_json()["rounds"][0]["criteria"]["own"] == outcome
    assert all(finding.start is None for finding in done.findings)
    assert seen == [("k", {"input": ORDER, "draft": RIGHT})]


class Lookup(library.SlowCheck):
    TIMEOUT_S = 0.2
    sleeps: float = 0

    def find(self, draft, facts):
        time.sleep(self.sleeps)
        yield library.Finding(f"is not on file by {facts.input['due_date']}")


def test_a_slow_plug_in_is_left_out_of_the_quick_checks_and_has_a_time_limit(monkeypatch):
    monkeypatch.setitem(known_checks(), "lookup", Lookup)
    prompt, stuck = (rubric({"id": "own", "check": "lookup", "sleeps": seconds}) for seconds in (0, 5))
    assert result_of({"check": "lookup"}, RIGHT).outcome == "not_reached"
    assert library.evaluate(prompt, ORDER, RIGHT).findings[0].detail == "is not on file by 2027-03-14"
    assert library.evaluate(stuck, ORDER, RIGHT).errors[0]["detail"] == "the check took more than 0.2 seconds"


def test_what_passed_is_releasable_only_if_it_was_judged_and_is_not_held(model):
    plain, judged, held = rubric(), rubric(TONE), rubric(review={"hold_when": "total > 100"})
    reviews = [library.evaluate(one, ORDER, RIGHT, judge=False) for one in (plain, judged, held)]
    assert [(one.passed, one.releasable) for one in reviews] == [(True, True), (True, False), (True, False)]
    assert library.evaluate(judged, ORDER, RIGHT).releasable
