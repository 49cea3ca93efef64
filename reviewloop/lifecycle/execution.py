"""Drives one leased run until it stops or has to wait, saving each reply before the next call.

A worker executes runs that are stored. The gateway executes one during its call, and that is stored only once
it must be: when the loop stops, or before it waits for a model or a slow check.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from reviewloop.core import leases
from reviewloop.core.db import release_connection
from reviewloop.engine.errors import BadInput
from reviewloop.engine.loop import rules as loop
from reviewloop.engine.loop.history import StopReason
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.ranking import best_round
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.loop.steps import Feedback, Stop
from reviewloop.engine.requests.request import Reviser
from reviewloop.engine.reviews.facts import Facts
from reviewloop.engine.rubrics import rubric as engine
from reviewloop.lifecycle.actions import HUNG_UP, call_off, finish
from reviewloop.lifecycle.progress import Progress
from reviewloop.rubrics.models import Rubric
from reviewloop.runs.actions import await_draft
from reviewloop.runs.billing import limits
from reviewloop.runs.billing.brakes import Braked, CallContext, Meter
from reviewloop.runs.history import load_history
from reviewloop.runs.models import Run, Spend
from reviewloop.runtime import tracing
from reviewloop.runtime.driver import Answered, DraftAwaited, Driver
from reviewloop.runtime.llm.failures import Blocked, Busy, UnknownModel
from reviewloop.runtime.llm.models import model_name, models_of
from reviewloop.runtime.reviewing import promptly

ORPHANED = "The process that was answering the caller died."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class LiveCall:
    """A caller is on the line, so the run can neither stall nor be put off."""

    rules: engine.Rubric
    store: Callable[[], None]  # inserts the run, within a transaction
    has_left: Callable[[], bool]
    sent: Callable[[], str]  # the start of the reply, which a live stream has already carried
    agent_goes_on: bool  # so it can be told why this call is refused


def execute_run(run: Run, context: CallContext) -> None:
    try:
        execution = Execution(run, context)
    except BadInput as error:  # such as a plug-in check that this worker lacks
        _stall(run, Blocked(f"A worker cannot read a rubric: {error}", f"unreadable:{run.version_id}"))
    else:
        execution.execute()


class Execution:
    def __init__(self, run: Run, context: CallContext, live: LiveCall | None = None) -> None:
        self.run = run
        self.live = live
        self.brakes = context.brakes
        # A person who sends it back, or runs it again, has chosen to spend more than its pipeline would.
        pipeline = run.pipeline_run if run.is_first_attempt else None
        self.meter = Meter(context, Spend.Kind.RUN, run.rubric_id, pipeline, counted_by_job=True)
        history = load_history(run, new=run.fence <= 1)
        self._progress = Progress(run, history, self.meter, live.store if live else None)
        ask = partial(_ask_rubrics_model, self.meter, run.rubric_id)
        assert run.deadline
        # It gets none of this object's methods. Such a cycle would keep the input until the next collection.
        self.driver = Driver(
            Facts(live.rules, run.request) if live else run.facts(),
            history,
            ask=promptly(ask) if live else ask,
            deadline=run.deadline.timestamp(),
            note=self._progress.note,
            save=self._progress.save,
            failures=run.failures,
            last_failure=run.waiting_for,
        )

    def execute(self, answered: Answered | None = None) -> Feedback | None:
        """The gateway asks the caller's model itself. It brings each answer, and gets what to ask next."""
        try:
            self._require_brake_lifted()
        except Blocked as failure:  # outside the span, since a stalled run is tried every few seconds
            _stall(self.run, failure)
            return None
        slug = self.driver.facts.rubric.slug
        about = {
            "gen_ai.operation.name": "invoke_workflow",
            "gen_ai.workflow.name": slug,
            **self.run.in_a_trace,
        }
        with tracing.span(f"invoke_workflow {slug}", about, within=self.run.trace):
            return self._execute(answered)

    def _require_brake_lifted(self) -> None:
        if self.run.stalled_by:
            self.brakes.require_unpaused(self.run.rubric_id)
        if limits.is_limit_code(self.run.stalled_by):
            self.brakes.require_allowance(self.run.rubric_id)

    def _execute(self, answered: Answered | None) -> Feedback | None:
        try:
            stop = (answered and self.driver.take_answers([answered])) or self._loop()
        except DraftAwaited as awaited:
            if self.live:
                return awaited.feedback
            self._progress.commit(partial(await_draft, self.run, awaited.feedback))
        except Blocked as failure:
            self._progress.save()
            _stall(self.run, failure)
        except Busy as failure:
            self._progress.save()
            waiting = {"waiting_for": str(failure)[:300], "stalled_by": "", "failures": self.driver.failures}
            leases.give_back(self.run, self.driver.wait_s(failure), deadline=self.run.deadline, **waiting)
        else:
            if stop.output is not None and not self.run.is_stored:
                self.run.texts.streamed = None  # it passed at once, so its reader gets just the output
            self._progress.commit(partial(self._finish, stop))
            if not (self.live and stop.output):  # a busy gateway would log little else
                log.info("stopped: %s", stop.reason, extra={"run": self.run.uid})
        return None

    def _finish(self, stop: Stop) -> None:
        if self.live and self.live.has_left():
            call_off(self.run, HUNG_UP, actor=self.run.submitter)
            return
        if self.live and stop.best and not stop.best.draft.startswith(sent := self.live.sent()):
            # A person is to get a draft that its reader could be given the rest of.
            fitting = [round for round in self.driver.history.rounds if round.draft.startswith(sent)]
            stop = replace(stop, best=best_round(self.live.rules, fitting) or stop.best)
        finish(self.run, stop, agent_goes_on=bool(self.live and self.live.agent_goes_on))

    def _loop(self) -> Stop:
        if self._is_orphaned:
            return loop.stop(self.driver.facts, self.driver.history, StopReason.INTERNAL_ERROR, ORPHANED)
        if self.run.kills_its_workers:
            return loop.stop(self.driver.facts, self.driver.history, StopReason.INTERNAL_ERROR)
        if not self.live:
            self.brakes.require_unpaused(self.run.rubric_id)
        release_connection()
        stop = self.driver.run()
        try:
            if stop.output is not None:  # a pause also stops what was under way
                self.brakes.require_unpaused(self.run.rubric_id)
        except Braked as brake:
            if not self.live:
                raise
            return replace(stop, held=True, detail=str(brake))
        return stop

    @property
    def _is_orphaned(self) -> bool:
        """Its caller will ask again, so a worker that went on with it would release a second reply."""
        return self.run.reviser == Reviser.RELAYED_MODEL and self.run.is_first_attempt and not self.live


def _ask_rubrics_model(meter: Meter, rubric_id: int, request: Request, timeout: float) -> Reply:
    """A run keeps its version, but takes the current one's model in place of one that does not exist."""
    try:
        return meter(request, timeout)
    except UnknownModel:
        successor = models_of(Rubric.objects.get(pk=rubric_id).version.rules).get(request.role)
        if successor in (None, model_name(request.role, request.use.model)):
            raise
    return meter(replace(request, use=request.use.model_copy(update={"model": successor})), timeout)


def _stall(run: Run, failure: Blocked) -> None:
    """Gives the run back with its clock stopped at its last progress, so that refused calls cost no time."""
    assert run.deadline
    tracing.note({"reviewloop.run.stalled_by": failure.cause})
    leases.give_back(
        run,
        0,
        waiting_for=str(failure)[:300],
        stalled_by=failure.cause or "model",
        failures=0,
        deadline=None,
        seconds_left=(run.deadline - run.updated_at).total_seconds(),
    )
