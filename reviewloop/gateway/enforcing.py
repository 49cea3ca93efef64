"""One call under `enforce`. The provider is asked first, and nothing of its reply goes on unreviewed."""

import time
from collections.abc import Callable
from dataclasses import replace

from django.db import OperationalError

from reviewloop.core import audit
from reviewloop.core.db import writing
from reviewloop.engine.loop.history import History
from reviewloop.engine.loop.rounds import Reply, call_of
from reviewloop.engine.loop.rules import why_held
from reviewloop.engine.requests.item import MAX_DRAFT_CHARACTERS
from reviewloop.engine.requests.request import RELAYED_REPLY
from reviewloop.gateway import responses
from reviewloop.gateway.caller import Caller
from reviewloop.gateway.notes import Notes
from reviewloop.gateway.reply import ProviderReply
from reviewloop.gateway.request import GatewayRequest
from reviewloop.gateway.responses import GatewayResponse
from reviewloop.gateway.reviser import RelayedModel
from reviewloop.gateway.tool_approval import ToolApproval
from reviewloop.lifecycle.actions import HUNG_UP, call_off
from reviewloop.runs import actions
from reviewloop.runs.billing.brakes import Meter
from reviewloop.runs.history import save_call
from reviewloop.runs.models import RELEASED, Run, Spend, Status
from reviewloop.runtime.llm.dialect import Changes
from reviewloop.runtime.llm.failures import ModelFailure, NotYet
from reviewloop.runtime.reviewing import PROMPT_WAIT_S, Reviewer, facts_for, promptly
from reviewloop.runtime.slow_checks import run_slow_check


