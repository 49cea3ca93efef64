"""One call to a model, with no brakes. The service calls only through `runs.brakes`."""

import threading
from decimal import Decimal
from importlib import import_module

from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.requests.item import storable
from reviewloop.runtime import tracing
from reviewloop.runtime.deadlines import Deadline
from reviewloop.runtime.llm.account import VENDORS, vendor_and_name
from reviewloop.runtime.llm.cut_prompts import refuse_if_cut
from reviewloop.runtime.llm.exchange import Exchange, ModelAnswer
from reviewloop.runtime.llm.failures import Blocked, ModelFailure
from reviewloop.runtime.llm.models import account_of, model_name
from reviewloop.runtime.llm.prices import Prices, Tokens
from reviewloop.runtime.llm.relaying import Relayed

_FINISH_REASONS = {"finished": "stop", "cut_off": "length", "refused": "content_filter"}


def call_model(
    request: Request, timeout: float, prices: Prices = Prices(), hang_up: threading.Event | None = None
) -> Reply:
    """Raises ModelFailure. The call ends after `timeout` seconds in all, or as soon as `hang_up` is set."""
    model = model_name(request.role, request.use.model)
    vendor, name = vendor_and_name(model)
    asked = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": VENDORS[vendor].in_traces,
        "gen_ai.request.model": name,
        "gen_ai.request.max_tokens": request.use.max_tokens,
        "reviewloop.role": request.role,
    }
    with tracing.span(f"chat {name}", asked, kind="CLIENT"):
        reply = _call(model, request, timeout, prices, hang_up)
        tracing.note(
            {
                "gen_ai.usage.input_tokens": reply.input_tokens,
                "gen_ai.usage.output_tokens": reply.output_tokens,
                "gen_ai.response.finish_reasons": [
                    "tool_call" if reply.turn else _FINISH_REASONS[reply.ending]
                ],
                "reviewloop.cost_usd": None if reply.cost_usd is None else float(reply.cost_usd),
            }
        )
        return reply


def _call(
    model: str, request: Request, timeout: float, prices: Prices, hang_up: threading.Event | None
) -> Reply:
    spent: list[tuple[str, Tokens]] = []

    def ask(request: Request) -> tuple[Exchange, ModelAnswer]:
        exchange, answer = Exchange(account, vendor_and_name(model)[1], request), None
        try:
            return exchange, (answer := api.call(exchange))
        finally:
            if exchange.begun:
                steps = exchange.by_model or [(None, exchange.tokens(answer))]
                # A reply gives the model that was asked for by its full name, which may have no price.
                spent.extend(
                    (named if named and not named.startswith(model) else model, n) for named, n in steps
                )

    def priced(answer: ModelAnswer) -> Reply:
        tokens = sum((tokens for _, tokens in spent), Tokens())
        costs = [prices.cost(*step) for step in spent]
        cost = None if None in costs else sum(filter(None, costs), Decimal(0))
        return Reply(
            storable(answer.text), answer.ending, model, tokens.input, tokens.output, cost, turn=answer.turn
        )

    try:
        relayed = isinstance(request, Relayed)
        account = account_of(model, needs_sdk=not relayed)
        module = "relaying" if relayed else VENDORS[account.vendor].module
        api = import_module(f"reviewloop.runtime.llm.{module}")  # an SDK takes seconds
        with Deadline(timeout, hang_up):
            exchange, answer = ask(request)
            if not relayed:
                refuse_if_cut(exchange, lambda probe: ask(probe)[0].reported.input)
        return priced(answer)
    except ModelFailure as failure:
        failure.paid = priced(ModelAnswer("", "cut_off")) if spent else None
        if isinstance(failure, Blocked):
            failure.cause = f"model:{model}"
        raise
