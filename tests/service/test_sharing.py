"""What callers share: turns at scarce work, the side processes, and one commit."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial

import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from reviewloop.core import group_commit
from reviewloop.core.db import release_connection
from reviewloop.core.models import Team
from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.reviews import review
from reviewloop.runtime import side_processes
from reviewloop.runtime.files.items import read_items
from reviewloop.runtime.turn_taking import TurnTaking, working_for
from tests.engine.test_sentence_gate import facts_for
from tests.support.service import eventually


@pytest.mark.parametrize(("places", "order"), [(1, "ababaa"), (2, "abbaaa")])
def test_teams_take_turns_and_none_takes_the_last_place(places, order):
    turns, entered, go = TurnTaking(places), [], threading.Event()

    def work(team):
        working_for.set(team)
        with turns.turn():
            entered.append(team)
            if len(entered) == 1:
                go.wait(60)

    with ThreadPoolExecutor(6) as pool:
        for count, team in enumerate("aaaabb", 1):
            pool.submit(copy_context().run, work, team)
            eventually(lambda count=count: len(entered) + sum(map(len, turns._waiting.values())) == count)
        go.set()
    assert "".join(entered) == order


@pytest.mark.trial
def test_large_work_is_done_in_another_process_with_the_same_result(monkeypatch):
    facts, long = facts_for(), "It is $120. " * 2500 + "It is $5."
    rows = b"total\n" + b"120\n" * 9000
    here = review.check_draft(facts, long), read_items("a.csv", rows)
    aside = side_processes.SideProcesses()
    monkeypatch.setattr(side_processes, "_in_use", aside)
    monkeypatch.setattr(review, "check_elsewhere", aside.check)
    monkeypatch.setattr(side_processes, "PROCESSES", 1)
    monkeypatch.setattr(review, "_within_limits", None)  # so nothing can be checked here
    assert (review.check_draft(facts, long), read_items("a.csv", rows)) == here
    with pytest.raises(BadInput, match=r"a\.xlsx"):
        read_items("a.xlsx", rows)
    assert aside.run(os.getpid) != os.getpid()
    with pytest.raises(CheckError, match="ended"):
        aside.run(partial(os._exit, 1))
    monkeypatch.setattr(aside, "run", lambda *_: side_processes.SideProcesses().run(partial(os._exit, 1)))
    assert {result.outcome for result in review.check_draft(facts, long).results} == {"errored"}


def test_writes_that_wait_share_one_commit_and_one_that_fails_is_taken_back_alone(transactional_db):
    go, committed = threading.Event(), []

    def add(slug):
        go.wait(60)
        Team.objects.create(slug=f"{slug}-too")
        Team.objects.create(slug=slug)
        transaction.on_commit(lambda: committed.append((slug, Team.objects.filter(slug="c").exists())))

    def commit(slug):
        try:
            group_commit.commit_together(partial(add, slug), order=0)
            return connection.in_atomic_block, Team.objects.filter(slug=slug).exists()
        finally:
            release_connection()

    Team.objects.create(slug="taken")
    with ThreadPoolExecutor(4) as pool:
        commits = []
        for slug in ("a", "b", "taken", "c"):
            commits.append(pool.submit(commit, slug))
            eventually(lambda: len(group_commit._waiting) == len(commits))
        go.set()
    assert isinstance(commits.pop(2).exception(), IntegrityError)
    assert [one.result() for one in commits] == [(False, True)] * 3
    assert committed == [("a", False), ("b", True), ("c", True)]
    assert not Team.objects.filter(slug="taken-too").exists()


def test_a_group_that_loses_its_transaction_tells_every_writer(transactional_db, monkeypatch):
    """As when the database goes away during the second write, so that not even its savepoint is left."""

    def gone(*_):
        raise OperationalError("the server closed the connection")

    monkeypatch.setattr(connection, "savepoint_rollback", gone)
    group = [group_commit._Write(partial(Team.objects.create, slug="first"), 1), group_commit._Write(gone, 2)]
    group_commit._commit(group)
    assert not Team.objects.filter(slug="first").exists()
    assert [type(write.error) for write in group] == [OperationalError] * 2
