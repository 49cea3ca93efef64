"""Drives one leased run until it stops or has to wait, saving each reply before the next call."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

from reviewloop.core import leases, sql
from reviewloop.core.db import release_connection, writing
from reviewloop.engine import loop
from reviewloop.engine.history import Call, History, Round, StopReason
from reviewloop.engine.steps import Stop
from reviewloop.pipelines.queries import over_budget
from reviewloop.rubrics.models import RubricVersion
from reviewloop.runs.actions import lift_hold
from reviewloop.runs.brakes import Brakes
from reviewloop.runs.history import load_history, save_call, save_round
from reviewloop.runs.lifecycle.actions import finish
from reviewloop.runs.models import Run, RunTexts
from reviewloop.runtime.driver import Driver, Hold, Wait
from reviewloop.runtime.llm import models
from reviewloop.runtime.llm.calling import call_model

_AFTER_PROGRESS = {"takeovers": 0, "failures": 0, "waiting_for": "", "held": False}

log = logging.getLogger(__name__)


def take_run(id: int) -> Run | None:
    with writing(durable=False):
        if run := leases.take(Run, id):
            run.texts, run.version = sql.get(RunTexts, id), sql.get(RubricVersion, run.version_id)
            run.deadline = run.deadline or run.updated_at + timedelta(seconds=run.seconds_left)
    return run


class Execution:
    def __init__(
        self,
        run: Run,
        ask: models.Ask = call_model,
        brakes: Brakes | None = None,
        stopping: threading.Event | None = None,
    ) -> None:
        assert run.deadline
        self.run, self.brakes, self.stopping = run, brakes or Brakes(), stopping or threading.Event()
        self.held_for = run.waiting_for if run.held else None
        self.new_rounds: list[tuple[Round, bool]] = []  # each with whether it has no row yet
        self.new_calls: list[Call] = []
        self.driver = Driver(
            run.facts(),
            load_history(run) if run.fence > 1 else History(run.texts.first_draft),  # never taken before
            run.deadline.timestamp(),
            ask,
            self._note,
            self._save,
            self._before_call,
            run.failures,
            run.waiting_for,
        )

    def execute(self) -> None:
        outcome: Stop | Wait | Hold | None = self.brakes.pause(self.run)
        if self.run.takeovers >= leases.MAX_TAKEOVERS:
            outcome = loop.stop(self.driver.facts, self.driver.history, StopReason.INTERNAL_ERROR)
        release_connection()
        outcome = outcome or self.driver.run()
        if isinstance(outcome, Stop) and outcome.output is not None:  # a pause also stops what was under way
            outcome = self.brakes.pause(self.run) or outcome
        self._end(outcome)

    def _before_call(self) -> Stop | Wait | Hold | None:
        if self.stopping.is_set():
            return Wait("a worker is to take it over", 0)
        try:
            # A person who sends it back, or runs it again, has chosen to spend more.
            run = self.run
            if (
                run.pipeline_run_id
                and run.attempt == 1
                and not run.rerun_of_id
                and over_budget(run.pipeline_run_id)
            ):
                return loop.stop(
                    self.driver.facts,
                    self.driver.history,
                    StopReason.BUDGET,
                    "the pipeline's budget is spent",
                )
            return self.brakes.before_call(run)
        finally:
            release_connection()

    def _note(self, round: Round | None, call: Call | None) -> None:
        if round:
            self.new_rounds.append((round, round.number > len(self.driver.history.rounds)))
        if call:
            self.new_calls.append(call)

    def _save(self) -> None:
        if self.new_rounds or self.new_calls:
            with self._saving(durable=False):
                pass
            release_connection()

    @contextmanager
    def _saving(self, *, durable: bool) -> Iterator[None]:
        """A transaction that begins with what was noted, so that the last reply and the release share one."""
        rounds, calls, self.new_rounds, self.new_calls = self.new_rounds, self.new_calls, [], []
        stale = {name: clear for name, clear in _AFTER_PROGRESS.items() if getattr(self.run, name) != clear}
        try:
            with leases.fenced(self.run, durable=durable, deadline=self.run.deadline, **stale):
                for round, new in rounds:
                    save_round(self.run.pk, round, new=new)
                for call in calls:
                    self._bill(call)
                if self.held_for and (calls or durable):  # it is mended, for the other runs too
                    lift_hold(self.held_for)
                    self.held_for = None
                yield
        except leases.LeaseLost:
            with writing():
                for call in calls:  # its reply comes too late, but it has been paid for
                    self._bill(replace(call, usable=False, refused=False))
            raise
        vars(self.run).update(stale)

    def _bill(self, call: Call) -> None:
        save_call(self.run.pk, call)
        self.brakes.count_spend(self.run, call)

    def _end(self, outcome: Stop | Wait | Hold) -> None:
        if not isinstance(outcome, Stop):
            self._save()
        match outcome:
            case Stop():
                with self._saving(durable=True):
                    finish(self.run, outcome)
                log.info("stopped: %s", outcome.reason, extra={"run": self.run.uid})
            case Wait(why, seconds, rate_limited):
                if rate_limited:
                    self.brakes.throttle(seconds)
                waiting = {"waiting_for": why[:300], "held": False, "failures": self.driver.failures}
                leases.give_back(self.run, seconds, deadline=self.run.deadline, **waiting)
            case Hold(why):
                hold(self.run, why)


def hold(run: Run, why: str) -> None:
    """Gives the run back with its clock stopped at its last progress, so that refused calls cost no time."""
    assert run.deadline
    left = (run.deadline - run.updated_at).total_seconds()
    leases.give_back(run, 0, waiting_for=why[:300], held=True, failures=0, deadline=None, seconds_left=left)
