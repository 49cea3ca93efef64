"""For tests that begin with the same logs, and are about what follows the first suggestions."""

from copy import deepcopy
from hashlib import sha256

import pytest

from reviewloop.runtime.rubric_testing.track_record import QUICK_CHECKS
from reviewloop.runtime.suggesting.trying import Target

_records = {}


@pytest.fixture
def criteria_tried_once(monkeypatch):
    """Quick checks say the same of the same turns, and trying all the candidates takes half a second."""
    try_out = Target.try_out

    def remembering(target, criteria, planted, reviewer=QUICK_CHECKS):
        if reviewer is not QUICK_CHECKS:
            return try_out(target, criteria, planted, reviewer)
        key = sha256(ascii((target, criteria, planted)).encode()).digest()
        if key not in _records:
            _records[key] = try_out(target, criteria, planted)
        return deepcopy(_records[key])

    monkeypatch.setattr(Target, "try_out", remembering)
