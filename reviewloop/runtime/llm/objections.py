"""What a server does not take. Neither its address nor a model's name tells, so its refusals teach it."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable
from enum import Enum

import httpx2

from reviewloop.runtime.llm.account import Account
from reviewloop.runtime.llm.exchange import Exchange

log = logging.getLogger(__name__)


class Objection(Enum):
    """Each is a pattern for the words of a 400."""

    OLD_LIMIT = "'max_completion_tokens' instead"
    EFFORT_WITH_TOOLS = "tools with reasoning_effort are not supported"
    REASONING_WITH_TOOLS = "set reasoning_effort to 'none'"
    FILES = "invalid message format|invalid value: 'file'"
    SCHEMA = r"output_config(\.format)?: extra inputs|allowedPartnerModelFeatures"


# Those that may make an answer worse.
_LOSSES = {
    Objection.EFFORT_WITH_TOOLS: "effort together with tools",
    Objection.FILES: "PDF",
    Objection.SCHEMA: "schema",
}
Objections = frozenset[Objection]
_learnt: dict[tuple[Account, str], Objections] = defaultdict(frozenset)


def heeding(exchange: Exchange, post: Callable[[Objections], httpx2.Response]) -> httpx2.Response:
    """Posts again after each objection that is new to it. The process's later calls heed them at once."""
    model = (exchange.account, exchange.model)
    while True:
        known = _learnt[model]
        response = post(known)
        said = response.text if response.status_code == 400 else ""
        new = {one for one in Objection if re.search(one.value, said, re.IGNORECASE)} - known
        if not new:
            return response
        _learnt[model] |= new
        for one in new & _LOSSES.keys():
            log.warning("%s takes no %s, so such calls go without", exchange.model, _LOSSES[one])
