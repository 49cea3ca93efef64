"""Drives one leased run until it stops or has to wait, saving each reply before the next call."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from reviewloop.core.db import release_connection, wake_sweeper
from reviewloop.driver.drive import Driver, Hold, Wait
from reviewloop.engine import loop
from reviewloop.engine.history import Call, Round, StopReason
from reviewloop.engine.steps import Stop
from reviewloop.lifecycle.actions import finish
from reviewloop.llm import models
from reviewloop.runs.history import load_history, save_call, save_round
from reviewloop.runs.models import Run, Status
from reviewloop.worker import leases

MAX_TAKEOVERS = 3

log = logging.getLogger(__name__)


class Execution:
    def __init__(
        self, run: Run, ask: models.Ask = models.ask, gate: Callable[[], Wait | Hold | None] = lambda: None
    ) -> None:
        assert run.deadline
        self.run = run
        self.driver = Driver(
            run.facts(),
            load_history(run),
            run.deadline.timestamp(),
            ask,
            self._save,
            gate,
            run.failures,
            run.waiting_for,
        )

    def execute(self) -> None:
        release_connection()
        if self.run.takeovers >= MAX_TAKEOVERS:
            self._end(loop.stop(self.driver.facts, self.driver.history, StopReason.INTERNAL_ERROR))
        else:
            self._end(self.driver.run())

    def _save(self, round: Round | None, call: Call | None) -> None:
        run = self.run
        with leases.fenced(run, takeovers=0, failures=0, waiting_for="", held=False):
            if round:
                save_round(run.pk, round, new=round.number > len(self.driver.history.rounds))
            if call:
                save_call(run.pk, call)
            if call and run.held:  # whatever held this run is mended, for the others too
                others = Run.objects.filter(status=Status.QUEUED, held=True, waiting_for=run.waiting_for)
                others.update(held=False, waiting_for="")
                run.held = False
                wake_sweeper()
        release_connection()

    def _end(self, outcome: Stop | Wait | Hold) -> None:
        run, now = self.run, timezone.now()
        match outcome:
            case Stop():
                with leases.fenced(run):
                    finish(run, outcome)
                log.info("stopped: %s", outcome.reason, extra={"run": run.uid})
            case Wait(why, seconds):
                failures = self.driver.failures
                leases.give_back(
                    run,
                    now + timedelta(seconds=seconds),
                    waiting_for=why[:300],
                    held=False,
                    failures=failures,
                )
            case Hold(why):
                leases.hold(run, why)
