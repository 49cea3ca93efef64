"""A call's run, driven in the process that holds the call, under a lease like any other run."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from django.db import OperationalError

from reviewloop.core import audit, leases
from reviewloop.core.db import patience_s
from reviewloop.engine.loop import rounds
from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.loop.steps import Stop
from reviewloop.engine.requests.item import MAX_DRAFT_CHARACTERS
from reviewloop.gateway import answers
from reviewloop.gateway.answers import GatewayResponse
from reviewloop.gateway.calls import Call
from reviewloop.lifecycle.actions import call_off
from reviewloop.lifecycle.execution import Execution
from reviewloop.runs import actions
from reviewloop.runs.billing.brakes import Braked, CallContext
from reviewloop.runs.models import Run, RunTexts, Spend, Status
from reviewloop.runtime.llm.failures import ModelFailure, NotYet
from reviewloop.runtime.llm.relaying import Relayed, UpstreamResponse
from reviewloop.runtime.reviewing import PROMPT_WAIT_S, promptly


@dataclass(frozen=True)
class Unreleased:
    """The run is with a person, or has been taken from this process."""

    run: Run
    first: UpstreamResponse
    first_text: str | None


def begin(call: Call, context: CallContext) -> Run:
    """Submitted and leased at once, so that no dispatcher is waited for."""
    context.brakes.require_unpaused(call.rubric.pk)
    context.brakes.require_allowance(call.rubric.pk)
    return actions.submit_leased(call.rubric, call.submission, actor=call.user)


class CallExecution(Execution):
    def __init__(
        self,
        call: Call,
        run: Run,
        context: CallContext,
        on_chunk: Callable[[UpstreamResponse, bytes], object],
    ) -> None:
        super().__init__(run, context)
        self.call, self.context = call, context
        self.first = call.as_it_came(on_chunk if call.observed and call.streamed else None)
        self.first_text: str | None = None
        self.driver.history.caller_writes, self.driver.caller = True, call.continued

    def answer(self) -> GatewayResponse | Unreleased:
        patience_s.set(None)  # what has been paid for is worth waiting to store
        try:
            with self.span():
                return self._answer()
        except leases.LeaseLost:
            return Unreleased(self.run, self.first.heard, self.first_text)

    def _answer(self) -> GatewayResponse | Unreleased:
        try:
            reply = self._first_reply()
        except ModelFailure as failure:
            return self._without_reply(failure)
        heard, self.first_text = self.first.heard, reply.text
        in_passing = heard.message is not None and self.call.dialect.goes_on(heard.message)
        if in_passing and not (reply.text.strip() and self.driver.facts.rubric.checks_in_passing):
            self._withdraw(reply)
            return answers.as_heard(heard)
        if in_passing:
            self.run.in_passing, reply = True, replace(reply, ending="finished")
            self.driver.facts = self.run.facts()
            leases.save(self.run, in_passing=True)
        if self.call.observed:
            return self._hand_to_a_worker(reply)
        self.driver.take(self.first, reply)
        stop = self._loop()
        if self._caller_left:
            return self._cancel()
        self._finish(stop)
        if self.run.status != Status.PASSED:
            return Unreleased(self.run, heard, self.first_text)
        assert stop.output is not None
        return released(self.call, self.run, stop.output, heard, self.first_text)

    def _first_reply(self) -> Reply:
        """The caller's SDK has its own way with a busy provider, so this is asked only once."""
        assert self.run.deadline
        while True:
            try:
                return self.meter(self.first, self.run.deadline.timestamp() - time.time())
            except NotYet as brake:
                if not brake.retry_after or brake.retry_after > PROMPT_WAIT_S:
                    raise
                self.context.hang_up.wait(brake.retry_after)

    def _loop(self) -> Stop:
        stop = self.driver.run()
        try:
            self.brakes.require_unpaused(self.run.rubric_id)
        except Braked as brake:  # a pause also stops what was under way, and a caller cannot wait it out
            return replace(stop, held=True, detail=str(brake)) if stop.output is not None else stop
        return stop

    def _ask(self, request: Request, timeout: float) -> Reply:
        if not isinstance(request, Relayed):
            return promptly(super()._ask)(request, timeout)
        reply = promptly(self.meter, timeout)(request, timeout)
        # The first reply's tool calls stand, so of a revision that repeats them only the text counts.
        repeats_calls = (
            self.run.in_passing and request.heard.message and self.call.dialect.goes_on(request.heard.message)
        )
        return replace(reply, ending="finished") if repeats_calls else reply

    @property
    def _caller_left(self) -> bool:
        return self.context.hang_up.is_set() and not self.context.stopping.is_set()

    def _without_reply(self, failure: ModelFailure) -> GatewayResponse:
        if self._caller_left or failure.paid:
            if failure.paid:
                self._note(
                    None, replace(rounds.call_of(self.driver.history, self.first, failure.paid), usable=False)
                )
            self._cancel()
        else:
            self._withdraw(None)
        return answers.failed(self.call.dialect, failure, self.first.heard)

    def _cancel(self) -> GatewayResponse:
        with self._saving(durable=False):
            call_off(
                self.run,
                "The caller hung up." if self._caller_left else "The reply broke off.",
                actor=self.call.user,
            )
        return answers.error(self.call.dialect, 499, "The caller hung up.")

    def _withdraw(self, reply: Reply | None) -> None:
        """There is no text to review, and so no run. What the call cost still counts."""
        with leases.fenced(self.run, durable=False):
            if reply:
                replace(self.meter, kind=Spend.Kind.PASSED_ON).count(reply.cost_usd)
            audit.record(
                "gateway.passed_on",
                actor=self.call.user,
                run_id=self.run.pk,
                rubric=self.call.rubric.slug,
                subject=self.call.rubric.slug,
            )
            Run.objects.filter(pk=self.run.pk).delete()

    def _hand_to_a_worker(self, reply: Reply) -> GatewayResponse:
        self._note(None, rounds.call_of(self.driver.history, self.first, reply))
        # Observing must not cost the caller its reply.
        with suppress(OperationalError, leases.LeaseLost), self._saving(durable=False):
            RunTexts.objects.filter(run=self.run).update(first_draft=reply.text[:MAX_DRAFT_CHARACTERS])
            leases.give_back(self.run, 0)
        return released(self.call, self.run, reply.text, self.first.heard, reply.text).about(
            self.run, Status.OBSERVED
        )


def released(
    call: Call, run: Run, text: str, first: UpstreamResponse, first_text: str | None
) -> GatewayResponse:
    """A first reply that needed no change goes back byte for byte."""
    if text == first_text and first.status:
        return answers.as_heard(first).about(run, run.status)
    return answers.saying(call, text, first, with_tools=run.in_passing).about(run, run.status)
