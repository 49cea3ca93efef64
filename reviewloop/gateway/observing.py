"""One call under `observe`. Its reply never depends on the database, nor on whether it can be reviewed."""

import asyncio
import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django.db import Error

from reviewloop.core.db import release_connection, wake_sweeper, writing
from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.engine.loop.history import History
from reviewloop.engine.loop.rounds import Reply, call_of
from reviewloop.engine.requests.request import REVIEW_ONLY
from reviewloop.gateway import responses, stored_objects
from reviewloop.gateway.admission import OBSERVING_WAITS_S
from reviewloop.gateway.caller import Caller
from reviewloop.gateway.notes import Notes
from reviewloop.gateway.reply import ProviderReply
from reviewloop.gateway.request import GatewayRequest
from reviewloop.gateway.responses import GatewayResponse
from reviewloop.runs import actions
from reviewloop.runs.actions import Submission
from reviewloop.runs.billing.brakes import Meter
from reviewloop.runs.history import save_call
from reviewloop.runs.models import Spend, Status
from reviewloop.runtime.conversations.request import Piece
from reviewloop.runtime.llm.failures import ModelFailure
from reviewloop.runtime.llm.relayed import Relayed

LONGEST_CALL_S = 3600  # the providers' own limit. The rubric's bounds are for its loop
STORING_WAITS_S = 0.25  # so that the run which an answer names is there, as long as the database is well
LARGEST_BACKLOG_BYTES = 200 * 2**20

log = logging.getLogger(__name__)


class _Observation(NamedTuple):
    reply: ProviderReply
    call: Relayed
    pieces: list[Piece]  # the reply's own texts come first
    submissions: list[Submission]  # one for each
    given: stored_objects.Given | None


class Observer:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._storer = ThreadPoolExecutor(1, "observer")
        self._backlog: dict[Future[None], tuple[float, int]] = {}  # since when each waits, and its size

    async def observe(self, request: GatewayRequest, caller: Caller) -> GatewayResponse:
        if request.named_ids:
            await _recall(request, caller)
        meter = Meter(caller.context(request.admission.brakes), Spend.Kind.PASSED_ON, request.rubric.pk)
        observed = caller.writer.early_headers = responses.about(request.run_uid, Status.OBSERVED)
        call = replace(request.relayed(), on_chunk=caller.writer.pass_on if request.is_streamed else _ignore)
        try:
            paid = await meter.relay(call, LONGEST_CALL_S)
        except ModelFailure as failure:
            if failure.paid:
                self._notes.owe(meter, failure.paid.cost_usd)
            if failure.paid or call.response.is_complete:
                self._notes.skipped(request.rubric.pk, "The reply broke off, or could not be read")
            if call.response.is_complete:
                return responses.as_it_came(call.response).marked(responses.PASSED_ON)
            return responses.failed(call, failure)
        try:
            reply = ProviderReply(request, call.response, paid)
            observation = await caller.reading(request, partial(_observation, reply, call))
            self._notes.saw_tools(reply)
            await self._store_soon(observation, caller, meter)
            has_runs = bool(observation.pieces)
        except Exception as error:
            self._skip(request, meter, paid, error)
            has_runs = False
        response = (
            responses.as_it_came(call.response) if call.response.status else responses.released(reply, None)
        )
        return response.marked(observed if has_runs else responses.PASSED_ON)

    def finish(self, seconds: float) -> None:
        wait(list(self._backlog), seconds)

    async def _store_soon(self, observation: _Observation, caller: Caller, meter: Meter) -> None:
        call = observation.call
        if not (observation.pieces or observation.given):
            self._notes.owe(meter, observation.reply.paid.cost_usd)
            return
        waiting = list(self._backlog.copy().values())
        if sum(size for _, size in waiting) > LARGEST_BACKLOG_BYTES:
            raise Error("too many replies wait to be stored")
        stored = self._storer.submit(copy_context().run, self._store, observation, caller, meter)
        self._backlog[stored] = time.monotonic(), len(call.body) + len(call.response.body) + 20_000
        stored.add_done_callback(self._backlog.pop)
        oldest = waiting[0][0] if waiting else time.monotonic()
        await asyncio.wait([asyncio.wrap_future(stored)], timeout=oldest + STORING_WAITS_S - time.monotonic())

    def _store(self, observation: _Observation, caller: Caller, meter: Meter) -> None:
        reply, call, pieces, submissions, given = observation
        request = reply.request
        try:
            pairs = zip(pieces, submissions, strict=True)
            runs = [
                caller.new_run(request, request.rubric_of(piece), submission) for piece, submission in pairs
            ]
            has_text = bool(runs) and runs[0].rubric == request.rubric and not runs[0].tool
            with writing(durable=False):
                actions.store(runs, submissions)
                if has_text:
                    save_call(runs[0].pk, call_of(History(), call, reply.paid))
                if given:
                    given.store()
                (replace(meter, kind=Spend.Kind.RUN) if has_text else meter).count(reply.paid.cost_usd)
                wake_sweeper()
        except Exception as error:
            self._skip(request, meter, reply.paid, error)
        finally:
            release_connection()

    def _skip(self, request: GatewayRequest, meter: Meter, paid: Reply, error: Exception) -> None:
        if isinstance(error, TooLarge):
            cause = "The conversation was too large"
        elif isinstance(error, BadInput):
            cause = "The request, a header or a tool's rubric could not be used"
        else:
            cause = (
                "The database was locked, full or away"
                if isinstance(error, Error)
                else "An error, which is logged"
            )
            log.error("an observed reply was not stored", exc_info=error)
        self._notes.skipped(request.rubric.pk, cause)
        self._notes.owe(meter, paid.cost_usd)


async def _recall(request: GatewayRequest, caller: Caller) -> None:
    """Another team's id is refused even here. If the database cannot tell in time, the call goes on."""
    try:
        await asyncio.wait_for(caller.in_thread(stored_objects.recall, request), OBSERVING_WAITS_S)
    except stored_objects.UnknownId:
        raise
    except (TimeoutError, Error, BadInput):
        pass


async def _ignore(*_: object) -> None:
    pass


def _observation(reply: ProviderReply, call: Relayed) -> _Observation:
    request = reply.request
    pieces = [*reply.pieces_to_observe(), *request.new_user_texts()]
    submissions = [request.submission(piece, REVIEW_ONLY) for piece in pieces]
    given = stored_objects.given_by(request, reply.message, is_changed=False)
    return _Observation(reply, call, pieces, submissions, given)
