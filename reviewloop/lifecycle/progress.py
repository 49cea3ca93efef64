"""Saves the rounds and calls of a run that is being executed."""

from collections.abc import Callable
from dataclasses import replace

from reviewloop.core import leases
from reviewloop.core.db import assign, release_connection, writing
from reviewloop.core.group_commit import commit_together
from reviewloop.engine.loop.history import Call, History, Round
from reviewloop.runs.actions import end_stall, touch
from reviewloop.runs.billing.brakes import Meter
from reviewloop.runs.history import save_call, save_round
from reviewloop.runs.models import Run

_AFTER_PROGRESS = {"takeovers": 0, "failures": 0, "waiting_for": "", "stalled_by": ""}


class Progress:
    def __init__(self, run: Run, history: History, meter: Meter, insert: Callable[[], None] | None) -> None:
        """`insert` is for a run that has no row yet."""
        self._run = run
        self._history = history
        self._meter = meter
        self._insert = insert
        self._stalled_by = run.stalled_by
        self._rounds: list[tuple[Round, bool]] = []  # each with whether it has no row yet
        self._calls: list[Call] = []

    def note(self, round: Round | None, call: Call | None) -> None:
        if round:
            self._rounds.append((round, round.number > len(self._history.rounds)))
        if call:
            self._calls.append(call)

    def save(self) -> None:
        if self._rounds or self._calls:
            self.commit(None)
            release_connection()

    def commit(self, conclude: Callable[[], None] | None) -> None:
        """One transaction for what was noted and for the conclusion. Only that has to wait for the disk."""
        run = self._run
        rounds, self._rounds = self._rounds, []
        calls, self._calls = self._calls, []
        stale = {name: clear for name, clear in _AFTER_PROGRESS.items() if getattr(run, name) != clear}

        def write() -> None:
            for round, new in rounds:
                save_round(run.pk, round, new=new)
            for call in calls:
                self._bill(call)
            if self._stalled_by and (conclude or any(call.usable for call in calls)):
                end_stall(self._stalled_by)  # it is mended, for the other runs too
                self._stalled_by = ""
            if conclude:
                conclude()

        if self._insert and not run.is_stored:
            self._store(self._insert, write)
            return
        try:
            with leases.fenced(run, durable=bool(conclude), deadline=run.deadline, **stale):
                write()
        except leases.LeaseLost:
            with writing():
                for call in calls:  # its reply comes too late, but it has been paid for
                    self._bill(replace(call, usable=False, refused=False))
                    touch(run)
            raise
        assign(run, **stale)

    def _store(self, insert: Callable[[], None], write: Callable[[], None]) -> None:
        """No other transaction knows of a new run, so it can share one with those of other callers."""

        def insert_and_write() -> None:
            insert()
            write()

        leases.take_unstored(self._run)
        commit_together(insert_and_write, order=(self._run.rubric.team_id, self._run.rubric_id))
        self._run.is_stored = True

    def _bill(self, call: Call) -> None:
        save_call(self._run.pk, call)
        self._meter.count(call.cost_usd)
