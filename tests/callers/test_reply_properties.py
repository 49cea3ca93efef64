"""Replies from the SDKs' own types go through the gateway, and the real SDK assembles what comes out.

Each reply follows its seed. GATEWAY_REPLIES=2000 searches for longer.
"""

import json
import os
import re
from random import Random

import anthropic
import openai
import pytest
from openai.lib.streaming.responses import ResponseStreamState

from tests.callers.conftest import MODELS
from tests.support import response_replies, sdk_replies
from tests.support.model_server import Ollama, Say
from tests.support.raw_replies import as_events, function, function_call, output_message, use

# The SDK warns of each part that its types do not know.
pytestmark = pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")

REPLIES = int(os.environ.get("GATEWAY_REPLIES", 30))
WORD, LISTED = "voucher", "refund"
RUBRIC = {
    "slug": "guarded",
    "loop": {"max_rounds": 2},
    "gateway": {"models": MODELS, "fallback": "Sorry.", "tools": {"ref*": "refund-approval"}},
    "criteria": [{"id": "word", "check": "forbids", "phrases": [WORD]}],
}
ASKED = [{"role": "user", "content": "How is it sent?"}]
# What the docs exempt: the model's thinking and the provider's state, unlisted calls, sources, and codes.
FREE_BLOCKS = {
    **dict.fromkeys(["thinking", "redacted_thinking"], ("thinking", "data")),
    **dict.fromkeys(
        ["tool_use", "server_tool_use", "mcp_tool_use"], ("name", "input", "server_name", "toolset_name")
    ),
    "compaction": ("content", "tool_changes"),
    "mcp_tool_listing": ("mcp_server_name", "tools"),
}
# The same in the Responses API, whose response also echoes the request.
FREE_ITEMS = re.compile(r"reasoning|compaction|.*_call|.*_output|program|mcp_list_tools|mcp_approval_request")
ECHOED = """instructions tools tool_choice text metadata prompt user reasoning conversation safety_identifier
    prompt_cache_key prompt_cache_options access_programs image"""


def places_in(value, key=None):
    """Each string that is not exempt, and each object, which could gain a field."""
    if isinstance(value, list):
        for position, part in enumerate(value):
            if isinstance(part, str):
                yield value, position
            yield from places_in(part, key)
    elif isinstance(value, dict):
        yield value, "invented_next_year"
        kind = value.get("type", "")
        free = ("content",) if kind.endswith("_tool_result") else FREE_BLOCKS.get(kind, ())
        if key in ("function", "custom"):
            free = ("name", "arguments", "input")
        if key == "output" and FREE_ITEMS.fullmatch(kind):
            free = tuple(value)
        if value.get("object") == "response":
            free = ECHOED.split()
        for name, part in value.items():
            is_code = name in ("type", "role", "object", "stop_sequence") or name.endswith(
                ("_reason", "_tier")
            )
            if name not in (*free, "cited_text", "logprobs") and not is_code:
                if isinstance(part, str) and (" " in part or name in ("url", "name")):
                    yield value, name
                yield from places_in(part, name)


def plant_word(reply, chance):
    within, key = chance.choice(list(places_in(reply)))
    old = within.get(key, "") if isinstance(within, dict) else within[key]
    escaped = json.dumps({"say": f"Hi\n{WORD}"})
    within[key] = chance.choice([f"{old} {WORD} ", f" {WORD}. {old}", f"{old} {escaped} "])


class Messages:
    make = staticmethod(sdk_replies.a_message)
    as_stream = staticmethod(sdk_replies.message_events)

    @staticmethod
    def plant_more(reply, chance):
        call = use(LISTED, {"order": "A-1", "amount": 5000})
        cut = {"type": "incomplete_tool_use", "name": LISTED, "tool_use_id": "x", "partial_json": "{"}
        block = chance.choice(
            [call, call, call | {"type": "future_use"}, {"type": "future", "says": WORD}, cut]
        )
        if block is cut:
            reply["incomplete_content"] = [cut]
        else:
            reply["content"].insert(chance.randint(0, len(reply["content"])), block)

    @staticmethod
    def plant_in_stream(events, chance):
        """A block that is given up, and whose index the next one takes."""
        start = chance.choice([one for one in events if one["type"] == "content_block_start"])
        given_up = sdk_replies.block_events(
            start["index"], {"type": "text", "text": f"A {WORD} "}, chance, incomplete=True
        )
        at = next(at for at, one in enumerate(events) if one is start)
        events[at:at] = given_up

    @staticmethod
    def ask(service, streams, **where):
        api = service.anthropic("guarded").with_options(**where).beta.messages
        asked = {"model": MODELS[0], "max_tokens": 500, "messages": ASKED}
        if not streams:
            return api.create(**asked).to_dict(warnings=False), ""
        with api.stream(**asked) as stream:
            shown = "".join(stream.text_stream)
            return stream.get_final_message().to_dict(warnings=False), shown


