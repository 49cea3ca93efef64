"""The ways in which a model call fails, sorted by what to do about it."""

import math
from collections.abc import Mapping


class ModelFailure(Exception):
    """Asking again would fail again."""


class Busy(ModelFailure):
    """Worth asking again soon."""

    def __init__(self, why: str, retry_after: float | None = None, rate_limited: bool = False) -> None:
        super().__init__(why)
        self.retry_after = retry_after
        self.rate_limited = rate_limited


class Blocked(ModelFailure):
    """Every call will fail until someone mends the account or the settings. The words are for a banner."""


_SPEND_CAP = ("spend_limit_reached", "insufficient_quota", "credit balance is too low", "api usage limits")


def failure_for(vendor: str, status: int, headers: Mapping[str, str], body: str) -> ModelFailure:
    if status == 401:
        return Blocked(f"The model's server rejected the API key (401). Check {vendor}_API_KEY.")
    if status == 403:
        return Blocked(f"The API key is not allowed to use this model (403). Check {vendor}_API_KEY.")
    if status == 402 or (status in (400, 429) and any(sign in body.lower() for sign in _SPEND_CAP)):
        return Blocked(
            f"The account of {vendor}_API_KEY has reached its spend limit. Raise it, or add credit."
        )
    if status in (408, 409, 429) or status >= 500:
        return Busy(f"the model's server answered {status}", _seconds(headers), rate_limited=status == 429)
    return ModelFailure(f"the model's server answered {status}: {body[:300]}")


def _seconds(headers: Mapping[str, str]) -> float | None:
    try:
        seconds = float(headers.get("retry-after", ""))
    except ValueError:
        return None
    return seconds if math.isfinite(seconds) and seconds > 0 else None
