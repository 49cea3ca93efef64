"""One call through the Anthropic SDK."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import anthropic
import httpx2

from reviewloop.engine.prompts import Request, ToolCall, Turn, as_json
from reviewloop.engine.rounds import Ending
from reviewloop.runtime.llm.account import Account, shared_tls
from reviewloop.runtime.llm.failures import Busy, failure_for
from reviewloop.runtime.llm.prices import Tokens

_ENDINGS: dict[str | None, Ending] = {
    "end_turn": "finished",
    "stop_sequence": "finished",
    "refusal": "refused",
}
_COUNTS = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


def call(
    account: Account, model: str, request: Request, timeout: float
) -> tuple[str, Ending, Tokens, Turn | None]:
    body = {
        "model": model,
        "max_tokens": request.use.max_tokens,
        "system": [{"type": "text", "text": request.system, "cache_control": {"type": "ephemeral"}}],
        "messages": [{"role": "user", "content": request.prompt}, *_earlier_turns(request)],
        **_options(request),
    }
    try:
        client, url = _client(account, threading.get_ident())
        # What `messages.create` posts. Its typed answer and its tracing would be a third of the call's work.
        message = client.post(url, body=body, cast_to=httpx2.Response, options={"timeout": timeout}).json()
        blocks, stop = message["content"], message.get("stop_reason")
        text = "".join(block["text"] for block in blocks if block["type"] == "text")
        tokens = Tokens(*(int(message["usage"].get(count) or 0) for count in _COUNTS))
        calls = [ToolCall(b["id"], b["name"], b["input"]) for b in blocks if b["type"] == "tool_use"]
        return (
            text,
            _ENDINGS.get(stop, "cut_off"),
            tokens,
            Turn(blocks, calls) if stop == "tool_use" and calls else None,
        )
    except anthropic.APIStatusError as error:
        raise failure_for(
            "ANTHROPIC", error.status_code, error.response.headers, error.response.text
        ) from None
    except anthropic.APIConnectionError as error:
        raise Busy(f"the model's server did not answer: {error.message}") from None
    except (AttributeError, LookupError, TypeError, ValueError):  # any 200, such as a proxy's own page
        raise Busy("the model's server answered with something other than a message") from None


def _options(request: Request) -> dict[str, Any]:
    output: dict[str, Any] = {"effort": request.use.effort} if request.use.effort else {}
    if request.schema:
        # Not every schema can be enforced by the API. The prompt states it too, and the answer is checked.
        with suppress(ValueError, TypeError, AssertionError, AttributeError):
            output["format"] = {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}
    options: dict[str, Any] = {"output_config": output} if output else {}
    if request.tools:
        options["tools"] = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.parameters}
            for tool in request.tools
        ]
        options["tool_choice"] = {"type": "auto" if request.may_call else "none"}
    return options


def _earlier_turns(request: Request) -> Iterator[Any]:
    for turn in request.turns:
        answers = [
            {
                "type": "tool_result",
                "tool_use_id": call.id,
                "content": as_json(call.answer),
                "is_error": call.outcome == "refused",
            }
            for call in turn.calls
        ]
        yield from ({"role": "assistant", "content": turn.message}, {"role": "user", "content": answers})


@lru_cache(maxsize=1024)
def _client(account: Account, thread: int) -> tuple[anthropic.Anthropic, str]:
    # The SDK's own retries would sleep in a worker's thread.
    http = anthropic.DefaultHttpxClient(verify=shared_tls())
    client = anthropic.Anthropic(
        api_key=account.key, base_url=account.base_url, max_retries=0, http_client=http
    )
    return client, str(client.base_url.join("v1/messages"))