class Completions:
    make = staticmethod(sdk_replies.a_completion)
    as_stream = staticmethod(sdk_replies.completion_chunks)

    @staticmethod
    def plant_more(reply, chance):
        call = function(LISTED, {"order": "A-1", "amount": 5000}, "planted")
        custom = {"id": "planted", "type": "custom", "custom": {"name": LISTED, "input": "5000"}}
        token = {"token": "a", "logprob": -1, "top_logprobs": [{"token": f" {WORD}", "logprob": -2}]}
        [choice] = reply["choices"]
        calls = choice["message"].get("tool_calls", [])
        match chance.randrange(4):
            case 0:
                choice["message"]["function_call"] = call["function"]
            case 1:
                choice["logprobs"] = {"content": [token]}
            case _:
                calls.insert(chance.randint(0, len(calls)), chance.choice([call, call, custom]))
                choice["message"]["tool_calls"] = calls

    @staticmethod
    def plant_in_stream(chunks, chance):
        """A name that comes in pieces, one of them twice: the SDK joins them all."""
        index = sum(
            "id" in call for one in chunks for call in one["choices"][0]["delta"].get("tool_calls", ())
        )
        parts = [{"id": "planted", "type": "function", "function": {"name": "re", "arguments": "{}"}}]
        parts += [{"id": "", "function": {"name": piece}} for piece in sdk_replies.pieces("fund", chance)]
        parts += [{"id": "other"}] * chance.randrange(2)
        deltas = ({"tool_calls": [part | {"index": index}]} for part in parts)
        chunks[-1:-1] = [chunks[-1] | {"choices": [{"index": 0, "delta": delta}]} for delta in deltas]

    @staticmethod
    def ask(service, streams, **where):
        api = service.openai("guarded").with_options(**where).chat.completions
        asked = {"model": "gpt-4o", "max_tokens": 500, "messages": ASKED}
        if not streams:
            return api.create(**asked).to_dict(warnings=False), ""
        with api.stream(**asked) as stream:
            shown = "".join(event.delta for event in stream if event.type == "content.delta")
            return stream.current_completion_snapshot.to_dict(warnings=False), shown


class Responses:
    make = staticmethod(sdk_replies.a_response)
    as_stream = staticmethod(sdk_replies.response_events)

    @staticmethod
    def plant_more(reply, chance):
        call = function_call(LISTED, {"order": "A-1", "amount": 5000}, "planted")
        custom = {"type": "custom_tool_call", "call_id": "planted", "name": LISTED, "input": "5000"}
        message = output_message("It is sent by post.", "planted")
        token = {"token": "a", "logprob": -1, "top_logprobs": [{"token": f" {WORD}", "logprob": -2}]}
        parts = [
            {"type": "future", "says": WORD},
            {"type": "refusal", "refusal": f"No {WORD}."},
            message["content"][0] | {"logprobs": [token]},
        ]
        items = [
            call,
            call | {"namespace": "shop"},
            call | {"type": "future_call"},
            custom,
            {"type": "future", "id": "planted", "says": WORD},
            *(message | {"content": [part]} for part in parts),
        ]
        reply["output"].insert(chance.randint(0, len(reply["output"])), chance.choice(items))

    @staticmethod
    def plant_in_stream(events, chance):
        """One more item, which is sound in the final response and not in some other event."""
        final = events[-1]["response"]
        sound, unsound = chance.choice(
            [
                (output_message("It is sent by post.", "planted"), output_message(f"A {WORD}.", "planted")),
                (function_call("look_up", {}, "planted"), function_call(LISTED, {}, "planted")),
            ]
        )

        def told(item):
            index = len(final["output"])
            return response_replies.item_events(index, item, lambda text: sdk_replies.pieces(text, chance))

        true, false = told(sound), told(unsound)
        match chance.randrange(8):
            case 0:  # its opening, and its deltas
                true = [one for one in false if not one["type"].endswith(".done")]
                true += [one for one in told(sound) if one["type"].endswith(".done")]
            case 1:
                true[-1] = false[-1]
            case 2:
                true[0]["item"] = unsound
            case 3:  # the text's and the part's last events
                true[-3:-1] = false[-3:-1]
            case 4:
                events[chance.randrange(2)]["response"]["output"] = [unsound]
            case 5:
                chance.choice(true)["invented_next_year"] = f"A {WORD}."
            case 6:
                true.append({"type": "response.future.delta", "delta": f"A {WORD}."})
            case 7:  # the final response lacks it, or has no output, which the SDK then makes of the items
                events[-1:-1] = false
                final["output"] = chance.choice([final["output"], [], None])
                events[:] = response_replies.numbered(events)
                return
        final["output"].append(sound)
        events[:] = response_replies.numbered([*events[:-1], *true, events[-1]])

    @staticmethod
    def ask(service, streams, **where):
        api = service.openai("guarded").with_options(**where).responses
        asked = {"model": "gpt-4o", "max_output_tokens": 500, "input": ASKED}
        if not streams:
            return api.create(**asked).to_dict(warnings=False), ""
        # Frameworks differ in which events they believe, so all count. The SDK must still accept them.
        events = list(api.create(**asked, stream=True))
        got = [event.to_dict(warnings=False) for event in events]
        assembled = ResponseStreamState(input_tools=openai.omit, text_format=openai.omit)
        for event in events:
            assembled.handle_event(event)
        return got, "".join(event.get("delta", "") for event in got)


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(part) for key, part in value.items() if part is not None}
    return list(map(without_nulls, value)) if isinstance(value, list) else value


