"""Drives one leased run until it stops or has to wait, saving each reply before the next call."""

import logging
import threading
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from reviewloop.core.db import release_connection, writing
from reviewloop.driver.drive import Driver, Hold, Wait
from reviewloop.engine import loop
from reviewloop.engine.history import Call, History, Round, StopReason
from reviewloop.engine.steps import Stop
from reviewloop.lifecycle.actions import finish
from reviewloop.llm import models
from reviewloop.runs.actions import lift_hold
from reviewloop.runs.history import load_history, save_call, save_round
from reviewloop.runs.models import Run
from reviewloop.worker import leases
from reviewloop.worker.brakes import Brakes

MAX_TAKEOVERS = 3

log = logging.getLogger(__name__)


class Execution:
    def __init__(
        self,
        run: Run,
        ask: models.Ask = models.ask,
        brakes: Brakes | None = None,
        stopping: threading.Event | None = None,
    ) -> None:
        assert run.deadline
        self.run, self.brakes, self.stopping = run, brakes or Brakes(), stopping or threading.Event()
        self.driver = Driver(
            run.facts(),
            load_history(run) if run.fence > 1 else History(run.texts.first_draft),  # never taken before
            run.deadline.timestamp(),
            ask,
            self._save,
            self._before_call,
            run.failures,
            run.waiting_for,
        )

    def execute(self) -> None:
        outcome: Stop | Wait | Hold | None = self.brakes.pause(self.run)
        if self.run.takeovers >= MAX_TAKEOVERS:
            outcome = loop.stop(self.driver.facts, self.driver.history, StopReason.INTERNAL_ERROR)
        release_connection()
        outcome = outcome or self.driver.run()
        if isinstance(outcome, Stop) and outcome.output is not None:  # a pause also stops what was under way
            outcome = self.brakes.pause(self.run) or outcome
        self._end(outcome)

    def _before_call(self) -> Wait | Hold | None:
        if self.stopping.is_set():
            return Wait("a worker is to take it over", 0)
        try:
            return self.brakes.before_call(self.run)
        finally:
            release_connection()

    def _save(self, round: Round | None, call: Call | None) -> None:
        try:
            with leases.fenced(self.run, durable=False, takeovers=0, failures=0, waiting_for="", held=False):
                if round:
                    save_round(self.run.pk, round, new=round.number > len(self.driver.history.rounds))
                if call:
                    self._bill(call)
                    self._lift_hold()
        except leases.LeaseLost:
            if call:  # its reply comes too late, but it has been paid for
                with writing():
                    self._bill(replace(call, usable=False, refused=False))
            raise
        release_connection()

    def _bill(self, call: Call) -> None:
        save_call(self.run.pk, call)
        self.brakes.count_spend(self.run, call)

    def _lift_hold(self) -> None:
        """Whatever held this run is mended, for the others too."""
        if self.run.held:
            lift_hold(self.run.waiting_for)
            self.run.held = False

    def _end(self, outcome: Stop | Wait | Hold) -> None:
        match outcome:
            case Stop():
                with leases.fenced(self.run):
                    finish(self.run, outcome)
                    self._lift_hold()
                log.info("stopped: %s", outcome.reason, extra={"run": self.run.uid})
            case Wait(why, seconds, rate_limited):
                if rate_limited:
                    self.brakes.throttle(seconds)
                until = timezone.now() + timedelta(seconds=seconds)
                leases.give_back(
                    self.run, until, waiting_for=why[:300], held=False, failures=self.driver.failures
                )
            case Hold(why):
                leases.hold(self.run, why)
