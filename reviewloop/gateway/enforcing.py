"""One call under `enforce`. The provider is asked first, and nothing of its reply goes on unreviewed."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace

from django.db import OperationalError

from reviewloop.core.db import writing
from reviewloop.core.group_commit import commit_together
from reviewloop.engine.loop.history import History
from reviewloop.engine.loop.rounds import Reply, call_of
from reviewloop.engine.requests.item import MAX_DRAFT_CHARACTERS
from reviewloop.engine.requests.request import RELAYED_REPLY
from reviewloop.gateway import other_words, responses, screening, stored_objects
from reviewloop.gateway.admission import Admission
from reviewloop.gateway.call_repair import CallRepair
from reviewloop.gateway.caller import Caller, settling, worth_waiting
from reviewloop.gateway.live_stream import LiveStream
from reviewloop.gateway.notes import Notes
from reviewloop.gateway.reply import ProviderReply
from reviewloop.gateway.request import GatewayRequest
from reviewloop.gateway.responses import GatewayResponse
from reviewloop.gateway.reviser import RelayedModel
from reviewloop.gateway.sentence_stream import ContinuingModel, SentenceStream, goes_by_sentences
from reviewloop.gateway.tool_approval import ToolApproval
from reviewloop.lifecycle.actions import HUNG_UP, call_off
from reviewloop.runs import actions
from reviewloop.runs.billing.brakes import Brakes, Meter
from reviewloop.runs.history import save_call
from reviewloop.runs.models import RELEASED, Run, Spend, Status
from reviewloop.runtime.llm.dialect import Changes
from reviewloop.runtime.llm.failures import ModelFailure, NotYet
from reviewloop.runtime.llm.relayed import Relayed
from reviewloop.runtime.reviewing import PROMPT_WAIT_S


class Enforcement:
    def __init__(
        self,
        request: GatewayRequest,
        caller: Caller,
        notes: Notes,
        admit_again: Callable[[], Awaitable[Admission]],
    ) -> None:
        self._request = request
        self._caller = caller
        self._notes = notes
        self._admit_again = admit_again
        self._meter = Meter(caller.context(caller.brakes), Spend.Kind.PASSED_ON, request.rubric.pk)
        self._live = LiveStream(request, caller)
        self._brakes: Brakes = request.admission.brakes
        self._repair = CallRepair(request, caller)
        self._sentences: SentenceStream | None = None
        # Of the latest reply:
        self._run: Run | None = None  # of its draft
        self._other_words_passed: bool | None = None  # None until they have been reviewed

    async def response(self) -> GatewayResponse:
        request, caller = self._request, self._caller
        if request.named_ids:
            await caller.in_thread(stored_objects.recall, request)
            caller.may_take_long |= request.is_large
        await caller.reading(request, request.require_reviewable)
        if request.is_streamed:
            caller.writer.early_headers = responses.about(request.run_uid, Status.RUNNING)
            caller.writer.keep_alive()
        if request.settings.screen and (refused := await screening.screen(request, caller, waits=True)):
            response = responses.unreleased(request, refused, None)
            await self._record(response, [refused])
            return response
        if caller.waited_s:
            await self._look_again()
        while True:
            if failure := await self._review_reply():
                return await self._without_repair(failure, None)
            approval = ToolApproval(self._reply, caller)
            agent_goes_on = self._repair.has_room_after(self._reply) and not self._live.sent
            if self._reply.listed or (self._run and self._run.unsettled):
                await self._wait_for_approval(approval, agent_goes_on)
                await self._look_again()
            if not (agent_goes_on and approval.refused) or approval.needs_a_person:
                break
            await caller.in_thread(self._repair.tell_model, self._reply, approval, self._run)
        response = self._live.completed(await self._outcome(approval))
        await self._record(response, [*approval.runs, *filter(None, [self._run])])
        return await self._without_repair(response, approval) if approval.needs_a_person else response

    async def _look_again(self) -> None:
        """After a wait, in which its token may have been revoked, and its request was set aside."""
        self._brakes = (await self._admit_again()).brakes
        await self._caller.reading(self._request, lambda: self._request.sorted)

    async def _without_repair(
        self, response: GatewayResponse, approval: ToolApproval | None
    ) -> GatewayResponse:
        if self._request.settings.revise_calls:
            await self._caller.in_thread(self._repair.note_unsettled, approval)
        return response

    async def _review_reply(self) -> GatewayResponse | None:
        """A response only if there was no reply."""
        request = self._request
        call = request.relayed()
        self._run = self._other_words_passed = self._sentences = None
        if goes_by_sentences(request) and self._repair.round == 1:
            self._sentences = SentenceStream(request, self._caller, self._live)
        try:
            paid = await self._ask_once(call)
        except ModelFailure as failure:
            if failure.paid:
                await self._caller.in_thread(self._record_broken_call, call, failure.paid)
            return responses.failed(call, failure)
        self._reply = ProviderReply(request, call.response, paid)
        self._notes.saw_tools(self._reply)
        self._model = self._reviser()
        draft = await self._draft()
        if draft is None:
            self._repair.costs.append(paid.cost_usd)
            await self._caller.in_thread(self._notes.count_spend, self._meter, paid.cost_usd)
        else:
            await self._review_draft(draft, call)
        self._reply = self._model.reply_to_answer_with
        return None

    def _reviser(self) -> RelayedModel:
        """A model may call a listed tool that was not offered, or answer in JSON unasked."""
        reply = self._reply
        if self._sentences and (self._live.sent or not (reply.listed or reply.would_be_parsed)):
            return ContinuingModel(reply, self._sentences)
        return RelayedModel(reply)

    async def _ask_once(self, call: Relayed) -> Reply:
        """The caller's SDK has its own way with a busy provider. Only a short throttle is waited out."""
        ends = time.monotonic() + self._request.rubric.version.rules.loop.timeout_s
        meter = self._meter.under(self._brakes)
        relay = self._sentences.relay if self._sentences else Meter.relay
        while True:
            try:
                return await relay(meter, call, ends - time.monotonic())
            except NotYet as brake:
                if not brake.retry_after or brake.retry_after > PROMPT_WAIT_S:
                    raise
                await asyncio.sleep(brake.retry_after)
                meter = meter.under((await self._admit_again()).brakes)

    def _new_run(self, submission: actions.Submission) -> Run:
        """Unsaved, with what its reader has seen so far."""
        run = self._caller.new_run(self._request, self._request.rubric, submission)
        run.texts.streamed = self._live.shown if self._live.sent else None
        return run

    def _record_broken_call(self, call: Relayed, paid: Reply) -> None:
        request = self._request
        submission = request.submission(request.piece_without_a_draft(), RELAYED_REPLY, has_first_draft=False)
        run = self._new_run(submission)
        why = HUNG_UP if self._caller.has_left() else "The reply broke off."
        with writing():
            actions.store([run], [submission])
            save_call(run.pk, replace(call_of(History(), call, paid), usable=False))
            replace(self._meter, kind=Spend.Kind.RUN).count(paid.cost_usd)
            call_off(run, why, actor=request.user)

    async def _draft(self) -> str | None:
        reply = self._reply
        if reply.has_draft or reply.ending == "refused" or self._live.sent:
            return self._model.first_draft
        if reply.is_interim or reply.hides_a_listed_call or await self._other_words_pass():
            return None
        return reply.other_words  # they are all that it says, so they are revised rather than dropped

    async def _review_draft(self, draft: str, call: Relayed) -> None:
        request, caller, reply = self._request, self._caller, self._reply
        # Stored as a first draft, a text would count as whole if it were run again.
        is_whole = reply.ending == "finished" and not call.response.was_cut_short
        is_kept = is_whole and len(draft) <= MAX_DRAFT_CHARACTERS
        submission = await caller.reading(
            request,
            lambda: request.submission(
                reply.piece_of_draft()._replace(draft=draft), RELAYED_REPLY, has_first_draft=is_kept
            ),
        )
        run = self._new_run(submission)
        first = replace(reply.paid, text=draft, ending=reply.ending)
        try:
            with caller.executing(run, submission, self._model.rules, lambda: self._live.sent) as execution:
                feedback = await caller.in_thread(execution.execute, (call, first))
                self._live.run = run
                while feedback:
                    meter = execution.meter.under((await self._admit_again()).brakes)
                    answered = await self._model.revise(feedback, execution.driver, meter, caller)
                    feedback = await caller.in_thread(execution.execute, answered)
                self._repair.costs += (one.cost_usd for one in execution.driver.history.calls)
        except OperationalError:
            if not run.is_stored:
                self._notes.owe(self._meter, reply.paid.cost_usd)
            raise
        self._run = run if run.status == Status.PASSED else await caller.in_thread(settling, run)
        self._live.run = self._run

    async def _wait_for_approval(self, approval: ToolApproval, agent_goes_on: bool) -> None:
        if self._run:
            [self._run] = await self._wait_for_people([self._run])
        if self._reply.listed and (self._run is None or self._run.status in RELEASED):
            self._caller.may_take_long = True
            await self._caller.in_thread(approval.review, agent_goes_on, self._repair.rejected)
            approval.runs = await self._wait_for_people(approval.runs)

    async def _wait_for_people(self, runs: list[Run]) -> list[Run]:
        if self._request.settings.wait_for_person_s and worth_waiting(runs):
            await self._live.say_holding(self._reply)
            await self._live.record()
        return await self._caller.wait_for_people(self._request, runs)

    async def _outcome(self, approval: ToolApproval) -> GatewayResponse:
        request, reply, run = self._request, self._reply, self._run
        changes: Changes | None = None
        if run:
            output = run.texts.output if run.status in RELEASED else None
            if output is None or not output.startswith(self._live.sent):
                return responses.unreleased(request, run, reply)
            if output != reply.draft:
                changes = self._changes_for(output)
                if changes is None:
                    return responses.unreleased(request, run, reply)
        if approval.in_the_way:
            return responses.unreleased(request, approval.in_the_way, reply)
        changes = approval.applied_to(changes)
        if changes is None and not await self._other_words_pass():
            changes = reply.without_other_words()
        if self._repair.round > 1:
            changes = replace(changes or Changes(), follows_other_turns=True)
        response = responses.released(reply, changes)
        if approval.runs and not await self._caller.in_thread(self._caller.take_calls, approval.runs):
            return responses.unreleased(request, approval.runs[0], reply)
        named = approval.runs[0] if approval.runs else run
        return response.marked(responses.about(named.uid, named.status) if named else responses.PASSED_ON)

    def _changes_for(self, draft: str) -> Changes | None:
        """The other words go, since they belong with the draft that was kept back."""
        changes = self._reply.with_draft(draft)
        dropped = self._reply.without_other_words().dropped
        return changes and replace(changes, dropped=dropped, stops_like=self._model.message_of(draft))

    async def _other_words_pass(self) -> bool:
        if self._other_words_passed is None:
            has_none = not (self._reply.other_words or self._reply.hides_a_listed_call)
            self._other_words_passed = has_none or await self._caller.in_thread(
                other_words.review, self._reply, self._meter
            )
        return self._other_words_passed

    async def _record(self, response: GatewayResponse, runs: list[Run]) -> None:
        """What the answer gives its caller, before it is given."""
        request, caller, message = self._request, self._caller, response.message
        if self._run and (self._run.texts.streamed or self._live.shown != self._run.texts.output):
            await self._live.record()
        if message is None or any(run.erased_at for run in runs):
            return
        given = await caller.reading(
            request, lambda: stored_objects.given_by(request, message, is_changed=response.is_changed)
        )
        if given:
            await caller.in_thread(commit_together, given.store, (request.rubric.team_id, request.rubric.pk))
