"""Under `revise_calls`, the model is told why a call was refused, as that call's result, and goes on.

The application sees none of this. It gets the first reply that has no refused call.
"""

from datetime import timedelta
from decimal import Decimal

from django.utils import timezone

from reviewloop.core.db import writing
from reviewloop.engine.loop import prompts
from reviewloop.engine.loop.history import StopReason
from reviewloop.gateway.caller import Caller
from reviewloop.gateway.reply import ProviderReply
from reviewloop.gateway.request import GatewayRequest
from reviewloop.gateway.tool_approval import ToolApproval, is_of
from reviewloop.lifecycle.actions import withdraw
from reviewloop.runs import actions
from reviewloop.runs.history import load_rounds
from reviewloop.runs.models import Run, Status
from reviewloop.runtime.llm.dialect import Refusal, as_bytes


class CallRepair:
    def __init__(self, request: GatewayRequest, caller: Caller) -> None:
        self.round = 1
        self.costs: list[Decimal | None] = []  # of this request's calls so far
        self._request = request
        self._caller = caller
        self._told: list[Run] = []

    @property
    def rejected(self) -> list[Run]:
        """By people, who are not asked about the same call again."""
        return [run for run in self._told if run.stop_reason != StopReason.AGENT_TOLD]

    def has_room_after(self, reply: ProviderReply) -> bool:
        """Within the loop's bounds. A call that is made again as it was shows that telling did not help."""
        request, bounds = self._request, self._request.rules.loop
        deadline = request.arrived_at + timedelta(seconds=bounds.timeout_s + self._caller.waited_s)
        return (
            request.settings.revise_calls
            and self.round < bounds.max_rounds
            and timezone.now() < deadline
            and not bounds.budget_is_spent(self.costs)
            and not any(is_of(run, call) for run in self._told for call in reply.listed)
        )

    def tell_model(self, reply: ProviderReply, approval: ToolApproval, of_its_text: Run | None) -> None:
        """Its request is ready to be sent again. None of the reply's calls is carried out."""
        request = self._request
        run_of = {id(call): run for call, run in zip(approval.calls, approval.runs, strict=True)}
        reasons = {position: _reason(run_of.get(id(call))) for position, call in enumerate(reply.calls)}
        refusal = Refusal(reply.message, reasons, request.sorted.prefill)
        request.for_provider = as_bytes(
            request.dialect.with_calls_refused(request.json_for_provider, refusal)
        )
        refused = approval.refused
        done_with = approval.own | {run.pk for run in [*refused, *filter(None, [of_its_text])]}
        with writing():
            for run in [actions.locked(pk) for pk in sorted(done_with)]:
                withdraw(run, "Another call of the same reply was refused, and the agent went on.")
                actions.touch(run, request_key=None)  # or what the agent does next would count as its repeat
        self._told += refused
        self.round += 1

    def note_unsettled(self, approval: ToolApproval | None) -> None:
        """The agent did not put its calls right, so the trends must not count them as fixed."""
        told = [*self._told, *(approval.runs if approval else ())]
        with writing():
            for pk in sorted(run.pk for run in told if run.stop_reason == StopReason.AGENT_TOLD):
                actions.touch(actions.locked(pk), stop_reason=StopReason.NO_PROGRESS)


def _reason(run: Run | None) -> str:
    """Neither why a call was held nor why a person rejected it is the model's to know."""
    if run is None or run.status != Status.REJECTED:
        return prompts.CALL_NOT_RUN
    if run.stop_reason != StopReason.AGENT_TOLD:
        return prompts.CALL_REJECTED
    return prompts.refusal_of_call(load_rounds(run)[-1].review.findings)
