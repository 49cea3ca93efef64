"""A worker's part in a step: one try, and what follows from how it went."""

import random
import threading
from typing import Any, Protocol

from django.db.models import F
from django.utils import timezone

from reviewloop.core import leases
from reviewloop.core.db import release_connection, writing
from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.item import storable
from reviewloop.engine.prompts import Request
from reviewloop.engine.rounds import Reply
from reviewloop.engine.verdicts import Unusable
from reviewloop.llm import models
from reviewloop.llm.failures import Blocked, Busy, ModelFailure
from reviewloop.pipelines import advancing
from reviewloop.pipelines.endpoints import CallFailed
from reviewloop.pipelines.models import PipelineRun, StepRun
from reviewloop.pipelines.queries import over_budget
from reviewloop.pipelines.work import Final, NeedsPerson, TimedOut, Work

DEFAULT_RETRIES = 2
BUSY_FOR_S = 900  # how long a busy model is waited for, unless the step has a timeout
LONGEST_BACKOFF_S = 60


class Throttle(Protocol):
    def throttle(self, seconds: float) -> None: ...
    def throttled_for(self) -> float: ...


class _NotNow(Exception):
    def __init__(self, why: str, seconds: float) -> None:
        super().__init__(why)
        self.seconds = seconds


class StepExecution:
    def __init__(self, step: StepRun, ask: models.Ask, throttle: Throttle, stopping: threading.Event) -> None:
        self.step, self.ask, self.throttle, self.stopping = step, ask, throttle, stopping
        run = PipelineRun.objects.select_related("version").get(pk=step.pipeline_run_id)
        node = run.plan().at(step.path)
        self.work = node and node.scope and Work(run, node, step.progress, self._ask, self._save)

    def execute(self) -> None:
        if not self.work:
            raise leases.LeaseLost  # it was erased just now
        if not self.step.started_at:
            leases.save(self.step, started_at=timezone.now())
        release_connection()
        try:
            if self.step.takeovers >= leases.MAX_TAKEOVERS:
                raise Final("workers died three times on it")
            self._end("done", output=self.work.do(), error="")
        except _NotNow as pause:
            leases.give_back(self.step, pause.seconds, error=str(pause))
        except Blocked as failure:
            self._wait(failure)
        except (Busy, TimedOut, Unusable, CallFailed) as failure:
            self._retry(failure)
        except (Final, ModelFailure, BadInput, CheckError) as failure:
            self._end("failed", error=storable(str(failure)), needs_person=isinstance(failure, NeedsPerson))

    def _retry(self, failure: Exception) -> None:
        """A rate limit uses no retry, and nor does an overload unless the step says how many it has."""
        assert self.work and self.step.started_at
        rules, waited = self.work.node.step, (timezone.now() - self.step.started_at).total_seconds()
        if isinstance(failure, Busy) and (failure.rate_limited or rules.retries is None):
            if waited < (rules.timeout_s or BUSY_FOR_S):
                return self._wait(failure)
        elif getattr(failure, "passing", True) and self.step.failures < (
            DEFAULT_RETRIES if rules.retries is None else rules.retries
        ):
            return self._wait(failure, failures=self.step.failures + 1)
        return self._end("failed", error=storable(str(failure)))

    def _wait(self, failure: Exception, **changes: Any) -> None:
        backoff = min(2 ** min(self.step.waits, 10), LONGEST_BACKOFF_S) * random.uniform(0.5, 1)
        seconds = (
            0
            if isinstance(failure, Unusable)
            else min(getattr(failure, "retry_after", 0) or backoff, BUSY_FOR_S)
        )
        if getattr(failure, "rate_limited", False):
            self.throttle.throttle(seconds)
        leases.give_back(
            self.step, seconds, error=storable(str(failure)), waits=self.step.waits + 1, **changes
        )

    def _ask(self, request: Request, timeout: float) -> Reply:
        if self.stopping.is_set():
            raise _NotNow("a worker is to take it over", 0)
        if seconds := self.throttle.throttled_for():
            raise _NotNow("the model's server is limiting the rate of calls", seconds + random.random() / 2)
        try:
            if over_budget(self.step.pipeline_run_id):
                raise Final("the pipeline's budget is spent")
            release_connection()
            self._bill(reply := self.ask(request, timeout))
            return reply
        finally:
            release_connection()

    def _bill(self, reply: Reply) -> None:
        """Whoever has the lease now: it has been paid for."""
        with writing(durable=False):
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

    def _end(self, status: str, **changes: Any) -> None:
        assert self.work
        with writing():
            run = advancing.locked(self.step.pipeline_run_id)
            leases.save(self.step, progress=self.step.progress)
            advancing.end_step(self.step, status, tool_results=self.work.tool_results, **changes)
            advancing.advance(run)