class Enforcement:
    def __init__(self, request: GatewayRequest, caller: Caller, notes: Notes) -> None:
        self._request = request
        self._caller = caller
        self._notes = notes
        self._meter = Meter(caller.context(request.admission.brakes), Spend.Kind.PASSED_ON, request.rubric.pk)
        self._first_call = request.relayed()
        self._run: Run | None = None  # of the draft
        self._drops_other_words: bool | None = None  # None until they have been reviewed

    def begin(self) -> GatewayResponse | None:
        """In a thread. Most calls end here. None if `go_on` has to wait for a person or for tool calls."""
        request = self._request
        request.require_reviewable()
        if request.is_streamed:
            self._caller.writer.early_headers = responses.about(request.run_uid, Status.RUNNING)
            self._caller.writer.keep_alive()
        try:
            paid = self._ask_once()
        except ModelFailure as failure:
            return self._without_reply(failure)
        self._reply = ProviderReply(request, self._first_call.response, paid)
        self._model = RelayedModel(self._reply)
        self._notes.saw_tools(self._reply)
        self._review_draft()
        self._reply = self._model.reply_to_answer_with
        if self._reply.listed or (self._run and self._run.unsettled):
            return None
        return self._response(ToolApproval(self._reply, self._caller))

    async def go_on(self, admit_again: Callable[[], object]) -> GatewayResponse:
        request, caller = self._request, self._caller
        approval = ToolApproval(self._reply, caller)
        if self._run:
            [self._run] = await caller.wait_for_people(request, [self._run])
        if self._reply.listed and (self._run is None or self._run.status in RELEASED):
            await caller.in_thread(approval.review)
            approval.runs = await caller.wait_for_people(request, approval.runs)
        await caller.in_thread(admit_again)  # its token may have been revoked meanwhile
        return await caller.in_thread(lambda: self._response(approval))

    def _ask_once(self) -> Reply:
        """The caller's SDK has its own way with a busy provider. Only a short throttle is waited out."""
        meter = replace(self._meter, counted_by_job=True)
        ends = time.monotonic() + self._request.rubric.version.rules.loop.timeout_s
        while True:
            try:
                return meter(self._first_call, ends - time.monotonic())
            except NotYet as brake:
                if not brake.retry_after or brake.retry_after > PROMPT_WAIT_S:
                    raise
                meter.context.hang_up.wait(brake.retry_after)

    def _without_reply(self, failure: ModelFailure) -> GatewayResponse:
        request = self._request
        if failure.paid:
            submission = request.submission(request.subject(), None, RELAYED_REPLY)
            run = self._caller.new_run(request, request.rubric, submission)
            why = HUNG_UP if self._caller.has_left() else "The reply broke off."
            with writing():
                actions.store([run], [submission])
                save_call(run.pk, replace(call_of(History(), self._first_call, failure.paid), usable=False))
                replace(self._meter, kind=Spend.Kind.RUN).count(failure.paid.cost_usd)
                call_off(run, why, actor=request.user)
        return responses.failed(request.dialect, failure, self._first_call.response)

    def _review_draft(self) -> None:
        reply = self._reply
        if reply.has_draft or reply.ending == "refused":
            draft = reply.draft
        elif not (reply.is_interim or reply.hides_a_listed_call or self._other_words_pass()):
            draft = reply.other_words  # they are all that it says, so they are revised rather than dropped
        else:
            self._notes.count_spend(self._meter, reply.paid.cost_usd)
            return
        # Stored as a first draft, a text would count as whole if it were run again.
        is_whole = reply.ending == "finished" and len(draft) <= MAX_DRAFT_CHARACTERS
        submission = reply.submission(draft if is_whole else None, RELAYED_REPLY)
        run = self._caller.new_run(self._request, self._request.rubric, submission)
        first = replace(reply.paid, text=draft, ending=reply.ending)
        try:
            self._run = self._caller.execute(run, submission, self._model, (self._first_call, first))
        except OperationalError:
            if not run.is_stored:
                self._notes.owe(self._meter, reply.paid.cost_usd)
            raise

    def _response(self, approval: ToolApproval) -> GatewayResponse:
        reply, run = self._reply, self._run
        changes: Changes | None = None
        if run:
            output = run.texts.output if run.status in RELEASED else None
            if output is None:
                return responses.unreleased(reply, run)
            if output != reply.draft:
                changes = self._changes_for(output)
                if changes is None:
                    return responses.unreleased(reply, run)
        if approval.in_the_way:
            return responses.unreleased(reply, approval.in_the_way)
        changes = approval.applied_to(changes)
        if changes is None and not self._other_words_pass():
            changes = reply.without_other_words()
        response = responses.released(reply, changes)
        if approval.runs and not self._caller.take_calls(approval.runs):
            return responses.unreleased(reply, approval.runs[0])
        named = approval.runs[0] if approval.runs else run
        return response.marked(responses.about(named.uid, named.status) if named else responses.PASSED_ON)

    def _changes_for(self, draft: str) -> Changes | None:
        """The other words go, since they belong with the draft that was kept back."""
        changes = self._reply.with_draft(draft)
        dropped = self._reply.without_other_words().dropped
        return changes and replace(changes, dropped=dropped, stops_like=self._model.message_of(draft))

    def _other_words_pass(self) -> bool:
        if self._drops_other_words is None:
            objections = self._objections_to_other_words()
            self._drops_other_words = bool(objections)
            if objections:
                slug = self._request.rubric.slug
                with writing(durable=False):
                    subject = f"{slug}: {', '.join(objections)}"
                    audit.record("gateway.left_out", actor=self._request.user, rubric=slug, subject=subject)
        return not self._drops_other_words

    def _objections_to_other_words(self) -> list[str]:
        reply = self._reply
        if reply.hides_a_listed_call:
            return ["a listed tool's call"]
        if not (words := reply.other_words):
            return []
        facts = facts_for(self._request.rubric.version.rules, replace(reply.subject(), is_interim=True))
        review = Reviewer(promptly(self._meter), run_slow_check)(facts, words).review
        held = ["hold_when"] if why_held(facts, words) else []
        return [result.criterion for result in review.results if result.blocks] + held
