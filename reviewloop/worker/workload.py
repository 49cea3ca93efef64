"""The runs that this process is executing."""

import logging
import threading
from collections.abc import Callable

from reviewloop.core import leases
from reviewloop.core.db import release_connection, work_arrived
from reviewloop.engine.errors import BadInput
from reviewloop.llm import models
from reviewloop.runs.models import Run
from reviewloop.worker.brakes import Brakes
from reviewloop.worker.execution import Execution, hold, take_run

log = logging.getLogger(__name__)


class Workload:
    def __init__(self, ask_for: Callable[[Run], models.Ask] = lambda run: models.ask) -> None:
        self.ask_for = ask_for
        self.leased: dict[object, Run] = {}
        self.ended = 0  # since the dispatcher last looked
        self.stopping = threading.Event()
        self.brakes = Brakes()

    def execute(self, run_id: int) -> None:
        """Safe to call for any id, at any time and any number of times."""
        ticket, run = object(), None
        try:
            if not self.stopping.is_set() and (run := take_run(run_id)):
                self.leased[ticket] = run
                self._drive(run)
        except leases.LeaseLost:
            log.info("lease lost", extra={"run": run and run.uid})
        except Exception:
            # Left as a dead worker would leave it: the lease lapses, and the takeover is counted.
            log.exception("run interrupted", extra={"run": run and run.uid})
        finally:
            release_connection()
            if self.leased.pop(ticket, None):
                self.ended += 1
                work_arrived.set()

    def renew_leases(self) -> None:
        leases.renew(list(self.leased.values()))

    def _drive(self, run: Run) -> None:
        try:
            execution = Execution(run, self.ask_for(run), self.brakes, self.stopping)
        except BadInput as error:  # such as a plug-in check that this worker lacks
            hold(run, f"A worker cannot read a rubric: {error}")
        else:
            execution.execute()
