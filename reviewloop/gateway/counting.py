"""Counting a request's tokens, which is free and makes no run."""

from reviewloop.gateway import responses
from reviewloop.gateway.request import GatewayRequest
from reviewloop.gateway.responses import GatewayResponse
from reviewloop.runs.billing.brakes import CallContext
from reviewloop.runtime.deadlines import Deadline
from reviewloop.runtime.llm import relaying, wire
from reviewloop.runtime.llm.exchange import Exchange
from reviewloop.runtime.llm.failures import ModelFailure
from reviewloop.runtime.llm.models import account_of

TIMEOUT_S = 60


def count_tokens(request: GatewayRequest, context: CallContext) -> GatewayResponse:
    call = request.relayed()
    try:
        exchange = Exchange(account_of(request.json["model"]), request.json["model"], call)
        with Deadline(TIMEOUT_S, context.hang_up), wire.as_model_failures(exchange):
            relaying.fetch(exchange, call)
    except ModelFailure as failure:
        return responses.failed(request.dialect, failure, call.response)
    return responses.as_it_came(call.response).marked(responses.PASSED_ON)
