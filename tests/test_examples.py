import pytest

from reviewloop import library
from reviewloop.engine.rubric_file import parse_rubric
from reviewloop.paths import EXAMPLES
from reviewloop.rubrics.examples import examples

CAUGHT_BY = {
    "INV-1042": {"total", "amounts", "due_date"},
    "INV-1043": {"total", "amounts", "no_discount"},
    "INV-1044": {"due_date", "dates", "pay_link", "placeholders"},
    "T-501": {"citations", "amounts"},
    "T-502": {"citations", "credit_limit"},
    "APT-301": {"time"},
    "APT-302": {"date", "dates", "link"},
    "MIG-11": {"rollback", "risk"},
    "PR-71": {"compiles"},
}


@pytest.mark.parametrize("example", examples().values(), ids=examples())
def test_good_samples_pass_and_bad_ones_fail_for_their_reasons(example, monkeypatch):
    monkeypatch.setenv("REVIEWLOOP_CONFIG", str(EXAMPLES / "reviewloop.toml"))
    assert example.good
    assert example.bad
    for item in example.good + example.bad:
        done = library.evaluate(parse_rubric(example.source), item.input, item.draft, judge=False)
        assert ({finding.criterion for finding in done.findings}, done.errors) == (
            CAUGHT_BY.get(item.reference, set()),
            [],
        )