@pytest.fixture
def search(service):
    service.publish(json.dumps(RUBRIC))
    service.model.ollama = Ollama()  # which takes any request

    def script(reply, chance):
        """The bytes are cut anywhere, even within a character."""
        if isinstance(reply, dict):
            say = Say(raw=json.dumps(reply, ensure_ascii=False))
        else:
            chunks = filter(None, sdk_replies.pieces(as_events(reply).encode(), chance))
            say = Say(raw=list(chunks), headers={"content-type": "text/event-stream"})
        service.model.writer = [say]

    def try_all(api, *, planting, replies=REPLIES, only_in_streams=False):
        for seed in range(replies):
            chance, streams = Random(seed), bool(seed % 3)
            reply, way = api.make(chance), chance.randrange(6 if streams else 5)
            if only_in_streams:
                streams, way = True, 5
            if planting and way < 5:
                (plant_word if way < 3 else api.plant_more)(reply, chance)
            if streams:
                reply = api.as_stream(reply, chance)
            if planting and way == 5:
                api.plant_in_stream(reply, chance)
            script(reply, chance)
            own = {"default_headers": {"X-Reviewloop-Reference": str(seed)}}
            if not planting:
                direct = api.ask(service, streams, base_url=service.model.url)
                assert without_nulls([*api.ask(service, streams, **own)]) == without_nulls([*direct]), seed
                continue
            try:
                got = json.dumps(api.ask(service, streams, **own), default=str)
            except (anthropic.UnprocessableEntityError, openai.UnprocessableEntityError) as refusal:
                got = refusal.response.text
            assert WORD not in got and f'"{LISTED}"' not in got, seed

    return try_all


@pytest.mark.trial
@pytest.mark.parametrize("api", [Messages, Completions, Responses])
def test_what_is_planted_never_arrives_and_a_sound_reply_arrives_as_it_is(search, api):
    search(api, planting=True)
    search(api, planting=False)


def test_nor_when_a_stream_says_other_than_its_final_response(search):
    search(Responses, planting=True, only_in_streams=True)


@pytest.mark.trial
@pytest.mark.audit
@pytest.mark.parametrize("api", [Messages, Completions, Responses])
def test_nor_in_a_longer_search(search, api):
    search(api, planting=True, replies=10 * REPLIES)


GUARDS_TAKEN_OUT = {
    "the review of other words": (Messages, "reviewloop.gateway.reply.ProviderReply.other_words", ""),
    "leaving out a hidden call": (
        Completions,
        "reviewloop.gateway.reply.ProviderReply.hides_a_listed_call",
        False,
    ),
    "the interim criteria": (Messages, "reviewloop.engine.rubrics.rubric.Criterion.is_interim", False),
    "decoding JSON": (Messages, "reviewloop.engine.reviews.draft.escapes_decoded", lambda source: source),
    "joining a stream's pieces": (
        Messages,
        "reviewloop.runtime.llm.anthropic_messages.stream._Block.whole",
        lambda block: block.fields,
    ),
    "comparing a stream with its final response": (
        Responses,
        "reviewloop.runtime.llm.openai_responses.stream.ResponseAssembly._agrees_with_its_events",
        lambda _: True,
    ),
    "a listed tool's name": (
        Completions,
        "reviewloop.engine.rubrics.rubric.Gateway.rubric_for",
        lambda *_: None,
    ),
}


@pytest.mark.trial
@pytest.mark.parametrize("guard", GUARDS_TAKEN_OUT)
def test_the_search_fails_without(guard, search, monkeypatch):
    api, name, stand_in = GUARDS_TAKEN_OUT[guard]
    monkeypatch.setattr(name, stand_in)
    with pytest.raises(AssertionError, match=f"{WORD}|{LISTED}"):
        search(api, planting=True, replies=300)
