"""A worker's chores cost the same however many runs have ended. On SQLite, replies wait for their writes."""

from itertools import count

import pytest
from django.db import connection

from reviewloop.worker import process
from reviewloop.worker.workload import Workload
from tests.support.invoice import RIGHT, WRONG_TOTAL
from tests.support.people import publish, queue_run, work

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's steps")

HISTORY = 30


@pytest.fixture
def chores(db, monkeypatch):
    """All that a worker repeats every few seconds."""
    found = []
    monkeypatch.setattr(
        process, "repeat", lambda chore, every, **_: found.append(chore) if every < 60 else None
    )
    monkeypatch.setattr(
        process.app, "WorkController", lambda **_: type("Idle", (), {"start": lambda _: None})()
    )
    monkeypatch.setattr(process.execute_job, "broker", None, raising=False)
    process.Worker(Workload()).start()
    return found


def steps_of(chore):
    steps = count()
    connection.connection.set_progress_handler(lambda: next(steps) < 0, 1)
    chore()
    connection.connection.set_progress_handler(None, 1)
    return next(steps)


def steps_after_a_run(chores, rubric):
    queue_run(RIGHT, rubric)
    work(count=False)
    return {chore.__name__: steps_of(chore) for chore in chores}


def add_history(rubric, operator, pairs):
    for draft in [RIGHT, WRONG_TOTAL] * pairs:
        queue_run(draft, rubric)
    work()
    for _ in range(pairs):
        assert operator.decide(operator.claim(), "edit", text=RIGHT).status_code == 200


@pytest.mark.trial
def test_no_chore_reads_the_runs_that_have_ended(chores, operator):
    rubric, steps = publish(), []
    for pairs in (1, HISTORY):
        add_history(rubric, operator, pairs)
        steps_after_a_run(chores, rubric)  # which catches up with that history
        steps.append(steps_after_a_run(chores, rubric))
    short, long = steps
    assert "tally" in long
    runs = 2 * HISTORY  # reading each takes several steps. A fresh reading of the brakes adds fewer
    assert {name: (short[name], long[name]) for name in long if long[name] > short[name] + runs} == {}
