"""One call under `observe`. Its reply never depends on the database, nor on whether it can be reviewed."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from dataclasses import replace

from django.db import Error

from reviewloop.core.db import release_connection, wake_sweeper, writing
from reviewloop.engine.errors import BadInput, TooLarge
from reviewloop.engine.loop.history import History
from reviewloop.engine.loop.rounds import Reply, call_of
from reviewloop.engine.requests.item import MAX_DRAFT_CHARACTERS
from reviewloop.engine.requests.request import REVIEW_ONLY
from reviewloop.gateway import responses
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
from reviewloop.runtime.llm.failures import ModelFailure
from reviewloop.runtime.llm.relaying import Relayed

LONGEST_CALL_S = 3600  # the providers' own limit. The rubric's bounds are for its loop
STORING_WAITS_S = 0.25  # so that the run which an answer names is there, as long as the database is well
LARGEST_BACKLOG_BYTES = 200 * 2**20

log = logging.getLogger(__name__)


class Observer:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._storer = ThreadPoolExecutor(1, "observer")
        self._backlog: dict[Future[None], tuple[float, int]] = {}  # since when each waits, and its size

    def observe(self, request: GatewayRequest, caller: Caller) -> GatewayResponse:
        """In a thread."""
        meter = Meter(caller.context(request.admission.brakes), Spend.Kind.PASSED_ON, request.rubric.pk)
        observed = caller.writer.early_headers = responses.about(request.run_uid, Status.OBSERVED)
        call = request.relayed(on_chunk=caller.writer.pass_on if request.is_streamed else lambda *_: None)
        try:
            paid = replace(meter, counted_by_job=True)(call, LONGEST_CALL_S)
        except ModelFailure as failure:
            if failure.paid:
                self._notes.owe(meter, failure.paid.cost_usd)
            if failure.paid or call.response.is_complete:
                self._notes.skipped(request.rubric.pk, "The reply broke off, or could not be read")
            if call.response.is_complete:
                return responses.as_it_came(call.response).marked(responses.PASSED_ON)
            return responses.failed(request.dialect, failure, call.response)
        try:
            reply = ProviderReply(request, call.response, paid)
            self._notes.saw_tools(reply)
            has_runs = self._store_soon(reply, call, caller, meter)
        except Exception as error:
            self._skip(request, meter, paid, error)
            has_runs = False
        response = (
            responses.as_it_came(call.response) if call.response.status else responses.released(reply, None)
        )
        return response.marked(observed if has_runs else responses.PASSED_ON)

    def finish(self, seconds: float) -> None:
        wait(list(self._backlog), seconds)

    def _store_soon(self, reply: ProviderReply, call: Relayed, caller: Caller, meter: Meter) -> bool:
        """Whether there is anything to review."""
        texts = list(_texts_of(reply))
        calls = list(reply.submissions_of_calls(REVIEW_ONLY))
        if not texts and not calls:
            self._notes.owe(meter, reply.paid.cost_usd)
            return False
        waiting = list(self._backlog.copy().values())
        if sum(size for _, size in waiting) > LARGEST_BACKLOG_BYTES:
            raise Error("too many replies wait to be stored")
        stored = self._storer.submit(
            copy_context().run, self._store, reply, call, texts, calls, caller, meter
        )
        self._backlog[stored] = time.monotonic(), len(call.body) + len(call.response.body) + 20_000
        stored.add_done_callback(self._backlog.pop)
        oldest = waiting[0][0] if waiting else time.monotonic()
        wait([stored], oldest + STORING_WAITS_S - time.monotonic())
        return True

    def _store(
        self,
        reply: ProviderReply,
        call: Relayed,
        texts: list[Submission],
        calls: list[Submission],
        caller: Caller,
        meter: Meter,
    ) -> None:
        request = reply.request
        try:
            rubrics = [request.rubric] * len(texts) + list(map(reply.rubric_of, reply.listed))
            pairs = zip(rubrics, texts + calls, strict=True)
            runs = [caller.new_run(request, rubric, submission) for rubric, submission in pairs]
            with writing(durable=False):
                actions.store(runs, texts + calls)
                if texts:
                    save_call(runs[0].pk, call_of(History(), call, reply.paid))
                (replace(meter, kind=Spend.Kind.RUN) if texts else meter).count(reply.paid.cost_usd)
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


def _texts_of(reply: ProviderReply) -> Iterator[Submission]:
    if reply.has_draft:
        yield reply.submission(reply.draft[:MAX_DRAFT_CHARACTERS], REVIEW_ONLY)
    if reply.other_words and reply.request.rubric.version.rules.reviews_interim_text:
        subject = replace(reply.subject(), is_interim=True)
        yield reply.request.submission(subject, reply.other_words[:MAX_DRAFT_CHARACTERS], REVIEW_ONLY)
