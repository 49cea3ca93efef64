"""Sorting a response's parts, counting its tokens, and changing it."""

import time
from copy import deepcopy
from dataclasses import replace
from itertools import takewhile
from uuid import uuid4

from reviewloop.engine.conversation import Part, ToolUse, only
from reviewloop.engine.exact_json import read_json
from reviewloop.runtime.llm.dialect import Changes, Json, SortedReply, Stop
from reviewloop.runtime.llm.exchange import Exchange
from reviewloop.runtime.llm.openai_responses.items import CALLS, CODES, kind_of, other_words_in, parts_of
from reviewloop.runtime.llm.prices import openai_tokens
from reviewloop.runtime.llm.unsorted import drop, unsorted_fields, value_at

_INCOMPLETE: dict[object, Stop] = {"max_output_tokens": "at_limit", "content_filter": "refused"}
# A response repeats these from its request, so their words are the caller's.
ECHOED = (
    *("instructions", "tools", "tool_choice", "parallel_tool_calls", "text", "reasoning", "image", "prompt"),
    *("metadata", "user", "safety_identifier", "truncation", "conversation", "previous_response_id"),
    *("prompt_cache_key", "prompt_cache_options", "prompt_cache_retention", "access_programs"),
)
_FRAME = ("id", "object", "created_at", "model", "usage", *ECHOED)
_FINISHED: Json = {"status": "completed", "incomplete_details": None, "error": None}


def read_reply(response: Json) -> SortedReply:
    output = list(enumerate(response["output"]))
    parts: list[Part] = [part for at, item in output for part in parts_of(item, ["output", at])]
    parts += [part for at, item in output for part in other_words_in(item, ["output", at])]
    parts += unsorted_fields([], response, ["output", *_FRAME], [*CODES, "payer"])
    parts += unsorted_fields(["usage"], response.get("usage") or {}, [])
    is_refusal = _refuses(response) and not only(ToolUse, parts)
    return SortedReply(parts, "refused" if is_refusal else _stop(response))


def report_usage(response: Json, exchange: Exchange) -> None:
    """Its usage leaves out the searches, which are charged for. Opening a page that was found is free."""
    output = response.get("output") or ()
    web = [item.get("action") or {} for item in output if item.get("type") == "web_search_call"]
    exchange.reported = replace(
        openai_tokens(response, "input_tokens", "output_tokens"),
        web_searches=sum(action.get("type", "search") == "search" for action in web),
        file_searches=sum(item.get("type") == "file_search_call" for item in output),
    )


def changed(response: Json, changes: Changes) -> Json:
    reply = deepcopy(response)
    for place, arguments in changes.arguments:
        call = value_at(place, reply)
        field = CALLS[call["type"]]
        call[field] = arguments if field in ("arguments", "input") else read_json(arguments)
    drop(changes.dropped, reply)
    if changes.text is None and not changes.arguments:
        return reply
    if changes.text is not None:
        reply["output"] = _with_text(changes.text, reply["output"])
    if any(kind_of(item) in CALLS for item in reply["output"]):
        return _ending_like(_FINISHED, reply)
    # The provider does not want that reasoning back, and it tells of the old text.
    reply["output"] = [item for item in reply["output"] if kind_of(item) != "reasoning"]
    return _ending_like(changes.stops_like or _FINISHED, reply)


def saying(text: str, response: Json) -> Json:
    blank = {"id": f"resp_{uuid4().hex}", "object": "response", "created_at": int(time.time())}
    frame = blank | {name: response[name] for name in _FRAME if name in response}
    usage = response.get("usage") or {"input_tokens": 0, "output_tokens": 0, "total_tokens": 0}
    return frame | _FINISHED | {"output": [_message(text, {})], "usage": usage}


def spliced(opening: Json, text: str, ending: Json) -> Json:
    leading = list(takewhile(lambda item: kind_of(item) not in ("message", *CALLS), opening["output"]))
    begun: Json = next(iter(_messages(opening["output"])), {})
    # Its id must be the same each time, since the stream's first events have it too.
    message = _message(text, {"id": f"msg_{opening.get('id')}"} | begun)
    trailing = [
        item
        for item in ending["output"]
        if kind_of(item) not in ("message", "reasoning") and item not in leading
    ]
    return ending | {"id": opening.get("id"), "output": [*leading, message, *trailing]}


def _stop(response: Json) -> Stop:
    if response.get("status") in ("completed", None):  # some hosts give none
        return "finished"
    return _INCOMPLETE.get((response.get("incomplete_details") or {}).get("reason"), "cut_off")


def _refuses(response: Json) -> bool:
    contents = (item.get("content") for item in _messages(response["output"]))
    return any(part["type"] == "refusal" for one in contents if isinstance(one, list) for part in one)


def _ending_like(other: Json, reply: Json) -> Json:
    details = other.get("incomplete_details")
    if details and details.get("reason") == "max_output_tokens":
        return reply | {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    return reply | _FINISHED


def _messages(output: list[Json]) -> list[Json]:
    return [item for item in output if kind_of(item) == "message"]


def _message(text: str, replaced: Json) -> Json:
    kept = {name: replaced[name] for name in ("id", "phase") if replaced.get(name)}
    content = [{"type": "output_text", "text": text, "annotations": [], "logprobs": []}]
    fields = {"type": "message", "role": "assistant", "status": "completed", "content": content}
    return {"id": f"msg_{uuid4().hex}"} | kept | fields


def _with_text(text: str, output: list[Json]) -> list[Json]:
    """It stands where the last message stood, or else before the calls."""
    kinds = list(map(kind_of, output))
    first_call = next((at for at, kind in enumerate(kinds) if kind in CALLS), len(kinds))
    at = max((at for at, kind in enumerate(kinds) if kind == "message"), default=first_call)
    before, after = (
        [one for one in part if kind_of(one) != "message"] for part in (output[:at], output[at:])
    )
    message = [_message(text, output[at] if "message" in kinds else {})] if text else []
    return [*before, *message, *after]
