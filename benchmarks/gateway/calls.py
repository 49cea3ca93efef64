"""The rubric and the call that the measures share."""

import time
from typing import Any

import anthropic
import httpx2

from reviewloop.runtime.connections import shared_tls

MODEL = "claude-sonnet-5-6"  # a priced one, so that its spending is counted too
RUBRIC = f"""\
slug: chat
gateway: {{models: [{MODEL}]}}
criteria:
  - {{id: amounts, check: amounts_grounded, sources: system}}
  - {{id: no_discount, check: forbids, phrases: [discount]}}
"""
ASKED: dict[str, Any] = {
    "model": MODEL,
    "max_tokens": 500,
    "system": "They owe $140.",
    "messages": [{"role": "user", "content": "And?"}],
}


def client_of(url: str, key: str, **headers: str) -> anthropic.Anthropic:
    http = anthropic.DefaultHttpxClient(verify=shared_tls())
    return anthropic.Anthropic(
        base_url=url, api_key=key, max_retries=0, http_client=http, default_headers=headers
    )


def one_call(client: anthropic.Anthropic) -> float:
    started = time.perf_counter()
    reply = client.messages.create(**ASKED)
    assert "$140" in str(reply.content)
    return time.perf_counter() - started


def gateway_of(api: httpx2.Client, slug: str = "chat") -> tuple[str, str]:
    return str(api.base_url.join(f"/gateway/{slug}")), api.headers["authorization"].split()[1]
