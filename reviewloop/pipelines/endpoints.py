"""Calls the configured endpoints, for `http` steps and as a model's tools."""

import json
import re
from contextlib import suppress
from typing import Any

from django.conf import settings

from reviewloop.engine.errors import BadInput
from reviewloop.engine.item import require_object, storable
from reviewloop.engine.prompts import Tool
from reviewloop.runtime import outbound
from reviewloop.runtime.config import Endpoint, current_config

MAX_ANSWER_BYTES = 1024 * 1024


class CallFailed(Exception):
    def __init__(self, why: str, *, passing: bool) -> None:
        super().__init__(storable(why))
        self.passing = passing  # the same request may work later


def named(name: str) -> Endpoint:
    if not (endpoint := current_config().endpoints.get(name)):
        raise BadInput(f'REVIEWLOOP_CONFIG names no endpoint "{name}"')
    return endpoint


def tools_named(names: list[str]) -> dict[str, tuple[str, Tool]]:
    """Each endpoint's name and tool, by the name that a model's API allows for it."""
    allowed = {re.sub(r"[^A-Za-z0-9_-]", "_", name)[:64]: name for name in names}
    return {
        tool: (name, Tool(tool, named(name).description, named(name).parameters))
        for tool, name in allowed.items()
    }


def call(name: str, body: Any, key: str | None, seconds: float) -> Any:
    """The answer's JSON, or else its text."""
    endpoint = named(name)
    headers = {"Content-Type": "application/json", **endpoint.headers} | (
        {"Idempotency-Key": key} if key else {}
    )
    try:
        answer = outbound.post(
            str(endpoint.url),
            json.dumps(body).encode(),
            headers,
            policy=outbound.AddressPolicy(settings.PRIVATE_HOSTS),
            timeout=min(seconds, endpoint.timeout_s),
            most_bytes=MAX_ANSWER_BYTES + 1,
        )
    except outbound.Unreachable as error:
        raise CallFailed(f"{name}: {error}", passing=True) from None
    text = answer.body.decode("utf-8-sig", errors="replace")
    if not 200 <= answer.status < 300:
        passing = answer.status in (408, 429) or answer.status >= 500
        raise CallFailed(f"{name} answered {answer.status}: {text[:300]}".rstrip(": "), passing=passing)
    if len(answer.body) > MAX_ANSWER_BYTES:
        raise CallFailed(f"{name} answered with more than 1 MB", passing=False)
    with suppress(ValueError, RecursionError):
        require_object(name, {"answer": (data := json.loads(text))})
        return data
    return storable(text)
