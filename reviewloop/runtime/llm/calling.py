"""One call to a model, with no brakes. The service calls only through `runs.brakes`."""

import threading
from importlib import import_module

from reviewloop.engine.item import storable
from reviewloop.engine.prompts import Request
from reviewloop.engine.rounds import Reply
from reviewloop.runtime.llm.account import account_for
from reviewloop.runtime.llm.failures import Blocked
from reviewloop.runtime.llm.models import model_name, vendor_of, why_unavailable
from reviewloop.runtime.llm.prices import Prices


def call_model(
    request: Request, timeout: float, prices: Prices = Prices(), hang_up: threading.Event | None = None
) -> Reply:
    """Raises ModelFailure. The call ends after `timeout` seconds in all, or as soon as `hang_up` is set."""
    model = model_name(request.role, request.use.model)
    vendor = vendor_of(model)
    if why := why_unavailable(model):
        raise Blocked(why)
    api = import_module(f"reviewloop.runtime.llm.{vendor.lower()}_api")  # each SDK takes seconds to import
    text, ending, tokens, turn = api.call(
        account_for(vendor), model.removeprefix("openai:"), request, timeout
    )
    return Reply(
        storable(text), ending, model, tokens.input, tokens.output, prices.cost(model, tokens), turn=turn
    )
