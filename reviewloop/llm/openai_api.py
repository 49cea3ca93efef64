"""One call through the OpenAI SDK, for another vendor's judge or a local server that enforces a schema."""

import threading
from functools import lru_cache
from typing import Any

import openai

from reviewloop.engine.prompts import Request
from reviewloop.engine.rounds import Ending
from reviewloop.llm.account import Account, shared_tls
from reviewloop.llm.failures import Busy, failure_for
from reviewloop.llm.prices import Tokens

_ENDINGS: dict[str, Ending] = {"stop": "finished", "content_filter": "refused"}


def call(account: Account, model: str, request: Request, timeout: float) -> tuple[str, Ending, Tokens]:
    # Local servers know only the older name of the limit, and OpenAI's newer models only the newer.
    options: dict[str, Any] = {
        "max_tokens" if account.base_url else "max_completion_tokens": request.use.max_tokens
    }
    if request.schema:
        shape = {"name": "answer", "schema": request.schema, "strict": True}
        options["response_format"] = {"type": "json_schema", "json_schema": shape}
    if request.use.effort:
        options["reasoning_effort"] = request.use.effort
    try:
        completion = _client(account, threading.get_ident()).chat.completions.create(
            model=model,
            messages=[
                {"role": "system", "content": request.system},
                {"role": "user", "content": request.prompt},
            ],
            timeout=timeout,
            **options,
        )
        [choice], usage = completion.choices, completion.usage
        cached = getattr(usage.prompt_tokens_details, "cached_tokens", 0) or 0
        ending = "refused" if choice.message.refusal else _ENDINGS.get(choice.finish_reason, "cut_off")
        tokens = Tokens(usage.prompt_tokens - cached, usage.completion_tokens, cached)
        return choice.message.content or "", ending, tokens
    except openai.APIStatusError as error:
        raise failure_for("OPENAI", error.status_code, error.response.headers, error.response.text) from None
    except openai.APIConnectionError as error:
        raise Busy(f"the OpenAI-style server did not answer: {error.message}") from None
    except (AttributeError, TypeError, ValueError):
        raise Busy("the OpenAI-style server answered with something other than a completion") from None


@lru_cache(maxsize=1024)
def _client(account: Account, thread: int) -> openai.OpenAI:
    http = openai.DefaultHttpxClient(verify=shared_tls())
    return openai.OpenAI(api_key=account.key, base_url=account.base_url, max_retries=0, http_client=http)
