"""A worker's part in a step: one try, and what follows from how it went."""

import random
import threading
import time
from typing import Any, Protocol

from django.db.models import F
from django.utils import timezone

from reviewloop.core import leases
from reviewloop.core.db import release_connection, writing
from reviewloop.core.prices import current_prices
from reviewloop.engine.errors import BadInput, CheckError
from reviewloop.engine.item import storable
from reviewloop.engine.prompts import Request
from reviewloop.engine.rounds import Reply
from reviewloop.engine.verdicts import Unusable
from reviewloop.pipelines import advancing
from reviewloop.pipelines.endpoints import CallFailed
from reviewloop.pipelines.models import PipelineRun, StepRun
from reviewloop.pipelines.queries import over_budget
from reviewloop.pipelines.work import Final, NeedsPerson, TimedOut, Work
from reviewloop.runtime.llm import models
from reviewloop.runtime.llm.failures import Blocked, Busy, ModelFailure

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


class _OverBudget(Exception):
    pass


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
            if (deadline := self.work.run.deadline) and deadline <= timezone.now():
                raise _NotNow("the pipeline's time ran out", 1)  # the sweeper is about to end it
            self._end("done", output=self.work.do(), error="")
        except _NotNow as pause:
            leases.give_back(self.step, pause.seconds, error=str(pause), held=False)
        except _OverBudget as cause:
            self._end("cancelled", error=str(cause))
        except Blocked as failure:
            self.step.progress.pop("busy_since", None)
            self._wait(failure)
        except (Busy, TimedOut, Unusable, CallFailed) as failure:
            self._retry(failure)
        except (Final, ModelFailure, BadInput, CheckError) as failure:
            self._end("failed", error=storable(str(failure)), needs_person=isinstance(failure, NeedsPerson))

    def _retry(self, failure: Exception) -> None:
        """A rate limit uses no retry, and nor does an overload unless the step says how many it has."""
        assert self.work
        rules = self.work.node.step
        if isinstance(failure, Busy) and (failure.rate_limited or rules.retries is None):
            since = self.step.progress["busy_since"] = self.step.progress.get("busy_since") or time.time()
            if time.time() - since < (rules.timeout_s or BUSY_FOR_S):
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
        changes |= {
            "error": storable(str(failure)),
            "held": isinstance(failure, Blocked),
            "waits": self.step.waits + 1,
        }
        leases.give_back(self.step, seconds, progress=self.step.progress, **changes)

    def _ask(self, request: Request, timeout: float) -> Reply:
        if self.stopping.is_set():
            raise _NotNow("a worker is to take it over", 0)
        if seconds := self.throttle.throttled_for():
            raise _NotNow("the model's server is limiting the rate of calls", seconds + random.random() / 2)
        assert self.work
        model = models.model_name(request.role, request.use.model)
        if self.work.run.version.rules.max_cost_usd and current_prices().first_unknown([model]):
            raise _OverBudget(f'the model "{model}" has no known price, which the budget needs')
        try:
            if over_budget(self.step.pipeline_run_id):
                raise _OverBudget("the pipeline's budget is spent")
            release_connection()
            self._bill(reply := self.ask(request, timeout))
            self.step.progress.pop("busy_since", None)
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
