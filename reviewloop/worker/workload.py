"""The jobs that this process is executing."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from escalations.models import Decision
from escalations.rechecking import execute_recheck
from reviewloop.core import leases
from reviewloop.core.db import release_connection, work_arrived
from reviewloop.core.models import Job
from reviewloop.lifecycle.execution import execute_run
from reviewloop.pipelines.execution import execute_step
from reviewloop.pipelines.models import StepRun
from reviewloop.runs.billing.brakes import Brakes, CallContext
from reviewloop.runs.models import Run
from reviewloop.runtime.llm.models import Ask
from reviewloop.runtime.turn_taking import working_for
from reviewloop.studio.execution import execute_trial
from reviewloop.studio.models import Trial

log = logging.getLogger(__name__)


class Kind(NamedTuple):
    model: type[Job]
    execute: Callable[[Any, CallContext], None]
    urgent: bool = False  # a person waits for it, so it has threads of its own


KINDS = {
    "run": Kind(Run, execute_run),
    "step": Kind(StepRun, execute_step),
    "trial": Kind(Trial, execute_trial),
    "decision": Kind(Decision, execute_recheck, urgent=True),
}


class Workload:
    def __init__(self, stand_in_for: Callable[[Job | None], Ask | None] = lambda job: None) -> None:
        """`stand_in_for` gets None for the gateway's first call, which comes before any job."""
        self.stand_in_for = stand_in_for
        self.leased: dict[CallContext, Job] = {}
        self.ended = 0  # since the dispatcher last looked
        self.stopping = threading.Event()
        self.brakes = Brakes()

    def execute(self, id: int, kind: str = "run") -> None:
        """Safe to call for any id, at any time and any number of times."""
        job = None
        try:
            if not self.stopping.is_set() and (job := leases.take(KINDS[kind].model, id)):
                # By rubric, as runs are dispatched, which spares asking for the team.
                working_for.set(f"{kind} {getattr(job, 'rubric_id', '')}")
                with self.holding(job, CallContext(self.brakes, self.stopping)) as context:
                    KINDS[kind].execute(job, context)
        except leases.LeaseLost:
            log.info("%s: lease lost", kind, extra={"run": getattr(job, "uid", None)})
        except Exception:
            # Left as a dead worker would leave it: the lease lapses, and the takeover is counted.
            log.exception("%s interrupted", kind, extra={"run": getattr(job, "uid", None)})
        finally:
            release_connection()
            if job:
                self.ended += 1
                work_arrived.set()

    @contextmanager
    def holding(self, job: Job, context: CallContext) -> Iterator[CallContext]:
        """Meanwhile its lease is renewed, and its call ends if it is cancelled."""
        context = replace(context, stand_in=self.stand_in_for(job))
        self.leased[context] = job
        try:
            yield context
        finally:
            del self.leased[context]

    def drain(self, grace_s: float) -> None:
        """Returns once no job is left. Calls that are still in flight after the grace are ended."""
        patience_ends = time.monotonic() + grace_s
        while self.leased:
            for context in list(self.leased) if time.monotonic() > patience_ends else []:
                context.hang_up.set()
            time.sleep(0.05)

    def renew_leases(self) -> None:
        leases.renew([job for job in self.leased.copy().values() if job.is_stored])

    def hang_up_on_lost_jobs(self) -> None:
        """A call ends with its job."""
        leased = {context: job for context, job in self.leased.copy().items() if job.is_stored}
        lost = set(map(id, leases.lost(list(leased.values()))))
        for context in (context for context, job in leased.items() if id(job) in lost):
            context.hang_up.set()
