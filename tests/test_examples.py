from datetime import date
from itertools import product

import pytest

from reviewloop import library
from reviewloop.engine.rubrics.rubric_file import parse_rubric
from reviewloop.paths import EXAMPLES
from reviewloop.rubrics.examples import examples
from reviewloop.runtime.reviewing import Reviewer, facts_for
from reviewloop.runtime.rubric_testing import calibration
from reviewloop.runtime.slow_checks import run_slow_check

CAUGHT_BY = {
    "INV-1042": {"total", "amounts", "due_date"},
    "INV-1043": {"total", "amounts", "no_discount"},
    "INV-1044": {"due_date", "dates", "pay_link", "placeholders"},
    "T-501": {"citations", "amounts"},
    "T-502": {"citations", "credit_limit"},
    "APT-301": {"time"},
    "APT-302": {"date", "dates", "link"},
    "B-49755": {"grounded", "total"},
    "REF-21": {"within_total"},
    "CHAT-21": {"amounts", "no_discount"},
    "FAQ-81": {"numbers", "names"},
    "FAQ-82": {"chatter", "quotes"},
    "MIG-11": {"rollback", "risk"},
    "PR-71": {"compiles"},
}


@pytest.mark.parametrize("example", examples().values(), ids=examples())
def test_good_samples_pass_and_bad_ones_fail_for_their_reasons(example, monkeypatch):
    monkeypatch.setenv("REVIEWLOOP_CONFIG", str(EXAMPLES / "reviewloop.toml"))
    assert example.good
    assert example.bad
    for item in example.good + example.bad:
        done = library.evaluate(
            parse_rubric(example.source), item.input, item.draft, judge=False, files=item.files
        )
        assert ({finding.criterion for finding in done.findings}, done.errors) == (
            CAUGHT_BY.get(item.reference, set()),
            [],
        )


@pytest.mark.trial
def test_they_pass_their_test_cases(installation):
    installation.env["REVIEWLOOP_CONFIG"] = str(EXAMPLES / "reviewloop.toml")
    said = installation.cli("test", EXAMPLES).stdout
    assert f"{len(examples())} rubric(s)" in said
    assert "nothing was tested" not in said


def once_for_each_text():
    """A slow check may start a program, and the seeds bring the same texts again and again."""
    results = {}

    def run(criterion, facts, draft):
        key = (criterion.id, repr(facts.input), draft)
        if key not in results:
            results[key] = run_slow_check(criterion, facts, draft)
        return results[key]

    return run


@pytest.mark.trial
@pytest.mark.parametrize("example", examples().values(), ids=examples())
def test_every_relevant_planted_error_that_code_can_decide_is_caught(example, monkeypatch):
    monkeypatch.setenv("REVIEWLOOP_CONFIG", str(EXAMPLES / "reviewloop.toml"))
    rules = parse_rubric(example.source)
    kinds = [kind for kind in calibration.relevant_to(rules) if not calibration.needs_a_judge(kind, rules)]
    reviewer = Reviewer(run_slow_check=once_for_each_text())
    for item, seed in product(example.good, range(12)):
        probe = calibration.probe(
            facts_for(rules, item.subject(date.today()).without_files()),
            item.draft,
            reviewer,
            kinds,
            seed,
        )
        assert probe.copies
        assert not probe.false_alarm
        assert [copy.text for copy in probe.copies if not copy.caught_by] == []
