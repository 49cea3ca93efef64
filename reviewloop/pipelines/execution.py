"""A worker's part in a step: one try, and what follows from how it went."""

import time
from typing import Any

from django.db.models import F
from django.utils import timezone

from reviewloop.core import leases
from reviewloop.core.db import release_connection, writing
from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.judge.verdicts import Unusable
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.pipelines.plan import Node
from reviewloop.engine.requests.item import storable
from reviewloop.pipelines import advancing
from reviewloop.pipelines.models import PipelineRun, StepRun, StepStatus
from reviewloop.pipelines.work import Final, NeedsPerson, TimedOut, Work
from reviewloop.runs.billing.brakes import CallContext, Meter
from reviewloop.runs.models import Spend
from reviewloop.runtime import tracing
from reviewloop.runtime.endpoints import CallFailed
from reviewloop.runtime.llm.failures import Blocked, Busy, ModelFailure, NotYet, OverBudget, backoff_s

DEFAULT_RETRIES = 2
BUSY_FOR_S = 900  # how long a busy model is waited for, unless the step has a timeout


def execute_step(step: StepRun, context: CallContext) -> None:
    run = PipelineRun.objects.select_related("version", "pipeline").get(pk=step.pipeline_run_id)
    node = run.plan().at(step.path)
    if not (node and node.scope):
        raise leases.LeaseLost  # it was erased just now
    with tracing.span(f"step {node.step.id}", within=run.trace):
        _Try(step, run, node, context).execute()


class _Try:
    def __init__(self, step: StepRun, run: PipelineRun, node: Node, context: CallContext) -> None:
        self.step = step
        kind = Spend.Kind.COMPARISON if run.is_trial else Spend.Kind.PIPELINE
        self.work = Work(
            run,
            node,
            step.progress,
            Meter(context, kind, None, run, self._book, team=run.team),
            self._save,
        )

    def execute(self) -> None:
        if not self.step.started_at:
            leases.save(self.step, started_at=timezone.now())
        release_connection()
        try:
            if self.step.kills_its_workers:
                raise Final("workers died three times on it")
            if (deadline := self.work.run.deadline) and deadline <= timezone.now():
                raise NotYet("the pipeline's time ran out", 1)  # the sweeper is about to end it
            self._end(StepStatus.DONE, output=self.work.do(), error="")
        except NotYet as pause:
            leases.give_back(self.step, pause.wait_s(0), error=str(pause), stalled=False)
        except OverBudget as cause:
            self._end(StepStatus.CANCELLED, error=str(cause))
        except Blocked as failure:
            self.step.progress.pop("busy_since", None)
            self._wait(failure)
        except (Busy, TimedOut, Unusable, CallFailed) as failure:
            self._retry(failure)
        except (Final, ModelFailure, BadInput, CheckError) as failure:
            needs_person = isinstance(failure, NeedsPerson)
            self._end(StepStatus.FAILED, error=storable(str(failure)), needs_person=needs_person)

    def _retry(self, failure: Exception) -> None:
        """A rate limit uses no retry, and nor does an overload unless the step says how many it has."""
        rules = self.work.node.step
        retries = DEFAULT_RETRIES if rules.retries is None else rules.retries
        if isinstance(failure, Busy) and (failure.rate_limited or rules.retries is None):
            since = self.step.progress["busy_since"] = self.step.progress.get("busy_since") or time.time()
            if time.time() - since < (rules.timeout_s or BUSY_FOR_S):
                return self._wait(failure)
        elif self.step.failures < retries and (not isinstance(failure, CallFailed) or failure.passing):
            return self._wait(failure, failures=self.step.failures + 1)
        return self._end(StepStatus.FAILED, error=storable(str(failure)))

    def _wait(self, failure: Exception, **changes: Any) -> None:
        waits = self.step.waits + 1
        match failure:
            case Unusable():
                seconds = 0.0
            case Busy():
                seconds = min(failure.wait_s(waits), BUSY_FOR_S)
            case CallFailed(retry_after=float() as asked):
                seconds = min(asked, BUSY_FOR_S)
            case _:
                seconds = backoff_s(waits)
        changes |= {"error": storable(str(failure)), "stalled": isinstance(failure, Blocked), "waits": waits}
        leases.give_back(self.step, seconds, progress=self.step.progress, **changes)

    def _book(self, reply: Reply) -> None:
        if reply.text or reply.turn:
            self.step.progress.pop("busy_since", None)
        StepRun.objects.filter(pk=self.step.pk).update(
            calls=F("calls") + 1,
            input_tokens=F("input_tokens") + reply.input_tokens,
            output_tokens=F("output_tokens") + reply.output_tokens,
            cost_usd=None if reply.cost_usd is None else F("cost_usd") + reply.cost_usd,
            recorded=reply.recorded,
        )

    def _save(self) -> None:
        leases.save(self.step, durable=True, progress=self.step.progress, takeovers=0)
        release_connection()

    def _end(self, status: StepStatus, **changes: Any) -> None:
        with writing():
            run = self.work.run.locked()
            leases.save(self.step, progress=self.step.progress)
            advancing.end_step(self.step, status, tool_results=self.work.tool_results, **changes)
            advancing.advance(run)
