"""Finds out whether a server cut a prompt to fit its context, as Ollama does without a word.

No ratio of tokens to text can tell: a prompt that is a little too long loses only a little, and languages
differ by far more. So a count that looks like a cut is only a reason to ask again with a longer prompt.
That is paid for, so a server that is not Ollama is not asked.
"""

import re
from collections.abc import Callable
from dataclasses import replace

import httpx2

from reviewloop.engine.loop.prompts import Request
from reviewloop.runtime.connections import keeping_deadlines, shared_tls
from reviewloop.runtime.llm.exchange import Exchange
from reviewloop.runtime.llm.failures import Blocked, Busy, ModelFailure

_SMALLEST_CONTEXT = 256  # a count below this is a stub's constant, or a prompt that surely fitted
_MOST_CHARACTERS_PER_TOKEN = 6
_OLLAMAS_CALL_ID = re.compile(r"call_[a-z0-9]{8}")
# Ollama lists a name without a tag as "latest". A router may hide it, and LiteLLM calls every owner "openai".
_MAY_LIST_OLLAMA = re.compile(r':latest"|ollama|"owned_by":\s*"(library|openai)"')


def refuse_if_cut(exchange: Exchange, tokens_of: Callable[[Request], int]) -> None:
    request = exchange.request
    read = exchange.reported.input
    if not (exchange.account.base_url and _looks_cut(exchange) and _may_be_ollama(exchange)):
        return
    probe = replace(request, use=request.use.model_copy(update={"max_tokens": 1}))
    try:
        if tokens_of(replace(probe, prompt=request.prompt + " 1 2 3 4 5 6 7 8")) != read:
            return
        bare = replace(probe, system="Hi", prompt="Hi", tools=(), turns=(), schema=None, files=())
        if tokens_of(bare) == read:
            return  # it reports that count whatever it is sent
    except (Blocked, Busy):
        raise
    except ModelFailure:
        return  # a server that refuses a longer prompt does not cut one
    raise ModelFailure(
        f"the model's server read only {read:,} tokens of the prompt and dropped the rest; "
        "give it a longer context, which for Ollama is OLLAMA_CONTEXT_LENGTH"
    )


def _looks_cut(exchange: Exchange) -> bool:
    read = exchange.reported.input
    # Ollama first drops whole turns, the oldest first, which leaves a count of any size.
    if _follows_ollamas_call(exchange.request):
        return read > 0
    if read < _SMALLEST_CONTEXT:
        return False
    # Then it keeps as much as fills the context, or half of that and a few tokens. Contexts are round.
    is_round = (read + 1) % 512 <= 4 or (read >= 1999 and (read + 1) % 500 <= 4)
    sent = exchange.sent
    could_be_more = len(sent.encode()) > read  # a token is a byte at the least
    return (is_round and could_be_more) or len(sent) > read * _MOST_CHARACTERS_PER_TOKEN


def _follows_ollamas_call(request: Request) -> bool:
    return any(_OLLAMAS_CALL_ID.fullmatch(str(call.id)) for turn in request.turns for call in turn.calls)


def _may_be_ollama(exchange: Exchange) -> bool:
    """Its list of models tells, and costs nothing. A server that does not give one leaves the doubt."""
    if ":" in exchange.model or _follows_ollamas_call(exchange.request):
        return True
    account = exchange.account
    path = "models" if account.vendor == "OPENAI" else "v1/models"
    headers = {"authorization": f"Bearer {account.key}", "x-api-key": account.key}
    try:
        with keeping_deadlines(httpx2.Client(base_url=account.base_url or "", verify=shared_tls())) as client:
            listed = client.get(path, headers=headers | {"anthropic-version": "2023-06-01"})
        return not listed.json()["data"] or bool(_MAY_LIST_OLLAMA.search(listed.text))
    except (httpx2.HTTPError, OSError, ValueError, LookupError, TypeError):
        return True
