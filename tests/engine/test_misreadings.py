"""Made-up cases of the kinds that public bug reports describe. They are model-labelled."""

import json
from pathlib import Path

import pytest

from tests.support.invoice import marks

CASES = list(map(json.loads, Path(__file__).with_name("misreadings.jsonl").read_bytes().splitlines()))


@pytest.mark.parametrize("kind", sorted({case["kind"] for case in CASES}))
def test_each_case_has_its_verdict(kind):
    def passes(case):
        return not marks(case["criterion"], case["draft"], case["input"], **case["keys"])

    assert [case for case in CASES if case["kind"] == kind and passes(case) != case["passes"]] == []
