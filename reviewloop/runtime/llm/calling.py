"""One call to a model, with no brakes. The service calls only through `runs.billing.brakes`."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from importlib import import_module

from reviewloop.engine.loop.prompts import Request
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.requests.item import storable
from reviewloop.runtime import tracing
from reviewloop.runtime.deadlines import Deadline, HangUp
from reviewloop.runtime.llm.account import VENDORS, Account, vendor_and_name
from reviewloop.runtime.llm.cut_prompts import refuse_if_cut
from reviewloop.runtime.llm.exchange import Exchange, ModelAnswer
from reviewloop.runtime.llm.failures import Blocked, ModelFailure
from reviewloop.runtime.llm.models import account_of, model_name, usable_account
from reviewloop.runtime.llm.prices import Prices, Tokens
from reviewloop.runtime.llm.relayed import Relayed

_FINISH_REASONS = {"finished": "stop", "cut_off": "length", "refused": "content_filter"}


def call_model(
    request: Request, timeout: float, prices: Prices = Prices(), hang_up: threading.Event | None = None
) -> Reply:
    """Raises ModelFailure. The call ends after `timeout` seconds in all, or as soon as `hang_up` is set."""
    with _billed(request, prices) as bill:
        account = account_of(bill.model)
        api = import_module(f"reviewloop.runtime.llm.{VENDORS[account.vendor].module}")  # it takes seconds

        def ask(request: Request) -> Exchange:
            exchange = bill.exchange(account, request)
            exchange.answer = api.call(exchange)
            return exchange

        with Deadline(timeout, hang_up):
            exchange = ask(request)
            refuse_if_cut(exchange, lambda probe: ask(probe).reported.input)
        return bill.reply(exchange.answer)


async def relay(request: Relayed, timeout: float, prices: Prices, hang_up: HangUp) -> Reply:
    """The same for a caller's own request, which holds no thread meanwhile."""
    from reviewloop.runtime.llm import relaying  # only a web process needs its client

    with _billed(request, prices) as bill:
        exchange = bill.exchange(usable_account(request.dialect.vendor, request.provider), request)
        exchange.answer = await relaying.call(exchange, timeout, hang_up)
        return bill.reply(exchange.answer)


@dataclass
class _Bill:
    """What one call has cost, in all of its exchanges."""

    model: str
    prices: Prices
    exchanges: list[Exchange] = field(default_factory=list)

    def exchange(self, account: Account, request: Request) -> Exchange:
        tracing.note({"gen_ai.provider.name": account.in_traces})
        self.exchanges.append(Exchange(account, vendor_and_name(self.model)[1], request))
        return self.exchanges[-1]

    def reply(self, answer: ModelAnswer | None) -> Reply:
        """`answer` is None for a call that broke off."""
        text, ending, turn = answer or ModelAnswer("", "cut_off")
        spent = list(self._spent())
        read = sum(tokens.input for _, tokens in spent)
        written = sum(tokens.output for _, tokens in spent)
        costs = [self.prices.cost(*step) for step in spent]
        cost = None if None in costs else sum(filter(None, costs), Decimal(0))
        tracing.note(
            {
                "gen_ai.usage.input_tokens": read,
                "gen_ai.usage.output_tokens": written,
                "gen_ai.response.finish_reasons": ["tool_call" if turn else _FINISH_REASONS[ending]],
                "reviewloop.cost_usd": None if cost is None else float(cost),
            }
        )
        return Reply(storable(text), ending, self.model, read, written, cost, turn=turn)

    def _spent(self) -> Iterator[tuple[str, Tokens]]:
        for exchange in self.exchanges:
            if not exchange.begun:
                continue
            for named, tokens in exchange.by_model or [(None, exchange.tokens())]:
                # A reply gives the model that was asked for with its date, and that name may have no price.
                is_dated = named and re.fullmatch(rf"{re.escape(self.model)}[-@]\d{{4}}.*", named)
                yield named if named and not is_dated else self.model, tokens


@contextmanager
def _billed(request: Request, prices: Prices) -> Iterator[_Bill]:
    """The call's span. A failure learns what was paid for it."""
    bill = _Bill(model_name(request.role, request.use.model), prices)
    vendor, name = vendor_and_name(bill.model)
    asked = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": VENDORS[vendor].in_traces,
        "gen_ai.request.model": name,
        "gen_ai.request.max_tokens": request.use.max_tokens,
        "reviewloop.role": request.role,
    }
    with tracing.span(f"chat {name}", asked, kind="CLIENT"):
        try:
            yield bill
        except ModelFailure as failure:
            failure.paid = bill.reply(None) if any(exchange.begun for exchange in bill.exchanges) else None
            if isinstance(failure, Blocked):
                failure.cause = f"model:{bill.model}"
            raise
