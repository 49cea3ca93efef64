"""The configured endpoints, as steps and as a model's tools."""

import json
import re
from contextlib import suppress
from typing import Any

from django.conf import settings

from reviewloop.engine.loop.prompts import Tool
from reviewloop.engine.requests.item import require_object, storable
from reviewloop.runtime.config import Endpoint, current_config
from reviewloop.runtime.endpoints import call_endpoint, endpoint_named
from reviewloop.runtime.outbound import AddressPolicy


def endpoints_of(team: str) -> dict[str, Endpoint]:
    return {name: one for name, one in current_config().endpoints.items() if one.is_open_to(team)}


def tools_named(names: list[str]) -> dict[str, tuple[str, Tool]]:
    """Each endpoint's name and tool, by the name that a model's API allows for it."""
    allowed = {re.sub(r"[^A-Za-z0-9_-]", "_", name)[:64]: name for name in names}
    return {
        tool: (name, Tool(tool, endpoint_named(name).description, endpoint_named(name).parameters))
        for tool, name in allowed.items()
    }


def call(name: str, body: Any, key: str | None, seconds: float) -> Any:
    """The answer's JSON, or else its text."""
    answer = call_endpoint(name, body, AddressPolicy(settings.PRIVATE_HOSTS), key=key, seconds=seconds)
    text = answer.decode("utf-8-sig", errors="replace")
    with suppress(ValueError, RecursionError):
        require_object(name, {"answer": (data := json.loads(text))})
        return data
    return storable(text)
