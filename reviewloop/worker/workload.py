"""The jobs that this process is executing."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from reviewloop.core import leases
from reviewloop.core.db import release_connection, work_arrived, writing
from reviewloop.core.models import Job
from reviewloop.core.prices import current_prices
from reviewloop.engine.errors import BadInput
from reviewloop.pipelines.execution import StepExecution
from reviewloop.pipelines.models import StepRun
from reviewloop.runs.brakes import Brakes
from reviewloop.runs.execution import Execution, hold, take_run
from reviewloop.runs.models import Run
from reviewloop.runtime.llm import models
from reviewloop.runtime.llm.calling import call_model
from reviewloop.studio.execution import TrialExecution
from reviewloop.studio.models import Trial

OTHER_JOBS: dict[str, type[Job]] = {"step": StepRun, "trial": Trial}

log = logging.getLogger(__name__)


class Workload:
    def __init__(
        self,
        ask_for: Callable[[Run | StepRun], models.Ask] = lambda job: partial(
            call_model, prices=current_prices()
        ),
    ) -> None:
        self.ask_for = ask_for
        self.leased: dict[object, Job] = {}
        self.ended = 0  # since the dispatcher last looked
        self.stopping = threading.Event()
        self.brakes = Brakes()

    def execute(self, id: int, kind: str = "run") -> None:
        """Safe to call for any id, at any time and any number of times."""
        ticket, job = object(), None
        try:
            if not self.stopping.is_set() and (job := _take(kind, id)):
                self.leased[ticket] = job
                self._drive(job)
        except leases.LeaseLost:
            log.info("%s: lease lost", kind, extra={"run": getattr(job, "uid", None)})
        except Exception:
            # Left as a dead worker would leave it: the lease lapses, and the takeover is counted.
            log.exception("%s interrupted", kind, extra={"run": getattr(job, "uid", None)})
        finally:
            release_connection()
            if self.leased.pop(ticket, None):
                self.ended += 1
                work_arrived.set()

    def renew_leases(self) -> None:
        leases.renew(list(self.leased.values()))

    def _drive(self, job: Job) -> None:
        match job:
            case Run():
                self._drive_run(job)
            case StepRun():
                StepExecution(job, self.ask_for(job), self.brakes, self.stopping).execute()
            case Trial():
                TrialExecution(job, self.stopping).execute()

    def _drive_run(self, run: Run) -> None:
        try:
            execution = Execution(run, self.ask_for(run), self.brakes, self.stopping)
        except BadInput as error:  # such as a plug-in check that this worker lacks
            hold(run, f"A worker cannot read a rubric: {error}")
        else:
            execution.execute()


def _take(kind: str, id: int) -> Job | None:
    if kind == "run":
        return take_run(id)
    with writing(durable=False):
        return leases.take(OTHER_JOBS[kind], id)
