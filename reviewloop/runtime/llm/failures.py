"""The ways in which a model call fails, sorted by what to do about it."""

import random
import re
from collections.abc import Mapping

from reviewloop.engine.checks.base import shorten
from reviewloop.engine.loop.rounds import Reply
from reviewloop.engine.requests.item import storable
from reviewloop.runtime.llm.account import Account
from reviewloop.runtime.outbound import retry_after

LONGEST_BACKOFF_S = 60


class ModelFailure(Exception):
    """Asking again would fail again."""

    paid: Reply | None = None  # what a call cost that broke off after the model had begun


class Busy(ModelFailure):
    """Worth asking again soon."""

    def __init__(self, why: str, retry_after: float | None = None, rate_limited: bool = False) -> None:
        super().__init__(why)
        self.retry_after = retry_after
        self.rate_limited = rate_limited  # other calls would be turned away too

    def wait_s(self, failures: int) -> float:
        return backoff_s(failures) if self.retry_after is None else self.retry_after


class NotYet(Busy):
    """No call was made, so this counts against no limit on tries."""

    IS_A_PAUSE = True


class Blocked(ModelFailure):
    """Every call will fail until someone mends the account or the settings. The words are for a banner."""

    def __init__(self, why: str, cause: str = "") -> None:
        super().__init__(why)
        self.cause = cause  # a code that all calls share which the same mending would free


class UnknownModel(Blocked):
    """The server has no model of that name."""


class OverBudget(ModelFailure):
    """The pipeline may spend no more."""


def backoff_s(failures: int) -> float:
    """The wait after that many failures in a row."""
    return min(2.0 ** min(failures - 1, 10), LONGEST_BACKOFF_S) * random.uniform(0.5, 1)


_SPEND_CAP = re.compile("spend_limit_reached|insufficient_quota|credit balance is too low|api usage limits")
_WORKSPACE = re.compile(r"anthropic-workspace-id|workspace \S+ not found")
_NO_SUCH_MODEL = re.compile(
    "model_not_found|invalid model (id|name)|not a valid model id|identifier is invalid"
)
# A cloud's ways to say that its account is not ready for a model, each with what to do about it.
_NOT_SET_UP = {
    "on-demand throughput": "Name its inference profile, which begins with global., us. or eu.",
    "use case details": "Fill in Anthropic's form in the Bedrock console.",
    "not servable in region": "Name another CLOUD_ML_REGION, such as global.",
    "tokens per day": "Its quota for today is used up. Raise it, or wait.",
}
_STALE_CREDENTIALS = re.compile("security token|signature|api key (is|format)")


def failure_for(
    account: Account, model: str, status: int, headers: Mapping[str, str], body: str
) -> ModelFailure:
    """A banner never quotes the server, whose words may hold the key or the prompt."""
    said, named = body.lower(), f'the model "{shorten(model, 100)}"'
    credentials, address = account.key_setting, account.address_setting
    key = "the API key" if credentials.upper().endswith("API_KEY") else "the account"
    if status == 401 or (status == 403 and _STALE_CREDENTIALS.search(said)):
        return Blocked(f"The model's server rejected {key} ({status}). Check {credentials}.")
    if 400 <= status < 500 and (
        to_do := next((_NOT_SET_UP[words] for words in _NOT_SET_UP if words in said), "")
    ):
        return Blocked(f"The account cannot use {named} as it is set up. {to_do}")
    if status in (400, 403, 404) and _WORKSPACE.search(said):
        return Blocked(
            "The API key needs the id of a workspace that it may use. Check ANTHROPIC_WORKSPACE_ID."
        )
    if status == 400 and "must have data retention enabled" in said:
        return Blocked(
            f"Turn on data retention for the workspace, which {named} needs, or name another model."
        )
    if status == 403:
        return Blocked(f"T{key[1:]} is not allowed to use {named} (403). Check {credentials}.")
    if status == 402 or (status in (400, 429) and _SPEND_CAP.search(said)):
        return Blocked(f"The account of {credentials} has reached its spend limit. Raise it, or add credit.")
    if status in (404, 410) or (status == 400 and _NO_SUCH_MODEL.search(said)):
        return UnknownModel(
            f"The server does not know {named} ({status}), which may be mistyped or retired. Check the name "
            f"in the rubric, the pipeline or the settings, and {address} if it is set."
        )
    if status == 405 or status < 400:
        return Blocked(f"The server takes no calls to a model at that address ({status}). Check {address}.")
    never_fits = status == 429 and "request too large" in said  # it alone is more than a minute's allowance
    if (status in (408, 409, 424, 429) or status >= 500) and not never_fits:
        return Busy(f"the model's server answered {status}", retry_after(headers), rate_limited=status == 429)
    return ModelFailure(f"the model's server answered {status}: {storable(body[:300])}")
