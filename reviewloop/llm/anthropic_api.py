"""One call through the Anthropic SDK."""

import threading
from functools import lru_cache
from typing import Any

import anthropic

from reviewloop.engine.prompts import Request
from reviewloop.engine.rounds import Ending
from reviewloop.llm.account import Account, shared_tls
from reviewloop.llm.failures import Busy, failure_for
from reviewloop.llm.prices import Tokens

_ENDINGS: dict[str | None, Ending] = {
    "end_turn": "finished",
    "stop_sequence": "finished",
    "refusal": "refused",
}
_COUNTS = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


def call(account: Account, model: str, request: Request, timeout: float) -> tuple[str, Ending, Tokens]:
    output: Any = {}
    if request.schema:
        output["format"] = {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}
    if request.use.effort:
        output["effort"] = request.use.effort
    try:
        # The raw answer: building the SDK's objects from it would be a fifth of the call's work.
        response = _client(account, threading.get_ident()).messages.with_raw_response.create(
            model=model,
            max_tokens=request.use.max_tokens,
            system=[{"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}],
            messages=[{"role": "user", "content": request.prompt}],
            output_config=output or anthropic.omit,
            timeout=timeout,
        )
        message = response.http_response.json()
        text = "".join(block["text"] for block in message["content"] if block["type"] == "text")
        tokens = Tokens(*(int(message["usage"].get(count) or 0) for count in _COUNTS))
        return text, _ENDINGS.get(message.get("stop_reason"), "cut_off"), tokens
    except anthropic.APIStatusError as error:
        raise failure_for(
            "ANTHROPIC", error.status_code, error.response.headers, error.response.text
        ) from None
    except anthropic.APIConnectionError as error:
        raise Busy(f"the model's server did not answer: {error.message}") from None
    except (AttributeError, LookupError, TypeError, ValueError):  # any 200, such as a proxy's own page
        raise Busy("the model's server answered with something other than a message") from None


@lru_cache(maxsize=1024)
def _client(account: Account, thread: int) -> anthropic.Anthropic:
    # The SDK's own retries would sleep in a worker's thread.
    http = anthropic.DefaultHttpxClient(verify=shared_tls())
    return anthropic.Anthropic(
        api_key=account.key, base_url=account.base_url, max_retries=0, http_client=http
    )
