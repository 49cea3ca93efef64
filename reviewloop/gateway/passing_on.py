"""The routes that have no reply to review, so that one base URL serves a whole application."""

import json
from contextlib import suppress
from dataclasses import replace

from reviewloop.gateway import responses, screening, stored_objects
from reviewloop.gateway.caller import Caller
from reviewloop.gateway.notes import Notes
from reviewloop.gateway.request import GatewayRequest
from reviewloop.gateway.responses import GatewayResponse
from reviewloop.runs.billing.brakes import Meter
from reviewloop.runs.models import Spend
from reviewloop.runtime.llm import relaying
from reviewloop.runtime.llm.dialect import Json, as_bytes
from reviewloop.runtime.llm.exchange import Exchange
from reviewloop.runtime.llm.failures import ModelFailure
from reviewloop.runtime.llm.models import usable_account
from reviewloop.runtime.llm.relayed import Relayed

TIMEOUT_S = 600
LISTING_S = 5


async def count_tokens(request: GatewayRequest, caller: Caller, notes: Notes) -> GatewayResponse:
    if request.named_ids:
        await caller.in_thread(stored_objects.recall, request)
    if request.settings.screen and not request.admission.observes:
        await screening.screen(request, caller, waits=False)
    call = replace(request.relayed(), is_opaque=True)
    try:
        await _fetch(call, request.json["model"], caller, TIMEOUT_S)
    except ModelFailure as failure:
        return responses.failed(call, failure)
    return responses.as_it_came(call.response).marked(responses.PASSED_ON)


async def embed(request: GatewayRequest, caller: Caller, notes: Notes) -> GatewayResponse:
    meter = Meter(caller.context(request.admission.brakes), Spend.Kind.PASSED_ON, request.rubric.pk)
    call = request.relayed()
    call = replace(call, is_opaque=True, use=call.use.model_copy(update={"max_tokens": 0}))
    try:
        paid = await meter.relay(call, TIMEOUT_S)
    except ModelFailure as failure:
        if failure.paid:
            notes.owe(meter, failure.paid.cost_usd)
        return responses.failed(call, failure)
    if request.admission.observes:
        notes.owe(meter, paid.cost_usd)
    else:
        await caller.in_thread(notes.count_spend, meter, paid.cost_usd)
    return responses.as_it_came(call.response).marked(responses.PASSED_ON)


async def list_models(request: GatewayRequest, caller: Caller, notes: Notes) -> GatewayResponse:
    """Those of the provider's that the rubric allows, and those that it names in full."""
    prefix = request.dialect.model_prefix
    named = (name.removeprefix(prefix) for name in request.settings.models if "*" not in name)
    models: dict[str, Json] = {name: {"id": name} for name in named}
    with suppress(ModelFailure, ValueError, LookupError, TypeError):  # not every server has a list
        models |= {model["id"]: model for model in await _providers_models(request, caller)}
    allowed = [model for name, model in models.items() if isinstance(name, str) and request.allows(name)]
    body = as_bytes(request.dialect.list_of_models(allowed))
    return GatewayResponse(200, responses.JSON | responses.PASSED_ON, body)


async def _providers_models(request: GatewayRequest, caller: Caller) -> list[Json]:
    call = replace(request, received=b'{"model": ""}').relayed()
    call = replace(call, path=request.dialect.all_models, body=b"", is_opaque=True)
    await _fetch(call, "", caller, LISTING_S)
    return list(json.loads(call.response.body)["data"])


async def _fetch(call: Relayed, model: str, caller: Caller, seconds: float) -> None:
    """For what costs nothing, and so needs no brake."""
    exchange = Exchange(usable_account(call.dialect.vendor, call.provider), model, call)
    await relaying.call(exchange, seconds, caller.hang_up())
