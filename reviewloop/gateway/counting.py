"""Counting a request's tokens, which is free and makes no run."""

from reviewloop.core.db import release_connection
from reviewloop.gateway import answers
from reviewloop.gateway.answers import GatewayResponse
from reviewloop.gateway.calls import Call
from reviewloop.runs.billing.brakes import CallContext
from reviewloop.runtime.deadlines import Deadline
from reviewloop.runtime.llm import relaying, wire
from reviewloop.runtime.llm.exchange import Exchange
from reviewloop.runtime.llm.failures import ModelFailure, failure_for
from reviewloop.runtime.llm.models import account_of

TIMEOUT_S = 60


def count_tokens(call: Call, context: CallContext) -> GatewayResponse:
    request, model = call.as_it_came(), call.request["model"]
    release_connection()
    try:
        account = account_of(model)
        with Deadline(TIMEOUT_S, context.hang_up), wire.as_model_failures(Exchange(account, model, request)):
            heard = relaying.fetch(account, request)
        if heard.status != 200:
            raise failure_for(
                account.vendor, model, heard.status, heard.headers, heard.body.decode(errors="replace")
            )
    except ModelFailure as failure:
        return answers.failed(call.dialect, failure, request.heard)
    return answers.as_heard(heard)
