"""Calls the endpoints that the configuration names: for `http` checks, `http` steps and a model's tools."""

import json
from typing import Any

from reviewloop.engine.errors import BadInput, suggest
from reviewloop.engine.requests.item import storable
from reviewloop.runtime import outbound, tracing
from reviewloop.runtime.config import Endpoint, current_config

MAX_ANSWER_BYTES = 1024 * 1024


class CallFailed(Exception):
    def __init__(self, why: str, *, passing: bool, retry_after: float | None = None) -> None:
        super().__init__(storable(why))
        self.passing = passing  # the same request may work later
        self.retry_after = retry_after


def endpoint_named(name: str) -> Endpoint:
    endpoints = current_config().endpoints
    if name not in endpoints:
        raise BadInput(f'REVIEWLOOP_CONFIG names no endpoint "{name}"{suggest(name, endpoints)}')
    return endpoints[name]


def call_endpoint(
    name: str,
    body: Any,
    policy: outbound.AddressPolicy,
    *,
    key: str | None = None,
    seconds: float | None = None,
) -> bytes:
    endpoint = endpoint_named(name)
    headers = {"Content-Type": "application/json", **tracing.headers(), **endpoint.headers}
    try:
        answer = outbound.post(
            str(endpoint.url),
            json.dumps(body, default=str).encode(),
            headers | ({"Idempotency-Key": key} if key else {}),
            policy=policy,
            timeout=min(seconds or endpoint.timeout_s, endpoint.timeout_s),
            most_bytes=MAX_ANSWER_BYTES + 1,
        )
    except outbound.Unreachable as error:
        raise CallFailed(f"{name}: {error}", passing=True) from None
    if not 200 <= answer.status < 300:
        said = answer.body[:300].decode(errors="replace")
        passing = answer.status in (408, 429) or answer.status >= 500
        raise CallFailed(
            f"{name} answered {answer.status}: {said}".rstrip(": "),
            passing=passing,
            retry_after=answer.retry_after,
        )
    if len(answer.body) > MAX_ANSWER_BYTES:
        raise CallFailed(f"{name} answered with more than 1 MB", passing=False)
    return answer.body
