"""One call through the OpenAI SDK, for another vendor's judge or a local server that enforces a schema."""

import json
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import openai

from reviewloop.engine.prompts import Request, ToolCall, Turn, as_json
from reviewloop.engine.rounds import Ending
from reviewloop.runtime.llm.account import Account, shared_tls
from reviewloop.runtime.llm.failures import Busy, failure_for
from reviewloop.runtime.llm.prices import Tokens

_ENDINGS: dict[str, Ending] = {"stop": "finished", "content_filter": "refused"}


def call(
    account: Account, model: str, request: Request, timeout: float
) -> tuple[str, Ending, Tokens, Turn | None]:
    # Local servers know only the older name of the limit, and OpenAI's newer models only the newer.
    options: dict[str, Any] = {
        "max_tokens" if account.base_url else "max_completion_tokens": request.use.max_tokens
    }
    if request.schema:
        shape = {
            "name": "answer",
            "schema": request.schema,
            "strict": request.schema.get("additionalProperties") is False,
        }
        options["response_format"] = {"type": "json_schema", "json_schema": shape}
    if request.use.effort:
        options["reasoning_effort"] = request.use.effort
    if request.tools:
        options["tools"] = [{"type": "function", "function": vars(tool)} for tool in request.tools]
        options["tool_choice"] = "auto" if request.may_call else "none"
    try:
        completion = _client(account, threading.get_ident()).chat.completions.create(
            model=model,
            messages=[
                {"role": "system", "content": request.system},
                {"role": "user", "content": request.prompt},
                *_earlier_turns(request),
            ],
            timeout=timeout,
            **options,
        )
        [choice], usage = completion.choices, completion.usage
        cached = getattr(usage.prompt_tokens_details, "cached_tokens", 0) or 0
        ending = "refused" if choice.message.refusal else _ENDINGS.get(choice.finish_reason, "cut_off")
        tokens = Tokens(usage.prompt_tokens - cached, usage.completion_tokens, cached)
        turn = (
            _turn(choice.message) if choice.message.tool_calls and choice.finish_reason != "length" else None
        )
        return choice.message.content or "", "cut_off" if turn else ending, tokens, turn
    except openai.APIStatusError as error:
        raise failure_for("OPENAI", error.status_code, error.response.headers, error.response.text) from None
    except openai.APIConnectionError as error:
        raise Busy(f"the OpenAI-style server did not answer: {error.message}") from None
    except (AttributeError, TypeError, ValueError):
        raise Busy("the OpenAI-style server answered with something other than a completion") from None


def _turn(message: Any) -> Turn:
    calls = [ToolCall(call.id, call.function.name, None) for call in message.tool_calls]
    for call, asked in zip(calls, message.tool_calls, strict=True):
        with suppress(ValueError):  # the model is then told that its arguments are no object
            call.arguments = json.loads(asked.function.arguments)
    return Turn(message.model_dump(include={"content", "tool_calls"}) | {"role": "assistant"}, calls)


def _earlier_turns(request: Request) -> Iterator[Any]:
    for turn in request.turns:
        yield turn.message
        yield from (
            {"role": "tool", "tool_call_id": call.id, "content": as_json(call.answer)} for call in turn.calls
        )


@lru_cache(maxsize=1024)
def _client(account: Account, thread: int) -> openai.OpenAI:
    http = openai.DefaultHttpxClient(verify=shared_tls())
    return openai.OpenAI(api_key=account.key, base_url=account.base_url, max_retries=0, http_client=http)
